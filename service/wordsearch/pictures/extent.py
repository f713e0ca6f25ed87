"""Decides which cells of a lattice belong to the grid.

The lattice misses letters that touch a ring or a line, and it takes in strays from a title or a
list. The letter model sees both, so cells in and around the lattice are shown to it.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.alphabets import ALPHABETS, SHAPES
from wordsearch.pictures.grid_photo import GridPhoto
from wordsearch.pictures.lattice import Integers, blobs_like, look_at
from wordsearch.pictures.letters import Outputs, classify

_MARGIN = 2

_Line = tuple[int, slice] | tuple[slice, int]


class Extent(NamedTuple):
    corner: Integers  # the lattice's column and row of the grid's first cell
    filled: Mask  # by row and column: which cells are not blank
    outputs: Outputs  # of the filled cells, in reading order
    unsure_edges: tuple[str, ...]  # the sides beyond which there may be one more line of letters


def find_extent(page: GridPhoto) -> Extent | None:
    lattice = page.lattice
    corner = lattice.cells.min(axis=0) - _MARGIN
    width, height = lattice.cells.max(axis=0) + _MARGIN + 1 - corner
    cells = np.argwhere(np.ones((height, width), bool))[:, ::-1] + corner
    matched = np.zeros((height, width), bool)
    matched[tuple((lattice.cells - corner).T[::-1])] = True

    inked, crowded = (each.reshape(height, width) for each in _glance(page, cells))
    shown = matched | (inked & ~crowded) | _rectangle_within(matched)
    outputs = classify(page.cut(cells[shown.ravel()]))
    shapes = np.full((height, width), "", object)
    shapes[shown] = np.array(SHAPES, object)[outputs.shapes.argmax(axis=1)]
    something, letter = np.zeros((2, height, width), bool)
    something[shown] = outputs.empty < 0.5
    letter[shown] = _are_like_the_rest(outputs, matched[shown])

    something &= ~_labels(_rectangle_within(matched), shapes)
    filled = _outline(matched & something, letter & something, something, crowded & ~matched)
    if not filled.any():
        return None
    left, top, width, height = cv2.boundingRect(filled.astype(np.uint8))
    beyond = _edges(left - 1, top - 1, width + 2, height + 2)
    may_be_letter = np.pad(something & ~crowded, (0, 1))  # the padding also serves the index -1
    return Extent(
        corner + np.array([left, top]),
        filled[top : top + height, left : left + width],
        Outputs(*(head[filled[shown]] for head in outputs)),
        tuple(side for side, line in beyond.items() if may_be_letter[line].mean() > 0.45),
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
    """The cells of outer lines that number the grid's rows or columns: 1 2 3, or A B C."""
    labels = np.zeros_like(rectangle)
    box = cv2.boundingRect(rectangle.astype(np.uint8))
    for edge in _edges(*box).values() if rectangle.any() else ():
        first = [ord(shape[:1] or " ") for shape in shapes[edge][:9]]
        if np.sum(np.diff(first) == 1) >= max(4, 0.6 * len(first)):
            labels[tuple(each if isinstance(each, int) else slice(None) for each in edge)] = True
    return labels


def _glance(page: GridPhoto, cells: Integers) -> tuple[Mask, Mask]:
    """Which cells have any ink in their middle, and which lie on running text."""
    blobs = page.blobs
    points, steps = page.lattice.locate(cells)
    size = float(np.median(blobs.sizes[page.lattice.members]))
    _, _, crowded = look_at(points, steps, blobs.centres[blobs_like(blobs, size)])
    near_ink = cv2.dilate(blobs.ink, np.ones((round(size * 0.8) | 1,) * 2, np.uint8))
    x, y = np.rint(points).astype(int).T
    inside = (x >= 0) & (y >= 0) & (x < near_ink.shape[1]) & (y < near_ink.shape[0])
    return inside & (near_ink[y * inside, x * inside] > 0), crowded


def _are_like_the_rest(outputs: Outputs, matched: Mask) -> Mask:
    """Which cells clearly show an upright letter of the alphabet that most of the lattice shows."""
    chances = max(map(outputs.of, ALPHABETS), key=lambda each: each[matched].sum())
    return np.asarray((chances.max(axis=1) > 0.6) & (outputs.poses[:, 0] > np.log(0.1)))


def _outline(matched: Mask, letter: Mask, something: Mask, text: Mask) -> Mask:
    """A rectangle if the letters nearly make one, and else the shape that they make."""
    body = _largest_part(matched | letter)
    core = _rectangle_within(body)
    if not core.any():
        return core
    # A line beside the core in which text outweighs letters is a title or a list.
    beyond = body & ~core & letter & matched
    for axis in (0, 1):
        alongside = core.any(axis=1 - axis, keepdims=True)
        text_count = (text & alongside).sum(axis=axis, keepdims=True)
        is_text = text_count >= beyond.sum(axis=axis, keepdims=True)
        beyond &= core.any(axis=axis, keepdims=True) | ~is_text
    shape = _largest_part(beyond | (core & body))
    strays = int((shape & ~core).sum())
    if body[core].mean() > 0.8 and strays <= 2:
        return core & something
    return shape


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
