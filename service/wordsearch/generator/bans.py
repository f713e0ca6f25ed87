"""The words that a grid must not spell by accident: the forbidden and the offensive ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import add

import numpy as np

from wordsearch.core.answers import spell_answers
from wordsearch.core.entries import TypedWords
from wordsearch.core.letters import Spelling
from wordsearch.core.wordlist import WordList
from wordsearch.findings import Findings
from wordsearch.generator.recipe import Recipe, Sources
from wordsearch.generator.watchlist import NOTHING_WATCHED, Watchlist
from wordsearch.words.offensive import offensive_words, words_to_avoid


@dataclass(frozen=True, slots=True)
class Bans:
    """Two watchlists, both with the forbidden words.

    `full` has the offensive words of every language that a reader is likely to know. Some of
    those are harmless in the puzzle's own (FAN, CON), so they must never cause a refusal. Where
    they would, the generator falls back on `essential`, which has the puzzle's language alone.
    """

    full: Watchlist
    essential: Watchlist
    offensive: WordList  # those of `full`, to warn of any that a fallback let through

    @property
    def has_fallback(self) -> bool:
        return self.essential is not self.full


def bans_for(
    recipe: Recipe,
    sources: Sources,
    letters: Sequence[str],
    forbidden: WordList,
    warnings: Findings,
) -> Bans:
    """`letters` are those of the words and the message."""
    own = offensive_words(recipe.language, letters)
    if not own and not all(map(str.isdecimal, letters)):
        subject = f"the language {recipe.language}" if recipe.language else "these letters"
        warning = f"No offensive words are known for {subject}; name any in forbidden."
        warnings.add("no_offensive_list", warning, recipe.place("language"))
    dictionary_language = sources.dictionary.language if sources.dictionary else None
    every = words_to_avoid(recipe.language, letters, dictionary_language)
    offensive, watchlist = _watched(every, recipe.spelling)
    full = essential = watchlist.plus(forbidden)
    if len(own) < len(every):
        essential = _watched(own, recipe.spelling)[1].plus(forbidden)
    return Bans(full, essential, offensive)


@lru_cache(maxsize=32)
def _watched(typed: tuple[str, ...], spelling: Spelling) -> tuple[WordList, Watchlist]:
    """Each word with its accents and without, since a reader sees it either way."""
    rules = dict.fromkeys((spelling, Spelling(dotted_i=spelling.dotted_i), Spelling()))
    words = reduce(add, (spell_answers(TypedWords.of(typed), each).words for each in rules))
    words = words.take(np.flatnonzero(~words.repeats()))
    return words, NOTHING_WATCHED.plus(words)
