"""Puzzles from keywords, with the built-in dictionaries and offensive words."""

from functools import cache
from itertools import islice

import pytest

from tests.generator.promises import check_promises
from wordsearch.errors import InvalidRequest
from wordsearch.generator.recipe import Sources
from wordsearch.generator.series import series
from wordsearch.schemas import generating
from wordsearch.words.dictionaries import built_in


def recipe_of(*, seed=1, **fields):
    """Lists may be given as strings with spaces between their items."""
    lists = {"words", "secret_words", "exclude", "forbidden", "directions", "mask"}
    for name in fields.keys() & lists:
        if isinstance(fields[name], str):
            fields[name] = fields[name].split()
    lists = {name: list(value) for name, value in fields.items() if isinstance(value, tuple)}
    return generating.recipe_of(fields | lists | {"seed": seed})


@cache
def _spelled(dictionary, spelling):
    return built_in()[dictionary].spelled(spelling)


def puzzles_from(recipe):
    if recipe.word_source != "dictionary":
        return series(recipe, Sources())
    dictionary = built_in()[recipe.dictionary]
    recipe = recipe.using(dictionary)
    return series(recipe, Sources(dictionary, _spelled(recipe.dictionary, recipe.spelling)))


def make(**fields):
    return next(puzzles_from(recipe_of(**fields)))


def make_many(copies, **fields):
    return list(islice(puzzles_from(recipe_of(**fields)), copies))


def check(**fields):
    """A puzzle that has been held to every promise."""
    recipe = recipe_of(**fields)
    made = next(puzzles_from(recipe))
    check_promises(recipe, made)
    return made


def refused(kind=InvalidRequest, **fields):
    with pytest.raises(kind) as caught:
        make(**fields)
    return caught.value
