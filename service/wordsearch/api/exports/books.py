"""The body of a request for a book. It is too large for the event loop, so the pool reads it."""

from typing import Any

from pydantic import Field, SkipValidation

from wordsearch.api.fields import RequestBody, Text
from wordsearch.api.generate import GenerateRequest
from wordsearch.api.problems import validated
from wordsearch.api.uploads import PuzzleInput
from wordsearch.errors import InvalidPuzzle, InvalidRequest, WordsearchError
from wordsearch.findings import Findings, Place
from wordsearch.formats.envelope import is_envelope
from wordsearch.formats.json_syntax import parse_json, pointer
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.reader import read_json_value
from wordsearch.limits import MAX_BOOK_PUZZLES
from wordsearch.printing.preparing import Tally
from wordsearch.toolkit.exporting import Given, Series

_MOST_FAULTY_ENTRIES = 20


class BookSeries(RequestBody):
    """Different puzzles from one request. Drawn words repeat only once there are no others."""

    generate: GenerateRequest
    copies: int = Field(default=1, ge=1, le=MAX_BOOK_PUZZLES)
    """How many puzzles to make."""


class BookRequest(RequestBody):
    """A book of at most 500 puzzles, 1,000,000 cells and 50,000 words."""

    title: Text | None = None
    """For a title page. Without it, the book starts with its first puzzle."""
    puzzles: list[SkipValidation[PuzzleInput | BookSeries]] = Field(
        min_length=1, max_length=MAX_BOOK_PUZZLES
    )
    """Each is a puzzle with a `grid` (not a file), or a series to generate."""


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
BOOK_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {
                "schema": {"$ref": f"#/components/schemas/{BookRequest.__name__}"},
                "examples": _EXAMPLES,
            }
        },
    }
}


def read_book(body: bytes, max_axis: int) -> tuple[str, list[Given | Series]]:
    """The title and the entries. A refusal lists the faults of the first twenty faulty entries."""
    request = validated(BookRequest, parse_json(body.strip() or b"{}"), "body")
    options = ReadingOptions(max_axis=max_axis)
    entries: list[Given | Series] = []
    refusals: list[WordsearchError] = []
    tally = Tally()  # so that reading stops at the limits, too
    for index, value in enumerate(request.puzzles):
        try:
            entries.append(entry := _entry(value, index, options))
        except (InvalidPuzzle, InvalidRequest) as refusal:
            refusals.append(refusal)
            if len(refusals) == _MOST_FAULTY_ENTRIES:
                break
        else:
            if isinstance(entry, Given):
                tally.add_puzzle(entry.puzzle, entry.place)
    if refusals:
        raise _as_one(refusals)
    return " ".join((request.title or "").split()), entries


def _entry(value: Any, index: int, options: ReadingOptions) -> Given | Series:
    at = pointer("puzzles", index)
    if isinstance(value, dict) and ("generate" in value or "copies" in value):
        series = validated(BookSeries, value, "body", "puzzles", index)
        return Series(series.generate.recipe(f"{at}/generate"), series.copies, Place(pointer=at))
    if is_envelope(value):
        message = "A book takes no files; expected a puzzle with a grid, as /v1/convert gives it."
        raise InvalidRequest.at("invalid_value", message, Place(pointer=at))
    return Given(read_json_value(value, options, at).puzzle, Place(pointer=at))


def _as_one(refusals: list[WordsearchError]) -> WordsearchError:
    """All of their findings, under the code of the first."""
    findings = Findings()
    for refusal in refusals:
        for finding in refusal.findings:
            findings.extend([finding], total=1)
    return type(refusals[0]).of(findings.listed())
