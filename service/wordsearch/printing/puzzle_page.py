"""A puzzle's page: a line for a name, the title, the grid, the word list and the blanks."""

from typing import NamedTuple

from wordsearch.printing.blanks import add_blanks
from wordsearch.printing.flow import Flow
from wordsearch.printing.grid import grid_height, grid_marks, pitch_within
from wordsearch.printing.headings import Headings, headings_in
from wordsearch.printing.marks import DARK, Rule, Style, Text
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.sheet import Sheet
from wordsearch.printing.typesetter import Typesetter, reads_right_to_left
from wordsearch.printing.word_list import add_word_list, minimum_height


class _Scale(NamedTuple):
    """Sizes in points. Where there are several, the first that fits is taken."""

    titles: tuple[float, ...]
    words: tuple[float, ...]
    largest_cell: float
    roomy_cell: float  # the list's type shrinks before cells get smaller than this
    smallest_cell: float  # the list goes on to another page before they get smaller than this


_NORMAL = _Scale((24, 20, 16), (14, 13, 12, 11, 10, 9), 44, 28, 16)
_LARGE = _Scale((26, 22, 20), (20, 18, 16), 54, 30, 19)  # 19 keeps the letters at 14 points

_TITLE_LINES = 3
_NAME_LINE = 200
_SPACING = 16


def headings_for(language: str, typesetter: Typesetter) -> Headings:
    """The language's headings, or none if no font can draw them, as with Japanese by default."""
    headings = headings_in(language)
    return Headings() if typesetter.undrawable(" ".join(headings)) else headings


def title_of(sheet: Sheet, typesetter: Typesetter) -> str:
    return sheet.title or headings_for(sheet.language, typesetter).word_search


def add_puzzle(
    flow: Flow, sheet: Sheet, title: str, options: PrintOptions, *, solved: bool
) -> None:
    """Lay a puzzle out on a new page, and on more if its list needs them."""
    scale = _LARGE if options.large_print else _NORMAL
    headings = headings_for(sheet.language, flow.typesetter)
    flow.new_page(bookmark=title if flow.paper.bound else "")
    if solved and headings.answers:
        _add_corner_heading(
            flow, headings.answers, scale.words[1], Style(sheet.language, bold=True)
        )
    elif headings.name and options.page != "6x9":  # that size is for books, not for classes
        _add_corner_heading(flow, headings.name, scale.words[1], Style(sheet.language), _NAME_LINE)
    if title:
        add_title(flow, title, sheet.language, scale.titles)
        flow.y += _SPACING / 2
    flow.running_head = title, Style(sheet.language, bold=True)

    pitch, size = _fit_to_page(flow, sheet, headings, scale)
    marks = grid_marks(
        sheet,
        flow.typesetter,
        flow.centre,
        flow.y,
        pitch,
        large_print=options.large_print,
        solved=solved,
    )
    flow.add(marks, grid_height(sheet, pitch))
    _add_below_grid(flow, sheet, headings, size, solved=solved)


def add_title(
    flow: Flow, title: str, language: str, sizes: tuple[float, ...], lines: int = _TITLE_LINES
) -> None:
    """On one line at the largest size that allows it, or else wrapped at the smallest."""
    style = Style(language, bold=True)
    ems = flow.typesetter.width(title, style)
    size = next((size for size in sizes if ems * size <= flow.width), sizes[-1])
    for line in flow.typesetter.wrap(title, style, flow.width / size, lines):
        flow.line(line, size, style)


def _add_corner_heading(
    flow: Flow, heading: str, size: float, style: Style, line: float = 0
) -> None:
    backwards = reads_right_to_left(heading)
    x, y = flow.across(0, backwards), flow.y + size
    if line:
        start = (flow.typesetter.width(heading, style) + 0.5) * size
        flow.add([Rule(flow.across(start, backwards) - line * backwards, y + 2, line)])
    text = Text(heading, x, y, size, style, "right" if backwards else "left", DARK)
    flow.add([text], size + _SPACING)


def _fit_to_page(
    flow: Flow, sheet: Sheet, headings: Headings, scale: _Scale
) -> tuple[float, float]:
    """The side of a cell and the size of the list's type: on one page, if both stay readable."""
    height = flow.bottom - flow.y
    alone = min(scale.largest_cell, pitch_within(sheet, flow.width, height))
    for size in scale.words:
        enough = scale.smallest_cell if size == scale.words[-1] else scale.roomy_cell
        room = height - grid_height(sheet, min(enough, 0.9 * alone))
        if minimum_height(len(sheet.entries), size, flow.width) <= room:
            scratch = flow.scratch()
            _add_below_grid(scratch, sheet, headings, size, solved=False)
            if scratch.y <= room:
                return min(alone, pitch_within(sheet, flow.width, height - scratch.y)), size
    return alone, scale.words[len(scale.words) // 2]


def _add_below_grid(
    flow: Flow, sheet: Sheet, headings: Headings, size: float, *, solved: bool
) -> None:
    if sheet.entries:
        flow.y += _SPACING
        backwards = sum(reads_right_to_left(entry.word) for entry in sheet.entries)
        add_word_list(flow, sheet, size, right_to_left=2 * backwards > len(sheet.entries))
    if headings.not_in_grid and not all(entry.in_grid for entry in sheet.entries):
        flow.y += _SPACING / 2
        style = Style(sheet.language)
        for line in flow.typesetter.wrap(headings.not_in_grid, style, flow.width / size):
            flow.line(line, size, style, shade=DARK)
    if sheet.message:
        flow.y += _SPACING
        right_to_left = reads_right_to_left(sheet.message_text)
        add_blanks(flow, sheet, headings.hidden_message, size, right_to_left, solved=solved)
