"""The application: every resource's routes, and what surrounds them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI

from wordsearch import __version__
from wordsearch.api import (
    dictionaries,
    exports,
    games,
    generate,
    health,
    pages,
    puzzles,
    rover,
    solve,
)
from wordsearch.api.contract import build_contract
from wordsearch.api.docs import serve_docs
from wordsearch.api.problems import handle_problems
from wordsearch.application.services import open_services
from wordsearch.application.warmup import warm_up
from wordsearch.settings import Settings

_RESOURCES = (solve, puzzles, dictionaries, generate, exports, games, rover, health)
_DESCRIPTION = """\
Solve, check, generate, print and play word search puzzles, and watch Rover search a map.

Start with **Solve a puzzle**: open it, press *Try it out*, then *Execute*. To send a file, choose
`application/octet-stream` as the body. Cells count from 0 at the top left, and N is up.
"""


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        warm_up()
        with open_services(settings) as app.state.services:
            yield

    app = FastAPI(
        title="wordsearch",
        version=__version__,
        description=_DESCRIPTION,
        license_info={"name": "MIT", "identifier": "MIT"},
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    handle_problems(app)
    for resource in _RESOURCES:
        app.include_router(resource.router)
    serve_docs(app)
    pages.serve_pages(app)
    app.openapi = cache(lambda: build_contract(app))  # type: ignore[method-assign]
    return app
