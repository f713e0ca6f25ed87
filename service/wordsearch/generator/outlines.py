"""The cells that a puzzle may use: those asked for, or enough of them for its words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.grid import DIRECTIONS
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Findings, quoted
from wordsearch.generator.levels import LEVELS
from wordsearch.generator.recipe import Recipe
from wordsearch.generator.shapes import BLANK, CELL, SHAPES, mask_of, shape_mask

_SMALLEST_SIDE = 8
_SMALLEST_SHAPE = 15


def check_outline(recipe: Recipe, max_axis: int) -> None:
    """Raises InvalidRequest with every fault in the recipe's size, shape and mask."""
    errors = Findings()
    for field, size in (("width", recipe.width), ("height", recipe.height)):
        if size is not None and not 1 <= size <= max_axis:
            fault = f"The {field} is {size:,}; expected 1 to {max_axis:,} cells."
            errors.add("bad_dimensions", fault, recipe.place(field))
    if recipe.shape is not None and recipe.shape not in SHAPES:
        fault = f"There is no shape {quoted(recipe.shape)}; expected one of {', '.join(SHAPES)}."
        errors.add("unknown_shape", fault, recipe.place("shape"))
    if recipe.mask is not None:
        _check_mask(recipe, recipe.mask, max_axis, errors)
    if errors:
        raise InvalidRequest.of(errors.listed())


def _check_mask(recipe: Recipe, rows: Sequence[str], max_axis: int, errors: Findings) -> None:
    if recipe.shape is not None:
        fault = "There is both a shape and a mask; expected one of them."
        errors.add("bad_mask", fault, recipe.place("mask"))
    width = len(rows[0]) if rows else 0
    for index, row in enumerate(rows):
        if strange := row.strip(CELL + BLANK)[:1]:
            fault = (
                f"The mask has {quoted(strange)}; expected {CELL} for a cell or {BLANK} for none."
            )
            errors.add("bad_mask", fault, recipe.place("mask", index))
        elif len(row) != width:
            fault = f"Row {index + 1} of the mask has {len(row):,} cells; expected {width:,}."
            errors.add("row_length", fault, recipe.place("mask", index))
    if not any(CELL in row for row in rows):
        fault = f"The mask has no cells; expected at least one {CELL}."
        errors.add("bad_mask", fault, recipe.place("mask"))
    for field, asked, size in (
        ("width", recipe.width, width),
        ("height", recipe.height, len(rows)),
    ):
        if size > max_axis:
            fault = f"The mask's {field} is {size:,}; expected at most {max_axis:,} cells."
            errors.add("bad_dimensions", fault, recipe.place("mask"))
        elif asked not in (None, size):
            fault = f"The {field} is {asked:,}; expected the mask's, {size:,}, or none."
            errors.add("bad_dimensions", fault, recipe.place(field))


@dataclass(frozen=True, slots=True)
class Outlines:
    """The outlines that a recipe allows: one, or a range of sizes where it leaves an axis open."""

    recipe: Recipe
    max_axis: int
    at_least: tuple[int, int] = (1, 1)  # width and height

    @property
    def fixed(self) -> bool:
        return self.recipe.mask is not None or None not in (self.recipe.width, self.recipe.height)

    def largest(self) -> Mask:
        return self.with_side(self.max_axis)

    def with_side(self, side: int) -> Mask:
        """The outline with this many cells along each axis that is left open."""
        return self.sized(max(side, self.at_least[0]), max(side, self.at_least[1]))

    def sized(self, width: int, height: int) -> Mask:
        """The outline of this size, except along an axis that the recipe fixes."""
        recipe = self.recipe
        if recipe.mask is not None:
            return mask_of(recipe.mask)
        width, height = recipe.width or width, recipe.height or height
        if recipe.shape is not None:
            return shape_mask(recipe.shape, width, height)
        return np.ones((height, width), np.bool_)

    def growing(self, needs: Sequence[int], longest_word: int) -> Iterator[Mask]:
        """For each number of cells, an outline that has them and a line for the longest word."""
        if self.fixed:
            yield self.largest()
            return
        recipe = self.recipe
        given = recipe.width or recipe.height
        side = (given or _SMALLEST_SHAPE) if recipe.shape else _SMALLEST_SIDE
        side = max(side, min(self.at_least))
        if level := LEVELS.get(recipe.level):
            side = max(level.side, min(self.at_least))
        for cells in needs:
            side = max(side, cells // given if given else isqrt(cells))
            while side < self.max_axis and not self._suits(side, cells, longest_word):
                side += 1 + side // 32
            yield self.with_side(min(side, self.max_axis))
            if side >= self.max_axis:
                return
            side += 1 + side // 5

    def _suits(self, side: int, cells: int, longest_word: int) -> bool:
        outline = self.with_side(side)
        return (
            int(np.count_nonzero(outline)) >= cells
            and longest_line(outline, self.recipe.directions) >= longest_word
        )


def longest_line(outline: Mask, directions: Sequence[str]) -> int:
    """The most cells in a row, without a blank, in any of the directions."""
    height, width = map(int, outline.shape)
    axes = {index // 2 for index, each in enumerate(DIRECTIONS) if each in directions}
    if outline.all():
        lines = (width, height, min(width, height), min(width, height))
        return max(lines[axis] for axis in axes)
    strides = (1, width + 2, width + 3, width + 1)
    flat = np.pad(outline, 1).ravel()
    return max(_longest_run(flat, strides[axis]) for axis in axes)


def _longest_run(flat: Mask, stride: int) -> int:
    lines = np.pad(flat, (0, -len(flat) % stride)).reshape(-1, stride).T
    return int(np.diff(np.flatnonzero(~lines)).max()) - 1
