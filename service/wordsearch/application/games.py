"""Starting and keeping games. Each move reads, changes and saves its game under a lock."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from wordsearch.application import play_links
from wordsearch.application.boards import board_of, owned_board
from wordsearch.application.services import Services
from wordsearch.errors import Conflict, Forbidden, NotFound, StorageUnavailable, Unauthorized
from wordsearch.findings import quoted
from wordsearch.game.board import Board
from wordsearch.game.rules import Game
from wordsearch.limits import MAX_GAMES_PER_LINK
from wordsearch.storage import games, sample
from wordsearch.storage.games import GameRecord
from wordsearch.storage.play_links import lock as lock_link
from wordsearch.storage.schema import is_stale, new_id, now

Shown = TypeVar("Shown")

SAMPLE_GAME_ID = "sample"


@dataclass(frozen=True, slots=True)
class OpenGame:
    id: str
    board: Board
    game: Game


async def start_on_puzzle(services: Services, owner: str, puzzle_id: str) -> OpenGame:
    board = await owned_board(services, owner, puzzle_id)
    record = GameRecord(new_id(), owner, puzzle_id, None, now(), Game(now()))
    await services.pool.storage(_add, services, record)
    return OpenGame(record.id, board, record.game)


async def start_from_link(services: Services, play_id: str) -> OpenGame:
    link = await services.pool.storage(play_links.find, services, play_id)
    board = await board_of(services, link.owner, link.puzzle_id)
    game = Game(now(), link.allow_reveal, link.allow_hints)
    record = GameRecord(new_id(), link.owner, link.puzzle_id, link.id, now(), game)
    await services.pool.storage(_add, services, record)
    return OpenGame(record.id, board, game)


async def open_game(services: Services, caller: str | None, game_id: str) -> OpenGame:
    """`caller` is None without a key, which only a game from a link allows."""
    record = await services.pool.storage(_find, services, caller, game_id)
    if is_stale(record.last_used_at):
        with suppress(StorageUnavailable):  # a full disk still allows a look
            await services.pool.storage(_edit, services, game_id, lambda game: (game, None))
    return OpenGame(game_id, await board_of(services, record.owner, record.puzzle_id), record.game)


async def move(
    services: Services,
    caller: str | None,
    game_id: str,
    rule: Callable[[Board, Game], tuple[Game, Shown]],
) -> tuple[OpenGame, Shown]:
    """Apply a rule to the game as it is by then, whatever other moves come at once."""
    opened = await open_game(services, caller, game_id)
    if game_id == SAMPLE_GAME_ID:
        game, shown = rule(opened.board, opened.game)
    else:
        game, shown = await services.pool.storage(
            _edit, services, game_id, lambda latest: rule(opened.board, latest)
        )
    return replace(opened, game=game), shown


def delete(services: Services, caller: str | None, game_id: str) -> None:
    if _find(services, caller, game_id).id == SAMPLE_GAME_ID:
        raise Forbidden("The sample game is read-only.")
    with services.database.writing() as connection:
        games.delete(connection, game_id)


def _add(services: Services, record: GameRecord) -> None:
    with services.database.writing() as connection:
        # Adding first locks the puzzle before the link, as deleting a puzzle does.
        if not games.add(connection, record):
            raise NotFound("The puzzle or its link has just been deleted.")
        if record.play_id:
            lock_link(connection, record.play_id)
            if games.count_from_link(connection, record.play_id) > MAX_GAMES_PER_LINK:
                raise Conflict(
                    f"This link has {MAX_GAMES_PER_LINK:,} games, the most that it can have; "
                    "ask its owner for a new one."
                )


def _find(services: Services, caller: str | None, game_id: str) -> GameRecord:
    record: GameRecord | None
    if game_id == SAMPLE_GAME_ID:  # always new, so that the examples in /docs always work
        record = GameRecord(SAMPLE_GAME_ID, caller or "", sample.ID, None, now(), Game(now()))
    else:
        with services.database.reading() as connection:
            record = games.find(connection, game_id)
    if record and (record.play_id or record.owner == caller):
        return record
    if record and caller is None:
        raise Unauthorized("This game needs a key, sent as the header Authorization: Bearer KEY.")
    raise _not_found(game_id)


def _edit(
    services: Services, game_id: str, rule: Callable[[Game], tuple[Game, Shown]]
) -> tuple[Game, Shown]:
    with services.database.writing() as connection:
        record = games.find(connection, game_id, to_edit=True)
        if record is None:
            raise _not_found(game_id)
        game, shown = rule(record.game)
        if game != record.game or is_stale(record.last_used_at):
            games.save(connection, replace(record, game=game, last_used_at=now()))
    return game, shown


def _not_found(game_id: str) -> NotFound:
    return NotFound(f"There is no game with the id {quoted(game_id)}.")
