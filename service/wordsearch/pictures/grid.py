"""Looks for the grid at several sizes and in several colour channels, until two looks agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordsearch.pictures.blobs import find_blobs
from wordsearch.pictures.cells import Pixels, resized
from wordsearch.pictures.extent import grid_of
from wordsearch.pictures.grid_photo import GridPhoto
from wordsearch.pictures.lattice import FEWEST_CELLS, Lattice, find_lattices
from wordsearch.pictures.seen import SeenGrid

# The longer side, in pixels, at which letters are looked for. The first suits most pictures; the
# smaller ones smooth away speckle and join up large letters, and the larger keeps small ones.
_SEARCH_SIZES = (1100, 700, 2400, 450, 290)
_MOST_ZOOM = 3.0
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

    def add(self, grid: SeenGrid) -> None:
        self.grids = sorted([*self.grids, grid], key=lambda each: -each.score)

    def is_worth_reading(self, lattice: Lattice) -> bool:
        """Whether it may be the best grid again, a better one, or a second puzzle."""
        share = len(lattice.cells) / self.grids[0].score if self.grids else 1
        return share > 0.6 or (share > 0.25 and lattice.density > 0.8)

    def add_typed(self, grid: SeenGrid) -> None:
        """Takes it in place of the others, unless the best is as good: they were mere chance."""
        if best := next(iter(self.grids), None):
            is_whole = best.is_full and np.sum(best.legibility > 0.5) >= 0.99 * grid.filled.size
            has_rows_alike = best.filled.shape[1] == grid.filled.shape[1]
            if is_whole or grid.score < best.score * (1 if has_rows_alike else 0.9):
                return
        self.grids = [grid]

    @property
    def may_lack_columns(self) -> bool:
        """False for a large, full and settled grid whose letters keep to their columns."""
        if not self.is_settled:
            return True
        best = self.grids[0]
        return not (best.is_even and best.is_full and best.score > 60)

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
            if sightings.is_worth_reading(page.lattice) and (grid := _grid_on(page)):
                sightings.add(grid)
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
