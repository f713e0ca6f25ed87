"""Boxes for documents that have only paragraphs and tables, as a typewriter would set them.

Only the arrangement matters, so a table's columns are equally wide and a cell's text is squeezed
to fit. That keeps a grid regular when its table also holds the title or the word list.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple

from wordsearch.findings import NOWHERE, Place
from wordsearch.formats.geometry import Piece
from wordsearch.formats.placed.words import PagePieces

# In ems
_ADVANCE = 0.6
_LINE = 1.5
_COLUMN = 3.0
_CELL_TEXT = 1.8
_HEADING = 1.4
_CENTRE = 24.0

_TAB_STOP = 4  # characters
_MOST_SLIVERS = 3

SYMBOL_FONT = re.compile(r"[a-z]dings|dingbats|awesome", re.IGNORECASE)


class Paragraph(NamedTuple):
    text: str  # with line feeds where its lines are broken
    place: Place = NOWHERE
    bold: bool = False
    is_heading: bool = False
    is_centred: bool = False
    frames: Sequence["Element"] = ()  # what floats beside it, in text boxes


class TableCell(NamedTuple):
    row: int
    col: int
    content: Sequence["Element"]


@dataclass(frozen=True, slots=True)
class Table:
    cells: Sequence[TableCell]  # row by row; the empty ones may be left out
    is_right_to_left: bool = False


Element = Paragraph | Table


def page_of(elements: Sequence[Element]) -> PagePieces:
    pieces: list[Piece] = []
    _set(list(_with_frames_after(elements)), 0, 0, pieces)
    return pieces


def as_shown(text: str, font: str | None) -> str:
    """The text, or a bullet if its font draws symbols for letters."""
    return "• " if text.strip() and SYMBOL_FONT.search(font or "") else text


def as_item(text: str) -> str:
    """The text with the bullet that its list draws, unless it is a row of single letters."""
    return f"• {text}" if any(len(word) > 1 for word in text.split()) else text


def evened(cells: Sequence[TableCell]) -> list[TableCell]:
    """The cells in the columns that a reader sees.

    Where a border is slightly off, a file has a sliver of a column, which some cells span.
    """
    rows = [list(row) for _, row in groupby(cells, attrgetter("row"))]
    first_alike: dict[tuple[int, int], list[TableCell]] = {}
    even = []
    for row in rows:
        pairs = list(zip(row, first_alike.setdefault((row[0].col, len(row)), row), strict=True))
        is_off = all(abs(cell.col - model.col) <= _MOST_SLIVERS for cell, model in pairs)
        even += [cell._replace(col=model.col) for cell, model in pairs] if is_off else row
    columns = {col: at for at, col in enumerate(sorted({cell.col for cell in even}))}
    return [cell._replace(col=columns[cell.col]) for cell in even]


def _with_frames_after(elements: Sequence[Element]) -> Iterator[Element]:
    """A text box follows the table, or the rows of equal length, in which it is anchored."""
    waiting: list[Element] = []
    for element, following in zip(elements, [*elements[1:], None], strict=False):
        yield element
        waiting += _frames_in(element)
        lengths = [len(e.text.strip()) for e in (element, following) if isinstance(e, Paragraph)]
        if waiting and (len(lengths) < 2 or not lengths[0] or abs(lengths[0] - lengths[1]) > 4):
            yield from (Paragraph(""), *_with_frames_after(waiting))
            waiting = []


def _frames_in(element: Element) -> Sequence[Element]:
    if isinstance(element, Paragraph):
        return element.frames
    return [each for cell in element.cells for part in cell.content for each in _frames_in(part)]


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
    last_col = max((cell.col for cell in table.cells), default=0)
    if table.is_right_to_left:
        table = Table([cell._replace(col=last_col - cell.col) for cell in table.cells])
    widths = [_COLUMN] * (1 + last_col)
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


def _has_text(cell: TableCell) -> bool:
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
