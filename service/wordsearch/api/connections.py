"""Uvicorn's HTTP protocol, with the limits that it lacks before and after a request."""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from wordsearch.api.problems import problem_response
from wordsearch.limits import MIB

_CHECK_SECONDS = 10.0
_MAX_HEAD_BYTES = MIB


class Connection(HttpToolsProtocol):
    """Declines upgrades, and drops a caller that never ends its headers or reads its answer."""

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
        self._unset_keepalive_if_required()
        try:
            while data:
                data = self._parse(data)
        except httptools.HttpParserError:
            self.send_400_response("")
        if (self._head_bytes or 0) > _MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("")

    def _parse(self, data: bytes) -> bytes:
        """Feed the parser, and return what must be fed to it next.

        Java's HttpClient and `curl --http2` offer an upgrade to HTTP/2. The parser stops at such
        an offer and skips the body. So a new parser gets the same request without the offer.
        """
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as offer:
            parser = self.parser
            if parser.get_method() == b"CONNECT":
                raise httptools.HttpParserError("This is no proxy.") from offer
            version = parser.get_http_version().encode()
            lines = [b"%b %b HTTP/%b" % (parser.get_method(), self.url, version)]
            lines += [b": ".join(header) for header in self.headers if header[0] != b"upgrade"]
            self.parser = httptools.HttpRequestParser(self)
            self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
            return b"\r\n".join([*lines, b"", data[offer.args[0] :]])
        return b""

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._head_bytes = None
            self._requests += 1
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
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
