"""The format `plain`: a grid and a word list as people type, paste or export them.

Lines are read by their looks. If that fails the check, they are read again by their columns.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.assembly.check import is_cut_into_cells
from wordsearch.formats.assembly.puzzles import Attempt, ReadPuzzle, attempt, puzzles_in, readers_of
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Medium, check_puzzle_count
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.geometry import Piece
from wordsearch.formats.placed.finder import lay_out
from wordsearch.formats.source import Source
from wordsearch.formats.typed.finder import lay_out_text

_LONGEST_READ_AGAIN = 50_000  # characters
_FEWEST_CONFIRMING = 3  # words
# In ems
_ADVANCE = 0.6
_FIELD_WIDTH, _FIELD_TEXT = 3.0, 1.8


def read(file: PuzzleFile) -> list[ReadPuzzle]:
    if "\0" in file.source.text.rstrip("\0"):
        message = (
            "The file is not text; expected a puzzle saved as plain text, CSV or JSON. "
            "UTF-16 needs a byte order mark, or a charset such as utf-16le."
        )
        raise InvalidPuzzle.at("unknown_format", message)
    return read_typed(file.source, file, Medium.TYPED)


def read_typed(source: Source, file: PuzzleFile, medium: Medium) -> list[ReadPuzzle]:
    options, words = file.options, file.separate_words

    @cache
    def by_columns() -> list[Section]:
        if len(source.text) > _LONGEST_READ_AGAIN:
            return []
        with suppress(InvalidPuzzle):
            layout = lay_out([list(_pieces(source))], medium, words, digits=bool(options.digits))
            return puzzles_in(layout, file)
        return []

    try:
        puzzles = puzzles_in(lay_out_text(source, options, words, medium), file)
    except InvalidPuzzle as error:
        is_unclear = error.findings[0].code in ("ambiguous_layout", "unknown_format")
        puzzles = by_columns() if is_unclear else []
        if not puzzles or not all(map(_is_sure, puzzles)):
            raise
    check_puzzle_count(len(puzzles))

    def again(section: Section, first: Attempt) -> Iterator[Attempt]:
        has_fault = any(each.code != "ambiguous_layout" for each in first.report.errors.listed())
        is_bare = first.report.warnings.has("no_word_list") and not first.report.errors
        is_bare &= section.grid.is_rectangle and is_cut_into_cells(first.draft)
        if is_bare and not first.report.warnings.has("uncertain_edge"):
            return
        middle = (section.grid.box.top + section.grid.box.bottom) / 2
        same = [e for e in by_columns() if e.grid.box.top < middle < e.grid.box.bottom]
        may_stand = len(same) == 1 and (not has_fault or _has_list_beside(same[0]))
        # If it has more puzzles, the first reading's warning of a lost grid has to stay.
        if may_stand and len(by_columns()) <= len(puzzles) and _is_sure(same[0]):
            yield attempt(same[0])

    return readers_of(puzzles, again)


def _is_sure(puzzle: Section) -> bool:
    """True for a full rectangle that its list bears out. Ragged rows would pass for a shape."""
    with suppress(InvalidPuzzle):
        reading = attempt(puzzle)
        return puzzle.grid.is_rectangle and reading.passes and reading.found >= _FEWEST_CONFIRMING
    return False


def _has_list_beside(puzzle: Section) -> bool:
    """True if words beside the rows explain why the first reading found them ragged."""
    box, listing = puzzle.grid.box, puzzle.listing
    beside = {each for each in listing.passage.phrases if box.top < each.y < box.bottom}
    # A stray letter, or a row with a slip in it, must not pass for text beside the grid.
    slip = re.compile(rf"\w(?: \w)*|\w{{{puzzle.grid.width - 1},{puzzle.grid.width + 1}}}")
    unused = (line.phrase for line in listing.left_out)
    has_slip = any(e.is_single for e in beside) or any(slip.fullmatch(e.text) for e in unused)
    return not has_slip and any(line.phrase in beside for line in listing.lines)


def _pieces(source: Source) -> Iterator[Piece]:
    """The text as a spreadsheet would show it, or else as a typewriter would."""
    lines = list(re.finditer(r".*\S", source.text))
    delimiters = (
        each for each in "\t;," if 2 * sum(each in line[0] for line in lines) > len(lines)
    )
    delimiter = next(delimiters, "")
    pattern = re.compile(
        f'(?:"[^"]*"|[^{delimiter}])*{delimiter}?' if delimiter else r"\S+(?: \S+)*"
    )
    for line in lines:
        y = source.line_at(line.start())
        for at, field in enumerate(pattern.finditer(line[0])):
            text = field[0].removesuffix(delimiter)
            left = _ADVANCE * len(line[0][: field.start()].expandtabs())
            right = left + _ADVANCE * len(text)
            if delimiter:
                left, right = _FIELD_WIDTH * at, _FIELD_WIDTH * at + min(right - left, _FIELD_TEXT)
            yield Piece(
                text, left, y - 0.5, right, y + 0.5, source.place(line.start() + field.start())
            )
