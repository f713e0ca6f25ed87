"""The `text` format: a `WORDSEARCH width height` header, rows, and answers in braces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from wordsearch.core.draft import Draft, check_size
from wordsearch.core.entries import TypedWords
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place, Report, quoted
from wordsearch.formats.exact.braces import answers_in_braces, report_missing_list
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.source import Source, Span, as_title, cells_between_spaces, offset_of_cell
from wordsearch.limits import MAX_MARK_RUN

_SIZE = r"\s+0*([0-9]{1,18})\s+0*([0-9]{1,18})(?!\S)"
_STRICT_HEADER = re.compile(rf"WORDSEARCH{_SIZE}", re.ASCII)
_HEADER = re.compile(rf"^[^\S\n]*WORDSEARCH{_SIZE}", re.IGNORECASE | re.MULTILINE)
_KEYWORD = re.compile(r"^[^\S\n]*(WORDSEARCH)(?![a-z])", re.IGNORECASE | re.MULTILINE)
_HEADER_REACH = 16_384  # how much may come before the header, after any leading white space
_PIECE = re.compile(r"\S+")
_STRICT_PIECE = re.compile(r"\S+", re.ASCII)


class _Row(NamedTuple):
    span: Span
    cells: Sequence[str]


def is_text(text: str) -> bool:
    """Whether it has the header, or a faulty one and a list. WORDSEARCH alone may be a title."""
    start = text.lstrip()[:_HEADER_REACH]
    return bool(_KEYWORD.search(start) and ("{" in text or _HEADER.search(start)))


def read_text(
    source: Source, options: ReadingOptions, report: Report, *, needs_list: bool
) -> Draft:
    text = source.text
    header = _find_header(source, strict=options.strict)
    width, height = int(header[1]), int(header[2])
    check_size(width, height, options.axis_limit, source.place(header.start(1)))
    opening = text.find("{", header.end())
    end = opening if opening >= 0 else len(text.rstrip("\0"))
    source.refuse_overlong_run(0, end)

    body = _Body(source, (header.end(), end), width, height, options)
    rows = body.tidy_rows() or [row.cells for row in body.rows]
    extra = len(rows) > height
    after_grid = body.rows[height].span[0] if extra else end
    if len(rows) < height or (extra and opening >= 0):
        count = "more" if extra else len(rows)
        message = f"The header gives a height of {height}; expected as many rows, found {count}."
        report.errors.add("row_count", message, source.place(after_grid))
    if opening >= 0:
        answers = answers_in_braces(text, opening, source.place, report, strict=options.strict)
    else:
        answers = TypedWords("")
        if needs_list or extra:
            report_missing_list(source.place(after_grid), report)

    title = _title(source, header.start(), report) if header.start() else None
    return Draft(width, rows[:height], answers, body.locate_cell, title=title)


def _find_header(source: Source, *, strict: bool) -> re.Match[str]:
    text = source.text
    start = len(text) - len(text.lstrip())
    line_start = max(text.rfind("\n", 0, start) + 1, 0)
    reach = (line_start, start + _HEADER_REACH)
    if header := _STRICT_HEADER.match(text) if strict else _HEADER.search(text, *reach):
        return header
    keyword = None if strict else _KEYWORD.search(text, *reach)
    at = 0 if strict else keyword.start(1) if keyword else start
    found = quoted(text[at : at + 80].partition("\n")[0])
    how = ", in upper case and from the first byte" if strict else ""
    message = f"{found} is no header; expected WORDSEARCH, the width and the height{how}."
    raise InvalidPuzzle.at("bad_header", message, source.place(at))


def _title(source: Source, header: int, report: Report) -> str | None:
    lines = list(source.filled_lines(0, header))
    title = as_title(source.text[slice(*lines[0])]) if lines else None
    source.ignore(lines[1:] if title else lines, report)
    return title


@dataclass
class _Body:
    """What lies between the header and the answers."""

    source: Source
    span: Span
    width: int
    height: int
    options: ReadingOptions

    def tidy_rows(self) -> Sequence[Sequence[str]] | None:
        """The fast path: the rows, if each is one line with the right number of ASCII letters."""
        rows = self.source.text[slice(*self.span)].strip("\n").split("\n", self.height)
        letters = "".join(rows).encode(errors="replace")  # bytes are checked three times as fast
        has_its_size = len(rows) == self.height and set(map(len, rows)) == {self.width}
        return rows if has_its_size and letters.isalpha() else None

    @cached_property
    def rows(self) -> list[_Row]:
        """The rows with their places, and one more if there are too many."""
        return list(islice(self._find_rows(), self.height + 1))

    def locate_cell(self, row: int, col: int) -> Place:
        (begin, end), cells = self.rows[row]
        return self.source.place(begin + offset_of_cell(self.source.text[begin:end], cells, col))

    def _find_rows(self) -> Iterator[_Row]:
        source, limit = self.source, self.options.max_axis
        if self.options.strict:
            pieces = _STRICT_PIECE.finditer(source.text, *self.span)
            return (_Row(piece.span(), piece[0]) for piece in pieces)
        return (
            row
            for line in source.filled_lines(*self.span)
            for row in _rows_of_line(source, line, self.width, self.height, limit)
        )


def _rows_of_line(source: Source, line: Span, width: int, height: int, limit: int) -> list[_Row]:
    """White space on a line separates either the letters of one row, or several rows."""
    begin, end = line
    longest_row = limit * (MAX_MARK_RUN + 2)
    if end - begin <= longest_row:
        cells = cells_between_spaces(source.text[begin:end])
        if 2 * len(cells) < 3 * width:
            return [_Row(line, cells)]
    pieces = list(islice(_PIECE.finditer(source.text, begin, end), width * height + 1))
    if overlong := next((piece for piece in pieces if len(piece[0]) > longest_row), None):
        message = f"A row has more than {limit:,} cells; expected {width:,}."
        raise InvalidPuzzle.at("row_length", message, source.place(overlong.start()))
    spans = [piece.span() for piece in pieces]
    if width > 1 and all(len(cells_between_spaces(piece[0])) == 1 for piece in pieces[:width]):
        step = width if len(spans) == width * height else len(spans)
        spans = [(spans[at][0], spans[at + step - 1][1]) for at in range(0, len(spans), step)]
    return [
        _Row(span, cells_between_spaces(source.text[slice(*span)])) for span in spans[: height + 1]
    ]
