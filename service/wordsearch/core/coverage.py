"""How occurrences cover the grid and one another: leftover letters, nested words, the answer key.

A host of an occurrence is one that covers all of its cells, as PLATINUM does for TIN.
"""

import numpy as np

from wordsearch.core.alphabet import Bytes, Indices, Mask, decode
from wordsearch.core.grid import STEPS
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.puzzle import MessageDirection
from wordsearch.kernel import kernel

NO_HOST = -1

# An axis is a pair of opposite directions, `direction // 2`, and is walked in reading order.
_AXES = len(STEPS) // 2
_AXIS_STEPS = tuple(step for step in STEPS if step > (0, 0))


def leftover(found: Occurrences) -> str:
    """The letters that no occurrence covers, in reading order."""
    return decode(found.grid.codes[leftover_cells(found)], found.grid.alphabet)


def leftover_cells(
    found: Occurrences, direction: MessageDirection = "ltr"
) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of the letters that no occurrence covers, row by row from the top."""
    reach, _ = _farthest(found)
    is_left_over = ~reach.any(axis=0) & (found.grid.codes != 0)
    if direction == "ltr":
        rows, cols = is_left_over.nonzero()
        return rows, cols
    rows, cols_from_right = is_left_over[:, ::-1].nonzero()
    return rows, found.grid.width - 1 - cols_from_right


def hosts(guests: Occurrences, among: Occurrences) -> Indices:
    """For each guest, the index of an occurrence that covers all its cells, or NO_HOST.

    A longer one is chosen over one that covers the very same cells.
    """
    return _look_up(*_lines(guests), *_farthest(among), among.lengths)


def inside_longer(found: Occurrences) -> Mask:
    """Which occurrences lie wholly inside a longer one."""
    return found.lengths[hosts(found, found)] > found.lengths


def answer_key(found: Occurrences) -> Occurrences:
    """One occurrence of each word that has any: its own place, not a copy inside another word."""
    best_first = np.lexsort((inside_longer(found), found.word_indices))
    words = found.word_indices[best_first]
    firsts = np.flatnonzero(np.diff(words, prepend=-1))
    choices = best_first[firsts]

    # STOP and POTS are read over the same cells. With two such places, each gets one.
    end_rows, end_cols = found.endpoints()

    def ends(at: int) -> frozenset[tuple[int, int]]:
        return frozenset({(found.rows[at], found.cols[at]), (end_rows[at], end_cols[at])})

    taken = set()
    for position in np.flatnonzero(np.diff(firsts, append=len(words)) > 1):
        if ends(choices[position]) in taken:
            choices[position] = best_first[firsts[position] + 1]
        taken.add(ends(choices[position]))
    return found.select(choices)


def _farthest(found: Occurrences) -> tuple[Indices, Indices]:
    """Two arrays, indexed by axis, row and column, about the occurrences that cover a cell.

    `reach` counts the cells from this one to the end of the occurrence that goes on farthest, and
    is 0 where there is none. `host` is the index of that occurrence.
    """
    shape = (_AXES, *found.grid.codes.shape)
    reach, host = np.zeros(shape, np.int32), np.full(shape, NO_HOST, np.int32)
    _mark_farthest(*_lines(found), reach, host)
    return reach, host


def _lines(found: Occurrences) -> tuple[Indices, Indices, Bytes, Indices]:
    return found.rows, found.cols, found.directions, found.lengths


@kernel
def _first_cell(row: int, col: int, direction: int, length: int) -> tuple[int, int, int]:
    """A line's axis, and the row and column of its end that comes first in reading order."""
    down, right = STEPS[direction]
    back = length - 1 if (down, right) < (0, 0) else 0
    return direction // 2, row + down * back, col + right * back


@kernel
def _mark_farthest(
    rows: Indices, cols: Indices, directions: Bytes, lengths: Indices, reach: Indices, host: Indices
) -> None:
    for at, length in enumerate(lengths):
        cell = _first_cell(rows[at], cols[at], directions[at], length)
        if length > reach[cell]:
            reach[cell], host[cell] = length, at
    for axis, (down, right) in enumerate(_AXIS_STEPS):
        for row in range(reach.shape[1]):
            for col in range(reach.shape[2]):
                ahead, following = reach[axis, row, col] - 1, (axis, row + down, col + right)
                if ahead > 0 and ahead >= reach[following]:
                    reach[following], host[following] = ahead, host[axis, row, col]


@kernel
def _look_up(
    rows: Indices,
    cols: Indices,
    directions: Bytes,
    lengths: Indices,
    reach: Indices,
    host: Indices,
    host_lengths: Indices,
) -> Indices:
    found = np.full(len(lengths), NO_HOST, np.int32)
    for at, length in enumerate(lengths):
        own_axis, row, col = _first_cell(rows[at], cols[at], directions[at], length)
        # A single letter lies along every axis.
        for axis in range(_AXES) if length == 1 else range(own_axis, own_axis + 1):
            candidate = host[axis, row, col]
            if reach[axis, row, col] >= length and (
                found[at] == NO_HOST or host_lengths[candidate] > host_lengths[found[at]]
            ):
                found[at] = candidate
    return found
