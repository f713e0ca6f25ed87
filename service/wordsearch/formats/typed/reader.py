"""From a plain text to a draft: the steps in their order, and the title."""

import csv
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from wordsearch.core.draft import Draft, check_size
from wordsearch.core.entries import TypedWords
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place, Report
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.lists.vocabulary import DELIMITERS
from wordsearch.formats.markup import Markup
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.several import pick_puzzle
from wordsearch.formats.source import Source, as_title, offset_of_cell
from wordsearch.formats.typed.blanks import with_signs_as_blanks, with_spaces_as_blanks
from wordsearch.formats.typed.choice import choose
from wordsearch.formats.typed.evidence import Sample
from wordsearch.formats.typed.flat import cut, flat_line, flat_width
from wordsearch.formats.typed.lines import Kind, Line, Page, Style, classify
from wordsearch.formats.typed.margins import without_margins
from wordsearch.formats.typed.rows import Table, size_readings
from wordsearch.formats.typed.sections import split_into_puzzles
from wordsearch.formats.typed.words import Region, report_unused, sample_words
from wordsearch.limits import MAX_TEXT_LENGTH

_LINES_AROUND_GRID = 64
_LINES_OF_SEVERAL = 40_000


@dataclass(frozen=True, slots=True)
class _Grid:
    table: Table
    width: int
    rows: list[Sequence[str]]
    locate_cell: Callable[[int, int], Place]
    size_lines: list[Line]  # those that were used


def read_plain(
    source: Source, options: ReadingOptions, report: Report, separate: Sequence[str]
) -> Draft:
    """`separate` holds some words of the separate lists, which help to find the grid."""
    markup = Markup.of(source)
    source = markup.source
    puzzles = _puzzles(source, options, separate)
    page = puzzles[pick_puzzle(len(puzzles), options, report)]
    known_words = [*sample_words(page.beside), *separate]
    grid = _flat_grid(page, known_words, options.max_axis) or _grid(
        page, known_words, options, report
    )

    probe = Probe(grid.rows, grid.width)
    indices = grid.table.indices
    before = [line for line in page.lines[: indices.start] if line not in grid.size_lines]
    after = sorted((*page.beside, *page.lines[indices.stop :]), key=lambda line: line.span)
    above, below = Region.of(before, source, probe), Region.of(after, source, probe)
    candidates = above, below
    if block := markup.block_around(page.lines[indices.start].span[1] - 1):
        # If the list is in the grid's code block too, then the text around the block is prose.
        inside = above.within(block), below.within(block)
        candidates = inside if any(each.count_found() for each in inside) else candidates
    regions = _regions_with_words(
        *candidates, has_separate=bool(separate), is_beside=bool(page.beside)
    )
    used = [line for region in regions for line in region.listed]

    title, title_line = _title(source, [line for line in before[:8] if line not in used[:8]])
    report_unused([*above.lines, *below.lines], [*used, *title_line], source, report)
    texts = [region.typed() for region in regions]
    text = texts[0] + texts[1][len(texts[0]) :] if len(texts) > 1 else "".join(texts)
    rows, words = with_signs_as_blanks(grid.rows), TypedWords(text, source.place)
    return Draft(grid.width, rows, words, grid.locate_cell, title=title, puzzle_count=len(puzzles))


def _puzzles(source: Source, options: ReadingOptions, separate: Sequence[str]) -> list[Page]:
    """The lines of each puzzle. Only a file of several has all its lines classified."""
    limit, digits = options.max_axis, bool(options.digits)
    one_puzzle = 2 * limit + _LINES_AROUND_GRID  # a ruled line may follow each row
    for reach in (one_puzzle, _LINES_OF_SEVERAL // 2):
        page = classify(source, reach, 4 * limit * limit, digits=digits)
        page = without_margins(with_spaces_as_blanks(page, separate, limit), limit, digits=digits)
        puzzles = split_into_puzzles(page)
        if len(puzzles) == 1 or all(line.kind is not Kind.MIDDLE for line in page.lines):
            return puzzles
    message = f"The file has several puzzles in more than {_LINES_OF_SEVERAL:,} lines; split it up."
    raise InvalidPuzzle.at("too_complex", message)


def _flat_grid(page: Page, separate: Sequence[str], limit: int) -> _Grid | None:
    if not (flat := flat_line(page)):
        return None
    index, first, second = flat
    line = page.lines[index]
    check_size(second, first, limit, page.source.place(line.span[0]))
    words = [*sample_words(page.lines[:index] + page.lines[index + 1 :]), *separate]
    width = flat_width(page, index, first, second, words)
    table = Table(page, range(index, index + 1))

    def locate_cell(row: int, col: int) -> Place:
        return _place_of_cell(page.source, line, line.cells, row * width + col)

    return _Grid(table, width, cut(line.cells, width), locate_cell, table.size_lines)


def _grid(page: Page, separate: Sequence[str], options: ReadingOptions, report: Report) -> _Grid:
    source, limit = page.source, options.max_axis
    sample = Sample(page.lines, separate)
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
        if len(cells[edge]) != width and rows[edge].line.style is not Style.SEPARATED:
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


def _check_size_line(table: Table, width: int, height: int, report: Report) -> bool:
    """Whether the numbers above the grid are about its size. If so, they must be right."""
    numbers = size_readings(table.size_lines)[0][0]
    if table.agreement()[0]:
        return True
    if (
        width not in numbers
        and not any(len(line.numbers) > 1 and line.kind is Kind.SIZE for line in table.size_lines)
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


def _regions_with_words(
    above: Region, below: Region, *, has_separate: bool, is_beside: bool
) -> list[Region]:
    """The list is below the grid, unless the lines above it are more than a title."""
    if any(line.kind is Kind.NOTE for line in below.listed) and (
        has_separate or above.count_found() > 1
    ):
        below = below.within((0, 0))  # words with positions are an answer key after all
    if not above.listed:
        return [below]
    found_below = below.count_found()
    if found_below or has_separate or below.is_announced:
        title_words = 0 if is_beside else 1  # a column of words may begin higher than the grid
        is_above = above.is_announced or min(above.count_found(), above.count()) > title_words
    else:
        is_only_list = (above.count() > 2 or above.has_heading) and not below.listed
        is_above = above.is_announced or above.count_found() > 0 or is_only_list
    if not is_above:
        return [below]
    return [above, below] if found_below or below.is_announced else [above]


def _title(source: Source, unused: Sequence[Line]) -> tuple[str | None, list[Line]]:
    """The title, and its line: the one that says it is the title, or else the first."""
    labelled = [line for line in unused if line.kind is Kind.TITLE]
    texts = [line for line in unused if line.kind is Kind.TEXT and line.text.strip(". ")]
    for line in labelled or texts[:1]:
        begin, end = line.span
        typed = _unquoted(source.text[begin : min(end, begin + 4 * MAX_TEXT_LENGTH)])
        if title := as_title(typed.partition(":")[2].lstrip(",;") if labelled else typed):
            return title, [line]
    return None, []


def _unquoted(typed: str) -> str:
    """A line as a spreadsheet would show it."""
    typed = typed.strip(f"{DELIMITERS} ")
    if typed.startswith('"') and typed.endswith('"'):
        with suppress(csv.Error):
            return " ".join(next(csv.reader([typed], strict=True)))
    return typed
