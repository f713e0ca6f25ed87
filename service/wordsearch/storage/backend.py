"""What SQLite and PostgreSQL must each provide, and the two ways in which a database fails."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import Connection, Engine, Select

from wordsearch.errors import StorageUnavailable

Query = Select[*tuple[Any, ...]]
DriverRow = tuple[Any, ...]

WAIT_SECONDS = 10  # for a lock, a statement or a free connection
ENGINE_OPTIONS = {
    "pool_size": 10,
    "max_overflow": 10,
    "pool_timeout": WAIT_SECONDS,
    "hide_parameters": True,  # users' data stays out of error messages
}


class UnusableDatabase(Exception):
    """A fault that waiting won't mend. Its message is one line for the operator."""


class Outage(StorageUnavailable):
    """A fault that may pass. Callers are only told to try again; `reason` is for the operator."""

    def __init__(self, reason: str) -> None:
        super().__init__("The database can't be used now. Try again soon.")
        self.reason = reason


class Backend(ABC):
    """One kind of database. Making one does not connect yet."""

    engine: Engine

    @abstractmethod
    def transaction(self, *, writes: bool) -> AbstractContextManager[Connection]:
        """Commits when the block ends, or rolls back if it raises."""

    def read_at_once(self, query: Query, params: dict[str, str]) -> DriverRow | None:
        """The query's first row, if it can be had without any waiting. Otherwise None."""
        return None

    def close(self) -> None:
        """Close the idle connections. A later transaction opens new ones."""
        self.engine.dispose()
