"""Reading literals, and looking at what came of them."""

import json

import pytest

from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.reader import UnreadablePuzzle, read


def as_bytes(data):
    if data is None or isinstance(data, bytes):
        return data
    return (data if isinstance(data, str) else json.dumps(data)).encode()


def reading(data, words=None, **options):
    """Reads bytes, a text, or anything else as JSON."""
    return read(as_bytes(data), ReadingOptions(**options), as_bytes(words))


def content(puzzle):
    """The rows as strings, and the words."""
    rows = ["".join(cell or "." for cell in row) for row in puzzle.grid.rows()]
    return rows, list(puzzle.words)


def contents(data, words=None, **options):
    return content(reading(data, words, **options).puzzle)


def refusal(data, words=None, **options):
    with pytest.raises(UnreadablePuzzle) as raised:
        reading(data, words, **options)
    return raised.value


def placed(findings):
    """Each finding as its code and the parts of its place that are set."""
    parts = ("parameter", "pointer", "line", "column", "offset")
    return [
        (each.code, *(value for part in parts if (value := getattr(each.place, part)) is not None))
        for each in findings
    ]


def faults(data, words=None, **options):
    return placed(refusal(data, words, **options).findings)
