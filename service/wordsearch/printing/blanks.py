"""The blanks for a hidden message: one for each letter, with gaps between its words."""

from collections.abc import Iterator, Sequence

from wordsearch.printing.flow import LEADING, Flow
from wordsearch.printing.marks import DARK, Mark, Rule, Style, Text
from wordsearch.printing.sheet import Sheet, Slot

# All in ems
_PITCH = 1.6
_BLANK = 1.3
_ROW = 2.1

_SPACE = Slot("", given=True)


def add_blanks(
    flow: Flow, sheet: Sheet, heading: str, size: float, right_to_left: bool, *, solved: bool
) -> None:
    style = Style(sheet.language)
    flow.make_room((LEADING + _ROW) * size)
    if heading:
        flow.line(heading, size, style._replace(bold=True), shade=DARK)
    for row in _rows(sheet.message, int(flow.width / (_PITCH * size))):
        flow.make_room(_ROW * size)
        marks: list[Mark] = []
        y = flow.y + (_ROW - 0.3) * size
        for index, (text, given) in enumerate(row):
            offset = flow.width / 2 + (index - (len(row) - 1) / 2) * _PITCH * size
            x = flow.across(offset, right_to_left)
            if not given:
                marks.append(Rule(x - _BLANK * size / 2, y, _BLANK * size, 0.8))
            if text and (given or solved):
                fitted = size * min(1.1, _BLANK / (flow.typesetter.width(text, style) or 1))
                marks.append(Text(text, x, y - 0.35 * size, fitted, style, "centre"))
        flow.add(marks, _ROW * size)


def _rows(words: Sequence[list[Slot]], length: int) -> Iterator[list[Slot]]:
    row: list[Slot] = []
    for word in words:
        if row and len(row) + 1 + len(word) > length:
            yield row
            row = []
        row = [*row, _SPACE, *word] if row else word
        while len(row) > length:
            yield row[:length]
            row = row[length:]
    yield row
