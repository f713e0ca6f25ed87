"""The steps from a picture to its grid, and from a settled grid back to places in the picture."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from wordsearch.core.picture_map import PictureCell, PictureMap
from wordsearch.findings import Finding
from wordsearch.pictures.cells import Pixels
from wordsearch.pictures.chances import Chances, Hints, chances_of
from wordsearch.pictures.decoding import decode
from wordsearch.pictures.doubt import Settled
from wordsearch.pictures.grid import look_for_grids
from wordsearch.pictures.refusals import NO_GRID, check_is_word_search, unreadable
from wordsearch.pictures.rows import typed_grid
from wordsearch.pictures.seen import SeenGrid
from wordsearch.pictures.views import channels_of, views_of

_LONGEST_SIDE = 4096
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])

cv2.setNumThreads(1)  # a picture takes one core, and leaves the rest to others


@dataclass(frozen=True, slots=True)
class PicturedGrid:
    seen: SeenGrid
    chances: Chances


@dataclass(frozen=True, slots=True)
class ReadPicture:
    colours: Pixels
    full_size: tuple[int, int]
    grids: Sequence[PicturedGrid]  # the likeliest reading, and then those of other sizes
    has_second_grid: bool

    def doubts_about(self, grid: SeenGrid, rivals: Iterable[SeenGrid]) -> Iterator[Finding]:
        """Warns of what lies around the grid, and may belong to it or be another."""
        for side in grid.unsure_edges:
            message = f"There may be more letters beyond the grid's {side} edge; they are not read."
            yield Finding("uncertain_edge", message)
        for height, width in (each.filled.shape for each in rivals):
            message = (
                f"Another look at the picture gave {height} rows and {width} columns, "
                "so the grid may have a line too few or too many; check its edges."
            )
            yield Finding("uncertain_edge", message)
        if self.has_second_grid:
            message = "The picture has more than one grid, and one is read; crop it to choose."
            yield Finding("several_grids", message)

    def places(self, grid: SeenGrid, settled: Settled) -> PictureMap:
        scale = np.divide(self.full_size, self.colours.shape[1::-1])
        centres = ((grid.points + 0.5) * scale).round(1).tolist()
        corners = grid.points[:, :, None] + 0.5 + _CORNERS @ grid.steps
        outlines = (corners * scale).round(1).tolist()

        def cell(row: int, col: int) -> PictureCell:
            first, second, third, fourth = map(tuple, outlines[row][col])
            return PictureCell(
                tuple(centres[row][col]),
                (first, second, third, fourth),
                round(settled.confidence((row, col)), 3),
                settled.alternatives((row, col)),
            )

        height, width = grid.filled.shape
        rows = (tuple(cell(row, col) for col in range(width)) for row in range(height))
        return PictureMap(*self.full_size, tuple(rows))


def read_picture(picture: bytes | Image.Image, hints: Hints) -> ReadPicture:
    decoded = decode(picture, "RGB", _LONGEST_SIDE)
    colours = np.asarray(decoded.image)
    channels = channels_of(colours)
    sightings = look_for_grids(channels)
    if sightings.may_lack_columns and (typed := typed_grid(colours, channels[0])):
        sightings.add_typed(typed)
    if not sightings.grids:
        raise unreadable(NO_GRID)
    grids = [
        PicturedGrid(each, chances_of(views_of(each, channels), each.filled, hints))
        for each in (sightings.grids[0], *sightings.rivals)
    ]
    check_is_word_search(grids[0].seen, grids[0].chances)
    return ReadPicture(colours, decoded.full_size, grids, sightings.has_second_grid)
