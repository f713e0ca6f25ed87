"""Letters as small integers.

An alphabet lists distinct letters, and a letter's code is its index there. Code 0 is no letter:
a blank cell in a grid, the end of a word in a word list. An alphabet may have unused letters.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, repeat

import numpy as np
from numpy.typing import NDArray

Alphabet = tuple[str, ...]
Codes = NDArray[np.uint16]
Indices = NDArray[np.int32]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

NO_LETTER = ""

_SMALL_ALPHABETS = 128


def alphabet_of(letters: Iterable[str]) -> Alphabet:
    return tuple(sorted({NO_LETTER, *letters}))


def encode(letters: Sequence[str], alphabet: Alphabet) -> Codes:
    """The code of each letter, or 0 for a letter that the alphabet lacks."""
    code_of = dict(zip(alphabet, count()))
    return np.fromiter(map(code_of.get, letters, repeat(0)), np.uint16, len(letters))


def translation(source: Alphabet, target: Alphabet) -> Codes:
    """For each code of `source`, that letter's code in `target`. The array is shared: read only."""
    is_small = len(source) + len(target) <= _SMALL_ALPHABETS
    return _remembered(source, target) if is_small else encode(source, target)


_remembered = lru_cache(maxsize=64)(encode)


def decode(codes: Codes, alphabet: Alphabet, gap: str = "") -> str:
    """The text that the codes spell, with `gap` for each 0."""
    # Codes stay below the surrogates, so each can pass for one UTF-16 character.
    return codes.astype("<u2").tobytes().decode("utf-16-le").translate((gap, *alphabet[1:]))
