"""What every game on a puzzle shares: the words to find, and what a line of cells spells."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordsearch.core.coverage import answer_key
from wordsearch.core.grid import DIRECTIONS, STEPS, Cell, Direction, Grid
from wordsearch.core.occurrences import Occurrence, Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import Finding, Place
from wordsearch.limits import MAX_GAME_WORDS


@dataclass(frozen=True, slots=True)
class Board:
    """A puzzle made ready to play. Answers that are not in the grid are left out."""

    title: str | None
    language: str | None
    grid: Grid
    key: tuple[Occurrence, ...]  # one for each word: by length, then alphabetically
    labels: Mapping[str, str]  # for each word, in the key's order
    word_by_letters: Mapping[tuple[str | None, ...], str]

    @classmethod
    def of(cls, puzzle: Puzzle, found: Occurrences) -> Self:
        """Raises InvalidPuzzle when there is nothing to find, or too much."""
        count = int((found.counts() > 0).sum())
        if not 1 <= count <= MAX_GAME_WORDS:
            message = (
                f"{count:,} of the puzzle's words are in its grid; "
                f"a game expects 1 to {MAX_GAME_WORDS:,}."
            )
            raise InvalidPuzzle.at("too_many_words" if count else "no_words", message)
        key = answer_key(found)
        letters = (tuple(found.words.letters(index)) for index in key.word_indices.tolist())
        word_by_letters: dict[tuple[str | None, ...], str]
        word_by_letters = dict(zip(letters, key.spelled(), strict=True))
        listed = tuple(sorted(key, key=_list_order))
        labels = {each.word: puzzle.label(each.word) for each in listed}
        return cls(puzzle.title, puzzle.language, puzzle.grid, listed, labels, word_by_letters)

    @property
    def nbytes(self) -> int:
        """A generous estimate, for a cache."""
        characters = sum(len(word) + len(label) for word, label in self.labels.items())
        objects = 5 * len(self.key) + len(self.grid.alphabet)
        return self.grid.codes.nbytes + 12 * characters + 100 * objects

    def readings(self, start: Cell, endpoint: Cell) -> list[Occurrence]:
        """The words between two cells: the one read from `start`, then the one read back."""
        _check_line(self.grid, start, endpoint)
        lines = [_line(start, endpoint), _line(endpoint, start)]
        spelled = [tuple(self.grid[cell] for cell in line.cells) for line in lines]
        if spelled[0] == spelled[1]:  # a palindrome is reported from the end that comes first
            lines, spelled = [min(lines, key=lambda line: line.start)], spelled[:1]
        return [
            Occurrence(word, line.start, line.direction, line.length)
            for line, letters in zip(lines, spelled, strict=True)
            if (word := self.word_by_letters.get(letters))
        ]

    def in_columns(self, occurrences: Sequence[Occurrence]) -> Occurrences:
        """Some occurrences on this board, in the form that the solver gives them."""
        numbers = [(*at.start, DIRECTIONS.index(at.direction), at.length) for at in occurrences]
        rows, cols, directions, lengths = np.array(numbers, np.int32).reshape(-1, 4).T.copy()
        words = WordList.of(each.word for each in occurrences)
        indices = np.arange(len(words), dtype=np.int32)
        return Occurrences(
            self.grid, words, indices, rows, cols, directions.astype(np.uint8), lengths
        )


def _list_order(occurrence: Occurrence) -> tuple[int, str]:
    # Taken apart, É sorts with E and not after Z.
    return occurrence.length, unicodedata.normalize("NFD", occurrence.word)


def _check_line(grid: Grid, start: Cell, endpoint: Cell) -> None:
    outside = [
        Finding(
            "outside_grid",
            f"The {name} is outside the grid; "
            f"expected a row 0 to {grid.height - 1} and a col 0 to {grid.width - 1}.",
            Place(pointer=f"/{name}"),
        )
        for name, cell in (("start", start), ("endpoint", endpoint))
        if cell not in grid
    ]
    if outside:
        raise InvalidRequest.of(outside)
    rows, cols = abs(endpoint.row - start.row), abs(endpoint.col - start.col)
    if rows and cols and rows != cols:
        message = "The cells are not in a straight line; expected one row, column or diagonal."
        finding = Finding(
            "not_a_line", message, Place(pointer="/endpoint"), cells=(start, endpoint)
        )
        raise InvalidRequest.of([finding])


def _line(start: Cell, endpoint: Cell) -> Occurrence:
    """The cells from one to the other, as an occurrence of no word."""
    rows, cols = endpoint.row - start.row, endpoint.col - start.col
    steps = max(abs(rows), abs(cols))
    direction = DIRECTIONS[STEPS.index((rows // steps, cols // steps))] if steps else Direction.E
    return Occurrence("", start, direction, steps + 1)
