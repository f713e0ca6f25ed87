"""The pages and their assets, read once from `web/`."""

import hashlib
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response

from wordsearch.errors import NotFound

Endpoint = Callable[[Request], Awaitable[Response]]

_WEB = Path(__file__).parents[1] / "web"
_ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address of a play link is its secret
    "X-Content-Type-Options": "nosniff",
    # Always revalidated, so that an upgrade never runs old modules beside new ones.
    "Cache-Control": "no-cache",
}


def serve_pages(app: FastAPI) -> None:
    """Add each NAME.html at /NAME, the Play page at / and under links, and the assets."""
    pages = {f"/{path.stem}": path.read_text("utf-8") for path in sorted(_WEB.glob("*.html"))}
    pages["/"] = pages.pop("/play")
    # A page's own addresses all start with "./", so that it works under any path prefix.
    pages["/play/{play_id}"] = pages["/"].replace('="./', '="../')
    for route, html in pages.items():
        app.add_route(route, _serving(html.encode(), "text/html"), include_in_schema=False)

    assets = {
        path.relative_to(_WEB).as_posix(): _serving(path.read_bytes(), _ASSET_TYPES[path.suffix])
        for path in _WEB.rglob("*")
        if path.suffix in _ASSET_TYPES
    }

    async def asset(request: Request) -> Response:
        if serve := assets.get(request.path_params["name"]):
            return await serve(request)
        raise NotFound("The pages have no such asset.")

    app.add_route("/assets/{name:path}", asset, include_in_schema=False)


def _serving(content: bytes, media_type: str) -> Endpoint:
    # Made from the content rather than a file's date, the tag is the same on every replica.
    etag = f'"{hashlib.sha256(content).hexdigest()[:32]}"'
    headers = _HEADERS | {"ETag": etag}

    async def serve(request: Request) -> Response:
        if etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=media_type, headers=headers)

    return serve
