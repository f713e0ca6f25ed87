"""A book in a request, as JSON or as a form with a spreadsheet, and in an answer."""

from functools import partial
from typing import Any

from fastapi import Request

from wordsearch.api.bodies import multipart_boundary, read_body, split_multipart
from wordsearch.api.exports.files import file_answer
from wordsearch.api.fields import FILE, ResponseBody, reference_to, upload_body
from wordsearch.api.findings import Finding
from wordsearch.api.routing import services_of
from wordsearch.application.uploads import Upload
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place
from wordsearch.formats.exact.json_syntax import parse_json
from wordsearch.limits import MAX_BOOK_BYTES
from wordsearch.schemas.book_files import BookFile, book_from_json
from wordsearch.schemas.books import BookFront, BookRequest
from wordsearch.toolkit.books import Book

_FLAG_PARTS = ("contents", "instructions")
_FLAG_VALUES = {"true": True, "on": True, "false": False}  # a ticked checkbox sends "on"


class BookSummary(ResponseBody):
    page_count: int
    warnings: list[Finding]
    lists: list[dict[str, Any]]
    """For a spreadsheet, the request to `/v1/generate` that each of its lists stands for."""


BOOK_ANSWER = file_answer("The book, one page of it, or a summary", "pdf", "png")
BOOK_ANSWER[200]["model"] = BookSummary


async def receive_book(request: Request, charset: str | None) -> Upload[Book | BookFile]:
    options = services_of(request).settings.reading_options
    boundary = multipart_boundary(request)
    body = await read_body(request, MAX_BOOK_BYTES)

    def from_json() -> Book:
        return book_from_json(parse_json(body.strip() or b"{}"), options())

    def from_form(boundary: bytes) -> BookFile:
        parts = split_multipart(body, boundary, _PARTS)
        beside = {name: _value_of(name, part) for name, part in parts.items() if name != "file"}
        return BookFile(
            parts["file"], beside, options(charset=charset or parts.charsets.get("file"))
        )

    return Upload(len(body), partial(from_form, boundary) if boundary else from_json)


def _value_of(name: str, part: bytes) -> Any:
    """A form's part, as the value that it would have in JSON."""
    place = Place(pointer=f"/{name}")
    try:
        text = part.decode("utf-8-sig")
        if name == "generate":
            return parse_json(part)
    except UnicodeError:
        message = f"The part {name} is not UTF-8; expected text in that encoding."
        raise InvalidRequest.at("invalid_value", message, place) from None
    except InvalidRequest as refusal:
        [finding] = refusal.findings
        raise InvalidRequest.at(
            finding.code, f"In the part {name}: {finding.message}", place
        ) from None
    return _FLAG_VALUES.get(text.strip().lower(), text) if name in _FLAG_PARTS else text


_EXAMPLES = {
    "class": {
        "summary": "A different sheet for each pupil",
        "value": {
            "puzzles": [
                {
                    "generate": {"title": "Fruit", "language": "en", "words": ["apple", "plum"]},
                    "copies": 5,
                }
            ]
        },
    },
    "themed": {
        "summary": "A puzzle of your own, and a themed series",
        "value": {
            "title": "Animals",
            "puzzles": [
                {"title": "Pets", "grid": ["CATS", "XGOD"], "words": ["cat", "dog"]},
                {"generate": {"dictionary": "animals", "count": 12}, "copies": 4},
            ],
        },
    },
}
_COLUMNS = "CSV or a workbook: a column for each puzzle, or the columns Theme, Word and Clue."
_SHARED = "JSON with the fields of `/v1/generate` that all the puzzles share."
_TEXT: dict[str, Any] = {"type": "string", "default": ""}
_FLAG: dict[str, Any] = {"type": "boolean", "default": False}
_FRONT_PARTS = {
    name: (_FLAG if name == "contents" else _TEXT) | {"description": field.description}
    for name, field in BookFront.model_fields.items()
}
_PARTS = {
    "file": FILE | {"description": _COLUMNS},
    **_FRONT_PARTS,
    "generate": _TEXT | {"description": _SHARED},
}
BOOK_BODY = upload_body(
    "A book as JSON, or a form with a spreadsheet of word lists.",
    {"schema": reference_to(BookRequest.__name__), "examples": _EXAMPLES},
    _PARTS,
    takes_bytes=False,
)
