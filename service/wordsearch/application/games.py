"""Starting and playing games. Each move reads, changes and saves its game under a lock."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from wordsearch.application import play_links, puzzles
from wordsearch.application.services import Services
from wordsearch.application.turns import Caller, T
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
from wordsearch.storage.backend import WAIT_SECONDS
from wordsearch.storage.games import GameRecord
from wordsearch.storage.play_links import lock as lock_link
from wordsearch.storage.schema import is_stale, new_id, now

# This game is always new and keeps no moves, so that the examples in /docs always work.
SAMPLE_GAME_ID = "sample"
_RETRY_SECONDS = 0.02
_FULL_LINK_SECONDS = 2.0

_Rule = Callable[[Game], tuple[Game, T]]


@dataclass(frozen=True, slots=True)
class OpenGame:
    id: str
    board: Board
    game: Game


def start_on_puzzle(services: Services, owner: str, puzzle_id: str, player: str | None) -> OpenGame:
    board = puzzles.board_of(services, owner, puzzles.find(services, owner, puzzle_id).id)
    record = GameRecord(new_id(), owner, puzzle_id, None, now(), Game(now(), player=player))
    with services.writing() as connection:
        if not games.add(connection, record):
            raise puzzles.not_found(puzzle_id)
    return _to_show(services, OpenGame(record.id, board, record.game))


def start_from_link(services: Services, play_id: str, player: str | None) -> OpenGame:
    link, board = play_links.open_link(services, play_id)
    if link.ask_name and not player:
        message = "This link asks for the player's name; expected one in the field player."
        raise InvalidRequest.at("missing_field", message, Place(pointer="/player"))
    game = Game(now(), link.allow_reveal, link.allow_hints, link.max_hints, player)
    record = GameRecord(new_id(), link.owner, link.puzzle_id, link.id, now(), game)
    if not _add_to_link(services, record, link.id):
        # The link has just been ended, or has moved to a correction and its old puzzle is deleted.
        return start_from_link(services, play_id, player)
    return _to_show(services, OpenGame(record.id, board, game))


def get(services: Services, owner: str | None, game_id: str) -> OpenGame:
    """`owner` is None without a key, which only a game from a link allows."""
    record = _find(services, owner, game_id)
    if is_stale(record.last_used_at):
        with suppress(StorageUnavailable):  # on a full disk, a game can still be read
            _edit_unless_locked(services, game_id, lambda game: (game, None))
    board = puzzles.board_of(services, record.owner, record.puzzle_id)
    return _to_show(services, OpenGame(game_id, board, record.game))


def guess(
    services: Services, owner: str | None, game_id: str, start: Cell, endpoint: Cell
) -> tuple[OpenGame, rules.GuessOutcome]:
    rule = partial(rules.guess, start=start, endpoint=endpoint, now=now())
    return _move(services, owner, game_id, rule)


def hint(services: Services, owner: str | None, game_id: str) -> rules.Hint:
    return _move(services, owner, game_id, rules.hint)[1]


def set_reveal(services: Services, owner: str | None, game_id: str, *, reveal: bool) -> OpenGame:
    opened, _ = _move(
        services, owner, game_id, lambda _, game: (rules.set_reveal(game, reveal=reveal), None)
    )
    return _to_show(services, opened)


def delete(services: Services, owner: str | None, game_id: str) -> None:
    """A player's game is gone only for the player, so that the owner's results stay true."""
    record = _find(services, owner, game_id)
    if record.id == SAMPLE_GAME_ID:
        raise Forbidden("The sample game is read-only.")
    with services.writing(game_id) as connection:
        if record.owner == owner:
            games.delete(connection, game_id)
        else:
            games.leave(connection, game_id)
    services.cache.take(("full link", record.play_id))


def _move(
    services: Services,
    owner: str | None,
    game_id: str,
    rule: Callable[[Board, Game], tuple[Game, T]],
) -> tuple[OpenGame, T]:
    """Apply a rule to the game's latest state, so that moves sent at once all count."""
    record = _find(services, owner, game_id)
    board = puzzles.board_of(services, record.owner, record.puzzle_id)
    game, outcome = rule(board, record.game)
    # A move that changes nothing, such as a miss, need not wait for the lock.
    if game_id != SAMPLE_GAME_ID and (game != record.game or is_stale(record.last_used_at)):
        game, outcome = _edit(services, game_id, partial(rule, board))
    return OpenGame(game_id, board, game), outcome


