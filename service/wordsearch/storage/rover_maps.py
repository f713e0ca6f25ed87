"""Rover's stored maps. `regions` holds the packed numbers, 32-bit little-endian, through zlib."""

import zlib
from dataclasses import asdict, dataclass, fields
from datetime import datetime

import numpy as np
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    select,
)

from wordsearch.rover.regions import WORD, pack, unpack
from wordsearch.rover.tilemap import REGION_SIDE, TileMap
from wordsearch.storage.paging import Paging, newest_first
from wordsearch.storage.schema import Id, Moment, OwnerName, metadata

table = Table(
    "rover_maps",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("name", Text),
    Column("created_at", Moment, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("regions", LargeBinary, nullable=False),
    Index(None, "owner", "created_at", "id"),
)

FIRST_REVISION = 1


@dataclass(frozen=True, slots=True)
class MapRecord:
    """What is known of a stored map without opening it."""

    id: str
    owner: str
    name: str | None
    created_at: datetime
    width: int
    height: int
    revision: int = FIRST_REVISION


_RECORDS = select(*(table.c[field.name] for field in fields(MapRecord)))


def encode(tilemap: TileMap) -> bytes:
    return zlib.compress(pack(tilemap).data, level=1)


def add(connection: Connection, record: MapRecord, encoded: bytes) -> None:
    connection.execute(table.insert(), asdict(record) | {"regions": encoded})


def find(
    connection: Connection, owner: str, map_id: str, *, lock: bool = False
) -> MapRecord | None:
    query = _RECORDS.where(_is(owner, map_id))
    row = connection.execute(query.with_for_update() if lock else query).first()
    return MapRecord(*row) if row else None


def listed(
    connection: Connection, owner: str, paging: Paging
) -> tuple[list[MapRecord], str | None]:
    rows, next_cursor = newest_first(
        connection, _RECORDS.where(table.c.owner == owner), table, paging
    )
    return [MapRecord(*row) for row in rows], next_cursor


def load(connection: Connection, record: MapRecord) -> TileMap | None:
    """The map at the record's revision, unless it has been edited or deleted since."""
    is_current = _is(record.owner, record.id) & (table.c.revision == record.revision)
    encoded = connection.scalar(select(table.c.regions).where(is_current))
    if encoded is None:
        return None
    regions = np.frombuffer(zlib.decompress(encoded), WORD)
    return unpack(regions.reshape(-1, record.width // REGION_SIDE))


def save(connection: Connection, record: MapRecord, encoded: bytes) -> None:
    statement = table.update().where(_is(record.owner, record.id))
    connection.execute(statement.values(revision=record.revision, regions=encoded))


def delete(connection: Connection, owner: str, map_id: str) -> None:
    connection.execute(table.delete().where(_is(owner, map_id)))


def _is(owner: str, map_id: str) -> ColumnElement[bool]:
    return (table.c.owner == owner) & (table.c.id == map_id)
