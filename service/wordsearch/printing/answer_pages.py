"""The answers at the back of a book: several small solved grids to a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordsearch.printing.flow import LEADING, Flow
from wordsearch.printing.grid import grid_height, grid_marks, pitch_within
from wordsearch.printing.headings import Headings, headings_for
from wordsearch.printing.marks import Align, Mark, TextMark, TextStyle
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.sheet import Sheet, Titled
from wordsearch.printing.typesetter import reads_right_to_left


class _Scale(NamedTuple):
    """Sizes in points."""

    heading: float
    caption: float
    notes: float
    smallest_cell: float  # fewer answers go on a page before cells get smaller than this
    largest_cell: float


_NORMAL = _Scale(18, 10, 9, 10, 28)  # 10 keeps the letters above the 7 points that KDP asks for
_LARGE = _Scale(22, 16, 16, 21.7, 36)  # 21.7 keeps them at 16 points

_ARRANGEMENTS = {6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}  # across and down, the densest first
_GAP = 16
_CAPTION_HEIGHT = 1.2 * LEADING  # in ems
_HANGING_INDENT = 1  # in ems
_LEAST_GRID_ABOVE_NOTES = 0.7  # of the size that the grid would have without them


class _Line(NamedTuple):
    text: str
    indent: float  # in ems


class _Key(NamedTuple):
    """One puzzle's answers, fitted to a part of a page."""

    title: str
    sheet: Sheet
    pitch: float
    lines: list[_Line]  # below the grid


def add_answers(
    flow: Flow, puzzles: Sequence[Titled], headings: Headings, options: PrintOptions
) -> None:
    pages = _AnswerPages(flow, headings, options, _LARGE if options.large_print else _NORMAL)
    done = 0
    while done < len(puzzles):
        flow.new_page(bookmark="" if done else headings.answers)
        done += pages.fill_page(puzzles[done : done + max(_ARRANGEMENTS)])


@dataclass(frozen=True, slots=True)
class _AnswerPages:
    flow: Flow
    headings: Headings
    options: PrintOptions
    scale: _Scale

    def fill_page(self, puzzles: Sequence[Titled]) -> int:
        """Put the first few puzzles on the current page, and return how many."""
        flow, wanted = self.flow, self.options.answers_per_page
        flow.running_head = self.headings.answers, self.scale.heading, self.headings.bold
        flow.add_running_head()
        for count in [wanted] if wanted else _ARRANGEMENTS:
            across, down = _ARRANGEMENTS[count]
            width = (flow.width + _GAP) / across - _GAP
            height = (flow.room + _GAP) / down - _GAP
            keys = [self._fitted(*each, width, height) for each in puzzles[:count]]
            if all(key.pitch >= self.scale.smallest_cell for key in keys):
                break

        postponed = []  # puzzles whose notes would squeeze their grid too much
        for index, key in enumerate(keys):
            alone = self._pitch(key.sheet, width, height, lines=0)
            if key.pitch < min(self.scale.smallest_cell, _LEAST_GRID_ABOVE_NOTES * alone):
                postponed.append(key)
                key = key._replace(pitch=alone, lines=[])
            row, col = divmod(index, across)
            left, top = flow.left + col * (width + _GAP), flow.y + row * (height + _GAP)
            flow.add(self._marks(key, left, top, width))
        flow.y = flow.bottom
        for key in postponed:
            self._add_notes_in_full(key)
        return len(keys)

    def _notes(self, sheet: Sheet) -> Iterator[str]:
        """What the grid can't show: the word for each clue, the unlisted words, and the message."""
        clued = (entry for entry in sheet.entries if entry.clue)
        yield from (f"{entry.number} {entry.text(solved=True)}".lstrip() for entry in clued)
        if not self.options.show_words:
            yield ", ".join(entry.label for entry in sheet.listed if not entry.clue)
        if secret := ", ".join(entry.label for entry in sheet.secret):
            languages = self.options.heading_language, sheet.language
            heading = headings_for(self.flow.typesetter, *languages).secret_words
            yield heading.format(secret) or secret
        yield sheet.message.text

    def _lines(self, sheet: Sheet, width: float) -> list[_Line]:
        style, ems = TextStyle(sheet.language), width / self.scale.notes - _HANGING_INDENT
        return [
            _Line(text, _HANGING_INDENT if index else 0)
            for note in filter(None, self._notes(sheet))
            for index, text in enumerate(self.flow.typesetter.wrap(note, style, ems))
        ]

    def _fitted(self, title: str, sheet: Sheet, width: float, height: float) -> _Key:
        lines = self._lines(sheet, width)
        return _Key(title, sheet, self._pitch(sheet, width, height, len(lines)), lines)

    def _pitch(self, sheet: Sheet, width: float, height: float, lines: int) -> float:
        text = _CAPTION_HEIGHT * self.scale.caption + lines * LEADING * self.scale.notes
        return min(self.scale.largest_cell, pitch_within(sheet, width, height - text))

    def _marks(self, key: _Key, left: float, top: float, width: float) -> Iterator[Mark]:
        typesetter, sheet, size = self.flow.typesetter, key.sheet, self.scale.caption
        centre, bold = left + width / 2, TextStyle(sheet.language, bold=True)
        [caption] = typesetter.wrap(key.title, bold, width / size, most=1)
        yield TextMark(caption, centre, top + size, size, bold, "centre")
        top += _CAPTION_HEIGHT * size
        yield from grid_marks(sheet, self.options, typesetter, centre, top, key.pitch, solved=True)
        top += grid_height(sheet, key.pitch)

        size, style = self.scale.notes, TextStyle(sheet.language)
        widths = (typesetter.width(text, style) + indent for text, indent in key.lines)
        block = max(widths, default=0) * size
        for row, line in enumerate(key.lines, 1):
            yield self._note(key, line, centre, block, top + row * LEADING * size)

    def _add_notes_in_full(self, key: _Key) -> None:
        flow, size = self.flow, self.scale.notes
        flow.y += _GAP
        flow.make_room((self.scale.caption + 2 * size) * LEADING)
        flow.title(
            key.title, (self.scale.caption,), TextStyle(key.sheet.language, bold=True), lines=1
        )
        for line in self._lines(key.sheet, flow.width):
            flow.make_room(LEADING * size)
            note = self._note(key, line, flow.centre, flow.width, flow.y + size)
            flow.add([note], LEADING * size)

    def _note(self, key: _Key, line: _Line, centre: float, block: float, y: float) -> TextMark:
        """A line in a block of this width, which starts on the side where its script does."""
        size, right_to_left = self.scale.notes, reads_right_to_left(key.lines[0].text)
        from_centre = block / 2 - line.indent * size
        align: Align = "right" if right_to_left else "left"
        x = centre + from_centre if right_to_left else centre - from_centre
        return TextMark(line.text, x, y, size, TextStyle(key.sheet.language), align)
