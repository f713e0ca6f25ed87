"""What the routes of a game take and return."""

from datetime import datetime
from typing import Self

from pydantic import ConfigDict, model_validator
from pydantic_core import PydanticCustomError

from wordsearch.api.fields import RequestBody, ResponseBody, Text
from wordsearch.api.schemas import Cell, CellInput, Occurrence
from wordsearch.game.rules import Result, Status
from wordsearch.storage import sample


class GameInput(RequestBody):
    """Exactly one of the two."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"puzzle_id": sample.ID}]})

    puzzle_id: Text | None = None
    """One of your stored puzzles, or `sample`."""
    play_id: Text | None = None
    """From a play link. Such a game needs no key."""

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
    label: str
    """How to show the word: as it was typed, where more than case differs."""
    found: bool


class Game(ResponseBody):
    id: str
    title: str | None
    language: str | None
    grid: list[list[str | None]]
    """Rows of cells, each one letter, or null for a blank."""
    words: list[GameWord]
    """By length, then alphabetically. Answers that are not in the grid are left out."""
    found: list[Occurrence]
    """In the order found, each where the player found it."""
    status: Status
    started_at: datetime
    completed_at: datetime | None
    hints_used: int
    allow_reveal: bool
    allow_hints: bool
    reveal: bool
    """Whether the solution is showing."""
    revealed: bool
    """Whether it has ever been shown."""
    solution: list[Occurrence] | None
    """While `reveal` is on, one occurrence for each of `words`, in their order."""


class GuessResult(ResponseBody):
    result: Result
    occurrence: Occurrence | None
    """The word on the guessed cells; null for a miss."""
    status: Status


class Hint(ResponseBody):
    word: str
    start: Cell
