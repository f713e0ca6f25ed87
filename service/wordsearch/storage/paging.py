"""Lists of stored things, newest first, which stay right while rows come and go."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, literal, tuple_

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)

CURSOR_PATTERN = r"^[0-9]{1,17}-[0-9a-f]{32}$"


@dataclass(frozen=True, slots=True)
class Paging:
    limit: int
    cursor: str | None = None  # matches CURSOR_PATTERN


def newest_first(
    connection: Connection, query: Select[*tuple[Any, ...]], table: Table, paging: Paging
) -> tuple[list[Row[*tuple[Any, ...]]], str | None]:
    """One page of a query on a table with `created_at` and `id`, and the next page's cursor."""
    created_at, row_id = table.c.created_at, table.c.id
    if paging.cursor:
        microseconds, last_id = paging.cursor.split("-")
        moment = literal(_EPOCH + int(microseconds) * _MICROSECOND, created_at.type)
        query = query.where(tuple_(created_at, row_id) < tuple_(moment, literal(last_id)))
    query = query.order_by(created_at.desc(), row_id.desc()).limit(paging.limit + 1)
    rows = list(connection.execute(query))
    if len(rows) <= paging.limit:
        return rows, None
    last = rows[-2]
    return rows[:-1], f"{(last.created_at - _EPOCH) // _MICROSECOND}-{last.id}"
