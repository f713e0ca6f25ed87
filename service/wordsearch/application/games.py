"""Starting and playing games. Each move reads, changes and saves its game under a lock.

A function that gives a whole game takes `present`, which turns it into the caller's answer. That
can be slow for a large board, so it runs in a lane that is chosen here.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from wordsearch.application import play_links, puzzles
from wordsearch.application.boards import board_of, owned_board
from wordsearch.application.services import Services
from wordsearch.core.grid import Cell
from wordsearch.errors import (
    Conflict,
    Forbidden,
    InvalidRequest,
    NotFound,
    StorageUnavailable,
    Unauthorized,
    WordsearchError,
)
from wordsearch.findings import Place
from wordsearch.game import rules
from wordsearch.game.board import Board
from wordsearch.game.rules import Game
from wordsearch.limits import MAX_GAMES_PER_LINK
from wordsearch.storage import games, sample
from wordsearch.storage.database import Database
from wordsearch.storage.games import GameRecord
from wordsearch.storage.play_links import lock as lock_link
from wordsearch.storage.schema import is_stale, new_id, now

Answer = TypeVar("Answer")
Outcome = TypeVar("Outcome")
_Edit = tuple[str, Callable[[Game], tuple[Game, Any]]]  # a game's id, and a rule to apply to it

# This game is always new and keeps no moves, so that the examples in /docs always work.
SAMPLE_GAME_ID = "sample"


@dataclass(frozen=True, slots=True)
class OpenGame:
    id: str
    board: Board
    game: Game


async def start_on_puzzle(
    services: Services,
    owner: str,
    puzzle_id: str,
    player: str | None,
    present: Callable[[OpenGame], Answer],
) -> Answer:
    board = await owned_board(services, owner, puzzle_id)
    record = GameRecord(new_id(), owner, puzzle_id, None, now(), Game(now(), player=player))
    await services.pool.storage(_add, services, record)
    return await _present(services, OpenGame(record.id, board, record.game), present)


async def start_from_link(
    services: Services, play_id: str, player: str | None, present: Callable[[OpenGame], Answer]
) -> Answer:
    link, board = await play_links.open_link(services, play_id)
    if link.ask_name and not player:
        message = "This link asks for the player's name; expected one in the field player."
        raise InvalidRequest.at("missing_field", message, Place(pointer="/player"))
    game = Game(now(), link.allow_reveal, link.allow_hints, link.max_hints, player)
    record = GameRecord(new_id(), link.owner, link.puzzle_id, link.id, now(), game)
    await services.pool.storage(_add, services, record)
    return await _present(services, OpenGame(record.id, board, game), present)


async def get(
    services: Services, caller: str | None, game_id: str, present: Callable[[OpenGame], Answer]
) -> Answer:
    """`caller` is None without a key, which only a game from a link allows."""
    record = await _find(services, caller, game_id)
    if is_stale(record.last_used_at):
        with suppress(StorageUnavailable):  # on a full disk, a game can still be read
            await _edit(services, game_id, lambda game: (game, None))
    board = await board_of(services, record.owner, record.puzzle_id)
    return await _present(services, OpenGame(game_id, board, record.game), present)


async def guess(
    services: Services, caller: str | None, game_id: str, start: Cell, endpoint: Cell
) -> tuple[OpenGame, rules.GuessOutcome]:
    def rule(board: Board, game: Game) -> tuple[Game, rules.GuessOutcome]:
        return rules.guess(board, game, start, endpoint, now())

    return await _move(services, caller, game_id, rule)


async def hint(services: Services, caller: str | None, game_id: str) -> rules.Hint:
    _, given = await _move(services, caller, game_id, rules.hint)
    return given


async def set_reveal(
    services: Services,
    caller: str | None,
    game_id: str,
    present: Callable[[OpenGame], Answer],
    *,
    reveal: bool,
) -> Answer:
    def rule(_board: Board, game: Game) -> tuple[Game, None]:
        return rules.set_reveal(game, reveal=reveal), None

    opened, _ = await _move(services, caller, game_id, rule)
    return await _present(services, opened, present)


async def delete(services: Services, caller: str | None, game_id: str) -> None:
    if (await _find(services, caller, game_id)).id == SAMPLE_GAME_ID:
        raise Forbidden("The sample game is read-only.")

    def work() -> None:
        with services.database.writing() as connection:
            games.delete(connection, game_id)

    await services.pool.storage(work)


async def _move(
    services: Services,
    caller: str | None,
    game_id: str,
    rule: Callable[[Board, Game], tuple[Game, Outcome]],
) -> tuple[OpenGame, Outcome]:
    """Apply a rule to the game's latest state, so that moves sent at once all count."""
    record = await _find(services, caller, game_id)
    board = await board_of(services, record.owner, record.puzzle_id)
    game, outcome = rule(board, record.game)
    # A move that changes nothing, such as a miss, need not wait for the lock.
    if game_id != SAMPLE_GAME_ID and (game != record.game or is_stale(record.last_used_at)):
        game, outcome = await _edit(services, game_id, lambda latest: rule(board, latest))
    return OpenGame(game_id, board, game), outcome


