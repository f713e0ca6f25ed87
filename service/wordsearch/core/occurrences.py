"""Where words occur: one by one for people, and in columns for speed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Bytes, Indices
from wordsearch.core.grid import DIRECTIONS, STEPS, Cell, Direction, Grid
from wordsearch.core.wordlist import WordList

_ROW_STEPS, _COL_STEPS = np.array(STEPS, np.int32).T


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A word, read from a cell in a direction, over `length` cells."""

    word: str
    start: Cell
    direction: Direction
    length: int

    @property
    def endpoint(self) -> Cell:
        return self.start.moved(self.direction, self.length - 1)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(self.start.moved(self.direction, step) for step in range(self.length))


@dataclass(frozen=True, slots=True, eq=False)
class Occurrences:
    """Occurrences of `words` in `grid`, as arrays with one item each. Iterate for objects."""

    grid: Grid
    words: WordList
    word_indices: Indices
    rows: Indices
    cols: Indices
    directions: Bytes  # indices into DIRECTIONS
    lengths: Indices

    def __len__(self) -> int:
        return len(self.word_indices)

    def __iter__(self) -> Iterator[Occurrence]:
        numbers = (column.tolist() for column in self._columns[1:])
        for word, row, col, direction, length in zip(self.spelled(), *numbers, strict=True):
            yield Occurrence(word, Cell(row, col), DIRECTIONS[direction], length)

    def __add__(self, other: "Occurrences") -> "Occurrences":
        """These and then the others, in the same grid, with the word lists joined likewise."""
        theirs = (other.word_indices + len(self.words), *other._columns[1:])
        joined = (np.concatenate(pair) for pair in zip(self._columns, theirs, strict=True))
        return Occurrences(self.grid, self.words + other.words, *joined)

    def select(self, which: slice | np.ndarray) -> "Occurrences":
        """Those picked by a slice, a mask or indices."""
        return Occurrences(self.grid, self.words, *(column[which] for column in self._columns))

    def without_absent_words(self) -> "Occurrences":
        """The same occurrences, with a word list of just the words that occur."""
        present, word_indices = np.unique(self.word_indices, return_inverse=True)
        words = self.words.take(present)
        return Occurrences(self.grid, words, word_indices.astype(np.int32), *self._columns[1:])

    def spelled(self) -> list[str]:
        """The word of each occurrence."""
        return list(self.words.take(self.word_indices))

    def counts(self) -> NDArray[np.intp]:
        """How often each word of the list occurs."""
        return np.bincount(self.word_indices, minlength=len(self.words))

    def steps(self) -> tuple[Indices, Indices]:
        """For each occurrence, the change in row and in column from one letter to the next."""
        return _ROW_STEPS[self.directions], _COL_STEPS[self.directions]

    def endpoints(self) -> tuple[Indices, Indices]:
        """The last row and the last column of each occurrence."""
        down, right = self.steps()
        return self.rows + down * (self.lengths - 1), self.cols + right * (self.lengths - 1)

    @property
    def _columns(self) -> tuple[np.ndarray, ...]:
        return self.word_indices, self.rows, self.cols, self.directions, self.lengths
