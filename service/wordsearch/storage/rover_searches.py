"""Rover's stored searches: what a replay needs, and the counters that it would arrive at."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, ForeignKey, Integer, String, Table, select

from wordsearch.rover.samples import SAMPLES
from wordsearch.rover.search import Algorithm, Direction, Plan, Progress, Status
from wordsearch.rover.tilemap import Position
from wordsearch.storage import rover_maps
from wordsearch.storage.schema import Id, Moment, OwnerName, metadata, now

table = Table(
    "rover_searches",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("map_id", Id, ForeignKey(rover_maps.table.c.id, ondelete="CASCADE"), index=True),
    Column("sample_map_id", Id),  # in place of map_id, since a sample has no row to refer to
    Column("map_revision", Integer, nullable=False),
    Column("start_x", Integer, nullable=False),
    Column("start_y", Integer, nullable=False),
    Column("goal_x", Integer, nullable=False),
    Column("goal_y", Integer, nullable=False),
    Column("algorithm", String(16), nullable=False),
    Column("status", String(16), nullable=False),
    Column("operations", Integer, nullable=False),
    Column("visited", Integer, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("position_x", Integer, nullable=False),
    Column("position_y", Integer, nullable=False),
    Column("facing", String(16)),
    Column("route_length", Integer),
    Column("last_used_at", Moment, nullable=False),
)


@dataclass(frozen=True, slots=True)
class SearchRecord:
    id: str
    owner: str
    map_id: str
    map_revision: int
    plan: Plan
    progress: Progress
    last_used_at: datetime = field(default_factory=now, compare=False)


def add(connection: Connection, record: SearchRecord) -> None:
    plan = record.plan
    row = {
        "id": record.id,
        "owner": record.owner,
        "sample_map_id" if record.map_id in SAMPLES else "map_id": record.map_id,
        "start_x": plan.start.x,
        "start_y": plan.start.y,
        "goal_x": plan.goal.x,
        "goal_y": plan.goal.y,
        "algorithm": plan.algorithm.value,
    }
    connection.execute(table.insert(), row | _changing_columns(record))


def find(connection: Connection, owner: str, search_id: str) -> SearchRecord | None:
    row = connection.execute(select(table).where(_is(owner, search_id))).first()
    if row is None:
        return None
    start, goal = Position(row.start_x, row.start_y), Position(row.goal_x, row.goal_y)
    progress = Progress(
        status=Status(row.status),
        operations=row.operations,
        visited=row.visited,
        depth=row.depth,
        position=Position(row.position_x, row.position_y),
        facing=row.facing and Direction(row.facing),
        route_length=row.route_length,
    )
    plan = Plan(start, goal, Algorithm(row.algorithm))
    map_id = row.map_id or row.sample_map_id
    return SearchRecord(
        row.id, row.owner, map_id, row.map_revision, plan, progress, row.last_used_at
    )


def swap(connection: Connection, seen: SearchRecord, changed: SearchRecord) -> bool:
    """Store `changed`, unless the search is no longer as it was `seen`."""
    statement = table.update().where(
        _is(seen.owner, seen.id),
        table.c.map_revision == seen.map_revision,
        table.c.status == seen.progress.status.value,
        table.c.operations == seen.progress.operations,
    )
    return connection.execute(statement, _changing_columns(changed)).rowcount > 0


def note_use(connection: Connection, record: SearchRecord) -> None:
    connection.execute(table.update().where(_is(record.owner, record.id)), {"last_used_at": now()})


def delete(connection: Connection, owner: str, search_id: str) -> bool:
    return connection.execute(table.delete().where(_is(owner, search_id))).rowcount > 0


def _changing_columns(record: SearchRecord) -> dict[str, Any]:
    progress = record.progress
    return {
        "map_revision": record.map_revision,
        "status": progress.status.value,
        "operations": progress.operations,
        "visited": progress.visited,
        "depth": progress.depth,
        "position_x": progress.position.x,
        "position_y": progress.position.y,
        "facing": progress.facing and progress.facing.value,
        "route_length": progress.route_length,
        "last_used_at": now(),
    }


def _is(owner: str, search_id: str) -> ColumnElement[bool]:
    return (table.c.owner == owner) & (table.c.id == search_id)
