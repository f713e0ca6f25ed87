"""Settles doubtful cells by the word list, and reports the doubt that is left.

The list only chooses among letters that the picture allows, so a misprint on the page stays a
missing word.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.grid import STEPS
from wordsearch.core.letters import base_of
from wordsearch.findings import Finding, RowCol, quoted
from wordsearch.pictures.cells import Floats
from wordsearch.pictures.chances import Chances
from wordsearch.pictures.lattice import Integers
from wordsearch.pictures.letters import CLEAR

_BLURRED = 0.2  # the share of doubtful cells from which a whole grid counts as blurred
_CLEAR_IF_BLURRED = 0.995  # in such a grid, the model is sometimes sure and wrong
_POSSIBLE = 0.01  # the chance from which the list may choose a letter, even in a clear cell
_LEAST_EVIDENCE = -2.0  # see `_Line.evidence`
_LEAST_EVIDENCE_IF_BLURRED = -7.0
_MOST_WORDS = 300  # a longer list has words that fit nearly anywhere
_MOST_ALTERNATIVES = 3


class _Line(NamedTuple):
    """The likeliest line of cells for a word."""

    cells: Integers  # counted along the rows
    evidence: float  # the log of how much likelier the grid is with the word than without
    lead: float  # the log of how much likelier this line is than the next best


@dataclass(frozen=True, slots=True)
class Settled:
    """A grid after the list has had its say."""

    chances: Chances
    chosen: Integers  # by row and column, an index into the letters
    doubtful: Mask  # before the list had its say
    settled_by: dict[RowCol, str]  # the cells that allow several letters, and lie in a listed word
    placed: dict[str, tuple[RowCol, ...]]
    is_blurred: bool

    @property
    def width(self) -> int:
        return len(self.chosen[0])

    def is_usable(self, word_count: int) -> bool:
        """A blurred grid needs a list that fits it. With many gaps, it may be no grid."""
        fits_list = len(self.placed) >= max(1, word_count / 2)
        return not self.is_blurred or (fits_list and bool(self.chances.filled.mean() > 0.9))

    def rows(self) -> list[list[str]]:
        letters = np.array(self.chances.letters)[self.chosen]
        rows: list[list[str]] = np.where(self.chances.filled, letters, "").tolist()
        return rows

    def confidence(self, cell: RowCol) -> float:
        """The chance of the cell's letter by the picture alone, and 1 for a blank."""
        chances = self.chances.table[cell]
        return float(chances[self.chosen[cell]]) if chances.any() else 1.0

    def alternatives(self, cell: RowCol) -> tuple[str, ...]:
        if not self.doubtful[cell] and self.confidence(cell) >= CLEAR:
            return ()
        chances = self.chances.table[cell]
        others = [index for index in np.argsort(-chances) if index != self.chosen[cell]]
        likely = [each for each in others[:_MOST_ALTERNATIVES] if chances[each] > 0.02]
        return tuple(self.chances.letters[index] for index in likely or others[:1])


def settle(chances: Chances, words: Sequence[str] = ()) -> Settled:
    """Puts each word on its likeliest line, the surest words first, where the cells allow it."""
    height, width, size = chances.table.shape
    table, filled = chances.table.reshape(-1, size), chances.filled.ravel()
    chosen, best = table.argmax(axis=1), table.max(axis=1)
    is_blurred = bool(np.mean(best[filled] < CLEAR) > _BLURRED)
    doubtful = filled & (best < (_CLEAR_IF_BLURRED if is_blurred else CLEAR))

    # How much likelier each letter is in a cell than by chance. A clear cell allows few or one.
    by_chance = 1 / min(size, 26)
    allowed = doubtful[:, None] | (table > _POSSIBLE)
    scores = np.where(allowed, np.log((table + 1e-4) / by_chance), -np.inf)
    is_open = allowed.sum(axis=1) > 1

    index_of = {letter: index for index, letter in enumerate(chances.letters)}
    spelled = {
        word: np.array([index_of[letter] for letter in word])
        for word in (words if is_open.any() and len(words) <= _MOST_WORDS else ())
        if 1 < len(word) <= max(height, width) and index_of.keys() >= set(word)
    }
    first = {word: _likeliest(scores, spelled[word], height, width) for word in spelled}
    settled_by: dict[RowCol, str] = {}
    placed: dict[str, tuple[RowCol, ...]] = {}
    for word in sorted(spelled, key=lambda word: -min(first[word].lead, first[word].evidence)):
        line = _likeliest(scores, spelled[word], height, width)
        if line.evidence < (_LEAST_EVIDENCE_IF_BLURRED if is_blurred else _LEAST_EVIDENCE):
            continue
        placed[word] = tuple(divmod(cell, width) for cell in line.cells.tolist())
        settled_by |= {
            cell: word for cell, flag in zip(placed[word], is_open[line.cells], strict=True) if flag
        }
        chosen[line.cells] = spelled[word]
        scores[line.cells] = -np.inf
        scores[line.cells, spelled[word]] = -np.log(by_chance)
    shape = (height, width)
    return Settled(
        chances, chosen.reshape(shape), doubtful.reshape(shape), settled_by, placed, is_blurred
    )


