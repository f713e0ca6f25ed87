"""Stored games. `found` is a JSON list with one [word, row, col, direction, length] a word."""

from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any

import orjson
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Table,
    Text,
    func,
    select,
)
from sqlalchemy.exc import IntegrityError

from wordsearch.core.grid import Cell, Direction
from wordsearch.core.occurrences import Occurrence
from wordsearch.game.rules import Game
from wordsearch.storage import play_links, puzzles, sample
from wordsearch.storage.schema import Id, Moment, OwnerName, metadata

table = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("puzzle_id", Id, ForeignKey(puzzles.table.c.id, ondelete="CASCADE"), index=True),
    Column("play_id", Id, ForeignKey(play_links.table.c.id, ondelete="CASCADE"), index=True),
    Column("last_used_at", Moment, nullable=False, index=True),
    Column("started_at", Moment, nullable=False),
    Column("allow_reveal", Boolean, nullable=False),
    Column("allow_hints", Boolean, nullable=False),
    Column("found", Text, nullable=False),
    Column("completed_at", Moment),
    Column("hints_used", BigInteger, nullable=False),
    Column("reveal", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
)

_GAME_COLUMNS = [field.name for field in fields(Game)]


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: str
    owner: str  # the puzzle's
    puzzle_id: str
    play_id: str | None  # the link that it was started from, if any
    last_used_at: datetime
    game: Game


def add(connection: Connection, record: GameRecord) -> bool:
    """Store a game, unless its puzzle or link has just been deleted."""
    origin = {name: getattr(record, name) for name in ("id", "owner", "play_id")}
    origin["puzzle_id"] = sample.to_foreign_key(record.puzzle_id)
    try:
        with connection.begin_nested():
            connection.execute(table.insert(), origin | _changing_columns(record))
    except IntegrityError:
        return False
    return True


def find(connection: Connection, game_id: str, *, to_edit: bool = False) -> GameRecord | None:
    """A game from a link is open to whoever holds its id, so the caller checks the owner."""
    query = select(table).where(table.c.id == game_id)
    row = connection.execute(query.with_for_update() if to_edit else query).first()
    if row is None:
        return None
    found = tuple(
        Occurrence(word, Cell(start_row, start_col), Direction(direction), length)
        for word, start_row, start_col, direction, length in orjson.loads(row.found)
    )
    game = replace(Game(**{name: getattr(row, name) for name in _GAME_COLUMNS}), found=found)
    puzzle_id = sample.from_foreign_key(row.puzzle_id)
    return GameRecord(row.id, row.owner, puzzle_id, row.play_id, row.last_used_at, game)


def save(connection: Connection, record: GameRecord) -> None:
    connection.execute(table.update().where(table.c.id == record.id), _changing_columns(record))


def count_from_link(connection: Connection, play_id: str) -> int:
    return connection.execute(select(func.count()).where(table.c.play_id == play_id)).scalar_one()


def delete(connection: Connection, game_id: str) -> None:
    connection.execute(table.delete().where(table.c.id == game_id))


def prune(connection: Connection, before: datetime) -> int:
    """Delete every owner's games that were last used before that time, and say how many."""
    return connection.execute(table.delete().where(table.c.last_used_at < before)).rowcount


def _changing_columns(record: GameRecord) -> dict[str, Any]:
    found = [(each.word, *each.start, each.direction, each.length) for each in record.game.found]
    columns = {name: getattr(record.game, name) for name in _GAME_COLUMNS}
    return columns | {"found": orjson.dumps(found).decode(), "last_used_at": record.last_used_at}
