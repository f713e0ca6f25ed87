"""Writing the hidden message and the filler into the cells that the words leave."""

from collections.abc import Mapping

import numpy as np

from wordsearch.generator.board import (
    EMPTY,
    STEPS_TAKEN,
    UNPLACED,
    Board,
    Ints,
    find_clash,
    lift_clashing,
    move,
    restore,
)
from wordsearch.generator.placing import AROUND, CLOSE, EVERY_DIRECTION, place_near
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.generator.watchlist import Letters, numbered
from wordsearch.kernel import as_int, kernel

_TOTAL_WEIGHT = 1 << 30
_WEIGHTED_TRIES = 6
_MOST_TRIES = 70
_MOST_NUDGES = 2000


def hide_message(board: Board, message: Letters, limit: int, rng: Rng) -> int:
    """Write the message into the first empty cells, and return how many letters of it fit.

    Where it would spell a watched word, a random word moves there to break up the line. Unless
    all of it fits, none of it is written.
    """
    reached, stuck_at = _write_message(board, message)
    placed = np.flatnonzero(board.spots != UNPLACED).tolist()
    for nudge in range(_MOST_NUDGES if placed else 0):
        if reached == len(message) or board.steps >= limit:
            break
        before, word = board.spots.copy(), placed[random_below(rng, len(placed))]
        move(board, word, UNPLACED)
        span = AROUND if nudge % 2 else CLOSE
        moved = place_near(board, word, stuck_at, EVERY_DIRECTION, span, False, rng)
        if moved and not lift_clashing(board):
            further, next_stop = _write_message(board, message)
            if further >= reached:
                reached, stuck_at = further, next_stop
                continue
        restore(board, before)
    return reached


@kernel
def _write_message(board: Board, message: Letters) -> tuple[int, int]:
    """Returns how many letters fit before a clash, and the last cell. A clash erases them all."""
    cells = board.cells
    written = np.empty(len(message), np.int64)
    cell = 0
    for at, letter in enumerate(message):
        while cells[cell] != EMPTY:
            cell += 1
        cells[cell], written[at] = letter, cell
        if find_clash(board, cell, as_int(1), as_int(0))[2]:
            for each in written[: at + 1]:
                cells[each] = EMPTY
            board.tally[STEPS_TAKEN] += cell
            return at, cell
    return len(message), cell


def fill(board: Board, weights: Mapping[str, float], limit: int, rng: Rng) -> bool:
    """Give each empty cell a random letter that makes no clash, and tell whether that worked."""
    scale = (_TOTAL_WEIGHT - len(weights)) / max(weights.values()) / len(weights)
    bounds = np.cumsum([1 + int(weight * scale) for weight in weights.values()], dtype=np.int64)
    return _fill(board, numbered(tuple(weights)), bounds, limit, rng)


@kernel
def _fill(board: Board, letters: Letters, bounds: Ints, limit: int, rng: Rng) -> bool:
    """Fills in reading order. Where every letter clashes, it refills another cell of the clash."""
    cells = board.cells
    is_filler = np.zeros(len(cells), np.bool_)
    waiting = np.empty(len(cells), np.int32)
    count = 0
    for cell in range(len(cells) - 1, 0, -1):
        if cells[cell] == EMPTY:
            is_filler[cell], waiting[count] = True, cell
            count += 1

    while count and board.tally[STEPS_TAKEN] < limit:
        cell = as_int(waiting[count - 1])
        pick = end = stride = length = 0
        for tries in range(min(_WEIGHTED_TRIES + len(letters), _MOST_TRIES)):
            pick = _pick(bounds, rng) if tries < _WEIGHTED_TRIES else (pick + 1) % len(letters)
            cells[cell] = letters[pick]
            end, stride, length = find_clash(board, cell, as_int(1), as_int(0))
            if not length:
                count -= 1
                break
        else:
            cells[cell] = EMPTY
            other = end - stride * random_below(rng, length)
            if is_filler[other] and cells[other] != EMPTY:
                cells[other] = EMPTY
                waiting[count - 1], waiting[count] = other, cell
                count += 1
    return count == 0


@kernel
def _pick(bounds: Ints, rng: Rng) -> int:
    """A random index. `bounds` holds the running totals of the weights."""
    drawn, low, high = random_below(rng, bounds[-1]), 0, len(bounds) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if bounds[middle] <= drawn else (low, middle)
    return low
