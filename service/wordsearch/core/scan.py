"""Finding every occurrence of an index's words in a grid.

The grid is laid out flat with blanks around it, so a direction is a stride, and a walk ends at
the edge without a bounds check. The filter picks the walks worth taking; the trie guides them.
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


def solve(puzzle: Puzzle) -> Occurrences:
    """Every occurrence of every answer: by the word's place in the list, start and direction."""
    return scan(puzzle.grid, Index.of(puzzle.words))


def scan(
    grid: Grid, index: Index, max_steps: int = MAX_SCAN_STEPS, min_length: int = 1
) -> Occurrences:
    """Every occurrence of the index's words. Raises InvalidPuzzle past the limits."""
    words = index.words
    flat = _flatten(grid.codes, encode(grid.alphabet, words.alphabet))
    strides = _strides(grid.width)
    walks = _walks_worth_taking(flat, strides, index.run_filter)
    most = min(MAX_OCCURRENCES, grid.codes.size * len(STEPS) * max(grid.codes.shape))
    hits = np.empty((most, 2), np.int32)
    count = _walk(
        flat,
        strides,
        walks,
        index.nodes,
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
    return Occurrences(grid, words, *_sort_by_word(hits[:count], words.starts, grid.width))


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
    walks: Bytes,
    nodes: Nodes,
    letter_bits: int,
    directions: Bytes,
    codes: Codes,
    starts: Indices,
    steps_left: int,
    min_length: int,
    hits: Indices,
) -> int:
    """Fills `hits` with (word, start * 8 + direction) in reading order, and returns how many."""
    count = 0
    for start in range(len(flat)):
        left = int(np.int64(walks[start]))
        while left:
            direction = popcount((left & -left) - 1)
            left &= left - 1
            stride = strides[direction]
            node = depth = shift = 0
            at = start
            while flat[at]:
                children = int(np.int64(nodes[node, CHILDREN]))
                bit = 1 << (flat[at] >> shift & DIGIT_MASK)
                if not children & bit:
                    break
                node = nodes[node, FIRST_CHILD] + popcount(children & (bit - 1))
                shift += DIGIT_BITS
                if shift == letter_bits:
                    shift, depth, at = 0, depth + 1, at + stride
                word = nodes[node, WORD]
                if word == NO_WORD:
                    continue
                only_word = nodes[node, CHILDREN] == 0
                if only_word:
                    letter = starts[word] + depth
                    while codes[letter] and codes[letter] == flat[at]:
                        letter, depth, at = letter + 1, depth + 1, at + stride
                    if codes[letter]:
                        break
                if depth >= min_length and directions[word] >> direction & 1:
                    if count == len(hits):
                        return _TOO_MANY
                    hits[count, 0], hits[count, 1] = word, start * 8 + direction
                    count += 1
                if only_word:
                    break
            steps_left -= depth
        if steps_left < 0:
            return _TOO_LONG
    return count


@kernel
def _sort_by_word(
    hits: Indices, starts: Indices, width: int
) -> tuple[Indices, Indices, Indices, Bytes, Indices]:
    """The hits as the columns of Occurrences. A counting sort keeps each word's in order."""
    next_place = np.zeros(len(starts), np.int32)
    for hit in range(len(hits)):
        next_place[hits[hit, 0] + 1] += 1
    for word in range(1, len(next_place)):
        next_place[word] += next_place[word - 1]
    words, lengths = np.empty(len(hits), np.int32), np.empty(len(hits), np.int32)
    rows, cols = np.empty(len(hits), np.int32), np.empty(len(hits), np.int32)
    directions = np.empty(len(hits), np.uint8)
    for hit in range(len(hits)):
        word = hits[hit, 0]
        place = next_place[word]
        next_place[word] += 1
        words[place], lengths[place] = word, starts[word + 1] - starts[word] - 1
        rows[place], cols[place] = divmod((hits[hit, 1] >> 3) - _margin(width), width + 1)
        directions[place] = hits[hit, 1] & 7
    return words, rows, cols, directions, lengths
