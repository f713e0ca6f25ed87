"""The puzzle: a grid, its answers, and the details that go with them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from wordsearch.core.display import as_html, as_text
from wordsearch.core.grid import Grid
from wordsearch.core.letters import Accents, Spelling
from wordsearch.core.wordlist import WordList

MessageDirection = Literal["ltr", "rtl"]


@dataclass(frozen=True)
class Details:
    """All that a puzzle has besides its grid and its words.

    A field added here is written to JSON and to the database without more code. It still needs
    a line in `formats/json.py`, which checks it, and in `api/schemas.py`, which describes it.
    """

    labels: Mapping[str, str] = field(default_factory=dict)  # where more than case differs
    title: str | None = None
    language: str | None = None
    hidden_message: str | None = None
    digits: bool = False
    accents: Accents = "auto"
    clues: Mapping[str, str] = field(default_factory=dict)  # by word, shown in the word's place
    secret_words: tuple[str, ...] = ()  # among the words, but not listed
    message_label: str | None = None  # the hidden message as it was typed
    message_direction: MessageDirection = "ltr"  # how the message runs along each row

    def details(self) -> dict[str, Any]:
        """These fields by name, as values that can be written as JSON."""
        values = {name: getattr(self, name) for name in DETAILS}
        values["labels"], values["clues"] = dict(self.labels), dict(self.clues)
        return values


DETAILS = tuple(each.name for each in fields(Details))


@dataclass(frozen=True)
class _Content:
    """A base class only so that these two come first among a Puzzle's arguments."""

    grid: Grid
    words: WordList


@dataclass(frozen=True)
class Puzzle(Details, _Content):
    """A normalised puzzle: letters in upper case, and no answer twice."""

    def __post_init__(self) -> None:
        if not (isinstance(self.grid, Grid) and isinstance(self.words, WordList)):
            raise TypeError("To make a puzzle of rows and words, call Puzzle.from_rows.")

    @staticmethod
    def from_rows(
        rows: Iterable[Iterable[str | None]],
        words: Iterable[str] = (),
        *,
        title: str | None = None,
        language: str | None = None,
        digits: bool = False,
    ) -> "Puzzle":
        """The puzzle with these rows and words, normalised as if read from a file.

        A row is a string with `.` for a blank, or its cells with None for a blank.
        Raises InvalidPuzzle.
        """
        from wordsearch.formats.python_values import puzzle_of  # which imports this module

        return puzzle_of(grid=rows, words=words, title=title, language=language, digits=digits)

    @property
    def spelling(self) -> Spelling:
        """The rules that turn a typed word into an answer for this grid."""
        return Spelling.for_grid(
            self.grid.alphabet, self.language, self.accents, digits=self.digits
        )

    def label(self, word: str) -> str:
        """How to show an answer to a person."""
        return self.labels.get(word, word)

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)
