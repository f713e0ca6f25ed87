"""What each line looks like.

A grid has few rows and is at one end of a long file, so only lines near the ends are looked at.
What lies between can only be words, and stays in one piece.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from wordsearch.core.draft import BLANK
from wordsearch.core.graphemes import graphemes
from wordsearch.formats.block import BLANK_SIGNS
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.entries import fields_of
from wordsearch.formats.lists.vocabulary import DELIMITERS, GLANCE, MARKER, QUOTES
from wordsearch.formats.source import Source, Span, cells_between_spaces

_DELIMITER = re.compile(f"[{DELIMITERS}]")
_CELL = re.compile(r"[^\W_]|\.")
_LETTER = re.compile(r"[^\W\d_]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
_PADDING = f"{DELIMITERS} \xa0\u3000\f"
_FIELDS_JUDGED = 16


class LineKind(Enum):
    TEXT = auto()  # a row, words or a title: only the other lines can tell
    SIZE = auto()
    TITLE = auto()  # begins with a label such as "Title:"
    HEADING = auto()  # words may follow its colon
    NOTE = auto()
    RULE = auto()  # has only signs; such lines are dropped, and count as blank lines
    MIDDLE = auto()  # all the lines that were not looked at


class RowStyle(Enum):
    """How a line would hold its cells if it were a row."""

    SEPARATED = auto()
    JOINED = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Line:
    span: Span
    kind: LineKind
    text: str = ""  # the start of the line, without quotes, padding and any label
    label: str = ""  # what stands before a colon
    style: RowStyle = RowStyle.OTHER
    cells: Sequence[str] = ()
    delimiter: str = ""
    numbers: tuple[int, ...] = ()
    gap: int = 0  # how many blank or ruled lines are right above

    @property
    def is_empty_row(self) -> bool:
        return bool(self.delimiter) and not any(self.cells)

    @property
    def is_sentence(self) -> bool:
        return self.style is RowStyle.OTHER and bool(vocabulary.SENTENCE.search(self.text))

    @property
    def is_spaced_row(self) -> bool:
        return self.kind is LineKind.TEXT and self.style is RowStyle.SEPARATED

    @property
    def case(self) -> str:
        """`upper`, `lower` or `mixed`; empty for a script without case."""
        text = (self.text or self.label).replace("ß", "")
        if text.upper() == text.lower():
            return ""
        return "upper" if text.isupper() else "lower" if text.islower() else "mixed"

    @cached_property
    def items(self) -> list[str]:
        """The first entries of the line, if it is part of a word list."""
        return fields_of(self.text)


@dataclass(frozen=True, slots=True)
class TypedLines:
    """A text's lines that have content. A spreadsheet's rows of empty fields are kept apart."""

    source: Source
    lines: list[Line]
    empty_rows: list[Line]
    beside: Sequence[Line] = ()  # what stands left and right of the rows


def classify(source: Source, reach: int, longest_row: int, *, digits: bool) -> TypedLines:
    """The first and the last `reach` lines. A line past `longest_row` characters is no row."""
    lines: list[Line] = []
    for begin, end in source.outer_lines(reach):
        if source.text.find("\n", begin, end) < 0:
            source.refuse_overlong_run(begin, min(end, begin + longest_row + GLANCE))
            lines.append(read_line(source, (begin, end), longest_row, digits=digits))
        else:
            lines.append(Line((begin, end), LineKind.MIDDLE))

    page = TypedLines(source, [], [])
    last_end = 0
    for line in _with_rows_of_signs(lines):
        if line.kind is LineKind.RULE:
            continue
        if line.is_empty_row:
            page.empty_rows.append(line)
            continue
        page.lines.append(replace(line, gap=source.text.count("\n", last_end, line.span[0]) - 1))
        last_end = line.span[1]
    return page


def _with_rows_of_signs(lines: Sequence[Line]) -> Iterator[Line]:
    """Among rows that have a sign for their blanks, `------` is no rule and `HEN___` no form."""
    blocks: list[list[Line]] = []
    for line in lines:
        above = blocks[-1][-1] if blocks else line
        is_alike = (above.style, len(above.cells)) == (line.style, len(line.cells))
        is_title = above.style is RowStyle.JOINED and above.text.istitle()
        if is_alike and above.span[1] + 1 == line.span[0] and not is_title:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    for block in blocks:
        rows = [line for line in block if line.kind is not LineKind.RULE]
        is_grid = len(rows) > 1 and any(row.kind is LineKind.TEXT for row in rows)
        signs = [
            sign
            for sign in (BLANK_SIGNS if is_grid and rows[0].style is not RowStyle.OTHER else "")
            if sum(row.cells.count(sign) for row in rows) > 1
        ]
        for line in block:
            is_row = line.kind in (LineKind.RULE, LineKind.NOTE) and any(
                map(line.cells.count, signs)
            )
            yield replace(line, kind=LineKind.TEXT) if is_row else line


def read_line(source: Source, span: Span, longest_row: int, *, digits: bool) -> Line:
    typed = source.text[slice(*span)]
    is_short = len(typed) <= longest_row
    unquoted = typed[: longest_row + GLANCE]
    for character in QUOTES + _INVISIBLE:
        unquoted = unquoted.replace(character, "")
    bare = unquoted.strip(_PADDING)
    style, cells, delimiter = _as_row(unquoted, bare) if is_short else (RowStyle.OTHER, (), "")
    is_blank_row = (delimiter or cells) and not bare.strip(BLANK + _PADDING)
    if not is_blank_row and not _LETTER_OR_DIGIT.search(typed):
        return Line(span, LineKind.RULE, bare[:GLANCE], "", style, cells, delimiter)

    text = bare[:GLANCE].replace("**", "")
    kind, label, rest = _by_wording(text, digits=digits)
    if vocabulary.SIZE.fullmatch(text):
        may_be_digits = digits and (style is RowStyle.JOINED or not _LETTER.search(text))
        numbers = tuple(map(int, re.findall("[0-9]+", text)))
        kind = LineKind.TEXT if may_be_digits else LineKind.SIZE
        return Line(span, kind, text, "", style, cells, delimiter, numbers)
    if style is RowStyle.SEPARATED and kind is not LineKind.TITLE:
        return Line(span, LineKind.TEXT, text, "", style, cells, delimiter)
    return Line(span, kind, rest, label, RowStyle.OTHER if kind is LineKind.TITLE else style, cells)


def _by_wording(text: str, *, digits: bool) -> tuple[LineKind, str, str]:
    """The kind, the label and the rest of a line, if it is no row and no size."""
    if not MARKER.match(text) and (labelled := vocabulary.LABELLED.match(text)):
        label = labelled[1].strip()
        kind = LineKind.TITLE if vocabulary.TITLE_LABEL.fullmatch(label) else LineKind.HEADING
        return kind, label, text[labelled.end() :]
    unmarked = MARKER.sub("", text).strip()
    if text.endswith(":") or (not unmarked.isalpha() and vocabulary.is_heading(text)):
        return LineKind.HEADING, text.rstrip(":"), ""
    has_numbers = (
        _LETTER.search(unmarked) and vocabulary.COORDINATES.search(unmarked) and not digits
    )
    is_key = has_numbers or vocabulary.POSITION.search(text)
    return LineKind.NOTE if is_key or vocabulary.NOTE.search(text) else LineKind.TEXT, "", text


def _as_row(line: str, bare: str) -> tuple[RowStyle, Sequence[str], str]:
    """The style, the cells, and the delimiter between them if there is one."""
    inside = bare if len(graphemes(bare[:GLANCE])) > 1 else line
    if _DELIMITER.search(inside):
        delimiter = max(DELIMITERS, key=inside.count)
        fields = line.split(delimiter)
        if _mostly_single(bare[:GLANCE].split(delimiter)):
            return RowStyle.SEPARATED, list(map(str.strip, fields)), delimiter
    pieces = bare[:GLANCE].split()
    if len(pieces) == 1 and not _DELIMITER.search(bare):
        return RowStyle.JOINED, graphemes(bare), ""
    if len(pieces) > 1 and _mostly_single(pieces):
        return RowStyle.SEPARATED, bare.split(), ""
    return RowStyle.OTHER, cells_between_spaces(bare), ""


def _mostly_single(fields: list[str]) -> bool:
    """True if over half of the fields are one letter, so that a typo is reported as a bad cell."""
    filled = list(islice(filter(_CELL.search, map(str.strip, fields)), _FIELDS_JUDGED))
    return 2 * sum(map(is_single, filled)) > len(filled) or not filled


def is_single(field: str) -> bool:
    return len(field) == 1 or len(graphemes(field[:GLANCE])) == 1
