"""A spreadsheet of word lists: a column for each puzzle, or a row for each word with its theme."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from wordsearch.errors import InvalidPuzzle, InvalidRequest, TooLarge
from wordsearch.findings import Findings, Place, quoted
from wordsearch.formats.documents import workbook
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.pasted import SETTING, ListEntry, ListSetting, split_clue
from wordsearch.formats.lists.sheet_rows import (
    ROWS_TRIED,
    csv_rows,
    has_row_for_each_word,
    roles_of,
    rows_above_headings,
)
from wordsearch.formats.source import ignored
from wordsearch.limits import MAX_BOOK_PUZZLES, MAX_BOOK_WORDS

_MOST_CELLS = 2 * MAX_BOOK_PUZZLES + 1  # of a row; so many are past the limits already


@dataclass(frozen=True, slots=True)
class WordColumn:
    """One puzzle's list."""

    title: str
    place: Place  # of the title
    entries: list[ListEntry] = field(default_factory=list)
    settings: dict[str, ListSetting] = field(default_factory=dict)


class _Cell(NamedTuple):
    text: str
    place: Place


_Row = dict[int, _Cell]  # the cells that are not empty, by their column
_Numbered = Iterable[tuple[int, Sequence[str]]]  # rows as the file has them


def read_columns(file: PuzzleFile) -> list[WordColumn]:
    """The lists of a CSV file, or of each visible sheet of a workbook in turn.

    Raises InvalidPuzzle for a file that can't be read, and InvalidRequest for a wrong layout.
    """
    table, is_workbook = _Table(file.report.warnings), workbook.detect(file)
    limit = file.options.max_document_bytes if is_workbook else file.options.max_file_bytes
    if len(file.data) > limit:
        message = f"The spreadsheet is too large; expected at most {limit:,} bytes."
        raise TooLarge.at("too_large", message)
    if is_workbook:
        for name, rows, _ in workbook.sheets(file):
            table.add_sheet(name, iter(rows))
    else:
        table.add_sheet(None, csv_rows(file))
    return table.finished()


def describe_cell(place: Place) -> str:
    """Such as: cell B7 of the sheet "Animals"."""
    return f"cell {place.cell}" + (f" of the sheet {quoted(place.sheet)}" if place.sheet else "")


