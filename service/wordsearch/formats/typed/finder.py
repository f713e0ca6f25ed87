"""From a typed text to its blocks of letters, and the lines around them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wordsearch.core.draft import check_size
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place, Report
from wordsearch.formats.block import Block, Layout, Medium, with_blanks
from wordsearch.formats.geometry import Box, Text
from wordsearch.formats.lists.entries import sample_words
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.source import Source, offset_of_cell
from wordsearch.formats.typed.choice import choose
from wordsearch.formats.typed.evidence import WordSample
from wordsearch.formats.typed.flat import cut, flat_line, flat_width
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle, TypedLines, classify
from wordsearch.formats.typed.margins import without_margins
from wordsearch.formats.typed.parts import Part, parts_of
from wordsearch.formats.typed.rows import TypedTable, size_readings
from wordsearch.formats.typed.shapes import with_spaces_as_blanks

_LINES_AROUND_GRID = 64
_LINES_OF_SEVERAL = 40_000
_TAG = re.compile(r"</?[a-z][a-z0-9]*+(?: [^<>\n]{0,200}+)?/?>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Grid:
    table: TypedTable
    width: int
    rows: list[Sequence[str]]
    locate_cell: Callable[[int, int], Place]
    size_lines: list[Line]  # those that were used


def lay_out_text(
    source: Source, options: ReadingOptions, separate: Sequence[str], medium: Medium = Medium.TYPED
) -> Layout:
    """`separate` holds some words of the separate lists, which help to find the grids."""
    if medium is Medium.TYPED and "<pre" in source.text.lower():  # as in a README
        source = Source(_TAG.sub(lambda tag: " " * len(tag[0]), source.text), source.origin)
    page, parts = _parts(source, options, separate)
    blocks, used = [], set[int]()
    for part in parts:
        report = Report()
        try:
            grid = _grid_in(part.page, separate, options, report)
        except InvalidPuzzle as fault:
            if part.rows is None:
                raise
            report.errors.add_all(fault.findings)  # it must leave the other puzzles readable
            grid = _as_it_stands(part.page, part.rows)
        blocks.append(_block(grid, report))
        used.update(line.span[0] for line in (*grid.size_lines, *grid.table.lines))
    spans = [line.span for line in page.lines if line.span[0] not in used]
    spans += (line.span for line in page.beside)
    return Layout(blocks, [Text.typed(source, span) for span in sorted(spans)], medium)


def _parts(
    source: Source, options: ReadingOptions, separate: Sequence[str]
) -> tuple[TypedLines, list[Part]]:
    """The lines, and those of each grid. Only a file of several has all its lines classified."""
    limit, digits = options.max_axis, bool(options.digits)
    one_puzzle = 2 * limit + _LINES_AROUND_GRID  # a ruled line may follow each row
    for reach in (one_puzzle, _LINES_OF_SEVERAL // 2):
        page = classify(source, reach, 4 * limit * limit, digits=digits)
        page = without_margins(with_spaces_as_blanks(page, separate, limit), limit, digits=digits)
        parts = parts_of(page)
        is_whole = all(line.kind is not LineKind.MIDDLE for line in page.lines)
        if is_whole or len(parts) == 1 or (len(parts) == 2 and reach > one_puzzle):
            return page, parts
    message = f"The file has several puzzles in more than {_LINES_OF_SEVERAL:,} lines; split it up."
    raise InvalidPuzzle.at("too_complex", message)


def _grid_in(
    page: TypedLines, separate: Sequence[str], options: ReadingOptions, report: Report
) -> _Grid:
    known = [*sample_words(line.text for line in page.beside), *separate]
    return _flat_grid(page, known, options.max_axis) or _grid(page, known, options, report)


def _as_it_stands(page: TypedLines, rows: range) -> _Grid:
    table = TypedTable(page, rows)
    cells, place = [line.cells for line in table.lines], page.source.place(table.lines[0].span[0])
    return _Grid(table, len(cells[0]), cells, lambda _row, _col: place, [])


def _block(grid: _Grid, report: Report) -> Block:
    lines = [*grid.size_lines[-1:], *grid.table.lines]
    top, bottom = (grid.table.page.source.line_at(each.span[1]) for each in (lines[0], lines[-1]))
    box = Box(0, top - 0.5, 1, bottom + 0.5)
    return Block(with_blanks(grid.rows), grid.width, grid.locate_cell, box, report=report)


def _flat_grid(page: TypedLines, separate: Sequence[str], limit: int) -> _Grid | None:
    if not (flat := flat_line(page)):
        return None
    index, first, second = flat
    line = page.lines[index]
    check_size(second, first, limit, page.source.place(line.span[0]))
    others = (each.text for each in page.lines if each is not line and not each.numbers)
    words = [*sample_words(others), *separate]
    width = flat_width(page, index, first, second, words)
    table = TypedTable(page, range(index, index + 1))

    def locate_cell(row: int, col: int) -> Place:
        return _place_of_cell(page.source, line, line.cells, row * width + col)

    return _Grid(table, width, cut(line.cells, width), locate_cell, table.size_lines)


def _grid(
    page: TypedLines, separate: Sequence[str], options: ReadingOptions, report: Report
) -> _Grid:
    source, limit = page.source, options.max_axis
    sample = WordSample(page.lines, separate)
    table = choose(page, sample, limit, is_plain=options.format == "plain")
    place = source.place(table.lines[0].span[0])
    if len(table.indices) > limit:
        message = f"The grid has more than {limit:,} rows; expected 1 to {limit:,}."
        raise InvalidPuzzle.at("bad_dimensions", message, place)
    check_size(table.widths()[0], len(table.indices), limit, place)
    width, rows = table.rows([word for at, word in sample.words if at not in table.indices])
    check_size(width, len(rows), limit, place)

    def locate_cell(row: int, col: int) -> Place:
        return _place_of_cell(source, rows[row].line, rows[row].cells, col)

    cells = [row.cells for row in rows]
    for edge in dict.fromkeys((0, len(rows) - 1)):
        if len(cells[edge]) != width and rows[edge].line.style is not RowStyle.SEPARATED:
            message = (
                f"Row {edge + 1} has {len(cells[edge]):,} cells; expected {width:,}. "
                "If it is a title or a word, put a blank line between it and the grid."
            )
            report.errors.add(
                "row_length", message, locate_cell(edge, min(len(cells[edge]), width))
            )
            cells[edge] = [*cells[edge][:width], *[""] * width][:width]
    is_ragged = any(len(row.cells) != width for row in rows)
    agrees = is_ragged or _check_size_line(table, width, len(rows), report)
    return _Grid(table, width, cells, locate_cell, table.size_lines if agrees else [])


def _check_size_line(table: TypedTable, width: int, height: int, report: Report) -> bool:
    """Whether the numbers above the grid are about its size. If so, they must be right."""
    numbers = size_readings(table.size_lines)[0][0]
    if table.agreement()[0]:
        return True
    if (
        width not in numbers
        and not any(
            len(line.numbers) > 1 and line.kind is LineKind.SIZE for line in table.size_lines
        )
        and not (len(numbers) > 1 and height in numbers)
    ):
        return False
    size = " and ".join(map(str, numbers[:4]))
    message = f"The grid is {width:,} wide and {height:,} high; expected {size}, as this line says."
    place = table.page.source.place(table.size_lines[0].span[0])
    report.errors.add("row_count" if width in numbers else "row_length", message, place)
    return True


def _place_of_cell(source: Source, line: Line, cells: Sequence[str], col: int) -> Place:
    begin, end = line.span
    return source.place(begin + offset_of_cell(source.text[begin:end], cells, col))
