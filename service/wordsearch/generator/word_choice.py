"""Choosing a puzzle's words at random from a dictionary, or from the caller's list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from wordsearch.core.alphabet import Bytes, Codes, Indices, Mask
from wordsearch.core.wordlist import WordList
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.random_source import Rng, random_below
from wordsearch.generator.recipe import WORD_CLASSES, Difficulty, WordClass
from wordsearch.generator.watchlist import (
    ABSENT,
    NO_DIGEST,
    PREFIX,
    WHOLE,
    HashTable,
    LetterNumbers,
    empty_table,
    enter,
    look_up,
    numbered,
)
from wordsearch.kernel import as_int, kernel
from wordsearch.limits import HIGHEST_MAX_AXIS

Band = tuple[int, int]  # the lengths of a class of words, both ends included

_FRESH, _USED, _UNFIT = 0, 1, 2
_LONGEST_PICKED = 24  # from a dictionary
_NEARLY_WHOLE = 0.9
_ADJUSTMENTS = 30
_NEAREST_FIRST: Mapping[str, Sequence[WordClass]] = {
    "easy": ("easy", "medium", "hard"),
    "medium": ("medium", "hard", "easy"),
    "hard": ("hard", "medium", "easy"),
    "mixed": ("medium", "hard", "easy"),
}


@dataclass(frozen=True, slots=True)
class LengthClasses:
    """Word lengths cut into thirds of the words on offer. Short words are the hard ones to spot."""

    shortest: int
    last_hard: int
    last_medium: int
    longest: int

    @classmethod
    def by_thirds(cls, counts: np.ndarray) -> "LengthClasses":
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

    def with_whole_third(self, name: WordClass, counts: np.ndarray) -> "LengthClasses":
        """These classes, with one widened to every length in its third if it is well short of it.

        The cuts fall between lengths, which can leave a class of a small list only a few words.
        """
        low, high = self.band(name)
        total = int(counts.sum())
        if 3 * counts[low : high + 1].sum() >= _NEARLY_WHOLE * total:
            return self
        third = ("hard", "medium", "easy").index(name)
        ranks = (third * total // 3, -(-(third + 1) * total // 3) - 1)
        first, last = np.searchsorted(np.cumsum(counts), ranks, side="right").tolist()
        cuts = [self.last_hard, self.last_medium]
        cuts[:third] = (min(cut, first - 1) for cut in cuts[:third])
        cuts[third:] = (max(cut, last) for cut in cuts[third:])
        return replace(self, last_hard=cuts[0], last_medium=cuts[1])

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


class WordPool:
    """Picks words, given by their index in the stock, and repeats none until all are used.

    From a dictionary it picks no palindrome, no word that holds a banned one, and no two words
    of which one lies inside the other. Any of the caller's own words may be picked.
    """

    def __init__(
        self,
        ingredients: Ingredients,
        vocabulary: Mask,
        rng: Rng,
        *,
        from_dictionary: bool,
        longest: int,
    ) -> None:
        self._words, self._bans = ingredients.stock.words, ingredients.bans
        self._banned = self._bans.full
        self._vocabulary, self._rng, self._from_dictionary = vocabulary, rng, from_dictionary
        self.secret = ingredients.secret
        self._order = np.arange(len(self._words), dtype=np.int32)
        self._states = np.where(vocabulary, np.uint8(_FRESH), np.uint8(_UNFIT))
        self._counts = np.bincount(self._words.lengths[vocabulary])
        self._any_length = (1, HIGHEST_MAX_AXIS)
        if from_dictionary:
            # Two letters make a word only in scripts where most words are that short.
            shortest = 2 if 2 * self._counts[:4].sum() > self._counts.sum() else 3
            self._any_length = (shortest, _LONGEST_PICKED)
        self._counts[: self._any_length[0]] = 0
        self._counts = self._counts[: min(longest, self._any_length[1]) + 1]

    def classes(self, count: int, difficulty: Difficulty, room: int) -> LengthClasses:
        """Length classes, less the longest words until `count` words fit in `room` cells."""
        counts = self._counts
        while True:
            classes = LengthClasses.by_thirds(counts)
            if self._from_dictionary and difficulty != "mixed":
                classes = classes.with_whole_third(difficulty, counts)
            band = (0, classes.longest) if difficulty == "mixed" else classes.band(difficulty)
            drawn = counts[band[0] : band[1] + 1]
            letters = int(drawn @ np.arange(band[0], band[0] + len(drawn)))
            counts = counts[: classes.longest]
            if letters * count <= room * int(drawn.sum()) or counts.sum() < 3 * count:
                return classes

    def pick(self, count: int, difficulty: Difficulty, classes: LengthClasses) -> list[int]:
        """Up to `count` words. If their class has too few, the nearest class gives the rest."""
        bands = [classes.band(name) for name in _NEAREST_FIRST[difficulty]]
        own = bands if difficulty == "mixed" else bands[:1]
        turn = random_below(self._rng, len(own))
        shares = [(count + (turn + at) % len(own)) // len(own) for at in range(len(own))]
        chosen: list[int] = []
        for reshuffled in (False, True):
            if reshuffled and len(chosen) < count:
                self._states[self._states == _USED] = _FRESH
                self._states[chosen] = _USED
            for at, band in enumerate(own):
                picked = self.pick_more(chosen, min(shares[at], count - len(chosen)), band)
                shares[at] -= len(picked)
                chosen += picked
            for band in (*bands, self._any_length) if reshuffled else own:
                chosen += self.pick_more(chosen, count - len(chosen), band)
        if len(chosen) < count and self._banned is not self._bans.essential:
            self._banned = self._bans.essential
            self._states[self._vocabulary] = _FRESH
            return self.pick(count, difficulty, classes)
        return chosen

    def pick_more(self, chosen: Sequence[int], count: int, band: Band) -> list[int]:
        """Up to `count` more words of these lengths that go with the chosen and the secret ones."""
        if count <= 0:
            return []
        chosen = [*self.secret, *chosen]
        held = np.array([*chosen, *[0] * count], np.int32)
        most_substrings = _LONGEST_PICKED * (_LONGEST_PICKED + 1) // 2
        size = _pick(
            self._words.codes,
            self._words.starts,
            numbered(self._words.alphabet),
            self._order,
            self._states,
            band,
            held,
            len(chosen),
            self._from_dictionary,
            self._banned.table,
            empty_table(len(held) * most_substrings if self._from_dictionary else 0),
            self._rng,
        )
        picked: list[int] = held[len(chosen) : size].tolist()
        return picked

    def put_back(self, words: Sequence[int]) -> None:
        self._states[list(words)] = _FRESH


@dataclass(slots=True)
class Selection:
    """The words of one puzzle. Picked ones that find no room can be exchanged for others."""

    stock: WordList
    indices: list[int]  # into the stock, with the secret words first
    source: tuple[WordPool, LengthClasses] | None = None  # None for the whole of the caller's list
    _discarded: list[int] = field(default_factory=list)

    @property
    def words(self) -> WordList:
        return self.stock.take(self.indices)

    @property
    def _picked(self) -> list[int]:
        return self.indices[len(self.source[0].secret) :] if self.source else []

    def swap(self, unplaced: Mask, *, shorter: bool) -> Mask:
        """Exchange the unplaced words for others of their class, and tell which were exchanged.

        With `shorter`, exchange as many of the longest placed words too, all for short ones.
        """
        swapped = np.zeros_like(unplaced)
        if self.source is None:
            return swapped
        pool, classes = self.source
        lengths = self.words.lengths
        names = np.array([classes.of(length) for length in lengths.tolist()])
        is_picked = np.arange(len(lengths)) >= len(pool.secret)
        leaving = unplaced & is_picked
        if shorter:
            longest = np.argsort(-lengths, kind="stable")
            longest = longest[(is_picked & ~unplaced)[longest] & (names[longest] != "hard")]
            leaving[longest[: unplaced.sum()]] = True
            names[:] = "hard"
        for name in WORD_CLASSES:
            positions = np.flatnonzero(leaving & (names == name)).tolist()
            picked = pool.pick_more(self._picked, len(positions), classes.band(name))
            for position, word in zip(positions, picked, strict=False):
                self._discarded.append(self.indices[position])
                self.indices[position], swapped[position] = word, True
        return swapped

    def adjust_to(self, letters: int) -> None:
        """Add or drop picked words until all have that many letters together, or nearly."""
        if self.source is None:
            return
        pool, classes = self.source
        for _ in range(_ADJUSTMENTS):
            lacking = letters - int(self.words.lengths.sum())
            if lacking >= classes.shortest:
                band = (lacking, lacking) if lacking <= classes.longest else (0, classes.longest)
                self.indices += pool.pick_more(self._picked, 1, band) or pool.pick_more(
                    self._picked, 1, (0, min(lacking, classes.longest))
                )
            elif lacking and len(self._picked) > 1:
                self._discarded.append(self.indices.pop(len(pool.secret)))
            else:
                return

    def release_swapped(self) -> None:
        """Return the exchanged words to the pool, for a later puzzle."""
        if self.source:
            self.source[0].put_back(self._discarded)

    def release(self) -> None:
        """Return all words to the pool, since they make no puzzle."""
        if self.source:
            self.source[0].put_back(self._discarded + self._picked)

    def classes_of(self, placed: Mask) -> Mapping[str, WordClass]:
        """The class of each picked word that is placed, in the order of the stock."""
        if self.source is None:
            return {}
        pool, classes = self.source
        words = self.stock.take(sorted(compress(self._picked, placed[len(pool.secret) :])))
        return dict(zip(words, map(classes.of, words.lengths.tolist()), strict=True))


@kernel
def _pick(
    codes: Codes,
    starts: Indices,
    numbers: LetterNumbers,
    order: Indices,
    states: Bytes,
    band: Band,
    chosen: Indices,
    size: int,
    from_dictionary: bool,
    banned: HashTable,
    substrings: HashTable,
    rng: Rng,
) -> int:
    """Fills `chosen` from index `size` on, and returns how many it holds then.

    `order` is shuffled only as far as needed, so a large dictionary costs no more than a small one.
    """
    letters = np.empty(_LONGEST_PICKED, np.int64)
    held = size
    for turn in range(-held, len(order)):  # negative turns enter the words chosen already
        if turn < 0:
            word = chosen[turn + held]
        else:
            other = turn + random_below(rng, len(order) - turn)
            word = order[other]
            order[other], order[turn] = order[turn], word
        length = starts[word + 1] - starts[word] - 1
        if turn >= 0 and (states[word] != _FRESH or not band[0] <= length <= band[1]):
            continue
        if from_dictionary and length <= _LONGEST_PICKED:  # a secret word may be longer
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
            states[word], chosen[size] = _USED, word
            size += 1
            if size == len(chosen):
                break
    return size


@kernel
def _compare(table: HashTable, letters: LetterNumbers, length: int) -> tuple[bool, bool]:
    """Whether a word, read either way, contains a word of the table, and whether it is in one."""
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
