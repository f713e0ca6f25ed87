"""Deleting what nobody has used for long, beside the running service."""

import time
from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import ColumnElement, Table, exists, select, true

from wordsearch.storage import games, puzzles, rover_searches
from wordsearch.storage.database import Database
from wordsearch.storage.engines import lift_time_limit

_BATCH_ROWS = 1000


def prune(database: Database, before: datetime) -> Iterator[tuple[str, int]]:
    """Each kind of thing, and how many were deleted that were last used before that time."""
    for name, table in (("Games", games.table), ("Searches", rover_searches.table)):
        yield name, _delete_all(database, table, table.c.last_used_at < before)
    puzzle = puzzles.table.c
    has_games = exists().where(games.table.c.puzzle_id == puzzle.id)
    unused = (puzzle.temporary == true()) & (puzzle.created_at < before) & ~has_games
    yield "Temporary puzzles", _delete_all(database, puzzles.table, unused)


def _delete_all(database: Database, table: Table, unused: ColumnElement[bool]) -> int:
    """How many such rows were deleted. One that a request is using just now stays."""
    some = select(table.c.id).where(unused).limit(_BATCH_ROWS).with_for_update(skip_locked=True)
    deleted = 0
    while True:
        with database.writing() as connection:
            started = time.monotonic()
            lift_time_limit(connection)
            if not (ids := connection.scalars(some).all()):
                return deleted
            # Asked again, since the first statement can't see a game that came while it ran.
            deleted += connection.execute(
                table.delete().where(table.c.id.in_(ids), unused)
            ).rowcount
        if database.has_one_writer:
            time.sleep(time.monotonic() - started)  # the service gets half of the time
