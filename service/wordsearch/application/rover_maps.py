"""Keeping and editing Rover's maps. One revision of a map never changes, so it can be cached."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import Connection

from wordsearch.application.lanes import Lane, Result
from wordsearch.application.services import Services
from wordsearch.errors import Forbidden, MapChanged, NotFound
from wordsearch.findings import quoted
from wordsearch.rover.samples import SAMPLES
from wordsearch.rover.tilemap import TileMap
from wordsearch.storage import rover_maps
from wordsearch.storage.paging import Paging
from wordsearch.storage.rover_maps import MapRecord
from wordsearch.storage.schema import new_id, now

_SAMPLES_CREATED_AT = datetime(2026, 1, 1, tzinfo=UTC)
_SMALL_TILES = 1024 * 1024  # any edit or replay of such a map takes some milliseconds

# Cursors from before any map was stored: each starts a page at one of the samples.
_SAMPLE_CURSORS = [f"0-{index:032x}" for index in range(len(SAMPLES))]


def store(services: Services, owner: str, tilemap: TileMap, name: str | None) -> MapRecord:
    record = MapRecord(new_id(), owner, name, now(), tilemap.width, tilemap.height)
    encoded = rover_maps.encode(tilemap)
    with services.database.writing() as connection:
        rover_maps.add(connection, record, encoded)
    services.cache.put(_key(record), tilemap)
    return record


def find(services: Services, owner: str, map_id: str) -> MapRecord:
    with services.database.reading() as connection:
        return find_in(connection, owner, map_id)


def find_in(connection: Connection, owner: str, map_id: str, *, lock: bool = False) -> MapRecord:
    if map_id in SAMPLES:
        return _sample_record(owner, map_id)
    record = rover_maps.find(connection, owner, map_id, lock=lock)
    if record is None:
        raise NotFound(f"There is no map with the id {quoted(map_id)}.")
    return record


def open_revision(services: Services, record: MapRecord) -> TileMap:
    """The tiles at the record's revision. Raises MapChanged if they are gone."""
    if record.id in SAMPLES:
        return SAMPLES[record.id].draw()

    def load() -> TileMap:
        with services.database.reading() as connection:
            return _load(connection, record)

    return services.cache.get_or_make(_key(record), load)


def open_latest(services: Services, record: MapRecord) -> tuple[MapRecord, TileMap]:
    """The tiles and their record, which is a later one if an edit has just come between."""
    while True:
        try:
            return record, open_revision(services, record)
        except MapChanged:
            record = find(services, record.owner, record.id)


async def with_map(
    services: Services, owner: str, map_id: str, work: Callable[[MapRecord], Result]
) -> Result:
    """Find a map, and do work on it in the lane that its size calls for."""
    record = await services.pool.storage(find, services, owner, map_id)
    return await lane_for(services, record.width * record.height)(work, record)


def lane_for(services: Services, tiles: int) -> Lane:
    return services.pool.storage if tiles <= _SMALL_TILES else services.pool.heavy


def listed(services: Services, owner: str, paging: Paging) -> tuple[list[MapRecord], str | None]:
    """The owner's maps, newest first, and then the samples."""
    with services.database.reading() as connection:
        records, next_cursor = rover_maps.listed(connection, owner, paging)
    if next_cursor:
        return records, next_cursor
    first = _SAMPLE_CURSORS.index(paging.cursor) if paging.cursor in _SAMPLE_CURSORS else 0
    end = first + paging.limit - len(records)
    records += [_sample_record(owner, map_id) for map_id in list(SAMPLES)[first:end]]
    return records, _SAMPLE_CURSORS[end] if end < len(SAMPLES) else None


def edit(services: Services, record: MapRecord, change: Callable[[TileMap], TileMap]) -> MapRecord:
    """Make the next revision from the latest, under the map's lock, so that no edit is lost."""
    _refuse_sample(record.id)
    with services.database.writing() as connection:
        latest = find_in(connection, record.owner, record.id, lock=True)
        tilemap = change(services.cache.take(_key(latest)) or _load(connection, latest))
        edited = replace(latest, revision=latest.revision + 1)
        rover_maps.save(connection, edited, rover_maps.encode(tilemap))
    # Not before the commit: were that to fail, another edit would get the same revision.
    services.cache.put(_key(edited), tilemap)
    return edited


def delete(services: Services, owner: str, map_id: str) -> None:
    _refuse_sample(map_id)
    with services.database.writing() as connection:
        record = find_in(connection, owner, map_id, lock=True)
        rover_maps.delete(connection, owner, map_id)
    services.cache.take(_key(record))


def _load(connection: Connection, record: MapRecord) -> TileMap:
    tilemap = rover_maps.load(connection, record)
    if tilemap is None:
        raise MapChanged("The map was edited or deleted a moment ago.")
    return tilemap


def _key(record: MapRecord) -> tuple[str, str, int]:
    return "rover map", record.id, record.revision


def _sample_record(owner: str, map_id: str) -> MapRecord:
    sample = SAMPLES[map_id]
    tilemap = sample.draw()
    return MapRecord(map_id, owner, sample.name, _SAMPLES_CREATED_AT, tilemap.width, tilemap.height)


def _refuse_sample(map_id: str) -> None:
    if map_id in SAMPLES:
        raise Forbidden("A sample map is read-only. Make a map with copy_of, and change that.")
