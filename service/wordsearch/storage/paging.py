"""Lists of stored things, newest first.

A cursor is the time and id of the last row shown, not a count of rows, so that no row is skipped
or repeated when others are added or deleted between two pages.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, Table, literal, tuple_

AnyQuery = Select[*tuple[Any, ...]]
AnyRow = Row[*tuple[Any, ...]]

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)

CURSOR_PATTERN = r"^[0-9]{1,17}-[0-9a-f]{32}$"


@dataclass(frozen=True, slots=True)
class Paging:
    limit: int
    cursor: str | None = None  # matches CURSOR_PATTERN


def newest_first(
    connection: Connection, query: AnyQuery, table: Table, paging: Paging
) -> tuple[list[AnyRow], str | None]:
    """One page of a query on a table with `created_at` and `id`, and the next page's cursor."""
    query = from_cursor(query, table.c.created_at, table.c.id, paging)
    return cut_page(connection.execute(query).all(), paging)


def from_cursor(
    query: AnyQuery, time: ColumnElement[datetime], row_id: ColumnElement[str], paging: Paging
) -> AnyQuery:
    """The query for a page's rows and one more, which tells that there is a next page."""
    if paging.cursor:
        microseconds, last_id = paging.cursor.split("-")
        last_time = literal(_EPOCH + int(microseconds) * _MICROSECOND, time.type)
        query = query.where(tuple_(time, row_id) < tuple_(last_time, literal(last_id)))
    return query.order_by(time.desc(), row_id.desc()).limit(paging.limit + 1)


def cut_page(
    rows: Sequence[AnyRow], paging: Paging, time_column: str = "created_at"
) -> tuple[list[AnyRow], str | None]:
    """The rows that belong on the page, and the next page's cursor."""
    page = list(rows[: paging.limit])
    if len(rows) <= paging.limit:
        return page, None
    last_time = getattr(page[-1], time_column)
    return page, f"{(last_time - _EPOCH) // _MICROSECOND}-{page[-1].id}"
