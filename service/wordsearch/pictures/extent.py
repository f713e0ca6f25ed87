"""Decides which cells of a lattice belong to the grid.

The lattice misses letters that touch a ring or a line, and it takes in strays from a title or a
list. The letter model sees both, so cells in and around the lattice are shown to it.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.alphabets import EMPTY, FOREIGN, SHAPES
from wordsearch.pictures.cells import Floats, Frames, contrast_of
from wordsearch.pictures.grid_photo import GridPhoto
from wordsearch.pictures.lattice import FEWEST_CELLS, Integers, Lattice, blobs_like, look_at
from wordsearch.pictures.letters import CLEAR, Outputs, classify
from wordsearch.pictures.seen import SeenGrid

_MARGINS = (2, 5, 12)  # cells around the lattice; the next is tried if the grid fills one
_STRAY_SHARE = 0.15  # with more letters around and between its own, it is a part of something else
_LEAST_BEND = 0.04  # in cells
_IS_NO_STROKE = np.array([each not in (EMPTY, FOREIGN, *"Iil1jrLΓ") for each in SHAPES])
_CROSS = np.array([(0, 1, 0), (1, 0, 1), (0, 1, 0)])

_Line = tuple[int, slice] | tuple[slice, int]


class _Survey(NamedTuple):
    """The cells in and around a lattice. The masks are by row and column."""

    cells: Integers  # the column and the row of each, in reading order
    frames: Frames
    shown: Mask  # to the letter model
    outputs: Outputs  # of those
    matched: Mask  # a blob of the lattice is there, and the model sees something
    something: Mask
    letter: Mask  # upright, and of the lattice's alphabet
    text: Mask  # a part of a title or a list
    may_be_letter: Mask
    has_letter_beside: Mask


def grid_of(page: GridPhoto) -> SeenGrid | None:
    for margin in _MARGINS:
        survey = _survey(page, margin)
        filled = _outline(survey.matched, survey.letter, survey.something, survey.text)
        if filled.sum() == filled[1:-1, 1:-1].sum():
            break
    own = page.lattice.within(survey.cells[filled.ravel()])
    if _is_bent(page.lattice, own):
        return grid_of(replace(page, lattice=own))
    # Every other line of a crossword is full, and has letters between its own.
    strays = np.where(filled, survey.has_letter_beside, survey.letter)
    if strays.sum() >= _STRAY_SHARE * filled.sum():
        return None
    left, top, width, height = cv2.boundingRect(filled.astype(np.uint8))
    box = np.s_[top : top + height, left : left + width]
    beyond = _edges(left - 1, top - 1, width + 2, height + 2)
    may_be_letter = np.pad(survey.may_be_letter, (0, 1))  # the padding also serves the index -1
    points, steps = page.locate(survey.cells.reshape(*filled.shape, 2)[box].reshape(-1, 2))
    frames, is_read = survey.frames[filled.ravel()], survey.shown[filled].all()
    return SeenGrid(
        filled[box],
        points.reshape(height, width, 2),
        steps.reshape(height, width, 2, 2),
        frames,
        survey.outputs.at(filled[survey.shown]) if is_read else classify(frames.cut(page.gray)),
        page.gray,
        tuple(side for side, line in beyond.items() if may_be_letter[line].mean() > 0.45),
    )


def _is_bent(lattice: Lattice, own: Lattice) -> bool:
    """Whether its strays pull some of the grid's own cells from their places."""
    if len(own.cells) < FEWEST_CELLS or not np.ptp(own.cells, axis=0).all():
        return False
    points, steps = own.locate(own.cells)
    moves = np.abs(lattice.locate(own.cells)[0] - points)
    return bool(moves.max() > _LEAST_BEND * np.linalg.norm(steps, axis=2).mean())


def _survey(page: GridPhoto, margin: int) -> _Survey:
    corner = page.lattice.cells.min(axis=0) - margin
    size = tuple(page.lattice.cells.max(axis=0) + margin + 1 - corner)[::-1]
    cells = np.argwhere(np.ones(size, bool))[:, ::-1] + corner
    matched = np.zeros(size, bool)
    matched[tuple((page.lattice.cells - corner).T[::-1])] = True
    core = _rectangle_within(matched)

    frames = page.frames(cells)
    cuts = frames.cut(page.gray)
    contrast = contrast_of(cuts).reshape(size)
    contrast /= np.median(contrast[matched]) + 1
    in_picture = (frames.centres >= 0) & (frames.centres < page.gray.shape[::-1])
    is_outside = ~in_picture.all(axis=1).reshape(size)
    shown = matched | core | (~is_outside & (contrast > 0.2))
    outputs = classify(cuts[shown.ravel()])

    shapes, something, clarity = np.full(size, "", object), np.zeros(size, bool), np.zeros(size)
    shapes[shown] = np.array(SHAPES, object)[outputs.shapes.argmax(axis=1)]
    something[shown] = outputs.empty < 0.5
    something &= ~_labels(core, shapes)
    chances = outputs.of(outputs.at(matched[shown]).alphabet)
    clarity[shown] = chances.max(axis=1) * (outputs.poses[:, 0] > 0.1)
    beside = _letters_beside(page, cells, frames).reshape(size)
    text = (beside > 0.5) & ~matched
    clarity *= something & ~text
    is_cut_off = is_outside & (contrast > 0.6)
    return _Survey(
        cells,
        frames,
        shown,
        outputs,
        matched & something,
        something,
        letter=clarity > 0.6,
        text=text,
        may_be_letter=(clarity > 0.02) | is_cut_off,
        has_letter_beside=beside > CLEAR,
    )


