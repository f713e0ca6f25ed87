"""Turns a full board into a Puzzle, and checks it against what the solver finds in it."""

import unicodedata

import numpy as np

from wordsearch.core.alphabet import NO_LETTER, Alphabet, Indices, alphabet_of, encode
from wordsearch.core.grid import Grid
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Finding, Findings, excerpt
from wordsearch.generator.arranging import Outcome
from wordsearch.generator.board import NOBODY, Ints
from wordsearch.generator.ingredients import Ingredients
from wordsearch.generator.recipe import Recipe
from wordsearch.generator.watchlist import numbered
from wordsearch.limits import MAX_PAGE_CELLS


def puzzle_of(recipe: Recipe, ingredients: Ingredients, outcome: Outcome, listed: Ints) -> Puzzle:
    """`listed` holds the board's placed words, in the order of the puzzle's list."""
    words = outcome.words.take(listed)
    labels = ingredients.stock.labels
    return Puzzle(
        _grid(outcome, words.alphabet, ingredients.message.alphabet, tuple(outcome.filler)),
        words,
        {word: labels[word] for word in words if word in labels},
        unicodedata.normalize("NFC", recipe.title) if recipe.title else None,
        recipe.language,
        next(iter(ingredients.message), None),
        recipe.digits,
        recipe.accents,
    )


def _grid(outcome: Outcome, *alphabets: Alphabet) -> Grid:
    letter_of: dict[int, str] = {}
    for alphabet in alphabets:
        letter_of.update(zip(numbered(alphabet).tolist(), alphabet, strict=True))
    cells = outcome.board.rectangle(outcome.board.cells)
    numbers = np.unique(cells)
    letters = [letter_of.get(number, NO_LETTER) for number in numbers.tolist()]
    alphabet = alphabet_of(letters)
    return Grid(alphabet, encode(letters, alphabet)[np.searchsorted(numbers, cells)])


def check_copies(
    recipe: Recipe, outcome: Outcome, listed: Ints, found: Occurrences
) -> tuple[Finding, ...]:
    """Assert that each word has one place of its own, and warn of copies inside other words."""
    hosts = _hosts(outcome, found)
    is_copy = hosts != listed[found.word_indices]
    if NOBODY in hosts or not np.array_equal(found.word_indices[~is_copy], range(len(listed))):
        raise AssertionError("A generated puzzle has a word too seldom or too often.")
    if found.lengths[is_copy].sum() > MAX_PAGE_CELLS:
        fault = (
            f"The words lie inside one another {is_copy.sum():,} times; "
            f"expected copies of at most {MAX_PAGE_CELLS:,} letters in all."
        )
        raise InvalidRequest.at("too_many_occurrences", fault, recipe.place("words"))

    def warning(inner: int, host: int) -> Finding:
        word = found.words[inner]
        message = (
            f"{excerpt(word)} can also be read inside {excerpt(outcome.words[host])}; "
            "it has a place of its own too."
        )
        return Finding("word_inside_word", message, word=word)

    host_of = dict(zip(found.word_indices[is_copy].tolist(), hosts[is_copy].tolist(), strict=True))
    warnings = Findings()
    warnings.extend(map(warning, host_of, host_of.values()), len(host_of))
    return warnings.listed()


def _hosts(outcome: Outcome, found: Occurrences) -> Indices:
    """For each occurrence, the placed word that it lies wholly inside, or NOBODY."""
    owners = outcome.board.rectangle(outcome.board.owners)
    axes = found.directions // 2
    at_start = owners[found.rows, found.cols]
    first, last = at_start[np.arange(len(found)), axes], owners[(*found.endpoints(), axes)]
    return np.where(
        found.lengths == 1, at_start.max(axis=1), np.where(first == last, first, NOBODY)
    )
