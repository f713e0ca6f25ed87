"""Exporting puzzles and printing books. Whatever is drawn is drawn in a child process."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, get_args

from wordsearch.application import puzzles
from wordsearch.application.processes import JobFailed, JobTooCostly, ProcessLane
from wordsearch.application.reading import Upload, with_reading
from wordsearch.application.services import Services
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Busy, CannotExport
from wordsearch.printing.options import PictureFormat, PrintOptions
from wordsearch.printing.preparing import Tally
from wordsearch.toolkit import exporting
from wordsearch.toolkit.exporting import ExportFormat, Given, Series

_SHORT_BOOK_PUZZLES = 40  # a class set
_SHORT_BOOK_WORDS = 1000


class Exported(NamedTuple):
    content: bytes
    title: str | None


async def convert(
    services: Services, upload: Upload, to: ExportFormat, options: PrintOptions
) -> Exported:
    puzzle = await with_reading(services, upload, lambda reading: reading.puzzle)
    return await _export(services, puzzle, to, options)


async def export_stored(
    services: Services, owner: str, puzzle_id: str, to: ExportFormat, options: PrintOptions
) -> Exported:
    puzzle = await puzzles.with_puzzle(services, owner, puzzle_id, lambda _, solved: solved.puzzle)
    return await _export(services, puzzle, to, options)


async def print_book(
    services: Services,
    body_size: int,
    read_book: Callable[[], tuple[str, Sequence[Given | Series]]],
    options: PrintOptions,
) -> Exported:
    pool = services.pool
    title, entries = await pool.lane_for(body_size)(read_book)
    size = await pool.lane_for(body_size)(exporting.book_size, entries)
    is_short = size.puzzles <= _SHORT_BOOK_PUZZLES and size.words <= _SHORT_BOOK_WORDS
    job = partial(exporting.book, services.toolkit, title, entries, options)
    return Exported(await _draw(pool.sheets if is_short else pool.books, job), title)


async def _export(
    services: Services, puzzle: Puzzle, to: ExportFormat, options: PrintOptions
) -> Exported:
    job = partial(exporting.export, services.toolkit, puzzle, to, options)
    if to in get_args(PictureFormat):
        Tally().add_puzzle(puzzle)  # what is too large to print is refused without waiting
        return Exported(await _draw(services.pool.sheets, job), puzzle.title)
    size = puzzle.grid.codes.nbytes + puzzle.words.nbytes
    return Exported(await services.pool.lane_for(size)(job), puzzle.title)


async def _draw(lane: ProcessLane, job: Callable[[], bytes]) -> bytes:
    try:
        return await lane(job)
    except JobTooCostly as excess:
        message = f"Printing this takes {excess}; expected fewer or smaller puzzles."
        raise CannotExport.at("too_complex", message) from None
    except JobFailed as failure:
        raise Busy("The process that prints has ended. Try again soon.") from failure
