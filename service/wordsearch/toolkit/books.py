"""Printing a book: making its puzzles within the limits, and saying which entry is at fault."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import orjson

from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import CannotExport, InvalidRequest, WordsearchError
from wordsearch.findings import Finding, Findings, Place, excerpt, finding_objects, quoted
from wordsearch.formats.lists.spreadsheets import describe_cell
from wordsearch.generator.mending import Earlier
from wordsearch.generator.recipe import Recipe
from wordsearch.limits import MAX_BOOK_CPU_SECONDS
from wordsearch.printing.options import BookFormat, FrontMatter, PrintOptions
from wordsearch.printing.preparing import PrintTally, sheet_of, tidied
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.check_report import CheckReport
from wordsearch.toolkit.checking import check_puzzle
from wordsearch.toolkit.exporting import Exported, with_fonts
from wordsearch.toolkit.generating import generate_series
from wordsearch.toolkit.solving import Solved

MOST_FAULTY_ENTRIES = 20  # that one refusal lists


@dataclass(frozen=True, slots=True)
class Given:
    """A book's entry that is a puzzle."""

    puzzle: Puzzle
    place: Place
    warnings: tuple[Finding, ...] = ()  # from reading it


@dataclass(frozen=True, slots=True)
class StoredId:
    """A book's entry that names a stored puzzle. The service replaces it with a `Given`."""

    id: str
    place: Place


@dataclass(frozen=True, slots=True)
class Series:
    """A book's entry that asks for different puzzles from one recipe."""

    recipe: Recipe
    copies: int
    place: Place
    # For a spreadsheet's column: the cell that each pointer into the recipe stands for
    cells: Mapping[str, Place] = field(default_factory=dict)
    request: Mapping[str, Any] = field(default_factory=dict)  # the recipe as it was sent
    based_on: Sequence[str] = ()  # ids of stored puzzles, one for each of the first copies
    earlier: Sequence[Earlier] = ()  # those puzzles, once the service has loaded them


BookEntry = Given | StoredId | Series


@dataclass(frozen=True, slots=True)
class Book:
    front: FrontMatter
    entries: Sequence[BookEntry]
    warnings: tuple[Finding, ...] = ()
    numbers: Sequence[int] = ()  # of its puzzles, unless they count up from 1


class Made(NamedTuple):
    """One puzzle of a book."""

    solved: Solved
    entry: BookEntry
    warnings: tuple[Finding, ...] = ()


def book_size(entries: Sequence[BookEntry]) -> PrintTally:
    """What is known before any work. Raises CannotExport for a book that is past the limits.

    A side that the generator is yet to choose counts as one cell.
    """
    tally = PrintTally()
    for entry in entries:
        if isinstance(entry, Given):
            tally.add_puzzle(entry.puzzle, entry.place)
        elif isinstance(entry, Series):
            recipe = entry.recipe
            width = len(recipe.mask[0]) if recipe.mask else recipe.width or 1
            height = len(recipe.mask) if recipe.mask else recipe.height or 1
            tally.add(width, height, recipe.least_word_count, entry.place, entry.copies)
    return tally


def make_puzzles(toolkit: Toolkit, entries: Sequence[BookEntry]) -> Iterator[Made]:
    """The puzzles of these entries, within the limits of a book. A refusal names its entry."""
    book_size(entries)
    tally, deadline = PrintTally(), time.thread_time() + MAX_BOOK_CPU_SECONDS
    refusals: list[WordsearchError] = []
    for entry in entries:
        try:
            for made in _puzzles_of(toolkit, entry):
                tally.add_puzzle(made.solved.puzzle, entry.place)
                if time.thread_time() > deadline:
                    raise _too_slow(tally.puzzles)
                yield made
        except WordsearchError as refusal:
            refusals.append(located_in(entry, refusal))
            # Faults in words are quick to find, so go on and list those of the other entries too.
            if not isinstance(refusal, InvalidRequest) or len(refusals) == MOST_FAULTY_ENTRIES:
                break
    if refusals:
        raise as_one(refusals)


def puzzles_of(
    toolkit: Toolkit, entries: Sequence[BookEntry]
) -> tuple[list[Solved], tuple[Finding, ...]]:
    """The puzzles that a book of these entries would hold, and its warnings."""
    made = list(make_puzzles(toolkit, entries))
    return [each.solved for each in made], _warnings_of(made)


