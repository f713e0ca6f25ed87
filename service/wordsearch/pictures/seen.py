"""A grid as one look at the picture gave it."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.cells import Floats, Frames, Pixels
from wordsearch.pictures.letters import Outputs


@dataclass(frozen=True, eq=False)
class SeenGrid:
    filled: Mask  # by row and column: which cells are not blank
    points: Floats  # by row and column: each cell's middle in the picture
    steps: Floats  # by row and column: the steps to the next column and to the next row
    frames: Frames  # of the filled cells, in reading order
    outputs: Outputs  # the same
    channel: Pixels  # the picture in grey, or the colour channel in which the grid was seen
    unsure_edges: tuple[str, ...] = ()  # the sides beyond which there may be more letters
    has_columns: bool = True  # else its rows were read as lines, and its frames are rough

    @cached_property
    def legibility(self) -> Floats:
        """For each cell, the chance of its likeliest letter, or of a foreign one."""
        best = self.outputs.of(self.outputs.alphabet).max(axis=1)
        return max(best, self.outputs.foreign, key=np.sum)

    @property
    def narrow_gaps(self) -> int:
        """How many blank cells have a letter on either side, across or down. Shapes have few."""
        around = np.pad(self.filled, 1)
        across, down = around[1:-1, :-2] & around[1:-1, 2:], around[:-2, 1:-1] & around[2:, 1:-1]
        return int(np.sum(~self.filled & (across | down)))

    @cached_property
    def score(self) -> float:
        """About how many cells were read, with a cost for each that seems to have been missed."""
        return max(1, float((0.5 + self.legibility).sum() / 1.5) - self.narrow_gaps)

    @property
    def is_even(self) -> bool:
        """Whether its letters keep to their columns."""
        offsets = np.abs(self.frames.centres - self.points[self.filled])
        return bool(offsets[:, 0].mean() < 0.02 * self.frames.letter_height)

    @property
    def is_whole(self) -> bool:
        """Whether every cell has a letter, and there seem to be none beyond its edges."""
        is_full = self.filled.all() and (self.outputs.empty < 0.5).all()
        return bool(is_full and not self.unsure_edges)

    @property
    def is_clear(self) -> bool:
        return bool(self.legibility.mean() > 0.8 and min(self.filled.shape) >= 5)

    def overlaps(self, other: "SeenGrid") -> bool:
        """Whether the other's middle lies within this grid."""
        outline = cv2.convexHull(self.points.reshape(-1, 2))
        return cv2.pointPolygonTest(outline, other.points.mean(axis=(0, 1)).tolist(), False) > 0

    def has_cells_of(self, other: "SeenGrid") -> bool:
        """Whether both have the same rows, columns and blanks, in the same places."""
        return np.array_equal(self.filled, other.filled) and bool(
            np.abs(self.points - other.points).mean() < self.frames.letter_height / 2
        )
