"""The word list, in columns that go on to further pages when they must."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from wordsearch.printing.flow import Flow
from wordsearch.printing.marks import (
    BLACK,
    DARK,
    THIN,
    Align,
    Mark,
    Rectangle,
    Rule,
    TextMark,
    TextStyle,
)
from wordsearch.printing.sheet import PrintedWord
from wordsearch.printing.typesetter import RIGHT_TO_LEFT_MARK, reads_right_to_left

# All in ems
_TICK_BOX = 0.66
_INDENT = 1.15
_AFTER_NUMBER = 0.4
_ANSWER_LINE, _BEFORE_ANSWER = 5, 0.4  # the shortest, with the space before it
_GAP, _WIDEST_GAP = 1.2, 4
_NARROWEST, _WIDEST = 5, 16  # a column's text; a longer label wraps, unless most are as long

_FEWEST_ROWS = 3


class _Line(NamedTuple):
    text: str
    entry: PrintedWord
    first: bool  # of its entry
    to_write_on: float = 0  # the length of the line for a clue's answer, in ems


class _Type(NamedTuple):
    size: float
    style: TextStyle
    right_to_left: bool
    indent: float  # in ems: the room for a tick box or a clue's number


def add_word_list(
    flow: Flow, entries: Sequence[PrintedWord], size: float, style: TextStyle, *, solved: bool
) -> None:
    """Words that are not in the grid come last, crossed out, so that nobody hunts for them."""
    entries = sorted(entries, key=lambda entry: not entry.in_grid)
    width_of = partial(flow.typesetter.width, style=style)
    texts = [entry.text(solved=solved) for entry in entries]
    answers = [_ANSWER_LINE if entry.number and not solved else 0 for entry in entries]
    indent = max(_INDENT, *(width_of(entry.number) + _AFTER_NUMBER for entry in entries))
    type_ = _Type(size, style, 2 * sum(map(reads_right_to_left, texts)) > len(texts), indent)
    widths = sorted(width_of(text) + answer for text, answer in zip(texts, answers, strict=True))
    count = _column_count(widths, flow.width / size)
    ems = (flow.width / size + _GAP) / count - _GAP - indent
    used = ems if any(answers) else min(ems, widths[-1])  # an answer's line fills its column
    pitch = indent + min(ems + _GAP, used + _WIDEST_GAP)
    inset = (flow.width / size - (count - 1) * pitch - indent - used) / 2

    lines: list[_Line] = []
    for entry, text, answer in zip(entries, texts, answers, strict=True):
        wrapped = flow.typesetter.wrap(text, style, ems)
        if answer and width_of(wrapped[-1]) + answer > ems + 0.01:
            wrapped.append("")
        lines += (_Line(line, entry, index == 0) for index, line in enumerate(wrapped))
        if answer:
            lines[-1] = lines[-1]._replace(to_write_on=ems - width_of(wrapped[-1]))

    while lines:
        flow.make_room(min(_FEWEST_ROWS, math.ceil(len(lines) / count)) * _leading(size))
        columns = _fill_page(lines, count, flow.room / _leading(size))
        for index, column in enumerate(columns):
            offset = (inset + index * pitch) * size
            flow.add(_column_marks(flow, column, offset, type_))
        flow.add([], max(map(len, columns)) * _leading(size))
        lines = lines[sum(map(len, columns)) :]


def minimum_height(words: int, size: float, width: float) -> float:
    """A lower bound on a list's height, which rules out a type size without measuring words."""
    return math.ceil(words / _most_columns(_NARROWEST, width / size)) * _leading(size)


def _most_columns(text: float, ems: float) -> int:
    return max(1, int((ems + _GAP) / (text + _INDENT + _GAP)))


def _leading(size: float) -> float:
    """Large type needs less air between its lines, in proportion, and has less to spare."""
    return 1.1 * size + 4.5


def _column_count(widths: Sequence[float], ems: float) -> int:
    usual = widths[len(widths) * 4 // 5]
    text = max(_NARROWEST, usual, min(widths[-1], _WIDEST))
    rows = max(_FEWEST_ROWS, math.ceil(len(widths) / _most_columns(text, ems)))
    return math.ceil(len(widths) / rows)


def _fill_page(lines: Sequence[_Line], count: int, room: float) -> list[Sequence[_Line]]:
    """Balanced columns: ten lines in four columns are 3, 3, 2 and 2, not 3, 3, 3 and 1.

    Each column is the first of the shortest columns that hold what is still left.
    """
    columns = _shortest_columns(lines, count, room)
    for done in range(1, count - 1):
        if rest := [line for column in columns[done:] for line in column]:
            columns[done:] = _shortest_columns(rest, count - done, room)
    return columns


def _shortest_columns(lines: Sequence[_Line], count: int, room: float) -> list[Sequence[_Line]]:
    """The shortest columns that hold all lines, or else the longest that there is room for."""
    most = int(min(room + 0.01, len(lines)))
    rows = min(most, math.ceil(len(lines) / count))
    while True:
        columns: list[Sequence[_Line]] = []
        start = 0
        while start < len(lines) and len(columns) < count:
            end = _column_end(lines, start, rows, may_split=rows == most)
            columns.append(lines[start:end])
            start = end
        if start == len(lines) or rows == most:
            return [column for column in columns if column]
        rows += 1


def _column_end(lines: Sequence[_Line], start: int, rows: int, *, may_split: bool) -> int:
    """A label stays in one column, unless it is longer than any column can be."""
    if start + rows >= len(lines):
        return len(lines)
    between_labels = (end for end in range(start + rows, start, -1) if lines[end].first)
    return next(between_labels, start + rows if may_split else start)


def _column_marks(
    flow: Flow, column: Sequence[_Line], offset: float, type_: _Type
) -> Iterator[Mark]:
    size, style, right_to_left, indent = type_
    box, start = _TICK_BOX * size, offset + indent * size
    x = flow.across(start, right_to_left)
    align: Align = "right" if right_to_left else "left"
    for row, (text, entry, first, to_write_on) in enumerate(column):
        y = flow.y + size + row * _leading(size)
        length = flow.typesetter.width(text, style) * size
        if first and entry.number:
            number = RIGHT_TO_LEFT_MARK * right_to_left + entry.number
            end = flow.across(start - _AFTER_NUMBER * size, right_to_left)
            yield TextMark(number, end, y, size, style, "left" if right_to_left else "right", DARK)
        if text:
            yield TextMark(text, x, y, size, style, align, BLACK if entry.in_grid else DARK)
        if to_write_on:
            blank = (to_write_on - _BEFORE_ANSWER * bool(text)) * size
            end = flow.across(start + length + to_write_on * size, right_to_left)
            yield Rule(end if right_to_left else end - blank, y + 0.15 * size, blank)
        if not entry.in_grid:
            yield Rule(x - length * right_to_left, y - 0.3 * size, length, max(THIN, size / 16))
        elif first and not entry.number:
            middle = flow.across(offset + box / 2, right_to_left)
            yield Rectangle(middle, y - box / 2, box, box, box / 5, THIN, DARK)
