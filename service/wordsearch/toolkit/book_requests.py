"""Reading what a book is to hold: from JSON, or from a spreadsheet of word lists.

The service and `wordsearch book` both use this, so that they accept and refuse the same things.
"""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from wordsearch.errors import InvalidPuzzle, InvalidRequest, WordsearchError
from wordsearch.findings import Place, Report
from wordsearch.formats.documents import workbook
from wordsearch.formats.envelope import is_envelope
from wordsearch.formats.exact.json_fields import Fields, text_fault, wrong_kind
from wordsearch.formats.exact.json_syntax import pointer
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.spreadsheets import WordColumn, read_columns
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.reader import read_json_value
from wordsearch.generator.recipe import Recipe
from wordsearch.limits import MAX_BOOK_PUZZLES, MAX_SEED, MAX_TEXT_LENGTH
from wordsearch.printing.options import FrontMatter
from wordsearch.printing.preparing import Tally
from wordsearch.toolkit.books import (
    MOST_FAULTY_ENTRIES,
    Book,
    Entry,
    Given,
    Series,
    Stored,
    as_one,
    located_in,
)

FRONT_FIELDS = tuple(field.name for field in dataclasses.fields(FrontMatter))
_RECIPE_FIELDS = [field.name for field in dataclasses.fields(Recipe) if field.name != "pointer"]
_SET_BY_A_COLUMN = ("title", "words", "word_list", "clues", "dictionary")
_LINE_BREAK_OR_TAB = re.compile(r"[\r\n\t]")


def book_from_json(value: Any, options: ReadingOptions) -> Book:
    """A refusal lists the faults of the first twenty faulty entries."""
    fields = _fields_of(value, "", (*FRONT_FIELDS, "puzzles"))
    texts = _front_matter_values(fields)
    puzzles = _required(fields, "puzzles", list)
    if puzzles is not None and not 1 <= len(puzzles) <= MAX_BOOK_PUZZLES:
        message = f"The book has {len(puzzles):,} entries; expected 1 to {MAX_BOOK_PUZZLES}."
        fields.fault(message, "puzzles")
    _refuse_faults(fields)
    readers = (
        partial(_json_entry, each, pointer("puzzles", index), options)
        for index, each in enumerate(value["puzzles"])
    )
    return Book(FrontMatter(**texts), _entries(readers))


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
        fields = _fields_of(dict(self.beside), "", (*FRONT_FIELDS, "generate"))
        texts, shared = _front_matter_values(fields), fields.get("generate", dict) or {}
        for name in _SET_BY_A_COLUMN:
            if shared.get(name):
                message = f"Each column sets its puzzle's title and words; expected no {name} here."
                fields.fault(message, "generate", name)
        _refuse_faults(fields)
        recipe = _recipe(shared, "/generate")
        # The language says which code page a CSV file that is not UTF-8 is likely to have.
        file = PuzzleFile(self.data, replace(self.options, language=recipe.language))
        readers = (
            partial(_column_entry, column, index, recipe)
            for index, column in enumerate(read_columns(file))
        )
        return Book(FrontMatter(**texts), _entries(readers), file.report.warnings.listed())


def _entries(readers: Iterable[Callable[[], Entry]]) -> list[Entry]:
    entries: list[Entry] = []
    refusals: list[WordsearchError] = []
    tally = Tally()  # so that reading stops at the limits, too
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


def _json_entry(value: Any, at: str, options: ReadingOptions) -> Entry:
    place = Place(pointer=at)
    names = value.keys() if isinstance(value, dict) else set()
    if names & {"generate", "copies"}:
        fields = _fields_of(value, at, ("generate", "copies"))
        request, copies = _required(fields, "generate", dict), value.get("copies", 1)
        if type(copies) is not int or not 1 <= copies <= MAX_BOOK_PUZZLES:
            fields.fault(f"Expected a number of copies from 1 to {MAX_BOOK_PUZZLES}.", "copies")
        _refuse_faults(fields)
        return Series(_recipe(request, f"{at}/generate"), copies, place)
    if "id" in names and "grid" not in names:
        fields = _fields_of(value, at, ("id",))
        puzzle_id = _required(fields, "id", str)
        if puzzle_id and (fault := text_fault(puzzle_id, MAX_TEXT_LENGTH)):
            fields.fault(fault, "id")
        _refuse_faults(fields)
        return Stored(puzzle_id, place)
    if is_envelope(value):
        message = "A book takes no files; expected a puzzle with a grid, as /v1/convert gives it."
        raise InvalidRequest.at("invalid_value", message, place)
    return Given(read_json_value(value, options, at).puzzle, place)


def _column_entry(column: WordColumn, index: int, shared: Recipe) -> Series:
    """Each column gets a seed of its own, or lists of like words would give like grids."""
    places = [(shared.place("title"), column.place)]
    for row, entry in enumerate(column.entries):
        places.append((shared.place("words", row), entry.place))
        places.append((shared.place("clues", entry.word), entry.place))
    series = Series(shared, 1, column.place, {str(key.pointer): cell for key, cell in places})
    try:
        recipe = replace(
            shared,
            title=column.title,
            words=[entry.word for entry in column.entries],
            clues={entry.word: entry.clue for entry in column.entries if entry.clue},
            seed=None if shared.seed is None else (shared.seed + index) % (MAX_SEED + 1),
        )
    except InvalidRequest as refusal:
        raise located_in(series, refusal) from None
    return replace(series, recipe=recipe)


def _recipe(request: Any, at: str) -> Recipe:
    _refuse_faults(_fields_of(request, at, _RECIPE_FIELDS))
    return Recipe(**request, pointer=at)


def _front_matter_values(fields: Fields) -> dict[str, Any]:
    values: dict[str, Any] = {"contents": bool(fields.get("contents", bool))}
    for name in (name for name in FRONT_FIELDS if name != "contents"):
        if name == "instructions" and isinstance(built_in := fields.values.get(name), bool):
            values[name] = built_in
            continue
        values[name] = text = (fields.get(name, str) or "").strip()
        if name in FrontMatter.WHOLE_PAGES:  # whose length FrontMatter checks
            fault = text_fault(_LINE_BREAK_OR_TAB.sub(" ", text), len(text))
        else:
            fault = text_fault(text, MAX_TEXT_LENGTH)
        if fault:
            fields.fault(fault, name)
    return values


def _fields_of(value: Any, at: str, known: Iterable[str]) -> Fields:
    if not isinstance(value, dict):
        raise InvalidRequest.at("invalid_value", wrong_kind(value, "an object"), Place(pointer=at))
    fields = Fields(value, Report(), at)
    fields.refuse_unknown(list(known))
    return fields


def _required(fields: Fields, name: str, kind: type) -> Any:
    if fields.values.get(name) is None:
        message = f"The field {name} is required."
        fields.report.errors.add("missing_field", message, fields.place(name))
    return fields.get(name, kind)


def _refuse_faults(fields: Fields) -> None:
    if fields.report.errors:
        raise InvalidRequest.of(fields.report.errors.listed())
