"""From a recipe's typed text to letters: the words with their clues, the message and the bans."""

from collections import ChainMap
from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from wordsearch.core.alphabet import Mask, alphabet_of
from wordsearch.core.answers import Answers, spell_answers
from wordsearch.core.entries import TypedWords, check_letter_count, cut_into_entries
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Finding, Findings, Report, quoted
from wordsearch.formats.exact.json_fields import text_fault
from wordsearch.formats.lists.pasted import ListEntry, read_pasted_list, split_clue
from wordsearch.generator.bans import Bans, bans_for
from wordsearch.generator.message import MessageToHide, message_of
from wordsearch.generator.recipe import Recipe, Sources
from wordsearch.limits import HIGHEST_MAX_AXIS, MAX_TEXT_LENGTH

_NO_WORDS = WordList.of([])


@dataclass(frozen=True, slots=True)
class Ingredients:
    stock: Answers  # the caller's words or the dictionary's, and then any other secret words
    wanted: Mask  # which of them may be listed: neither excluded nor secret
    secret: list[int]  # indices into the stock
    key_words: list[int]  # likewise: a theme's own words, which no level leaves out
    clues: Mapping[str, str]
    message: MessageToHide
    bans: Bans
    warnings: tuple[Finding, ...]

    def words_by_use(self) -> tuple[set[str], set[str]]:
        """Those that may be listed, and the secret ones."""
        words = self.stock.words
        return set(words.take(np.flatnonzero(self.wanted))), set(words.take(self.secret))


def gather(recipe: Recipe, sources: Sources) -> Ingredients:
    """Raises InvalidRequest with every fault in the recipe's words."""
    report = Report()
    stock, pasted = _stock(recipe, sources, report)
    secrets = _spelled(recipe, "secret_words", recipe.secret_words, report, sources.max_axis)
    excluded = _unwanted(recipe, "exclude", recipe.exclude, report.errors)
    forbidden = _unwanted(recipe, "forbidden", recipe.forbidden, report.errors)
    message = message_of(recipe, report.errors)
    stock = _joined(stock, secrets)
    clues = {} if report.errors else _clues(recipe, stock.words, pasted, report.errors)
    if report.errors:
        raise InvalidRequest.of(report.errors.listed())

    secret = _indices_among(stock.words, secrets.words)
    wanted = np.ones(len(stock.words), np.bool_)
    for index in secret + _indices_among(stock.words, excluded):
        wanted[index] = False
    if not (secret or wanted.any()):
        field = "exclude" if len(wanted) else recipe.word_source
        fault = "No word is left to place; expected at least one with letters that is not excluded."
        raise InvalidRequest.at("too_few_words", fault, recipe.place(field))

    letters = alphabet_of(stock.words.alphabet + message.spelled.alphabet)[1:]
    check_letter_count(len(letters))
    bans = bans_for(recipe, sources, letters, forbidden, report.warnings)
    key_words = []
    if recipe.level and sources.dictionary and sources.dictionary.key_words:
        spelled = sources.dictionary.spelled_key_words(recipe.spelling)
        key_words = _indices_among(stock.words, spelled)
    warnings = report.warnings.listed()
    return Ingredients(stock, wanted, secret, key_words, clues, message, bans, warnings)


def _stock(recipe: Recipe, sources: Sources, report: Report) -> tuple[Answers, list[ListEntry]]:
    """The words on offer, and the entries of `word_list` if they are from there."""
    if recipe.word_source == "dictionary":
        return sources.dictionary_words or Answers(_NO_WORDS, {}), []
    if recipe.words is not None:
        stock = _spelled(recipe, "words", recipe.words, report, sources.max_axis)
        _point_out_clues(recipe, recipe.words, report.errors or report.warnings)
        return stock, []
    if recipe.word_list is None:
        entries = [ListEntry(word, None, recipe.place("clues", word)) for word in recipe.clues]
    else:
        origin = recipe.place("word_list")
        entries = read_pasted_list(recipe.word_list, report, origin, digits=recipe.digits)
    if not entries:
        return Answers(_NO_WORDS, {}), []
    typed = TypedWords.of([each.word for each in entries], lambda index: entries[index].place)
    return spell_answers(typed, recipe.spelling, report, sources.max_axis), entries


def _spelled(
    recipe: Recipe, field: str, words: Sequence[str], report: Report, longest: int
) -> Answers:
    if not words:
        return Answers(_NO_WORDS, {})
    typed = TypedWords.of(words, lambda index: recipe.place(field, index))
    return spell_answers(typed, recipe.spelling, report, longest)


def _unwanted(recipe: Recipe, field: str, words: Sequence[str], errors: Findings) -> WordList:
    """Words to avoid. Such lists are often copied, so digits, repeats and blanks are allowed."""
    if not words:
        return _NO_WORDS
    typed = TypedWords.of(words, lambda index: recipe.place(field, index))
    spelling = replace(recipe.spelling, digits=True)
    return spell_answers(typed, spelling, Report(errors), HIGHEST_MAX_AXIS).words


def _point_out_clues(recipe: Recipe, words: Sequence[str], findings: Findings) -> None:
    for index, entry in enumerate(words):
        word, clue = (entry, None) if entry.isalpha() else split_clue(entry)
        if clue is not None:
            message = (
                f"{quoted(entry)} looks like {quoted(word)} with a clue, but is read as one "
                "answer. To give a clue, use clues or word_list."
            )
            findings.add("word_with_clue", message, recipe.place("words", index))


def _clues(
    recipe: Recipe, words: WordList, pasted: Sequence[ListEntry], errors: Findings
) -> Mapping[str, str]:
    """The clue of each word that has one. Those of `clues` override those of `word_list`."""
    entries = [each for each in pasted if each.clue]
    entries += (
        ListEntry(word, clue, recipe.place("clues", word)) for word, clue in recipe.clues.items()
    )
    if not entries:
        return {}
    # The empty entry keeps a last word without letters from being dropped.
    typed = TypedWords.of([*(each.word for each in entries), ""])
    known, clues = set(words), {}
    for word, entry in zip(cut_into_entries(typed, recipe.spelling).words, entries, strict=False):
        clue = " ".join((entry.clue or "").split())
        if word not in known:
            fault = (
                f"{quoted(entry.word)} has a clue but is not among the words; expected it there."
            )
            errors.add("invalid_value", fault, entry.place)
        elif complaint := text_fault(clue, MAX_TEXT_LENGTH):
            fault = f"The clue for {quoted(entry.word)} is invalid. {complaint}"
            errors.add("invalid_value", fault, entry.place)
        else:
            clues[word] = clue
    return clues


def _joined(first: Answers, second: Answers) -> Answers:
    """The first list, followed by the words that only the second has."""
    if not len(second.words):
        return first
    extra = second.words.take(np.flatnonzero(~second.words.among(first.words)))
    labels = {word: second.labels[word] for word in extra if word in second.labels}
    # A dictionary's labels are too many to copy.
    return Answers(
        first.words + extra, ChainMap(labels, cast("MutableMapping[str, str]", first.labels))
    )


def _indices_among(words: WordList, others: WordList) -> list[int]:
    indices: list[int] = np.flatnonzero(words.among(others)).tolist() if len(others) else []
    return indices