def print_book(
    toolkit: Toolkit,
    book: Book,
    to: BookFormat,
    options: PrintOptions,
    on_puzzle: Callable[[], object] = lambda: None,
    on_faults: Callable[[Iterator[Finding]], object] = lambda _faults: None,
) -> Exported:
    """`on_puzzle` is called for each puzzle that is made, and `on_faults` once for them all."""
    from wordsearch.printing.rendering import render_book  # takes a second to import

    front, made, sheets, numbers = tidied(book.front), [], [], iter(book.numbers)
    for each in make_puzzles(toolkit, book.entries):
        made.append(each)
        sheet = sheet_of(each.solved.puzzle, each.solved.found, each.entry.place)
        sheets.append(replace(sheet, number=next(numbers, None)))
        on_puzzle()
    on_faults(_faults_of(toolkit, made))
    try:
        drawn = render_book(front, sheets, to, with_fonts(toolkit, options))
    except CannotExport as refusal:
        at = {entry.place: entry for entry in book.entries}
        findings = (
            _located(at[each.place], each) if each.place in at else each
            for each in refusal.findings
        )
        raise CannotExport.of(findings) from None
    warnings = book.warnings + _warnings_of(made) + drawn.warnings
    titles = {each.solved.puzzle.title for each in made}
    title = book.front.title or (titles.pop() if len(titles) == 1 else None)
    content = _summary(book, drawn.page_count, warnings) if to == "json" else drawn.file
    return Exported(content, to, title, drawn.page_count, warnings)


def _summary(book: Book, page_count: int, warnings: Sequence[Finding]) -> bytes:
    lists = [each.request for each in book.entries if isinstance(each, Series) and each.cells]
    summary = {"page_count": page_count, "warnings": finding_objects(warnings), "lists": lists}
    return orjson.dumps(summary)


def located_in(entry: BookEntry, refusal: WordsearchError) -> WordsearchError:
    """The refusal with its findings at their places in the request, naming their entry."""
    findings = [_located(entry, finding) for finding in refusal.findings]
    name = _name(entry, findings[0].place if findings else entry.place)
    return type(refusal)(f"{name}: {refusal.detail}", findings)


def as_one(refusals: Sequence[WordsearchError]) -> WordsearchError:
    """All of their findings, under the code of the first."""
    if len(refusals) == 1:
        return refusals[0]
    findings = Findings()
    findings.add_all(finding for refusal in refusals for finding in refusal.findings)
    return type(refusals[0]).of(findings.listed())


def _puzzles_of(toolkit: Toolkit, entry: BookEntry) -> Iterator[Made]:
    match entry:
        case Given():
            yield Made(Solved.of(entry.puzzle), entry, entry.warnings)
        case Series():
            generated = generate_series(toolkit, entry.recipe, entry.copies, entry.earlier)
            for copy, each in enumerate(generated, 1):
                left_out = tuple(_left_out(word, entry, copy) for word in each.unplaced)
                yield Made(Solved(each.puzzle, each.occurrences), entry, left_out + each.warnings)
        case StoredId():
            message = "Only the service has stored puzzles; expected the puzzle itself."
            raise InvalidRequest.at("invalid_value", message)


def _left_out(word: str, entry: Series, copy: int) -> Finding:
    where = f" of copy {copy}" if entry.copies > 1 else ""
    message = f"{excerpt(word)} found no room, and was left out{where}."
    return Finding("word_does_not_fit", message, entry.place, word)


def _warnings_of(made: Sequence[Made]) -> tuple[Finding, ...]:
    """The puzzles' warnings at their entries, and once only if several copies share one."""
    warnings = Findings()
    warnings.add_all(dict.fromkeys(_located(it.entry, each) for it in made for each in it.warnings))
    return warnings.listed()


def _faults_of(toolkit: Toolkit, made: Sequence[Made]) -> Iterator[Finding]:
    """The errors and warnings of a check, at their entries."""
    report = CheckReport()
    for index, each in enumerate(made):
        entry = replace(check_puzzle(toolkit, each.solved, report.rules), puzzle_index=index)
        report.add_all([entry])
        for finding in (fault for fault in entry.findings if fault.severity != "note"):
            message = f"In {entry.name()}: {finding.message}"
            yield replace(finding, message=message, place=each.entry.place)


def _too_slow(puzzles: int) -> CannotExport:
    message = (
        f"Making {puzzles:,} of the puzzles took more than {MAX_BOOK_CPU_SECONDS} seconds; "
        "expected fewer puzzles, or more room for their words."
    )
    return CannotExport.at("too_complex", message)


def _located(entry: BookEntry, finding: Finding) -> Finding:
    place, pointer = finding.place, finding.place.pointer or ""
    if isinstance(entry, Series) and entry.cells:
        place = entry.cells.get(pointer, entry.place)
    elif not pointer.startswith(str(entry.place.pointer)):
        place = entry.place
    return replace(finding, message=f"{_name(entry, place)}: {finding.message}", place=place)


def _name(entry: BookEntry, place: Place) -> str:
    """Such as: In entry 4 ("Fruit"). People count from 1, although pointers count from 0."""
    if place.cell:
        name = f"In {describe_cell(place)}"
    else:
        name = f"In entry {int(str(entry.place.pointer).rpartition('/')[2]) + 1}"
    match entry:
        case Given(puzzle=Puzzle(title=str(title))) | Series(recipe=Recipe(title=str(title))):
            return f"{name} ({quoted(title)})"
    return name
