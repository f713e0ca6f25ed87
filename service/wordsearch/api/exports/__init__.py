"""Puzzles as files, pictures and books."""

from wordsearch.api.exports.routes import router

__all__ = ["router"]
