"""Shows the page around a grid as from straight above, which is how lines of text are read."""

from typing import NamedTuple

import cv2
import numpy as np

from wordsearch.pictures.cells import Floats, Pixels, resized
from wordsearch.pictures.seen import SeenGrid

_LETTER_HEIGHT = 26  # pixels that a letter of the grid takes up in the view
_REACH = 2.0  # how far from the grid text is looked for, in lengths of its longer side
_SHORTEST_SIDE = 15  # in cells; a smaller grid counts as this long, since its list is no nearer
_MOST_VIEW_PIXELS = 6_000_000


class Edges(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def gaps_to(self, other: "Edges") -> tuple[float, float]:
        """Across and down. Where the two overlap, the gap is negative."""
        return (
            max(self.left - other.right, other.left - self.right),
            max(self.top - other.bottom, other.top - self.bottom),
        )


class FlatView(NamedTuple):
    colours: Pixels  # upright, and with the grid painted over
    grid: Edges
    to_picture: Floats
    picture_size: tuple[int, ...]

    def shows(self, points: Floats) -> bool:
        """Whether they lie within both the view and the picture."""
        there = cv2.perspectiveTransform(points[None], self.to_picture)[0]
        limits = (points, self.colours.shape[1::-1]), (there, self.picture_size)
        return all(((each >= 0) & (each <= size)).all() for each, size in limits)


def flat_view(colours: Pixels, grid: SeenGrid) -> FlatView:
    cells, points = np.argwhere(grid.filled)[:, ::-1], grid.points[grid.filled]
    across, down = np.linalg.norm(grid.steps[grid.filled], axis=2).mean(axis=0)
    pitch = np.array([across, down]) * _LETTER_HEIGHT / grid.frames.letter_height
    size = pitch * grid.filled.shape[::-1]
    to_picture = cv2.findHomography((cells + 0.5) * pitch, points)[0]

    # The view ends where the picture does. Samples find that even if the horizon is in sight.
    reach = _REACH * max(*size, _SHORTEST_SIDE * pitch.max())
    samples = np.stack(np.meshgrid(*np.linspace(-reach, size + reach, 120).T), 2).reshape(-1, 2)
    mapped = np.column_stack([samples, np.ones(len(samples))]) @ to_picture.T
    limits = np.multiply(mapped[:, 2:], colours.shape[1::-1])
    seen = samples[((mapped[:, :2] >= 0) & (mapped[:, :2] <= limits)).all(axis=1)]
    margin = (size + 2 * reach) / 119
    low, high = seen.min(axis=0, initial=0) - margin, seen.max(axis=0, initial=0) + margin
    zoom = min(1.0, float(_MOST_VIEW_PIXELS / np.prod(high - low)) ** 0.5)
    to_picture = to_picture @ np.array([[1 / zoom, 0, low[0]], [0, 1 / zoom, low[1]], [0, 0, 1]])

    shrink = min(1.0, 1.3 * zoom * pitch[1] / down)
    view = cv2.warpPerspective(
        resized(colours, shrink),
        np.diag([shrink, shrink, 1]) @ to_picture,
        np.ceil((high - low) * zoom).astype(int).tolist(),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=np.median(colours[::8, ::8], axis=(0, 1)).tolist(),
    )
    centres = cv2.perspectiveTransform(points[None], np.linalg.inv(to_picture))[0]
    middle = cv2.getRectSubPix(view, (99, 99), centres.mean(axis=0).tolist())
    paper = np.median(middle, axis=(0, 1)).tolist()
    for centre in centres:
        corners = np.rint([centre - 0.56 * zoom * pitch, centre + 0.56 * zoom * pitch]).astype(int)
        cv2.rectangle(view, corners[0], corners[1], paper, cv2.FILLED)
    edges = Edges(*(np.concatenate([-low, size - low]) * zoom).tolist())
    return FlatView(np.asarray(view, np.uint8), edges, to_picture, colours.shape[1::-1])
