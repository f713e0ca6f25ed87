"""Playing: games, links to share, and their results."""

from fastapi import APIRouter

from wordsearch.api.games import links, play, results

_PARTS = (play.router, links.router, links.open_router, results.router)
router = APIRouter(routes=[route for part in _PARTS for route in part.routes])
