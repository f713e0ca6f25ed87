"""Transactions, on a database that may be down at any time, the start included."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import structlog
from sqlalchemy import Connection, exc, select

from wordsearch.errors import StorageUnavailable
from wordsearch.storage.engines import WAIT_SECONDS, UnusableDatabase, open_engine
from wordsearch.storage.migrate import is_current, upgrade

_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
_log = structlog.get_logger()


class Outage(StorageUnavailable):
    """Callers learn only that they may try again; `reason` is for the operator."""

    def __init__(self, reason: str) -> None:
        super().__init__("The database can't be used now. Try again soon.")
        self.reason = reason


class Database:
    """Brings itself up to this release's schema before its first transaction."""

    def __init__(self, url: str) -> None:
        self._engine = open_engine(url)
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        self._is_migrated = False
        self._was_reachable = True
        self._probe = threading.Lock()
        self._sqlite_writer = threading.Lock()  # SQLite's own wait polls, and can starve a writer

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction whose statements all see the same moment."""
        return self._use(writes=False)

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that is on disk when the block ends.

        In SQLite it holds the write lock throughout. For PostgreSQL, select a row that is about
        to be edited `with_for_update()`.
        """
        return self._use(writes=True)

    def check(self) -> None:
        """Raise StorageUnavailable unless the database answers."""
        with self.reading() as connection:
            connection.execute(select(1))

    def migrate(self) -> None:
        """Safe beside other processes that do the same. Raises Outage or UnusableDatabase."""
        try:
            with self._transaction(writes=False) as connection:
                self._is_migrated = is_current(connection)
            if not self._is_migrated:
                with self._transaction(writes=True) as connection:
                    upgrade(connection)
                self._is_migrated = True
        except exc.DatabaseError as error:
            raise UnusableDatabase(f"The tables can't be set up: {_reason(error)}.") from error

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _use(self, *, writes: bool) -> Iterator[Connection]:
        try:
            if not self._is_migrated:
                self.migrate()
            with self._transaction(writes=writes) as connection:
                yield connection
        except (Outage, UnusableDatabase) as error:
            outage = error if isinstance(error, Outage) else Outage(str(error))
            _log.warning("storage_unavailable", reason=outage.reason)
            raise outage from error.__cause__

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[Connection]:
        try:
            with ExitStack() as stack:
                if self._is_sqlite and writes:
                    stack.enter_context(_holding(self._sqlite_writer, WAIT_SECONDS, "it is locked"))
                connection = stack.enter_context(self._connect())
                if not self._is_sqlite and not writes:
                    connection.execution_options(isolation_level="REPEATABLE READ")
                stack.enter_context(connection.begin())
                if self._is_sqlite:
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield connection
        except _OUTAGES as error:
            # SQLite's driver calls a faulty statement operational too, but waiting won't mend it.
            if getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_ERROR":
                raise
            raise Outage(_reason(error)) from error

    def _connect(self) -> Connection:
        """After a failure one caller at a time tries again, so timeouts don't queue up."""
        with ExitStack() as stack:
            if not self._was_reachable:
                stack.enter_context(_holding(self._probe, 0.1, "it is still out of reach"))
            try:
                connection = self._engine.connect()
            except exc.OperationalError:
                self._was_reachable = False
                raise
            self._was_reachable = True
            return connection


@contextmanager
def _holding(lock: threading.Lock, wait_seconds: float, reason: str) -> Iterator[None]:
    if not lock.acquire(timeout=wait_seconds):
        raise Outage(reason)
    try:
        yield
    finally:
        lock.release()


def _reason(error: exc.SQLAlchemyError) -> str:
    """The driver's first line: later ones can quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
