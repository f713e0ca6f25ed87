"""A spreadsheet of word lists: one column for each puzzle, with its title on top."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice

from wordsearch.errors import InvalidPuzzle, InvalidRequest, TooLarge
from wordsearch.findings import Findings, Place, quoted
from wordsearch.formats.documents import workbook
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.pasted import ListEntry, split_clue
from wordsearch.limits import MAX_BOOK_PUZZLES, MAX_BOOK_WORDS

_DELIMITERS = "\t;,"  # in a tie, the one that is rarest in text wins
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[\t;,]*(?:\r\n?|\n)')  # a first line that Excel heeds
_ROWS_TRIED = 50


@dataclass(frozen=True, slots=True)
class WordColumn:
    title: str
    place: Place  # of the title
    entries: list[ListEntry] = field(default_factory=list)


def read_columns(file: PuzzleFile) -> list[WordColumn]:
    """The columns of a CSV file, or of each visible sheet of a workbook in turn.

    Raises InvalidPuzzle for a file that can't be read, and InvalidRequest for a wrong layout.
    """
    table, is_workbook = _Table(), workbook.detect(file)
    limit = file.options.max_document_bytes if is_workbook else file.options.max_file_bytes
    if len(file.data) > limit:
        message = f"The spreadsheet is too large; expected at most {limit:,} bytes."
        raise TooLarge.at("too_large", message)
    if is_workbook:
        for name, rows, _ in workbook.sheets(file):
            table.add_sheet(name, iter(rows))
    else:
        table.add_sheet(None, _csv_rows(file))
    return table.finished()


def describe_cell(place: Place) -> str:
    """Such as: cell B7 of the sheet "Animals"."""
    return f"cell {place.cell}" + (f" of the sheet {quoted(place.sheet)}" if place.sheet else "")


class _Table:
    def __init__(self) -> None:
        self._columns: list[WordColumn] = []
        self._faults = Findings()
        self._words = 0

    def add_sheet(self, name: str | None, rows: Iterator[Sequence[str]]) -> None:
        """The first row that is not empty has the titles. Empty cells are skipped."""
        columns: dict[int, WordColumn] = {}
        untitled: set[int] = set()
        for row, cells in enumerate(rows):
            is_top = not columns
            for col, cell in enumerate(cells) if any(cells) else ():
                if col in untitled or not (text := " ".join(cell.split())):
                    continue
                place = Place(sheet=name, cell=workbook.cell_name(row, col))
                if is_top:
                    columns[col] = self._new_column(text, place)
                elif col in columns:
                    self._add_entry(columns[col], text, place)
                elif len(untitled) < MAX_BOOK_PUZZLES:
                    untitled.add(col)
                    message = (
                        f"{quoted(text)} in {describe_cell(place)} has no title above it; expected "
                        "a title in the top row, and in CSV, quotes around a cell with a comma."
                    )
                    self._faults.add("missing_field", message, place)

    def finished(self) -> list[WordColumn]:
        if not self._columns:
            message = "The spreadsheet is empty; expected a column of words under each title."
            raise InvalidPuzzle.at("empty_input", message)
        for column in self._columns:
            if not column.entries:
                message = (
                    f"{quoted(column.title)} in {describe_cell(column.place)} has no words under "
                    "it; expected one column for each puzzle, with its title on top."
                )
                self._faults.add("missing_field", message, column.place)
        if self._faults:
            raise InvalidRequest.of(self._faults.listed())
        return self._columns

    def _new_column(self, title: str, place: Place) -> WordColumn:
        if len(self._columns) == MAX_BOOK_PUZZLES:
            raise _too_many(MAX_BOOK_PUZZLES, "columns", place)
        self._columns.append(WordColumn(title, place))
        return self._columns[-1]

    def _add_entry(self, column: WordColumn, text: str, place: Place) -> None:
        self._words += 1
        if self._words > MAX_BOOK_WORDS:
            raise _too_many(MAX_BOOK_WORDS, "words", place)
        column.entries.append(ListEntry(*split_clue(text), place))


def _too_many(limit: int, things: str, place: Place) -> InvalidRequest:
    message = f"Too many {things} at {describe_cell(place)}; expected at most {limit:,} in a book."
    return InvalidRequest.at("invalid_value", message, place)


def _csv_rows(file: PuzzleFile) -> Iterator[list[str]]:
    text = _text_of(file)
    declared = _DECLARED_DELIMITER.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared and declared[1] in _DELIMITERS + "|" else None
    rows_read = 0
    try:
        for row in _split(text, delimiter or _delimiter(text), strict=True):
            yield row
            rows_read += 1
    except csv.Error:
        message = (
            f"Row {rows_read + 1:,} is not valid CSV; expected every opening quote to be closed, "
            "and a quote inside a cell to be doubled."
        )
        raise InvalidPuzzle.at("damaged_file", message, Place(line=rows_read + 1)) from None


def _text_of(file: PuzzleFile) -> str:
    """The CSV. Pictures and archives have zero bytes near their start."""
    if not file.head.startswith("%PDF-") and "\0" not in file.head.rstrip("\0"):
        return file.text.rstrip("\0\x1a")
    message = "The file is no spreadsheet; expected CSV, or a workbook (.xlsx, .xls or .ods)."
    raise InvalidPuzzle.at("unknown_format", message)


def _split(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    lines = StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=strict)


def _delimiter(text: str) -> str:
    """The one that splits the titles, and most other rows into as many cells.

    If none splits the titles, there is one column, and its commas are part of its clues.
    """

    def agreeing_rows(delimiter: str) -> int:
        try:
            widths = [len(row) for row in islice(filter(any, _split(text, delimiter)), _ROWS_TRIED)]
        except csv.Error:
            return 0
        if not widths:  # the file has nothing but this delimiter
            return 1
        return widths.count(widths[0]) if widths[0] > 1 else 0

    return max(_DELIMITERS, key=agreeing_rows)
