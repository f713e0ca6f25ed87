"""From a recipe's typed text to letters: the words, the hidden message, bans and the filler."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import regex

from wordsearch.core.alphabet import Alphabet, Mask, alphabet_of
from wordsearch.core.answers import Answers, spell_answers
from wordsearch.core.entries import (
    CLUSTER,
    INVALID,
    TypedWords,
    check_letter_count,
    cut_into_entries,
)
from wordsearch.core.letters import Spelling
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Finding, Findings, Report, quoted
from wordsearch.generator.recipe import LetterWeights, Recipe, Sources
from wordsearch.generator.watchlist import NOTHING_WATCHED, Watchlist
from wordsearch.limits import HIGHEST_MAX_AXIS, MAX_HIDDEN_MESSAGE_LETTERS

_NO_WORDS = WordList.of([])
_PUNCTUATION = regex.compile(r"\p{P}")


@dataclass(frozen=True, slots=True)
class Ingredients:
    stock: Answers  # the caller's words, or the dictionary
    wanted: Mask  # which of them are not excluded
    message: WordList  # one word, or none
    banned: Watchlist  # forbidden and offensive words
    warnings: tuple[Finding, ...]

    @property
    def message_length(self) -> int:
        return len(self.message.codes) - len(self.message)


def gather(recipe: Recipe, sources: Sources) -> Ingredients:
    """Raises InvalidRequest with every fault in the recipe's words."""
    report = Report()
    stock = _stock(recipe, sources, report)
    excluded = _unwanted(recipe, "exclude", recipe.exclude, report.errors)
    forbidden = _unwanted(recipe, "forbidden", recipe.forbidden, report.errors)
    message = _message(recipe, report.errors)
    if report.errors:
        raise InvalidRequest.of(report.errors.listed())

    wanted = np.ones(len(stock.words), np.bool_)
    if len(excluded):
        wanted = ~(excluded + stock.words).repeats()[len(excluded) :]
    if not wanted.any():
        field = "exclude" if len(wanted) else "words" if recipe.words is not None else "dictionary"
        fault = "No word is left to place; expected at least one with letters that is not excluded."
        raise InvalidRequest.at("too_few_words", fault, recipe.place(field))

    letters = alphabet_of(stock.words.alphabet + message.alphabet)[1:]
    check_letter_count(len(letters))
    offensive = sources.offensive_words(recipe.language, letters)
    if not offensive and not all(map(str.isdecimal, letters)):
        subject = f"the language {recipe.language}" if recipe.language else "these letters"
        warning = f"No offensive words are known for {subject}; name any in forbidden."
        report.warnings.add("no_offensive_list", warning, recipe.place("language"))
    banned = _watch_offensive(offensive, recipe.spelling).plus(forbidden)
    return Ingredients(stock, wanted, message, banned, report.warnings.listed())


def _stock(recipe: Recipe, sources: Sources, report: Report) -> Answers:
    if recipe.words is None:
        return sources.dictionary or Answers(_NO_WORDS, {})
    typed = TypedWords.of(recipe.words, lambda index: recipe.place("words", index))
    return spell_answers(typed, recipe.spelling, report, sources.max_axis)


def _unwanted(recipe: Recipe, field: str, words: Sequence[str], errors: Findings) -> WordList:
    """Words to avoid. Such lists are often copied, so digits, repeats and blanks are allowed."""
    if not words:
        return _NO_WORDS
    typed = TypedWords.of(words, lambda index: recipe.place(field, index))
    spelling = replace(recipe.spelling, digits=True)
    return spell_answers(typed, spelling, Report(errors), HIGHEST_MAX_AXIS).words


def _message(recipe: Recipe, errors: Findings) -> WordList:
    if not recipe.hidden_message:
        return _NO_WORDS
    text, place = _PUNCTUATION.sub(" ", recipe.hidden_message), recipe.place("hidden_message")
    entries = cut_into_entries(TypedWords.of([text]), recipe.spelling)
    length = int(entries.words.lengths.sum())
    if entries.having(INVALID).any():
        spelling = recipe.spelling
        for grapheme in dict.fromkeys(CLUSTER.findall(text)):
            if not (spelling.letter(grapheme) or spelling.drops(grapheme)):
                fault = f"In the hidden message, {spelling.why_invalid(grapheme)}"
                errors.add("invalid_letter", fault, place)
    elif not length:
        fault = f"The hidden message {quoted(recipe.hidden_message)} has no letters; expected some."
        errors.add("empty_word", fault, place)
    elif length > MAX_HIDDEN_MESSAGE_LETTERS:
        fault = (
            f"The hidden message has {length:,} letters; "
            f"expected at most {MAX_HIDDEN_MESSAGE_LETTERS:,}."
        )
        errors.add("message_too_long", fault, place)
    return entries.words


@lru_cache(maxsize=16)
def _watch_offensive(words: tuple[str, ...], spelling: Spelling) -> Watchlist:
    """Each word with its accents and without, since a reader sees it either way."""
    typed = TypedWords.of(words)
    bare = Spelling(spelling.digits, spelling.dotted_i)
    watchlist = NOTHING_WATCHED
    for rules in dict.fromkeys((spelling, bare)):
        watchlist = watchlist.plus(spell_answers(typed, rules).words)
    return watchlist


def filler_weights(recipe: Recipe, sources: Sources, words: WordList) -> Mapping[str, float]:
    """The letters that fill the grid around these words, and how often each should come."""
    counts = np.bincount(words.codes, minlength=len(words.alphabet)).tolist()
    own = {letter: n for letter, n in zip(words.alphabet, counts, strict=True) if letter and n}
    if recipe.filler == "words":
        return own
    # Most lists have only the common letters of their script, so one table serves them all.
    rules = sources.letter_weights, recipe.language, recipe.spelling
    weights = _usual_weights(*rules, (max(own, key=own.__getitem__),))
    if not own.keys() <= weights.keys():
        weights = _spelled_weights(*rules, tuple(own)) or own
    return dict.fromkeys(weights, 1) if recipe.filler == "uniform" else weights


def _spelled_weights(
    letter_weights: LetterWeights, language: str | None, spelling: Spelling, letters: Alphabet
) -> Mapping[str, float]:
    weights: dict[str, float] = {}
    for typed, weight in letter_weights(language, letters).items():
        letter = spelling.letter(typed)
        if letter and len(spelled := spelling.in_answer(letter)) == 1:
            weights[spelled[0]] = weights.get(spelled[0], 0) + weight
    return weights


_usual_weights = lru_cache(maxsize=64)(_spelled_weights)  # for one letter, so entries are small
