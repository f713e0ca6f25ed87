"""The index of a word list: a trie in one flat array, and a filter on first letters."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Bytes, Codes, Indices
from wordsearch.core.wordlist import WordList
from wordsearch.kernel import kernel, popcount

# The trie branches on 5 bits of a letter's code, so that a node's children fit one 32-bit mask.
# A letter of an alphabet past 31 letters takes two or three levels.
DIGIT_BITS = 5
DIGIT_MASK = 31

# The columns of a node. WORD ends at the node; a node with no CHILDREN stands for the one word
# that begins this way, whose other letters are compared directly.
CHILDREN, FIRST_CHILD, WORD = 0, 1, 2
NO_WORD = 0xFFFFFFFF
Nodes = NDArray[np.uint32]

# The filter has two bits for each run of four letters (by their low 5 bits): may a word start
# with the run, and may one start with the run read backwards?
RUN = 4
FORWARDS, BACKWARDS = 1, 2
# For a short list it ignores a run's last letter: 8 KB then filter as well as 256 KB would.
_SHORT_LIST = 64

# The directions that a word is reported in, as bits by index in DIRECTIONS.
_ALL_DIRECTIONS = 0b11111111
_PALINDROME_DIRECTIONS = 0b10010101  # E, S, SE and SW: from the end that comes first
_ONE_LETTER_DIRECTIONS = 0b00000001  # E


@dataclass(frozen=True, slots=True)
class Index:
    """Distinct words, made ready to be looked for in any number of grids."""

    words: WordList
    letter_bits: int
    nodes: Nodes
    run_filter: Bytes
    directions: Bytes

    @classmethod
    def of(cls, words: WordList) -> "Index":
        digits = -(-(len(words.alphabet) - 1).bit_length() // DIGIT_BITS)
        letter_bits = max(digits, 1) * DIGIT_BITS
        return cls(
            words,
            letter_bits,
            _build_nodes(words.codes, words.starts, letter_bits),
            _build_filter(words.codes, words.starts, RUN - (len(words) <= _SHORT_LIST)),
            _allowed_directions(words.codes, words.starts),
        )


@kernel
def _build_nodes(codes: Codes, starts: Indices, letter_bits: int) -> Nodes:
    """Builds depth first, by a radix sort: each node owns a range of `order` and splits it."""
    count = len(starts) - 1
    nodes = np.empty((len(codes) * (letter_bits // DIGIT_BITS) + 1, 3), np.uint32)
    order = np.arange(count, dtype=np.int32)
    unsorted = np.empty(count, np.int32)
    digits = np.empty(count, np.uint8)
    sizes = np.zeros(DIGIT_MASK + 1, np.int32)
    pending = np.empty((count + 1, 5), np.int32)  # node, range of `order`, letter, shift
    _push(pending, 0, 0, 0, count, 0, 0)
    waiting = made = 1

    while waiting:
        waiting -= 1
        node, low, high = pending[waiting, 0], pending[waiting, 1], pending[waiting, 2]
        letter, shift = pending[waiting, 3], pending[waiting, 4]
        children, ending, going_on = 0, NO_WORD, 0
        for at in range(low, high):
            code = codes[starts[order[at]] + letter]
            if code == 0:
                ending = order[at]
                continue
            digit = (code >> shift) & DIGIT_MASK
            children |= 1 << digit
            sizes[digit] += 1
            unsorted[going_on], digits[going_on] = order[at], digit
            going_on += 1
        nodes[node, CHILDREN], nodes[node, FIRST_CHILD], nodes[node, WORD] = children, made, ending

        shift = (shift + DIGIT_BITS) % letter_bits
        letter += shift == 0
        left, end = children, low
        while left:  # turn each digit's size into where its range begins
            digit = popcount((left & -left) - 1)
            sizes[digit], end = end, end + sizes[digit]
            left &= left - 1
        for at in range(going_on):
            order[sizes[digits[at]]] = unsorted[at]
            sizes[digits[at]] += 1
        while children:
            digit = popcount((children & -children) - 1)
            high, sizes[digit] = sizes[digit], 0
            if high - low == 1:
                nodes[made, CHILDREN], nodes[made, WORD] = 0, order[low]
            else:
                _push(pending, waiting, made, low, high, letter, shift)
                waiting += 1
            made += 1
            low = high
            children &= children - 1
    return nodes[:made]


@kernel
def _push(
    pending: Indices, at: int, node: int, low: int, high: int, letter: int, shift: int
) -> None:
    pending[at, 0], pending[at, 1], pending[at, 2] = node, low, high
    pending[at, 3], pending[at, 4] = letter, shift


@kernel
def _build_filter(codes: Codes, starts: Indices, letters_kept: int) -> Bytes:
    """Marks each word's first four letters; a shorter word, every run that begins with it."""
    run_filter = np.zeros(1 << (letters_kept * DIGIT_BITS - 2), np.uint8)
    kept = len(run_filter) * 4 - 1
    short_done = np.zeros(1 << ((RUN - 1) * DIGIT_BITS - 2), np.uint8)
    for word in range(len(starts) - 1):
        length = min(starts[word + 1] - starts[word] - 1, RUN)
        forwards = backwards = 0
        for at in range(length):
            digit = codes[starts[word] + at] & DIGIT_MASK
            forwards |= digit << (at * DIGIT_BITS)
            backwards |= digit << ((RUN - 1 - at) * DIGIT_BITS)
        known_bits = length * DIGIT_BITS
        if length < RUN:
            # In a large alphabet thousands of short words share their low bits.
            byte, bit = divmod(1 << known_bits | forwards, 8)
            if short_done[byte] >> bit & 1:
                continue
            short_done[byte] |= 1 << bit
        for rest in range(1 << (RUN * DIGIT_BITS - known_bits)):
            run = (forwards | rest << known_bits) & kept
            run_filter[run >> 2] |= FORWARDS << (run & 3) * 2
            run = (backwards | rest) & kept
            run_filter[run >> 2] |= BACKWARDS << (run & 3) * 2
    return run_filter


@kernel
def _allowed_directions(codes: Codes, starts: Indices) -> Bytes:
    """One word over one set of cells counts once, so palindromes get fewer directions."""
    directions = np.empty(len(starts) - 1, np.uint8)
    for word in range(len(directions)):
        first, last = starts[word], starts[word + 1] - 2
        if first == last:
            directions[word] = _ONE_LETTER_DIRECTIONS
            continue
        while first < last and codes[first] == codes[last]:
            first += 1
            last -= 1
        directions[word] = _ALL_DIRECTIONS if first < last else _PALINDROME_DIRECTIONS
    return directions
