"""From puzzles to sheets, within the limits of printing."""

from dataclasses import dataclass

from wordsearch.core.coverage import answer_key
from wordsearch.core.graphemes import graphemes, overlong_run
from wordsearch.core.grid import Grid
from wordsearch.core.letters import Spelling
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import CannotExport
from wordsearch.findings import NOWHERE, Place
from wordsearch.limits import (
    MAX_BOOK_CELLS,
    MAX_BOOK_CHARACTERS,
    MAX_BOOK_PUZZLES,
    MAX_BOOK_WORDS,
    MAX_PRINT_AXIS,
)
from wordsearch.printing.sheet import Entry, Sheet, Slot


@dataclass(slots=True)
class Tally:
    """Adds up what goes into one document, and refuses the part that takes it past a limit."""

    puzzles: int = 0
    cells: int = 0
    words: int = 0
    characters: int = 0

    def add(self, width: int, height: int, words: int, place: Place, copies: int = 1) -> None:
        if max(width, height) > MAX_PRINT_AXIS:
            message = (
                f"The grid is {width:,} wide and {height:,} high; "
                f"expected at most {MAX_PRINT_AXIS} cells along each axis of a printed page."
            )
            raise CannotExport.at("too_large_to_print", message, place)
        self.puzzles += copies
        self.cells += copies * width * height
        self.words += copies * words
        _check(self.puzzles, MAX_BOOK_PUZZLES, "puzzles", place)
        _check(self.cells, MAX_BOOK_CELLS, "cells", place)
        _check(self.words, MAX_BOOK_WORDS, "words", place)

    def add_puzzle(self, puzzle: Puzzle, place: Place = NOWHERE) -> None:
        self.add(puzzle.grid.width, puzzle.grid.height, len(puzzle.words), place)
        texts = (*map(puzzle.label, puzzle.words), puzzle.title, puzzle.hidden_message)
        self.characters += sum(len(text) for text in texts if text)
        _check(self.characters, MAX_BOOK_CHARACTERS, "characters of text", place)


def _check(count: int, limit: int, things: str, place: Place) -> None:
    if count > limit:
        message = f"That makes {count:,} {things} to print; expected at most {limit:,} in one file."
        raise CannotExport.at("too_large_to_print", message, place)


def sheet_of(puzzle: Puzzle, found: Occurrences, place: Place = NOWHERE) -> Sheet:
    """The sheet for a puzzle whose answers occur at `found`."""
    spelling = puzzle.spelling
    message = one_line(puzzle.hidden_message, place)
    top, left, rows = _without_blank_border(puzzle.grid)
    ends = ((each.start, each.endpoint) for each in answer_key(found))
    return Sheet(
        rows,
        [
            Entry(word, one_line(puzzle.label(word), place) or word, count > 0)
            for word, count in zip(puzzle.words, found.counts().tolist(), strict=True)
        ],
        [((a.row - top, a.col - left), (b.row - top, b.col - left)) for a, b in ends],
        [_slots(word, spelling) for word in message.split()],
        message,
        one_line(puzzle.title, place),
        (puzzle.language or "").replace("_", "-"),
        spelling.dotted_i,
        place,
    )


def one_line(text: str | None, place: Place) -> str:
    """The text with single spaces for its white space."""
    if text and overlong_run(text) is not None:
        message = "A text piles up more combining marks than can be drawn; expected letters."
        raise CannotExport.at("missing_glyph", message, place)
    return " ".join((text or "").split())


def _without_blank_border(grid: Grid) -> tuple[int, int, list[list[str | None]]]:
    """The first row and column that hold a letter, and the rows from there to the last that do."""
    rows, cols = grid.codes.nonzero()
    if not len(rows):
        return 0, 0, grid.rows()
    top, left = int(rows.min()), int(cols.min())
    kept = grid.codes[top : rows.max() + 1, left : cols.max() + 1]
    return top, left, Grid(grid.alphabet, kept).rows()


def _slots(word: str, spelling: Spelling) -> list[Slot]:
    """One slot for each cell that the word takes in the grid: two for the SS of a typed ß."""
    slots: list[Slot] = []
    for typed in graphemes(word):
        letter = spelling.letter(typed)
        slots += map(Slot, spelling.in_answer(letter)) if letter else [Slot(typed, given=True)]
    return slots
