"""The steps from a picture to its grid, and from a settled grid back to places in the picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from wordsearch.core.picture_map import PictureCell, PictureMap
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Report
from wordsearch.pictures.chances import Chances, Hints, chances_of
from wordsearch.pictures.decoding import decode
from wordsearch.pictures.doubt import Settled
from wordsearch.pictures.grid import SeenGrid, find_grid

_LONGEST_SIDE = 4096
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_FOREIGN_SHARE = 0.3
_ONE_LETTER_SHARE = 0.8

cv2.setNumThreads(1)  # a picture takes one core, and leaves the rest to others


@dataclass(frozen=True, slots=True)
class PicturedGrid:
    seen: SeenGrid
    chances: Chances
    picture_size: tuple[int, int]

    def report_surroundings(self, report: Report) -> None:
        """Warns of what lies around the grid, and may belong to it or be another."""
        for side in self.seen.extent.unsure_edges:
            message = f"There may be more letters beyond the grid's {side} edge; they are not read."
            report.warnings.add("uncertain_edge", message)
        if self.seen.has_rival:
            message = "The picture has more than one grid, and one is read; crop it to choose."
            report.warnings.add("several_grids", message)

    def places(self, settled: Settled) -> PictureMap:
        page, extent = self.seen.page, self.seen.extent
        height, width = extent.filled.shape
        places = np.argwhere(np.ones((height, width), bool))
        points, steps = page.locate(places[:, ::-1] + extent.corner)
        scale = np.divide(self.picture_size, page.gray.shape[::-1])
        centres = ((points + 0.5) * scale).round(1).tolist()
        corners = ((points[:, None] + 0.5 + _CORNERS @ steps) * scale).round(1).tolist()
        cells = [
            PictureCell(
                tuple(centre),
                (tuple(around[0]), tuple(around[1]), tuple(around[2]), tuple(around[3])),
                round(settled.confidence((row, col)), 3),
                settled.alternatives((row, col)),
            )
            for (row, col), centre, around in zip(places.tolist(), centres, corners, strict=True)
        ]
        rows = (tuple(cells[start : start + width]) for start in range(0, len(cells), width))
        return PictureMap(*self.picture_size, tuple(rows))


def read_grid(picture: bytes | Image.Image, hints: Hints) -> PicturedGrid:
    decoded = decode(picture, "L", _LONGEST_SIDE)
    seen = find_grid(np.asarray(decoded.image))
    if seen is None:
        raise unreadable(
            "No grid of letters was found in the picture. Take it from above, in even light, "
            "with the whole grid in view and filling most of the picture."
        )
    if seen.extent.outputs.foreign.mean() > _FOREIGN_SHARE:
        raise unreadable(
            "The grid's letters are not of a script that can be read from a picture; "
            "expected Latin, Greek or Cyrillic letters, or digits. Type the grid instead."
        )
    chances = chances_of(seen.extent, hints)
    likeliest = chances.table[chances.filled].argmax(axis=1)
    if np.bincount(likeliest).max() > _ONE_LETTER_SHARE * len(likeliest):
        raise unreadable(
            "The picture shows rows of one repeated mark, such as dots; expected a grid of letters."
        )
    return PicturedGrid(seen, chances, decoded.full_size)


def unreadable(advice: str) -> InvalidPuzzle:
    return InvalidPuzzle.at("unreadable_picture", advice)
