"""SQLite, set up so that any number of processes on one machine can share a file."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.dialects import sqlite

from wordsearch.storage.backend import (
    ENGINE_OPTIONS,
    WAIT_SECONDS,
    Backend,
    DriverRow,
    Outage,
    Query,
    UnusableDatabase,
)

_RETRY_SECONDS = 0.002


class SQLite(Backend):
    def __init__(self, url: URL, *, must_exist: bool) -> None:
        if url.host or url.query or url.database in (None, "", ":memory:"):
            raise UnusableDatabase(
                "SQLite needs a file: sqlite:///relative or sqlite:////absolute."
            )
        path = Path(str(url.database)).expanduser().absolute()
        if must_exist and not path.is_file():
            raise UnusableDatabase(f"There is no database at {path}.")
        _check_writable(path)
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": WAIT_SECONDS},
            **ENGINE_OPTIONS,
        )
        event.listen(self.engine, "connect", _configure)
        self._write_lock = _WriteLock(path.resolve())
        self._quick_reader = _SharedConnection(path)

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Connection]:
        # The connection is opened first, so that the file exists before its lock does.
        with (
            self.engine.connect() as connection,
            self._write_lock.held() if writes else nullcontext(),
            connection.begin(),
        ):
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection

    def read_at_once(self, query: Query, params: dict[str, str]) -> DriverRow | None:
        """With a write-ahead log, a reader never waits for a writer."""
        sql, constants = _compiled(query)
        if not self._quick_reader.lock.acquire(blocking=False):
            return None
        try:
            # Fetching every row ends the statement, which would otherwise hold up checkpoints.
            rows = self._quick_reader.connection().execute(sql, constants | params).fetchall()
        except sqlite3.Error:
            return None
        finally:
            self._quick_reader.lock.release()
        return rows[0] if rows else None

    def close(self) -> None:
        self._quick_reader.close()
        self._write_lock.close()
        super().close()


class _SharedConnection:
    """A bare connection that never waits for the file. Only the holder of `lock` may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def connection(self) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = sqlite3.connect(
                self.path, timeout=0, isolation_level=None, check_same_thread=False
            )
        return self._connection

    def close(self) -> None:
        with self.lock:
            if self._connection:
                self._connection.close()
            self._connection = None


class _WriteLock(_SharedConnection):
    """Lets one writer at a time, among all processes, commit and then run its checkpoint.

    SQLite releases its own write lock before the checkpoint that follows a commit. From 3.7.0 to
    3.51.2, a write that resets the log just then can be lost (the WAL-reset bug). This lock is
    held until the commit returns, so the two never overlap. It is taken whatever the version,
    since another process may have an older one.

    It is the lock of a second, empty database file: that works wherever SQLite does, and the
    system releases it when its holder is killed.
    """

    def __init__(self, database: Path) -> None:
        super().__init__(database.with_name(f"{database.name}-lock"))
        self._database = database

    @contextmanager
    def held(self) -> Iterator[None]:
        deadline = time.monotonic() + WAIT_SECONDS
        # Threads queue here, because polling for the file could starve one of them.
        if not self.lock.acquire(timeout=WAIT_SECONDS):
            raise Outage("it is locked")
        try:
            connection = self._lock_file(deadline)
            try:
                yield
            finally:
                connection.rollback()
        finally:
            self.lock.release()

    def _lock_file(self, deadline: float) -> sqlite3.Connection:
        try:
            if self._connection is None:
                self._create_file()
            connection = self.connection()
            _execute_when_free(connection, "PRAGMA journal_mode = OFF", deadline)
            _execute_when_free(connection, "BEGIN IMMEDIATE", deadline)
        except (sqlite3.Error, OSError) as error:
            raise Outage(f"{self.path.name}: {error}") from error
        return connection

    def _create_file(self) -> None:
        """With the database's owner and mode, so that a command run by root locks nobody out."""
        database = self._database.stat()
        with suppress(FileExistsError):
            self.path.touch(exist_ok=False)
            with suppress(OSError, AttributeError):  # Windows has no chown
                self.path.chmod(database.st_mode)
                os.chown(self.path, database.st_uid, database.st_gid)


@lru_cache(maxsize=32)
def _compiled(query: Query) -> tuple[str, dict[str, Any]]:
    compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params)


def _check_writable(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = error.strerror
        raise UnusableDatabase(f"The folder {path.parent} can't be made: {reason}.") from None
    if not os.access(path.parent, os.W_OK | os.X_OK):
        raise UnusableDatabase(f"The folder {path.parent} is not writable.")
    if path.is_dir() or (path.exists() and not os.access(path, os.R_OK | os.W_OK)):
        raise UnusableDatabase(f"{path} is not a writable file.")


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None  # we send BEGIN ourselves
    # When two processes switch a new file at once, SQLite fails one instead of having it wait.
    _execute_when_free(connection, "PRAGMA journal_mode = WAL", time.monotonic() + WAIT_SECONDS)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync leaves data in the drive's cache
    connection.execute("PRAGMA foreign_keys = ON")


def _execute_when_free(connection: sqlite3.Connection, sql: str, deadline: float) -> None:
    while True:
        try:
            connection.execute(sql).fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)
