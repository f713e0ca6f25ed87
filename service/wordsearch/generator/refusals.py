"""Why a recipe can't be met, in words that say what to change."""

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidRequest, WordsDoNotFit
from wordsearch.findings import Finding, Findings, excerpt, quoted
from wordsearch.generator.arranging import Outcome
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.outlines import Outlines, longest_line
from wordsearch.generator.recipe import Recipe

_NAMED_WORDS = 5
_SHOWN_LETTERS = 12


def too_few_words(recipe: Recipe, available: int) -> InvalidRequest:
    from_dictionary = recipe.word_source == "dictionary"
    source = f"The dictionary {recipe.dictionary}" if from_dictionary else "The list"
    fault = f"{source} gives {available:,} words that can be used together; expected "
    if not available:
        return InvalidRequest.at("too_few_words", f"{fault}some.", recipe.place(recipe.word_source))
    fault += f"{recipe.count:,}, or a lower count."
    return InvalidRequest.at("too_few_words", fault, recipe.place("count"))


def message_too_long(recipe: Recipe, letters: int, free_cells: int) -> InvalidRequest:
    fault = (
        f"The hidden message has {letters:,} letters, but at most {max(free_cells, 0):,} cells "
        "can stay free of words; expected a shorter message or a larger grid."
    )
    return InvalidRequest.at("message_too_long", fault, recipe.place("hidden_message"))


def message_does_not_fill(outlines: Outlines, words: WordList, letters: int) -> InvalidRequest:
    """No arrangement was found in which the message, of that many letters, is all that is left."""
    recipe, outline = outlines.recipe, outlines.largest()
    least_left = int(np.count_nonzero(outline)) - int(words.lengths.sum())
    line = longest_line(outline, recipe.directions)
    fault = f"The hidden message has {letters:,} letters, "
    if words.lengths.max() > line:
        fault = (
            f"{excerpt(words[int(words.lengths.argmax())])} is longer than the longest line in "
            f"the allowed directions, which has {line:,} cells; expected a larger grid."
        )
    elif outlines.fixed and least_left > letters:
        fault += (
            f"but the words leave at least {least_left:,} cells of {_size(outline)}; "
            "expected a longer message, more words or a smaller grid."
        )
    else:
        advice = "a larger grid, fewer words" if outlines.fixed else "a word more or less"
        fault += (
            "and no arrangement of the words was found that leaves just that many cells; "
            f"expected {advice}, or a message of another length."
        )
    return InvalidRequest.at("message_does_not_fill", fault, recipe.place("exact_message"))


def cannot_complete(recipe: Recipe, ingredients: Ingredients, outcome: Outcome) -> InvalidRequest:
    """The words are in, but the message or the filler always spells what it must not."""
    if outcome.message_stuck_at is not None:
        up_to = ingredients.message.spelled.letters(0)[: outcome.message_stuck_at + 1]
        fault = (
            f"At {quoted(''.join(up_to[-_SHOWN_LETTERS:]))}, the hidden message spells a listed, "
            "forbidden or offensive word, forwards or backwards; expected other wording."
        )
        return InvalidRequest.at("message_spells_word", fault, recipe.place("hidden_message"))
    advice = "another filler" if recipe.filler == "words" else "fewer short words"
    fault = (
        f"Filler from the letters {quoted(''.join(outcome.filler))} always spells a listed word "
        f"again, or a forbidden or offensive one; expected {advice}, or fewer forbidden words."
    )
    return InvalidRequest.at("cannot_fill", fault, recipe.place("filler"))


def do_not_fit(
    recipe: Recipe, outcome: Outcome, outline: Mask, working: Mask | None, max_axis: int
) -> WordsDoNotFit:
    left = outcome.words.take(np.flatnonzero(~outcome.placed))
    names = list(left)
    line = longest_line(outline, recipe.directions)

    def explain(word: str, length: int) -> Finding:
        reason = (
            f"has {length:,} letters, but the longest line in the allowed directions has {line:,}"
            if length > line
            else "found no room"
        )
        return Finding("word_does_not_fit", f"{excerpt(word)} {reason}.", word=word)

    if working is None:
        advice = f"No size up to {max_axis} x {max_axis} was found that works; use fewer words."
    else:
        unmasked = " without the mask" if recipe.mask else ""
        advice = f"A size that works is {_size(working)}{unmasked}."
    findings = Findings()
    findings.extend(map(explain, names, left.lengths.tolist()), len(names))
    if working is not None:
        findings.add("size_that_works", advice)

    reserved = outcome.canvas.reserved
    beside = f" beside a hidden message of {reserved:,} letters" if reserved else ""
    more = f" and {len(names) - _NAMED_WORDS:,} more" if len(names) > _NAMED_WORDS else ""
    listed = ", ".join(map(excerpt, names[:_NAMED_WORDS])) + more
    detail = f"There is no room for {listed} in {_size(outline)}{beside}. {advice}"
    return WordsDoNotFit(detail, findings.listed())


def _size(outline: Mask) -> str:
    height, width = outline.shape
    return f"{width} x {height}"
