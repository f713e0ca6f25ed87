"""What is wrong with an input, or worth a warning, and where."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import Any, Literal, get_args

from wordsearch.limits import MAX_FINDINGS_PER_CODE

RowCol = tuple[int, int]
Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # the worst first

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
    # Checking and importing
    *("key_mismatch", "key_missing", "message_mismatch", "duplicate_puzzle", "not_checked"),
    *("cannot_open", "reference_taken"),
    # Any request
    *("invalid_json", "invalid_multipart", "unknown_field", "missing_field", "invalid_value"),
    *("unknown_parameter", "repeated_parameter", "outside_grid", "unknown_dictionary", "too_large"),
    # Generating and printing
    *("word_does_not_fit", "size_that_works", "too_few_words", "unknown_shape", "bad_mask"),
    *("message_too_long", "message_spells_word", "message_does_not_fill", "cannot_fill"),
    *("no_offensive_list", "word_with_clue", "larger_than_level"),
    *("too_large_to_print", "missing_glyph", "list_does_not_fit", "page_count_out_of_range"),
    # Stored puzzles and games
    *("no_words", "not_a_line", "no_such_puzzle", "no_such_link", "no_such_game"),
    # Rover
    *("missing_region", "bad_region", "outside_map", "blocked"),
)

_EXCERPT_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Place:
    """Where something is in an input. Only the parts that apply are set."""

    line: int | None = None  # in a text, from 1
    column: int | None = None
    offset: int | None = None  # in a binary file
    pointer: str | None = None  # in JSON
    parameter: str | None = None  # in the query
    page_number: int | None = None  # in a document, from 1
    sheet: str | None = None  # in a workbook
    cell: str | None = None  # on that sheet, such as B7


NOWHERE = Place()


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A line of cells that spells `found`, which differs from a missing word in `cell` alone."""

    start: RowCol
    direction: str
    endpoint: RowCol
    found: str
    cell: RowCol


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault or warning. The message says what is wrong and what was expected."""

    code: str
    message: str
    place: Place = NOWHERE
    word: str | None = None
    cells: tuple[RowCol, ...] = ()
    suggestion: Suggestion | None = None
    alternatives: tuple[str, ...] = ()  # other readings of a doubtful cell, the likeliest first
    severity: Severity | None = None  # only in a check

    def graded(self, severity: Severity) -> "Finding":
        return replace(self, severity=severity)


class Findings:
    """Keeps the first hundred findings of each code, and counts the rest."""

    def __init__(self) -> None:
        self._kept: dict[str, list[Finding]] = {}
        self._left_out: dict[str, int] = {}

    def __bool__(self) -> bool:
        return bool(self._kept)

    def has(self, code: str) -> bool:
        return code in self._kept

    def add(self, code: str, message: str, place: Place = NOWHERE) -> None:
        self.extend([Finding(code, message, place)], total=1)

    def add_all(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.extend([finding], total=1)

    def extend(self, findings: Iterable[Finding], total: int) -> None:
        """Add `total` findings of one code. Of a generator, only those kept are made."""
        made = list(islice(findings, MAX_FINDINGS_PER_CODE)) if total else []
        if not made:
            return
        code = made[0].code
        kept = self._kept.setdefault(code, [])
        taken = made[: MAX_FINDINGS_PER_CODE - len(kept)]
        kept += taken
        self._left_out[code] = self._left_out.get(code, 0) + total - len(taken)

    def listed(self) -> tuple[Finding, ...]:
        """The findings, grouped by code. The last of a cut group says how many more there are."""
        listed: list[Finding] = []
        for code, kept in self._kept.items():
            listed += kept
            if more := self._left_out[code]:
                message = f"{kept[-1].message} {more:,} more like this: not listed."
                listed[-1] = replace(kept[-1], message=message)
        return tuple(listed)


@dataclass(frozen=True, slots=True)
class Report:
    """The errors and warnings met while reading one input."""

    errors: Findings = field(default_factory=Findings)
    warnings: Findings = field(default_factory=Findings)

    def add_all(self, other: "Report") -> None:
        self.errors.add_all(other.errors.listed())
        self.warnings.add_all(other.warnings.listed())


def describe_place(place: Place, *, with_line: bool = True) -> str:
    """Such as "line 3, column 4" or "Sheet1!B7", or "" for nowhere."""
    parts = (
        with_line and place.line and f"line {place.line}",
        with_line and place.column and f"column {place.column}",
        place.page_number and f"page {place.page_number}",
        "!".join(filter(None, (place.sheet, place.cell))),
        place.offset is not None and f"byte {place.offset}",
        place.pointer,
    )
    return ", ".join(part for part in parts if isinstance(part, str) and part)


def excerpt(text: str) -> str:
    """The start of a user's text, short and printable enough to repeat in an answer."""
    start = text[:_EXCERPT_LENGTH]
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in start)
    return shown if start == text else f"{shown}…"


def quoted(text: str) -> str:
    return f'"{excerpt(text)}"'


def finding_objects(listed: Iterable[Finding]) -> list[dict[str, Any]]:
    """The findings as JSON objects, each with only the fields that apply."""
    return [_finding_object(finding) for finding in listed]


def _finding_object(finding: Finding) -> dict[str, Any]:
    place = finding.place
    fields = {
        "code": finding.code,
        "severity": finding.severity,
        "message": finding.message,
        **{name: getattr(place, name) for name in place.__slots__},
        "word": finding.word,
        "cells": [_cell(cell) for cell in finding.cells] or None,
        "suggestion": finding.suggestion and _suggestion_object(finding.suggestion),
        "alternatives": finding.alternatives or None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _suggestion_object(suggestion: Suggestion) -> dict[str, Any]:
    cells = {name: _cell(getattr(suggestion, name)) for name in ("start", "endpoint", "cell")}
    return asdict(suggestion) | cells


def _cell(cell: RowCol) -> dict[str, int]:
    return {"row": cell[0], "col": cell[1]}
