"""Boxes for documents that have only paragraphs and tables, as a typewriter would set them.

Only the arrangement matters, so a table's columns are equally wide and a cell's text is squeezed
to fit. That keeps a grid regular when its table also holds the title or the word list.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple

from wordsearch.findings import NOWHERE, Place
from wordsearch.formats.placed.page import Page, Piece

# In ems
_ADVANCE = 0.6
_LINE = 1.5
_COLUMN = 3.0
_CELL_TEXT = 1.8
_HEADING = 1.4
_CENTRE = 24.0

_TAB_STOP = 4  # characters


class Paragraph(NamedTuple):
    text: str  # with line feeds where its lines are broken
    place: Place = NOWHERE
    bold: bool = False
    is_heading: bool = False
    is_centred: bool = False


class Cell(NamedTuple):
    row: int
    col: int
    content: Sequence["Element"]


@dataclass(frozen=True, slots=True)
class Table:
    cells: Sequence[Cell]  # row by row; the empty ones may be left out


Element = Paragraph | Table


def page_of(elements: Sequence[Element]) -> Page:
    pieces: list[Piece] = []
    _set(elements, 0, 0, pieces)
    return Page(pieces)


def _set(elements: Sequence[Element], left: float, y: float, pieces: list[Piece]) -> float:
    """Add the pieces of the elements, starting at `y`, and return where they end."""
    was_empty = True
    for element in elements:
        if isinstance(element, Table):
            y = _set_table(element, left, y + _LINE, pieces) + _LINE
            was_empty = True
            continue
        size = _HEADING if element.is_heading else 1
        for line in element.text.split("\n"):
            is_empty = not line.strip()
            for column, text in _between_tabs(line.strip() if element.is_centred else line):
                x = left + _ADVANCE * column
                if element.is_centred:
                    x += _CENTRE - _ADVANCE * len(line.strip()) / 2
                right = x + _ADVANCE * len(text)
                pieces.append(Piece(text, x, y, right, y + size, element.place, element.bold))
            y += 0 if is_empty and was_empty else _LINE * size
            was_empty = is_empty
    return y


def _between_tabs(line: str) -> Iterator[tuple[int, str]]:
    column = 0
    for text in line.split("\t"):
        if text.strip():
            yield column, text
        column += (len(text) + 1) // _TAB_STOP * _TAB_STOP + _TAB_STOP


def _set_table(table: Table, left: float, top: float, pieces: list[Piece]) -> float:
    """A tall cell pushes down only the rows that have a cell below it."""
    widths = [_COLUMN] * (1 + max((cell.col for cell in table.cells), default=0))
    nested: dict[tuple[int, int], tuple[list[Piece], float]] = {}
    for row, col, content in table.cells:
        if any(isinstance(element, Table) for element in content):
            inner: list[Piece] = []
            nested[row, col] = inner, _set(content, 0, 0, inner)
            widths[col] = max([widths[col], *(piece.right + 2 * _COLUMN for piece in inner)])
    lefts = list(accumulate(widths, initial=left))

    bottoms = [top] * len(widths)
    y, last_row = top, 0
    for row, group in groupby(table.cells, lambda cell: cell.row):
        cells = [cell for cell in group if (row, cell.col) in nested or _has_text(cell)]
        y = max([y + _LINE * (row - last_row), *(bottoms[cell.col] for cell in cells)])
        last_row = row
        for _, col, content in cells:
            if (row, col) in nested:
                inner, height = nested[row, col]
                pieces += (_moved(piece, lefts[col], y) for piece in inner)
                bottoms[col] = y + height
            else:
                bottoms[col] = _set_squeezed(content, lefts[col], y, pieces)
    return max(bottoms)


def _has_text(cell: Cell) -> bool:
    return any(isinstance(each, Paragraph) and each.text.strip() for each in cell.content)


def _moved(piece: Piece, right: float, down: float) -> Piece:
    box = piece.left + right, piece.top + down, piece.right + right, piece.bottom + down
    return Piece(piece.text, *box, piece.place, piece.bold)


def _set_squeezed(content: Sequence[Element], left: float, y: float, pieces: list[Piece]) -> float:
    lines = [
        (line.rstrip(), paragraph)
        for paragraph in content
        if isinstance(paragraph, Paragraph)
        for line in paragraph.text.split("\n")
        if line.strip()
    ]
    if len(lines) == 1:
        lines = [(lines[0][0].strip(), lines[0][1])]
    advance = min(_ADVANCE, _CELL_TEXT / max(len(line) for line, _ in lines))
    for line, paragraph in lines:
        bold = paragraph.bold or paragraph.is_heading
        pieces.append(
            Piece(line, left, y, left + advance * len(line), y + 1, paragraph.place, bold)
        )
        y += _LINE
    return y
