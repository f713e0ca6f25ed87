"""Words and sizes for a puzzle whose hidden message takes every leftover cell.

The words must cover all the other cells. They can cover fewer cells than they have letters, by
crossing, but never more. So a size suits them if it needs a few crossings, and not too many.
"""

from collections.abc import Iterator

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.generator.outlines import Outlines, longest_line
from wordsearch.generator.recipe import Recipe

# Crossings, as a share of the words' letters
_EASIEST_CROSSINGS = 0.08
_MOST_CROSSINGS = 0.25

_SQUARENESS = 0.25  # the weight of an oblong size, against that of an awkward share of crossings
_MOST_ASPECT = 8


def letters_to_cover(recipe: Recipe, cells: int) -> int:
    """How many letters words should have in all, to cover that many cells most easily."""
    return cells if recipe.overlap == "avoid" else int(cells / (1 - _EASIEST_CROSSINGS))


def suits(recipe: Recipe, lengths: np.ndarray, outline: Mask, message_length: int) -> bool:
    """Whether words of these lengths might cover all that the message leaves of the outline."""
    letters = int(lengths.sum())
    crossings = letters - (np.count_nonzero(outline) - message_length)
    most = 0 if recipe.overlap == "avoid" else _MOST_CROSSINGS * letters
    return bool(
        0 <= crossings <= most and lengths.max() <= longest_line(outline, recipe.directions)
    )


def suitable_outlines(
    outlines: Outlines, lengths: np.ndarray, message_length: int
) -> Iterator[Mask]:
    """Outlines that suit words of these lengths, the squarest and easiest first."""
    recipe, letters = outlines.recipe, int(lengths.sum())
    if outlines.fixed:
        candidates = iter([outlines.largest()])
    else:
        easiest = letters**2 / letters_to_cover(recipe, letters) + message_length
        share = outlines.sized(24, 24).mean()  # of its rectangle that a shape covers
        widths, heights = (
            np.array([given]) if given else np.arange(1, outlines.max_axis + 1)
            for given in (recipe.width, recipe.height)
        )
        width, height = (each.ravel() for each in np.meshgrid(widths, heights))
        aspect = np.maximum(width, height) / np.minimum(width, height)
        misfit = np.abs(width * height * share - easiest) / letters
        scores = misfit + _SQUARENESS * np.minimum(aspect - 1, _MOST_ASPECT)
        near = np.flatnonzero(misfit <= _MOST_CROSSINGS)
        best = near[np.argsort(scores[near], kind="stable")][:200]
        candidates = (outlines.sized(int(width[at]), int(height[at])) for at in best)
    return (each for each in candidates if suits(recipe, lengths, each, message_length))
