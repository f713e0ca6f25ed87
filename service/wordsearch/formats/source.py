"""Decoded text, and the way back from an offset in it to a line and column."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import regex

from wordsearch.core.answers import OVERLONG_RUN
from wordsearch.core.graphemes import graphemes, overlong_run
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Finding, Place, Report, quoted
from wordsearch.limits import MAX_TEXT_LENGTH

Span = tuple[int, int]

SEPARATE_LIST = Place(parameter="words")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

_FILLED = re.compile(r"[\S\t]")  # a line of tabs is a spreadsheet's empty row
_LAST_FILLED = regex.compile(r"(?r)[\S\t]")
_FILLED_LINE = re.compile(r"\S[^\n]*")
_LINE_ENDINGS = ("\r\n", "\r", "\v", "\x85", "\u2028", "\u2029")


class Source:
    """A text with its line endings made line feeds. `origin` is the field that it came in."""

    def __init__(self, text: str, origin: Place = NOWHERE, *, strict: bool = False) -> None:
        for ending in _LINE_ENDINGS[:2] if strict else _LINE_ENDINGS:
            if ending[0] in text:
                text = text.replace(ending, "\n")
        self.text = text
        self.origin = origin
        self._last_placed = (0, 1)  # an offset and its line; the next count starts there

    def line_at(self, offset: int) -> int:
        last, line = self._last_placed
        line += self.text.count("\n", last, offset) - self.text.count("\n", offset, last)
        self._last_placed = (offset, line)
        return line

    def place(self, offset: int) -> Place:
        line, column = self.line_at(offset), offset - self.text.rfind("\n", 0, offset)
        return Place(line, column, pointer=self.origin.pointer, parameter=self.origin.parameter)

    def filled_lines(self, begin: int, end: int) -> Iterator[Span]:
        """The lines that are not blank, without their indentation."""
        return (line.span() for line in _FILLED_LINE.finditer(self.text, begin, end))

    def outer_lines(self, reach: int) -> list[Span]:
        """The first and the last `reach` lines that are not blank, and all between as one span."""
        head = list(islice(self._lines_down(), reach))
        tail = list(islice(self._lines_up(head[-1][1]), reach + 2)) if len(head) == reach else []
        if len(tail) > reach + 1:
            tail[reach:] = [(head[-1][1] + 1, tail[reach][1])]
        return head + tail[::-1]

    def _lines_down(self) -> Iterator[Span]:
        end = 0
        while filled := _FILLED.search(self.text, end):
            begin, end = self._line_around(filled.start())
            yield begin, end

    def _lines_up(self, stop: int) -> Iterator[Span]:
        begin = len(self.text)
        while begin > stop and (filled := _LAST_FILLED.search(self.text, stop, begin)):
            begin, end = self._line_around(filled.start())
            yield begin, end

    def _line_around(self, offset: int) -> Span:
        end = self.text.find("\n", offset)
        return self.text.rfind("\n", 0, offset) + 1, len(self.text) if end < 0 else end

    def refuse_overlong_run(self, begin: int, end: int) -> None:
        if (run := overlong_run(self.text[begin:end])) is not None:
            raise InvalidPuzzle.at("invalid_letter", OVERLONG_RUN, self.place(begin + run))

    def ignore(self, lines: Sequence[Span], report: Report) -> None:
        """Warn that these lines are not used."""
        findings = (ignored(self.text[begin:end], self.place(begin)) for begin, end in lines)
        report.warnings.extend(findings, len(lines))


def ignored(text: str, place: Place, why: str = "is neither grid nor word list") -> Finding:
    return Finding("ignored_line", f"{quoted(text.strip())} {why}; ignored.", place)


def as_title(line: str) -> str | None:
    """The line as a title, if it can be one."""
    title = " ".join(line.split()) if len(line) <= 2 * MAX_TEXT_LENGTH else ""
    return title if 0 < len(title) <= MAX_TEXT_LENGTH and not CONTROL.search(title) else None


def cells_between_spaces(row: str) -> Sequence[str]:
    """A row's cells without its white space. Letters on both sides of a space never merge."""
    cells = graphemes(row)
    if isinstance(cells, str):
        return "".join(cells.split())
    return [cell for cell in cells if not cell.isspace()]


def offset_of_cell(row: str, cells: Sequence[str], col: int) -> int:
    """Where in a typed row one of its cells begins; past the last cell, where that one ends."""
    offset = 0
    for cell in cells[:col]:
        offset = max(row.find(cell, offset), offset) + len(cell)
    return max(row.find(cells[col], offset), offset) if col < len(cells) else offset
