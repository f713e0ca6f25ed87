"""How the players of one link have done, game by game and word by word.

After a puzzle is corrected, its link has games on more than one board.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from wordsearch.game.board import Board
from wordsearch.game.rules import GameStatus


@dataclass(frozen=True, slots=True)
class GameProgress:
    """What results need of a game: which words were found, but not where."""

    puzzle_id: str
    player: str | None
    found_words: list[str]
    hints_used: int
    revealed: bool
    started_at: datetime
    completed_at: datetime | None


@dataclass(frozen=True, slots=True)
class GameResult:
    player: str | None
    found_count: int
    word_count: int
    hints_used: int
    revealed: bool
    status: GameStatus
    started_at: datetime
    completed_at: datetime | None

    @classmethod
    def of(cls, board: Board, progress: GameProgress) -> "GameResult":
        return cls(
            player=progress.player,
            found_count=len(board.required.intersection(progress.found_words)),
            word_count=len(board.required),
            hints_used=progress.hints_used,
            revealed=progress.revealed,
            status="complete" if progress.completed_at else "playing",
            started_at=progress.started_at,
            completed_at=progress.completed_at,
        )


@dataclass(frozen=True, slots=True)
class WordResult:
    word: str
    label: str
    clue: str | None
    secret: bool
    found_count: int
    game_count: int  # the games whose board has the word


@dataclass(frozen=True, slots=True)
class WordResults:
    game_count: int
    words: list[WordResult]


def word_results(
    board: Board, games: Iterable[GameProgress], boards: Mapping[str, Board]
) -> WordResults:
    """The words of `board`, the one found in the smallest share of its games first.

    Words that no game has had yet come last. `boards` has each game's, by `puzzle_id`.
    """
    finds: Counter[str] = Counter()
    games_by_puzzle: Counter[str] = Counter()
    for progress in games:
        finds.update(progress.found_words)
        games_by_puzzle[progress.puzzle_id] += 1
    chances: Counter[str] = Counter()
    for puzzle_id, count in games_by_puzzle.items():
        chances.update(dict.fromkeys(boards[puzzle_id].entries, count))
    words = [
        WordResult(word, entry.label, entry.clue, entry.secret, finds[word], chances[word])
        for word, entry in board.entries.items()
    ]
    words.sort(key=lambda each: each.found_count / each.game_count if each.game_count else 2)
    return WordResults(games_by_puzzle.total(), words)
