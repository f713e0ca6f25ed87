"""Transactions, on a database that may be down at any time, the start included."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import structlog
from sqlalchemy import Connection, exc, select

from wordsearch.storage.backend import DriverRow, Query, UnusableDatabase
from wordsearch.storage.backend import Outage as Outage
from wordsearch.storage.engines import open_backend
from wordsearch.storage.migrate import has_schema, is_current, upgrade

_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
_log = structlog.get_logger()


class Database:
    """Brings itself up to this release's schema before its first transaction."""

    def __init__(self, url: str, *, must_exist: bool = False) -> None:
        """`must_exist` refuses one that the service has never used, as after a slip in the URL."""
        self._backend = open_backend(url, must_exist=must_exist)
        self._must_exist = must_exist
        self._is_migrated = False
        self.has_one_writer = self._backend.engine.dialect.name == "sqlite"

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction whose statements all see the same moment."""
        return self._use(writes=False)

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that is on disk when the block ends.

        In SQLite it holds the write lock throughout. For PostgreSQL, select a row that is about
        to be edited `with_for_update()`.
        """
        return self._use(writes=True)

    def read_at_once(self, query: Query, **params: str) -> DriverRow | None:
        """The first row of a lookup by key, quickly enough to be called on the event loop.

        None means that there is no such row, or that it can't be had without waiting, as is
        always so on PostgreSQL: ask again in a transaction. Values come as the driver gives them.
        Keep `query` in a constant, so that it is compiled only once.
        """
        return self._backend.read_at_once(query, params) if self._is_migrated else None

    def check(self) -> None:
        """Raise StorageUnavailable unless the database answers."""
        with self.reading() as connection:
            connection.execute(select(1))

    def migrate(self) -> None:
        """Safe beside other processes that do the same. Raises Outage or UnusableDatabase."""
        try:
            with self._transaction(writes=False) as connection:
                if self._must_exist and not has_schema(connection):
                    raise UnusableDatabase("The database has no tables of this service.")
                self._is_migrated = is_current(connection)
            if not self._is_migrated:
                with self._transaction(writes=True) as connection:
                    upgrade(connection)
                self._is_migrated = True
        except exc.DatabaseError as error:
            raise UnusableDatabase(f"The tables can't be set up: {_reason(error)}.") from error

    def close(self) -> None:
        self._backend.close()

    @contextmanager
    def _use(self, *, writes: bool) -> Iterator[Connection]:
        try:
            if not self._is_migrated:
                self._migrate_or_report_outage()
            with self._transaction(writes=writes) as connection:
                yield connection
        except Outage as outage:
            _log.warning("storage_unavailable", reason=outage.reason)
            raise

    def _migrate_or_report_outage(self) -> None:
        """The operator may yet mend the database, so a running service keeps trying."""
        try:
            self.migrate()
        except UnusableDatabase as error:
            raise Outage(str(error)) from error.__cause__

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[Connection]:
        try:
            with self._backend.transaction(writes=writes) as connection:
                yield connection
        except _OUTAGES as error:
            # SQLite's driver calls a faulty statement operational too, but waiting won't mend it.
            if getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_ERROR":
                raise
            raise Outage(_reason(error)) from error


def _reason(error: exc.SQLAlchemyError) -> str:
    """The driver's first line: later ones can quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
