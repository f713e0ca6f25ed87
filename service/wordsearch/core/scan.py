"""Finding every occurrence of an index's words in a grid.

The grid is laid out flat with blanks around it, so a direction is a stride, and a walk ends at
the edge without a bounds check. The filter picks the walks worth taking; the trie guides them.

A walk is one number, `start * 8 + direction`. A batch of walks goes down the trie one level at a
time. The loops keep a result without an `if`: they always write it, and then add 1 or 0 to the
count. The processor can't predict which results are good, so a branch would cost far more.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Bytes, Codes, Indices, translation
from wordsearch.core.grid import STEPS, Grid
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.trie import (
    CHILDREN,
    DIGIT_BITS,
    DIGIT_MASK,
    FIRST_CHILD,
    NO_WORD,
    RUN,
    WORD,
    Index,
    Nodes,
)
from wordsearch.errors import InvalidPuzzle
from wordsearch.kernel import kernel, popcount
from wordsearch.limits import MAX_OCCURRENCES, MAX_SCAN_STEPS

Pairs = NDArray[np.int64]  # a node or a word in the high half, and a walk in the low half

_TOO_MANY, _TOO_LONG = -1, -2
_BATCH = 2048
_LOW_HALF = 0xFFFFFFFF


class _Trie(NamedTuple):
    """An Index in the form that a kernel can take."""

    nodes: Nodes
    letter_bits: int
    run_filter: Bytes
    directions: Bytes  # for each word, a bit for each direction that it may be reported in
    codes: Codes  # the letters of all words, with a 0 after each word
    starts: Indices  # where each word begins in `codes`


def solve(puzzle: Puzzle) -> Occurrences:
    """Every occurrence of every answer: by the word's place in the list, start and direction."""
    return scan(puzzle.grid, Index.of(puzzle.words))


def scan(
    grid: Grid, index: Index, max_steps: int = MAX_SCAN_STEPS, min_length: int = 1
) -> Occurrences:
    """Every occurrence of the index's words. Raises InvalidPuzzle past the limits."""
    words = index.words
    most = min(MAX_OCCURRENCES, grid.codes.size * len(STEPS) * max(grid.codes.shape))
    hits = np.empty(most + 1, np.int64)  # the last is room to try one more
    flat = _flatten(grid.codes, translation(grid.alphabet, words.alphabet))
    trie = _Trie(
        index.nodes,
        index.letter_bits,
        index.run_filter,
        index.directions,
        words.codes,
        words.starts,
    )
    count = _walk(flat, _strides(grid.width), trie, min_length, max_steps, hits)
    if count == _TOO_MANY:
        message = f"The words occur too often; expected at most {MAX_OCCURRENCES:,} occurrences."
        raise InvalidPuzzle.at("too_many_occurrences", message)
    if count == _TOO_LONG:
        message = (
            f"The search takes more than {max_steps:,} steps, because long words nearly match "
            "almost everywhere; expected a less repetitive grid."
        )
        raise InvalidPuzzle.at("too_complex", message)
    return Occurrences(grid, words, *_columns(hits[:count], words.starts, grid.width))


@cache
def _strides(width: int) -> np.ndarray:
    return np.array([down * (width + 1) + right for down, right in STEPS])


@kernel
def _margin(width: int) -> int:
    """The blanks before the first row: enough for a run of the filter to end on its first cell."""
    return (RUN - 1) * (width + 2)


@kernel
def _flatten(cells: Codes, new_codes: Codes) -> Codes:
    """The grid in the words' alphabet, with a blank after each row and a margin at both ends."""
    height, width = cells.shape
    margin = _margin(width)
    flat = np.zeros(height * (width + 1) + 2 * margin, np.uint16)
    for row in range(height):
        line = flat[margin + row * (width + 1) :]
        for col in range(width):
            line[col] = new_codes[cells[row, col]]
    return flat


