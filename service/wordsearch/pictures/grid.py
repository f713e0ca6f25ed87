"""Looks for the grid at several sizes and in several colour channels, until two looks agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordsearch.pictures.blobs import find_blobs
from wordsearch.pictures.cells import Pixels, resized
from wordsearch.pictures.extent import grid_of
from wordsearch.pictures.grid_photo import GridPhoto
from wordsearch.pictures.lattice import FEWEST_CELLS, Lattice, find_lattices, look_at
from wordsearch.pictures.seen import SeenGrid

# The longer side, in pixels, at which letters are looked for. The first suits most pictures; the
# smaller ones smooth away speckle and join up large letters, and the larger keeps small ones.
_SEARCH_SIZES = (1100, 700, 2400, 450, 290)
_MOST_ZOOM = 3.0
_READ_WELL = 0.93  # the legibility below which another look may give a better cut
_BEYOND_DOUBT = 0.96  # the legibility from which ink of the other kind is not looked for
_LONGEST_LATTICE = 150
_ONE_SHAPE_SHARE = 0.8  # from which they are dots, or the corners between tiles


class _Search(NamedTuple):
    gray: Pixels
    zoom: float
    is_ink_light: bool = False
    without_rules: bool = False


@dataclass
class Sightings:
    """Every grid that was seen, the largest and clearest first."""

    grids: list[SeenGrid] = field(default_factory=list)

    def consider(self, page: GridPhoto) -> None:
        """Adds the page's grid, if it may be the best again, a better one, or a second puzzle."""
        best, lattice = next(iter(self.grids), None), page.lattice
        share = len(lattice.cells) / best.score if best else 1
        if best and _is_seen_again(best, page):
            self.grids.insert(0, best)
        elif share > 0.6 or (share > 0.25 and lattice.density > 0.8):
            self.grids += filter(None, [_grid_on(page)])
            self.grids.sort(key=lambda each: -each.score)

    def add_typed(self, grid: SeenGrid) -> None:
        """Takes it in place of the others, unless the best is as good: they were mere chance."""
        if best := next(iter(self.grids), None):
            is_as_good = best.is_whole and np.sum(best.legibility > 0.5) >= 0.99 * grid.filled.size
            has_rows_alike = best.filled.shape[1] == grid.filled.shape[1]
            if is_as_good or grid.score < best.score * (1 if has_rows_alike else 0.9):
                return
        self.grids = [grid]

    @property
    def may_lack_columns(self) -> bool:
        """Rows in a proportional font leave gaps, or drift until a cell has half a letter."""
        if not self.is_settled:
            return True
        best = self.grids[0]
        return not (best.is_whole and (best.is_even or best.legibility.min() > 0.5))

    @property
    def is_settled(self) -> bool:
        """Whether the best is clear, and was seen twice."""
        return any(
            self.grids[0].is_clear and self.grids[0].has_cells_of(each) for each in self.grids[1:]
        )

    @property
    def rivals(self) -> list[SeenGrid]:
        """Other readings of the same grid, that are clear too but have another size."""
        best, *others = self.grids
        by_size = {
            each.filled.shape: each
            for each in reversed(others)
            if each.is_clear and best.overlaps(each) and each.score > 0.7 * best.score
        }
        return [each for size, each in by_size.items() if size != best.filled.shape]

    @property
    def has_second_grid(self) -> bool:
        best, *others = self.grids
        return any(
            each.is_clear
            and each.score > max(30, 0.25 * best.score)
            and not best.overlaps(each)
            and each.filled.mean() > 0.97
            for each in others
        )


def look_for_grids(channels: Sequence[Pixels]) -> Sightings:
    sightings = Sightings()
    for search in _searches(channels):
        best = sightings.grids[0] if sightings.grids else None
        is_other_ink = best and best.frames.is_ink_light != search.is_ink_light
        if best and is_other_ink and best.legibility.mean() > _BEYOND_DOUBT:
            continue
        for page in _pages(search):
            sightings.consider(page)
        if sightings.is_settled:
            break
    return sightings


def _searches(channels: Sequence[Pixels]) -> Iterator[_Search]:
    """Every search that may find the grid, the likelier ones first."""
    gray, *colours = channels
    first = min(_MOST_ZOOM, _SEARCH_SIZES[0] / max(gray.shape))
    zooms = [first * size / _SEARCH_SIZES[0] for size in _SEARCH_SIZES]
    zooms = [each for each in zooms if each <= _MOST_ZOOM]
    searches = [_Search(gray, zoom) for zoom in zooms]
    searches += [_Search(each, first) for each in colours]
    searches += [_Search(gray, zoom, without_rules=True) for zoom in zooms if zoom >= first]
    for search in searches:
        yield from (search, search._replace(is_ink_light=True))


def _pages(search: _Search) -> Iterator[GridPhoto]:
    """The two largest lattices that might be the grid."""
    gray, zoom, is_ink_light, without_rules = search
    pixels = resized(gray, zoom)
    blobs = find_blobs(~pixels if is_ink_light else pixels, without_rules=without_rules)
    for lattice in list(filter(_is_plausible, find_lattices(blobs)))[:2]:
        yield GridPhoto(gray, is_ink_light, zoom, blobs, lattice)


def _is_plausible(lattice: Lattice) -> bool:
    """Running text gives lattices too, by chance, but they are full of holes."""
    return bool(lattice.density > 0.25 and np.ptp(lattice.cells) < _LONGEST_LATTICE)


def _is_seen_again(grid: SeenGrid, page: GridPhoto) -> bool:
    """Whether the page's blobs stand in the cells of a well read grid, and need no reading.

    Every row and column must have some, and those elsewhere must be too few for one more.
    """
    if not grid.is_whole or grid.legibility.mean() < _READ_WELL:
        return False
    points, steps = grid.points.reshape(-1, 2), grid.steps.reshape(-1, 2, 2)
    _, has_blob, _ = look_at(points, steps, page.in_picture(page.lattice.points))
    seen = has_blob.reshape(grid.filled.shape)
    has_every_line = min(seen.mean(axis=0).min(), seen.mean(axis=1).min()) > 0.5
    return bool(has_every_line and len(page.lattice.cells) - seen.sum() < min(seen.shape) / 2)


def _grid_on(page: GridPhoto) -> SeenGrid | None:
    if page.has_ink_reversed:
        return None
    page = page.upright().sized()
    grid = grid_of(page)
    if not grid or grid.filled.sum() < FEWEST_CELLS or min(grid.filled.shape) < 3:
        return None
    shapes = grid.outputs.shapes.argmax(axis=1)
    if np.bincount(shapes).max() > _ONE_SHAPE_SHARE * len(shapes):
        return None
    # Running text has letters that all but touch, and gaps between its words.
    return None if page.letter_size[0] > 0.72 and grid.filled.mean() < 0.92 else grid
