"""Stored puzzles: the catalogue, and queries on one puzzle."""

from fastapi import APIRouter

from wordsearch.api.puzzles import catalogue, queries
from wordsearch.api.puzzles.schemas import PuzzleId

__all__ = ["PuzzleId", "router"]

_PARTS = (catalogue.router, queries.direct, queries.router)
router = APIRouter(routes=[route for part in _PARTS for route in part.routes])