def _likeliest(scores: Floats, word: Integers, height: int, width: int) -> _Line:
    lines = _lines(height, width, len(word))
    sums = scores[lines, word].sum(axis=1).clip(min=-1e6)
    second, best = np.argpartition(sums, -2)[-2:]
    return _Line(lines[best], float(sums[best] - np.log(len(lines))), sums[best] - sums[second])


@lru_cache(maxsize=16)
def _lines(height: int, width: int, length: int) -> Integers:
    """Every straight line of this many cells."""
    starts = np.argwhere(np.ones((height, width), bool))
    lines = []
    for down, right in STEPS:
        row, col = (starts + np.array([down, right]) * (length - 1)).T
        fits = np.flatnonzero((row >= 0) & (row < height) & (col >= 0) & (col < width))
        lines.append(fits[:, None] + np.arange(length) * (down * width + right))
    return np.concatenate(lines)


def doubts_about(grid: Settled) -> Iterator[Finding]:
    return chain(_guessed(grid), _corrected(grid), _uncertain(grid), _blank(grid))


def _guessed(grid: Settled) -> Iterator[Finding]:
    for word, cells in grid.placed.items() if grid.is_blurred else ():
        message = f"The picture is blurred, so the place of {quoted(word)} is a guess; check it."
        yield Finding("guessed_word", message, word=word, cells=cells)


def _corrected(grid: Settled) -> Iterator[Finding]:
    letters = grid.chances.letters
    for cell, word in sorted(grid.settled_by.items()):
        seen, chosen = letters[grid.chances.table[cell].argmax()], letters[grid.chosen[cell]]
        if seen != chosen:
            message = (
                f"{_name(cell)} looks most like {seen}, but is not clear; "
                f"it is read as {chosen}, which completes {quoted(word)}."
            )
            others = grid.alternatives(cell)
            yield Finding(
                "letter_corrected", message, word=word, cells=(cell,), alternatives=others
            )


def _uncertain(grid: Settled) -> Iterator[Finding]:
    """A pictured word may have lost an accent, or taken it from the cell, so it confirms none."""
    letters = grid.chances.letters
    has_accents = any(letters[at] != base_of(letters[at]) for at in np.unique(grid.chosen))
    cells = [(row, col) for row, col in np.argwhere(grid.doubtful).tolist()]
    for cell in sorted(cells, key=grid.confidence):
        letter, others = letters[grid.chosen[cell]], grid.alternatives(cell)
        is_as_seen = grid.chosen[cell] == grid.chances.table[cell].argmax()
        is_accent_open = has_accents and is_as_seen and base_of(others[0]) == base_of(letter)
        word = grid.settled_by.get(cell)
        if is_accent_open or not word:
            message = f"{_name(cell)} is read as {letter}, but may be {' or '.join(others)}."
            yield Finding(
                "uncertain_letter", message, word=word, cells=(cell,), alternatives=others
            )


def _blank(grid: Settled) -> Iterator[Finding]:
    """A picture cannot tell a gap in a shape from a letter under a thumb or in a glare."""
    if cells := tuple((row, col) for row, col in np.argwhere(~grid.chances.filled).tolist()):
        message = (
            f"No letter was seen in {len(cells):,} of the cells; they are read as blanks. "
            "Unless the grid has a shape, a part of it is hidden or outside the picture."
        )
        yield Finding("empty_cell", message, cells=cells)


def _name(cell: RowCol) -> str:
    return f"The cell in row {cell[0] + 1}, column {cell[1] + 1}"
