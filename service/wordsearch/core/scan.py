"""Finding every occurrence of an index's words in a grid.

The grid is laid out flat with blanks around it, so a direction is a stride, and a walk ends at
the edge without a bounds check. The filter picks the walks worth taking; the trie guides them.

A walk is `start * 8 + direction`. A batch of walks goes down the trie one level at a time. Each
result is written, and counted only if it is good: the processor could not predict a branch there.
"""

from functools import cache

import numpy as np

from wordsearch.core.alphabet import Bytes, Codes, Indices, encode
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

_TOO_MANY, _TOO_LONG = -1, -2
_BATCH = 2048


def solve(puzzle: Puzzle) -> Occurrences:
    """Every occurrence of every answer: by the word's place in the list, start and direction."""
    return scan(puzzle.grid, Index.of(puzzle.words))


def scan(
    grid: Grid, index: Index, max_steps: int = MAX_SCAN_STEPS, min_length: int = 1
) -> Occurrences:
    """Every occurrence of the index's words. Raises InvalidPuzzle past the limits."""
    words = index.words
    flat = _flatten(grid.codes, encode(grid.alphabet, words.alphabet))
    most = min(MAX_OCCURRENCES, grid.codes.size * len(STEPS) * max(grid.codes.shape))
    hits = np.empty((most + 1, 2), np.int32)  # the last is room to try one more
    count = _walk(
        flat,
        _strides(grid.width),
        index.nodes,
        index.run_filter,
        index.letter_bits,
        index.directions,
        words.codes,
        words.starts,
        max_steps,
        min_length,
        hits,
    )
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
def _flatten(cells: Codes, translation: Codes) -> Codes:
    """The grid in the words' alphabet, with a blank after each row and a margin at both ends."""
    height, width = cells.shape
    margin = _margin(width)
    flat = np.zeros(height * (width + 1) + 2 * margin, np.uint16)
    for row in range(height):
        line = flat[margin + row * (width + 1) :]
        for col in range(width):
            line[col] = translation[cells[row, col]]
    return flat


@kernel
def _walks_worth_taking(flat: Codes, strides: np.ndarray, run_filter: Bytes) -> Bytes:
    """For each cell, the directions (as bits) in which a word may start.

    One look at the filter answers for both ends of a run, so four passes cover eight directions.
    """
    walks = np.zeros(len(flat), np.uint8)
    runs = np.empty(len(flat), np.uint32)
    verdicts = np.empty(len(flat), np.uint8)
    kept = len(run_filter) * 4 - 1
    for direction, stride in enumerate(strides):
        if stride < 0:
            continue
        # Separate loops over plain slices, so that all but the look-up become vector code.
        second, third, fourth = flat[stride:], flat[2 * stride :], flat[3 * stride :]
        for at in range(len(fourth)):
            runs[at] = (
                (flat[at] & DIGIT_MASK)
                | (second[at] & DIGIT_MASK) << DIGIT_BITS
                | (third[at] & DIGIT_MASK) << 2 * DIGIT_BITS
                | (fourth[at] & DIGIT_MASK) << 3 * DIGIT_BITS
            ) & kept
        for at in range(len(fourth)):
            verdicts[at] = run_filter[np.uint32(runs[at] >> 2)] >> (runs[at] & 3) * 2
        for at in range(len(fourth)):
            walks[at] |= (verdicts[at] & 1) << direction
        far_ends = walks[3 * stride :]
        for at in range(len(fourth)):
            far_ends[at] |= (verdicts[at] >> 1 & 1) << (direction ^ 1)
    return walks


@kernel
def _walk(
    flat: Codes,
    strides: np.ndarray,
    nodes: Nodes,
    run_filter: Bytes,
    letter_bits: int,
    directions: Bytes,
    codes: Codes,
    starts: Indices,
    steps_left: int,
    min_length: int,
    hits: Indices,
) -> int:
    """Fills `hits` with (word, walk), each word's in reading order, and returns how many."""
    worth_taking = _walks_worth_taking(flat, strides, run_filter)
    batch, at_words = np.empty((_BATCH, 2), np.int32), np.empty((_BATCH, 2), np.int32)
    count = start = 0
    while start < len(flat):
        size, start = _next_batch(worth_taking, start, batch)
        depth = shift = 0
        while size:
            size = _descend(flat, strides, nodes, batch[:size], depth, shift)
            shift = (shift + DIGIT_BITS) % letter_bits
            depth += shift == 0
            steps_left -= size * (shift == 0)
            for candidate in range(_reach_words(nodes, directions, batch[:size], at_words)):
                word, walk = at_words[candidate, 0], at_words[candidate, 1]
                stride, letter = strides[walk & 7], starts[word] + depth
                cell = (walk >> 3) + depth * stride
                while codes[letter] and codes[letter] == flat[cell]:  # the rest of a leaf's word
                    letter, cell, steps_left = letter + 1, cell + stride, steps_left - 1
                if count == len(hits):
                    return _TOO_MANY
                hits[count, 0], hits[count, 1] = word, walk
                count += (codes[letter] == 0) & (letter - starts[word] >= min_length)
        if steps_left < 0:
            return _TOO_LONG
    return _TOO_MANY if count == len(hits) else count


