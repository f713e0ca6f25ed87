"""A lattice on its picture: which way is up, how large its letters are, and what its cells show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import cv2
import numpy as np

from wordsearch.pictures.alphabets import POSE_COUNT
from wordsearch.pictures.blobs import Blobs
from wordsearch.pictures.cells import LETTER_HEIGHT, Floats, Pixels, cut_cells
from wordsearch.pictures.lattice import Integers, Lattice
from wordsearch.pictures.letters import classify

_SAMPLE_SIZE = 32
_USUAL_WIDTH = 0.85  # of the wider letters, relative to their height
_SMALL_LETTERS = 0.78  # their height, relative to that of capitals
_MIRROR = np.array([[-1, 0], [0, 1]])
_QUARTER_TURN = np.array([[0, 1], [-1, 0]])  # clockwise, for (column, row) on the left


def resized(gray: Pixels, zoom: float) -> Pixels:
    size = [max(1, round(side * zoom)) for side in gray.shape[::-1]]
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(gray, size, interpolation=method), np.uint8)


@dataclass(frozen=True)
class GridPhoto:
    """`gray` has dark ink. The blobs were found in a copy of it that is `zoom` times as large."""

    gray: Pixels
    zoom: float
    blobs: Blobs
    lattice: Lattice
    others: Sequence[Lattice] = ()  # among the same blobs
    letter_zoom: float = 1

    def upright(self) -> "GridPhoto":
        """The page with its columns numbered rightwards and its rows downwards, as it is read."""
        steps = self.lattice.locate(self._sample)[1].mean(axis=0)
        page = self._renumbered(_as_in_the_picture(steps))
        # The height is not yet known from the width, so the cells are cut square.
        pose = _pose_of(page.cut(page._sample, square=True))
        matrix = np.linalg.matrix_power(_QUARTER_TURN, pose % 4)
        return page._renumbered(matrix @ _MIRROR if pose >= 4 else matrix) if pose else page

    def sized(self) -> "GridPhoto":
        """The page with a smaller cut if that reads better: few small Cyrillic letters are tall."""
        usual, smaller = (
            classify(self.cut(self._sample, zoom=zoom)).shapes.max(axis=1).mean()
            for zoom in (1, _SMALL_LETTERS)
        )
        return replace(self, letter_zoom=_SMALL_LETTERS) if smaller > usual + 0.1 else self

    def locate(self, cells: Integers | Floats) -> tuple[Floats, Floats]:
        """As `Lattice.locate`, in the pixels of `gray`."""
        points, steps = self.lattice.locate(cells)
        return cast("tuple[Floats, Floats]", ((points + 0.5) / self.zoom - 0.5, steps / self.zoom))

    def cut(self, cells: Integers, *, zoom: float = 1, square: bool = False) -> Floats:
        """The cells, ready for the letter model."""
        points, steps = self.locate(cells)
        # A letter need not be in the middle of its cell, so the cut moves towards its blob.
        own = {tuple(cell): index for index, cell in enumerate(self.lattice.cells.tolist())}
        for index, cell in enumerate(cells.tolist()):
            if (member := own.get(tuple(cell))) is not None:
                blob = (self.lattice.points[member] + 0.5) / self.zoom - 0.5
                points[index] = (points[index] + blob) / 2
        lengths = np.linalg.norm(steps, axis=2).mean(axis=0)
        width, height = self.letter_size * lengths
        if square:
            width = height = max(width, height)
        else:
            # Letters are narrow by their font or by a slanted view. Half of that is undone.
            width = height * np.clip(width / height / _USUAL_WIDTH, 0.5, 1.6) ** 0.5
        width, height = np.divide([width, height], zoom * self.letter_zoom)
        axes = steps * (np.array([width, height]) / lengths / LETTER_HEIGHT)[:, None]
        shrink = min(1.0, 1.3 * LETTER_HEIGHT / float(height))  # or thin strokes would be skipped
        gray = resized(self.gray, shrink) if shrink < 1 else self.gray
        scale = np.divide(gray.shape, self.gray.shape)[::-1]
        return cut_cells(gray, (points + 0.5) * scale - 0.5, axes * scale)

    @cached_property
    def letter_size(self) -> Floats:
        """The width and the height of the larger letters, as shares of a cell's."""
        every = slice(None, None, 1 + len(self.lattice.cells) // 80)
        steps = self.lattice.locate(self.lattice.cells[every])[1]
        outlines = [self.blobs.outlines[member] for member in self.lattice.members[every]]
        sizes = [
            np.ptp(outline @ inverse, axis=0)
            for outline, inverse in zip(outlines, np.linalg.pinv(steps), strict=True)
        ]
        return np.asarray(np.percentile(sizes, 75, axis=0).clip(min=0.05), np.float32)

    @property
    def _sample(self) -> Integers:
        cells = self.lattice.cells
        spread = np.linspace(0, len(cells) - 1, min(len(cells), _SAMPLE_SIZE)).astype(int)
        sample: Integers = cells[spread]
        return sample

    def _renumbered(self, matrix: Integers) -> "GridPhoto":
        return replace(self, lattice=self.lattice.renumbered(matrix))


def _pose_of(cells: Floats) -> int:
    """The pose which, when it is undone, makes the cells look most like upright letters."""
    scores = []
    for pose in range(POSE_COUNT):
        turned = np.rot90(cells, -pose, axes=(1, 2))
        outputs = classify(np.ascontiguousarray(turned[:, :, ::-1] if pose >= 4 else turned))
        scores.append(outputs.poses[:, 0].mean() + 0.3 * outputs.shapes.max(axis=1).mean())
    scores[0] += 0.03  # where the letters do not tell, the picture is taken as it lies
    return int(np.argmax(scores))


def _as_in_the_picture(steps: Floats) -> Integers:
    """The renumbering that makes columns run most nearly rightwards, and rows downwards."""
    directions = steps / np.linalg.norm(steps, axis=1, keepdims=True)
    turns = [np.linalg.matrix_power(_QUARTER_TURN, count) for count in range(4)]
    handed = turns if np.linalg.det(steps) > 0 else [turn @ _MIRROR for turn in turns]
    return max(handed, key=lambda matrix: float(np.trace(matrix.T @ directions)))
