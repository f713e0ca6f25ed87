"""A puzzle in a request: the four kinds of body, and the options for reading it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from fastapi import Request
from pydantic import Field
from python_multipart.multipart import parse_options_header

from wordsearch.api.bodies import (
    MULTIPART_ALLOWANCE,
    multipart_boundary,
    read_body,
    split_multipart,
)
from wordsearch.api.fields import Language, QueryGroup, RequestBody
from wordsearch.api.routing import services_of
from wordsearch.application.puzzles import sample_text
from wordsearch.core.letters import Accents
from wordsearch.core.puzzle import MessageDirection
from wordsearch.formats.file import may_be_json
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.reader import Reading, read
from wordsearch.formats.table import FORMAT_NAMES
from wordsearch.limits import JSON_PUZZLE_FACTOR

if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[FORMAT_NAMES]


class ReadingQuery(QueryGroup):
    format: Format | None = None
    """The file's format. Without it, the format is detected."""
    strict: bool = False
    """Accept only what the desktop program accepts."""
    language: Language | None = None
    """A language tag, such as `en` or `tr`."""
    accents: Accents | None = None
    """`auto` (default) drops an answer's accents where the grid lacks them; `strip` drops all."""
    digits: bool | None = None
    """Allow digits as letters, for number searches."""
    charset: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_.:-]{1,40}$")
    """The encoding of a text that is not UTF-8 and has no byte order mark."""
    puzzle_index: int | None = Field(default=None, ge=0, lt=2**31)
    """Which of a file's several puzzles to read, from 0. Without it, the first."""


class PuzzleInput(RequestBody):
    """A puzzle, or a file that holds one: exactly one of `grid`, `text` and `base64`."""

    grid: list[str | list[str | None]] | None = None
    """Rows: each a string with `.` for a blank, or a list of cells with null for a blank."""
    text: str | None = None
    """A puzzle file in any text format."""
    base64: str | None = None
    """A puzzle file in any format."""
    words: list[str] | str | None = None
    """The answers: a list, or one string cut by lines, commas or semicolons."""
    title: str | None = None
    language: str | None = None
    width: int | None = None
    height: int | None = None
    labels: dict[str, str] | None = None
    hidden_message: str | None = None
    digits: bool | None = None
    accents: Accents | None = None
    clues: dict[str, str] | None = None
    secret_words: list[str] | None = None
    message_label: str | None = None
    message_direction: MessageDirection | None = None


@dataclass(frozen=True, slots=True)
class Upload:
    """A body that has arrived whole, but is not read yet: that is work for the pool."""

    body: bytes
    boundary: bytes | None
    options: ReadingOptions

    def read(self) -> Reading:
        if self.boundary is None:
            return read(self.body, self.options)
        parts = split_multipart(self.body, self.boundary, ("file", "words"))
        return read(parts["file"], self.options, parts.get("words"))


async def receive_puzzle(request: Request, query: ReadingQuery) -> Upload:
    settings = services_of(request).settings
    file_limit = settings.max_file_bytes
    json_limit = JSON_PUZZLE_FACTOR * file_limit
    boundary = multipart_boundary(request)
    if boundary is None:
        body = await read_body(
            request, json_limit, lambda head: json_limit if may_be_json(head) else file_limit
        )
    else:
        body = await read_body(request, json_limit + file_limit + MULTIPART_ALLOWANCE)
    options = ReadingOptions(
        format=query.format,
        strict=query.strict,
        language=query.language,
        accents=query.accents,
        digits=query.digits,
        charset=query.charset or (None if boundary else _declared_charset(request)),
        puzzle_index=query.puzzle_index,
        max_document_bytes=settings.max_document_bytes,
        max_axis=settings.max_axis,
        max_file_bytes=file_limit,
    )
    return Upload(body, boundary, options)


def _declared_charset(request: Request) -> str | None:
    content_type = request.headers.get("content-type", "")
    if "charset" not in content_type.lower():
        return None
    return parse_options_header(content_type)[1].get(b"charset", b"").decode("latin-1") or None


_FILE = {"type": "string", "format": "binary"}
_EXAMPLES = {
    "puzzle": {
        "summary": "A grid and its words",
        "value": {"grid": ["CATS", "XGOD"], "words": ["cat", "dog"]},
    },
    "file": {"summary": "A file inside JSON", "value": {"text": sample_text()}},
}
_FORM = {
    "type": "object",
    "required": ["file"],
    "additionalProperties": False,
    "properties": {
        "file": _FILE | {"description": "The puzzle, in any format."},
        "words": {"type": "string", "default": "", "description": "A word list: text or a file."},
    },
}

# The body is read by `receive_puzzle`, so routes describe it with `openapi_extra=PUZZLE_BODY`.
PUZZLE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "description": "A puzzle as JSON, as a form with a file, or as the bytes of a file.",
        "content": {
            "application/json": {
                "schema": {"$ref": f"#/components/schemas/{PuzzleInput.__name__}"},
                "examples": _EXAMPLES,
            },
            "multipart/form-data": {"schema": _FORM},
            "application/octet-stream": {"schema": _FILE},
        },
    }
}
