"""Finds the blobs of ink on a page, however the page is lit."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from wordsearch.pictures.cells import Floats, Pixels

SMALLEST_BLOB = 6  # pixels
_WIDEST_STROKE = 25
_SHORTEST_RULE = 71
_FAINTEST_INK = 12  # of 255


@dataclass(frozen=True, slots=True)
class Blobs:
    """Connected patches of ink. A blob's size is the longer side of its box."""

    outlines: Sequence[NDArray[np.int32]]
    centres: Floats
    sizes: Floats


def find_blobs(gray: Pixels, *, without_rules: bool) -> Blobs:
    """The blobs that are darker than their surroundings."""
    ink = _without_rules(ink_of(gray)) if without_rules else ink_of(gray)
    outlines, nesting = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    # An outline that has a parent is a hole.
    outer: list[int] = np.flatnonzero(nesting[0, :, 3] < 0).tolist() if outlines else []
    rectangles = [cv2.boundingRect(outlines[each]) for each in outer]
    boxes = np.array(rectangles, np.float32).reshape(-1, 4)
    sizes = boxes[:, 2:].max(axis=1)
    kept = np.flatnonzero(sizes >= SMALLEST_BLOB)
    return Blobs(
        [np.asarray(outlines[outer[each]], np.int32).reshape(-1, 2) for each in kept],
        np.asarray(boxes[kept, :2] + (boxes[kept, 2:] - 1) / 2, np.float32),
        sizes[kept],
    )


def _without_rules(ink: Pixels) -> Pixels:
    """Letters that touch a table's lines would all be one blob with them."""
    line = np.ones((1, _SHORTEST_RULE), np.uint8)
    across, down = (cv2.morphologyEx(ink, cv2.MORPH_OPEN, each) for each in (line, line.T))
    return np.asarray(cv2.subtract(ink, cv2.max(across, down)), np.uint8)


def ink_of(gray: Pixels) -> Pixels:
    """255 where there is ink, and 0 elsewhere.

    Closing wipes out the strokes and leaves the paper, with its shadows and highlighting.
    Ink is what is darker than that paper by half as much as the darkest ink nearby, so that faint
    and blurred letters are cut at the same place as black and sharp ones.
    """
    smooth = cv2.GaussianBlur(gray, (0, 0), 0.7)
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((_WIDEST_STROKE,) * 2, np.uint8))
    darkness = cv2.bitwise_not(cv2.divide(smooth, paper, scale=255))
    darkness[paper == 0] = 0
    grain = int(np.percentile(darkness[::7, ::7], 40))
    darkest = cv2.dilate(darkness, np.ones((13, 13), np.uint8))
    halfway = cv2.convertScaleAbs(darkest, alpha=0.4, beta=0.6 * grain)
    threshold = np.maximum(halfway, min(255, _FAINTEST_INK + 2 * grain))
    return np.asarray(cv2.compare(darkness, threshold, cv2.CMP_GT), np.uint8)
