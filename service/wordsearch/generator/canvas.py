"""A grid under construction, and the one rule that every generated puzzle obeys.

The rule: wherever a watched word can be read, it lies wholly inside one placed word. That allows
a word's own place and TIN in PLATINUM, and nothing else. A reading that breaks it is a clash.

Cells are one flat array with blanks all around, so a direction is a stride. Two words never
share a cell along the same axis, so each word has a place of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Indices, Mask
from wordsearch.core.grid import DIRECTIONS, STEPS
from wordsearch.core.wordlist import WordList
from wordsearch.generator.watchlist import (
    ABSENT,
    NO_DIGEST,
    WHOLE,
    HashTable,
    LetterNumbers,
    Watchlist,
    letters_of,
    look_up,
)
from wordsearch.kernel import as_int, kernel

Ints = NDArray[np.int64]

EMPTY, BLANK = 0, -1  # what a cell holds if not a letter
NOBODY = -1
UNPLACED = -1
AXES = 4  # an axis is a pair of opposite directions, `direction // 2`

# `tally` holds the number of words placed in each direction, followed by these two counters.
STEPS_TAKEN, FREE_CELLS = 8, 9

_MOVES = np.array(STEPS, np.int64)


class Canvas(NamedTuple):
    height: int
    width: int
    cells: LetterNumbers
    owners: NDArray[np.int16]  # by cell and axis: the word that runs there, or NOBODY
    letters: LetterNumbers  # of the words, as in a WordList
    starts: Indices
    spots: Ints  # by word: first cell * 8 + direction, or UNPLACED
    moves: Ints  # by direction: down, right, stride, and whether it is allowed
    tally: Ints
    watched: HashTable
    longest_watched: int
    reserved: int  # cells that words must leave free
    exact: bool  # whether they must leave just those
    may_cross: bool

    def rectangle(self, flat: np.ndarray) -> np.ndarray:
        """A by-cell array as rows and columns, without the border."""
        pitch = self.width + 1
        inside = flat[pitch + 1 : pitch * (self.height + 1) + 1]
        return inside.reshape(self.height, pitch, *flat.shape[1:])[:, :-1]

    def row_by_row(self, *, from_the_right: bool) -> Ints:
        """The cells in the order in which a message takes them."""
        rows = self.rectangle(np.arange(len(self.cells), dtype=np.int64))
        return (rows[:, ::-1] if from_the_right else rows).flatten()

    def watching(self, watchlist: Watchlist) -> "Canvas":
        return self._replace(watched=watchlist.table, longest_watched=watchlist.longest)

    @property
    def is_arranged(self) -> bool:
        """Whether all words are placed, and leave as many cells as they should."""
        surplus = self.exact and self.tally[FREE_CELLS] > self.reserved
        return not (surplus or UNPLACED in self.spots)

    @property
    def steps(self) -> int:
        """The work done on this canvas so far. Budgets count it, never time, so seeds repeat."""
        return int(self.tally[STEPS_TAKEN])


DOWN, RIGHT, STRIDE, ALLOWED = range(4)


def empty_canvas(
    outline: Mask,
    words: WordList,
    watchlist: Watchlist,
    directions: Sequence[str],
    *,
    reserved: int,
    exact: bool,
    may_cross: bool,
) -> Canvas:
    height, width = outline.shape
    size = (height + 2) * (width + 1) + 1
    moves = np.empty((len(STEPS), 4), np.int64)
    moves[:, :STRIDE] = _MOVES
    moves[:, STRIDE] = _MOVES @ (width + 1, 1)
    moves[:, ALLOWED] = [direction in directions for direction in DIRECTIONS]
    canvas = Canvas(
        height,
        width,
        np.full(size, BLANK, np.int64),
        np.full((size, AXES), NOBODY, np.int16),
        letters_of(words),
        words.starts,
        np.full(len(words), UNPLACED, np.int64),
        moves,
        np.zeros(FREE_CELLS + 1, np.int64),
        watchlist.table,
        watchlist.longest,
        reserved,
        exact,
        may_cross,
    )
    canvas.rectangle(canvas.cells)[outline] = EMPTY
    canvas.tally[FREE_CELLS] = np.count_nonzero(outline)
    return canvas


@kernel
def in_a_word(owners: NDArray[np.int16], cell: int) -> bool:
    return bool(owners[cell, 0] & owners[cell, 1] & owners[cell, 2] & owners[cell, 3] != NOBODY)


@kernel
def move(canvas: Canvas, word: int, spot: int) -> None:
    """Write an unplaced word at a spot where it fits, or lift a placed one, given UNPLACED."""
    cells, owners = canvas.cells, canvas.owners
    lifting = spot == UNPLACED
    cell, direction = divmod(canvas.spots[word] if lifting else spot, 8)
    first, end = canvas.starts[word], canvas.starts[word + 1] - 1
    for at in range(first, end):
        for axis in range(AXES):
            if axis == direction // 2 or end - first == 1:  # a lone letter lies along every axis
                owners[cell, axis] = NOBODY if lifting else word
        letter = canvas.letters[at] if in_a_word(owners, cell) else EMPTY
        canvas.tally[FREE_CELLS] += int(letter == EMPTY) - int(cells[cell] == EMPTY)
        cells[cell] = letter
        cell += canvas.moves[direction, STRIDE]
    canvas.spots[word] = spot
    canvas.tally[direction] += -1 if lifting else 1
    canvas.tally[STEPS_TAKEN] += end - first


@kernel
def restore(canvas: Canvas, spots: Ints) -> None:
    """Go back to an earlier arrangement of the words."""
    for word, spot in enumerate(spots):
        if canvas.spots[word] != spot and canvas.spots[word] != UNPLACED:
            move(canvas, word, as_int(UNPLACED))
    for word, spot in enumerate(spots):
        if canvas.spots[word] != spot:
            move(canvas, word, spot)


@kernel
def find_clash(canvas: Canvas, first: int, count: int, along: int) -> tuple[int, int, int]:
    """A clash that touches `count` cells in a line: its last cell, stride and length, or zeros.

    The cells begin at `first`, the one that comes first in reading order, and follow the axis
    `along`. Lines are read backwards, since the filler writes forwards and little lies ahead.
    """
    cells, owners, table = canvas.cells, canvas.owners, canvas.watched
    steps = 0
    for axis in range(AXES):
        stride = abs(canvas.moves[2 * axis, STRIDE])
        touched = count if axis == along else 1
        for line in range(1 if axis == along else count):
            end = first + line * abs(canvas.moves[2 * along, STRIDE])
            for ahead in range(1 - touched, canvas.longest_watched):
                digest, at, length = NO_DIGEST, end, 1
                while cells[at] > EMPTY:
                    steps += 1
                    digest, _, kind = look_up(table, digest, cells[at])
                    if kind == ABSENT:
                        break
                    if kind == WHOLE and length > ahead:
                        inside = owners[at, axis] == owners[end, axis] != NOBODY
                        if not (inside or (length == 1 and in_a_word(owners, at))):
                            canvas.tally[STEPS_TAKEN] += steps
                            return end, stride, length
                    at, length = at - stride, length + 1
                end += stride
                if cells[end] <= EMPTY:
                    break
    canvas.tally[STEPS_TAKEN] += steps
    return 0, 0, 0


@kernel
def clashes(canvas: Canvas, word: int) -> bool:
    """Whether a placed word has a part in some clash."""
    cell, direction = divmod(canvas.spots[word], 8)
    length = canvas.starts[word + 1] - canvas.starts[word] - 1
    first = min(cell, cell + (length - 1) * canvas.moves[direction, STRIDE])
    return find_clash(canvas, first, length, direction // 2)[2] > 0


@kernel
def lift_clashing(canvas: Canvas) -> bool:
    """Lift words until no clash is left, and tell whether any was.

    Each word is checked as it is written, but lifting one can leave its letters readable in the
    words that crossed it, and a word that is swapped in late may be in the grid already.
    """
    any_lifted, lifted = False, True
    while lifted:
        lifted = False
        for word in range(len(canvas.spots)):
            if canvas.spots[word] != UNPLACED and clashes(canvas, word):
                move(canvas, word, as_int(UNPLACED))
                any_lifted = lifted = True
    return any_lifted