class _Table:
    def __init__(self, warnings: Findings) -> None:
        self._columns: list[WordColumn] = []
        self._faults, self._warnings = Findings(), warnings
        self._words = 0

    def add_sheet(self, name: str | None, rows: Iterator[Sequence[str]]) -> None:
        top = list(islice(rows, ROWS_TRIED))
        numbered = enumerate(chain(top, rows))
        for row in _filled(name, islice(numbered, rows_above_headings(top))):
            self._ignore(row.values(), "stands above the headings")
        headings = next(_filled(name, numbered), {})
        roles = roles_of({col: cell.text for col, cell in headings.items()})
        add = self._add_rows if has_row_for_each_word(roles) else self._add_columns
        add(headings, roles, self._under(headings, name, numbered))

    def finished(self) -> list[WordColumn]:
        if not (self._columns or self._faults):
            message = "The spreadsheet is empty; expected a column of words under each title."
            raise InvalidPuzzle.at("empty_input", message)
        for column in self._columns:
            if not (column.entries or "dictionary" in column.settings):
                expected = "one column for each puzzle, with its title on top"
                self._lacks(_Cell(column.title, column.place), "words under it", expected)
        if self._faults:
            raise InvalidRequest.of(self._faults.listed())
        return self._columns

    def _add_columns(self, headings: _Row, roles: dict[int, str], rows: Iterable[_Row]) -> None:
        """A column of clues belongs to the list on its left, or else to the one on its right."""
        clues_of: dict[int, int] = {}
        for col in (each for each in headings if roles[each] == "clue"):
            beside = (each for each in (col - 1, col + 1) if roles.get(each, "clue") != "clue")
            if lists := [each for each in beside if each not in clues_of]:
                clues_of[lists[0]] = col
        list_of = {clues: col for col, clues in clues_of.items()}
        columns = {col: self._new(cell) for col, cell in headings.items() if col not in list_of}
        for row in rows:
            for col in dict.fromkeys(list_of.get(each, each) for each in row):
                self._add_entry(columns[col], row.get(col), row.get(clues_of.get(col, -1)))

    def _add_rows(self, headings: _Row, roles: dict[int, str], rows: Iterable[_Row]) -> None:
        """A row without a theme has that of the row above, as in merged cells."""
        col_of = {role: col for col, role in reversed(roles.items()) if role}
        unused = (cell for col, cell in headings.items() if col not in col_of.values())
        self._ignore(unused, "heads a column that is not Theme, Word, Clue, Shape or Level")
        by_theme: dict[str, WordColumn] = {}
        column = None
        for row in rows:
            cells = {role: row[col] for role, col in col_of.items() if col in row}
            if all(cell.text == headings[col].text for col, cell in row.items()) and len(row) > 1:
                continue  # the headings again, as on each page of a printed list
            if theme := cells.get("theme"):
                key = theme.text.casefold()
                column = by_theme[key] = by_theme.get(key) or self._new(theme)
            if column:
                self._add_entry(column, cells.get("word"), cells.get("clue"))
                for name in cells.keys() & {"shape", "level"}:
                    column.settings[name] = ListSetting.of(name, *cells[name])
            elif word := cells.get("word"):
                self._lacks(word, "theme", "one in its row, or in a row above")

    def _under(self, headings: _Row, sheet: str | None, rows: _Numbered) -> Iterator[_Row]:
        """The rows without the columns that have no heading, each of which is one fault."""
        untitled: set[int] = set()
        for row in _filled(sheet, rows, skipped=untitled):
            for col in sorted(row.keys() - headings.keys()):
                untitled.add(col)
                expected = "a title in the top row, and in CSV, quotes around a cell with a comma"
                self._lacks(row[col], "title above it", expected)
            yield {col: cell for col, cell in row.items() if col in headings}

    def _new(self, title: _Cell) -> WordColumn:
        if len(self._columns) == MAX_BOOK_PUZZLES:
            raise _too_many(MAX_BOOK_PUZZLES, "columns", title.place)
        self._columns.append(WordColumn(*title))
        return self._columns[-1]

    def _add_entry(self, column: WordColumn, cell: _Cell | None, clue: _Cell | None) -> None:
        self._words += 1
        if self._words > MAX_BOOK_WORDS:
            raise _too_many(MAX_BOOK_WORDS, "words", (cell or clue or column).place)
        if cell and (match := SETTING.match(cell.text)):
            setting = ListSetting.of(match[1], match[2], cell.place)
            column.settings[setting.name] = setting
        elif cell:
            word, own_clue = split_clue(cell.text)
            column.entries.append(ListEntry(word, clue.text if clue else own_clue, cell.place))
        elif clue:
            self._lacks(clue, "word beside it", "each clue in the row of its word")

    def _lacks(self, cell: _Cell, what: str, expected: str) -> None:
        where = f"{quoted(cell.text)} in {describe_cell(cell.place)}"
        self._faults.add(
            "missing_field", f"{where} has no {what}; expected {expected}.", cell.place
        )

    def _ignore(self, cells: Iterable[_Cell], why: str) -> None:
        self._warnings.add_all(ignored(*cell, why) for cell in cells)


def _filled(sheet: str | None, rows: _Numbered, skipped: Container[int] = ()) -> Iterator[_Row]:
    for row, cells in (each for each in rows if any(each[1])):
        used = (col for col, cell in enumerate(cells) if col not in skipped and cell.strip())
        cols = islice(used, _MOST_CELLS)
        places = {col: Place(sheet=sheet, cell=workbook.cell_name(row, col)) for col in cols}
        if places:
            yield {col: _Cell(" ".join(cells[col].split()), at) for col, at in places.items()}


def _too_many(limit: int, things: str, place: Place) -> InvalidRequest:
    message = f"Too many {things} at {describe_cell(place)}; expected at most {limit:,} in a book."
    return InvalidRequest.at("invalid_value", message, place)
