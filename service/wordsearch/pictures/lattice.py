"""Finds blobs that stand in rows and columns.

A lattice starts from one blob that has evenly spaced neighbours all round, and grows outwards.
Each new cell's place is predicted from the cells near it alone, so the lattice follows perspective
and the curve of a page, and it needs no frame.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.blobs import SMALLEST_BLOB, Blobs
from wordsearch.pictures.cells import Floats

Integers = NDArray[np.int_]

FEWEST_CELLS = 12
_MOST_BLOBS = 12_000  # of one size; more than that is a texture
_MOST_SEEDS = 6
_TOLERANCE = 0.27  # how far a blob may be from its predicted place, in cells
_BLOCK = np.array([(col, row) for row in (-1, 0, 1) for col in (-1, 0, 1)])


@dataclass(frozen=True, slots=True)
class Lattice:
    """Blobs with their cells, as (column, row). Which way is up is not yet known."""

    cells: Integers
    points: Floats
    members: Integers  # each cell's index among the blobs

    @property
    def density(self) -> float:
        """The share of the cells in its box that have a blob."""
        return float(len(self.cells) / np.prod(np.ptp(self.cells, axis=0) + 1))

    def locate(self, cells: NDArray[np.number]) -> tuple[Floats, Floats]:
        """The points of any cells, and at each the steps to the next column and to the next row.

        Each comes from an affine least-squares fit in which the nearest known cells weigh most.
        """
        known = self.cells.astype(np.float64)
        terms = np.column_stack([known, np.ones(len(known))])
        both = np.column_stack([terms, self.points])
        products = (terms[:, :, None] * both[:, None, :]).reshape(len(known), -1)
        sums = []
        for part in np.array_split(cells, 1 + len(cells) * len(known) // 1_000_000):
            squares = (part[:, :1] - known[:, 0]) ** 2 + (part[:, 1:] - known[:, 1]) ** 2
            nearness = 1 / (1 + squares / 6)
            nearness *= nearness
            sums.append((nearness * nearness) @ products)
        moments = np.concatenate(sums).reshape(-1, 3, 5)
        fits = np.linalg.solve(moments[:, :, :3], moments[:, :, 3:])
        points = np.einsum("ni,nij->nj", cells, fits[:, :2]) + fits[:, 2]
        return points.astype(np.float32), fits[:, :2].astype(np.float32)

    def among(self, cells: Integers) -> tuple[Integers, Integers]:
        """The indexes of the cells that have a blob: among those given, and among its own."""
        given, own = cells @ (1, 1j), self.cells @ (1, 1j)  # each as one number
        return np.intersect1d(given, own, return_indices=True)[1:]

    def within(self, cells: Integers) -> "Lattice":
        """The blobs that are in some of these cells."""
        kept = np.sort(self.among(cells)[1])
        return Lattice(self.cells[kept], self.points[kept], self.members[kept])

    def renumbered(self, matrix: Integers) -> "Lattice":
        """The same blobs, with each (column, row) multiplied by the matrix."""
        return replace(self, cells=self.cells @ matrix)


def find_lattices(blobs: Blobs) -> list[Lattice]:
    """The lattices among the blobs, largest first."""
    lattices = []
    taken = np.zeros(len(blobs.sizes), bool)
    seeds = sorted(_seeds(blobs), key=lambda seed: seed[0])
    for _, members in seeds:
        if taken[members].any():
            continue
        seed = Lattice(_BLOCK, blobs.centres[members], members)
        lattices.append(_without_shear(_grow(seed, blobs)))
        taken[lattices[-1].members] = True
        if len(lattices) == _MOST_SEEDS:
            break
    large = [lattice for lattice in lattices if len(lattice.cells) >= FEWEST_CELLS]
    return sorted(large, key=lambda lattice: -len(lattice.cells))


def blobs_like(blobs: Blobs, size: float) -> Integers:
    """The blobs that could be letters of a grid whose letters have about this size."""
    return np.flatnonzero((blobs.sizes > 0.52 * size) & (blobs.sizes < 1.8 * size))


def look_at(points: Floats, steps: Floats, centres: Floats) -> tuple[Integers, Mask, Integers]:
    """For each cell the nearest of the blobs at `centres`, whether it fits, and those beside it.

    The last are in rows that are padded with -1. A letter of a title or of the list has others
    close beside it, and one of the grid does not.
    """
    nearest = _nearest(points, centres, 6)
    offsets = np.abs((centres[nearest] - points[:, None]) @ _inverse(steps)).max(axis=2)
    beside = np.where((offsets > _TOLERANCE + 0.05) & (offsets < 0.62), nearest, -1)
    best = nearest[np.arange(len(points)), offsets.argmin(axis=1)]
    return best, offsets.min(axis=1) < _TOLERANCE, beside


def _inverse(steps: Floats) -> Floats:
    """The inverse of each 2 × 2 matrix. One that has none gets huge numbers, which fit nothing."""
    a, b, c, d = steps.reshape(-1, 4).T
    determinant = a * d - b * c
    adjugate = np.stack([d, -b, -c, a], axis=1).reshape(-1, 2, 2)
    return np.asarray(adjugate / np.where(determinant, determinant, 1e-6)[:, None, None])


def _nearest(points: Floats, others: Floats, count: int) -> Integers:
    _, nearest = cv2.batchDistance(points, others, cv2.CV_32F, K=min(count, len(others)))
    return np.asarray(nearest, np.int_)


def _seeds(blobs: Blobs) -> Iterator[tuple[float, Integers]]:
    """Blocks of three by three blobs, each with how irregular it is.

    Blobs are taken a size at a time, so that accents and specks are not mistaken for neighbours.
    """
    block = _BLOCK.astype(np.float32)
    for size in SMALLEST_BLOB * 1.45 ** np.arange(0.5, 10):
        alike = np.flatnonzero((blobs.sizes > size / 1.55) & (blobs.sizes < size * 1.55))
        if not FEWEST_CELLS <= len(alike) <= _MOST_BLOBS:
            continue
        points = blobs.centres[alike]
        middles = points[:: 1 + len(points) // 150]
        nearest = _nearest(middles, points, 24)
        around = points[nearest] - middles[:, None]
        lengths = np.linalg.norm(around, axis=2) + 1e-3
        first = around[:, 1]
        crossing = np.abs(first[:, :1] * around[..., 1] - first[:, 1:] * around[..., 0])
        is_across = crossing > 0.75 * lengths * lengths[:, 1:2]
        second = around[np.arange(len(around)), is_across.argmax(axis=1)]
        steps = np.stack([first, second], axis=1)
        x, y = (around @ _inverse(steps)).transpose(2, 0, 1)[:, :, None]
        misses = np.maximum(np.abs(x - block[:, :1]), np.abs(y - block[:, 1:]))
        worst = misses.min(axis=2).max(axis=1)
        spaced = (lengths[:, 1] > 0.45 * size) & (lengths[:, 1] < 7 * size)
        for index in np.flatnonzero((worst < _TOLERANCE + 0.05) & spaced):
            members = alike[nearest[index, misses[index].argmin(axis=1)]]
            yield float(worst[index]), members


def _grow(lattice: Lattice, blobs: Blobs) -> Lattice:
    """Adds ring after ring of cells. Where that stops, it steps over gaps, such as ringed words."""
    reach = 1
    while reach <= 2:
        alike = blobs_like(blobs, float(np.median(blobs.sizes[lattice.members])))
        if len(alike) < len(_BLOCK):
            break
        cells = _frontier(lattice.cells, reach)
        nearest, fits, beside = look_at(*lattice.locate(cells), blobs.centres[alike])
        members = alike[nearest]
        fits &= (beside < 0).all(axis=1) & ~np.isin(members, lattice.members)
        reach = 1 if fits.any() else reach + 1
        members = np.concatenate([lattice.members, members[fits]])
        lattice = Lattice(
            np.concatenate([lattice.cells, cells[fits]]), blobs.centres[members], members
        )
    return lattice


def _frontier(cells: Integers, reach: int) -> Integers:
    """The free cells that lie within `reach` of at least two of these."""
    corner = cells.min(axis=0) - reach
    filled = np.zeros(cells.max(axis=0) - corner + reach + 1, np.uint8)
    filled[tuple((cells - corner).T)] = 1
    window = (2 * reach + 1,) * 2
    near = cv2.boxFilter(filled, -1, window, normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(np.argwhere((near >= 2 * reach) & (filled == 0)) + corner)


def _without_shear(lattice: Lattice) -> Lattice:
    """Seen at a slant, a diagonal can pass for a column. The true axes give the smallest box."""
    steps = lattice.locate(lattice.cells.mean(axis=0, keepdims=True))[1][0]

    def cost(shear: Integers) -> float:
        across, down = np.linalg.inv(shear) @ steps
        slant = abs(across @ down) / (np.linalg.norm(across) * np.linalg.norm(down))
        return float(np.prod(np.ptp(lattice.cells @ shear, axis=0) + 1) * (1 + 2 * slant**2))

    shears = [np.array([[1, a], [b, 1]]) for a, b in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))]
    return lattice.renumbered(min(shears, key=cost))
