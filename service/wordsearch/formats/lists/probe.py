"""Searching rows that may be a grid for words, which settles what looks leave open."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from wordsearch.core.alphabet import Indices, alphabet_of, encode
from wordsearch.core.entries import INVALID, TypedWords, check_letter_count, cut_into_entries
from wordsearch.core.grid import Grid
from wordsearch.core.letters import Spelling
from wordsearch.core.occurrences import Occurrence, Occurrences
from wordsearch.core.scan import scan
from wordsearch.core.trie import Index
from wordsearch.errors import InvalidPuzzle

UNLIKELY = 2.0  # the surprise of a word that chance puts into one grid in a hundred

_NEVER = np.iinfo(np.int16).max
_MAX_STEPS = 4_000_000  # only a very repetitive grid takes more, and it then confirms no word
_ANY_LETTER = Spelling(digits=True)
_FIRST_LARGE_ALPHABET = "\u0900"  # from Devanagari on, two letters are seldom met by chance


def is_telling(word: str) -> bool:
    """Whether finding the word means something: "in" and "of" are in nearly any grid."""
    return len(word) > 2 or word >= _FIRST_LARGE_ALPHABET


class Probe:
    """Searches rows as they were typed, even ragged or mistyped, ignoring case and accents."""

    def __init__(self, rows: Sequence[Sequence[str]], width: int) -> None:
        self._rows, self._width = rows, width
        self._surprises: dict[str, float | None] = {}  # None for a word that is not there

    def find(self, words: Iterable[str]) -> dict[str, float]:
        """Those of the words that are in the rows, each with its surprise.

        That is 3 if chance would put the word into one such grid in 10³. A line of letters can
        start in each cell, in about four directions that leave it room.
        """
        words = list(words)
        if new := [word for word in dict.fromkeys(words) if word not in self._surprises]:
            self._surprises |= dict.fromkeys(new)
            found, indices = self._scan(new)
            counts = found.counts().tolist() if found else []
            spelled = list(found.words) if found else []
            for word, index in zip(new, indices.tolist(), strict=True):
                if found and index >= 0 and counts[index]:
                    rarity = sum(self._rarities.get(letter, 0) for letter in spelled[index])
                    self._surprises[word] = rarity - math.log10(4 * self._grid.codes.size)
        return {word: each for word in words if (each := self._surprises[word]) is not None}

    def occurrences(self, word: str) -> Iterable[Occurrence]:
        return self._scan([word])[0] or ()

    def last_rows(self, words: Sequence[str]) -> np.ndarray:
        """A table by word and row: where the shortest occurrence with that top row has its bottom.

        So a word lies within rows a to b if the table has a value up to b in columns a to b.
        """
        table = np.full((len(words) + 1, len(self._rows)), _NEVER, np.int16)
        found, indices = self._scan(words)
        if found:
            ends = found.endpoints()[0]
            tops, bottoms = np.minimum(found.rows, ends), np.maximum(found.rows, ends)
            np.minimum.at(table, (found.word_indices, tops), bottoms.astype(np.int16))
        return table[indices]

    def _scan(self, words: Sequence[str]) -> tuple[Occurrences | None, Indices]:
        """The occurrences, and each word's index among their words: -1 if it can't be spelled."""
        indices = np.full(len(words), -1, np.int32)
        if not words or not self._rows:
            return None, indices
        entries = cut_into_entries(TypedWords.of([*words, ""]), self._spelling)
        spelled = list(entries.words)
        usable = ((entries.words.lengths > 0) & ~entries.having(INVALID)).nonzero()[0].tolist()
        distinct = {spelled[at]: at for at in usable}
        numbers = {word: number for number, word in enumerate(distinct)}
        indices[usable] = [numbers[spelled[at]] for at in usable]
        index = Index.of(entries.words.take(np.array(list(distinct.values()), np.int32)))
        try:
            return scan(self._grid, index, _MAX_STEPS), indices
        except InvalidPuzzle:
            return None, indices

    @cached_property
    def _spelling(self) -> Spelling:
        alphabet = self._grid.alphabet
        return Spelling.for_grid(alphabet, None, "auto", digits=any(map(str.isdecimal, alphabet)))

    @cached_property
    def _rarities(self) -> dict[str, float]:
        """By a letter's first character, minus the log of its share of the cells."""
        codes, alphabet = self._grid.codes, self._grid.alphabet
        counts = zip(alphabet, np.bincount(codes.ravel()).tolist(), strict=False)
        return {letter[:1]: math.log10(codes.size / count) for letter, count in counts if count}

    @cached_property
    def _grid(self) -> Grid:
        rows = [row[: self._width] for row in self._rows]
        cells = {cell for row in rows for cell in set(row)}
        check_letter_count(len(cells) // 2)
        letters = [_base_letter(cell) for cell in cells]
        alphabet = alphabet_of(letters)
        check_letter_count(len(alphabet) - 1)
        code_of = dict(zip(cells, encode(letters, alphabet).tolist(), strict=True))
        codes = np.zeros((len(rows), self._width), np.uint16)
        for index, row in enumerate(rows):
            codes[index, : len(row)] = list(map(code_of.__getitem__, row))
        return Grid(alphabet, codes)


def _base_letter(cell: str) -> str:
    letter = _ANY_LETTER.letter(cell) if cell else None
    return letter.base if letter else ""
