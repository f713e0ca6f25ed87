"""Outlines words on the picture that their grid was read from."""

import io
from collections.abc import Iterable
from itertools import cycle

import cv2
import numpy as np
from PIL import Image

from wordsearch.core.picture_map import PictureMap
from wordsearch.findings import RowCol
from wordsearch.pictures.decoding import decode
from wordsearch.pictures.kinds import kind_of

LONGEST_SIDE = 4096
# Okabe and Ito's colours, which colour-blind people can tell apart. Yellow is too faint on paper.
_COLOURS = ((213, 94, 0), (0, 114, 178), (0, 158, 115), (204, 121, 167), (230, 159, 0))
_FILL_OPACITY = 0.16
_TURN = np.linspace(0, 2 * np.pi, 32, endpoint=False)
_CIRCLE = 0.42 * np.column_stack([np.cos(_TURN), np.sin(_TURN)])  # in cells


def draw_overlay(
    data: bytes, picture: PictureMap | None, lines: Iterable[tuple[RowCol, RowCol]]
) -> tuple[bytes, str]:
    """A new file and its media type. Only pixels are copied, so no metadata is."""
    pixels = np.array(decode(data, "RGB", LONGEST_SIDE).image)
    if picture:
        scale = np.divide(pixels.shape[1::-1], (picture.width, picture.height))
        for (first, last), colour in zip(lines, cycle(_COLOURS)):
            _outline(pixels, [_ring(picture, cell) * scale for cell in _cells(first, last)], colour)
    kind = "JPEG" if kind_of(data) in ("JPEG", "HEIF", "AVIF", "WEBP") else "PNG"
    output = io.BytesIO()
    Image.fromarray(pixels).save(output, kind, quality=88, compress_level=3)
    return output.getvalue(), f"image/{kind.lower()}"


def _cells(first: RowCol, last: RowCol) -> list[RowCol]:
    count = max(abs(last[0] - first[0]), abs(last[1] - first[1])) + 1
    return [(row, col) for row, col in np.linspace(first, last, count).round().astype(int).tolist()]


def _ring(picture: PictureMap, place: RowCol) -> np.ndarray:
    """A circle round a cell's letter, as the camera saw it."""
    cell = picture.cells[place[0]][place[1]]
    top_left, top_right, _, bottom_left = np.array(cell.corners)
    return np.asarray(cell.centre + _CIRCLE @ [top_right - top_left, bottom_left - top_left])


def _outline(pixels: np.ndarray, rings: list[np.ndarray], colour: tuple[int, int, int]) -> None:
    """Joins each ring to the next, so that the outline bends with the page."""
    width = max(1, round(float(np.ptp(rings[0], axis=0).min()) / 14))
    points = np.concatenate(rings)
    left, top = np.maximum(points.min(axis=0) - width - 1, 0).astype(int)
    right, bottom = np.maximum(points.max(axis=0) + width + 2, 0).astype(int)
    area = pixels[top:bottom, left:right]
    if not area.size:
        return
    inside = np.zeros(area.shape[:2], np.uint8)
    for index in range(len(rings)):
        pair = np.rint(np.concatenate(rings[index : index + 2]) - (left, top)).astype(np.int32)
        cv2.fillConvexPoly(inside, cv2.convexHull(pair), [255])
    area[inside > 0] = (1 - _FILL_OPACITY) * area[inside > 0] + _FILL_OPACITY * np.array(colour)
    edges, _ = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    smooth = [cv2.approxPolyDP(edge, 0.8, closed=True) for edge in edges]
    cv2.polylines(area, smooth, True, colour, width, cv2.LINE_AA)
