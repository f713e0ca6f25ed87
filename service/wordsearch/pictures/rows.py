"""Reads a grid that was typed in a proportional font: it has rows of one length, but no columns."""

from collections.abc import Sequence
from functools import cache
from statistics import mode
from typing import NamedTuple

import numpy as np

from wordsearch.pictures.alphabets import ALPHABETS, MARKS, POSE_COUNT, SHAPES, outputs_of
from wordsearch.pictures.cells import LETTER_HEIGHT, Floats, Frames, Pixels
from wordsearch.pictures.letters import Outputs, classify
from wordsearch.pictures.lines import characters_of, read_line
from wordsearch.pictures.seen import SeenGrid
from wordsearch.pictures.strips import Strip, find_lines

_FEWEST = 5  # rows, and letters in a row
_MOST_ROWS = 60
_FINDER_ZOOM = 2
_STRETCHES = (0.9, 1.25, 0.7, 1.6)  # the later ones are for a row that seems too long or short
_LETTER_SHARE = 0.5  # of a strip's height
_CAPITALS, _SMALL_LETTERS = ALPHABETS[:2]


class _Row(NamedTuple):
    chances: Floats  # by letter of the row, and by the line reader's character
    points: Floats


def typed_grid(colours: Pixels, gray: Pixels) -> SeenGrid | None:
    """The grid, if the picture has such rows and their letters are Latin."""
    strips = _longest_stack(find_lines(colours, _FINDER_ZOOM))
    if not _FEWEST <= len(strips) <= _MOST_ROWS:
        return None

    @cache
    def read(index: int, stretch: float) -> _Row:
        line = read_line(colours, strips[index], "latin", stretch)
        steps = line.starts[np.array([each.isalnum() for each in line.text], bool)]
        return _Row(line.chances[steps], line.points[steps])

    middle = range(len(strips))[(len(strips) - _FEWEST) // 2 :][:_FEWEST]
    lengths = [len(read(index, _STRETCHES[0]).points) for index in middle]
    width = mode(lengths)
    if width < _FEWEST or lengths.count(width) < _FEWEST - 1:
        return None

    def fitting(index: int, stretches: Sequence[float]) -> list[_Row]:
        return [row for each in stretches if len((row := read(index, each)).points) == width]

    views = [fitting(at, _STRETCHES[:2]) or fitting(at, _STRETCHES) for at in range(len(strips))]
    first, *_, last = (index for index, each in enumerate(views) if each)
    rows = [_joined(views[index], strips[index], width) for index in range(first, last + 1)]
    edges = ("top",) * (first > 0) + ("bottom",) * (last < len(strips) - 1)
    height = _LETTER_SHARE * float(np.median([each.height for each in strips]))
    return _grid(rows, gray, height, edges)


def _longest_stack(strips: Sequence[Strip]) -> list[Strip]:
    """Lines of about one length that stand one under another, evenly spaced."""
    stacks: list[list[Strip]] = []
    for strip in sorted(strips, key=lambda each: each.centre[1]):
        if stack := next((each for each in stacks if _continues(each, strip)), None):
            stack.append(strip)
        else:
            stacks.append([strip])
    return max(stacks, key=lambda stack: sum(each.length for each in stack), default=[])


def _continues(stack: Sequence[Strip], strip: Strip) -> bool:
    across, down = np.abs(strip.centre - stack[-1].centre)
    spacing = (stack[-1].centre[1] - stack[0].centre[1]) / max(1, len(stack) - 1)
    length = np.mean([each.length for each in stack])
    is_next = down < (1.4 * spacing or 3 * strip.height)
    return bool(is_next and across < 0.2 * length and 0.7 < strip.length / length < 1.4)


def _joined(views: Sequence[_Row], strip: Strip, width: int) -> _Row:
    """The mean of a row's readings. If none has the right length, each letter may be any."""
    if views:
        return _Row(*(np.mean(part, axis=0) for part in zip(*views, strict=True)))
    offsets = np.linspace(-0.5, 0.5, width) * (strip.length - strip.height)
    chances = np.ones((width, len(characters_of("latin"))), np.float32)
    return _Row(chances, strip.centre + np.outer(offsets, strip.direction))


def _grid(
    rows: Sequence[_Row], gray: Pixels, letter_height: float, edges: tuple[str, ...]
) -> SeenGrid | None:
    points = np.array([row.points for row in rows], np.float32)
    filled = np.ones(points.shape[:2], bool)
    axes = np.eye(2, dtype=np.float32) * letter_height / LETTER_HEIGHT
    frames = Frames(points[filled], np.tile(axes, (filled.size, 1, 1)))
    # These cuts are too rough to read a letter by, but they show the script.
    rough = classify(frames.cut(gray))
    latin = max(rough.of(each).sum() for each in (_CAPITALS, _SMALL_LETTERS))
    if latin < 0.85 * max(rough.of(rough.alphabet).sum(), rough.foreign.sum()):
        return None
    step = np.array([np.diff(points, axis=axis).mean(axis=(0, 1)) for axis in (1, 0)])
    outputs = _as_outputs(np.concatenate([row.chances for row in rows]))
    steps = np.broadcast_to(step, (*points.shape, 2))
    return SeenGrid(filled, points, steps, frames, outputs, gray, edges, has_columns=False)


def _as_outputs(chances: Floats) -> Outputs:
    """The line reader's chances as the letter model would give them for capitals."""
    characters = characters_of("latin")
    is_lower = np.mean([characters[index].islower() for index in chances.argmax(axis=1)]) > 0.5
    strokes = dict.fromkeys("lI1", "L" if is_lower else "I") | {"0": "O"}
    shapes = np.zeros((len(characters), len(SHAPES)), np.float32)
    marks = np.zeros((len(characters), len(MARKS)), np.float32)
    for index, character in enumerate(characters):
        letter = strokes.get(character, character.upper())
        if letter in set(_CAPITALS.characters):
            shape, mark = outputs_of(letter)
            shapes[index, shape] = marks[index, mark] = 1
    chances = chances / ((chances @ shapes).sum(axis=1, keepdims=True) + 1e-6)
    return Outputs(
        chances @ shapes, chances @ marks, np.ones((len(chances), POSE_COUNT), np.float32)
    )
