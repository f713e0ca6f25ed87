"""A PostgreSQL connection that gives up on a server that has stopped answering.

A frozen server can't enforce its own statement timeout, and its kernel still acknowledges every
packet, so TCP's timeouts never fire either. Instead, a thread shuts down the socket of any call
that is overdue, and the waiting driver wakes up with a lost connection.
"""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self, cast

import psycopg

_CHECK_EVERY_SECONDS = 0.1


class WatchedConnection(psycopg.Connection[Any]):
    patience: float | None = None  # how many seconds a call may wait for the server

    @classmethod
    def open(cls, patience: float, **parameters: Any) -> Self:
        connection = cls.connect(cursor_factory=_WatchedCursor, **parameters)
        connection.patience = patience
        return connection

    def commit(self) -> None:
        with _watchdog.watching(self):
            super().commit()

    def rollback(self) -> None:
        with _watchdog.watching(self):
            super().rollback()


class _WatchedCursor(psycopg.Cursor[Any]):
    def execute(self, *arguments: Any, **options: Any) -> Self:
        with _watchdog.watching(cast("WatchedConnection", self.connection)):
            return super().execute(*arguments, **options)

    def executemany(self, *arguments: Any, **options: Any) -> None:
        with _watchdog.watching(cast("WatchedConnection", self.connection)):
            super().executemany(*arguments, **options)


class _Watchdog:
    def __init__(self) -> None:
        self._deadlines: dict[WatchedConnection, float] = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._watch, name="database-watchdog", daemon=True).start()

    @contextmanager
    def watching(self, connection: WatchedConnection) -> Iterator[None]:
        if connection.patience is None:
            yield
            return
        with self._lock:
            self._deadlines[connection] = time.monotonic() + connection.patience
        try:
            yield
        except psycopg.OperationalError as error:
            if connection in self._deadlines:
                raise
            raise psycopg.errors.ConnectionTimeout("the server has stopped answering") from error
        finally:
            with self._lock:
                self._deadlines.pop(connection, None)

    def _watch(self) -> None:
        while True:
            time.sleep(_CHECK_EVERY_SECONDS)
            with self._lock:
                for connection, deadline in list(self._deadlines.items()):
                    if deadline < time.monotonic():
                        del self._deadlines[connection]
                        _shut_down(connection)


_watchdog = _Watchdog()  # this module is imported only once a PostgreSQL database is opened


def _shut_down(connection: WatchedConnection) -> None:
    with suppress(psycopg.OperationalError, OSError):  # it was lost just now
        borrowed = socket.socket(fileno=connection.fileno())
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()  # closing it is the driver's job
