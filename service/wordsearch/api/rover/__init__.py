"""Rover: maps, and the searches on them."""

from fastapi import APIRouter

from wordsearch.api.rover import maps, searches

router = APIRouter()
router.include_router(maps.router)
router.include_router(searches.router)
