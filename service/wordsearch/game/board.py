"""What every game on a puzzle shares: the words to find, and what a line of cells spells."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from wordsearch.core.coverage import answer_key, leftover_cells
from wordsearch.core.grid import DIRECTIONS, STEPS, Cell, Direction, Grid
from wordsearch.core.occurrences import Occurrence, Occurrences
from wordsearch.core.puzzle import MessageDirection, Puzzle
from wordsearch.core.wordlist import WordList
from wordsearch.errors import InvalidPuzzle, InvalidRequest
from wordsearch.findings import Finding, Place
from wordsearch.limits import MAX_GAME_WORDS


@dataclass(frozen=True, slots=True)
class WordToFind:
    """A word to find, with its place in the answer key."""

    place: Occurrence
    label: str
    clue: str | None
    secret: bool

    @property
    def word(self) -> str:
        return self.place.word


@dataclass(frozen=True, slots=True)
class MessageInGrid:
    """A hidden message. It has no cells if the leftover letters don't spell it."""

    label: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Board:
    """A puzzle made ready to play. Answers that are not in the grid are left out."""

    title: str | None
    language: str | None
    grid: Grid
    entries: Mapping[str, WordToFind]  # by word: the shortest first, then alphabetically
    required: frozenset[str]  # the words that finish a game
    word_by_letters: Mapping[tuple[str | None, ...], str]
    message: MessageInGrid | None
    message_direction: MessageDirection

    @classmethod
    def of(cls, puzzle: Puzzle, found: Occurrences) -> Self:
        check_playable(found)
        key = answer_key(found)
        letters = (tuple(found.words.letters(index)) for index in key.word_indices.tolist())
        word_by_letters: dict[tuple[str | None, ...], str]
        word_by_letters = dict(zip(letters, key.spelled(), strict=True))
        secret = frozenset(puzzle.secret_words)
        unsorted = (
            WordToFind(at, puzzle.label(at.word), puzzle.clues.get(at.word), at.word in secret)
            for at in key
        )
        entries = {entry.word: entry for entry in sorted(unsorted, key=_list_order)}
        return cls(
            title=puzzle.title,
            language=puzzle.language,
            grid=puzzle.grid,
            entries=entries,
            # With only secret words, a game would otherwise be over before it began.
            required=frozenset(entries.keys() - secret or entries),
            word_by_letters=word_by_letters,
            message=_message(puzzle, found),
            message_direction=puzzle.message_direction,
        )

    @cached_property
    def size(self) -> int:
        """The cells and the characters of text, which the cost of showing a game follows."""
        entries = self.entries.values()
        listed = sum(len(each.word) + len(each.label) + len(each.clue or "") for each in entries)
        return self.grid.codes.size + listed + (len(self.message.label) if self.message else 0)

    def readings(self, start: Cell, endpoint: Cell) -> list[Occurrence]:
        """The words between two cells: the one read from `start`, then the one read back."""
        _check_line(self.grid, start, endpoint)
        lines = [_line(start, endpoint), _line(endpoint, start)]
        spelled = [tuple(self.grid[cell] for cell in line.cells) for line in lines]
        if spelled[0] == spelled[1]:  # a palindrome is reported from the end that comes first
            lines, spelled = [min(lines, key=lambda line: line.start)], spelled[:1]
        return [
            Occurrence(word, line.start, line.direction, line.length)
            for line, letters in zip(lines, spelled, strict=True)
            if (word := self.word_by_letters.get(letters))
        ]

    def in_columns(self, occurrences: Sequence[Occurrence]) -> Occurrences:
        """Occurrences on this board as arrays, the form in which the solver gives them."""
        numbers = [(*at.start, DIRECTIONS.index(at.direction), at.length) for at in occurrences]
        rows, cols, directions, lengths = np.array(numbers, np.int32).reshape(-1, 4).T.copy()
        words = WordList.of(each.word for each in occurrences)
        indices = np.arange(len(words), dtype=np.int32)
        return Occurrences(
            self.grid, words, indices, rows, cols, directions.astype(np.uint8), lengths
        )


def check_playable(found: Occurrences) -> None:
    """Raises InvalidPuzzle when there is nothing to find, or too much."""
    count = int((found.counts() > 0).sum())
    if not 1 <= count <= MAX_GAME_WORDS:
        message = (
            f"{count:,} of the puzzle's words are in its grid; "
            f"a game expects 1 to {MAX_GAME_WORDS:,}."
        )
        raise InvalidPuzzle.at("too_many_words" if count else "no_words", message)


def _list_order(entry: WordToFind) -> tuple[int, str]:
    """A word with a clue sorts by the clue: its own place in the alphabet would be a hint."""
    shown = entry.clue.upper() if entry.clue else entry.word
    return entry.place.length, unicodedata.normalize("NFD", shown)  # so that É sorts with E


def _message(puzzle: Puzzle, found: Occurrences) -> MessageInGrid | None:
    if not puzzle.hidden_message:
        return None
    letters = puzzle.spelling.letters_in(puzzle.hidden_message)
    rows, cols = leftover_cells(found, puzzle.message_direction)
    cells = tuple(map(Cell, rows[: len(letters)].tolist(), cols[: len(letters)].tolist()))
    is_spelled = [puzzle.grid[cell] for cell in cells] == letters
    return MessageInGrid(puzzle.message_label or puzzle.hidden_message, cells if is_spelled else ())


def _check_line(grid: Grid, start: Cell, endpoint: Cell) -> None:
    outside = [
        Finding(
            "outside_grid",
            f"The {name} is outside the grid; "
            f"expected a row 0 to {grid.height - 1} and a col 0 to {grid.width - 1}.",
            Place(pointer=f"/{name}"),
        )
        for name, cell in (("start", start), ("endpoint", endpoint))
        if cell not in grid
    ]
    if outside:
        raise InvalidRequest.of(outside)
    rows, cols = abs(endpoint.row - start.row), abs(endpoint.col - start.col)
    if rows and cols and rows != cols:
        message = "The cells are not in a straight line; expected one row, column or diagonal."
        finding = Finding(
            "not_a_line", message, Place(pointer="/endpoint"), cells=(start, endpoint)
        )
        raise InvalidRequest.of([finding])


def _line(start: Cell, endpoint: Cell) -> Occurrence:
    """The cells from `start` to `endpoint`, as an occurrence whose word is not known yet."""
    rows, cols = endpoint.row - start.row, endpoint.col - start.col
    steps = max(abs(rows), abs(cols))
    direction = DIRECTIONS[STEPS.index((rows // steps, cols // steps))] if steps else Direction.E
    return Occurrence("", start, direction, steps + 1)
