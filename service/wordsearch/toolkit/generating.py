"""Generating puzzles with the toolkit's dictionaries and limits."""

from collections.abc import Iterator, Sequence

import orjson

from wordsearch.findings import finding_objects
from wordsearch.formats.exact.json import puzzle_object
from wordsearch.formats.writing.occurrences import occurrence_objects
from wordsearch.generator.mending import Earlier, with_same_grid
from wordsearch.generator.recipe import Generated, Recipe, Sources
from wordsearch.generator.series import series
from wordsearch.toolkit import Toolkit


def generate(toolkit: Toolkit, recipe: Recipe, earlier: Sequence[Earlier] = ()) -> Generated:
    """One puzzle. Raises InvalidRequest or WordsDoNotFit for a recipe that can't be met."""
    return next(generate_series(toolkit, recipe, 1, earlier))


def generate_series(
    toolkit: Toolkit, recipe: Recipe, copies: int, earlier: Sequence[Earlier] = ()
) -> Iterator[Generated]:
    """Different puzzles from one seed. Drawn words repeat only once there are no others.

    The first copies keep the grids of the `earlier` puzzles, if only their texts differ.
    """
    dictionary = words = None
    if recipe.word_source == "dictionary":
        dictionary = toolkit.dictionaries.named(recipe.dictionary, recipe.place("dictionary"))
        recipe = recipe.using(dictionary)
        earlier = [Earlier(puzzle, before.using(dictionary)) for puzzle, before in earlier]
        words = toolkit.dictionaries.indexed(dictionary, recipe.spelling).answers
    sources = Sources(dictionary, words, toolkit.max_axis)
    fresh = enumerate(series(recipe, sources))
    for copy in range(copies):
        kept = with_same_grid(recipe, earlier[copy], sources) if copy < len(earlier) else None
        yield kept or next(made for index, made in fresh if index == copy)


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
