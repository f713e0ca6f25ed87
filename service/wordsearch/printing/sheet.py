"""What is printed of a solved puzzle, in plain strings and numbers."""

from dataclasses import dataclass
from typing import NamedTuple

from wordsearch.core.grid import STEPS
from wordsearch.findings import NOWHERE, Place, RowCol

_ARROWS = dict(zip(STEPS, "→←↓↑↘↖↗↙", strict=True))


class PrintedWord(NamedTuple):
    """One of the puzzle's words."""

    word: str
    label: str  # as typed, or the word itself if the puzzle has no label for it
    capitals: str  # the label in capitals
    in_grid: bool
    clue: str = ""
    secret: bool = False
    number: str = ""  # of a listed word's clue, such as "3."

    def text(self, *, solved: bool) -> str:
        """What the list shows: a clue stands in for its word, and an answer page has both."""
        if not self.clue:
            return self.label
        return f"{self.label} – {self.clue}" if solved else self.clue


class Slot(NamedTuple):
    """A part of a hidden message: a letter to fill in, or signs and digits that are given."""

    text: str
    given: bool = False


class PrintedMessage(NamedTuple):
    """A hidden message."""

    text: str = ""
    words: tuple[list[Slot], ...] = ()
    from_the_right: bool = False  # where each row's leftover cells start


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: list[list[str | None]]
    entries: list[PrintedWord]
    key: list[tuple[RowCol, RowCol]]  # the first and last cell of each word in the grid
    message: PrintedMessage
    title: str
    language: str  # a tag such as pt-BR, or empty
    dotted_i: bool
    has_typed_case: bool  # whether the labels say in which case every word was typed
    place: Place = NOWHERE  # where a request holds it, for findings
    number: int | None = None  # in a book, if that is not its position

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def listed(self) -> list[PrintedWord]:
        return [entry for entry in self.entries if not entry.secret]

    @property
    def secret(self) -> list[PrintedWord]:
        return [entry for entry in self.entries if entry.secret]

    @property
    def arrows(self) -> list[str]:
        """One for each way that its words run."""
        steps = {
            ((r > top) - (r < top), (c > left) - (c < left)) for (top, left), (r, c) in self.key
        }
        return [arrow for step, arrow in _ARROWS.items() if step in steps]


Titled = tuple[str, Sheet]  # a puzzle under the title that is printed


def letters_of(rows: list[list[str | None]]) -> set[str]:
    return {letter for letter in set().union(*rows) if letter}
