"""Reads a grid's cells in several views: in each colour channel, centred anew, and at three sizes.

One reading may be sure and wrong. So each is kept beside their mean, and a cell on which they
differ is left in doubt.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.alphabets import MARKS
from wordsearch.pictures.cells import Floats, Frames, Pixels, contrast_of, evened, gray_of
from wordsearch.pictures.letters import Outputs, classify
from wordsearch.pictures.seen import SeenGrid

_SMALLER, _LARGER = 0.88, 1.12
_RISE = 1.5  # of the larger cut, in its pixels, which leaves room for an accent
_LEAST_DIFFERENCE = 0.1  # between two cuts, relative to their contrast
_LEAST_COLOUR = 24  # of 255, between a pixel's brightest channel and its darkest
_CLARITY_POWER = 8  # a view in which a mark hides the letter must hardly count


class Views(NamedTuple):
    outputs: Outputs
    cells: Pixels | None  # each in the view that shows it most clearly
    each: Sequence[Outputs] = ()  # the readings of which `outputs` is the mean

    @property
    def blank(self) -> Mask:
        """Which cells are bare paper. One with a blot is an unclear letter."""
        if self.cells is None:
            return np.zeros(len(self.outputs.empty), bool)
        contrast = contrast_of(self.cells)
        return np.asarray((self.outputs.empty > 0.95) & (contrast < 0.5 * np.median(contrast)))


def channels_of(colours: Pixels) -> list[Pixels]:
    """The picture in grey; if it has colour, also each pixel's brightest channel and its darkest.

    The brightest has no trace of a highlighter or a red pen, and the darkest shows white letters
    on any colour.
    """
    planes = [np.asarray(each, np.uint8) for each in cv2.split(colours)]
    brightest, darkest = reduce(np.maximum, planes), reduce(np.minimum, planes)
    gray = gray_of(colours)
    return [gray, brightest, darkest] if (brightest - darkest).max() > _LEAST_COLOUR else [gray]


def views_of(grid: SeenGrid, channels: Sequence[Pixels]) -> Views:
    """Each cell in every view, and then smaller and larger in the view that shows it best."""
    if not grid.has_columns:
        return Views(grid.outputs, None)
    channels = sorted(channels, key=lambda each: each is not grid.channel)  # read already, so first
    # In a blurred grid, a letter's size and place are among the few clues to it.
    is_sharp = np.median(grid.legibility) > 0.8
    views = [(grid.frames, each) for each in channels]
    views += [(_centred_on_ink(grid.frames, channels[0]), channels[0])] if is_sharp else []
    cuts = [frames.cut(pixels) for frames, pixels in views]
    first, first_ink, alphabet = grid.outputs, evened(cuts[0]), grid.outputs.alphabet
    by_view = [first, *(_reclassified(each, first_ink, first) for each in cuts[1:])]
    clarity = np.array([each.of(alphabet).max(axis=1) for each in by_view])
    every = np.arange(clarity.shape[1])
    by_size = [_mean_of(by_view, (clarity + 0.01) ** _CLARITY_POWER)]
    if is_sharp:
        # Only one size may follow the new centre, so that a wrong one is contradicted.
        raised = replace(grid.frames, centres=grid.frames.centres - _RISE * grid.frames.axes[:, 1])
        for zoom, some in ((_SMALLER, views), (_LARGER, [(raised, each) for each in channels])):
            cells = np.array([frames.cut(pixels, zoom) for frames, pixels in some])
            by_size.append(classify(cells[clarity[: len(some)].argmax(axis=0), every]))
    clearest = np.array(cuts)[clarity.argmax(axis=0), every]
    return Views(_mean_of_sizes(by_size), clearest, by_view + by_size[1:])


def _centred_on_ink(frames: Frames, gray: Pixels) -> Frames:
    """A wide letter may stand so far aside that a cut loses a stroke, which makes a V of a W."""
    cells = frames.cut(gray, _SMALLER)
    ink = np.abs(cells - np.median(cells, axis=(1, 2), keepdims=True))
    is_ink = (ink > 0.45 * ink[:, 6:-6, 6:-6].max(axis=(1, 2), keepdims=True))[:, 3:-3, 1:-1]
    spans = (is_ink.any(axis=axis) for axis in (1, 2))
    offsets = np.transpose([each.argmax(axis=1) - each[:, ::-1].argmax(axis=1) for each in spans])
    moves = np.einsum("ni,nij->nj", (offsets / 2 / _SMALLER).clip(-6, 6), frames.axes)
    return replace(frames, centres=frames.centres + moves)


def _reclassified(cells: Pixels, first_ink: Floats, first: Outputs) -> Outputs:
    """Most cells look the same in every view, and are not read again."""
    differs = np.square(evened(cells) - first_ink).mean(axis=(1, 2)) > _LEAST_DIFFERENCE
    outputs = Outputs(*map(np.copy, first))
    for head, new in zip(outputs, classify(cells, only=differs), strict=True):
        head[differs] = new
    return outputs


def _mean_of_sizes(views: Sequence[Outputs]) -> Outputs:
    """A cut often crops or blurs an accent, and seldom makes one up, so one that sees it leads."""
    has_accent = np.array([1 - each.marks[:, MARKS.index("")] for each in views], np.float32)
    mean = _mean_of(views, np.ones_like(has_accent))
    return mean._replace(marks=_mean_of(views, has_accent**4 + np.float32(0.03)).marks)


def _mean_of(views: Sequence[Outputs], weights: Floats) -> Outputs:
    """`weights` has a row for each view, and a column for each cell."""
    shares = (weights / weights.sum(axis=0))[..., None]
    return Outputs(*((shares * head).sum(axis=0) for head in zip(*views, strict=True)))
