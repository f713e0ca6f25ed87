"""gzip in both directions: request bodies are inflated, and large answers compressed when asked."""

import asyncio
import re
import zlib

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordsearch.errors import BadRequest, UnsupportedEncoding
from wordsearch.findings import quoted

_SMALLEST_COMPRESSED = 4096
_ALREADY_COMPRESSED = ("application/pdf", "image/jpeg", "image/png")
_ACCEPTS_GZIP = re.compile(rb"gzip(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
# Some clients put a charset in Content-Encoding. That is a mistake, but no compression.
_UNCOMPRESSED = re.compile(rb"|identity|none|binary|(us-)?ascii|utf-?\d+|iso-?8859-\d+")
_GZIP_FORMAT = 16 + zlib.MAX_WBITS
_CONDITIONS = {b"if-match", b"if-none-match"}
_GZIP_TAG_END = b'-gzip"'
_PIECE_BYTES = 256 * 1024


class Compression:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._compressing = GZipMiddleware(
            app, _SMALLEST_COMPRESSED, compresslevel=3, exclude_content_types=_ALREADY_COMPRESSED
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        encoding = headers.get(b"content-encoding")
        if encoding and not _UNCOMPRESSED.fullmatch(encoding.lower()):
            # The declared length is that of the compressed body, which the routes never see.
            scope["headers"] = [each for each in scope["headers"] if each[0] != b"content-length"]
            receive = _InflatedBody(receive, encoding.decode("latin-1").lower())
        for name in _CONDITIONS & headers.keys():  # the routes know only the plain answer's tag
            scope["headers"] = [
                (key, value.replace(_GZIP_TAG_END, b'"') if key == name else value)
                for key, value in scope["headers"]
            ]
        accepted = headers.get(b"accept-encoding")
        app = self._compressing if accepted and _ACCEPTS_GZIP.search(accepted) else self._app

        async def send_labelled(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = _labelled(
                    message["headers"], headers.get(b"if-none-match", b"")
                )
            await send(message)

        await app(scope, receive, send_labelled)


def _labelled(headers: list[tuple[bytes, bytes]], cached_tags: bytes) -> list[tuple[bytes, bytes]]:
    """The headers with what a cache needs to keep a gzipped answer and a plain one apart."""
    named = dict(headers)
    if tag := named.get(b"etag"):
        gzip_tag = tag[:-1] + _GZIP_TAG_END
        is_confirmed = b"content-type" not in named and gzip_tag in cached_tags  # by a 304
        if b"content-encoding" in named or is_confirmed:
            headers = [(key, gzip_tag if key == b"etag" else value) for key, value in headers]
    return headers if b"vary" in named else [*headers, (b"vary", b"Accept-Encoding")]


class _InflatedBody:
    """Gives the body in small pieces, so that its limit stops it long before all is inflated."""

    def __init__(self, receive: Receive, encoding: str) -> None:
        self._receive = receive
        self._encoding = encoding
        self._inflater = zlib.decompressobj(_GZIP_FORMAT)
        self._waiting = b""
        self._may_hold_more = False  # zlib can have output left after it has taken all input
        self._has_all_arrived = self._is_finished = False

    async def __call__(self) -> Message:
        if self._is_finished:
            return await self._receive()
        if self._encoding not in ("gzip", "x-gzip"):
            raise UnsupportedEncoding(
                f"The body's Content-Encoding is {quoted(self._encoding)}; expected gzip or none."
            )
        if self._waiting or self._may_hold_more:
            await asyncio.sleep(0)  # let other requests run between two pieces
        else:
            message = await self._receive()
            if message["type"] != "http.request":
                return message
            self._waiting = message.get("body", b"")
            self._has_all_arrived = not message.get("more_body")
        piece = self._next_piece()
        self._is_finished = self._has_all_arrived and not (self._waiting or self._may_hold_more)
        if self._is_finished and not self._inflater.eof:
            raise BadRequest("The gzip body is cut short.")
        return {"type": "http.request", "body": piece, "more_body": not self._is_finished}

    def _next_piece(self) -> bytes:
        if self._inflater.eof and self._waiting:  # gzip allows one file after another
            self._inflater = zlib.decompressobj(_GZIP_FORMAT)
        try:
            piece = self._inflater.decompress(self._waiting, _PIECE_BYTES)
        except zlib.error:
            raise BadRequest("The body is not valid gzip, as its Content-Encoding says.") from None
        inflater = self._inflater
        self._waiting = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
        self._may_hold_more = len(piece) == _PIECE_BYTES and not inflater.eof
        return piece