def _edges(left: int, top: int, width: int, height: int) -> dict[str, _Line]:
    """The four outer lines of a rectangle of cells, without its corners."""
    across, down = slice(left + 1, left + width - 1), slice(top + 1, top + height - 1)
    return {
        "top": (top, across),
        "bottom": (top + height - 1, across),
        "left": (down, left),
        "right": (down, left + width - 1),
    }


def _labels(rectangle: Mask, shapes: NDArray[np.object_]) -> Mask:
    """The lines at its edges or just beyond that number rows or columns: 1 2 3, or A B C."""
    labels = np.zeros_like(rectangle)
    left, top, width, height = cv2.boundingRect(rectangle.astype(np.uint8))
    boxes = (left, top, width, height), (left - 1, top - 1, width + 2, height + 2)
    for edge in (edge for box in boxes for edge in _edges(*box).values() if width):
        first = [ord(shape[:1] or " ") for shape in shapes[edge][:9]]
        if np.sum(np.diff(first) == 1) >= max(4, 0.6 * len(first)):
            labels[tuple(each if isinstance(each, int) else slice(None) for each in edge)] = True
    return labels


def _letters_beside(page: GridPhoto, cells: Integers, frames: Frames) -> Floats:
    """For each cell, the chance that a blob between it and the next is a letter.

    Pieces of a frame and edges of tiles lie there too. They may look like letters of one stroke.
    """
    size = float(np.median(page.blobs.sizes[page.lattice.members]))
    centres = page.blobs.centres[blobs_like(page.blobs, size)]
    beside = look_at(*page.lattice.locate(cells), centres)[2]
    chances = np.zeros(len(centres) + 1, np.float32)  # the last serves the index -1
    if len(blobs := np.unique(beside[beside >= 0])):
        axes = np.tile(frames.axes.mean(axis=0), (len(blobs), 1, 1))
        around = replace(frames, centres=page.in_picture(centres[blobs]), axes=axes)
        chances[blobs] = (classify(around.cut(page.gray)).shapes * _IS_NO_STROKE).max(axis=1)
    return np.asarray(chances[beside].max(axis=1))


def _outline(matched: Mask, letter: Mask, something: Mask, text: Mask) -> Mask:
    """A rectangle if the letters nearly make one, and else the shape that they make."""
    body = _largest_part(matched | letter)
    core = _rectangle_within(body)
    if not core.any():
        return core
    # A line beside the core in which text outweighs letters is a title or a list.
    beyond = body & ~core & letter
    for axis in (0, 1):
        alongside = core.any(axis=1 - axis, keepdims=True)
        text_count = (text & alongside).sum(axis=axis, keepdims=True)
        is_text = text_count >= beyond.sum(axis=axis, keepdims=True)
        beyond &= core.any(axis=axis, keepdims=True) | ~is_text
    shape = _largest_part(beyond | (core & body))
    strays = int((shape & ~core).sum())
    if body[core].mean() > 0.8 and strays <= max(2, 0.02 * core.sum()):
        # A few gaps are more likely letters that are hard to see, so they get a closer look.
        gaps = np.sum(core & ~something)
        return core if gaps <= max(2, 0.03 * core.sum()) else core & something
    neighbours = cv2.filter2D(shape.astype(np.uint8), -1, _CROSS, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(shape | (something & (neighbours >= np.where(matched, 1, 3))))


def _rectangle_within(cells: Mask) -> Mask:
    """What is left when thinly filled rows and columns are taken off the edges, thinnest first."""
    rectangle = np.ones_like(cells)
    top, left, (bottom, right) = 0, 0, cells.shape
    while top < bottom and left < right:
        inner = cells[top:bottom, left:right]
        shares = [edge.mean() for edge in (inner[0], inner[-1], inner[:, 0], inner[:, -1])]
        if min(shares) >= 0.55:
            break
        side = int(np.argmin(shares))
        top, bottom = top + (side == 0), bottom - (side == 1)
        left, right = left + (side == 2), right - (side == 3)
    rectangle[:] = False
    rectangle[top:bottom, left:right] = True
    return rectangle


def _largest_part(cells: Mask) -> Mask:
    count, parts = cv2.connectedComponents(cells.astype(np.uint8), connectivity=8)
    if count == 1:
        return cells
    return np.asarray(parts == 1 + np.bincount(parts[cells] - 1).argmax())
