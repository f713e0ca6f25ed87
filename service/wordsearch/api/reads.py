"""What HTTP expects of every route that answers GET."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_ALWAYS_ASK_AGAIN = (b"cache-control", b"private, no-cache")


class Reads:
    """Answers HEAD and `If-None-Match: *`, and keeps caches from showing what has changed."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] not in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        only_if_absent = (b"if-none-match", b"*") in scope["headers"]
        is_not_modified = False

        async def send_as_read(message: Message) -> None:
            nonlocal is_not_modified
            if message["type"] == "http.response.start":
                headers = message["headers"]
                if not any(name == b"cache-control" for name, _ in headers):
                    headers = [*headers, _ALWAYS_ASK_AGAIN]
                if is_not_modified := only_if_absent and message["status"] == 200:
                    message["status"] = 304
                    headers = [each for each in headers if not each[0].startswith(b"content-")]
                message["headers"] = headers
            elif is_not_modified:
                message["body"] = b""
            await send(message)

        # The server still sees HEAD in its own scope, and leaves out the body.
        as_get = {**scope, "method": "GET"}
        try:
            return await self._app(as_get, receive, send_as_read)
        finally:
            scope.update(as_get, method=scope["method"])  # the log wants the matched route
