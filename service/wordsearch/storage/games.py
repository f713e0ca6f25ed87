"""Stored games.

`found` is a JSON list with [word, row, col, direction, length] for each word, and `hinted` a JSON
list of words.
"""

from collections.abc import Iterable, Iterator, Sequence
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
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    false,
    func,
    select,
)
from sqlalchemy.exc import IntegrityError

from wordsearch.core.grid import Cell, Direction
from wordsearch.core.occurrences import Occurrence
from wordsearch.game.results import GameProgress
from wordsearch.game.rules import Game
from wordsearch.storage import play_links, puzzles, sample
from wordsearch.storage.paging import AnyRow, Paging, cut_page, from_cursor
from wordsearch.storage.schema import Id, Moment, OwnerName, metadata

table = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("puzzle_id", Id, ForeignKey(puzzles.table.c.id, ondelete="CASCADE"), index=True),
    Column("play_id", Id, ForeignKey(play_links.table.c.id, ondelete="CASCADE")),
    Column("last_used_at", Moment, nullable=False, index=True),
    Column("started_at", Moment, nullable=False),
    Column("allow_reveal", Boolean, nullable=False),
    Column("allow_hints", Boolean, nullable=False),
    Column("found", Text, nullable=False),
    Column("completed_at", Moment),
    Column("hints_used", BigInteger, nullable=False),
    Column("reveal", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("player", Text),
    Column("max_hints", Integer),
    Column("left_by_player", Boolean, nullable=False, server_default=false()),
    Column("hinted", Text, nullable=False, server_default="[]"),
    Index(None, "play_id", "started_at", "id"),
)

_GAME_COLUMNS = [field.name for field in fields(Game)]
_BY_IDS = select(table).where(table.c.id.in_(bindparam("ids", expanding=True)))
_LOCKING = _BY_IDS.with_for_update(skip_locked=True)
_UPDATE = table.update().where(table.c.id == bindparam("game_id"))
_ROWS_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: str
    owner: str  # the puzzle's
    puzzle_id: str
    play_id: str | None  # the link that it was started from, if any
    last_used_at: datetime
    game: Game
    left_by_player: bool = False  # then only the owner sees it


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


def find(
    connection: Connection, game_ids: Sequence[str], *, lock: bool = False
) -> dict[str, GameRecord]:
    """Those that exist, whoever owns them. `lock` never waits, and leaves out those in use."""
    rows = connection.execute(_LOCKING if lock else _BY_IDS, {"ids": list(game_ids)})
    return {row.id: _record_of(row) for row in rows}


def save(connection: Connection, records: Iterable[GameRecord]) -> None:
    if rows := [_changing_columns(record) | {"game_id": record.id} for record in records]:
        connection.execute(_UPDATE, rows)


def count_from_link(connection: Connection, play_id: str) -> int:
    return connection.execute(select(func.count()).where(table.c.play_id == play_id)).scalar_one()


def puzzles_played_from_link(connection: Connection, play_id: str) -> list[str]:
    """The ids of the puzzles that the link's games are on. A correction makes it more than one."""
    query = select(table.c.puzzle_id).where(table.c.play_id == play_id).distinct()
    return [sample.from_foreign_key(each) for each in connection.scalars(query)]


def page_from_link(
    connection: Connection, play_id: str, paging: Paging
) -> tuple[list[GameProgress], str | None]:
    query = select(table).where(table.c.play_id == play_id)
    rows = connection.execute(from_cursor(query, table.c.started_at, table.c.id, paging)).all()
    page, next_cursor = cut_page(rows, paging, "started_at")
    return [_progress_of(row) for row in page], next_cursor


def all_from_link(connection: Connection, play_id: str) -> Iterator[GameProgress]:
    """Newest first. They are read in pages, so that a large link takes little memory."""
    paging = Paging(_ROWS_AT_ONCE)
    while True:
        page, next_cursor = page_from_link(connection, play_id, paging)
        yield from page
        if next_cursor is None:
            return
        paging = replace(paging, cursor=next_cursor)


def leave(connection: Connection, game_id: str) -> None:
    connection.execute(_UPDATE, {"game_id": game_id, "left_by_player": True})


def delete(connection: Connection, game_id: str) -> None:
    connection.execute(table.delete().where(table.c.id == game_id))


def _record_of(row: AnyRow) -> GameRecord:
    found = tuple(
        Occurrence(word, Cell(start_row, start_col), Direction(direction), length)
        for word, start_row, start_col, direction, length in orjson.loads(row.found)
    )
    columns = {name: getattr(row, name) for name in _GAME_COLUMNS}
    game = replace(Game(**columns), found=found, hinted=tuple(orjson.loads(row.hinted)))
    puzzle_id = sample.from_foreign_key(row.puzzle_id)
    return GameRecord(
        row.id, row.owner, puzzle_id, row.play_id, row.last_used_at, game, row.left_by_player
    )


def _progress_of(row: AnyRow) -> GameProgress:
    return GameProgress(
        puzzle_id=sample.from_foreign_key(row.puzzle_id),
        player=row.player,
        found_words=[word for word, *_ in orjson.loads(row.found)],
        hints_used=row.hints_used,
        revealed=row.revealed,
        started_at=row.started_at,
        completed_at=row.completed_at,
    )


def _changing_columns(record: GameRecord) -> dict[str, Any]:
    found = [(each.word, *each.start, each.direction, each.length) for each in record.game.found]
    columns = {name: getattr(record.game, name) for name in _GAME_COLUMNS}
    return columns | {
        "found": orjson.dumps(found).decode(),
        "hinted": orjson.dumps(record.game.hinted).decode(),
        "last_used_at": record.last_used_at,
    }
