"""The pages and their assets, read once from `web/`."""

import hashlib
import re
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from wordsearch.errors import NotFound

Endpoint = Callable[[Request], Awaitable[Response]]

_WEB = Path(__file__).parents[1] / "web"
_ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LINK_ROUTE = "/play/{play_id}"
_SITE_HEADER = re.compile(r' *<header class="site-header".*</header>\n')


def serve_pages(app: FastAPI) -> None:
    """Add each NAME.html at /NAME, the Play page at / and under links, and the assets."""
    pages = {f"/{path.stem}": path.read_text("utf-8") for path in sorted(_WEB.glob("*.html"))}
    play, not_found = pages.pop("/play"), pages.pop("/not-found")

    def add(route: str, endpoint: Endpoint) -> None:
        app.add_route(route, endpoint, include_in_schema=False)

    for route, html in (pages | {"/": play}).items():
        add(route, _serving(html.encode(), "text/html"))
    link_page = _at_depth(_without_header(play), 1).encode()
    add(_LINK_ROUTE, _serving(link_page, "text/html", app.state.settings.frame_origins))
    add("/assets/{name:path}", _serving_assets())

    # Addresses as people mistype them.
    add("/play", _redirecting("./"))
    add("/play/", _redirecting("../"))
    for route in [*pages, "/docs", _LINK_ROUTE]:
        add(f"{route}/", _redirecting(f"../{route.rpartition('/')[2]}"))
    app.router.default = _with_page_for_people(not_found, app.router.default)


def _headers(frame_origins: Sequence[str] = ()) -> dict[str, str]:
    ancestors = " ".join(frame_origins) or "'none'"
    return {
        "Content-Security-Policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
            "connect-src 'self'; base-uri 'none'; form-action 'self'; "
            f"frame-ancestors {ancestors}; require-trusted-types-for 'script'"
        ),
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "cross-origin" if frame_origins else "same-origin",
        "Referrer-Policy": "same-origin",  # the address of a play link is its secret
        "X-Content-Type-Options": "nosniff",
        # Always revalidated, so that an upgrade never runs old modules beside new ones.
        "Cache-Control": "no-cache",
    }


def _at_depth(html: str, depth: int) -> str:
    """A page's own addresses all start with "./", so that it works under any path prefix."""
    return html.replace('="./', '="' + ("../" * depth or "./"))


def _without_header(html: str) -> str:
    """Whoever follows a play link is offered no way into the rest of the site."""
    return _SITE_HEADER.sub("", html)


def _serving(content: bytes, media_type: str, frame_origins: Sequence[str] = ()) -> Endpoint:
    # Made from the content rather than a file's date, the tag is the same on every replica.
    etag = f'"{hashlib.sha256(content).hexdigest()[:32]}"'
    headers = _headers(frame_origins) | {"ETag": etag}

    async def serve(request: Request) -> Response:
        if etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=media_type, headers=headers)

    return serve


def _serving_assets() -> Endpoint:
    assets = {
        path.relative_to(_WEB).as_posix(): _serving(path.read_bytes(), _ASSET_TYPES[path.suffix])
        for path in _WEB.rglob("*")
        if path.suffix in _ASSET_TYPES
    }

    async def asset(request: Request) -> Response:
        if serve := assets.get(request.path_params["name"]):
            return await serve(request)
        raise NotFound("The pages have no such asset.")

    return asset


def _redirecting(target: str) -> Endpoint:
    """`target` is relative, so it holds behind any proxy. It may name the route's parameters."""

    async def redirect(request: Request) -> Response:
        parameters = {name: quote(value, safe="") for name, value in request.path_params.items()}
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(target.format(**parameters) + (f"?{query}" if query else ""))

    return redirect


def _with_page_for_people(html: str, for_programs: ASGIApp) -> ASGIApp:
    """What an unknown address answers: a page in a browser, and a problem document otherwise."""

    async def not_found(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        is_visit = scope.get("method") == "GET" and not path.startswith("/v1/")
        answer = for_programs
        if is_visit and "text/html" in Request(scope).headers.get("accept", ""):
            page = _without_header(html) if path.startswith("/play/") else html
            answer = HTMLResponse(_at_depth(page, path.count("/") - 1), 404, _headers())
        await answer(scope, receive, send)

    return not_found