@kernel
def _next_batch(worth_taking: Bytes, start: int, batch: Indices) -> tuple[int, int]:
    """Fills `batch` with (walk, root) from `start` on. Returns how many, and where to go on."""
    size = 0
    while start < len(worth_taking) and size <= len(batch) - 8:
        if worth_taking[start]:
            for direction in range(8):
                batch[size, 0], batch[size, 1] = start * 8 + direction, 0
                size += worth_taking[start] >> direction & 1
        start += 1
    return size, start


@kernel
def _descend(
    flat: Codes, strides: np.ndarray, nodes: Nodes, batch: Indices, depth: int, shift: int
) -> int:
    """Takes each (walk, node) one level down, and keeps at the front those that get there."""
    kept = 0
    for each in range(len(batch)):
        walk, node = batch[each, 0], batch[each, 1]
        code = flat[(walk >> 3) + depth * strides[walk & 7]]
        children, bit = int(np.int64(nodes[node, CHILDREN])), 1 << (code >> shift & DIGIT_MASK)
        batch[kept, 0] = walk
        batch[kept, 1] = nodes[node, FIRST_CHILD] + popcount(children & (bit - 1))
        kept += (code != 0) & (children & bit != 0)
    return kept


@kernel
def _reach_words(nodes: Nodes, directions: Bytes, batch: Indices, at_words: Indices) -> int:
    """Fills `at_words` with (word, walk) where a node has a word that may run that way."""
    kept = 0
    for each in range(len(batch)):
        walk, word = batch[each, 0], nodes[batch[each, 1], WORD]
        at_words[kept, 0], at_words[kept, 1] = word, walk
        has_word = word != NO_WORD
        kept += has_word & directions[word * has_word] >> (walk & 7)
    return kept


@kernel
def _sorted_by_word(hits: Indices, word_count: int) -> Indices:
    """A radix sort, which keeps each word's hits in order.

    A digit has about as many values as there are hits, so a large dictionary costs little more.
    """
    bits = 4
    while 1 << bits < min(len(hits), word_count):
        bits += 1
    digit_mask, shift, spare = (1 << bits) - 1, 0, np.empty_like(hits)
    while (word_count - 1) >> shift > 0:
        next_place = np.zeros(digit_mask + 2, np.int32)
        for hit in range(len(hits)):
            next_place[(hits[hit, 0] >> shift & digit_mask) + 1] += 1
        for digit in range(digit_mask):
            next_place[digit + 1] += next_place[digit]
        for hit in range(len(hits)):
            digit = hits[hit, 0] >> shift & digit_mask
            spare[next_place[digit], 0], spare[next_place[digit], 1] = hits[hit, 0], hits[hit, 1]
            next_place[digit] += 1
        hits, spare, shift = spare, hits, shift + bits
    return hits


@kernel
def _columns(
    hits: Indices, starts: Indices, width: int
) -> tuple[Indices, Indices, Indices, Bytes, Indices]:
    """The hits as Occurrences holds them."""
    hits = _sorted_by_word(hits, len(starts) - 1)
    words, lengths = np.empty(len(hits), np.int32), np.empty(len(hits), np.int32)
    rows, cols = np.empty(len(hits), np.int32), np.empty(len(hits), np.int32)
    directions = np.empty(len(hits), np.uint8)
    for hit in range(len(hits)):
        word, start = hits[hit, 0], hits[hit, 1] >> 3
        words[hit], lengths[hit] = word, starts[word + 1] - starts[word] - 1
        rows[hit], cols[hit] = divmod(start - _margin(width), width + 1)
        directions[hit] = hits[hit, 1] & 7
    return words, rows, cols, directions, lengths
