"""A lattice on its picture: which way is up, how large its letters are, and what its cells show."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wordsearch.pictures.alphabets import POSE_COUNT
from wordsearch.pictures.blobs import Blobs
from wordsearch.pictures.cells import LETTER_HEIGHT, Floats, Frames, Pixels
from wordsearch.pictures.lattice import Integers, Lattice
from wordsearch.pictures.letters import classify, light_share

_SAMPLE_SIZE = 32
_USUAL_WIDTH = 0.85  # of the wider letters, relative to their height
_ZOOMS = {1: 0.05, 0.82: 0, 1.2: 0}  # of the cut, and what counts in their favour
_SURELY_UPRIGHT = 0.93  # symmetric letters alone never come near
_MIRROR = np.array([[-1, 0], [0, 1]])
_QUARTER_TURN = np.array([[0, 1], [-1, 0]])  # clockwise, for (column, row) on the left


@dataclass(frozen=True)
class GridPhoto:
    """The blobs were found in a copy of `gray` that is `zoom` times as large."""

    gray: Pixels
    is_ink_light: bool
    zoom: float
    blobs: Blobs
    lattice: Lattice
    letter_zoom: float = 0.93  # a blob is a little smaller than its letter

    @property
    def has_ink_reversed(self) -> bool:
        """Whether its blobs are the ground within and around letters, and not the letters."""
        return light_share(self.frames(self._sample, square=True).cut(self.gray)) > 0.8

    def upright(self) -> "GridPhoto":
        """The page with its columns numbered rightwards and its rows downwards, as it is read."""
        steps = self.lattice.locate(self._sample)[1].mean(axis=0)
        page = self._renumbered(_as_in_the_picture(steps))
        # The height is not yet known from the width, so the cells are cut square.
        pose = _pose_of(page.frames(page._sample, square=True).cut(self.gray))
        matrix = np.linalg.matrix_power(_QUARTER_TURN, pose % 4)
        return page._renumbered(matrix @ _MIRROR if pose >= 4 else matrix) if pose else page

    def sized(self) -> "GridPhoto":
        """The page with a smaller or a larger cut, if that reads better.

        Few small Cyrillic letters are tall, and blobs grow where they touch ruled lines.
        """
        frames = self.frames(self._sample)
        fits = [
            np.log(classify(frames.cut(self.gray, zoom)).shapes.max(axis=1)).mean() + bonus
            for zoom, bonus in _ZOOMS.items()
        ]
        return replace(self, letter_zoom=self.letter_zoom * list(_ZOOMS)[np.argmax(fits)])

    def locate(self, cells: Integers) -> tuple[Floats, Floats]:
        """As `Lattice.locate`, in the pixels of `gray`."""
        points, steps = self.lattice.locate(cells)
        return self.in_picture(points), np.asarray(steps / self.zoom)

    def in_picture(self, points: Floats) -> Floats:
        """Where points of the copy lie in `gray`."""
        return np.asarray((points + 0.5) / self.zoom - 0.5, np.float32)

    def frames(self, cells: Integers, *, square: bool = False) -> Frames:
        points, steps = self.locate(cells)
        lengths = np.linalg.norm(steps, axis=2).mean(axis=0)
        width, height = self.letter_size * lengths
        # A letter need not be in the middle of its cell, so the cut moves towards its blob. It does
        # not move far, since the blob may be only a part of the letter.
        reach = 0.08 * height
        own, known = self.lattice.among(cells)
        blobs = self.in_picture(self.lattice.points[known])
        points[own] += np.clip((blobs - points[own]) / 2, -reach, reach)
        if square:
            width = height = max(width, height)
        else:
            # Letters are narrow by their font or by a slanted view. Half of that is undone.
            width = height * np.clip(width / height / _USUAL_WIDTH, 0.5, 1.6) ** 0.5
        shares = np.array([width, height]) / lengths / self.letter_zoom
        return Frames(points, steps * shares[:, None] / LETTER_HEIGHT, self.is_ink_light)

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


def _pose_of(cells: Pixels) -> int:
    """The pose which, when it is undone, makes the cells look most like upright letters."""
    scores = []
    for pose in range(POSE_COUNT):
        turned = np.rot90(cells, -pose, axes=(1, 2))
        outputs = classify(np.ascontiguousarray(turned[:, :, ::-1] if pose >= 4 else turned))
        if outputs.poses[:, 0].mean() > _SURELY_UPRIGHT:
            return pose
        chances = outputs.poses[:, 0] * outputs.shapes.max(axis=1) ** 0.3
        scores.append(np.log(chances + 1e-9).mean())
    scores[0] += 0.03  # where the letters do not tell, the picture is taken as it lies
    return int(np.argmax(scores))


def _as_in_the_picture(steps: Floats) -> Integers:
    """The renumbering that makes columns run most nearly rightwards, and rows downwards."""
    directions = steps / np.linalg.norm(steps, axis=1, keepdims=True)
    turns = [np.linalg.matrix_power(_QUARTER_TURN, count) for count in range(4)]
    handed = turns if np.linalg.det(steps) > 0 else [turn @ _MIRROR for turn in turns]
    return max(handed, key=lambda matrix: float(np.trace(matrix.T @ directions)))
