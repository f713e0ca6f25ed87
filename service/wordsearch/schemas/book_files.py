"""Reading what a book is to hold: from JSON, or from a spreadsheet of word lists.

The service and `wordsearch book` both use this, so that they accept and refuse the same things.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from wordsearch.errors import InvalidPuzzle, InvalidRequest, WordsearchError
from wordsearch.findings import Place
from wordsearch.formats.documents import workbook
from wordsearch.formats.envelope import is_envelope
from wordsearch.formats.exact.json_syntax import pointer
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.spreadsheets import WordColumn, read_columns
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.reader import read_json_value
from wordsearch.generator.recipe import Recipe
from wordsearch.limits import MAX_SEED
from wordsearch.printing.preparing import PrintTally
from wordsearch.schemas.books import BookRequest, BookSeries, BookStoredPuzzle, SpreadsheetFields
from wordsearch.schemas.checking import validated
from wordsearch.schemas.generating import GenerateRequest, fields_set_by
from wordsearch.toolkit.books import (
    MOST_FAULTY_ENTRIES,
    Book,
    BookEntry,
    Given,
    Series,
    StoredId,
    as_one,
    located_in,
)

_SET_BY_A_COLUMN = ("title", "words", "word_list", "clues", "dictionary")


def book_from_json(value: Any, options: ReadingOptions) -> Book:
    """The book that parsed JSON asks for. A refusal lists the first twenty faulty entries."""
    request = validated(BookRequest, value, "body")
    readers = (
        partial(_json_entry, each, index, options) for index, each in enumerate(request.puzzles)
    )
    return Book(request.front_matter(), _entries(readers))


@dataclass(frozen=True, slots=True)
class BookFile:
    """A spreadsheet or a JSON book, and the fields that came beside it.

    Those are front matter, which overrides the file's own, and for a spreadsheet `generate`: the
    fields that the puzzles of all columns share.
    """

    data: bytes
    beside: Mapping[str, Any]
    options: ReadingOptions

    @property
    def is_workbook(self) -> bool:
        """Native code parses these, so the service reads them in a child process."""
        return workbook.detect(PuzzleFile(self.data, self.options))

    def read(self) -> Book:
        file = PuzzleFile(self.data, self.options)
        if not file.looks_like_json:
            return self._read_spreadsheet()
        if "generate" in self.beside:
            message = "Options for generating apply to a spreadsheet; expected them in the entries."
            raise InvalidRequest.at("invalid_value", message, Place(pointer="/generate"))
        value = {**file.json, **self.beside} if isinstance(file.json, dict) else file.json
        return book_from_json(value, self.options)

    def _read_spreadsheet(self) -> Book:
        fields = validated(SpreadsheetFields, dict(self.beside), "body")
        shared = fields.generate.model_dump(exclude_unset=True)
        if name := next(filter(shared.get, _SET_BY_A_COLUMN), None):
            message = f"Each column sets its puzzle's title and words; expected no {name} here."
            raise InvalidRequest.at("invalid_value", message, Place(pointer=f"/generate/{name}"))
        # The language says which code page a CSV file that is not UTF-8 is likely to have.
        file = PuzzleFile(self.data, replace(self.options, language=fields.generate.language))
        readers = (
            partial(_column_entry, column, index, shared)
            for index, column in enumerate(read_columns(file))
        )
        return Book(fields.front_matter(), _entries(readers), file.report.warnings.listed())


def _entries(readers: Iterable[Callable[[], BookEntry]]) -> list[BookEntry]:
    entries: list[BookEntry] = []
    refusals: list[WordsearchError] = []
    tally = PrintTally()  # so that reading stops at the limits, too
    for read in readers:
        try:
            entries.append(entry := read())
        except (InvalidPuzzle, InvalidRequest) as refusal:
            refusals.append(refusal)
            if len(refusals) == MOST_FAULTY_ENTRIES:
                break
        else:
            if isinstance(entry, Given):
                tally.add_puzzle(entry.puzzle, entry.place)
    if refusals:
        raise as_one(refusals)
    return entries


def _json_entry(value: Any, index: int, options: ReadingOptions) -> BookEntry:
    at = pointer("puzzles", index)
    place = Place(pointer=at)
    names = value.keys() if isinstance(value, dict) else set()
    if names & {"generate", "copies"}:
        return validated(BookSeries, value, "body", "puzzles", index).series(at)
    if "id" in names and "grid" not in names:
        return StoredId(validated(BookStoredPuzzle, value, "body", "puzzles", index).id, place)
    if is_envelope(value):
        message = "A book takes no files; expected a puzzle with a grid, as /v1/convert gives it."
        raise InvalidRequest.at("invalid_value", message, place)
    reading = read_json_value(value, options, at)
    return Given(reading.puzzle, place, reading.warnings)


def _column_entry(column: WordColumn, index: int, shared: dict[str, Any]) -> Series:
    """A column's puzzle, with a seed of its own, or lists of like words would give like grids."""
    cells = {"/generate/title": column.place}
    cells |= {pointer("generate", name): each.place for name, each in column.settings.items()}
    for row, entry in enumerate(column.entries):
        cells[pointer("generate", "words", row)] = entry.place
        cells[pointer("generate", "clues", entry.word)] = entry.place
    fields = shared | fields_set_by(column.settings.values())
    fields["title"] = column.title
    fields["words"] = [entry.word for entry in column.entries] or None
    fields["clues"] = {entry.word: entry.clue for entry in column.entries if entry.clue}
    if shared.get("seed") is not None:
        fields["seed"] = (shared["seed"] + index) % (MAX_SEED + 1)
    try:
        request = validated(GenerateRequest, fields, "body", "generate")
    except InvalidRequest as refusal:
        raise located_in(Series(Recipe(), 1, column.place, cells), refusal) from None
    sent = request.as_sent() | {name: each.value for name, each in column.settings.items()}
    return Series(request.recipe("/generate"), 1, column.place, cells, sent)
