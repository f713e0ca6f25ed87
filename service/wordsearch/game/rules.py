"""One player's game. Each move returns the new state of the game, and what the player is told."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from wordsearch.core.grid import Cell
from wordsearch.core.occurrences import Occurrence
from wordsearch.errors import Conflict, Forbidden
from wordsearch.game.board import Board, MessageInGrid, WordToFind

GameStatus = Literal["playing", "complete"]
Result = Literal["found", "already_found", "miss"]


@dataclass(frozen=True, slots=True)
class Game:
    started_at: datetime
    allow_reveal: bool = True
    allow_hints: bool = True
    max_hints: int | None = None
    player: str | None = None
    found: tuple[Occurrence, ...] = ()  # in the order found, each where the player found it
    completed_at: datetime | None = None
    hints_used: int = 0
    hinted: tuple[str, ...] = ()  # the words that hints have shown, each once and the latest last
    reveal: bool = False  # the solution is showing
    revealed: bool = False  # it has shown at some time

    @property
    def status(self) -> GameStatus:
        return "complete" if self.completed_at else "playing"

    @property
    def found_words(self) -> set[str]:
        return {occurrence.word for occurrence in self.found}


@dataclass(frozen=True, slots=True)
class ListedWord:
    """A line of the word list, as the player may see it."""

    word: str  # empty while it would give the answer away
    label: str
    found: bool
    clue: str | None
    secret: bool
    length: int

    @classmethod
    def of(cls, entry: WordToFind, *, found: bool) -> "ListedWord":
        is_withheld = not found and (entry.secret or entry.clue is not None)
        word, label = ("", entry.clue or "") if is_withheld else (entry.word, entry.label)
        return cls(word, label, found, entry.clue, entry.secret, entry.place.length)


@dataclass(frozen=True, slots=True)
class GuessOutcome:
    result: Result
    occurrence: Occurrence | None


@dataclass(frozen=True, slots=True)
class Hint:
    word: str  # as in ListedWord
    label: str
    index: int | None  # in the word list; None for a secret word
    start: Cell


def guess(
    board: Board, game: Game, start: Cell, endpoint: Cell, now: datetime
) -> tuple[Game, GuessOutcome]:
    """Credits one word at most: an unfound one read from `start`, else one read the other way."""
    readings = board.readings(start, endpoint)
    known = game.found_words
    for reading in readings:
        if reading.word not in known:
            game = replace(game, found=(*game.found, reading))
            if game.completed_at is None and board.required <= known | {reading.word}:
                game = replace(game, completed_at=now)
            return game, GuessOutcome("found", reading)
    if readings:
        return game, GuessOutcome("already_found", readings[0])
    return game, GuessOutcome("miss", None)


def hint(board: Board, game: Game) -> tuple[Game, Hint]:
    """Where a word that is still needed starts. No word comes twice while another is left."""
    if not game.allow_hints or game.max_hints == 0:
        raise Forbidden("This game's link does not allow hints.")
    needed = board.required - game.found_words
    unfound = [entry for entry in board.entries.values() if entry.word in needed]
    if not unfound:
        raise Conflict("The game is complete, so there is no word left to hint at.")
    if game.max_hints is not None and game.hints_used >= game.max_hints:
        raise Forbidden(f"No hints are left; this game's link allows {game.max_hints:,}.")
    hinted = set(game.hinted)
    choices = [entry for entry in unfound if entry.word not in hinted] or unfound
    # Hints that named no new word move the choice on. So do those of a game from release 1.1.0,
    # which did not keep its words.
    entry = choices[(game.hints_used - len(hinted)) % len(choices)]
    earlier = (word for word in game.hinted if word != entry.word)
    game = replace(game, hints_used=game.hints_used + 1, hinted=(*earlier, entry.word))
    return game, _hint_at(entry, board, game)


def last_hint(board: Board, game: Game) -> Hint | None:
    return _hint_at(board.entries[game.hinted[-1]], board, game) if game.hinted else None


def set_reveal(game: Game, *, reveal: bool) -> Game:
    """Shows or hides the solution."""
    if reveal and not game.allow_reveal:
        raise Forbidden("This game's link does not allow revealing the solution.")
    return replace(game, reveal=reveal, revealed=game.revealed or reveal)


def word_list(board: Board, game: Game) -> list[ListedWord]:
    known = game.found_words
    return [ListedWord.of(each, found=each.word in known) for each in _listed_entries(board, game)]


def solution(board: Board, game: Game) -> list[Occurrence] | None:
    """The place of each word of the list, while the solution is showing."""
    return [entry.place for entry in _listed_entries(board, game)] if game.reveal else None


def visible_message(board: Board, game: Game) -> MessageInGrid | None:
    """The hidden message is the prize for finishing, and a part of the solution."""
    return board.message if game.completed_at or game.reveal else None


def _hint_at(entry: WordToFind, board: Board, game: Game) -> Hint:
    shown = ListedWord.of(entry, found=False)
    index = None if entry.secret else _listed_entries(board, game).index(entry)
    return Hint(shown.word, shown.label, index, entry.place.start)


def _listed_entries(board: Board, game: Game) -> list[WordToFind]:
    """Secret words join the end as they are found, so that no entry ever changes its index."""
    from_the_start = [entry for entry in board.entries.values() if not entry.secret]
    found = (board.entries[occurrence.word] for occurrence in game.found)
    return from_the_start + [entry for entry in found if entry.secret]
