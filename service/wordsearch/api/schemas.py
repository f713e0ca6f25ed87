"""The objects that several puzzle resources share.

Large ones are written straight from the solver's arrays, not through these classes. Tests hold
those answers to these schemas.
"""

from pydantic import Field

from wordsearch.api.fields import ResponseBody
from wordsearch.core import grid
from wordsearch.core.letters import Accents
from wordsearch.core.puzzle import MessageDirection
from wordsearch.schemas.fields import RequestBody


class Cell(ResponseBody):
    """A place in the grid, counted from 0 at the top left."""

    row: int
    col: int


class CellInput(RequestBody):
    """A place in the grid, counted from 0 at the top left."""

    row: int = Field(ge=0, lt=2**31)
    col: int = Field(ge=0, lt=2**31)

    def cell(self) -> grid.Cell:
        return grid.Cell(self.row, self.col)


class Occurrence(ResponseBody):
    """A word, read from a cell in a direction."""

    word: str
    start: Cell
    direction: grid.Direction
    endpoint: Cell
    cells: list[Cell]


class Puzzle(ResponseBody):
    """A puzzle as it was read. It can be sent back as it is."""

    title: str | None
    language: str | None
    width: int
    height: int
    grid: list[list[str | None]]
    """Rows of cells, each one letter, or null for a blank."""
    words: list[str]
    """The answers: upper case, no duplicates."""
    labels: dict[str, str]
    """The typed spelling of each answer where more than case differs."""
    hidden_message: str | None
    """What the first leftover cells spell."""
    digits: bool
    accents: Accents
    clues: dict[str, str]
    """The clue that sheets and games show in a word's place, keyed like `labels`."""
    secret_words: list[str]
    """The answers that are hidden in the grid but not listed."""
    message_label: str | None
    """The hidden message as it was typed, with its spaces and punctuation."""
    message_direction: MessageDirection
    """Which way the hidden message runs through the leftover cells of each row."""
