"""Which occurrence another one lies in."""

import numpy as np

from wordsearch.core.alphabet import Bytes, Indices
from wordsearch.core.grid import STEPS
from wordsearch.core.occurrences import Occurrences
from wordsearch.kernel import kernel

NO_HOST = -1

_AXES = len(STEPS) // 2
_AXIS_STEPS = tuple(step for step in STEPS if step > (0, 0))  # each axis, in reading order


def hosts(guests: Occurrences, among: Occurrences) -> Indices:
    """For each guest, the index of an occurrence that covers all its cells, or NO_HOST.

    A longer one is chosen over one that covers the very same cells.
    """
    shape = (_AXES, *among.grid.codes.shape)
    reach, host = np.zeros(shape, np.int32), np.full(shape, NO_HOST, np.int32)
    _mark_farthest(*_lines(among), reach, host)
    return _look_up(*_lines(guests), reach, host, np.ascontiguousarray(among.lengths))


def _lines(found: Occurrences) -> tuple[Indices, Indices, Bytes, Indices]:
    contiguous = np.ascontiguousarray
    return (
        contiguous(found.rows),
        contiguous(found.cols),
        contiguous(found.directions),
        contiguous(found.lengths),
    )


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
    """By axis and cell: the occurrence that goes on farthest from there, and for how many cells."""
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
