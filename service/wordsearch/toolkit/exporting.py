"""Puzzles as files, pictures and books."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast, get_args

from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import CannotExport, InvalidPuzzle, InvalidRequest, WordsDoNotFit
from wordsearch.findings import Place, quoted
from wordsearch.formats.writer import FileFormat, write
from wordsearch.generator.recipe import DEFAULT_COUNT, Recipe
from wordsearch.limits import MAX_BOOK_CPU_SECONDS
from wordsearch.printing.jobs import draw_book, draw_puzzle
from wordsearch.printing.options import PictureFormat, PrintOptions
from wordsearch.printing.preparing import Tally, sheet_of
from wordsearch.printing.sheet import Sheet
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.generating import generate_series
from wordsearch.toolkit.solving import Solved

ExportFormat = Literal[FileFormat, PictureFormat]


@dataclass(frozen=True, slots=True)
class Given:
    """A book's entry that is a puzzle."""

    puzzle: Puzzle
    place: Place


@dataclass(frozen=True, slots=True)
class Series:
    """A book's entry that asks for different puzzles from one recipe."""

    recipe: Recipe
    copies: int
    place: Place


def export_format(name: str) -> ExportFormat:
    known = get_args(ExportFormat)
    if name not in known:
        message = f"{quoted(name)} is no format to write; expected one of {', '.join(known)}."
        raise InvalidRequest.at("invalid_value", message, Place(parameter="to"))
    return cast("ExportFormat", name)


def export(toolkit: Toolkit, puzzle: Puzzle, to: ExportFormat, options: PrintOptions) -> bytes:
    """Raises CannotExport for what the format can't hold."""
    if to not in get_args(PictureFormat):
        return write(puzzle, cast("FileFormat", to))
    Tally().add_puzzle(puzzle)
    sheet = sheet_of(puzzle, Solved.of(puzzle).found)
    return draw_puzzle(sheet, cast("PictureFormat", to), _with_fonts(toolkit, options))


def book(
    toolkit: Toolkit, title: str, entries: Sequence[Given | Series], options: PrintOptions
) -> bytes:
    """One PDF. Every refusal points at its entry."""
    book_size(entries)
    tally = Tally()
    sheets: list[Sheet] = []
    started = time.thread_time()
    for entry in entries:
        for solved in _puzzles_of(toolkit, entry):
            tally.add_puzzle(solved.puzzle, entry.place)
            sheets.append(sheet_of(solved.puzzle, solved.found, entry.place))
            if time.thread_time() - started > MAX_BOOK_CPU_SECONDS:
                message = (
                    f"Making {len(sheets):,} of the puzzles took more than {MAX_BOOK_CPU_SECONDS} "
                    "seconds; expected fewer puzzles, or more room for their words."
                )
                raise CannotExport.at("too_complex", message, entry.place)
    return draw_book(title, sheets, _with_fonts(toolkit, options))


def _with_fonts(toolkit: Toolkit, options: PrintOptions) -> PrintOptions:
    return replace(options, font_folder=options.font_folder or toolkit.font_folder)


def book_size(entries: Sequence[Given | Series]) -> Tally:
    """What is known before any work. Raises CannotExport for a book that is past the limits.

    A side that the generator is yet to choose counts as one cell.
    """
    tally = Tally()
    for entry in entries:
        if isinstance(entry, Given):
            tally.add_puzzle(entry.puzzle, entry.place)
            continue
        recipe = entry.recipe
        width = len(recipe.mask[0]) if recipe.mask else recipe.width or 1
        height = len(recipe.mask) if recipe.mask else recipe.height or 1
        words = recipe.count or (len(set(recipe.words)) if recipe.words else DEFAULT_COUNT)
        tally.add(width, height, words, entry.place, entry.copies)
    return tally


def _puzzles_of(toolkit: Toolkit, entry: Given | Series) -> Iterator[Solved]:
    try:
        if isinstance(entry, Given):
            yield Solved.of(entry.puzzle)
        else:
            for made in generate_series(toolkit, entry.recipe, entry.copies):
                yield Solved(made.puzzle, made.occurrences)
    except (InvalidPuzzle, WordsDoNotFit) as error:  # their findings know no place
        placed = (replace(finding, place=entry.place) for finding in error.findings)
        raise type(error)(error.detail, placed) from None
