"""Answering questions about a puzzle: its occurrences, and whether it is sound."""

from dataclasses import dataclass, field

import numpy as np

from wordsearch.application.services import Services
from wordsearch.core.alphabet import Mask
from wordsearch.core.answers import spell_answers
from wordsearch.core.coverage import leftover
from wordsearch.core.entries import TypedWords
from wordsearch.core.grid import Cell, Direction
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.proofreading import proofread
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.query import Filters, matching, page
from wordsearch.core.scan import scan, solve
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import Finding, Place, Report
from wordsearch.formats.reader import Reading
from wordsearch.limits import HIGHEST_MAX_AXIS, MAX_MISSING_LISTED


@dataclass(frozen=True, slots=True)
class Solved:
    puzzle: Puzzle
    found: Occurrences

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Solved":
        return cls(puzzle, solve(puzzle))

    def missing(self) -> np.ndarray:
        """The indices of the answers that have no occurrence."""
        is_missing: Mask = self.found.counts() == 0
        return is_missing.nonzero()[0]

    @property
    def nbytes(self) -> int:
        puzzle = self.puzzle
        letters = len(puzzle.grid.alphabet) + len(puzzle.words.alphabet)
        strings = 100 * letters + sum(200 + 8 * len(label) for label in puzzle.labels.values())
        return puzzle.grid.codes.nbytes + puzzle.words.nbytes + self.found.nbytes + strings


@dataclass(frozen=True, slots=True)
class Question:
    """Which occurrences a caller wants, as typed. The fields are named for query parameters."""

    offset: int
    limit: int
    word: list[str] = field(default_factory=list)
    direction: list[Direction] = field(default_factory=list)
    start: list[Cell] = field(default_factory=list)
    endpoint: list[Cell] = field(default_factory=list)
    cell: list[Cell] = field(default_factory=list)
    include_leftover: bool = False
    dictionary: str | None = None
    min_length: int = 1

    @property
    def has_filters(self) -> bool:
        return any((self.word, self.direction, self.start, self.endpoint, self.cell))


@dataclass(frozen=True, slots=True)
class Solution:
    total: int
    page: Occurrences
    missing: list[str]
    missing_count: int
    leftover: str | None


@dataclass(frozen=True, slots=True)
class Verdict:
    format: str | None
    errors: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    puzzle: Puzzle | None = None


def answer(services: Services, solved: Solved, question: Question) -> Solution:
    found = solved.found
    if question.dictionary is not None:
        found += _in_dictionary(services, solved, question.dictionary, question.min_length)
    passing = matching(found, _filters(solved.puzzle, question)) if question.has_filters else found
    missing = solved.missing()
    listed = solved.puzzle.words.take(missing[:MAX_MISSING_LISTED]) if len(missing) else ()
    return Solution(
        total=len(passing),
        page=page(passing, question.offset, question.limit),
        missing=list(listed),
        missing_count=len(missing),
        leftover=leftover(solved.found) if question.include_leftover else None,
    )


def validate(services: Services, reading: Reading) -> Verdict:
    """Whether a puzzle that could be read can be solved too, and what its editor should know."""
    puzzle = reading.puzzle
    try:
        found = solve(puzzle)
    except InvalidPuzzle as refusal:
        return Verdict(reading.format, refusal.findings, reading.warnings, puzzle)
    remarks = proofread(puzzle, found, services.dictionaries.offensive(puzzle))
    return Verdict(reading.format, (), reading.warnings + remarks, puzzle)


def _in_dictionary(services: Services, solved: Solved, name: str, min_length: int) -> Occurrences:
    """The occurrences of a dictionary's words that are not answers already."""
    dictionary = services.dictionaries.named(name, Place(parameter="dictionary"))
    index = services.dictionaries.indexed(dictionary, solved.puzzle.spelling).index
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