async def _present(
    services: Services, opened: OpenGame, present: Callable[[OpenGame], Answer]
) -> Answer:
    return await services.pool.by_size(opened.board.size, lambda: present(opened))


def _add(services: Services, record: GameRecord) -> None:
    with services.database.writing() as connection:
        # The insert locks the puzzle before we lock the link. Deleting a puzzle takes the two
        # locks in the same order, so the two can't deadlock.
        if not games.add(connection, record):
            if record.play_id:
                raise play_links.not_found()
            raise puzzles.not_found(record.puzzle_id)
        if record.play_id:
            lock_link(connection, record.play_id)
            if games.count_from_link(connection, record.play_id) > MAX_GAMES_PER_LINK:
                raise Conflict(
                    f"This link has {MAX_GAMES_PER_LINK:,} games, the most that it can have; "
                    "ask its owner for a new one."
                )


async def _find(services: Services, caller: str | None, game_id: str) -> GameRecord:
    record: GameRecord | None
    if game_id == SAMPLE_GAME_ID:
        record = GameRecord(game_id, caller or "", sample.ID, None, now(), Game(now()))
    else:
        record = await services.batches(_find_all, game_id)
    if record and (record.play_id or record.owner == caller):
        return record
    if record and caller is None:
        raise Unauthorized("This game needs a key, sent as the header Authorization: Bearer KEY.")
    raise _not_found()


def _find_all(database: Database, game_ids: list[str]) -> list[GameRecord | None]:
    with database.reading() as connection:
        found = games.find(connection, game_ids)
    return [found.get(game_id) for game_id in game_ids]


async def _edit(
    services: Services, game_id: str, rule: Callable[[Game], tuple[Game, Outcome]]
) -> tuple[Game, Outcome]:
    """A batch waits for no game's lock, so a game that it had to skip is edited by itself."""
    edit = (game_id, rule)
    result = await services.batches(_edit_all, edit)
    if result is None:
        [result] = await services.pool.storage(_edit_all, services.database, [edit], wait=True)
    if result is None:
        raise _not_found()
    if isinstance(result, WordsearchError):
        raise result
    return result


def _edit_all(
    database: Database, edits: list[_Edit], *, wait: bool = False
) -> list[tuple[Game, Any] | WordsearchError | None]:
    """For each edit in turn: its result, its refusal, or None if its game could not be locked."""
    results: list[tuple[Game, Any] | WordsearchError | None] = []
    changed: dict[str, GameRecord] = {}
    with database.writing() as connection:
        records = games.lock(connection, [game_id for game_id, _ in edits], wait=wait)
        for game_id, rule in edits:
            if (record := changed.get(game_id) or records.get(game_id)) is None:
                results.append(None)
                continue
            try:
                game, outcome = rule(record.game)
            except WordsearchError as refusal:
                results.append(refusal)
                continue
            results.append((game, outcome))
            if game != record.game or is_stale(record.last_used_at):
                changed[game_id] = replace(record, game=game, last_used_at=now())
        games.save(connection, changed.values())
    return results


def _not_found() -> NotFound:
    message = (
        "There is no such game. It may have been deleted, by itself or with its link or puzzle."
    )
    return NotFound.at("no_such_game", message)