def _to_show(services: Services, opened: OpenGame) -> OpenGame:
    """The game, once the request is in the lane for writing all of it out."""
    services.lanes.enter_for_one_pass(opened.board.size)
    return opened


def _add_to_link(services: Services, record: GameRecord, play_id: str) -> bool:
    """Whether the game was stored, which needs its puzzle and its link. Raises Conflict."""
    _refuse_if_lately_full(services, play_id)
    with services.writing(play_id) as connection:
        _refuse_if_lately_full(services, play_id)  # as those find who have waited behind a count
        # The insert locks the puzzle before we lock the link. Deleting a puzzle takes the two
        # locks in the same order, so the two can't deadlock.
        if not games.add(connection, record):
            return False
        lock_link(connection, play_id)
        if games.count_from_link(connection, play_id) > MAX_GAMES_PER_LINK:
            services.cache.put(("full link", play_id), time.monotonic())
            raise _full_link()
    return True


def _refuse_if_lately_full(services: Services, play_id: str) -> None:
    """Counting a full link's games is slow and holds a lock, so the answer is kept for a moment."""
    counted_at: float | None = services.cache.get(("full link", play_id))
    if counted_at and time.monotonic() - counted_at < _FULL_LINK_SECONDS:
        raise _full_link()


def _find(services: Services, owner: str | None, game_id: str) -> GameRecord:
    if game_id == SAMPLE_GAME_ID:
        if owner is None:
            raise _needs_key()
        return GameRecord(game_id, owner, sample.ID, None, now(), Game(now()))
    record = _stored(services, game_id)
    if record and record.play_id:
        Caller.current().share = record.play_id
    if record and (record.owner == owner or (record.play_id and not record.left_by_player)):
        return record
    raise _needs_key() if record and not record.play_id and owner is None else _not_found()


def _stored(services: Services, game_id: str) -> GameRecord | None:
    def find_all(game_ids: list[str]) -> list[GameRecord | None]:
        with services.reading() as connection:
            found = games.find(connection, game_ids)
        return [found.get(each) for each in game_ids]

    return services.batches.run("finding games", find_all, game_id)


def _edit(services: Services, game_id: str, rule: _Rule[T]) -> tuple[Game, T]:
    """The rule's result, once it is stored.

    A locked game is tried again and again. Waiting for it inside the database would take a
    connection, so a few locked games could stall all others.
    """
    if result := _edit_unless_locked(services, game_id, rule):
        return result
    deadline = time.monotonic() + WAIT_SECONDS
    with services.lanes.alone_with(game_id):
        while not (result := _edit_unless_locked(services, game_id, rule)):
            if not _stored(services, game_id):
                raise _not_found()
            if time.monotonic() > deadline:
                raise StorageUnavailable("The game is locked by another request. Try again soon.")
            time.sleep(_RETRY_SECONDS)
    return result


def _edit_unless_locked(services: Services, game_id: str, rule: _Rule[T]) -> tuple[Game, T] | None:
    result = services.batches.run("editing games", partial(_edit_all, services), (game_id, rule))
    if isinstance(result, WordsearchError):
        raise result
    return result


def _edit_all(
    services: Services, edits: list[tuple[str, _Rule[Any]]]
) -> list[tuple[Game, Any] | WordsearchError | None]:
    """For each edit in turn: its result, its refusal, or None if its game could not be locked."""
    results: list[tuple[Game, Any] | WordsearchError | None] = []
    changed: dict[str, GameRecord] = {}
    with services.writing() as connection:
        records = games.find(connection, [game_id for game_id, _ in edits], lock=True)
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
            changed[game_id] = replace(record, game=game, last_used_at=now())
        games.save(connection, changed.values())
    return results


def _full_link() -> Conflict:
    return Conflict(
        f"This link has {MAX_GAMES_PER_LINK:,} games, the most that it can have; "
        "ask its owner for a new one."
    )


def _needs_key() -> Unauthorized:
    return Unauthorized("This game needs a key, sent as the header Authorization: Bearer KEY.")


def _not_found() -> NotFound:
    message = (
        "There is no such game. It may have been deleted, by itself or with its link or puzzle."
    )
    return NotFound.at("no_such_game", message)
