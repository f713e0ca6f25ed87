"""A puzzle's page: a line for a name, the title, the grid, what to do, the list and the blanks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordsearch.printing.blanks import add_blanks
from wordsearch.printing.flow import Flow, Paper
from wordsearch.printing.grid import grid_height, grid_marks, pitch_within
from wordsearch.printing.headings import Headings, headings_for
from wordsearch.printing.marks import DARK, Rule, TextMark, TextStyle
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.sheet import PrintedWord, Sheet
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

_NAME_LINE = 200
_SPACING = 16
_LEAST_GRID_ABOVE_BLANKS = 0.6  # of the size that the grid would have on a page of its own

_Section = Callable[[Flow, float], None]  # adds a part of the page, in type of the given size


def title_of(sheet: Sheet, options: PrintOptions, typesetter: Typesetter) -> str:
    """The puzzle's own title, or else the words for "Word search"."""
    languages = options.heading_language, sheet.language
    return sheet.title or headings_for(typesetter, *languages).word_search


class _Layout(NamedTuple):
    pitch: float  # the side of a cell
    size: float  # of the type
    sections: Sequence[_Section]  # below the grid


def add_puzzle(
    flow: Flow, sheet: Sheet, title: str, options: PrintOptions, *, solved: bool
) -> None:
    """Lay a puzzle out on a new page, and on more if its list needs them."""
    page = _begun(flow, sheet, title, options, solved=solved)
    first_page = len(flow.pages)
    pitch, size, sections = page.on_one_page(flow) or page.running_on(flow)
    marks = grid_marks(sheet, options, flow.typesetter, flow.centre, flow.y, pitch, solved=solved)
    flow.add(marks, grid_height(sheet, pitch))
    for section in sections:
        section(flow, size)
    if len(flow.pages) > first_page and not solved:
        flow.running_on.append((title, sheet))


def fits_one_page(
    paper: Paper, typesetter: Typesetter, sheet: Sheet, title: str, options: PrintOptions
) -> bool:
    trial = Flow(paper, typesetter)
    return _begun(trial, sheet, title, options, solved=False).on_one_page(trial) is not None


def _begun(
    flow: Flow, sheet: Sheet, title: str, options: PrintOptions, *, solved: bool
) -> "_PuzzlePage":
    headings = headings_for(flow.typesetter, options.heading_language, sheet.language)
    page = _PuzzlePage(sheet, headings, options, solved)
    flow.new_page(bookmark=title if flow.paper.bound else "")
    page.add_top(flow, title)
    return page


