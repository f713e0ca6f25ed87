"""Generating puzzles with the toolkit's dictionaries and limits."""

from collections.abc import Iterator
from itertools import islice

import orjson

from wordsearch.findings import finding_objects
from wordsearch.formats.exact.json import puzzle_object
from wordsearch.formats.writing.occurrences import occurrence_objects
from wordsearch.generator.recipe import Generated, Recipe, Sources
from wordsearch.generator.series import series
from wordsearch.toolkit import Toolkit


def generate(toolkit: Toolkit, recipe: Recipe) -> Generated:
    """One puzzle. Raises InvalidRequest or WordsDoNotFit for a recipe that can't be met."""
    return next(generate_series(toolkit, recipe, copies=1))


def generate_series(toolkit: Toolkit, recipe: Recipe, copies: int) -> Iterator[Generated]:
    """Different puzzles from one seed. Drawn words repeat only once there are no others."""
    dictionary = words = None
    if recipe.word_source == "dictionary":
        dictionary = toolkit.dictionaries.named(recipe.dictionary, recipe.place("dictionary"))
        recipe = recipe.using(dictionary)
        words = toolkit.dictionaries.indexed(dictionary, recipe.spelling).answers
    sources = Sources(dictionary, words, toolkit.max_axis)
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
