"""Reads a word search from a photo, a scan or a screenshot. docs/pictures.md has the method.

Importing this package needs no extra, and neither do `kinds` and `found`. Its other modules need
the libraries of the extra `pictures`.
"""
