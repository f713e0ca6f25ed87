"""Cuts cells out of a picture as the letter model takes them, in use and in training."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

CELL_SIZE = 32
LETTER_HEIGHT = 17  # pixels that a letter of the usual height takes up in a cut cell


@dataclass(frozen=True, slots=True)
class Frames:
    """Where cells are cut.

    `axes[i]` has two rows: how far the picture moves for one pixel right, and for one pixel down.
    """

    centres: Floats
    axes: Floats
    is_ink_light: bool = False

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "Frames":
        return replace(self, centres=self.centres[chosen], axes=self.axes[chosen])

    @property
    def letter_height(self) -> float:
        """In the picture's pixels."""
        return float(np.linalg.norm(self.axes[:, 1], axis=1).mean() * LETTER_HEIGHT)

    def cut(self, gray: Pixels, zoom: float = 1) -> Pixels:
        """The cells, with dark ink. A large picture is shrunk first, or it loses thin strokes."""
        scale = 1 / max(1, int(self.letter_height / LETTER_HEIGHT / zoom + 0.3))
        small = resized(gray, scale)  # which is several times as fast by a whole factor
        centres = np.asarray((self.centres + 0.5) * scale - 0.5, np.float32)
        cells = cut_cells(small, centres, self.axes * scale / zoom)
        return ~cells if self.is_ink_light else cells


def cut_cells(gray: Pixels, centres: Floats, axes: Floats) -> Pixels:
    """One square image for each centre."""
    cells = np.empty((len(centres), CELL_SIZE, CELL_SIZE), np.uint8)
    corners = centres - axes.sum(axis=1) * (CELL_SIZE - 1) / 2
    transforms = np.concatenate([axes.transpose(0, 2, 1), corners[:, :, None]], axis=2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for cell, transform in zip(cells, transforms, strict=True):
        cv2.warpAffine(gray, transform, cell.shape, cell, flags, cv2.BORDER_REPLICATE)
    return cells


def evened(cells: Pixels) -> Floats:
    """The cells with their ink positive, and their contrast evened out."""
    ink = cells.mean(axis=(1, 2), keepdims=True, dtype=np.float32) - cells
    contrast = ink.std(axis=(1, 2), keepdims=True)
    # The floor keeps the grain of an empty cell from being raised to the strength of a letter.
    floor = max(1.0, 0.5 * float(np.percentile(contrast, 70)))
    return np.asarray(ink / np.maximum(contrast, floor), np.float32)


def contrast_of(cells: Pixels) -> Floats:
    """How much each cell's brightness varies where its letter would be."""
    return np.asarray(cells[:, 7:-7, 7:-7].std(axis=(1, 2)))


def resized(pixels: Pixels, zoom: float) -> Pixels:
    if zoom == 1:
        return pixels
    down, across = (max(zoom, 1 / side) for side in pixels.shape[:2])
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, None, None, across, down, method), np.uint8)


def gray_of(colours: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), np.uint8)
