"""Puzzles from keywords, with the built-in dictionaries and offensive words."""

from functools import cache
from itertools import islice

import pytest

from wordsearch.errors import InvalidRequest
from wordsearch.generator.recipe import Recipe, Sources
from wordsearch.generator.series import series
from wordsearch.words.dictionaries import built_in
from wordsearch.words.frequencies import letter_weights
from wordsearch.words.offensive import offensive_words


def recipe_of(*, seed=1, **fields):
    """Lists may be given as strings with spaces between their items."""
    for name in fields.keys() & {"words", "exclude", "forbidden", "directions", "mask"}:
        if isinstance(fields[name], str):
            fields[name] = fields[name].split()
    return Recipe(seed=seed, **fields)


@cache
def _spelled(dictionary, spelling):
    return built_in()[dictionary].spelled(spelling)


def puzzles_from(recipe):
    dictionary = None if recipe.words else _spelled(recipe.dictionary, recipe.spelling)
    return series(recipe, Sources(offensive_words, letter_weights, dictionary))


def make(**fields):
    return next(puzzles_from(recipe_of(**fields)))


def make_many(copies, **fields):
    return list(islice(puzzles_from(recipe_of(**fields)), copies))


def refused(kind=InvalidRequest, **fields):
    with pytest.raises(kind) as caught:
        make(**fields)
    return caught.value
