"""Reading request bodies within their limits."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from fastapi import Request
from python_multipart import FormParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, parse_options_header
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordsearch.api.keys import share_of
from wordsearch.application.turns import Shares
from wordsearch.errors import Busy, InvalidRequest, Timeout, TooLarge
from wordsearch.findings import quoted
from wordsearch.formats.file import HEAD_BYTES
from wordsearch.limits import MAX_MULTIPART_PARTS, MIB

MULTIPART_ALLOWANCE = 16_384  # for boundaries and part headers
_PATIENCE_SECONDS = 10.0  # for the next bytes; each byte that arrives earns a little more
_SLOWEST_BYTES_PER_SECOND = 16_384
_BUDGET_BYTES = 128 * MIB
_ALWAYS_WELCOME_BYTES = 65_536


class BodyBudget:
    """Bounds the bodies that a key's unanswered requests hold together. Small ones always pass.

    It counts bytes as they arrive, so that a declared length alone reserves nothing.
    """

    def __init__(self, app: ASGIApp, largest_file: int) -> None:
        self._app = app
        self._shares = Shares(max(_BUDGET_BYTES, 2 * largest_file))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        held = 0

        async def receive_within_budget() -> Message:
            nonlocal held
            message = await receive()
            size = len(message.get("body", b""))
            if held + size > _ALWAYS_WELCOME_BYTES and not self._shares.has_room(share_of(scope)):
                raise Busy("The service holds too many large uploads. Try again soon.")
            held += size
            self._shares.add(share_of(scope), size)
            return message

        try:
            await self._app(scope, receive_within_budget, send)
        finally:
            self._shares.add(share_of(scope), -held)


async def read_body(
    request: Request, limit: int, narrow: Callable[[bytes], int] | None = None
) -> bytes:
    """The body, unless it is too large or too slow.

    `narrow` may lower the limit once it has seen the body's first bytes.
    """
    declared = request.headers.get("content-length", "")
    expected = int(declared) if declared.isdecimal() else 0
    _check_size(expected, limit)
    chunks: list[bytes] = []
    size = 0
    clock = asyncio.get_running_loop().time
    started = clock()
    with suppress(TimeoutError):
        async with asyncio.timeout_at(started + _PATIENCE_SECONDS) as deadline:
            while (message := await request.receive())["type"] == "http.request":
                chunks.append(message.get("body", b""))
                size += len(chunks[-1])
                if narrow and size >= min(HEAD_BYTES, limit):
                    limit, narrow = narrow(b"".join(chunks)[:HEAD_BYTES]), None
                _check_size(max(size, expected), limit)
                if not message.get("more_body"):
                    if size < expected:
                        break
                    return b"".join(chunks)
                earned = started + size / _SLOWEST_BYTES_PER_SECOND
                deadline.reschedule(min(earned, clock()) + _PATIENCE_SECONDS)
    raise Timeout(f"The upload stalled or was too slow, after {size:,} bytes.")


def multipart_boundary(request: Request) -> bytes | None:
    """The boundary, if the request says that it is a form with parts."""
    content_type = request.headers.get("content-type", "")
    if not content_type.lower().startswith("multipart/form-data"):
        return None
    return parse_options_header(content_type)[1].get(b"boundary")


def charset_in(content_type: str | None) -> str | None:
    if "charset" not in (content_type or "").lower():
        return None
    return parse_options_header(content_type)[1].get(b"charset", b"").decode("latin-1") or None


class Parts(dict[str, bytes]):
    """The bytes of a form's parts by name, and the charsets and file names that they declare."""

    def __init__(self) -> None:
        super().__init__()
        self.charsets: dict[str, str | None] = {}
        self.file_names: dict[str, str] = {}


def split_multipart(body: bytes, boundary: bytes, known: Collection[str]) -> Parts:
    """The bytes of each part that is not empty. `file` is always among them."""
    parts = Parts()
    names: list[str] = []
    ended: list[bool] = []

    def keep(raw_name: bytes | None, content: bytes | None, content_type: str | None) -> None:
        name = (raw_name or b"").decode(errors="replace")
        names.append(name)
        if name not in known:
            message = f"The form has a part {quoted(name)}; expected {' or '.join(known)}."
            raise InvalidRequest.at("unknown_field", message)
        if len(names) > max(MAX_MULTIPART_PARTS, len(known)) or (content and name in parts):
            raise _bad_multipart(f"it repeats the part {name}")
        if content:
            parts[name], parts.charsets[name] = content, charset_in(content_type)

    def on_field(field: Field) -> None:
        keep(field.field_name, field.value, field.content_type)

    def on_file(file: File) -> None:
        file.file_object.seek(0)
        keep(file.field_name, file.file_object.read(), file.content_type)
        parts.file_names[names[-1]] = (file.file_name or b"").decode(errors="replace")

    try:
        parser = FormParser(
            "multipart/form-data",
            on_field,
            on_file,
            on_end=lambda: ended.append(True),
            boundary=boundary,
            config={"MAX_MEMORY_FILE_SIZE": len(body)},
        )
        parser.write(body)
    except (FormParserError, ValueError) as error:
        raise _bad_multipart("its parts don't follow its boundary") from error
    if not ended:
        raise _bad_multipart("it ends before its closing boundary")
    if "file" not in names:
        raise InvalidRequest.at("missing_field", "The form has no part named file.")
    parts.setdefault("file", b"")
    return parts


def _bad_multipart(reason: str) -> InvalidRequest:
    return InvalidRequest.at("invalid_multipart", f"The form can't be read: {reason}.")


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge.at("too_large", f"The body is too large; expected at most {limit:,} bytes.")
