"""How occurrences cover the grid and one another: leftover letters, and the answer key."""

import numpy as np

from wordsearch.core.alphabet import Indices, Mask, decode
from wordsearch.core.grid import STEPS
from wordsearch.core.occurrences import Occurrences
from wordsearch.kernel import kernel

# An axis is a pair of opposite directions, `direction // 2`, walked in row-major order.
_AXIS_STEPS = tuple(max(STEPS[at : at + 2]) for at in range(0, len(STEPS), 2))


def leftover(found: Occurrences) -> str:
    """The letters that no occurrence covers, in reading order."""
    beginning, passing = _reach(found)
    covered = (beginning | passing).any(axis=0)
    return decode(found.grid.codes[~covered], found.grid.alphabet)


def inside_longer(found: Occurrences, outer: Occurrences | None = None) -> Mask:
    """Which occurrences lie wholly inside a longer one: of `outer`, or else of their own."""
    beginning, passing = _reach(found if outer is None else outer)
    room = np.maximum(beginning - 1, passing)
    axes, rows, cols = _first_cells(found)
    # A single letter lies along every axis.
    around = np.where(found.lengths == 1, room.max(axis=0)[rows, cols], room[axes, rows, cols])
    inside: Mask = around >= found.lengths
    return inside


def answer_key(found: Occurrences) -> Occurrences:
    """One occurrence of each word that has any: its own place, not a copy inside another word."""
    best_first = np.lexsort((inside_longer(found), found.word_indices))
    words = found.word_indices[best_first]
    firsts = np.flatnonzero(np.diff(words, prepend=-1))
    choices = best_first[firsts]

    # STOP and POTS are read over the same cells. With two such places, each gets one.
    places = np.column_stack((*_first_cells(found), found.lengths))
    taken: set[bytes] = set()
    for position in np.flatnonzero(np.diff(firsts, append=len(words)) > 1):
        if places[choices[position]].tobytes() in taken:
            choices[position] = best_first[firsts[position] + 1]
        taken.add(places[choices[position]].tobytes())
    return found.select(choices)


def _first_cells(found: Occurrences) -> tuple[Indices, Indices, Indices]:
    """Each occurrence's axis, and the row and column of its end that comes first."""
    end_rows, end_cols = found.endpoints()
    backwards = (end_rows < found.rows) | ((end_rows == found.rows) & (end_cols < found.cols))
    return (
        (found.directions // 2).astype(np.int32),
        np.where(backwards, end_rows, found.rows),
        np.where(backwards, end_cols, found.cols),
    )


def _reach(found: Occurrences) -> tuple[Indices, Indices]:
    """By axis and cell, the most cells covered from there on.

    The first array counts occurrences that begin in the cell, the second those that began earlier.
    """
    beginning = np.zeros((len(_AXIS_STEPS), *found.grid.codes.shape), np.int32)
    passing = np.zeros_like(beginning)
    _measure_reach(*_first_cells(found), found.lengths.copy(), beginning, passing)
    return beginning, passing


@kernel
def _measure_reach(
    axes: Indices,
    rows: Indices,
    cols: Indices,
    lengths: Indices,
    beginning: Indices,
    passing: Indices,
) -> None:
    for at, length in enumerate(lengths):
        cell = axes[at], rows[at], cols[at]
        beginning[cell] = max(beginning[cell], length)
    for axis, (down, right) in enumerate(_AXIS_STEPS):
        for row in range(beginning.shape[1]):
            for col in range(beginning.shape[2]):
                ahead = max(beginning[axis, row, col], passing[axis, row, col]) - 1
                if ahead > 0:
                    passing[axis, row + down, col + right] = ahead
