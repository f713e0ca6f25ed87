"""Generating puzzles with the toolkit's dictionaries and limits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import orjson

from wordsearch.findings import finding_objects
from wordsearch.formats.json import puzzle_object
from wordsearch.formats.json_occurrences import occurrence_objects
from wordsearch.generator.recipe import Generated, Recipe, Sources
from wordsearch.generator.series import series
from wordsearch.toolkit import Toolkit
from wordsearch.words.frequencies import letter_weights
from wordsearch.words.offensive import offensive_words


def generate(toolkit: Toolkit, recipe: Recipe) -> Generated:
    """One puzzle. Raises InvalidRequest or WordsDoNotFit for a recipe that can't be met."""
    return next(generate_series(toolkit, recipe, copies=1))


def generate_series(toolkit: Toolkit, recipe: Recipe, copies: int) -> Iterator[Generated]:
    """Different puzzles from one seed. Drawn words repeat only once there are no others."""
    answers = None
    if recipe.words is None:
        dictionary = toolkit.dictionaries.named(recipe.dictionary, recipe.place("dictionary"))
        recipe = replace(recipe, language=recipe.language or dictionary.language)
        answers = toolkit.dictionaries.indexed(dictionary, recipe.spelling).answers
    sources = Sources(offensive_words, letter_weights, answers, toolkit.max_axis)
    return islice(series(recipe, sources), copies)


def generated_json(generated: Generated) -> bytes:
    return orjson.dumps(
        {
            "puzzle": puzzle_object(generated.puzzle),
            "occurrences": occurrence_objects(generated.occurrences),
            "seed": generated.seed,
            "unplaced": generated.unplaced,
            "word_classes": generated.word_classes,
            "warnings": finding_objects(generated.warnings),
        }
    )
