"""Runs each of the generator's kernels once."""

import numpy as np

from wordsearch.core.answers import Answers
from wordsearch.core.grid import DIRECTIONS
from wordsearch.core.wordlist import WordList
from wordsearch.generator import beam
from wordsearch.generator.canvas import UNPLACED, empty_canvas, lift_clashing, move, restore
from wordsearch.generator.filling import add_decoys
from wordsearch.generator.placing import CLOSE, EVERY_DIRECTION, NEAREST, pack, place_near
from wordsearch.generator.random_source import seeded
from wordsearch.generator.recipe import Recipe, Sources
from wordsearch.generator.series import series
from wordsearch.generator.watchlist import NOTHING_WATCHED


def warm_up() -> None:
    words = WordList.of(["ABC"])
    recipe = Recipe(count=1, seed=1, language="en", hidden_message="z")
    next(series(recipe, Sources(dictionary_words=Answers(words, {}))))

    # The rest are not called for so simple a puzzle.
    outline, watched, rng = np.ones((1, 3), np.bool_), NOTHING_WATCHED.plus(words), seeded(1)
    canvas = empty_canvas(
        outline, words, watched, DIRECTIONS, reserved=0, exact=False, may_cross=True
    )
    place_near(canvas, 0, 0, EVERY_DIRECTION, CLOSE, NEAREST, rng)
    lift_clashing(canvas)
    restore(canvas, canvas.spots.copy())
    add_decoys(canvas, rng)
    move(canvas, 0, UNPLACED)
    pack(canvas, 3, 0, 0, rng)
    beam.search(canvas, 1, rng, 0)
