"""One pydantic model for each request that the routes, the commands and the Python API share.

A model checks what a caller sent, and gives the plain dataclass that the toolkit works on.
"""
