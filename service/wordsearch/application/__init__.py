"""The service's use cases, as plain functions. Each runs in its request's own thread.

A use case says what it is about to do, and `lanes` makes it wait its turn for that kind of work.
"""
