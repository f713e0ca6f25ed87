"""Searching rows that may be a grid for words, which settles a layout that looks leave open."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from wordsearch.core.alphabet import alphabet_of, encode
from wordsearch.core.entries import INVALID, TypedWords, check_letter_count, cut_into_entries
from wordsearch.core.grid import Grid
from wordsearch.core.letters import Spelling
from wordsearch.core.scan import scan
from wordsearch.core.trie import Index
from wordsearch.errors import InvalidPuzzle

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

    def find(self, words: Iterable[str]) -> set[str]:
        """Those of the words that are in the rows."""
        distinct = list(dict.fromkeys(words))
        is_found = self.last_rows(distinct).min(axis=1, initial=_NEVER) < _NEVER
        return {word for word, found in zip(distinct, is_found, strict=True) if found}

    def last_rows(self, words: Sequence[str]) -> np.ndarray:
        """A table by word and row: where the shortest occurrence with that top row has its bottom.

        So a word lies within rows a to b if the table has a value up to b in columns a to b.
        """
        table = np.full((len(words) + 1, len(self._rows)), _NEVER, np.int16)
        if not words or not self._rows:
            return table[:-1]
        spelling = Spelling.for_grid(self._grid.alphabet, None, "auto", digits=True)
        entries = cut_into_entries(TypedWords.of([*words, ""]), spelling)
        spelled = list(entries.words)[: len(words)]
        usable = (entries.words.lengths > 0) & ~entries.having(INVALID)
        first = {spelled[at]: at for at in usable.nonzero()[0].tolist()}
        distinct = np.array(list(first.values()), np.int32)
        try:
            found = scan(self._grid, Index.of(entries.words.take(distinct)), _MAX_STEPS)
        except InvalidPuzzle:
            return table[:-1]
        ends = found.endpoints()[0]
        tops, bottoms = np.minimum(found.rows, ends), np.maximum(found.rows, ends)
        np.minimum.at(table, (distinct[found.word_indices], tops), bottoms.astype(np.int16))
        same = [
            first.get(word, -1) if ok else -1 for word, ok in zip(spelled, usable, strict=False)
        ]
        return table[same]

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
