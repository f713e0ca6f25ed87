"""What pages from other origins may do: the listed ones anything, the rest no write."""

from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from wordsearch.api.problems import problem_response
from wordsearch.findings import quoted

_EXPOSED = (
    "Location",
    "ETag",
    "Retry-After",
    "Content-Disposition",
    "X-Request-ID",
    "X-Page-Count",
    "X-Warning-Codes",
    "X-Warning-Count",
)


class Origins:
    """CORS only hides an answer. Without this, any page could post a form to a local service."""

    def __init__(self, app: ASGIApp, listed: Collection[str]) -> None:
        self._listed = listed
        self._app = app
        if listed:
            self._app = CORSMiddleware(
                app,
                allow_origins=listed,
                allow_methods=["*"],
                allow_headers=["*"],
                allow_private_network=True,
                expose_headers=_EXPOSED,
            )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["method"] not in ("GET", "HEAD") and (origin := self._foreign_origin(scope)):
            answer = problem_response(
                "forbidden",
                f"A page from {quoted(origin)} may not use this service. "
                "The operator can list that origin in WORDSEARCH_CORS_ORIGINS.",
            )
        await answer(scope, receive, send)

    def _foreign_origin(self, scope: Scope) -> str | None:
        if b"origin" not in dict(scope["headers"]):  # browsers send it with every write
            return None
        headers = Headers(scope=scope)
        origin = headers["origin"]
        if origin in self._listed or "*" in self._listed or _is_ours(origin, headers):
            return None
        return origin


def _is_ours(origin: str, headers: Headers) -> bool:
    # The browser's own verdict holds behind any proxy, but is sent only over TLS or to loopback.
    if site := headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    # The scheme is not compared, since TLS may have ended at a proxy.
    scheme, _, address = origin.partition("://")
    host = (headers.get("x-forwarded-host") or headers.get("host", "")).split(",")[0].lower()
    if "x-forwarded-port" in headers and address == f"{host}:{headers['x-forwarded-port']}":
        return True
    return bool(address) and address == host.removesuffix(":443" if scheme == "https" else ":80")
