"""From puzzles to sheets, within the limits of printing."""

import itertools
from dataclasses import dataclass, replace
from typing import Any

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
from wordsearch.printing.casing import has_typed_case, in_capitals
from wordsearch.printing.options import FrontMatter
from wordsearch.printing.sheet import PrintedMessage, PrintedWord, Sheet, Slot

_LONGEST_SIGNS = 10  # in one slot; a longer run may be broken between rows


@dataclass(slots=True)
class PrintTally:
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
        message = puzzle.message_label or puzzle.hidden_message
        texts = (*map(puzzle.label, puzzle.words), *puzzle.clues.values(), puzzle.title, message)
        self.characters += sum(len(text) for text in texts if text)
        _check(self.characters, MAX_BOOK_CHARACTERS, "characters of text", place)


def _check(count: int, limit: int, things: str, place: Place) -> None:
    if count > limit:
        message = f"That makes {count:,} {things} to print; expected at most {limit:,} in one file."
        raise CannotExport.at("too_large_to_print", message, place)


def sheet_of(puzzle: Puzzle, found: Occurrences, place: Place = NOWHERE) -> Sheet:
    """The sheet for a puzzle whose answers occur at `found`."""
    spelling, words, secret = puzzle.spelling, list(puzzle.words), set(puzzle.secret_words)
    entries, numbers = [], itertools.count(1)
    for word, count in zip(words, found.counts().tolist(), strict=True):
        label = one_line(puzzle.labels.get(word), place) or word
        capitals, clue = in_capitals(label, word, spelling), one_line(puzzle.clues.get(word), place)
        number = f"{next(numbers)}." if clue and count and word not in secret else ""
        entries.append(PrintedWord(word, label, capitals, count > 0, clue, word in secret, number))
    top, left, rows = _without_blank_border(puzzle.grid)
    ends = ((each.start, each.endpoint) for each in answer_key(found))
    return Sheet(
        rows,
        entries,
        [((a.row - top, a.col - left), (b.row - top, b.col - left)) for a, b in ends],
        _message_of(puzzle, spelling, place),
        one_line(puzzle.title, place),
        (puzzle.language or "").replace("_", "-"),
        spelling.dotted_i,
        has_typed_case(words, puzzle.labels),
        place,
    )


def tidied(front: FrontMatter) -> FrontMatter:
    """With single spaces for white space. The copyright page and instructions keep their lines."""
    texts: dict[str, Any] = {}
    for name, text in front.texts().items():
        lines = text.strip().splitlines() if name in FrontMatter.WHOLE_PAGES else [text]
        texts[name] = "\n".join(one_line(line, Place(pointer=f"/{name}")) for line in lines)
    return replace(front, **texts)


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


def _message_of(puzzle: Puzzle, spelling: Spelling, place: Place) -> PrintedMessage:
    """From the typed text, unless that would not give one blank for each hidden letter."""

    def spelled(text: str | None) -> PrintedMessage:
        text = one_line(text, place)
        words = tuple(_slots(word, spelling) for word in text.split())
        return PrintedMessage(text, words, from_the_right=puzzle.message_direction == "rtl")

    def blanks(message: PrintedMessage) -> int:
        return sum(not slot.given for word in message.words for slot in word)

    hidden, typed = spelled(puzzle.hidden_message), spelled(puzzle.message_label)
    return typed if typed.words and blanks(hidden) in (0, blanks(typed)) else hidden


def _slots(word: str, spelling: Spelling) -> list[Slot]:
    """One slot for each cell that the word takes in the grid: two for the SS of a typed ß.

    Signs and digits next to each other share a slot, so that 12 stays 12 from right to left.
    """
    slots: list[Slot] = []
    for typed in graphemes(word):
        if letter := spelling.letter(typed):
            slots += map(Slot, spelling.in_answer(letter))
        elif slots and slots[-1].given and len(slots[-1].text) < _LONGEST_SIGNS:
            slots[-1] = Slot(slots[-1].text + typed, given=True)
        else:
            slots.append(Slot(typed, given=True))
    return slots
