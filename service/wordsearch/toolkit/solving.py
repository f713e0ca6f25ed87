"""Answering questions about a puzzle: its occurrences, and whether it is sound."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import orjson

from wordsearch.core import proofreading
from wordsearch.core.answers import spell_answers
from wordsearch.core.coverage import leftover
from wordsearch.core.entries import TypedWords
from wordsearch.core.grid import Cell, Direction
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.picture_map import PictureMap
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.query import Filters, matching, page
from wordsearch.core.scan import scan, solve
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import Finding, Place, Report, finding_objects
from wordsearch.formats.exact.json import puzzle_object
from wordsearch.formats.reader import Reading, UnreadablePuzzle
from wordsearch.formats.writing.occurrences import occurrence_objects
from wordsearch.limits import HIGHEST_MAX_AXIS, MAX_MISSING_LISTED
from wordsearch.toolkit import Toolkit


@dataclass(frozen=True, slots=True)
class Solved:
    puzzle: Puzzle
    found: Occurrences

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Solved":
        return cls(puzzle, solve(puzzle))

    def missing(self) -> np.ndarray:
        """The indices of the answers that have no occurrence."""
        return np.logical_not(self.found.counts()).nonzero()[0]


@dataclass(frozen=True, slots=True)
class Question:
    """Which occurrences a caller wants, as typed. The fields are named for query parameters."""

    offset: int = 0
    limit: int | None = None  # None asks for all, in one answer of any size
    word: list[str] = field(default_factory=list)
    direction: list[Direction] = field(default_factory=list)
    start: list[Cell] = field(default_factory=list)
    endpoint: list[Cell] = field(default_factory=list)
    cell: list[Cell] = field(default_factory=list)
    include_leftover: bool = False
    dictionary: str | None = None
    min_length: int = 3

    @property
    def has_filters(self) -> bool:
        return any((self.word, self.direction, self.start, self.endpoint, self.cell))


@dataclass(frozen=True, slots=True)
class Solution:
    page: Occurrences
    total: int
    next_offset: int | None
    missing: list[str]
    missing_count: int
    warnings: Iterable[Finding]
    leftover: str | None

    def json(self) -> bytes:
        content = {
            "width": self.page.grid.width,
            "height": self.page.grid.height,
            "total": self.total,
            "occurrences": occurrence_objects(self.page),
            "next_offset": self.next_offset,
            "missing": self.missing,
            "missing_count": self.missing_count,
            "warnings": finding_objects(self.warnings),
        }
        if self.leftover is not None:
            content["leftover"] = self.leftover
        return orjson.dumps(content)


@dataclass(frozen=True, slots=True)
class Validation:
    format: str | None
    errors: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    puzzle: Puzzle | None = None
    puzzle_count: int | None = None
    picture: PictureMap | None = None

    @classmethod
    def of_refusal(cls, refusal: InvalidPuzzle | InvalidRequest) -> "Validation":
        if isinstance(refusal, UnreadablePuzzle):
            return cls(refusal.format, refusal.findings, refusal.warnings)
        return cls(None, refusal.findings, ())

    def json(self) -> bytes:
        return orjson.dumps(
            {
                "valid": not self.errors,
                "format": self.format,
                "errors": finding_objects(self.errors),
                "warnings": finding_objects(self.warnings),
                "puzzle": self.puzzle and puzzle_object(self.puzzle),
                "puzzle_count": self.puzzle_count,
                "picture": self.picture and _picture_object(self.picture),
            }
        )


def answer(
    toolkit: Toolkit, solved: Solved, question: Question, warnings: Iterable[Finding] = ()
) -> Solution:
    """The occurrences that the question asks for. `warnings` are those of reading the puzzle."""
    found = solved.found
    if question.dictionary is not None:
        found += _in_dictionary(toolkit, solved, question.dictionary, question.min_length)
        warnings = [each for each in warnings if each.code != "no_word_list"]
    passing = matching(found, _filters(solved.puzzle, question)) if question.has_filters else found
    shown = passing if question.limit is None else page(passing, question.offset, question.limit)
    end = question.offset + len(shown)
    missing = solved.missing()
    listed = solved.puzzle.words.take(missing[:MAX_MISSING_LISTED]) if len(missing) else ()
    return Solution(
        page=shown,
        total=len(passing),
        next_offset=end if len(shown) and end < len(passing) else None,
        missing=list(listed),
        missing_count=len(missing),
        warnings=warnings,
        leftover=leftover(solved.found) if question.include_leftover else None,
    )


def proofread(toolkit: Toolkit, puzzle: Puzzle) -> tuple[Finding, ...]:
    """What an editor should know. Raises InvalidPuzzle for a puzzle past the solver's limits."""
    return proofreading.proofread(puzzle, solve(puzzle), toolkit.dictionaries.offensive(puzzle))


def validate(toolkit: Toolkit, reading: Reading) -> Validation:
    """Whether a puzzle that could be read can be solved too, and what its editor should know."""
    errors: tuple[Finding, ...] = ()
    warnings = reading.warnings
    try:
        warnings += proofread(toolkit, reading.puzzle)
    except InvalidPuzzle as refusal:
        errors = refusal.findings
    return Validation(
        reading.format, errors, warnings, reading.puzzle, reading.puzzle_count, reading.picture
    )


def _picture_object(picture: PictureMap) -> dict[str, Any]:
    def point(x: float, y: float) -> dict[str, float]:
        return {"x": round(float(x), 1), "y": round(float(y), 1)}

    cells = [
        [
            {
                "center": point(*cell.centre),
                "corners": [point(*corner) for corner in cell.corners],
                "confidence": round(float(cell.confidence), 3),
                "alternatives": cell.alternatives,
            }
            for cell in row
        ]
        for row in picture.cells
    ]
    return {"width": picture.width, "height": picture.height, "cells": cells}


def _in_dictionary(toolkit: Toolkit, solved: Solved, name: str, min_length: int) -> Occurrences:
    """The occurrences of a dictionary's words that are not answers already."""
    dictionary = toolkit.dictionaries.named(name, Place(parameter="dictionary"))
    index = toolkit.dictionaries.indexed(dictionary, solved.puzzle.spelling).index
    found = scan(solved.puzzle.grid, index, min_length=min_length).without_absent_words()
    return found.select(~found.words.among(solved.puzzle.words)[found.word_indices])


def _filters(puzzle: Puzzle, question: Question) -> Filters:
    report = Report()
    words: WordList | None = None
    if question.word:
        typed = TypedWords.of(question.word, lambda _index: Place(parameter="word"))
        words = spell_answers(typed, puzzle.spelling, report, HIGHEST_MAX_AXIS).words
    grid = puzzle.grid
    cell_filters = {"start": question.start, "endpoint": question.endpoint, "cell": question.cell}
    for parameter, cells in cell_filters.items():
        for row, col in (cell for cell in cells if cell not in grid):
            message = (
                f"{parameter}={row},{col} is outside the grid; "
                f"expected a row from 0 to {grid.height - 1} and a column to {grid.width - 1}."
            )
            report.errors.add("outside_grid", message, Place(parameter=parameter))
    if report.errors:
        raise InvalidRequest.of(report.errors.listed())
    return Filters(words, tuple(question.direction), *map(tuple, cell_filters.values()))
