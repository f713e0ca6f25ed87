"""Step 1: what each line looks like, taken by itself.

A grid has few rows and is at one end of a long file, so only lines near the ends are looked at.
What lies between can only be words, and stays in one piece.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import islice

import regex

from wordsearch.core.draft import BLANK
from wordsearch.core.graphemes import graphemes
from wordsearch.formats.plain import vocabulary
from wordsearch.formats.plain.vocabulary import DELIMITERS, MARKER, QUOTES
from wordsearch.formats.source import Source, Span, cells_between_spaces

_FILLED = re.compile(r"[\S\t]")  # a line of tabs is a spreadsheet's empty row
_LAST_FILLED = regex.compile(r"(?r)[\S\t]")
_DELIMITER = re.compile(f"[{DELIMITERS}]")
_CELL = re.compile(r"[^\W_]|\.")
_LETTER = re.compile(r"[^\W\d_]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
_PADDING = f"{DELIMITERS} \xa0\u3000\f"
_GLANCE = 256  # this much of a line shows what kind it is
_FIELDS_JUDGED = 16


class Kind(Enum):
    TEXT = auto()  # a row, words or a title: only the other lines can tell
    SIZE = auto()
    TITLE = auto()  # says so itself
    HEADING = auto()  # words may follow its colon
    NOTE = auto()
    CLUE = auto()  # the rest of a line, after its word
    MIDDLE = auto()  # all the lines that were not looked at


class Style(Enum):
    """How a line would hold its cells if it were a row."""

    SEPARATED = auto()
    JOINED = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Line:
    span: Span
    kind: Kind
    text: str = ""  # the start of the line, without quotes, padding and any label
    label: str = ""  # what stands before a colon
    style: Style = Style.OTHER
    cells: Sequence[str] = ()
    delimiter: str = ""
    numbers: tuple[int, ...] = ()
    gap: int = 0  # how many blank or ruled lines are right above

    @property
    def is_empty_row(self) -> bool:
        return bool(self.delimiter) and not any(self.cells)

    @property
    def is_sentence(self) -> bool:
        return self.style is Style.OTHER and bool(vocabulary.SENTENCE.search(self.text))

    @cached_property
    def items(self) -> list[str]:
        """The first entries of the line, if it is part of a word list."""
        fields = _DELIMITER.split(MARKER.sub(",", self.text).replace(" / ", ","))
        return [field.strip() for field in fields if _LETTER_OR_DIGIT.search(field)]


@dataclass(frozen=True, slots=True)
class Page:
    """The lines that say something, and apart from them the rows of empty fields."""

    source: Source
    lines: list[Line]
    empty_rows: list[Line]
    beside: Sequence[Line] = ()  # what stands left and right of the rows


def classify(source: Source, reach: int, longest_row: int, *, digits: bool) -> Page:
    """The first and the last `reach` lines. A line past `longest_row` characters is no row."""
    page = Page(source, [], [])
    last_end = 0
    for (begin, end), looked_at in _spans(source.text, reach):
        line: Line | None = Line((begin, end), Kind.MIDDLE)
        if looked_at:
            source.refuse_overlong_run(begin, min(end, begin + longest_row + _GLANCE))
            line = read_line(source, (begin, end), longest_row, digits=digits)
        if line is None:
            continue
        if line.is_empty_row:
            page.empty_rows.append(line)
            continue
        page.lines.append(replace(line, gap=source.text.count("\n", last_end, begin) - 1))
        last_end = end
    return replace(page, lines=list(_with_keys_as_notes(page.lines)))


def _with_keys_as_notes(lines: Sequence[Line]) -> Iterator[Line]:
    """An answer key runs from its heading to the next heading."""
    in_key = False
    shapes: set[tuple[Style, int]] = set()
    for line, below in zip(lines, (*lines[1:], None), strict=False):
        # "Solution" could be a word, and "Answers:" head the list, but not if the grid comes again.
        name = line.label or line.text
        is_row_again = (
            below and (below.style, len(below.cells)) in shapes and not below.text.isalpha()
        )
        if is_row_again and (vocabulary.KEY_HEADING.fullmatch(name) or name.lower() == "answers"):
            in_key = True
        elif line.kind is Kind.HEADING:
            in_key = bool(shapes and vocabulary.KEY_HEADING.fullmatch(name))
        if line.style is not Style.OTHER:
            shapes.add((line.style, len(line.cells)))
        yield replace(line, kind=Kind.NOTE) if in_key else line


def _spans(text: str, reach: int) -> Iterator[tuple[Span, bool]]:
    """Each filled line near an end with True, and all that is between them with False."""
    head = list(islice(_forwards(text), reach))
    tail = list(islice(_backwards(text, head[-1][1]), reach + 1)) if len(head) == reach else []
    yield from ((span, True) for span in head)
    if len(tail) > reach:
        yield (head[-1][1] + 1, tail.pop()[1]), False
    yield from ((span, True) for span in reversed(tail))


def _forwards(text: str) -> Iterator[Span]:
    end = 0
    while filled := _FILLED.search(text, end):
        begin, end = _line_around(text, filled.start())
        yield begin, end


def _backwards(text: str, stop: int) -> Iterator[Span]:
    begin = len(text)
    while begin > stop and (filled := _LAST_FILLED.search(text, stop, begin)):
        begin, end = _line_around(text, filled.start())
        yield begin, end


def _line_around(text: str, offset: int) -> Span:
    end = text.find("\n", offset)
    return text.rfind("\n", 0, offset) + 1, len(text) if end < 0 else end


def read_line(source: Source, span: Span, longest_row: int, *, digits: bool) -> Line | None:
    """None for a ruled line."""
    typed = source.text[slice(*span)]
    is_short = len(typed) <= longest_row
    unquoted = typed[: longest_row + _GLANCE]
    for character in QUOTES + _INVISIBLE:
        unquoted = unquoted.replace(character, "")
    bare = unquoted.strip(_PADDING)
    style, cells, delimiter = _as_row(unquoted, bare) if is_short else (Style.OTHER, (), "")
    is_blank_row = (delimiter or cells) and not bare.strip(BLANK + _PADDING)
    if not is_blank_row and not _LETTER_OR_DIGIT.search(typed):
        return None

    text = bare[:_GLANCE].replace("**", "")
    kind, label, rest = _by_wording(text, digits=digits)
    if vocabulary.SIZE.fullmatch(text):
        may_be_digits = digits and (style is Style.JOINED or not _LETTER.search(text))
        numbers = tuple(map(int, re.findall("[0-9]+", text)))
        kind = Kind.TEXT if may_be_digits else Kind.SIZE
        return Line(span, kind, text, "", style, cells, delimiter, numbers)
    if style is Style.SEPARATED and kind is not Kind.TITLE:
        return Line(span, Kind.TEXT, text, "", style, cells, delimiter)
    return Line(span, kind, rest, label, Style.OTHER if kind is Kind.TITLE else style, cells)


def _by_wording(text: str, *, digits: bool) -> tuple[Kind, str, str]:
    """The kind, the label and the rest of a line, if it is no row and no size."""
    if not MARKER.match(text) and (labelled := vocabulary.LABELLED.match(text)):
        label = labelled[1].strip()
        kind = Kind.TITLE if vocabulary.TITLE_LABEL.fullmatch(label) else Kind.HEADING
        return kind, label, text[labelled.end() :]
    unmarked = MARKER.sub("", text).strip()
    if text.endswith(":") or (not unmarked.isalpha() and _is_heading_phrase(text)):
        return Kind.HEADING, text.rstrip(":"), ""
    is_key = _LETTER.search(unmarked) and vocabulary.COORDINATES.search(unmarked) and not digits
    return Kind.NOTE if is_key or vocabulary.NOTE.search(text) else Kind.TEXT, "", text


def _is_heading_phrase(text: str) -> bool:
    phrases = (vocabulary.LIST_HEADING, vocabulary.KEY_HEADING, vocabulary.GRID_HEADING)
    return any(phrase.fullmatch(text) for phrase in phrases)


def _as_row(line: str, bare: str) -> tuple[Style, Sequence[str], str]:
    """The style, the cells, and the delimiter between them if there is one."""
    inside = bare if len(graphemes(bare[:_GLANCE])) > 1 else line
    if _DELIMITER.search(inside):
        delimiter = max(DELIMITERS, key=inside.count)
        fields = line.split(delimiter)
        if _mostly_single(bare[:_GLANCE].split(delimiter)):
            return Style.SEPARATED, list(map(str.strip, fields)), delimiter
    pieces = bare[:_GLANCE].split()
    if len(pieces) == 1 and not _DELIMITER.search(bare):
        return Style.JOINED, graphemes(bare), ""
    if len(pieces) > 1 and _mostly_single(pieces):
        return Style.SEPARATED, bare.split(), ""
    return Style.OTHER, cells_between_spaces(bare), ""


def _mostly_single(fields: list[str]) -> bool:
    """Most, not all: a row with a slip in it must stay a row, to be reported as one."""
    filled = list(islice(filter(_CELL.search, map(str.strip, fields)), _FIELDS_JUDGED))
    return 2 * sum(map(is_single, filled)) > len(filled) or not filled


def is_single(field: str) -> bool:
    return len(field) == 1 or len(graphemes(field[:_GLANCE])) == 1
