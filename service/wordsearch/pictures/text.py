"""Reads the lines of text around a grid with PP-OCR, on a view of the page from straight above."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
import regex

from wordsearch.pictures.alphabets import Script
from wordsearch.pictures.cells import Floats, Pixels
from wordsearch.pictures.grid import SeenGrid
from wordsearch.pictures.grid_photo import resized
from wordsearch.pictures.lattice import Integers
from wordsearch.pictures.models import line_finder, line_reader

_LETTER_HEIGHT = 26  # pixels that a letter of the grid takes up in the view
_REACH = 2.0  # how far from the grid text is looked for, in lengths of its longer side
_MOST_VIEW_PIXELS = 6_000_000
_FINDER_ZOOM = 0.5
_MOST_FINDER_PIXELS = 600_000  # finding lines takes time in proportion
_MOST_TEXT = 1200  # the total length of the lines that are read, in heights of a line
_LINE_HEIGHT = 48  # as the line reader takes them
_PIXELS_PER_STEP = 8  # of the line reader's output
_SQUEEZE = 0.8  # lines are narrowed to this share, which saves time and loses no letters
_POSSIBLE = 0.03  # the chance from which a letter counts as another reading
_TICK_BOX = regex.compile(r"^(?:[□○☐✓•·0] *|[OoΟο] +|o(?=\p{Lu}))(?=\S{3})")  # or read as an O

_KNOWN_SCRIPTS = {"latin": r"\p{Latin}", "digits": r"\p{Latin}", "greek": r"\p{Greek}\p{Latin}"}
_AS_GREEK = str.maketrans("ABEZHIKMNOPTYXovuikpxa", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονυικρχα")


class Phrase(NamedTuple):
    """Words on one line, and their box in the view."""

    readings: tuple[str, ...]  # the likeliest first
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class TextAround:
    phrases: list[Phrase]
    grid_box: tuple[float, float, float, float]  # left, top, right and bottom


class _Strip(NamedTuple):
    """Where a line lies. It may slope a little, since pages are curved."""

    centre: Floats
    direction: Floats
    length: float
    height: float


def can_read(script: Script) -> bool:
    return script in _KNOWN_SCRIPTS


def read_text_around(grid: SeenGrid, script: Script) -> TextAround:
    view, box = _view(grid)
    middle = np.add(box[:2], box[2:]) / 2
    phrases: list[Phrase] = []
    length = 0.0
    for strip in sorted(_find_lines(view), key=lambda each: np.hypot(*each.centre - middle)):
        length += strip.length / strip.height
        if length > _MOST_TEXT:
            break
        phrases += _read_line(view, strip, script)
    return TextAround(_in_reading_order(phrases), box)


def _view(grid: SeenGrid) -> tuple[Pixels, tuple[float, float, float, float]]:
    """The page upright and without its grid, and the box in which the grid was."""
    page, extent = grid.page, grid.extent
    cells = np.argwhere(extent.filled)[:, ::-1]
    points, steps = page.locate(cells + extent.corner)
    across, down = np.linalg.norm(steps, axis=2).mean(axis=0)
    pitch = np.array([across / down, 1]) * _LETTER_HEIGHT / page.letter_size[1]
    size = pitch * extent.filled.shape[::-1]
    to_picture = cv2.findHomography((cells + 0.5) * pitch, points)[0]

    # The view ends where the picture does. Samples find that even if the horizon is in sight.
    reach = _REACH * size.max()
    samples = np.stack(np.meshgrid(*np.linspace(-reach, size + reach, 120).T), 2).reshape(-1, 2)
    mapped = np.column_stack([samples, np.ones(len(samples))]) @ to_picture.T
    limits = np.multiply(mapped[:, 2:], page.gray.shape[::-1])
    seen = samples[((mapped[:, :2] >= 0) & (mapped[:, :2] <= limits)).all(axis=1)]
    margin = (size + 2 * reach) / 119
    low, high = seen.min(axis=0, initial=0) - margin, seen.max(axis=0, initial=0) + margin
    zoom = min(1.0, float(_MOST_VIEW_PIXELS / np.prod(high - low)) ** 0.5)
    to_picture = to_picture @ np.array([[1 / zoom, 0, low[0]], [0, 1 / zoom, low[1]], [0, 0, 1]])

    shrink = min(1.0, 1.3 * zoom * pitch[1] / down)
    view = cv2.warpPerspective(
        resized(page.gray, shrink),
        np.diag([shrink, shrink, 1]) @ to_picture,
        np.ceil((high - low) * zoom).astype(int).tolist(),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderValue=[float(np.median(page.gray[::8, ::8]))],
    )
    centres = cv2.perspectiveTransform(points[None], np.linalg.inv(to_picture))[0]
    paper = float(np.median(cv2.getRectSubPix(view, (99, 99), centres.mean(axis=0).tolist())))
    for centre in centres:
        corners = np.rint([centre - 0.56 * zoom * pitch, centre + 0.56 * zoom * pitch]).astype(int)
        cv2.rectangle(view, corners[0], corners[1], [paper], cv2.FILLED)
    left, top, right, bottom = (np.concatenate([-low, size - low]) * zoom).tolist()
    return np.asarray(view, np.uint8), (left, top, right, bottom)


def _find_lines(view: Pixels) -> Iterator[_Strip]:
    """The finder marks the core of each line, which is widened here to take in its letters."""
    zoom = min(_FINDER_ZOOM, (_MOST_FINDER_PIXELS / view.size) ** 0.5)
    small = resized(view, zoom)
    small = np.pad(small, [(0, -side % 32) for side in small.shape], mode="edge")
    chances = line_finder().run(None, {"x": _as_input(small)})[0][0, 0]
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((chances > 0.25).astype(np.uint8))
    for label in range(1, count):
        left, top, width, height, area = boxes[label]
        window = np.s_[top : top + height, left : left + width]
        core = labels[window] == label
        if area < 12 or width < 0.9 * height or chances[window][core].mean() < 0.5:
            continue
        y, x = np.nonzero(core)
        slope = np.polyfit(x, y, 1)[0] if width > 2.5 * height else 0
        thickness = area / width + 1
        border = 1.6 * width * thickness / (2 * (width + thickness))
        centre = np.array([left + width / 2, top + y.mean() + 0.5], np.float32) / zoom
        direction = np.array([1, slope], np.float32) / np.hypot(1, slope)
        yield _Strip(
            centre, direction, (width + 2 * border) / zoom, (thickness + 2 * border) / zoom
        )


def _read_line(view: Pixels, strip: _Strip, script: Script) -> Iterator[Phrase]:
    """The phrases of one line. The finder may have joined neighbouring columns into it."""
    down = strip.height / _LINE_HEIGHT
    along = strip.direction * down / _SQUEEZE
    width = max(2, round(strip.length * _SQUEEZE / down / _PIXELS_PER_STEP)) * _PIXELS_PER_STEP
    start = strip.centre - along * width / 2
    transform = np.column_stack([along, [0, down], start - [0, strip.height / 2]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    line = cv2.warpAffine(view, transform, (width, _LINE_HEIGHT), None, flags, cv2.BORDER_REPLICATE)
    line = cv2.normalize(line, line, 0, 255, cv2.NORM_MINMAX)

    outputs, characters = _characters(script)
    chances = line_reader().run(None, {"x": _as_input(np.asarray(line))})[0][0][:, outputs]
    best = chances.argmax(axis=1)
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    inked = steps[best[steps] != len(characters) - 1]  # the last character is the space
    if len(inked) < 2:
        return
    usual = float(np.median(np.diff(inked)))
    for part in np.split(inked, np.flatnonzero(np.diff(inked) > 2.3 * usual + 1) + 1):
        if chances[part].max(axis=1).mean() < 0.4:
            continue
        own = steps[(steps >= part[0]) & (steps <= part[-1])]
        ends = np.array([part[0] + 0.5 - usual / 2, part[-1] + 0.5 + usual / 2]) * _PIXELS_PER_STEP
        (left, first_y), (right, last_y) = (start + ends[:, None] * along).tolist()
        y, half = (first_y + last_y) / 2, 0.4 * strip.height
        yield Phrase(_readings(chances[own], characters), left, y - half, right, y + half)


def _readings(chances: Floats, characters: list[str]) -> tuple[str, ...]:
    """The likeliest text, that without a tick box, and those with one doubtful letter changed."""
    best = chances.argmax(axis=1)
    letters = [characters[index] for index in best]
    readings = ["".join(letters), _TICK_BOX.sub("", "".join(letters))]
    for at, other in np.argwhere(chances > _POSSIBLE) if len(letters) > 3 else ():
        readings.append("".join([*letters[:at], characters[other], *letters[at + 1 :]]))
    if sum(map(str.isupper, letters)) > len(letters) / 2:
        readings.append(readings[0].replace("l", "I"))  # in many fonts they are the same
    return tuple(dict.fromkeys(readings))


def _as_input(gray: Pixels) -> Floats:
    return np.repeat((gray.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)


@cache
def _characters(script: Script) -> tuple[Integers, list[str]]:
    """The reader's outputs that a list in this script can hold, and their text, none first."""
    every = ["", *line_reader().get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    allowed = regex.compile(rf"[{_KNOWN_SCRIPTS[script]} -~’•·□○☐✓]?")
    outputs = [index for index, each in enumerate(every) if allowed.fullmatch(each)]
    spelling = _AS_GREEK if script == "greek" else {}
    return np.array(outputs), [every[index].translate(spelling) for index in outputs]


def _in_reading_order(phrases: list[Phrase]) -> list[Phrase]:
    """Column by column, as lists are printed."""
    columns: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda each: each.left):
        if not columns or phrase.left >= min(each.right for each in columns[-1]):
            columns.append([])
        columns[-1].append(phrase)
    return [phrase for column in columns for phrase in sorted(column, key=lambda each: each.top)]