@kernel
def _walks_worth_taking(flat: Codes, strides: np.ndarray, run_filter: Bytes) -> Bytes:
    """For each cell, the directions (as bits) in which a word may start.

    One look at the filter answers for both ends of a run, so four passes cover eight directions.
    """
    walks = np.zeros(len(flat), np.uint8)
    runs = np.empty(len(flat), np.uint32)
    may_start = np.empty(len(flat), np.uint8)
    kept = len(run_filter) * 4 - 1
    for direction, stride in enumerate(strides):
        if stride < 0:
            continue
        # Separate loops over plain slices, so that all but the look-up become vector code.
        second, third, fourth = flat[stride:], flat[2 * stride :], flat[3 * stride :]
        for at in range(len(fourth)):
            runs[at] = (
                (flat[at] & DIGIT_MASK)
                | ((second[at] & DIGIT_MASK) << DIGIT_BITS)
                | ((third[at] & DIGIT_MASK) << (2 * DIGIT_BITS))
                | ((fourth[at] & DIGIT_MASK) << (3 * DIGIT_BITS))
            ) & kept
        for at in range(len(fourth)):
            # The filter keeps four runs in a byte, with two bits for each.
            may_start[at] = run_filter[np.uint32(runs[at] >> 2)] >> ((runs[at] & 3) * 2)
        for at in range(len(fourth)):
            walks[at] |= (may_start[at] & 1) << direction
        far_ends = walks[3 * stride :]
        for at in range(len(fourth)):
            far_ends[at] |= ((may_start[at] >> 1) & 1) << (direction ^ 1)  # the opposite one
    return walks


@kernel
def _walk(
    flat: Codes, strides: np.ndarray, trie: _Trie, min_length: int, steps_left: int, hits: Pairs
) -> int:
    """Fills `hits` with (word, walk) pairs, and returns how many, or _TOO_MANY or _TOO_LONG.

    All walks of a batch have matched `depth` letters, and `shift` bits of the next one. When a
    walk passes a node that holds a word, the word is a candidate: either it ends there, or it is
    the only one that begins so. Comparing its remaining letters with the grid settles both cases.
    A word has one node, and batches are taken in reading order, so its hits come in that order.
    """
    nodes, letter_bits, run_filter, directions, codes, starts = trie
    worth_taking = _walks_worth_taking(flat, strides, run_filter)
    batch, candidates = np.empty(_BATCH, np.int64), np.empty(_BATCH, np.int64)
    count = start = 0
    while start < len(flat):
        size, start = _next_batch(flat, worth_taking, nodes, start, batch)
        depth, shift = divmod(DIGIT_BITS, letter_bits)
        while size:
            size, reached = _descend(flat, strides, nodes, batch[:size], depth, shift, candidates)
            for candidate in candidates[:reached]:
                word, walk = _unpack(candidate)
                first_cell, direction = walk >> 3, walk & 7
                stride = strides[direction]
                letter, cell = starts[word] + depth, first_cell + depth * stride
                # A blank and the end of a word are both 0, and must not match each other.
                while codes[letter] == (flat[cell] or -1):
                    letter, cell, steps_left = letter + 1, cell + stride, steps_left - 1
                if count == len(hits):
                    return _TOO_MANY
                is_whole = codes[letter] == 0
                is_long_enough = letter - starts[word] >= min_length
                is_allowed_direction = (directions[word] >> direction) & 1
                hits[count] = candidate
                count += is_whole & is_long_enough & is_allowed_direction
            shift = (shift + DIGIT_BITS) % letter_bits
            if shift == 0:  # the last bits of a letter are matched
                depth, steps_left = depth + 1, steps_left - size
        if steps_left < 0:
            return _TOO_LONG
    return _TOO_MANY if count == len(hits) else count


@kernel
def _unpack(pair: int) -> tuple[int, int]:
    return (pair >> 32) & _LOW_HALF, pair & _LOW_HALF  # masked, so known not to be negative


