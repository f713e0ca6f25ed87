"""Findings as the API shows them."""

from typing import Annotated, Any

from pydantic import Field

from wordsearch.api.fields import ResponseBody, open_string
from wordsearch.api.schemas import Cell
from wordsearch.core.grid import Direction
from wordsearch.findings import FINDING_CODES


def _absent_unless_it_applies() -> Any:
    return Field(default=None, exclude_if=lambda value: value is None)


class Suggestion(ResponseBody):
    """A line of cells that is one letter off a missing word."""

    start: Cell
    direction: Direction
    endpoint: Cell
    found: str
    """What the grid spells there."""
    cell: Cell
    """The cell that differs."""


class Finding(ResponseBody):
    """One fault or warning, with its place where it has one."""

    code: Annotated[str, open_string("What kind of finding this is.", FINDING_CODES)]
    message: str
    """What is wrong, and what was expected."""
    line: int | None = _absent_unless_it_applies()
    """In a text, from 1."""
    column: int | None = _absent_unless_it_applies()
    """In a text, from 1."""
    offset: int | None = _absent_unless_it_applies()
    """In a binary file, from 0."""
    pointer: str | None = _absent_unless_it_applies()
    """In JSON, as in RFC 6901."""
    parameter: str | None = _absent_unless_it_applies()
    """In the query."""
    page_number: int | None = _absent_unless_it_applies()
    """In a document, from 1."""
    sheet: str | None = _absent_unless_it_applies()
    """In a workbook: the name of the sheet."""
    cell: str | None = _absent_unless_it_applies()
    """In a workbook: the cell of that sheet, such as `B7`."""
    word: str | None = _absent_unless_it_applies()
    cells: list[Cell] | None = _absent_unless_it_applies()
    suggestion: Suggestion | None = _absent_unless_it_applies()
    alternatives: list[str] | None = _absent_unless_it_applies()
    """Other readings of a doubtful cell of a picture, the likeliest first."""
