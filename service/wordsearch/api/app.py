"""The application: every resource's routes, and what surrounds them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from wordsearch import __version__
from wordsearch.api import check, dictionaries, generate, health, pages, sets, solve
from wordsearch.api.bodies import BodyBudget
from wordsearch.api.compression import Compression
from wordsearch.api.contract import build_contract
from wordsearch.api.docs import serve_docs
from wordsearch.api.exports import routes as exports
from wordsearch.api.games import links, play, results
from wordsearch.api.metrics import Metrics
from wordsearch.api.origins import Origins
from wordsearch.api.problems import handle_problems
from wordsearch.api.puzzles import catalogue, queries
from wordsearch.api.reads import Reads
from wordsearch.api.request_log import RequestLog
from wordsearch.api.rover import maps, searches
from wordsearch.api.threads import Threads
from wordsearch.api.tracing import telemetry
from wordsearch.application.services import Services, open_services
from wordsearch.application.warmup import warm_up
from wordsearch.formats.reader import largest_file
from wordsearch.settings import Settings

_ROUTERS = (
    *(solve.router, check.router, catalogue.router, queries.direct, queries.router, sets.router),
    *(dictionaries.router, generate.router, exports.router),
    *(play.router, links.router, links.open_router, results.router),
    *(maps.router, searches.router, health.router),
)
_DESCRIPTION = """\
Solve, check, generate, print and play word search puzzles, and watch Rover search a map.

Start with **Solve a puzzle**: open it, press *Try it out*, then *Execute*. To send a file, choose
`application/octet-stream` as the body. Cells count from 0 at the top left, and N is up.
"""


class _Application(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        """Ours goes around FastAPI's, so that even a 500 has a request id and CORS headers."""
        settings: Settings = self.state.settings
        prefix = settings.root_path
        inner = super().build_middleware_stack()
        budgeted = BodyBudget(inner, largest_file(settings.reading_options()))
        served = Origins(Reads(Compression(budgeted)), settings.cors_origins)
        outer = RequestLog(served, self.state.metrics, self.routes)

        async def enter(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] != "http":
                return await inner(scope, receive, send)
            if prefix:  # the proxy has stripped it, and ASGI wants it in the path
                scope.update(root_path=prefix, path=prefix + scope["path"])
            scope["wordsearch.receive"] = receive
            return await outer(scope, receive, send)

        return enter


async def _do_chores(services: Services, metrics: Metrics) -> None:
    while True:
        metrics.sample(services)  # a scrape reaches one worker, so each writes its gauges down
        await asyncio.to_thread(services.lanes.end_idle_children)
        await asyncio.sleep(1)


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Services]]:
        warm_up()
        with open_services(settings) as app.state.services:
            chores = asyncio.create_task(_do_chores(app.state.services, app.state.metrics))
            yield {"services": app.state.services}  # each request gets this as its state
            chores.cancel()

    app = _Application(
        title="wordsearch",
        version=__version__,
        description=_DESCRIPTION,
        license_info={"name": "MIT", "identifier": "MIT"},
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry=telemetry(),
    )
    app.state.settings, app.state.metrics, app.state.threads = settings, Metrics(), Threads()
    handle_problems(app)
    for router in _ROUTERS:
        app.router.routes += router.routes  # an included router is matched twice
    serve_docs(app)
    pages.serve_pages(app)
    app.openapi = cache(lambda: build_contract(app))  # type: ignore[method-assign]
    return app
