"""PostgreSQL, reached directly or through a pooler such as PgBouncer.

A pooler in transaction mode may give each transaction another server connection. So nothing is
kept in the session: there are no prepared statements, and each transaction sets its own timeouts.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from psycopg.errors import ConnectionTimeout, ReadOnlySqlTransaction
from sqlalchemy import URL, Connection, create_engine, event, exc
from sqlalchemy.engine import ExceptionContext

from wordsearch.storage.backend import ENGINE_OPTIONS, WAIT_SECONDS, Backend, Outage
from wordsearch.storage.watchdog import WatchedConnection

_CONNECT_SECONDS = 3
_ANSWER_SECONDS = WAIT_SECONDS + 0.5  # a server that is alive ends a slow statement before this
_PROBE_GRACE_SECONDS = 0.25
# The URL's own query overrides these.
_DEFAULT_PARAMETERS = {
    "application_name": "wordsearch",
    "client_encoding": "utf8",
    "connect_timeout": str(_CONNECT_SECONDS),
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "tcp_user_timeout": str(WAIT_SECONDS * 1000),
}
# The second keeps a replica that freezes from holding its row locks for good.
_SET_TIMEOUTS = (
    f"SET LOCAL statement_timeout = '{WAIT_SECONDS}s'; "
    "SET LOCAL idle_in_transaction_session_timeout = '120s'"
)


class Postgres(Backend):
    def __init__(self, url: URL) -> None:
        query = _DEFAULT_PARAMETERS | dict(url.query)
        # SQLAlchemy is stricter about lists of hosts and ports than libpq, so these bypass it.
        is_libpq_list = isinstance(query.get("host"), str) and "port" in query
        servers = {name: query.pop(name) for name in ("host", "port") if is_libpq_list}
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg", query=query),
            connect_args=servers | {"prepare_threshold": None},
            use_native_hstore=False,
            **ENGINE_OPTIONS,
        )
        event.listen(self.engine, "do_connect", _connect)
        event.listen(self.engine, "handle_error", self._note_error)
        self._is_reachable = True
        self._probe = threading.Lock()
        self._probe_started_at = 0.0

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Connection]:
        start = self._start if self._is_reachable else self._start_after_outage
        with start(writes) as connection:  # closing it rolls back what was not committed
            yield connection
            connection.commit()

    def _start_after_outage(self, writes: bool) -> Connection:
        """One caller at a time tries the server. While that hangs, the others fail at once."""
        waited = time.monotonic() - self._probe_started_at if self._probe.locked() else 0
        if not self._probe.acquire(timeout=max(_PROBE_GRACE_SECONDS - waited, 0)):
            raise Outage("it is still out of reach")
        try:
            if not self._is_reachable:
                self._probe_started_at = time.monotonic()
                return self._start(writes)
        finally:
            self._probe.release()
        return self._start(writes)

    def _start(self, writes: bool) -> Connection:
        """A connection in a new transaction. One that went stale in the pool is replaced."""
        try:
            return self._begin(writes)
        except exc.DBAPIError as error:
            if not error.connection_invalidated or isinstance(error.orig, ConnectionTimeout):
                raise
        return self._begin(writes)  # the pool has dropped all connections from before the loss

    def _begin(self, writes: bool) -> Connection:
        try:
            connection = self.engine.connect()
        except exc.OperationalError:
            self._is_reachable = False
            raise
        try:
            if not writes:
                connection.execution_options(isolation_level="REPEATABLE READ")
            # A pooler accepts connections even while its server is down. Only this tells.
            _set_patience(connection, _ANSWER_SECONDS if self._is_reachable else _CONNECT_SECONDS)
            connection.exec_driver_sql(_SET_TIMEOUTS)
            _set_patience(connection, _ANSWER_SECONDS)
        except BaseException:
            connection.close()
            raise
        self._is_reachable = True
        return connection

    def _note_error(self, context: ExceptionContext) -> None:
        error = context.original_exception
        if isinstance(error, ConnectionTimeout):
            self._is_reachable = False
        # After a failover or a full disk, only a new connection may be able to write again.
        if isinstance(error, ReadOnlySqlTransaction):
            context.is_disconnect = True


def lift_timeouts(connection: Connection) -> None:
    connection.exec_driver_sql(
        "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
    )
    _set_patience(connection, None)


def _connect(_dialect: Any, _record: Any, _args: Any, parameters: dict[str, Any]) -> Any:
    return WatchedConnection.open(_CONNECT_SECONDS, **parameters)


def _set_patience(connection: Connection, seconds: float | None) -> None:
    cast("WatchedConnection", connection.connection.driver_connection).patience = seconds
