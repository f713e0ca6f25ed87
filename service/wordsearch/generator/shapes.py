"""Named shapes, and masks: which cells of a rectangle belong to a puzzle.

A shape tells which points of the square from -1 to 1 are inside it, with y up. It is stretched
to the grid.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Mask

Axis = NDArray[np.float64]
ShapeFormula = Callable[[Axis, Axis], Mask]

CELL, BLANK = "#", "."


def _polygon(*corners: tuple[float, float]) -> ShapeFormula:
    def inside(x: Axis, y: Axis) -> Mask:
        odd = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.bool_)
        for (x0, y0), (x1, y1) in zip(corners, (*corners[1:], corners[0]), strict=True):
            if y0 != y1:
                odd ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
        return odd

    return inside


def _oval(x0: float, y0: float, half_width: float, half_height: float) -> ShapeFormula:
    return lambda x, y: ((x - x0) / half_width) ** 2 + ((y - y0) / half_height) ** 2 <= 1


def _joined(*parts: ShapeFormula) -> ShapeFormula:
    return lambda x, y: np.logical_or.reduce([part(x, y) for part in parts])


def _cut(whole: ShapeFormula, hole: ShapeFormula) -> ShapeFormula:
    return lambda x, y: whole(x, y) & ~hole(x, y)


def _mirrored(*right_half: ShapeFormula) -> ShapeFormula:
    return lambda x, y: _joined(*right_half)(np.abs(x), y)


def _symmetric(*right_side: tuple[float, float]) -> ShapeFormula:
    """A polygon, given by the corners of its right side from top to bottom."""
    return _mirrored(_polygon((-1, right_side[0][1]), *right_side, (-1, right_side[-1][1])))


def _fish_body(x: Axis, y: Axis) -> Mask:
    return np.abs(y) <= 0.68 * (1 - ((x + 0.2) / 0.84) ** 2)


_CIRCLE = _oval(0, 0, 1, 1)

# Tips are blunt, so that they still get a cell in a small grid.
SHAPES: dict[str, ShapeFormula] = {
    "arrow": _symmetric((0.05, 1), (1.05, 0), (0.42, 0), (0.42, -1)),
    "butterfly": _mirrored(
        _oval(0.58, 0.5, 0.44, 0.52),
        _oval(0.5, -0.58, 0.37, 0.44),
        _polygon((0, 0.3), (0.6, 0.5), (0.6, -0.5), (0, -0.42)),
    ),
    "cat": _mirrored(_oval(0, -0.2, 1, 0.8), _polygon((0.15, 0.5), (0.9, 1.1), (0.95, 0))),
    "circle": _CIRCLE,
    "cross": _symmetric((0.36, 1), (0.36, 0.36), (1, 0.36), (1, -0.36), (0.36, -0.36), (0.36, -1)),
    "diamond": _symmetric((0.04, 1), (1.04, 0), (0.04, -1)),
    "fish": _joined(_fish_body, _polygon((0.25, 0), (1, 0.65), (1, -0.65))),
    "heart": _mirrored(
        _oval(0.5, 0.48, 0.52, 0.52),
        _polygon((0, 0.45), (0.92, 0.17), (0.55, -0.4), (0.03, -1), (0, -1)),
    ),
    "hexagon": _symmetric((0.5, 1), (1.03, 0), (0.5, -1)),
    "hourglass": _symmetric((1, 1), (1, 0.8), (0.22, 0), (1, -0.8), (1, -1)),
    "house": _symmetric(
        (0.05, 1), (1.05, 0), (0.7, 0), (0.7, -1), (0.18, -1), (0.18, -0.5), (0, -0.5), (0, -1)
    ),
    "moon": _cut(_oval(0, 0, 1.02, 1.02), _oval(0.5, 0.32, 0.78, 0.78)),
    "octagon": _symmetric((0.44, 1), (1, 0.44), (1, -0.44), (0.44, -1)),
    "ring": _cut(_CIRCLE, _oval(0, 0, 0.42, 0.42)),
    "star": _mirrored(
        _polygon(
            *((0, 1), (0.07, 1), (0.3, 0.34), (1.12, 0.34)),
            *((0.5, -0.24), (0.72, -1.08), (0, -0.58)),
        )
    ),
    "tree": _symmetric(
        *((0.04, 1), (0.55, 0.5), (0.27, 0.5), (0.85, 0), (0.45, 0)),
        *((1.1, -0.67), (0.18, -0.67), (0.18, -1)),
    ),
    "triangle": _symmetric((0.06, 1), (1.04, -1)),
}


@lru_cache(maxsize=32)
def shape_mask(name: str, width: int, height: int) -> Mask:
    """The cells that the shape covers by half or more."""
    samples = 4 if width * height <= 128 * 128 else 1
    x, y = (np.arange(1 - n, n, 2) / n for n in (width * samples, height * samples))
    inside = SHAPES[name](x[None, :], -y[:, None])
    covered = inside.reshape(height, samples, width, samples).sum(axis=(1, 3))
    mask: Mask = 2 * covered >= samples * samples
    mask.flags.writeable = False
    return mask


def mask_of(rows: Sequence[str]) -> Mask:
    """The mask that equally long rows of `#` and `.` pick."""
    marks = np.frombuffer("".join(rows).encode(), np.uint8)
    mask: Mask = marks.reshape(len(rows), -1) == ord(CELL)
    return mask


def rows_of(mask: Mask) -> list[str]:
    return ["".join(CELL if inside else BLANK for inside in row) for row in mask.tolist()]
