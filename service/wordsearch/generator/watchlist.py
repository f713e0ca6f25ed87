"""The words that must not appear by accident, as a set that can be asked letter by letter.

The solver searches a finished grid. The generator has to know, after each word or letter that it
writes, whether that one spelled something. So it keeps the digest of every prefix of every
watched word, read both ways, in a hash table: a walk along a line ends at the first digest that
is absent. Two digests that collide could only make it avoid a harmless spot.
"""

import hashlib
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from wordsearch.core.alphabet import Alphabet, Indices
from wordsearch.core.wordlist import WordList
from wordsearch.kernel import as_int, kernel

# Letters as positive numbers that, unlike codes, are the same whatever list they came from.
LetterNumbers = NDArray[np.int64]
# Open addressing. A slot is 0, or a digest whose two low bits are PREFIX or WHOLE.
HashTable = NDArray[np.uint64]

ABSENT, PREFIX, WHOLE = 0, 1, 3
NO_DIGEST = np.uint64(0)
_KIND = np.uint64(3)


class Watchlist(NamedTuple):
    table: HashTable
    entries: int  # at least the number of slots in use
    longest: int

    def plus(self, words: WordList) -> "Watchlist":
        """A new list that also has these words."""
        if not len(words):
            return self
        entries = self.entries + 2 * (len(words.codes) - len(words))
        fits = 2 * entries <= len(self.table)
        table = self.table.copy() if fits else _rehash(self.table, empty_table(entries))
        longest = _enter_words(table, letters_of(words), words.starts)
        return Watchlist(table, entries, max(self.longest, longest))


def empty_table(entries: int) -> HashTable:
    return np.zeros(2 << entries.bit_length(), np.uint64)


NOTHING_WATCHED = Watchlist(empty_table(0), 0, 0)


def letters_of(words: WordList) -> LetterNumbers:
    """The list's codes as letter numbers; each word still ends with a 0."""
    return numbered(words.alphabet).take(words.codes)


@cached(LRUCache(maxsize=2048, getsizeof=len), lock=Lock())  # letters, over all alphabets
def numbered(alphabet: Alphabet) -> LetterNumbers:
    return np.array([_number(letter) for letter in alphabet], np.int64)


def _number(letter: str) -> int:
    if len(letter) <= 1:
        return ord(letter) if letter else 0
    return 1 << 60 | int.from_bytes(hashlib.blake2b(letter.encode(), digest_size=7).digest())


@kernel
def look_up(table: HashTable, digest: np.uint64, letter: int) -> tuple[np.uint64, int, int]:
    """Read one more letter: the new digest, its slot, and whether it is ABSENT, PREFIX or WHOLE."""
    digest = (digest + np.uint64(letter)) * np.uint64(0x9E3779B97F4A7C15)
    digest = (digest ^ digest >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9) & ~_KIND
    slot = as_int(digest >> np.uint64(32)) & (len(table) - 1)
    while table[slot] and table[slot] & ~_KIND != digest:
        slot = (slot + 1) & (len(table) - 1)
    return digest, slot, as_int(table[slot] & _KIND)


@kernel
def enter(table: HashTable, letters: LetterNumbers, first: int, last: int, kind: int) -> None:
    """Add the letters from `first` to `last`, which may run backwards, and all their prefixes."""
    step = 1 if first <= last else -1
    digest = NO_DIGEST
    for at in range(first, last + step, step):
        digest, slot, _ = look_up(table, digest, letters[at])
        table[slot] |= digest | np.uint64(kind if at == last else PREFIX)


@kernel
def _enter_words(table: HashTable, letters: LetterNumbers, starts: Indices) -> int:
    """Adds each word both ways, and returns the length of the longest."""
    longest = 0
    for word in range(len(starts) - 1):
        first, last = as_int(starts[word]), starts[word + 1] - 2
        enter(table, letters, first, last, as_int(WHOLE))
        enter(table, letters, last, first, as_int(WHOLE))
        longest = max(longest, last - first + 1)
    return longest


@kernel
def _rehash(old: HashTable, new: HashTable) -> HashTable:
    for entry in old:
        slot = as_int(entry >> np.uint64(32)) & (len(new) - 1)
        while entry and new[slot]:
            slot = (slot + 1) & (len(new) - 1)
        new[slot] |= entry
    return new
