"""Running Rover's searches.

A search always runs the same way, so the database holds only its plan and how many operations it
has done. The cache may hold the running search itself, at any count: that is advanced to the count
that is wanted, or replayed from the start to go back.

No database lock is held while a search runs. The result is stored only if the row is still as it
was read; otherwise it is worked out again from the new row.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache

from wordsearch.application import rover_maps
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


def create(services: Services, owner: str, map_id: str, plan: Plan) -> SearchRecord:
    latest, tilemap = rover_maps.open_latest(services, owner, map_id)
    live = begin(tilemap, plan)
    record = SearchRecord(new_id(), owner, map_id, latest.revision, plan, live.progress)
    with services.writing(map_id) as connection:
        rover_maps.find_in(connection, owner, map_id, lock=True)  # it may have been deleted
        rover_searches.add(connection, record)
    services.cache.put(_key(record), live)
    return record


def get(services: Services, owner: str, search_id: str) -> SearchRecord:
    return _find(services, owner, search_id).current()


def advance(
    services: Services, owner: str, search_id: str, target: Callable[[int], int]
) -> SearchRecord:
    """Go to the count of operations that `target` computes from the present count."""

    def advanced(found: SearchOnMap) -> SearchRecord:
        record = found.current()
        status, operations = record.progress.status, record.progress.operations
        wanted = target(operations)
        if status is Status.IDLE or (status is not Status.SEARCHING and wanted >= operations):
            return record
        with _live(services, found, wanted) as live:
            return replace(record, progress=live.progress)

    return _change(services, owner, search_id, advanced)


def restart(services: Services, owner: str, search_id: str) -> SearchRecord:
    def restarted(found: SearchOnMap) -> SearchRecord:
        map_record, tilemap = rover_maps.open_latest(services, owner, found.map.id)
        live = begin(tilemap, found.search.plan)
        record = replace(found.search, map_revision=map_record.revision, progress=live.progress)
        services.cache.take(_key(found.search))
        services.cache.put(_key(record), live)
        return record

    return _change(services, owner, search_id, restarted)


def cancel(services: Services, owner: str, search_id: str) -> SearchRecord:
    def cancelled(found: SearchOnMap) -> SearchRecord:
        record = found.current()
        services.cache.take(_key(record))
        return replace(record, progress=Progress.idle(record.plan))

    return _change(services, owner, search_id, cancelled)


def delete(services: Services, owner: str, search_id: str) -> None:
    if search_id == SAMPLE_ID:
        raise Forbidden("The sample search can't be deleted.")
    record = _find(services, owner, search_id).search
    with services.writing() as connection:
        if not rover_searches.delete(connection, owner, search_id):
            raise _not_found(search_id)
    services.cache.take(_key(record))


def route(
    services: Services, owner: str, search_id: str, part: slice
) -> tuple[list[Position], int]:
    """A part of the route, which is empty until the goal is found, and the length of the whole."""
    with _alone_with(services, owner, search_id) as found:
        progress = found.current().progress
        if progress.route_length is None:
            return [], 0
        with _live(services, found, progress.operations) as live:
            return live.route(part), progress.route_length


def frames(services: Services, owner: str, search_id: str, part: slice) -> tuple[list[Frame], int]:
    """A part of the stack or the frontier, and the length of the whole."""
    with _alone_with(services, owner, search_id) as found:
        progress = found.current().progress
        if progress.status in (Status.IDLE, Status.UNREACHABLE):
            return [], 0
        with _live(services, found, progress.operations) as live:
            return live.frames(part), live.frame_count


def window(services: Services, owner: str, search_id: str, area: Area, *, overlay: bool) -> Window:
    with _alone_with(services, owner, search_id) as found:
        progress = found.current().progress
        if progress.status is Status.IDLE:
            return rover_maps.open_revision(services, found.map).without_visits().window(area)
        with _live(services, found, progress.operations) as live:
            return live.window(area, overlay=overlay)


@contextmanager
def _alone_with(services: Services, owner: str, search_id: str) -> Iterator[SearchOnMap]:
    """The search as it is now. Requests for one take turns, so they share one running search."""
    with services.lanes.alone_with(search_id):
        yield _find(services, owner, search_id)


def _change(
    services: Services, owner: str, search_id: str, change: Callable[[SearchOnMap], SearchRecord]
) -> SearchRecord:
    while True:  # a swap fails only because another process's has succeeded
        with _alone_with(services, owner, search_id) as found:
            changed = change(found)
            if search_id == SAMPLE_ID:  # it keeps nothing, so the examples in /docs always work
                return changed
            with services.writing() as connection:
                if rover_searches.swap(connection, found.search, changed):
                    return changed


def _find(services: Services, owner: str, search_id: str) -> SearchOnMap:
    with services.reading() as connection:
        is_sample = search_id == SAMPLE_ID
        record = _sample() if is_sample else rover_searches.find(connection, owner, search_id)
        if record is None:
            raise _not_found(search_id)
        found = SearchOnMap(record, rover_maps.find_in(connection, owner, record.map_id))
    if not is_sample and is_stale(record.last_used_at):
        # Reading must work even when nothing can be written, as on a full disk.
        with suppress(StorageUnavailable), services.writing() as connection:
            rover_searches.note_use(connection, record)
    return found


@contextmanager
def _live(services: Services, found: SearchOnMap, operations: int) -> Iterator[Search]:
    """The search at that count. It is out of the cache meanwhile, and is dropped on an error."""
    services.lanes.enter_for_map(found.map.width, found.map.height)
    key = _key(found.search)
    live: Search | None = services.cache.take(key)
    if live is None or live.operations > operations:
        del live  # free it before the replay takes as much memory again
        live = begin(rover_maps.open_revision(services, found.map), found.search.plan)
    live.advance(operations - live.operations)
    yield live
    services.cache.put(key, live)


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
