"""Beam search, for a list with far more letters than the grid has cells.

The grid is filled from one corner. Each round adds one word to every arrangement in the beam,
through the first cell that is still empty, and keeps the arrangements that score best. The score
counts the crossings so far, and estimates how many are still to come: hard words should be placed
already, and the letters that reach into the empty part should be few and common.
"""

from typing import NamedTuple

import numpy as np

from wordsearch.generator.canvas import (
    ALLOWED,
    BLANK,
    EMPTY,
    NOBODY,
    STEPS_TAKEN,
    STRIDE,
    UNPLACED,
    Canvas,
    Ints,
    clashes,
    restore,
)
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.kernel import as_int, kernel, popcount

_MOST_WORDS = 63  # a set of words is the bits of one integer
_LEAST_DENSITY, _MOST_DENSITY = 1.0, 1.6  # letters per cell

# Points, tuned on English lists of 50 words in 15 x 15.
_CROSSING = 100
_GAP = 80  # for a cell that is passed over
_PER_LETTER = 40  # of a placed word, so that long words go early
_PER_RARITY = 25  # and so do words with rare letters
_IN_THE_WAY = 30  # for a letter of average frequency, far ahead in the empty part
_NOISE = 64  # keeps the beam from filling with near copies of one arrangement

_CHILDREN = 4  # the most that one arrangement has
_TARGETS = 2  # empty cells tried for the next word
_LAST_WORDS, _LAST_TARGETS = 5, 30  # the last few may go almost anywhere
_SLOTS = 256  # tables are indexed by a letter's low bits; two letters may share a slot

# The columns of a child. EARNED is the part of its SCORE that it passes on to its own children.
_SCORE, _EARNED, _FRONT, _PARENT, _WORD, _SPOT = range(6)
_NO_CHILD = -(1 << 40)


class _Tables(NamedTuple):
    order: Ints  # the cells, in the order that they are filled
    ranks: Ints  # by cell: its index in `order`
    with_letter: Ints  # by position in a word and slot: the words that have that letter there
    with_length: Ints
    word_points: Ints
    letter_costs: Ints  # by slot
    depth_shares: Ints  # by ranks ahead of the front: the 256ths of its cost that a letter has


def suits(canvas: Canvas, line: int) -> bool:
    """Whether the search can handle these words, and has a fair chance with them."""
    lengths = np.diff(canvas.starts) - 1
    density = lengths.sum() / np.count_nonzero(canvas.cells != BLANK)
    return bool(
        canvas.may_cross
        and not canvas.reserved
        and len(lengths) <= _MOST_WORDS
        and 2 <= lengths.min() <= lengths.max() <= line
        and _LEAST_DENSITY <= density <= _MOST_DENSITY
    )


def search(canvas: Canvas, width: int, rng: Rng, limit: int) -> None:
    """Arrange the words afresh with a beam that wide, unless the canvas's arrangement is better."""
    tables, best = _tables(canvas), canvas.spots.copy()
    beam = np.full((1, len(best)), UNPLACED, np.int64)
    kept = np.zeros((1, _SPOT + 1), np.int64)
    kept[:, _WORD] = NOBODY
    for left in range(len(best), -1, -1):
        children = np.full((len(beam), _CHILDREN, _SPOT + 1), _NO_CHILD, np.int64)
        targets = _LAST_TARGETS if left <= _LAST_WORDS else _TARGETS
        leader = _extend_all(canvas, tables, beam, kept, targets, children, limit, rng)
        if leader >= 0 and left < np.count_nonzero(best == UNPLACED):
            best = beam[leader].copy()
        found = children[children[..., _SCORE] != _NO_CHILD]
        if not len(found) or canvas.steps >= limit:
            break
        # Siblings stay next to each other, so that the canvas changes little from one to the next.
        kept = found[np.sort(np.argsort(-found[:, _SCORE], kind="stable")[:width])]
        beam = beam[kept[:, _PARENT]]
        beam[np.arange(len(beam)), kept[:, _WORD]] = kept[:, _SPOT]
    restore(canvas, best)


