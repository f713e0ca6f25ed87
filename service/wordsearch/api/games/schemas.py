"""What the routes of a game take and return."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from wordsearch.api.fields import ResponseBody
from wordsearch.api.schemas import Cell, CellInput, Occurrence
from wordsearch.core.puzzle import MessageDirection
from wordsearch.game.rules import GameStatus, Result
from wordsearch.limits import MAX_PLAYER_LENGTH
from wordsearch.schemas.fields import RequestBody, ShortText, plain_text
from wordsearch.storage import sample

PlayerName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_PLAYER_LENGTH),
    AfterValidator(plain_text),
]


class GameInput(RequestBody):
    """Exactly one of `puzzle_id` and `play_id`."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"puzzle_id": sample.ID}]})

    puzzle_id: ShortText | None = None
    """One of your stored puzzles, or `sample`."""
    play_id: ShortText | None = None
    """From a play link. Such a game needs no key."""
    player: PlayerName | None = None
    """A name for the link's results. A link with `ask_name` needs one."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.puzzle_id is None) == (self.play_id is None):
            raise PydanticCustomError("one_of", "Expected exactly one of puzzle_id and play_id")
        return self


class GameChange(RequestBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"reveal": True}]})

    reveal: bool
    """Show the solution, or hide it again."""


class GuessInput(RequestBody):
    """The two ends of a line of cells, in either order."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"start": {"row": 8, "col": 0}, "endpoint": {"row": 8, "col": 6}}]
        }
    )

    start: CellInput
    endpoint: CellInput


class GameWord(ResponseBody):
    word: str
    """Empty for a word with a clue, until it is found."""
    label: str
    """What to show: the word as typed or in capitals, or its clue while `word` is empty."""
    found: bool
    clue: str | None
    secret: bool
    length: int
    """How many cells it covers."""


class Hint(ResponseBody):
    word: str
    """Empty for a word with a clue, and for a secret one."""
    label: str
    """What the word list shows for it."""
    index: int | None
    """Its place in the game's `words`; null for a secret word."""
    start: Cell


class Game(ResponseBody):
    id: str
    player: str | None
    title: str | None
    language: str | None
    grid: list[list[str | None]]
    """Rows of cells, each one letter, or null for a blank."""
    words: list[GameWord]
    """By length, then alphabetically by word or clue. Answers that are not in the grid are left
    out. A secret word joins the end once it is found."""
    found: list[Occurrence]
    """In the order found, each where the player found it."""
    found_count: int
    """How many of the words that finish the game are found."""
    word_count: int
    """How many words finish the game. Secret ones count only if there are no others."""
    secret_count: int
    """How many secret words the grid holds, found or not."""
    status: GameStatus
    started_at: datetime
    completed_at: datetime | None
    hints_used: int
    last_hint: Hint | None
    """The latest hint, for a client that has lost its answer."""
    allow_reveal: bool
    allow_hints: bool
    max_hints: int | None
    reveal: bool
    """Whether the solution is showing."""
    revealed: bool
    """Whether it has ever been shown."""
    solution: list[Occurrence] | None
    """While `reveal` is on, one occurrence for each of `words`, in their order."""
    has_message: bool
    """Whether the puzzle has a hidden message."""
    message_direction: MessageDirection
    """Which way the message runs along each row."""
    message_label: str | None
    """The message as typed, once the game is complete or while `reveal` is on."""
    message_cells: list[Cell] | None
    """Given with `message_label`: the cells that spell it, in order. Empty if none do."""


class GuessResult(ResponseBody):
    result: Result
    occurrence: Occurrence | None
    """The word on the guessed cells; null for a miss."""
    status: GameStatus