@dataclass(frozen=True, slots=True)
class _PuzzlePage:
    sheet: Sheet
    headings: Headings
    options: PrintOptions
    solved: bool

    @property
    def scale(self) -> _Scale:
        return _LARGE if self.options.large_print else _NORMAL

    @property
    def shows_list(self) -> bool:
        return self.solved or self.options.show_words

    def add_top(self, flow: Flow, title: str) -> None:
        headings, size = self.headings, self.scale.words[1]
        if self.solved and headings.answers:
            _add_corner_heading(flow, headings.answers, size, headings.bold)
        elif headings.name and self.options.has_name_line:
            _add_corner_heading(flow, headings.name, size, headings.plain, _NAME_LINE)
        style = TextStyle(self.sheet.language, bold=True) if self.sheet.title else headings.bold
        if title:
            flow.title(title, self.scale.titles, style)
            flow.y += _SPACING / 2
        flow.running_head = title, self.scale.titles[-1], style

    def on_one_page(self, flow: Flow) -> _Layout | None:
        """A layout in which the grid and the type stay readable. The instruction may give way."""
        scale, alone = self.scale, self._pitch_above(flow, [], 0)
        words = len(self.sheet.listed) if self.shows_list else 0
        everything = self._add_instruction, self._add_words, self._add_blanks
        tries = [(size, everything) for size in scale.words]
        for size, sections in (*tries, (scale.words[-1], everything[1:])):
            enough = scale.smallest_cell if size == scale.words[-1] else scale.roomy_cell
            least = min(enough, 0.9 * alone)
            room = flow.bottom - flow.y - grid_height(self.sheet, least)
            if minimum_height(words, size, flow.width) > room:
                continue
            if (pitch := self._pitch_above(flow, sections, size)) >= least:
                return _Layout(pitch, size, sections)
        return None

    def running_on(self, flow: Flow) -> _Layout:
        """The blanks stay with the grid, since they are filled in from it, and the list follows."""
        scale, alone = self.scale, self._pitch_above(flow, [], 0)
        size = scale.words[-1 if self.options.large_print else len(scale.words) // 2]
        with_grid = self._add_instruction, self._add_blanks
        pitch = self._pitch_above(flow, with_grid, size)
        is_readable = pitch >= _LEAST_GRID_ABOVE_BLANKS * alone
        return _Layout(pitch if is_readable else alone, size, (*with_grid, self._add_words_whole))

    def _pitch_above(self, flow: Flow, sections: Sequence[_Section], size: float) -> float:
        room = flow.bottom - flow.y - _height(flow, sections, size)
        return min(self.scale.largest_cell, pitch_within(self.sheet, flow.width, room))

    def _add_instruction(self, flow: Flow, size: float) -> None:
        headings, sheet = self.headings, self.sheet
        if sheet.key and not self.solved:
            has_clues = self.shows_list and any(entry.number for entry in sheet.entries)
            what = headings.solve_clues if has_clues else headings.find_words
            ways = headings.directions.format(" ".join(sheet.arrows)) if sheet.arrows else ""
            together = f"{what} {ways}".strip()
            is_short = flow.typesetter.width(together, headings.plain) * size <= flow.width
            _add_note(flow, together if is_short else f"{what}\n{ways}", size, headings.plain)

    def _add_words_whole(self, flow: Flow, size: float) -> None:
        """A list that one page can hold is not split over two."""
        height = _height(flow, [self._add_words], size)
        if height + 2 * self.scale.titles[-1] <= flow.bottom - flow.paper.margin:
            flow.make_room(height)
        self._add_words(flow, size)

    def _add_words(self, flow: Flow, size: float) -> None:
        headings, listed, secret = self.headings, self.sheet.listed, self.sheet.secret
        if self.shows_list:
            self._add_list(flow, listed, size, _SPACING)
        elif listed:
            _add_note(flow, headings.words_to_find.format(_found(listed)), size, headings.bold)
        if _found(secret):
            _add_note(flow, headings.secret_words.format(_found(secret)), size, headings.bold)
        if self.solved:
            self._add_list(flow, secret, size, _SPACING / 2)
        shown = self.sheet.entries if self.solved else listed if self.shows_list else []
        if _found(shown) < len(shown):
            _add_note(flow, headings.not_in_grid, size, headings.plain)

    def _add_list(
        self, flow: Flow, entries: list[PrintedWord], size: float, space_above: float
    ) -> None:
        if entries:
            flow.y += space_above
            add_word_list(flow, entries, size, TextStyle(self.sheet.language), solved=self.solved)

    def _add_blanks(self, flow: Flow, size: float) -> None:
        if self.sheet.message.words:
            flow.y += _SPACING * 3 / 4
            add_blanks(flow, self.sheet, self.headings, size, solved=self.solved)


def _height(flow: Flow, sections: Sequence[_Section], size: float) -> float:
    scratch = flow.scratch()
    for section in sections:
        section(scratch, size)
    return scratch.y


def _found(entries: Sequence[PrintedWord]) -> int:
    return sum(entry.in_grid for entry in entries)


def _add_note(flow: Flow, text: str, size: float, style: TextStyle) -> None:
    if text:
        flow.y += _SPACING / 2
        for line in (each for part in text.splitlines() for each in flow.wrap(part, size, style)):
            flow.line(line, size, style, DARK)


def _add_corner_heading(
    flow: Flow, heading: str, size: float, style: TextStyle, line: float = 0
) -> None:
    """A heading above the title, with a line of this length to write on."""
    right_to_left = reads_right_to_left(heading)
    x, y = flow.across(0, right_to_left), flow.y + size
    if line:
        start = (flow.typesetter.width(heading, style) + 0.5) * size
        flow.add([Rule(flow.across(start, right_to_left) - line * right_to_left, y + 2, line)])
    text = TextMark(heading, x, y, size, style, "right" if right_to_left else "left", DARK)
    flow.add([text], size + _SPACING)
