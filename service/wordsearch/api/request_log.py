"""A request id, a log line and metrics for every request.

Both name a request by its route's template: paths and queries hold ids, which are secrets.
"""

import os
import re
import time
from collections.abc import Iterable
from http import HTTPMethod

import structlog
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordsearch import logs
from wordsearch.api.metrics import Metrics

_USABLE_ID = re.compile(rb"[\w.:=-]{1,128}")
_TRACEPARENT = re.compile(rb"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-[0-9a-f]{2}")
_METHODS = frozenset(HTTPMethod.__members__)
_PROBES = frozenset({"/healthz", "/readyz", "/metrics"})


class RequestLog:
    def __init__(self, app: ASGIApp, metrics: Metrics, routes: Iterable[BaseRoute]) -> None:
        self._app = app
        self._metrics = metrics
        # FastAPI notes the matched route in the scope only for its own kind of route.
        self._plain_templates: dict[object, str] = {
            route.app if isinstance(route, Mount) else route.endpoint: route.path_format
            for route in routes
            if isinstance(route, Route | Mount)
        }
        self._log = structlog.get_logger().bind()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()
        ids = _ids_of(scope)
        request_id = ids["request_id"].encode()
        token = logs.request_ids.set(ids)
        status = 500

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id)]
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception as error:  # the caller has had its 500
            self._log.error("internal_error", exc_info=error)
        finally:
            self._record(scope, status, time.perf_counter() - started)
            logs.request_ids.reset(token)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        route = self._template(scope)
        self._metrics.count(method, route, status, seconds)
        log = self._log.debug if route in _PROBES and status == 200 else self._log.info
        log(
            "request",
            method=method,
            route=route,
            status=status,
            duration_ms=round(seconds * 1000, 2),
            owner=scope["state"].get("owner") if "state" in scope else None,
        )

    def _template(self, scope: Scope) -> str:
        if route := scope.get("route"):
            return str(route.path_format)
        return self._plain_templates.get(scope.get("endpoint"), "unmatched")


def _ids_of(scope: Scope) -> dict[str, str]:
    """The request's id, which is the caller's own if that is fit for a log, and its trace's."""
    ids = {"request_id": os.urandom(12).hex()}
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _USABLE_ID.fullmatch(value):
            ids["request_id"] = value.decode()
        elif name == b"traceparent" and (parent := _TRACEPARENT.match(value)):
            ids["trace_id"] = parent[1].decode()
    return ids
