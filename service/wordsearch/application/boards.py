"""Boards: a stored puzzle is made ready to play once, and all its games share the result."""

from wordsearch.application import puzzles
from wordsearch.application.services import Services
from wordsearch.game.board import Board
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.toolkit.solving import Solved


async def board_of(services: Services, owner: str, puzzle_id: str) -> Board:
    """The board of a puzzle that a game or link refers to. A cached one is not checked again.

    So it takes no lane, and guesses on a large puzzle never queue behind heavy work.
    """
    key = ("board", puzzle_id)

    def make(_record: PuzzleRecord, solved: Solved) -> Board:
        return services.cache.get_or_make(key, lambda: Board.of(solved.puzzle, solved.found))

    board: Board | None = services.cache.get(key)
    return board or await puzzles.with_puzzle(services, owner, puzzle_id, make)


async def owned_board(services: Services, owner: str, puzzle_id: str) -> Board:
    """The board of a puzzle that a caller names, after checking that it exists and is theirs."""
    await services.pool.storage(puzzles.find, services, owner, puzzle_id)
    return await board_of(services, owner, puzzle_id)
