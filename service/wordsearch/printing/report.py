"""A check's report for an author: a summary, then each faulty puzzle with what to change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import regex

from wordsearch.core.proofreading import for_people
from wordsearch.core.puzzle import Puzzle
from wordsearch.findings import Finding, RowCol, describe_place
from wordsearch.limits import MAX_PRINTED_FAULTY
from wordsearch.printing.flow import LEADING, PAPERS, Flow
from wordsearch.printing.marks import BLACK, DARK, PALE, Mark, Rectangle, Rule, TextMark, TextStyle
from wordsearch.printing.pdf import write_pdf
from wordsearch.printing.typesetter import Typesetter

_PLAIN, _BOLD = TextStyle(), TextStyle(bold=True)
# In points
_TITLE, _HEADING, _TEXT = 22, 13, 10
_GAP, _INDENT = 14, 16
_LARGEST_CELL, _SMALLEST_CELL, _GRID_HEIGHT = 17, 11, 400

_MOST_CELLS = 40  # along each axis; of a larger grid, the part around the first fault is drawn
_MOST_FINDINGS = 20  # of one puzzle
_LONGEST_TEXT = 600  # characters
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]")
_NO_GLYPH = "?"


class FaultyPuzzle(NamedTuple):
    name: str
    title: str | None
    puzzle: Puzzle | None
    findings: Sequence[Finding]  # the worst first


def render_report(
    summary: Sequence[str], faulty: Sequence[FaultyPuzzle], font_folder: Path | None
) -> bytes:
    """The PDF. `summary` has the verdict, and then what was not checked."""
    title = "Check report"
    flow = Flow(PAPERS["a4"], Typesetter(font_folder))
    flow.new_page(bookmark="Summary")
    _add_text(flow, title, _TITLE, _BOLD)
    _add_summary(flow, summary, faulty)
    for each in faulty[:MAX_PRINTED_FAULTY]:
        _add_puzzle(flow, each)
    for number, page in enumerate(flow.pages, 1):
        text = f"{title}, {number} of {len(flow.pages)}"
        page.marks.append(TextMark(text, flow.centre, flow.bottom + 20, 8, _PLAIN, "centre", DARK))
    return write_pdf(flow.pages, flow.typesetter, title, "en")


def _add_summary(flow: Flow, summary: Sequence[str], faulty: Sequence[FaultyPuzzle]) -> None:
    verdict, *unchecked = summary
    _add_text(flow, verdict, _HEADING, _BOLD)
    kinds = Counter(
        (finding.severity, finding.code)
        for each in faulty
        for finding in each.findings
        if finding.severity != "note"
    )
    found = [
        f"{count:,} × {code.replace('_', ' ')} ({severity})"
        for (severity, code), count in sorted(kinds.items())
    ]
    below = [f"Puzzles to look at: {len(faulty):,}. Rows and columns count from 1."]
    if len(faulty) > MAX_PRINTED_FAULTY:
        below.append(f"The first {MAX_PRINTED_FAULTY:,} are shown; the CSV report has them all.")
    for heading, lines in (("Found", found), ("Not checked", unchecked), ("What follows", below)):
        if lines and (faulty or lines is unchecked):
            flow.y += _GAP / 2
            _add_text(flow, heading, _TEXT, _BOLD)
            for line in lines:
                _add_text(flow, line, _TEXT, _PLAIN)


def _add_puzzle(flow: Flow, faulty: FaultyPuzzle) -> None:
    """It starts on a new page unless it fits on this one."""
    scratch = flow.scratch()
    _add_parts(scratch, faulty)
    if scratch.y > flow.room:
        flow.new_page()
    _add_parts(flow, faulty)


def _add_parts(flow: Flow, faulty: FaultyPuzzle) -> None:
    flow.add([Rule(flow.left, flow.y + _GAP, flow.width)], 1.5 * _GAP)
    name = (
        faulty.name[:1].upper() + faulty.name[1:] if faulty.name[:7] == "puzzle " else faulty.name
    )
    _add_text(flow, f"{name}: {faulty.title}" if faulty.title else name, _HEADING, _BOLD)
    findings = faulty.findings[:_MOST_FINDINGS]
    serious = [each for each in findings if each.severity != "note"] or findings
    if faulty.puzzle:
        _add_grid(flow, faulty.puzzle, [cell for each in serious for cell in each.cells])
    for each in (each for each in findings if each.code != "not_checked"):
        flow.y += _GAP / 4
        is_on_paper = each.place.page_number and faulty.puzzle
        place = "" if is_on_paper else describe_place(each.place)
        text = f"{str(each.severity).capitalize()}{place and f', at {place}'}: {for_people(each)}"
        _add_text(flow, text, _TEXT, _PLAIN, DARK if each.severity == "note" else BLACK)
    if more := len(faulty.findings) - len(findings):
        _add_text(flow, f"The CSV report has {more:,} more.", _TEXT, _PLAIN, DARK)


def _add_text(flow: Flow, text: str, size: float, style: TextStyle, shade: float = BLACK) -> None:
    text = _drawable(flow, text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")
    for at, line in enumerate(flow.typesetter.wrap(text, style, (flow.width - _INDENT) / size)):
        flow.make_room(size * LEADING)
        mark = TextMark(line, flow.left + _INDENT * bool(at), flow.y + size, size, style)
        flow.add([mark._replace(shade=shade)], size * LEADING)


def _drawable(flow: Flow, text: str) -> str:
    """A report is never refused for a letter that no font has."""
    text = _UNPRINTABLE.sub(" ", text)
    for part in flow.typesetter.undrawable(text):
        text = text.replace(part, _NO_GLYPH)
    return text


def _add_grid(flow: Flow, puzzle: Puzzle, marked: Sequence[RowCol]) -> None:
    rows, cols = (
        _around(middle, size)
        for middle, size in zip(
            marked[0] if marked else (0, 0), puzzle.grid.codes.shape, strict=True
        )
    )
    pitch = min(_GRID_HEIGHT / (len(rows) + 1), flow.width / (len(cols) + 2))
    pitch = min(max(pitch, _SMALLEST_CELL), _LARGEST_CELL)
    height = (len(rows) + 1.5) * pitch
    flow.make_room(height)
    flow.add(_grid_marks(flow, puzzle, set(marked), (rows, cols), pitch), height)


def _around(middle: int, size: int) -> range:
    first = max(min(middle - _MOST_CELLS // 2, size - _MOST_CELLS), 0)
    return range(first, min(first + _MOST_CELLS, size))


def _grid_marks(
    flow: Flow, puzzle: Puzzle, marked: set[RowCol], part: tuple[range, range], pitch: float
) -> Iterator[Mark]:
    """The letters, with the numbers of the rows at their left and of the columns above."""
    rows, cols = part
    x_of = {col: flow.left + (at + 1.7) * pitch for at, col in enumerate(cols)}
    y_of = {row: flow.y + (at + 1.7) * pitch for at, row in enumerate(rows)}
    small, size = 0.45 * pitch, 0.62 * pitch
    for col, x in x_of.items():
        yield TextMark(str(col + 1), x, flow.y + 0.9 * pitch, small, _PLAIN, "centre", DARK)
    for row, y in y_of.items():
        yield TextMark(str(row + 1), flow.left + pitch, y + small / 3, small, _PLAIN, "right", DARK)
        for col, x in x_of.items():
            if is_marked := (row, col) in marked:
                box = Rectangle(x, y, 0.9 * pitch, 0.9 * pitch, pitch / 5, 0, PALE)
                yield from (box, box._replace(line_width=1, shade=BLACK))
            if letter := _drawable(flow, puzzle.grid[row, col] or ""):
                style = TextStyle(bold=is_marked)
                yield TextMark(letter, x, y + size / 3, size, style, "centre")
