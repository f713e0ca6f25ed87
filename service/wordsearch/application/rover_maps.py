"""Keeping and editing Rover's maps. One revision of a map never changes, so it can be cached."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection

from wordsearch.application.services import Services
from wordsearch.application.uploads import Upload
from wordsearch.errors import Forbidden, MapChanged, NotFound
from wordsearch.findings import quoted
from wordsearch.rover.packed import write_packed
from wordsearch.rover.samples import SAMPLES
from wordsearch.rover.tilemap import Area, TileMap, Window
from wordsearch.storage import rover_maps
from wordsearch.storage.paging import Paging
from wordsearch.storage.rover_maps import MapRecord
from wordsearch.storage.schema import new_id, now

_SAMPLES_CREATED_AT = datetime(2026, 1, 1, tzinfo=UTC)

# The samples end the list. These cursors sort after every stored map, and each names one sample.
_SAMPLE_CURSORS = [f"0-{index:032x}" for index in range(len(SAMPLES))]


@dataclass(frozen=True, slots=True)
class AllDirt:
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class CopyOf:
    map_id: str


MapSource = TileMap | AllDirt | CopyOf


def create(
    services: Services, owner: str, upload: Upload[MapSource], name: str | None
) -> MapRecord:
    services.lanes.enter_for_bytes(upload.size)
    source = upload.open()
    if isinstance(source, CopyOf):
        _, tilemap = open_latest(services, owner, source.map_id)
    else:
        services.lanes.enter_for_map(source.width, source.height)
        tilemap = (
            TileMap.of_dirt(source.width, source.height) if isinstance(source, AllDirt) else source
        )
    record = MapRecord(new_id(), owner, name, now(), tilemap.width, tilemap.height)
    encoded = rover_maps.encode(tilemap)
    with services.writing() as connection:
        rover_maps.add(connection, record, encoded)
    services.cache.put(_key(record), tilemap)
    return record


def get(services: Services, owner: str, map_id: str) -> MapRecord:
    with services.reading() as connection:
        return find_in(connection, owner, map_id)


def list_page(services: Services, owner: str, paging: Paging) -> tuple[list[MapRecord], str | None]:
    """The owner's maps, newest first, and then the samples; and the next page's cursor."""
    with services.reading() as connection:
        records, next_cursor = rover_maps.listed(connection, owner, paging)
    if next_cursor:
        return records, next_cursor
    first = _SAMPLE_CURSORS.index(paging.cursor) if paging.cursor in _SAMPLE_CURSORS else 0
    end = first + paging.limit - len(records)
    records += [_sample_record(owner, map_id) for map_id in list(SAMPLES)[first:end]]
    return records, _SAMPLE_CURSORS[end] if end < len(SAMPLES) else None


def packed_file(services: Services, owner: str, map_id: str) -> bytes:
    return write_packed(open_latest(services, owner, map_id)[1])


def window(services: Services, owner: str, map_id: str, area: Area) -> Window:
    return open_latest(services, owner, map_id)[1].window(area)


def edit(
    services: Services, owner: str, map_id: str, change: Callable[[TileMap], TileMap]
) -> MapRecord:
    """The record of the next revision, which is made from the latest so that no edit is lost."""
    _refuse_sample(map_id)
    edited = None
    with services.lanes.alone_with(map_id):
        while not edited:  # a swap fails only because another process's has succeeded
            latest, tilemap = open_latest(services, owner, map_id)
            tilemap = change(tilemap)
            encoded = rover_maps.encode(tilemap)
            with services.writing() as connection:
                edited = rover_maps.swap(connection, latest, encoded)
        # Not before the commit: were that to fail, another edit would get the same revision.
        services.cache.take(_key(latest))
        services.cache.put(_key(edited), tilemap)
    return edited


def delete(services: Services, owner: str, map_id: str) -> None:
    _refuse_sample(map_id)
    with services.writing(map_id) as connection:
        record = find_in(connection, owner, map_id, lock=True)
        rover_maps.delete(connection, owner, map_id)
    services.cache.take(_key(record))


def find_in(connection: Connection, owner: str, map_id: str, *, lock: bool = False) -> MapRecord:
    if map_id in SAMPLES:
        return _sample_record(owner, map_id)
    record = rover_maps.find(connection, owner, map_id, lock=lock)
    if record is None:
        raise NotFound(f"There is no map with the id {quoted(map_id)}.")
    return record


def open_revision(services: Services, record: MapRecord) -> TileMap:
    """The tiles at the record's revision. The request is then in the lane for work on them.

    Raises MapChanged if they are gone.
    """
    sample = SAMPLES.get(record.id)
    tilemap: TileMap | None = sample.draw() if sample else services.cache.get(_key(record))
    if tilemap:
        services.lanes.enter_for_map(record.width, record.height)
        return tilemap
    with services.reading() as connection:
        encoded = rover_maps.load(connection, record)
    if encoded is None:
        raise MapChanged("The map was edited or deleted a moment ago.")
    services.lanes.enter_for_map(record.width, record.height)
    return services.cache.get_or_make(
        _key(record), lambda: rover_maps.decode(encoded, record.width)
    )


def open_latest(services: Services, owner: str, map_id: str) -> tuple[MapRecord, TileMap]:
    """The same for the latest revision, with its record."""
    while True:
        record = get(services, owner, map_id)
        with suppress(MapChanged):  # an edit came in between
            return record, open_revision(services, record)


def _key(record: MapRecord) -> tuple[str, str, int]:
    return "rover map", record.id, record.revision


def _sample_record(owner: str, map_id: str) -> MapRecord:
    sample = SAMPLES[map_id]
    tilemap = sample.draw()
    return MapRecord(map_id, owner, sample.name, _SAMPLES_CREATED_AT, tilemap.width, tilemap.height)


def _refuse_sample(map_id: str) -> None:
    if map_id in SAMPLES:
        raise Forbidden("A sample map is read-only. Make a map with copy_of, and change that.")
