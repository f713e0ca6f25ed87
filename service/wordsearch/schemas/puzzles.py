"""A puzzle that a caller sends, and the options for reading it."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field

from wordsearch.core.letters import Accents
from wordsearch.core.puzzle import MessageDirection
from wordsearch.formats.table import FORMAT_NAMES
from wordsearch.schemas.fields import Language, QueryGroup, RequestBody

if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[FORMAT_NAMES]


class ReadingQuery(QueryGroup):
    format: Format | None = None
    """The file's format. Without it, the format is detected."""
    strict: bool = False
    """Accept only what the desktop program accepts."""
    language: Language | None = None
    """A language tag, such as `en` or `tr`."""
    accents: Accents | None = None
    """`auto` (default) drops an answer's accents where the grid lacks them; `strip` drops all."""
    digits: bool | None = None
    """Allow digits as letters, for number searches."""
    charset: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_.:-]{1,40}$")
    """The encoding of a text that is not UTF-8 and has no byte order mark."""
    puzzle_index: int | None = Field(default=None, ge=0, lt=2**31)
    """Which of a file's several puzzles to read, from 0. Without it, the first."""


class ReadingArguments(ReadingQuery):
    """`ReadingOptions` from a Python program, which also sets the limits."""

    charset: str | None = None
    max_axis: int = Field(ge=1)
    max_file_bytes: int = Field(ge=1)
    max_document_bytes: int = Field(ge=1)


class PuzzleInput(RequestBody):
    """A puzzle, or a file that holds one: exactly one of `grid`, `text` and `base64`."""

    grid: list[str | list[str | None]] | None = None
    """Rows: each a string with `.` for a blank, or a list of cells with null for a blank."""
    text: str | None = None
    """A puzzle file in any text format."""
    base64: str | None = None
    """A puzzle file in any format."""
    words: list[str] | str | None = None
    """The answers: a list, or one string cut by lines, commas or semicolons."""
    title: str | None = None
    language: str | None = None
    width: int | None = None
    height: int | None = None
    labels: dict[str, str] | None = None
    hidden_message: str | None = None
    digits: bool | None = None
    accents: Accents | None = None
    clues: dict[str, str] | None = None
    secret_words: list[str] | None = None
    message_label: str | None = None
    message_direction: MessageDirection | None = None
