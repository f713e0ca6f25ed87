"""What stands around the letters of a table: columns of words, and rulers that number it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from string import ascii_uppercase

from wordsearch.formats.plain.lines import Kind, Line, Page, Style, is_single, read_line
from wordsearch.formats.source import offset_of_cell

_SHORTEST_RULER = 3


def without_margins(page: Page, max_axis: int, *, digits: bool) -> Page:
    """The page with only letters in its tables. The words beside them become lines of their own."""
    lines: list[Line] = []
    beside: list[Line] = []
    for delimiter, group in groupby(page.lines, _table_of):
        table = list(group)
        if delimiter is not None and max(len(line.cells) for line in table) <= 2 * max_axis:
            if not digits:
                rulers, table = _without_rulers(table, page)
                lines += rulers
            if columns := _letter_columns(table):
                beside += (each for line in table for each in _outside(line, columns, page, digits))
                table = [_within(line, columns, page) for line in table]
        lines += table
    return replace(page, lines=lines, beside=beside)


def _table_of(line: Line) -> str | None:
    return line.delimiter if line.style is Style.SEPARATED and line.kind is Kind.TEXT else None


def _without_rulers(table: list[Line], page: Page) -> tuple[list[Line], list[Line]]:
    """The top ruler, if any, and the rest. A, B, C count as a ruler only across from 1, 2, 3."""
    top = [cell for cell in table[0].cells if cell]
    has_top = _counts(top) or (_is_alphabet(top) and _counts(_first_cells(table[1:])))
    rulers, rows = table[:has_top], table[has_top:]
    left = _first_cells(rows)
    if _counts(left) or (has_top and _is_alphabet(left) and len(top) < len(rows[0].cells)):
        rows = [_within(row, range(_indent(row) + 1, len(row.cells)), page) for row in rows]
    return [replace(ruler, kind=Kind.NOTE, numbers=()) for ruler in rulers], rows


def _indent(row: Line) -> int:
    return next((at for at, cell in enumerate(row.cells) if cell), 0)


def _first_cells(rows: Sequence[Line]) -> list[str]:
    return [row.cells[_indent(row)].rstrip(".:)") for row in rows]


def _counts(cells: list[str]) -> bool:
    numbers = list(map(str, range(len(cells) + 1)))
    return len(cells) >= _SHORTEST_RULER and cells in (numbers[1:], numbers[:-1])


def _is_alphabet(cells: list[str]) -> bool:
    return len(cells) >= _SHORTEST_RULER and ascii_uppercase.startswith("".join(cells).upper())


def _letter_columns(table: Sequence[Line]) -> range | None:
    """From the first column of letters to the last, if there are words outside of them."""
    columns = [list(filter(None, each)) for each in zip_longest(*(line.cells for line in table))]

    def has_letters(at: int) -> bool:
        return 2 * sum(map(is_single, columns[at])) > len(columns[at])

    first = next(filter(has_letters, range(len(columns))), 0)
    last = next(filter(has_letters, reversed(range(len(columns)))), len(columns))
    words = [cell for column in columns[:first] + columns[last + 1 :] for cell in column]
    is_list = len(words) > 1 and any(len(word) > 2 for word in words)  # and no slip of the finger
    return range(first, last + 1) if is_list and len(table) > 1 else None


def _end_of_cells(line: Line, count: int, page: Page) -> int:
    begin, end = line.span
    return min(begin + offset_of_cell(page.source.text[begin:end], line.cells[:count], count), end)


def _within(line: Line, columns: range, page: Page) -> Line:
    span = _end_of_cells(line, columns.start, page), _end_of_cells(line, columns.stop, page)
    return replace(line, span=span, cells=line.cells[columns.start : columns.stop])


def _outside(line: Line, columns: range, page: Page, digits: bool) -> list[Line]:
    (begin, end), (left, right) = line.span, _within(line, columns, page).span
    parts = (
        read_line(page.source, span, 0, digits=digits) for span in ((begin, left), (right, end))
    )
    return [part for part in parts if part and part.span[0] < part.span[1]]
