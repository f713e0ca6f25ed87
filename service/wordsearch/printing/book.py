"""A book: a title page, numbered puzzles, the answers at the back, and page numbers."""

from collections.abc import Sequence

from wordsearch.core.letters import primary_language
from wordsearch.printing.flow import LEADING, Flow
from wordsearch.printing.grid import grid_height, grid_marks, pitch_within
from wordsearch.printing.marks import DARK, Style, Text
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.puzzle_page import add_puzzle, add_title, headings_for, title_of
from wordsearch.printing.sheet import Sheet

_ARRANGEMENTS = ((2, 3), (2, 2), (1, 2), (1, 1))  # answers across and down, the densest first
_GAP = 16
_LARGEST_CELL = 24
_MESSAGE_LINES = 2

Numbered = tuple[str, Sheet]  # under its numbered title


def common_language(sheets: Sequence[Sheet]) -> str:
    """The language of a book: that of its puzzles, if those that have one agree."""
    languages = [sheet.language for sheet in sheets if sheet.language]
    agreed = len(set(map(primary_language, languages))) == 1
    return languages[0] if agreed else ""


def add_book(flow: Flow, title: str, sheets: Sequence[Sheet], options: PrintOptions) -> None:
    language = common_language(sheets)
    if title:
        flow.new_page(bookmark=title)
        flow.y = flow.paper.height / 3
        add_title(flow, title, language, (40, 34, 28), lines=8)
    puzzles = [
        (f"{number}. {title_of(sheet, flow.typesetter)}".removesuffix(". "), sheet)
        for number, sheet in enumerate(sheets, 1)
    ]
    for heading, sheet in puzzles:
        add_puzzle(flow, sheet, heading, options, solved=False)
    if options.solution:
        _add_answers(flow, puzzles, language, large_print=options.large_print)

    size = 14 if options.large_print else 10
    for number, page in enumerate(flow.pages, 1):
        if number > 1 or not title:
            margin = flow.paper.margin
            x = page.width - margin - flow.width / 2 if number % 2 else margin + flow.width / 2
            y = page.height - margin + size / 2
            page.marks.append(Text(str(number), x, y, size, Style(), "centre", DARK))


def _add_answers(flow: Flow, puzzles: list[Numbered], language: str, *, large_print: bool) -> None:
    heading = headings_for(language, flow.typesetter).answers
    size, smallest_cell = (16, 16) if large_print else (10, 10)
    bookmark = heading
    while puzzles:
        flow.new_page(bookmark)
        bookmark = ""
        if heading:
            add_title(flow, heading, language, (18,))
            flow.y += _GAP / 2
        for across, down in _ARRANGEMENTS:
            width = (flow.width + _GAP) / across - _GAP
            height = (flow.room + _GAP) / down - _GAP
            shown = puzzles[: across * down]
            # Two grids to a page may be a little smaller, where one would waste most of it.
            least = smallest_cell if across > 1 else 0.7 * smallest_cell
            if all(_pitch(sheet, width, height, size) >= least for _, sheet in shown):
                break
        for index, (title, sheet) in enumerate(shown):
            row, col = divmod(index, across)
            left, top = flow.left + col * (width + _GAP), flow.y + row * (height + _GAP)
            _add_answer(flow, title, sheet, (left, top, width, height), size)
        puzzles = puzzles[len(shown) :]


def _pitch(sheet: Sheet, width: float, height: float, size: float) -> float:
    lines = 1.2 + (_MESSAGE_LINES if sheet.message else 0)
    return min(_LARGEST_CELL, pitch_within(sheet, width, height - lines * LEADING * size))


def _add_answer(
    flow: Flow, title: str, sheet: Sheet, space: tuple[float, float, float, float], size: float
) -> None:
    left, top, width, height = space
    typesetter, centre = flow.typesetter, left + width / 2
    plain, bold = Style(sheet.language), Style(sheet.language, bold=True)
    [caption] = typesetter.wrap(title, bold, width / size, most=1)
    flow.add([Text(caption, centre, top + size, size, bold, "centre")])
    top += 1.2 * LEADING * size
    pitch = _pitch(sheet, width, height, size)
    flow.add(grid_marks(sheet, typesetter, centre, top, pitch, large_print=False, solved=True))
    top += grid_height(sheet, pitch)
    if sheet.message:
        lines = typesetter.wrap(sheet.message_text, plain, width / size, _MESSAGE_LINES)
        flow.add(
            Text(line, centre, top + row * LEADING * size, size, plain, "centre")
            for row, line in enumerate(lines, 1)
        )
