"""The marks of a grid: its frame, its letters and the outlines of its answers."""

import math
from collections.abc import Iterator
from itertools import product
from statistics import median

from wordsearch.core.grid import STEPS
from wordsearch.findings import RowCol
from wordsearch.printing.marks import DARK, PALE, GridLetters, Mark, Rectangle, TextStyle
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.sheet import Sheet, letters_of
from wordsearch.printing.typesetter import Typesetter

# Lengths as fractions of a cell's side, which is called the pitch
_PADDING = 0.2
_LETTER_SIZE, _LARGE_LETTER_SIZE = 0.62, 0.74
_WIDEST_LETTER = 0.76
_OUTLINE_WIDTH = 0.78

_SMALL_CELL = 14  # in points. Below it, letters need all the room that a cell has.
_FRAME_LINE = 1  # in points
_SIDES = [step for step in STEPS if 0 in step]


def pitch_within(sheet: Sheet, width: float, height: float) -> float:
    """The side of the largest cell with which the grid fits a space."""
    return min(width / (sheet.width + 2 * _PADDING), height / (sheet.height + 2 * _PADDING))


def grid_height(sheet: Sheet, pitch: float) -> float:
    return (sheet.height + 2 * _PADDING) * pitch


def grid_marks(
    sheet: Sheet,
    options: PrintOptions,
    typesetter: Typesetter,
    centre: float,
    top: float,
    pitch: float,
    *,
    solved: bool,
) -> list[Mark]:
    x = centre - (sheet.width - 1) / 2 * pitch
    y = top + (_PADDING + 0.5) * pitch
    marks: list[Mark] = []
    if all(map(all, sheet.rows)):
        width, height = (sheet.width + 2 * _PADDING) * pitch, grid_height(sheet, pitch)
        radius = min(pitch / 3, 8)
        marks.append(Rectangle(centre, top + height / 2, width, height, radius, _FRAME_LINE, DARK))
    elif options.shape_outline:
        marks += _shape_outline(sheet, x, y, pitch)
    if solved:
        outlines = [_outline(start, end, x, y, pitch) for start, end in sheet.key]
        marks += [outline._replace(line_width=0, shade=PALE) for outline in outlines]
        marks += outlines
    rows = _without_filler(sheet) if solved and not options.answer_filler else sheet.rows
    if letters := letters_of(rows):
        style = TextStyle(sheet.language, options.bold_letters)
        large = options.large_print or pitch < _SMALL_CELL
        size = pitch * (_LARGE_LETTER_SIZE if large else _LETTER_SIZE)
        sizes = {
            letter: min(size, pitch * _WIDEST_LETTER / (typesetter.width(letter, style) or 1))
            for letter in sorted(letters)
        }
        drop = size * median(typesetter.ink_centre(letter, style) for letter in letters)
        marks.append(GridLetters(rows, x, y + drop, pitch, size, sizes, style))
    return marks


def _shape_outline(sheet: Sheet, x: float, y: float, pitch: float) -> Iterator[Rectangle]:
    """A thin bar on each side of a cell that has no letter beyond it."""
    cells = {
        (row, col) for row, letters in enumerate(sheet.rows) for col, it in enumerate(letters) if it
    }
    for (row, col), (down, right) in product(sorted(cells), _SIDES):
        if (row + down, col + right) not in cells:
            middle = x + (col + right / 2) * pitch, y + (row + down / 2) * pitch
            size = abs(down) * pitch + _FRAME_LINE, abs(right) * pitch + _FRAME_LINE
            yield Rectangle(*middle, *size, radius=0, line_width=0, shade=DARK)


def _without_filler(sheet: Sheet) -> list[list[str | None]]:
    rows: list[list[str | None]] = [[None] * sheet.width for _ in sheet.rows]
    for (top, left), (bottom, right) in sheet.key:
        steps = max(abs(bottom - top), abs(right - left), 1)
        for step in range(steps + 1):
            row, col = top + (bottom - top) * step // steps, left + (right - left) * step // steps
            rows[row][col] = sheet.rows[row][col]
    return rows


def _outline(start: RowCol, end: RowCol, x: float, y: float, pitch: float) -> Rectangle:
    down, right = end[0] - start[0], end[1] - start[1]
    return Rectangle(
        x + (start[1] + right / 2) * pitch,
        y + (start[0] + down / 2) * pitch,
        (math.hypot(down, right) + _OUTLINE_WIDTH) * pitch,
        _OUTLINE_WIDTH * pitch,
        _OUTLINE_WIDTH * pitch / 2,
        line_width=min(pitch / 13, 1),
        angle=math.degrees(math.atan2(down, right)),
    )
