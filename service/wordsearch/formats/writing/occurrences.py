"""Occurrences as JSON, written straight from their arrays.

A page can hold 250,000 cells. As Python objects they would hold the GIL for a tenth of a second.
"""

import numpy as np
import orjson

from wordsearch.core.alphabet import Bytes, Codes, Indices
from wordsearch.core.grid import DIRECTIONS, STEPS
from wordsearch.core.occurrences import Occurrences
from wordsearch.kernel import kernel


def _ascii(text: str) -> Bytes:
    return np.frombuffer(text.encode(), np.uint8)


_WORD, _START, _DIRECTION = _ascii('{"word":"'), _ascii('","start":'), _ascii(',"direction":"')
_ENDPOINT, _CELLS, _END = _ascii('","endpoint":'), _ascii(',"cells":['), _ascii("]},")
_ROW, _COL = _ascii('{"row":'), _ascii(',"col":')
_NAMES = _ascii("".join(direction.ljust(2) for direction in DIRECTIONS))
_STEPS = np.array(STEPS)
_COMMA, _SPACE, _CLOSE, _ZERO = b", }0"

_MOST_BYTES_BESIDE_CELLS = 128
_MOST_BYTES_OF_A_CELL = len('{"row":1023,"col":1023},')


def occurrence_objects(found: Occurrences) -> orjson.Fragment:
    """The JSON list, as a value that orjson copies into a larger document as it is."""
    return orjson.Fragment(b"[%b]" % occurrences_json(found))


def occurrences_json(found: Occurrences) -> bytes:
    """The Occurrence objects with commas between them, and no brackets around them."""
    words = found.words
    letters = np.frombuffer("\0".join(words.alphabet).encode(), np.uint8)  # none needs escaping
    columns = (found.word_indices, found.rows, found.cols, found.directions, found.lengths)
    return _write(*columns, words.codes, words.starts, letters, _STEPS).tobytes()


@kernel
def _write(
    words: Indices,
    rows: Indices,
    cols: Indices,
    directions: Bytes,
    lengths: Indices,
    codes: Codes,
    starts: Indices,
    letters: Bytes,
    steps: np.ndarray,
) -> Bytes:
    bounds = _letter_bounds(letters)
    size = 0
    for each, word in enumerate(words):
        size += _MOST_BYTES_BESIDE_CELLS + lengths[each] * _MOST_BYTES_OF_A_CELL
        for code in codes[starts[word] : starts[word + 1]]:
            size += bounds[code + 1] - bounds[code]
    out = np.empty(size, np.uint8)

    at = 0
    for each, word in enumerate(words):
        row, col, direction, last = rows[each], cols[each], directions[each], lengths[each] - 1
        down, right = steps[direction, 0], steps[direction, 1]
        at = _put(out, at, _WORD)
        for code in codes[starts[word] : starts[word + 1] - 1]:
            for byte in range(bounds[code], bounds[code + 1] - 1):
                out[at] = letters[byte]
                at += 1
        at = _put_cell(out, _put(out, at, _START), row, col)
        at = _put(out, at, _DIRECTION)
        out[at], out[at + 1] = _NAMES[2 * direction], _NAMES[2 * direction + 1]
        at += 1 if out[at + 1] == _SPACE else 2
        at = _put_cell(out, _put(out, at, _ENDPOINT), row + down * last, col + right * last)
        at = _put(out, at, _CELLS)
        for step in range(last + 1):
            at = _put_cell(out, at, row + down * step, col + right * step)
            out[at] = _COMMA
            at += 1
        at = _put(out, at - 1, _END)
    return out[: max(at - 1, 0)]


@kernel
def _letter_bounds(letters: Bytes) -> Indices:
    """Where each letter begins, and then where one more would."""
    bounds = np.zeros(len(letters) + 2, np.int32)
    count = 1
    for at in range(len(letters) + 1):
        if at == len(letters) or letters[at] == 0:
            bounds[count] = at + 1
            count += 1
    return bounds


@kernel
def _put(out: Bytes, at: int, piece: Bytes) -> int:
    for byte in range(len(piece)):
        out[at + byte] = piece[byte]
    return at + len(piece)


@kernel
def _put_cell(out: Bytes, at: int, row: int, col: int) -> int:
    at = _put_number(out, _put(out, at, _ROW), row)
    at = _put_number(out, _put(out, at, _COL), col)
    out[at] = _CLOSE
    return at + 1


@kernel
def _put_number(out: Bytes, at: int, number: int) -> int:
    digits = 1 + (number >= 10) + (number >= 100) + (number >= 1000)
    for place in range(at + digits - 1, at - 1, -1):
        out[place] = _ZERO + number % 10
        number //= 10
    return at + digits
