"""Findings as the API shows them."""

from typing import Annotated, Any

from pydantic import Field

from wordsearch.api.fields import ResponseBody, open_string
from wordsearch.api.schemas import Cell
from wordsearch.core.grid import Direction

FINDING_CODES = (
    # Reading a file
    *("row_length", "row_count", "truncated_grid", "invalid_letter", "bad_header"),
    *("bad_dimensions", "empty_input", "unknown_format", "unknown_encoding", "ambiguous_layout"),
    *("missing_answer_list", "unclosed_answer_list", "trailing_data", "word_too_long"),
    *("too_many_words", "empty_word", "too_many_occurrences", "too_complex", "duplicate_word"),
    *("accents_folded", "encoding_assumed", "ignored_line", "several_puzzles"),
    *("no_word_list", "doubtful_reading"),
    # Documents and pictures
    *("damaged_file", "password_protected", "no_grid", "pictures_skipped", "missing_extra"),
    *("damaged_picture", "unreadable_picture", "uncertain_letter", "letter_corrected"),
    *("guessed_word", "empty_cell", "uncertain_edge", "several_grids", "list_not_read"),
    # Proofreading
    *("word_missing", "word_repeated", "word_inside_word", "offensive_word"),
    # Any request
    *("invalid_json", "invalid_multipart", "unknown_field", "missing_field", "invalid_value"),
    *("unknown_parameter", "repeated_parameter", "outside_grid", "unknown_dictionary", "too_large"),
    # Generating and printing
    *("word_does_not_fit", "size_that_works", "too_few_words", "unknown_shape", "bad_mask"),
    *("message_too_long", "message_spells_word", "message_does_not_fill", "cannot_fill"),
    *("no_offensive_list", "word_with_clue", "larger_than_level"),
    *("too_large_to_print", "missing_glyph"),
    # Stored puzzles and games
    *("no_words", "not_a_line", "no_such_puzzle", "no_such_link", "no_such_game"),
    # Rover
    *("missing_region", "bad_region", "outside_map", "blocked"),
)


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
