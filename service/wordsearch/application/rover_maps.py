"""Keeping and editing Rover's maps. One revision of a map never changes, so it can be cached."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Connection

from wordsearch.application.lanes import Lane, Result
from wordsearch.application.services import Services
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
_SMALL_TILES = 1024 * 1024  # an edit or a replay on such a map takes well under a second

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


@dataclass(frozen=True, slots=True)
class MapUpload:
    """A request's body that has arrived, but has not been parsed yet."""

    size: int
    parse: Callable[[], MapSource]


async def create(services: Services, owner: str, upload: MapUpload, name: str | None) -> MapRecord:
    def store(tilemap: TileMap) -> MapRecord:
        record = MapRecord(new_id(), owner, name, now(), tilemap.width, tilemap.height)
        encoded = rover_maps.encode(tilemap)
        with services.database.writing() as connection:
            rover_maps.add(connection, record, encoded)
        services.cache.put(_key(record), tilemap)
        return record

    source = await services.pool.lane_for(upload.size)(upload.parse)
    if isinstance(source, CopyOf):
        return await _with_tiles(services, owner, source.map_id, store)
    lane = lane_for(services, source)
    if isinstance(source, AllDirt):
        return await lane(lambda: store(TileMap.of_dirt(source.width, source.height)))
    return await lane(store, source)


async def get(services: Services, owner: str, map_id: str) -> MapRecord:
    return await services.pool.storage(_find, services, owner, map_id)


async def list_page(
    services: Services, owner: str, paging: Paging
) -> tuple[list[MapRecord], str | None]:
    """The owner's maps, newest first, and then the samples; and the next page's cursor."""

    def work() -> tuple[list[MapRecord], str | None]:
        with services.database.reading() as connection:
            records, next_cursor = rover_maps.listed(connection, owner, paging)
        if next_cursor:
            return records, next_cursor
        first = _SAMPLE_CURSORS.index(paging.cursor) if paging.cursor in _SAMPLE_CURSORS else 0
        end = first + paging.limit - len(records)
        records += [_sample_record(owner, map_id) for map_id in list(SAMPLES)[first:end]]
        return records, _SAMPLE_CURSORS[end] if end < len(SAMPLES) else None

    return await services.pool.storage(work)


async def packed_file(services: Services, owner: str, map_id: str) -> bytes:
    return await _with_tiles(services, owner, map_id, write_packed)


async def window(services: Services, owner: str, map_id: str, area: Area) -> Window:
    return await _with_tiles(services, owner, map_id, lambda tilemap: tilemap.window(area))


async def edit(
    services: Services, owner: str, map_id: str, change: Callable[[TileMap], TileMap]
) -> MapRecord:
    """Make the next revision from the latest, under the map's lock, so that no edit is lost."""

    def work() -> MapRecord:
        with services.database.writing() as connection:
            latest = find_in(connection, owner, map_id, lock=True)
            tilemap = change(services.cache.take(_key(latest)) or _load(connection, latest))
            edited = replace(latest, revision=latest.revision + 1)
            rover_maps.save(connection, edited, rover_maps.encode(tilemap))
        # Not before the commit: were that to fail, another edit would get the same revision.
        services.cache.put(_key(edited), tilemap)
        return edited

    _refuse_sample(map_id)
    return await lane_for(services, await get(services, owner, map_id))(work)


async def delete(services: Services, owner: str, map_id: str) -> None:
    def work() -> None:
        with services.database.writing() as connection:
            record = find_in(connection, owner, map_id, lock=True)
            rover_maps.delete(connection, owner, map_id)
        services.cache.take(_key(record))

    _refuse_sample(map_id)
    await services.pool.storage(work)


def lane_for(services: Services, size: MapRecord | TileMap | AllDirt) -> Lane:
    """Never the storage lane, where work on tiles would hold up other users' guesses."""
    is_small = size.width * size.height <= _SMALL_TILES
    return services.pool.rover if is_small else services.pool.heavy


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
    """The tiles and their record, which is newer than `record` if an edit came in between."""
    while True:
        try:
            return record, open_revision(services, record)
        except MapChanged:
            record = _find(services, record.owner, record.id)


async def _with_tiles(
    services: Services, owner: str, map_id: str, work: Callable[[TileMap], Result]
) -> Result:
    record = await get(services, owner, map_id)
    return await lane_for(services, record)(lambda: work(open_latest(services, record)[1]))


def _find(services: Services, owner: str, map_id: str) -> MapRecord:
    with services.database.reading() as connection:
        return find_in(connection, owner, map_id)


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
