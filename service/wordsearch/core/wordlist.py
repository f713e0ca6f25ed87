"""A list of words in one buffer, so that 200,000 words need no 200,000 Python strings."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from wordsearch.core.alphabet import (
    NO_LETTER,
    Alphabet,
    Codes,
    Indices,
    Mask,
    alphabet_of,
    decode,
    encode,
)
from wordsearch.core.graphemes import graphemes
from wordsearch.kernel import kernel

_HASH_SEED = secrets.randbits(63)  # so that nobody can prepare a list of colliding words


@dataclass(frozen=True, eq=False)
class WordList:
    """Normalised words. Word `i` begins at `codes[starts[i]]` and ends with a 0."""

    alphabet: Alphabet
    codes: Codes
    starts: Indices  # one more than there are words

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        """A list of words that are normalised already."""
        letters = [letter for word in words for letter in (*graphemes(word), NO_LETTER)]
        alphabet = alphabet_of(letters)
        return cls.from_codes(alphabet, encode(letters, alphabet))

    @classmethod
    def from_codes(cls, alphabet: Alphabet, codes: Codes) -> Self:
        starts = np.concatenate(([0], np.flatnonzero(codes == 0) + 1))
        return cls(alphabet, codes, starts.astype(np.int32))

    @property
    def lengths(self) -> Indices:
        """The number of letters in each word."""
        return self.starts[1:] - self.starts[:-1] - 1

    def letters(self, index: int) -> list[str]:
        codes = self.codes[self.starts[index] : self.starts[index + 1] - 1]
        return [self.alphabet[code] for code in codes.tolist()]

    def take(self, indices: Sequence[int] | np.ndarray) -> "WordList":
        """The words at those indices, in that order."""
        codes, starts = _gather(self.codes, self.starts, np.array(indices, np.int32))
        return WordList(self.alphabet, codes, starts)

    def repeats(self) -> Mask:
        """Which words equal an earlier one."""
        return _repeats(self.codes, self.starts, _HASH_SEED)

    def among(self, others: "WordList") -> Mask:
        """Which of these words, all distinct, the other list has too."""
        return (others + self).repeats()[len(others) :]

    def __add__(self, other: "WordList") -> "WordList":
        alphabet = alphabet_of(self.alphabet + other.alphabet)
        codes = [encode(part.alphabet, alphabet)[part.codes] for part in (self, other)]
        starts = [self.starts[:-1], other.starts + len(self.codes)]
        return WordList(alphabet, np.concatenate(codes), np.concatenate(starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> str:
        return "".join(self.letters(range(len(self))[index]))

    def __iter__(self) -> Iterator[str]:
        return iter(decode(self.codes, self.alphabet, gap="\n").split("\n")[:-1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordList) and list(self) == list(other)

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return f"WordList.of({list(self)})"


@kernel
def _gather(codes: Codes, starts: Indices, indices: Indices) -> tuple[Codes, Indices]:
    new_starts = np.zeros(len(indices) + 1, np.int32)
    for position, word in enumerate(indices):
        new_starts[position + 1] = new_starts[position] + starts[word + 1] - starts[word]
    new_codes = np.empty(new_starts[-1], np.uint16)
    for position, word in enumerate(indices):
        shift = new_starts[position] - starts[word]
        for at in range(starts[word], starts[word + 1]):
            new_codes[at + shift] = codes[at]
    return new_codes, new_starts


@kernel
def _repeats(codes: Codes, starts: Indices, seed: int) -> Mask:
    """Finds equal words through a hash table with linear probing."""
    count = len(starts) - 1
    bits = 4
    while 1 << bits < 2 * count:
        bits += 1
    slots = np.zeros(1 << bits, np.int32)  # a word's index + 1
    repeats = np.zeros(count, np.bool_)
    for word in range(count):
        digest = np.uint64(seed)  # unsigned, because compiled signed overflow is undefined
        for at in range(starts[word], starts[word + 1]):
            digest = (digest ^ np.uint64(codes[at])) * np.uint64(0x9E3779B97F4A7C15)
            digest ^= digest >> np.uint64(29)
        slot = int(np.int64(digest >> np.uint64(64 - bits)))
        while slots[slot] and not _equal(codes, starts[word], starts[slots[slot] - 1]):
            slot = (slot + 1) & ((1 << bits) - 1)
        repeats[word] = slots[slot] != 0
        slots[slot] = word + 1
    return repeats


@kernel
def _equal(codes: Codes, one: int, other: int) -> bool:
    while codes[one] == codes[other]:
        if codes[one] == 0:
            return True
        one += 1
        other += 1
    return False
