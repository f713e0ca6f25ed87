"""Finds the strips of a picture that hold lines of text, and cuts them out for the line reader."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.blobs import ink_of
from wordsearch.pictures.cells import Floats, Pixels, gray_of, resized
from wordsearch.pictures.lattice import Integers
from wordsearch.pictures.models import as_input, line_finder

PIXELS_PER_STEP = 8  # of the line reader's output

_MOST_FINDER_PIXELS = 600_000  # finding lines takes time in proportion
_SMALL_PRINT = 17  # the height of a strip, in the finder's pixels, below which it misses lines
_MOST_CLOSE_UPS = 2
_FAINTEST_CORNER = 40
_PAPER_KEPT = 16  # around print, in the finder's pixels
_LINE_HEIGHT = 48  # as the line reader takes them
_NARROWEST_SPACE = 9  # pixels, at that height


@dataclass(frozen=True)
class Strip:
    """Where a line lies. It may slope a little, since pages are curved."""

    centre: Floats
    direction: Floats
    length: float
    height: float

    @cached_property
    def ends(self) -> Floats:
        return self.centre + np.outer((-0.5, 0.5), self.direction * self.length).astype(np.float32)

    def covers(self, point: Floats) -> bool:
        return bool((np.abs(point - self.centre) < (self.length / 2, self.height / 2)).all())

    def lies_within(self, corner: Integers, far_corner: Integers) -> bool:
        margin = self.height / 2, 0  # which is bare paper
        return bool(((corner <= self.ends + margin) & (self.ends - margin < far_corner)).all())


def find_lines(colours: Pixels, zoom: float) -> list[Strip]:
    """The finder sees the picture at no more than this zoom, and then small print more closely."""
    zoom = _affordable(zoom, colours)
    strips = list(_lines_seen(colours, zoom))
    small = [each for each in strips if each.height * zoom < _SMALL_PRINT]
    for corner, far in _crowds(small, colours.shape)[:_MOST_CLOSE_UPS]:
        part = colours[corner[1] : far[1], corner[0] : far[0]]
        closer = _affordable(2 * zoom, part)
        if closer > 1.3 * zoom:
            strips = [each for each in strips if not each.lies_within(corner, far)]
            for strip in _lines_seen(part, closer):
                centre = strip.centre + corner.astype(np.float32)
                if not any(each.covers(centre) for each in strips):
                    strips.append(replace(strip, centre=centre))
    return _joined([_with_whole_words(each, colours) for each in strips])


def _affordable(zoom: float, colours: Pixels) -> float:
    return min(zoom, math.sqrt(_MOST_FINDER_PIXELS / colours[..., 0].size))


def _crowds(strips: Sequence[Strip], shape: tuple[int, ...]) -> list[tuple[Integers, Integers]]:
    """The corners of the areas with several strips close together, the fullest first."""
    areas = np.zeros(np.floor_divide(shape[:2], 8) + 1, np.uint8)
    for each in strips:
        reach = np.array([each.length / 2, 0]) + 3 * each.height
        corners = (np.array([each.centre - reach, each.centre + reach]) / 8).astype(int).tolist()
        cv2.rectangle(areas, corners[0], corners[1], [1], cv2.FILLED)
    boxes = 8 * cv2.connectedComponentsWithStats(areas)[2][1:].astype(int)
    crowds = [(box[:2], box[:2] + box[2:4]) for box in boxes]
    counts = np.array([sum(each.lies_within(*crowd) for each in strips) for crowd in crowds])
    return [crowds[at] for at in np.argsort(-counts) if counts[at] > 1]


def _lines_seen(colours: Pixels, zoom: float) -> Iterator[Strip]:
    """The finder marks the core of each line, which is widened here to take in its letters."""
    chances = _chances_of_text(_with_contrast(resized(colours, zoom)))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((chances > 0.15).astype(np.uint8))
    for label in range(1, count):
        left, top, width, height, area = boxes[label]
        window = np.s_[top : top + height, left : left + width]
        core = labels[window] == label
        if area < 12 or width < (0.9 if chances[window][core].mean() > 0.5 else 2.5) * height:
            continue
        y, x = np.nonzero(core)
        slope = np.polyfit(x, y, 1)[0] if width > 2.5 * height else 0
        thickness = area / width + 1
        border = 1.6 * width * thickness / (2 * (width + thickness))
        centre = np.array([left + width / 2, top + y.mean() + 0.5], np.float32) / zoom
        direction = np.array([1, slope], np.float32) / np.hypot(1, slope)
        length, height = (width + 2 * border) / zoom, (thickness + 2 * border) / zoom
        yield Strip(centre, direction, length, height)


def _chances_of_text(colours: Pixels) -> Floats:
    """Each pixel's chance to lie in a line's core. The finder is spared bands of bare paper."""
    # This derivative is strong in letters, and next to nothing along a frame.
    corners = cv2.convertScaleAbs(cv2.Sobel(colours, cv2.CV_16S, 1, 1))
    is_near = cv2.dilate(corners, np.ones((2 * _PAPER_KEPT + 1,) * 2)) > _FAINTEST_CORNER
    rows = np.flatnonzero(is_near.any(axis=(1, 2)))
    cols = np.flatnonzero(is_near.any(axis=(0, 2)))
    chances = np.zeros(colours.shape[:2], np.float32)
    if len(rows):
        padding = [(0, -len(rows) % 32), (0, -len(cols) % 32), (0, 0)]
        shown = as_input(np.pad(colours[rows][:, cols], padding, mode="edge"))
        found = line_finder().run(None, {"x": shown})[0][0, 0]
        chances[np.ix_(rows, cols)] = found[: len(rows), : len(cols)]
    return chances


def _with_contrast(pixels: Pixels) -> Pixels:
    """Faint print made as strong as any other."""
    ground = cv2.blur(pixels, (31, 31))
    gain = np.clip(100 / (np.percentile(cv2.absdiff(pixels, ground)[::2, ::2], 99.9) + 1), 1, 5)
    return np.asarray(cv2.addWeighted(pixels, gain, ground, 1 - gain, 0), np.uint8)


def _with_whole_words(strip: Strip, colours: Pixels) -> Strip:
    """The finder sometimes stops a letter short, so each end moves out to a gap, if one is near."""
    reach = round(1.5 * _LINE_HEIGHT)
    longer = replace(strip, length=strip.length + 3 * strip.height)
    is_gap = gaps_in(cut_strip(colours, longer, 1)[0], margin=reach)
    inside = reach + _NARROWEST_SPACE
    outwards = is_gap[inside::-1], is_gap[-inside - 1 :]
    left, right = (
        max(0, int(each.argmax()) - _NARROWEST_SPACE) * strip.height / _LINE_HEIGHT
        for each in outwards
    )
    centre = strip.centre + strip.direction * (right - left) / 2
    return replace(strip, centre=centre, length=strip.length + left + right)


def _joined(strips: Sequence[Strip]) -> list[Strip]:
    """Strips that overlap on one line become one, or a letter would be read in both."""
    joined: list[Strip] = []
    for strip in sorted(strips, key=lambda each: each.ends[0, 0]):
        for at, before in enumerate(joined):
            (start, middle), end = before.ends, strip.ends[1]
            overlap, rise = (middle - strip.ends[0]) / strip.height
            is_alike = 0.75 < before.height / strip.height < 1.33
            if is_alike and overlap > 0.3 and abs(rise) < 0.25 and end[0] > middle[0]:
                length, height = math.dist(start, end), max(before.height, strip.height)
                joined[at] = Strip((start + end) / 2, (end - start) / length, length, height)
                break
        else:
            joined.append(strip)
    return joined


def gaps_in(pixels: Pixels, margin: int = 0) -> Mask:
    """Which columns of a cut strip are the middle of a space. Its text lies within the margins."""
    ink = np.ptp(pixels[9:-9].mean(axis=2), axis=0)
    is_paper = ink < 0.4 * np.percentile(ink[margin : len(ink) - margin], 80)
    return np.asarray(np.convolve(is_paper, np.ones(_NARROWEST_SPACE), "same") == _NARROWEST_SPACE)


def lines_missed(colours: Pixels, found: Sequence[Strip]) -> Iterator[Strip]:
    """Patches of ink outside these strips that are shaped like words, such as blurred ones."""
    if not found:
        return
    usual = float(np.median([each.height for each in found]))
    zoom = min(1, 16 / usual)
    gray = _with_contrast(resized(gray_of(colours), zoom))
    covered = np.zeros_like(gray)
    for strip in found:
        ends = (zoom * strip.ends).astype(np.int32)
        cv2.polylines(covered, [ends], False, [255], 1 + int(0.8 * strip.height * zoom))
    # Ink stands out further from its surroundings than paper does.
    is_ink_light = np.sum((gray - cv2.blur(gray, (15, 15)).astype(int))[covered > 0] ** 3) > 0
    ink = ink_of(~gray if is_ink_light else gray) & ~covered
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, 7), np.uint8))
    for left, top, width, height, area in cv2.connectedComponentsWithStats(joined)[2][1:] / zoom:
        is_solid = area / zoom > 0.55 * width * height
        if is_solid and 0.3 < height / usual < 1 and 1.2 < width / usual < 12:
            centre = np.array([left + width / 2, top + height / 2], np.float32)
            yield Strip(centre, np.array([1, 0], np.float32), width + height, 1.6 * height)


def cut_strip(colours: Pixels, strip: Strip, stretch: float) -> tuple[Pixels, Floats]:
    """The strip as the line reader takes it, and the middle of each of the reader's steps."""
    down = strip.height / _LINE_HEIGHT
    along = strip.direction * down / stretch
    steps = max(2, round(strip.length * stretch / down / PIXELS_PER_STEP))
    start = strip.centre - along * steps * PIXELS_PER_STEP / 2
    transform = np.column_stack([along, [0, down], start - [0, strip.height / 2]])
    size, flags = (steps * PIXELS_PER_STEP, _LINE_HEIGHT), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pixels = cv2.warpAffine(colours, transform, size, None, flags, cv2.BORDER_REPLICATE)
    pixels = cv2.normalize(pixels, pixels, 0, 255, cv2.NORM_MINMAX)
    points = start + np.outer(np.arange(steps) + 0.5, along * PIXELS_PER_STEP)
    return np.asarray(pixels, np.uint8), points
