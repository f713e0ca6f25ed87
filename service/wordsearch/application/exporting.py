"""Exporting puzzles and printing books. Whatever is drawn is drawn in a child process."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from wordsearch.application import puzzles, uploads
from wordsearch.application.services import Services
from wordsearch.application.uploads import Upload
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import NotFound
from wordsearch.findings import Finding, quoted
from wordsearch.formats.reader import Files
from wordsearch.printing.options import BookFormat, PictureFormat, PrintOptions
from wordsearch.printing.preparing import PrintTally
from wordsearch.schemas.book_files import BookFile
from wordsearch.toolkit import books, exporting
from wordsearch.toolkit.books import MOST_FAULTY_ENTRIES, Book, BookEntry, Given, StoredId
from wordsearch.toolkit.exporting import Exported, ExportFormat


def convert(
    services: Services, upload: Upload[Files], to: ExportFormat, options: PrintOptions
) -> Exported:
    reading = uploads.read(services, upload)
    return _export(services, reading.puzzle, to, options)._replace(warnings=reading.warnings)


def export_stored(
    services: Services, owner: str, puzzle_id: str, to: ExportFormat, options: PrintOptions
) -> Exported:
    solved = puzzles.solved(services, puzzles.find(services, owner, puzzle_id))
    return _export(services, solved.puzzle, to, options)


def print_book(
    services: Services,
    owner: str,
    upload: Upload[Book | BookFile],
    to: BookFormat,
    options: PrintOptions,
) -> Exported:
    book = _read_book(services, upload)
    book = replace(book, entries=_with_stored_puzzles(services, owner, book.entries))
    job = partial(books.print_book, services.toolkit, book, to, options)
    return services.lanes.print_in_child(job, books.book_size(book.entries))


def _read_book(services: Services, upload: Upload[Book | BookFile]) -> Book:
    services.lanes.enter_for_bytes(upload.size)
    opened = upload.open()
    if isinstance(opened, Book):
        return opened
    if opened.is_workbook:
        return services.lanes.read_in_child(opened.read, len(opened.data))
    return opened.read()


def _with_stored_puzzles(
    services: Services, owner: str, entries: Sequence[BookEntry]
) -> list[BookEntry]:
    """The entries, with the owner's puzzle in place of each id. Loading stops at the limits."""
    filled: list[BookEntry] = []
    missing: list[Finding] = []
    tally = PrintTally()
    for entry in entries:
        if not isinstance(entry, StoredId):
            filled.append(entry)
        elif puzzle := puzzles.load(services, owner, entry.id):
            tally.add_puzzle(puzzle, entry.place)
            filled.append(Given(puzzle, entry.place))
        else:
            message = f"There is no puzzle {quoted(entry.id)}; expected one that you stored."
            missing.append(Finding("invalid_value", message, entry.place))
    if missing:
        raise NotFound.of(missing[:MOST_FAULTY_ENTRIES])
    return filled


def _export(
    services: Services, puzzle: Puzzle, to: ExportFormat, options: PrintOptions
) -> Exported:
    job = partial(exporting.export, services.toolkit, puzzle, to, options)
    if to not in get_args(PictureFormat):
        return job()
    size = PrintTally()
    size.add_puzzle(puzzle)  # what is too large to print is refused without waiting
    return services.lanes.print_in_child(job, size)
