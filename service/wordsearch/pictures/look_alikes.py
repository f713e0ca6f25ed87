"""A grid is printed in one font, so cells that look alike most likely show the same letter."""

import cv2
import numpy as np

from wordsearch.pictures.cells import Floats, Pixels, evened
from wordsearch.pictures.lattice import Integers
from wordsearch.pictures.letters import CLEAR

_MOST_WITNESSES = 400
_SAY = 0.6  # their share in the verdict: enough to choose, but not to clear a cell in real doubt
_SHIFTS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]


def with_look_alikes(chances: Floats, cells: Pixels) -> Floats:
    """The chances of each cell's letters, weighed by the clear cells that look like it.

    A doubtful cell is no witness: the model errs alike on cells that look alike.
    """
    witnesses = np.flatnonzero(chances.max(axis=1) > CLEAR)
    if len(witnesses) < len(chances) / 2:
        return chances
    witnesses = witnesses[:: 1 + len(witnesses) // _MOST_WITNESSES]
    distances = _distances(cells, witnesses)
    usual = np.median(distances.min(axis=1)) + 0.004
    likeness = np.exp(-distances / (0.7 * usual))
    support = likeness @ chances[witnesses] / (likeness.sum(axis=1, keepdims=True) + 0.1)
    weighed = chances * (support + 0.05)
    weighed /= weighed.sum(axis=1, keepdims=True)
    return np.asarray(_SAY * weighed + (1 - _SAY) * chances, np.float32)


def _distances(cells: Pixels, witnesses: Integers) -> Floats:
    """From 0 for the same letter, dark or light, to 1. A cell is as far as can be from itself."""
    smooth = np.array([cv2.GaussianBlur(each, (0, 0), 0.8) for each in evened(cells)])
    middles = _middles(smooth, 0, 0)
    likeness = [np.abs(middles @ _middles(smooth[witnesses], x, y).T) for x, y in _SHIFTS]
    distances: Floats = 1 - np.max(likeness, axis=0)
    distances[witnesses, np.arange(len(witnesses))] = 1
    return distances


def _middles(cells: Floats, x: int, y: int) -> Floats:
    """The part of each cell that its letter fills, moved by a few pixels, as a unit vector."""
    pixels = cells[:, 5 + y : y - 5, 6 + x : x - 6].reshape(len(cells), -1)
    pixels = pixels - pixels.mean(axis=1, keepdims=True)
    return np.asarray(pixels / (np.linalg.norm(pixels, axis=1, keepdims=True) + 1e-6))
