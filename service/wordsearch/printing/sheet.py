"""A solved puzzle in plain strings and numbers, which can be sent to the drawing process."""

from dataclasses import dataclass
from typing import NamedTuple

from wordsearch.findings import NOWHERE, Place, RowCol


class Entry(NamedTuple):
    """A line of the word list."""

    word: str
    label: str  # the word itself, unless more than case differs
    in_grid: bool


class Slot(NamedTuple):
    """A part of a hidden message: a letter to fill in, or punctuation that is given."""

    text: str
    given: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: list[list[str | None]]
    entries: list[Entry]
    key: list[tuple[RowCol, RowCol]]  # the first and last cell of each word in the grid
    message: list[list[Slot]]  # word by word
    message_text: str
    title: str
    language: str  # a tag such as pt-BR, or empty
    dotted_i: bool
    place: Place = NOWHERE  # where a request holds it, for findings

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def letters(self) -> set[str]:
        return {letter for letter in set().union(*self.rows) if letter}
