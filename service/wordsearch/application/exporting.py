"""Exporting puzzles and printing books. Whatever is drawn is drawn in a child process."""

from dataclasses import replace
from functools import partial
from typing import get_args

from wordsearch.application import puzzles, requests, sets, uploads
from wordsearch.application.services import Services
from wordsearch.application.uploads import Upload
from wordsearch.core.puzzle import Puzzle
from wordsearch.formats.reader import Files
from wordsearch.printing.options import BookFormat, PictureFormat, PrintOptions
from wordsearch.printing.preparing import PrintTally
from wordsearch.schemas.book_files import BookFile
from wordsearch.toolkit import books, exporting
from wordsearch.toolkit.books import Book
from wordsearch.toolkit.exporting import Exported, ExportFormat


def convert(
    services: Services, upload: Upload[Files], to: ExportFormat, options: PrintOptions
) -> Exported:
    reading = uploads.read(services, upload)
    exported = _export(services, reading.puzzle, to, options)
    return exported._replace(warnings=reading.warnings + exported.warnings)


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
    return print_entries(services, owner, _read_book(services, upload), to, options)


def print_entries(
    services: Services, owner: str, book: Book, to: BookFormat, options: PrintOptions
) -> Exported:
    books.book_size(book.entries)  # what is past the limits is refused before anything is loaded
    entries = requests.with_stored_puzzles(services, owner, book.entries)
    book = replace(book, entries=entries, numbers=sets.numbers_of(services, owner, book.entries))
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


def _export(
    services: Services, puzzle: Puzzle, to: ExportFormat, options: PrintOptions
) -> Exported:
    job = partial(exporting.export, services.toolkit, puzzle, to, options)
    if to not in get_args(PictureFormat):
        return job()
    size = PrintTally()
    size.add_puzzle(puzzle)  # what is too large to print is refused without waiting
    return services.lanes.print_in_child(job, size)
