"""What stands around a grid's letters: columns of words, and rulers that number its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from wordsearch.core.graphemes import graphemes
from wordsearch.formats.block import is_ruler
from wordsearch.formats.lists.entries import sample_words
from wordsearch.formats.lists.probe import Probe, is_telling
from wordsearch.formats.lists.vocabulary import DELIMITERS
from wordsearch.formats.source import Span, offset_of_cell
from wordsearch.formats.typed.lines import (
    Line,
    LineKind,
    RowStyle,
    TypedLines,
    is_single,
    read_line,
)

_ROW = f"(?P<row>[^ {DELIMITERS}]{{3,}}+)"
_WIDE_GAP = f"(?:  | ?[{DELIMITERS}])"
_ROW_AT_START = re.compile(f" *+{_ROW}(?:{_WIDE_GAP}.*| ?)")
_ROW_AT_END = re.compile(f"(?:.*{_WIDE_GAP} ?| ?){_ROW} *")


def without_margins(page: TypedLines, max_axis: int, *, digits: bool) -> TypedLines:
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
                rows = [_within(line, columns, page) for line in table]
                for line, row in zip(table, rows, strict=True):
                    beside += _outside(line, row.span, page, digits)
                table = rows
        lines += table
    page = replace(page, lines=lines, beside=beside)
    for pattern in (_ROW_AT_START, _ROW_AT_END):
        page = _without_words_beside_joined_rows(page, pattern, max_axis, digits)
    return page


def _without_words_beside_joined_rows(
    page: TypedLines, pattern: re.Pattern[str], max_axis: int, digits: bool
) -> TypedLines:
    """For lines like "FROG  frog": their equally long fields are rows if they hold the rest."""

    def row_in(line: Line) -> re.Match[str] | None:
        may_be_row = (
            line.kind in (LineKind.TEXT, LineKind.HEADING) and line.style is not RowStyle.SEPARATED
        )
        is_short = line.span[1] - line.span[0] <= 2 * max_axis
        return pattern.fullmatch(page.source.text, *line.span) if may_be_row and is_short else None

    lines, beside = page.lines.copy(), list(page.beside)
    if sum(line.style is RowStyle.OTHER for line in lines) < 2:
        return page
    spans = {at: match.span("row") for at, line in enumerate(lines) if (match := row_in(line))}
    cells = {at: graphemes(page.source.text[slice(*span)]) for at, span in spans.items()}
    for width, group in groupby(range(len(lines)), lambda at: len(cells.get(at, ""))):
        block = list(group)
        shared = [at for at in block if lines[at].style is RowStyle.OTHER]
        if not width or len(block) < 3 or len(shared) < 2 or shared[0] != block[0]:
            continue
        rest = [each for at in shared for each in _outside(lines[at], spans[at], page, digits)]
        words = list(filter(is_telling, sample_words(line.text for line in rest)))
        if 2 * len(Probe([cells[at] for at in block], width).find(words)) > len(words):
            beside += rest
            for at in shared:
                row = read_line(page.source, spans[at], 2 * max_axis, digits=digits)
                lines[at] = replace(row, gap=lines[at].gap)
    return replace(page, lines=lines, beside=sorted(beside, key=lambda line: line.span))


def _table_of(line: Line) -> str | None:
    return line.delimiter if line.is_spaced_row else None


def _without_rulers(table: list[Line], page: TypedLines) -> tuple[list[Line], list[Line]]:
    """The top ruler, if any, and the rest."""
    top = [cell for cell in table[0].cells if cell]
    has_top = is_ruler(top, across=_first_cells(table[1:]))
    rulers, rows = table[:has_top], table[has_top:]
    left = _first_cells(rows)
    if is_ruler(left, across=top if has_top and len(top) < len(rows[0].cells) else ()):
        rows = [_within(row, range(_indent(row) + 1, len(row.cells)), page) for row in rows]
    return [replace(ruler, kind=LineKind.NOTE, numbers=()) for ruler in rulers], rows


def _indent(row: Line) -> int:
    return next((at for at, cell in enumerate(row.cells) if cell), 0)


def _first_cells(rows: Sequence[Line]) -> list[str]:
    return [row.cells[_indent(row)] for row in rows]


def _letter_columns(table: Sequence[Line]) -> range | None:
    """From the first column of letters to the last, if there are words outside of them."""
    columns = [list(filter(None, each)) for each in zip_longest(*(line.cells for line in table))]

    def has_letters(at: int) -> bool:
        return 2 * sum(is_single(cell) and cell[0].isalnum() for cell in columns[at]) > len(
            columns[at]
        )

    first = next(filter(has_letters, range(len(columns))), 0)
    last = next(filter(has_letters, reversed(range(len(columns)))), len(columns))
    words = [cell for column in columns[:first] + columns[last + 1 :] for cell in column]
    is_list = len(words) > 1 and any(len(word) > 2 for word in words)  # not just a mistyped cell
    return range(first, last + 1) if is_list and len(table) > 1 else None


def _end_of_cells(line: Line, count: int, page: TypedLines) -> int:
    begin, end = line.span
    return min(begin + offset_of_cell(page.source.text[begin:end], line.cells[:count], count), end)


def _within(line: Line, columns: range, page: TypedLines) -> Line:
    span = _end_of_cells(line, columns.start, page), _end_of_cells(line, columns.stop, page)
    return replace(line, span=span, cells=line.cells[columns.start : columns.stop])


def _outside(line: Line, row: Span, page: TypedLines, digits: bool) -> list[Line]:
    """What the line has left and right of its row."""
    (begin, end), (left, right) = line.span, row
    parts = (
        read_line(page.source, span, 0, digits=digits) for span in ((begin, left), (right, end))
    )
    return [
        part for part in parts if part.kind is not LineKind.RULE and part.span[0] < part.span[1]
    ]
