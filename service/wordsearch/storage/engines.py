"""From the operator's URL to an engine, set up for SQLite or for PostgreSQL."""

import os
import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlalchemy.engine import ExceptionContext

WAIT_SECONDS = 10  # for a lock, a statement or a free connection

_EXPECTED = "expected sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"
_READ_ONLY = "25006"  # PostgreSQL's code for a write that it refuses
_POOL = {"pool_size": 10, "max_overflow": 10, "pool_timeout": WAIT_SECONDS}
# The URL's own query overrides these.
_POSTGRES_DEFAULTS = {
    "application_name": "wordsearch",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "tcp_user_timeout": str(WAIT_SECONDS * 1000),
}


class UnusableDatabase(Exception):
    """A fault that waiting won't mend. Its message is one line for the operator."""


def open_engine(address: str) -> Engine:
    """An engine that has not connected yet. No error shows the URL, which may hold a password."""
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        raise UnusableDatabase(f"This is not a database URL; {_EXPECTED}.") from None
    if url.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
        return _open_postgres(url)
    if url.drivername != "sqlite":
        raise UnusableDatabase(f"The scheme {url.drivername} is unknown; {_EXPECTED}.")
    return _open_sqlite(url)


def lift_time_limit(connection: Connection) -> None:
    """Let this transaction's statements take as long as they need."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")


def _open_postgres(url: URL) -> Engine:
    if "@" in (url.host or ""):  # the rest of the password would be logged as a host name
        raise UnusableDatabase("An @ in the password must be written %40.")
    url = url.set(drivername="postgresql+psycopg", query=_POSTGRES_DEFAULTS | dict(url.query))
    try:
        engine = create_engine(url, pool_pre_ping=True, hide_parameters=True, **_POOL)
    except ImportError:
        raise UnusableDatabase(
            "PostgreSQL needs psycopg; install wordsearch with the extra [postgres]."
        ) from None
    event.listen(engine, "connect", _configure_postgres)
    event.listen(engine, "handle_error", _reconnect_if_read_only)
    return engine


def _configure_postgres(connection: Any, _record: Any) -> None:
    connection.execute(f"SET statement_timeout = '{WAIT_SECONDS}s'")
    # A replica that freezes must not keep its row locks for good.
    connection.execute("SET idle_in_transaction_session_timeout = '120s'")
    connection.commit()


def _reconnect_if_read_only(context: ExceptionContext) -> None:
    """After a failover or a full disk, only a new connection may be able to write again."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def _open_sqlite(url: URL) -> Engine:
    if url.host or url.query or url.database in (None, "", ":memory:"):
        raise UnusableDatabase("SQLite needs a file: sqlite:///relative or sqlite:////absolute.")
    path = Path(str(url.database)).expanduser().absolute()
    _check_writable(path)
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        hide_parameters=True,
        connect_args={"timeout": WAIT_SECONDS},
        **_POOL,
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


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


def _configure_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None  # we send BEGIN ourselves
    _use_write_ahead_log(connection)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """When two processes switch a new file at once, SQLite fails one instead of having it wait."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
