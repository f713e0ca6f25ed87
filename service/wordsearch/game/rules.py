"""One player's game. Each move returns the new state of the game, and what the player is told."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from wordsearch.core.grid import Cell
from wordsearch.core.occurrences import Occurrence
from wordsearch.errors import Conflict, Forbidden
from wordsearch.game.board import Board

Status = Literal["playing", "complete"]
Result = Literal["found", "already_found", "miss"]


@dataclass(frozen=True, slots=True)
class Game:
    started_at: datetime
    allow_reveal: bool = True
    allow_hints: bool = True
    found: tuple[Occurrence, ...] = ()  # in the order found, each where the player found it
    completed_at: datetime | None = None
    hints_used: int = 0
    reveal: bool = False  # the solution is showing
    revealed: bool = False  # it has shown at some time

    @property
    def status(self) -> Status:
        return "complete" if self.completed_at else "playing"

    @property
    def found_words(self) -> set[str]:
        return {occurrence.word for occurrence in self.found}


@dataclass(frozen=True, slots=True)
class GuessOutcome:
    result: Result
    occurrence: Occurrence | None


def guess(
    board: Board, game: Game, start: Cell, endpoint: Cell, now: datetime
) -> tuple[Game, GuessOutcome]:
    """Credits one word at most: an unfound one read from `start`, else one read the other way."""
    readings = board.readings(start, endpoint)
    known = game.found_words
    for reading in readings:
        if reading.word not in known:
            found = (*game.found, reading)
            completed_at = now if len(found) == len(board.key) else None
            game = replace(game, found=found, completed_at=completed_at)
            return game, GuessOutcome("found", reading)
    if readings:
        return game, GuessOutcome("already_found", readings[0])
    return game, GuessOutcome("miss", None)


def hint(board: Board, game: Game) -> tuple[Game, Occurrence]:
    """The place of a word not yet found. Asking again goes on to another word."""
    if not game.allow_hints:
        raise Forbidden("This game's link does not allow hints.")
    known = game.found_words
    unfound = [occurrence for occurrence in board.key if occurrence.word not in known]
    if not unfound:
        raise Conflict("The game is complete, so there is no word left to hint at.")
    return replace(game, hints_used=game.hints_used + 1), unfound[game.hints_used % len(unfound)]


def set_reveal(game: Game, *, reveal: bool) -> Game:
    """Shows or hides the solution."""
    if reveal and not game.allow_reveal:
        raise Forbidden("This game's link does not allow revealing the solution.")
    return replace(game, reveal=reveal, revealed=game.revealed or reveal)
