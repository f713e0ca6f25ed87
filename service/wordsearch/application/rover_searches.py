"""Running Rover's searches.

The database holds a search's count of operations, and the cache may hold a live search at some
count. That is true of its own count whatever happened to any commit, so it is advanced or replayed
to the count that is wanted. No lock of the database is held meanwhile: the result is stored only if
the row is still as it was read, and is otherwise worked out again from the new row.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakValueDictionary

from wordsearch.application import rover_maps
from wordsearch.application.lanes import Result
from wordsearch.application.services import DEFAULT_OWNER, Services
from wordsearch.errors import Forbidden, MapChanged, NotFound, StorageUnavailable
from wordsearch.findings import quoted
from wordsearch.limits import MAX_ADVANCE
from wordsearch.rover.algorithms import begin
from wordsearch.rover.samples import SAMPLES
from wordsearch.rover.search import Frame, Plan, Progress, Search, Status
from wordsearch.rover.tilemap import Area, Position, Window
from wordsearch.storage import rover_searches
from wordsearch.storage.rover_maps import FIRST_REVISION, MapRecord
from wordsearch.storage.rover_searches import SearchRecord
from wordsearch.storage.schema import is_stale, new_id

SAMPLE_ID = "sample"
SAMPLE_MAP_ID = "sample-maze"

_turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_turns_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class SearchOnMap:
    """A search, and its map as that is now."""

    search: SearchRecord
    map: MapRecord

    def current(self) -> SearchRecord:
        """The search, unless its map has been edited under it."""
        if self.search.map_revision != self.map.revision:
            raise MapChanged(
                f"The search began on revision {self.search.map_revision} of its map, "
                f"which is now at {self.map.revision}. Restart the search."
            )
        return self.search


def create(services: Services, map_record: MapRecord, plan: Plan) -> SearchRecord:
    map_record, tilemap = rover_maps.open_latest(services, map_record)
    owner, map_id, live = map_record.owner, map_record.id, begin(tilemap, plan)
    record = SearchRecord(new_id(), owner, map_id, map_record.revision, plan, live.progress)
    with services.database.writing() as connection:
        rover_maps.find_in(connection, owner, map_id, lock=True)  # it may have been deleted since
        rover_searches.add(connection, record)
    services.cache.put(_key(record), live)
    return record


def find(services: Services, owner: str, search_id: str) -> SearchOnMap:
    with services.database.reading() as connection:
        is_sample = search_id == SAMPLE_ID
        record = _sample() if is_sample else rover_searches.find(connection, owner, search_id)
        if record is None:
            raise _not_found(search_id)
        found = SearchOnMap(record, rover_maps.find_in(connection, owner, record.map_id))
    if not is_sample and is_stale(record.last_used_at):
        # A full disk still allows a look.
        with suppress(StorageUnavailable), services.database.writing() as connection:
            rover_searches.note_use(connection, record)
    return found


async def with_search(
    services: Services, owner: str, search_id: str, work: Callable[[SearchOnMap], Result]
) -> Result:
    """Find a search, and do work on it in the lane that its map's size calls for.

    This process's requests for one search take turns, so that they share one live search.
    """

    def in_turn() -> Result:
        with _turn(search_id):
            return work(find(services, owner, search_id))

    found = await services.pool.storage(find, services, owner, search_id)
    return await rover_maps.lane_for(services, found.map.width * found.map.height)(in_turn)


def advance(services: Services, found: SearchOnMap, target: Callable[[int], int]) -> SearchRecord:
    """Go to the count of operations that `target` makes of the present count."""

    def advanced(found: SearchOnMap) -> SearchRecord:
        record = found.current()
        status, operations = record.progress.status, record.progress.operations
        wanted = target(operations)
        if status is Status.IDLE or (status is not Status.SEARCHING and wanted >= operations):
            return record
        with _live(services, found, wanted) as live:
            return replace(record, progress=live.progress)

    return _change(services, found, advanced)


def restart(services: Services, found: SearchOnMap) -> SearchRecord:
    def restarted(found: SearchOnMap) -> SearchRecord:
        map_record, tilemap = rover_maps.open_latest(services, found.map)
        live = begin(tilemap, found.search.plan)
        record = replace(found.search, map_revision=map_record.revision, progress=live.progress)
        services.cache.take(_key(found.search))
        services.cache.put(_key(record), live)
        return record

    return _change(services, found, restarted)


def cancel(services: Services, found: SearchOnMap) -> SearchRecord:
    idle = Progress.idle(found.search.plan)
    record = _change(services, found, lambda found: replace(found.current(), progress=idle))
    services.cache.take(_key(record))
    return record


def delete(services: Services, owner: str, search_id: str) -> None:
    if search_id == SAMPLE_ID:
        raise Forbidden("The sample search can't be deleted.")
    record = find(services, owner, search_id).search
    with services.database.writing() as connection:
        if not rover_searches.delete(connection, owner, search_id):
            raise _not_found(search_id)
    services.cache.take(_key(record))


def route(services: Services, found: SearchOnMap, part: slice) -> tuple[list[Position], int]:
    """A part of the route, and the length of the whole."""
    progress = found.current().progress
    if progress.route_length is None:
        return [], 0
    with _live(services, found, progress.operations) as live:
        return live.route(part), progress.route_length


def frames(services: Services, found: SearchOnMap, part: slice) -> tuple[list[Frame], int]:
    """A part of the stack or the frontier, and the length of the whole."""
    progress = found.current().progress
    if progress.status in (Status.IDLE, Status.UNREACHABLE):
        return [], 0
    with _live(services, found, progress.operations) as live:
        return live.frames(part), live.frame_count


def window(services: Services, found: SearchOnMap, area: Area, *, overlay: bool) -> Window:
    progress = found.current().progress
    if progress.status is Status.IDLE:
        return rover_maps.open_revision(services, found.map).without_visits().window(area)
    with _live(services, found, progress.operations) as live:
        return live.window(area, overlay=overlay)


def _change(
    services: Services, found: SearchOnMap, change: Callable[[SearchOnMap], SearchRecord]
) -> SearchRecord:
    if found.search.id == SAMPLE_ID:  # it keeps nothing, so that the examples in /docs always work
        return change(found)
    while True:  # a swap fails only because another process's has succeeded
        changed = change(found)
        with services.database.writing() as connection:
            if rover_searches.swap(connection, found.search, changed):
                return changed
        found = find(services, found.search.owner, found.search.id)


@contextmanager
def _live(services: Services, found: SearchOnMap, operations: int) -> Iterator[Search]:
    """The search at that count. It is out of the cache meanwhile, and is dropped on an error."""
    key = _key(found.search)
    live: Search | None = services.cache.take(key)
    if live is None or live.operations > operations:
        del live  # before its successor takes as much memory again
        live = begin(rover_maps.open_revision(services, found.map), found.search.plan)
    live.advance(operations - live.operations)
    yield live
    services.cache.put(key, live)


def _turn(search_id: str) -> threading.Lock:
    with _turns_lock:
        return _turns.setdefault(search_id, threading.Lock())


@cache
def _sample() -> SearchRecord:
    maze = SAMPLES[SAMPLE_MAP_ID]
    plan = Plan(maze.start, maze.goal)
    live = begin(maze.draw(), plan)
    live.advance(MAX_ADVANCE)
    return SearchRecord(
        SAMPLE_ID, DEFAULT_OWNER, SAMPLE_MAP_ID, FIRST_REVISION, plan, live.progress
    )


def _key(record: SearchRecord) -> tuple[str, str, int]:
    return "rover search", record.id, record.map_revision


def _not_found(search_id: str) -> NotFound:
    return NotFound(f"There is no search with the id {quoted(search_id)}.")
