"""A puzzle in a request: the four kinds of body, and the options for reading it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from fastapi import Request
from pydantic import Field

from wordsearch.api.bodies import (
    MULTIPART_ALLOWANCE,
    charset_in,
    multipart_boundary,
    read_body,
    split_multipart,
)
from wordsearch.api.fields import Language, QueryGroup, RequestBody
from wordsearch.api.routing import services_of
from wordsearch.application.reading import Upload
from wordsearch.core.letters import Accents
from wordsearch.core.puzzle import MessageDirection
from wordsearch.formats.reader import Files, largest_file, size_limit
from wordsearch.formats.table import FORMAT_NAMES
from wordsearch.storage import sample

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


async def receive_puzzle(request: Request, query: ReadingQuery) -> Upload:
    boundary = multipart_boundary(request)
    charset = query.charset or charset_in(request.headers.get("content-type"))
    options = services_of(request).settings.reading_options(**vars(query) | {"charset": charset})
    largest = largest_file(options)
    if boundary is None:
        body = await read_body(request, largest, lambda head: size_limit(head, options))
        return Upload(len(body), lambda: Files(body, options))
    largest_list = max(options.max_file_bytes, options.max_document_bytes)
    form = await read_body(request, largest + largest_list + MULTIPART_ALLOWANCE)

    def files() -> Files:
        parts = split_multipart(form, boundary, ("file", "words"))
        file_charset = query.charset or parts.charsets.get("file")
        words_charset = parts.charsets.get("words") or query.charset
        file_options = replace(options, charset=file_charset)
        return Files(parts["file"], file_options, parts.get("words"), words_charset)

    return Upload(len(form), files)


_FILE = {"type": "string", "format": "binary"}
_EXAMPLES = {
    "puzzle": {
        "summary": "A grid and its words",
        "value": {"grid": ["CATSUN", "TIBBAR"], "words": ["cat", "sun", "rabbit"]},
    },
    "file": {"summary": "A file inside JSON", "value": {"text": sample.text()}},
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
