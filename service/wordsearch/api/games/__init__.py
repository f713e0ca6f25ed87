"""Playing: links to share, and games."""

from fastapi import APIRouter

from wordsearch.api.games import links, play

router = APIRouter()
router.include_router(play.router)
router.include_router(links.router)
