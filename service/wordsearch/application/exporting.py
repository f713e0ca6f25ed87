"""Exporting puzzles and printing books. Whatever is drawn is drawn in a child process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, get_args

from wordsearch.application import puzzles
from wordsearch.application.lanes import Result
from wordsearch.application.processes import JobFailed, JobTooCostly, ProcessLane
from wordsearch.application.reading import Upload, with_reading
from wordsearch.application.services import Services
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Busy, CannotExport, InvalidPuzzle, NotFound
from wordsearch.findings import Finding, quoted
from wordsearch.printing.options import BookFormat, PictureFormat, PrintOptions
from wordsearch.printing.preparing import Tally
from wordsearch.schemas.book_files import BookFile
from wordsearch.toolkit import books, exporting
from wordsearch.toolkit.books import MOST_FAULTY_ENTRIES, Book, Entry, Given, Series, Stored
from wordsearch.toolkit.exporting import ExportFormat

_SHORT_BOOK_PUZZLES = 40  # a class set
_SHORT_BOOK_WORDS = 1000
_LOADED_AT_ONCE = 10  # a stored puzzle can be far too large to print, and take megabytes


class Exported(NamedTuple):
    content: bytes
    title: str | None
    page_count: int | None  # of what is printed
    warnings: Sequence[Finding] = ()  # from reading the puzzle


@dataclass(frozen=True, slots=True)
class BookUpload:
    """A body that has arrived whole. `open` reads JSON, or takes a form apart."""

    size: int
    open: Callable[[], Book | BookFile]


async def convert(
    services: Services, upload: Upload, to: ExportFormat, options: PrintOptions
) -> Exported:
    reading = await with_reading(services, upload, lambda reading: reading)
    exported = await _export(services, reading.puzzle, to, options)
    return exported._replace(warnings=reading.warnings)


async def export_stored(
    services: Services, owner: str, puzzle_id: str, to: ExportFormat, options: PrintOptions
) -> Exported:
    puzzle = await puzzles.with_puzzle(services, owner, puzzle_id, lambda _, solved: solved.puzzle)
    return await _export(services, puzzle, to, options)


async def print_book(
    services: Services, owner: str, upload: BookUpload, to: BookFormat, options: PrintOptions
) -> Exported:
    book = await _read_book(services, upload)
    book = replace(book, entries=await _with_stored_puzzles(services, owner, book.entries))
    job = partial(books.print_book, services.toolkit, book, to, options)
    printed = await _in_child(await _lane_for(services, book.entries), job)
    return Exported(printed.content, book.front.title, printed.page_count)


async def generate_puzzles(services: Services, series: Sequence[Series]) -> list[Puzzle]:
    """The puzzles that a book of these series would hold, with its limits and refusals."""
    job = partial(books.puzzles_of, services.toolkit, series)
    return await _in_child(await _lane_for(services, series), job)


async def _read_book(services: Services, upload: BookUpload) -> Book:
    def in_thread() -> Book | BookFile:
        opened = upload.open()
        return opened if isinstance(opened, Book) or opened.is_workbook else opened.read()

    outcome = await services.pool.lane_for(upload.size)(in_thread)
    if isinstance(outcome, Book):
        return outcome
    try:
        return await services.pool.documents(outcome.read)
    except JobTooCostly as excess:
        message = f"Reading the workbook takes {excess}; expected a smaller one, or CSV."
        raise InvalidPuzzle.at("too_complex", message) from None
    except JobFailed:
        message = "The workbook could not be read, and may be damaged; save it again and send that."
        raise InvalidPuzzle.at("damaged_file", message) from None


async def _with_stored_puzzles(
    services: Services, owner: str, entries: Sequence[Entry]
) -> list[Entry]:
    """The entries, with the owner's puzzle in place of each id. Loading stops at the limits."""
    stored = [entry for entry in entries if isinstance(entry, Stored)]
    given: dict[Stored, Given] = {}
    missing: list[Finding] = []
    tally = Tally()
    for start in range(0, len(stored), _LOADED_AT_ONCE):
        batch = stored[start : start + _LOADED_AT_ONCE]
        loaded = await puzzles.load_all(services, owner, [entry.id for entry in batch])
        for entry, puzzle in zip(batch, loaded, strict=True):
            if puzzle is None:
                message = f"There is no puzzle {quoted(entry.id)}; expected one that you stored."
                missing.append(Finding("invalid_value", message, entry.place))
            else:
                tally.add_puzzle(puzzle, entry.place)
                given[entry] = Given(puzzle, entry.place)
    if missing:
        raise NotFound.of(missing[:MOST_FAULTY_ENTRIES])
    return [given[entry] if isinstance(entry, Stored) else entry for entry in entries]


async def _lane_for(services: Services, entries: Sequence[Entry]) -> ProcessLane:
    """A class set doesn't wait behind a thick book, and one past the limits is refused at once."""
    size = await services.pool.light(books.book_size, entries)
    is_short = size.puzzles <= _SHORT_BOOK_PUZZLES and size.words <= _SHORT_BOOK_WORDS
    return services.pool.sheets if is_short else services.pool.books


async def _export(
    services: Services, puzzle: Puzzle, to: ExportFormat, options: PrintOptions
) -> Exported:
    job = partial(exporting.export_with_page_count, services.toolkit, puzzle, to, options)
    if to in get_args(PictureFormat):
        Tally().add_puzzle(puzzle)  # what is too large to print is refused without waiting
        content, page_count = await _in_child(services.pool.sheets, job)
    else:
        size = puzzle.grid.codes.nbytes + puzzle.words.nbytes
        content, page_count = await services.pool.lane_for(size)(job)
    return Exported(content, puzzle.title, page_count)


async def _in_child(lane: ProcessLane, job: Callable[[], Result]) -> Result:
    try:
        return await lane(job)
    except JobTooCostly as excess:
        message = f"Printing this takes {excess}; expected fewer or smaller puzzles."
        raise CannotExport.at("too_complex", message) from None
    except JobFailed as failure:
        raise Busy("The process that prints has ended. Try again soon.") from failure
