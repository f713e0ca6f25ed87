"""Drawing words from a dictionary or the caller's list, like cards from a deck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wordsearch.core.alphabet import Bytes, Codes, Indices
from wordsearch.generator.chance import Chance, below
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.numbers import as_int
from wordsearch.generator.recipe import Difficulty, WordClass
from wordsearch.generator.watchlist import (
    ABSENT,
    NO_DIGEST,
    PREFIX,
    WHOLE,
    Letters,
    Table,
    empty_table,
    enter,
    look_up,
    numbered,
)
from wordsearch.kernel import kernel
from wordsearch.limits import HIGHEST_MAX_AXIS

Band = tuple[int, int]  # the lengths of a class of words, both ends included

_FRESH, _DEALT, _UNFIT = 0, 1, 2
_LONGEST_DRAWN = 24  # from a dictionary
_NEAREST_FIRST: Mapping[str, Sequence[WordClass]] = {
    "easy": ("easy", "medium", "hard"),
    "medium": ("medium", "hard", "easy"),
    "hard": ("hard", "medium", "easy"),
    "mixed": ("medium", "hard", "easy"),
}


@dataclass(frozen=True, slots=True)
class Classes:
    """Word lengths cut into thirds of the words on offer. Short words are the hard ones to spot."""

    shortest: int
    last_hard: int
    last_medium: int
    longest: int

    @classmethod
    def by_thirds(cls, counts: np.ndarray) -> "Classes":
        """The classes for words of which `counts[n]` have n letters."""
        lengths = np.flatnonzero(counts).tolist() or [0]
        if len(lengths) < 3:
            cut = lengths[0] - (len(lengths) == 1)
            return cls(lengths[0], cut, lengths[0], lengths[-1])
        thirds = 3 * np.cumsum(counts[lengths])
        total = int(counts.sum())
        hard = int(np.abs(thirds[:-2] - total).argmin())
        medium = hard + 1 + int(np.abs(thirds[hard + 1 : -1] - 2 * total).argmin())
        return cls(lengths[0], lengths[hard], lengths[medium], lengths[-1])

    def of(self, length: int) -> WordClass:
        if length <= self.last_hard:
            return "hard"
        return "medium" if length <= self.last_medium else "easy"

    def band(self, name: WordClass) -> Band:
        return {
            "hard": (self.shortest, self.last_hard),
            "medium": (self.last_hard + 1, self.last_medium),
            "easy": (self.last_medium + 1, self.longest),
        }[name]


class Deck:
    """Deals words by their index in the stock, and none again until it runs out.

    From a dictionary it deals no palindrome, no word that holds a banned one, and no two words
    of which one lies inside the other. The caller's own words are all welcome.
    """

    def __init__(
        self, ingredients: Ingredients, chance: Chance, *, from_dictionary: bool, longest: int
    ) -> None:
        self._words, self._banned = ingredients.stock.words, ingredients.banned.table
        self._chance, self._from_dictionary = chance, from_dictionary
        self._order = np.arange(len(self._words), dtype=np.int32)
        self._states = np.where(ingredients.wanted, np.uint8(_FRESH), np.uint8(_UNFIT))
        self._counts = np.bincount(self._words.lengths[ingredients.wanted])
        self._any_length = (1, HIGHEST_MAX_AXIS)
        if from_dictionary:
            # Two letters make a word only in scripts where most words are that short.
            shortest = 2 if 2 * self._counts[:4].sum() > self._counts.sum() else 3
            self._any_length = (shortest, _LONGEST_DRAWN)
        self._counts[: self._any_length[0]] = 0
        self._counts = self._counts[: min(longest, self._any_length[1]) + 1]

    def classes(self, count: int, difficulty: Difficulty, room: int) -> Classes:
        """Classes whose words, `count` at a time, have about `room` letters at most."""
        counts = self._counts
        while True:
            classes = Classes.by_thirds(counts)
            band = (0, classes.longest) if difficulty == "mixed" else classes.band(difficulty)
            drawn = counts[band[0] : band[1] + 1]
            letters = int(drawn @ np.arange(band[0], band[0] + len(drawn)))
            counts = counts[: classes.longest]
            if letters * count <= room * int(drawn.sum()) or counts.sum() < 3 * count:
                return classes

    def draw(self, count: int, difficulty: Difficulty, classes: Classes) -> list[int]:
        """A hand of `count` words, or fewer if there are no more. A class that runs out borrows."""
        bands = [classes.band(name) for name in _NEAREST_FIRST[difficulty]]
        own = bands if difficulty == "mixed" else bands[:1]
        turn = below(self._chance, len(own))
        shares = [(count + (turn + at) % len(own)) // len(own) for at in range(len(own))]
        hand: list[int] = []
        for reshuffled in (False, True):
            if reshuffled and len(hand) < count:
                self._states[self._states == _DEALT] = _FRESH
                self._states[hand] = _DEALT
            for at, band in enumerate(own):
                dealt = self.deal(hand, min(shares[at], count - len(hand)), band)
                shares[at] -= len(dealt)
                hand += dealt
            for band in (*bands, self._any_length) if reshuffled else own:
                hand += self.deal(hand, count - len(hand), band)
        return hand

    def deal(self, hand: Sequence[int], count: int, band: Band) -> list[int]:
        """Up to `count` more words of these lengths that go with the hand."""
        if count <= 0:
            return []
        held = np.array([*hand, *[0] * count], np.int32)
        most_substrings = _LONGEST_DRAWN * (_LONGEST_DRAWN + 1) // 2
        size = _deal(
            self._words.codes,
            self._words.starts,
            numbered(self._words.alphabet),
            self._order,
            self._states,
            band,
            held,
            len(hand),
            self._from_dictionary,
            self._banned,
            empty_table(len(held) * most_substrings if self._from_dictionary else 0),
            self._chance,
        )
        dealt: list[int] = held[len(hand) : size].tolist()
        return dealt

    def put_back(self, words: Sequence[int]) -> None:
        self._states[list(words)] = _FRESH


@kernel
def _deal(
    codes: Codes,
    starts: Indices,
    numbers: Letters,
    order: Indices,
    states: Bytes,
    band: Band,
    hand: Indices,
    size: int,
    choosy: bool,
    banned: Table,
    substrings: Table,
    chance: Chance,
) -> int:
    """Fills the hand from `size` on, shuffling only as far as needed, and returns its new size."""
    letters = np.empty(_LONGEST_DRAWN, np.int64)
    held = size
    for turn in range(-held, len(order)):  # first the words that are in the hand already
        if turn < 0:
            word = hand[turn + held]
        else:
            other = turn + below(chance, len(order) - turn)
            word = order[other]
            order[other], order[turn] = order[turn], word
        length = starts[word + 1] - starts[word] - 1
        if turn >= 0 and (states[word] != _FRESH or not band[0] <= length <= band[1]):
            continue
        if choosy:
            palindrome = True
            for at in range(length):
                letters[at] = numbers[codes[starts[word] + at]]
                palindrome &= codes[starts[word] + at] == codes[starts[word + 1] - 2 - at]
            if turn >= 0 and (palindrome or _compare(banned, letters, length)[0]):
                states[word] = _UNFIT
                continue
            holds_one, lies_inside_one = _compare(substrings, letters, length)
            if turn >= 0 and (holds_one or lies_inside_one):
                continue
            for first in range(length):
                enter(substrings, letters, first, length - 1, as_int(PREFIX if first else WHOLE))
        if turn >= 0:
            states[word], hand[size] = _DEALT, word
            size += 1
            if size == len(hand):
                break
    return size


@kernel
def _compare(table: Table, letters: Letters, length: int) -> tuple[bool, bool]:
    """Whether a word, read either way, holds a whole word of the table, and whether it is in it."""
    holds = is_in = False
    for step in (1, -1):
        for first in range(length):
            digest = NO_DIGEST
            for at in range(first, length if step > 0 else -1, step):
                digest, _, kind = look_up(table, digest, letters[at])
                if kind == ABSENT:
                    break
                holds |= kind == WHOLE
                is_in |= abs(at - first) == length - 1
    return holds, is_in
