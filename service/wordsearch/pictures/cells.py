"""Cuts cells out of a picture as the letter model takes them, in use and in training."""

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

CELL_SIZE = 32
LETTER_HEIGHT = 17  # pixels that a letter of the usual height takes up in a cut cell


def cut_cells(gray: Pixels, centres: Floats, axes: Floats) -> Floats:
    """One square image for each centre, with the ink positive and the contrast evened out.

    `axes[i]` has two rows: how far the picture moves for one pixel right, and for one pixel down.
    """
    cells = np.empty((len(centres), CELL_SIZE, CELL_SIZE), np.uint8)
    corners = centres - axes.sum(axis=1) * (CELL_SIZE - 1) / 2
    transforms = np.concatenate([axes.transpose(0, 2, 1), corners[:, :, None]], axis=2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for cell, transform in zip(cells, transforms, strict=True):
        cv2.warpAffine(gray, transform, cell.shape, cell, flags, cv2.BORDER_REPLICATE)
    ink = cells.mean(axis=(1, 2), keepdims=True, dtype=np.float32) - cells
    contrast = ink.std(axis=(1, 2), keepdims=True)
    # The floor keeps the grain of an empty cell from being raised to the strength of a letter.
    floor = max(1.0, 0.5 * float(np.percentile(contrast, 70)))
    return np.asarray(ink / np.maximum(contrast, floor), np.float32)