@kernel
def _child(children: int, first_child: int, code: int, shift: int) -> tuple[int, bool]:
    """Where a node leads on one digit of a letter's code, and whether it does at all."""
    bit = 1 << ((code >> shift) & DIGIT_MASK)
    return first_child + popcount(children & (bit - 1)), (code != 0) & ((children & bit) != 0)


@kernel
def _next_batch(
    flat: Codes, worth_taking: Bytes, nodes: Nodes, start: int, batch: Pairs
) -> tuple[int, int]:
    """Fills `batch` with (node, walk), one level down. Returns how many, and where to go on."""
    size = 0
    while start < len(flat) and size <= len(batch) - 8:
        bits = int(np.int64(worth_taking[start]))
        if bits:
            node, exists = _child(nodes[0, CHILDREN], nodes[0, FIRST_CHILD], flat[start], 0)
            while bits:
                lowest = bits & -bits
                batch[size] = (node << 32) | (start * 8 + popcount(lowest - 1))
                size += exists
                bits ^= lowest
        start += 1
    return size, start


@kernel
def _descend(
    flat: Codes,
    strides: np.ndarray,
    nodes: Nodes,
    batch: Pairs,
    depth: int,
    shift: int,
    candidates: Pairs,
) -> tuple[int, int]:
    """Takes each (node, walk) one level down, and keeps at the front those that get there.

    Where the node that it leaves has a word, `candidates` gets (word, walk). Returns both counts.
    """
    kept = reached = 0
    for each in range(len(batch)):
        node, walk = _unpack(batch[each])
        word = int(np.int64(nodes[node, WORD]))
        code = flat[np.uint32((walk >> 3) + depth * strides[walk & 7])]
        child, exists = _child(nodes[node, CHILDREN], nodes[node, FIRST_CHILD], code, shift)
        candidates[reached], batch[kept] = (word << 32) | walk, (child << 32) | walk
        reached += word != NO_WORD
        kept += exists
    return kept, reached


@kernel
def _sorted_by_word(hits: Pairs, word_count: int) -> Pairs:
    """A radix sort, which keeps each word's hits in order.

    A digit has no more values than there are hits, so a large dictionary costs little more.
    """
    bits = 4
    while (1 << bits) < min(len(hits) // 2, word_count):
        bits += 1
    digit_mask, shift, spare = (1 << bits) - 1, 0, np.empty_like(hits)
    while ((word_count - 1) >> shift) > 0:
        next_place, total = np.zeros(digit_mask + 1, np.uint32), 0
        for hit in hits:
            next_place[(_unpack(hit)[0] >> shift) & digit_mask] += 1
        for digit in range(len(next_place)):
            next_place[digit], total = total, total + next_place[digit]
        for hit in hits:
            digit = (_unpack(hit)[0] >> shift) & digit_mask
            spare[next_place[digit]] = hit
            next_place[digit] += 1
        hits, spare, shift = spare, hits, shift + bits
    return hits


@kernel
def _columns(
    hits: Pairs, starts: Indices, width: int
) -> tuple[Indices, Indices, Indices, Bytes, Indices]:
    """The hits as Occurrences holds them."""
    hits = _sorted_by_word(hits, len(starts) - 1)
    words, lengths = np.empty(len(hits), np.int32), np.empty(len(hits), np.int32)
    rows, cols = np.empty(len(hits), np.int32), np.empty(len(hits), np.int32)
    directions = np.empty(len(hits), np.uint8)
    for at in range(len(hits)):
        word, walk = _unpack(hits[at])
        cell, pitch = np.uint32((walk >> 3) - _margin(width)), np.uint32(width + 1)
        words[at], lengths[at] = word, starts[word + 1] - starts[word] - 1
        rows[at], cols[at], directions[at] = cell // pitch, cell % pitch, walk & 7
    return words, rows, cols, directions, lengths
