"""Links that let anyone play a puzzle."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    false,
    select,
)

from wordsearch.storage import puzzles, sample
from wordsearch.storage.paging import AnyRow, Paging, newest_first
from wordsearch.storage.schema import Id, Moment, OwnerName, metadata

table = Table(
    "play_links",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("puzzle_id", Id, ForeignKey(puzzles.table.c.id, ondelete="CASCADE")),
    Column("created_at", Moment, nullable=False),
    Column("allow_reveal", Boolean, nullable=False),
    Column("allow_hints", Boolean, nullable=False),
    Column("ask_name", Boolean, nullable=False, server_default=false()),
    Column("max_hints", Integer),
    Index(None, "puzzle_id", "created_at", "id"),
)


@dataclass(frozen=True, slots=True)
class LinkRecord:
    id: str
    owner: str
    puzzle_id: str
    created_at: datetime
    allow_reveal: bool
    allow_hints: bool
    ask_name: bool
    max_hints: int | None


def add(connection: Connection, link: LinkRecord) -> None:
    """The caller has locked the puzzle, so that it is neither deleted nor replaced meanwhile."""
    row = asdict(link) | {"puzzle_id": sample.to_foreign_key(link.puzzle_id)}
    connection.execute(table.insert(), row)


def find(connection: Connection, play_id: str) -> LinkRecord | None:
    """Whoever holds a link's id may use it, so this asks for no owner."""
    row = connection.execute(select(table).where(table.c.id == play_id)).first()
    return _record_of(row) if row else None


def lock(connection: Connection, play_id: str) -> None:
    """Wait for others who lock this link. Adding a game that refers to it is not held up."""
    query = select(table.c.id).where(table.c.id == play_id)
    connection.execute(query.with_for_update(key_share=True))


def listed(
    connection: Connection, owner: str, puzzle_id: str, paging: Paging
) -> tuple[list[LinkRecord], str | None]:
    query = select(table).where(_on_puzzle(owner, puzzle_id))
    rows, next_cursor = newest_first(connection, query, table, paging)
    return [_record_of(row) for row in rows], next_cursor


def any_on(connection: Connection, owner: str, puzzle_id: str) -> bool:
    return connection.scalar(select(table.c.id).where(_on_puzzle(owner, puzzle_id))) is not None


def move(connection: Connection, from_puzzle_id: str, to_puzzle_id: str) -> int:
    """Point a puzzle's links at another, and say how many. Their games stay where they are."""
    statement = table.update().where(table.c.puzzle_id == from_puzzle_id)
    return connection.execute(statement, {"puzzle_id": to_puzzle_id}).rowcount


def delete(connection: Connection, owner: str, puzzle_id: str, play_id: str) -> bool:
    statement = table.delete().where(_on_puzzle(owner, puzzle_id), table.c.id == play_id)
    return connection.execute(statement).rowcount > 0


def _on_puzzle(owner: str, puzzle_id: str) -> ColumnElement[bool]:
    return (table.c.owner == owner) & (table.c.puzzle_id == sample.to_foreign_key(puzzle_id))


def _record_of(row: AnyRow) -> LinkRecord:
    return replace(LinkRecord(*row), puzzle_id=sample.from_foreign_key(row.puzzle_id))
