"""Copying all that one database holds into an empty one, of either kind."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, Table, literal, select

# Importing a repository declares its tables in `metadata`.
from wordsearch.storage import games, play_links, puzzles, rover_maps, rover_searches, sets  # noqa: F401
from wordsearch.storage.backend import UnusableDatabase
from wordsearch.storage.engines import lift_time_limit
from wordsearch.storage.schema import metadata

# One puzzle or map can take megabytes, so a batch is bounded in bytes as well as in rows.
_BATCH_ROWS = 2000
_BATCH_BYTES = 8 * 1024 * 1024
_FETCH_ROWS = 50

Batch = list[dict[str, Any]]


def read_all(source: Connection) -> Iterator[tuple[Table, Batch]]:
    """Every row, in batches. A table comes after those that it refers to."""
    lift_time_limit(source)
    for table in metadata.sorted_tables:
        batch: Batch = []
        size = 0
        with source.execute(select(table).execution_options(yield_per=_FETCH_ROWS)) as rows:
            for row in rows:
                batch.append(row._asdict())
                size += sum(len(value) for value in row if isinstance(value, str | bytes))
                if len(batch) >= _BATCH_ROWS or size >= _BATCH_BYTES:
                    yield table, batch
                    batch, size = [], 0
        yield table, batch


def write_all(target: Connection, batches: Iterable[tuple[Table, Batch]]) -> dict[str, int]:
    """Fill an empty database, and count each table's rows. Raises UnusableDatabase."""
    lift_time_limit(target)
    _check_is_empty(target)
    counts: Counter[str] = Counter()
    for table, batch in batches:
        counts[table.name] += len(batch)
        if batch:
            target.execute(table.insert(), batch)
    return counts


def _check_is_empty(target: Connection) -> None:
    for table in metadata.sorted_tables:
        if target.scalar(select(literal(1)).select_from(table).limit(1)):
            raise UnusableDatabase(
                f"The database is not empty: its table {table.name} has rows. Nothing was copied."
            )
