"""The words of one puzzle, which may change while it is being made."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.wordlist import WordList
from wordsearch.generator.drawing import Classes, Deck
from wordsearch.generator.recipe import WORD_CLASSES, WordClass


@dataclass(slots=True)
class Hand:
    stock: WordList
    indices: list[int]  # into the stock
    drawn: tuple[Deck, Classes] | None = None  # None for the whole of the caller's list
    _discarded: list[int] = field(default_factory=list)

    @property
    def words(self) -> WordList:
        return self.stock.take(self.indices)

    def swap(self, unplaced: Mask, *, shorter: bool) -> Mask:
        """Exchange the unplaced words for others of their class, and tell which were exchanged.

        With `shorter`, exchange as many of the longest placed words too, all for short ones.
        """
        swapped = np.zeros_like(unplaced)
        if self.drawn is None:
            return swapped
        deck, classes = self.drawn
        lengths = self.words.lengths
        names = np.array([classes.of(length) for length in lengths.tolist()])
        leaving = unplaced.copy()
        if shorter:
            longest = np.argsort(-lengths, kind="stable")
            longest = longest[~unplaced[longest] & (names[longest] != "hard")]
            leaving[longest[: unplaced.sum()]] = True
            names[:] = "hard"
        for name in WORD_CLASSES:
            positions = np.flatnonzero(leaving & (names == name)).tolist()
            dealt = deck.deal(self.indices, len(positions), classes.band(name))
            for position, word in zip(positions, dealt, strict=False):
                self._discarded.append(self.indices[position])
                self.indices[position], swapped[position] = word, True
        return swapped

    def settle(self) -> None:
        """Return the exchanged words to the deck, for a later puzzle."""
        if self.drawn:
            self.drawn[0].put_back(self._discarded)

    def classes_of(self, words: WordList) -> Mapping[str, WordClass]:
        if self.drawn is None:
            return {}
        return dict(zip(words, map(self.drawn[1].of, words.lengths.tolist()), strict=True))
