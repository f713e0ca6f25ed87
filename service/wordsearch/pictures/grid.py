"""From a picture's pixels to the chances of each letter in each cell of its grid."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from wordsearch.pictures.alphabets import ALPHABETS
from wordsearch.pictures.blobs import find_blobs
from wordsearch.pictures.cells import Floats, Pixels
from wordsearch.pictures.extent import Extent, find_extent
from wordsearch.pictures.grid_photo import GridPhoto, resized
from wordsearch.pictures.lattice import FEWEST_CELLS, Lattice, find_lattices
from wordsearch.pictures.letters import averaged, classify

# The longer side, in pixels, at which letters are looked for. The first suits most pictures; the
# smaller ones smooth away speckle and join up large letters, and the larger keeps small ones.
_SEARCH_SIZES = (1100, 550, 2400, 300)
_MOST_ZOOM = 2.0
_LONGEST_LATTICE = 150


@dataclass(frozen=True, slots=True)
class SeenGrid:
    page: GridPhoto
    extent: Extent

    @property
    def legibility(self) -> Floats:
        """For each cell, the chance of its likeliest letter, or of a foreign one."""
        outputs = self.extent.outputs
        best = max((outputs.of(each).max(axis=1) for each in ALPHABETS), key=np.sum)
        return max(best, outputs.foreign, key=np.sum)

    @property
    def score(self) -> float:
        """About how many cells were read, with a cost for every gap."""
        filled = self.extent.filled
        return float((0.5 + self.legibility).sum() / 1.5 * filled.mean() ** 0.5)

    @property
    def is_running_text(self) -> bool:
        """Whether its letters all but touch, and it has gaps, as there are between words."""
        return bool(self.page.letter_size[0] > 0.72 and self.extent.filled.mean() < 0.92)

    @property
    def has_rival(self) -> bool:
        """Whether another lattice is large and full enough to be a second puzzle."""
        return any(
            len(other.cells) >= max(36, 0.3 * len(self.page.lattice.cells))
            and len(other.cells) >= 0.8 * np.prod(np.ptp(other.cells, axis=0) + 1)
            and not np.isin(other.members, self.page.lattice.members).any()
            for other in self.page.others
        )

    @property
    def is_convincing(self) -> bool:
        """Whether a search at other sizes, or for light letters, could hardly do better."""
        filled = self.extent.filled
        clear = np.mean(self.legibility > 0.8) > 0.95
        return bool(clear and filled.all() and min(filled.shape) >= 5)


def find_grid(gray: Pixels) -> SeenGrid | None:
    """The largest and clearest grid in the picture."""
    best: SeenGrid | None = None
    for page in _pages(gray):
        if best and len(page.lattice.cells) < 0.7 * best.score:
            continue
        page = page.upright().sized()
        extent = find_extent(page)
        if extent is None or extent.filled.sum() < FEWEST_CELLS or min(extent.filled.shape) < 3:
            continue
        seen = SeenGrid(page, extent)
        if seen.is_running_text:
            continue
        if best is None or seen.score > best.score:
            best = seen
        if best.is_convincing:
            break
    return best and _with_second_look(best)


def _with_second_look(grid: SeenGrid) -> SeenGrid:
    """Cells that are not quite clear are cut smaller and larger too, which evens out bad luck.

    A blurred grid is left as it is: there the size is one of the few clues to a letter.
    """
    page, extent = grid.page, grid.extent
    unclear = grid.legibility < 0.98
    if unclear.any() and np.median(grid.legibility) > 0.8:
        cells = np.argwhere(extent.filled)[unclear, ::-1] + extent.corner
        views = [classify(page.cut(cells, zoom=zoom)) for zoom in (0.88, 1, 1.1)]
        for head, better in zip(extent.outputs, averaged(views), strict=True):
            head[unclear] = better
    return grid


def _pages(gray: Pixels) -> Iterator[GridPhoto]:
    """Every lattice that might be the grid, the likelier ones first."""
    dark_ink_first = [gray, np.asarray(cv2.bitwise_not(gray), np.uint8)]
    zooms = dict.fromkeys(min(_MOST_ZOOM, size / max(gray.shape)) for size in _SEARCH_SIZES)
    for zoom in zooms:
        for pixels in dark_ink_first:
            blobs = find_blobs(resized(pixels, zoom))
            lattices = list(filter(_is_plausible, find_lattices(blobs)))
            for lattice in lattices[:2]:
                others = [each for each in lattices if each is not lattice]
                yield GridPhoto(pixels, zoom, blobs, lattice, others)


def _is_plausible(lattice: Lattice) -> bool:
    """Running text gives lattices too, by chance, but they are full of holes."""
    sides = np.ptp(lattice.cells, axis=0) + 1
    return bool(len(lattice.cells) > 0.25 * sides.prod() and sides.max() <= _LONGEST_LATTICE)