def _tables(canvas: Canvas) -> _Tables:
    cells = np.flatnonzero(canvas.cells != BLANK).astype(np.int64)
    rows, cols = np.divmod(cells - 1, canvas.width + 1)
    order = cells[np.argsort(rows + cols, kind="stable")]
    ranks = np.zeros(len(canvas.cells), np.int64)
    ranks[order] = np.arange(len(order))

    words = [letters[:-1] % _SLOTS for letters in np.split(canvas.letters, canvas.starts[1:-1])]
    with_letter = np.zeros((max(map(len, words)), _SLOTS), np.int64)
    with_length = np.zeros(len(with_letter) + 1, np.int64)
    for index, slots in enumerate(words):
        with_letter[np.arange(len(slots)), slots] |= 1 << index
        with_length[len(slots)] |= 1 << index

    counts = np.bincount(np.concatenate(words), minlength=_SLOTS)
    typical = int(counts @ counts) / int(counts.sum())  # the count of a letter picked at random
    rarities = [len(slots) - int(counts[slots].sum()) / typical for slots in words]
    points = _PER_LETTER * np.array([*map(len, words)]) + _PER_RARITY * np.array(rarities)
    costs = _IN_THE_WAY * (1 - np.log((counts + 2) / typical))
    costs[EMPTY] = 0
    far = 5 * min(canvas.height, canvas.width)
    shares = np.minimum(64 + np.arange(len(order), dtype=np.int64) * 256 // far, 256)
    whole_points, whole_costs = (each.round().astype(np.int64) for each in (points, costs))
    return _Tables(order, ranks, with_letter, with_length, whole_points, whole_costs, shares)


@kernel
def _extend_all(
    canvas: Canvas,
    tables: _Tables,
    beam: Ints,
    kept: Ints,
    targets: int,
    children: Ints,
    limit: int,
    rng: Rng,
) -> int:
    """Find each arrangement's best children. Returns the best one without a clash, or -1."""
    cells, order, leader = canvas.cells, tables.order, -1
    costs, shares = tables.letter_costs, tables.depth_shares
    for parent in range(len(beam)):
        if canvas.tally[STEPS_TAKEN] >= limit:
            break
        restore(canvas, beam[parent])
        if kept[parent, _WORD] != NOBODY and clashes(canvas, kept[parent, _WORD]):
            continue
        if leader < 0 or kept[parent, _SCORE] > kept[leader, _SCORE]:
            leader = parent
        unplaced = 0
        for word, spot in enumerate(canvas.spots):
            unplaced |= int(spot == UNPLACED) << word

        front, passed, cost = kept[parent, _FRONT], 0, 0
        while front < len(order) and cells[order[front]] != EMPTY:
            front += 1
        for rank in range(front, len(order)):
            cost += costs[cells[order[rank]] % _SLOTS] * shares[rank - front] >> 8
        canvas.tally[STEPS_TAKEN] += (len(order) - front + len(canvas.spots)) // 2
        for rank in range(front, len(order)):
            if cells[order[rank]] == EMPTY:
                earned = kept[parent, _EARNED] - passed * _GAP
                _extend(canvas, tables, unplaced, front, rank, earned, cost, children[parent], rng)
                passed += 1
                if passed == targets:
                    break
        for child in range(_CHILDREN):
            children[parent, child, _PARENT] = parent
    return leader


@kernel
def _extend(
    canvas: Canvas,
    tables: _Tables,
    unplaced: int,
    front: int,
    target: int,
    earned: int,
    cost: int,
    children: Ints,
    rng: Rng,
) -> None:
    """Offer as a child each way to put a word through the cell of rank `target`.

    It walks from each possible first cell with all unplaced words at once, as a set that every
    letter on the way narrows down.
    """
    cells, owners, ranks, letters = canvas.cells, canvas.owners, tables.ranks, canvas.letters
    with_letter, with_length, costs = tables.with_letter, tables.with_length, tables.letter_costs
    shares, starts, word_points = tables.depth_shares, canvas.starts, tables.word_points
    worst = steps = 0
    for child in range(_CHILDREN):
        worst = child if children[child, _SCORE] < children[worst, _SCORE] else worst
    for direction in range(8):
        stride, axis = canvas.moves[direction, STRIDE], direction // 2
        for before in range(len(with_letter) if canvas.moves[direction, ALLOWED] else 0):
            start = cell = tables.order[target] - before * stride
            if cells[start] == BLANK or owners[start, axis] != NOBODY:
                break
            fitting, gain, length = unplaced, earned, 0
            while fitting and cells[cell] != BLANK and owners[cell, axis] == NOBODY:
                if cells[cell] != EMPTY:
                    fitting &= with_letter[length, cells[cell] % _SLOTS]
                    gain += _CROSSING
                elif front <= ranks[cell] < target:
                    break  # found already, when that cell was the target
                elif ranks[cell] < front:
                    gain += _GAP
                cell, length, steps = cell + stride, length + 1, steps + 1
                ending = fitting & with_length[length]
                fitting &= ~ending
                while ending and length > before:
                    word = popcount(~ending & ending - 1)
                    ending &= ending - 1
                    points = gain + word_points[word]
                    steps += 1
                    if points - cost <= children[worst, _SCORE]:
                        continue
                    score = points - cost - random_below(rng, as_int(_NOISE))
                    for at in range(length if score > children[worst, _SCORE] else 0):
                        letter, there = letters[starts[word] + at], start + at * stride
                        if cells[there] == EMPTY and ranks[there] > target:
                            score -= costs[letter % _SLOTS] * shares[ranks[there] - target] >> 8
                        elif cells[there] != EMPTY and cells[there] != letter:
                            score = _NO_CHILD  # another letter of the same slot
                            break
                        steps += 1
                    if score > children[worst, _SCORE]:
                        children[worst, _SCORE], children[worst, _EARNED] = score, points
                        children[worst, _FRONT], children[worst, _WORD] = target, word
                        children[worst, _SPOT] = start * 8 + direction
                        for child in range(_CHILDREN):
                            is_worse = children[child, _SCORE] < children[worst, _SCORE]
                            worst = child if is_worse else worst
    canvas.tally[STEPS_TAKEN] += steps
