"""Generating puzzles with the service's dictionaries and limits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from wordsearch.application.services import Services
from wordsearch.generator.recipe import Generated, Recipe, Sources
from wordsearch.generator.series import series
from wordsearch.words.frequencies import letter_weights
from wordsearch.words.offensive import offensive_words


def generate(services: Services, recipe: Recipe) -> Generated:
    """One puzzle. Raises InvalidRequest or WordsDoNotFit for a recipe that can't be met."""
    return next(generate_series(services, recipe, copies=1))


def generate_series(services: Services, recipe: Recipe, copies: int) -> Iterator[Generated]:
    """Different puzzles from one seed. Drawn words repeat only once there are no others."""
    answers = None
    if recipe.words is None:
        dictionary = services.dictionaries.named(recipe.dictionary, recipe.place("dictionary"))
        recipe = replace(recipe, language=recipe.language or dictionary.language)
        answers = services.dictionaries.indexed(dictionary, recipe.spelling).answers
    sources = Sources(offensive_words, letter_weights, answers, services.settings.max_axis)
    return islice(series(recipe, sources), copies)
