"""Why a recipe can't be met, in words that say what to change."""

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.errors import InvalidRequest, WordsDoNotFit
from wordsearch.findings import Finding, Findings, excerpt, quoted
from wordsearch.generator.arranging import Outcome
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.outlines import longest_line
from wordsearch.generator.recipe import Recipe

_NAMED_WORDS = 5
_SHOWN_LETTERS = 12


def too_few_words(recipe: Recipe, available: int) -> InvalidRequest:
    source = "The list" if recipe.words is not None else f"The dictionary {recipe.dictionary}"
    fault = f"{source} gives {available:,} words that can be used together; expected "
    if not available:
        return InvalidRequest.at("too_few_words", f"{fault}some.", recipe.place("dictionary"))
    fault += f"{recipe.count:,}, or a lower count."
    return InvalidRequest.at("too_few_words", fault, recipe.place("count"))


def message_too_long(recipe: Recipe, letters: int, free_cells: int) -> InvalidRequest:
    fault = (
        f"The hidden message has {letters:,} letters, but at most {max(free_cells, 0):,} cells "
        "can stay free of words; expected a shorter message or a larger grid."
    )
    return InvalidRequest.at("message_too_long", fault, recipe.place("hidden_message"))


def cannot_complete(recipe: Recipe, ingredients: Ingredients, outcome: Outcome) -> InvalidRequest:
    """The words are in, but the message or the filler always spells what it must not."""
    if outcome.message_stuck_at is not None:
        up_to = ingredients.message.letters(0)[: outcome.message_stuck_at + 1]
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

    reserved = outcome.board.reserved
    beside = f" beside a hidden message of {reserved:,} letters" if reserved else ""
    more = f" and {len(names) - _NAMED_WORDS:,} more" if len(names) > _NAMED_WORDS else ""
    listed = ", ".join(map(excerpt, names[:_NAMED_WORDS])) + more
    detail = f"There is no room for {listed} in {_size(outline)}{beside}. {advice}"
    return WordsDoNotFit(detail, findings.listed())


def _size(outline: Mask) -> str:
    height, width = outline.shape
    return f"{width} x {height}"
