"""The pages."""

from fastapi import FastAPI


def serve_pages(app: FastAPI) -> None:
    """Add the pages and their assets."""
