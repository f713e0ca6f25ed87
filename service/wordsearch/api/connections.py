"""Uvicorn's HTTP protocol, with the limits that it lacks before and after a request."""

import asyncio
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from wordsearch.api.problems import problem_response
from wordsearch.limits import MIB

_CHECK_SECONDS = 10.0
_MAX_HEAD_BYTES = MIB


class _HeadWithBody:
    """Holds an answer's head back until its body comes, so that a small answer is one packet."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.close, self.is_closing = transport.close, transport.is_closing
        self._transport = transport
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        else:
            self._transport.writelines((self._head, data) if self._head else (data,))
            self._head = b""


class Connection(HttpToolsProtocol):
    """Drops a caller that never finishes its headers, or never reads its answer."""

    _head_bytes: int | None = 0  # None from the end of the headers to the end of the body
    _requests = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check_progress(before=None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > _MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._requests += 1
        super().on_headers_complete()
        if self.scope["method"] == "POST" and not self.expect_100_continue:
            self.cycle.transport = cast("asyncio.Transport", _HeadWithBody(self.transport))

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        answer = problem_response(
            "bad_request",
            "The request is not valid HTTP. A URL must be percent-encoded and under 64 KiB, "
            "and the headers under 1 MiB.",
            headers={"Connection": "close"},
        )
        lines = [b"HTTP/1.1 400 Bad Request", *map(b": ".join, answer.raw_headers)]
        self.transport.write(b"\r\n".join([*lines, b"", answer.body]))
        self.transport.close()

    def _check_progress(self, before: tuple[int, int] | None) -> None:
        """One slow timer for each connection, which costs a request nothing."""
        unsent = self.transport.get_write_buffer_size()
        working = self.cycle is not None and not self.cycle.response_complete
        resting = self.timeout_keep_alive_task is not None
        callers_turn = unsent > 0 or not (working or resting)
        progress = (self._requests, unsent) if callers_turn else None
        if progress is not None and progress == before:
            self.transport.abort()
        self._next_check = self.loop.call_later(_CHECK_SECONDS, self._check_progress, progress)
