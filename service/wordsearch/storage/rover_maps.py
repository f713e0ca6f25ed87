"""Rover's stored maps. `regions` holds the packed numbers, 32-bit little-endian, through zlib."""

import zlib
from dataclasses import asdict, dataclass, fields, replace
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


def decode(encoded: bytes, width: int) -> TileMap:
    return unpack(np.frombuffer(zlib.decompress(encoded), WORD).reshape(-1, width // REGION_SIDE))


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


def load(connection: Connection, record: MapRecord) -> bytes | None:
    """The encoded map at the record's revision, unless it has been edited or deleted since."""
    encoded: bytes | None = connection.scalar(select(table.c.regions).where(_is_at(record)))
    return encoded


def swap(connection: Connection, seen: MapRecord, encoded: bytes) -> MapRecord | None:
    """The record of the next revision, now stored, unless the map is no longer as it was seen."""
    edited = replace(seen, revision=seen.revision + 1)
    statement = table.update().where(_is_at(seen)).values(revision=edited.revision, regions=encoded)
    return edited if connection.execute(statement).rowcount else None


def delete(connection: Connection, owner: str, map_id: str) -> None:
    connection.execute(table.delete().where(_is(owner, map_id)))


def _is(owner: str, map_id: str) -> ColumnElement[bool]:
    return (table.c.owner == owner) & (table.c.id == map_id)


def _is_at(record: MapRecord) -> ColumnElement[bool]:
    return _is(record.owner, record.id) & (table.c.revision == record.revision)
