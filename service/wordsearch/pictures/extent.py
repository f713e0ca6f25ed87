"""Decides which cells of a lattice belong to the grid.

The lattice misses letters that touch a ring or a line, and it takes in strays from a title or a
list. The letter model sees both, so cells in and around the lattice are shown to it.
"""

from typing import NamedTuple

import cv2
import numpy as np

from wordsearch.pictures.alphabets import ALPHABETS
from wordsearch.pictures.lattice import Ints, Mask, blobs_like, look_at
from wordsearch.pictures.letters import Outputs, classify
from wordsearch.pictures.page import Page

_MARGIN = 2


class Extent(NamedTuple):
    corner: Ints  # the lattice's column and row of the grid's first cell
    filled: Mask  # by row and column: which cells are not blank
    outputs: Outputs  # of the filled cells, in reading order


def find_extent(page: Page) -> Extent | None:
    lattice = page.lattice
    corner = lattice.cells.min(axis=0) - _MARGIN
    width, height = lattice.cells.max(axis=0) + _MARGIN + 1 - corner
    cells = np.argwhere(np.ones((height, width), bool))[:, ::-1] + corner
    matched = np.zeros((height, width), bool)
    matched[tuple((lattice.cells - corner).T[::-1])] = True

    inked, crowded = (each.reshape(height, width) for each in _glance(page, cells))
    shown = matched | (inked & ~crowded) | _rectangle_within(matched)
    outputs = classify(page.cut(cells[shown.ravel()]))
    something, letter = np.zeros((2, height, width), bool)
    something[shown] = outputs.empty < 0.5
    letter[shown] = _are_like_the_rest(outputs, matched[shown])

    filled = _outline(matched & something, letter, something, crowded & ~matched)
    if not filled.any():
        return None
    left, top, width, height = cv2.boundingRect(filled.astype(np.uint8))
    return Extent(
        corner + np.array([left, top]),
        filled[top : top + height, left : left + width],
        Outputs(*(head[filled[shown]] for head in outputs)),
    )


def _glance(page: Page, cells: Ints) -> tuple[Mask, Mask]:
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
    # Lines at the edge in which text outweighs letters are not part of any grid.
    beyond = body & ~core & letter & matched
    for axis in (0, 1):
        counts = beyond.sum(axis=axis, keepdims=True)
        beyond &= text.sum(axis=axis, keepdims=True) < np.maximum(counts, 1)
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
