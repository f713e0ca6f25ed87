"""Giving an earlier puzzle another title or other clues, and keeping its grid."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wordsearch.core.coverage import answer_key
from wordsearch.core.grid import DIRECTIONS
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.scan import solve
from wordsearch.generator.finishing import puzzle_of, title_of
from wordsearch.generator.ingredients import gather
from wordsearch.generator.recipe import Generated, Recipe, Sources
from wordsearch.generator.shapes import rows_of


class Earlier(NamedTuple):
    """A puzzle, and the recipe that made it."""

    puzzle: Puzzle
    recipe: Recipe


def with_same_grid(recipe: Recipe, earlier: Earlier, sources: Sources) -> Generated | None:
    """The earlier grid under the recipe's texts, unless the recipe has other words or settings."""
    old, before = earlier
    if recipe.seed is None:
        before = replace(before, seed=None)
    if _settings(recipe) != _settings(before):
        return None
    seed = earlier.recipe.seed or 0
    if _wording(recipe) == _wording(before):
        puzzle = replace(old, title=title_of(recipe))
        return Generated(puzzle, solve(puzzle), seed, (), {}, ())
    now, then = gather(recipe, sources), gather(before, sources)
    words = now.stock.words.take(np.flatnonzero(now.stock.words.among(old.words)))
    if len(words) < len(old.words) or now.words_by_use() != then.words_by_use():
        return None
    puzzle = puzzle_of(recipe, now, old.grid, words)
    return Generated(puzzle, solve(puzzle), seed, (), {}, now.warnings)


def request_like(puzzle: Puzzle, found: Occurrences) -> dict[str, Any]:
    """The fields of a request for such a puzzle, as far as the puzzle shows them."""
    grid, secret = puzzle.grid, set(puzzle.secret_words)
    size = {"width": grid.width, "height": grid.height}
    used = np.unique(answer_key(found).directions).tolist()
    fields = {
        "title": puzzle.title,
        "words": [puzzle.label(word) for word in puzzle.words if word not in secret],
        "clues": {puzzle.label(word): clue for word, clue in puzzle.clues.items()},
        "secret_words": list(map(puzzle.label, puzzle.secret_words)),
        **(size if grid.codes.all() else {"mask": rows_of(grid.codes != 0)}),
        "directions": [DIRECTIONS[each].value for each in used],
        "hidden_message": puzzle.message_label or puzzle.hidden_message,
        "message_direction": puzzle.message_direction,
        "language": puzzle.language,
        "accents": puzzle.accents,
        "digits": puzzle.digits,
        "seed": 1,
    }
    return {name: value for name, value in fields.items() if value}


def _settings(recipe: Recipe) -> Recipe:
    """All that decides the grid besides the words."""
    texts: dict[str, Any] = {"title": None, "word_list": None, "clues": {}, "secret_words": ()}
    return replace(
        recipe,
        **texts,
        words=None if recipe.word_source == "dictionary" else (),
        directions=sorted(recipe.directions),
        pointer="",
        places={},
    )


def _wording(recipe: Recipe) -> tuple[object, ...]:
    return recipe.words, recipe.word_list, recipe.clues, recipe.secret_words
