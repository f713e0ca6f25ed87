"""What one process keeps for as long as it serves."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass

from sqlalchemy import Connection

from wordsearch.application.batches import Batches
from wordsearch.application.lanes import Lanes
from wordsearch.application.turns import Caller
from wordsearch.errors import StorageUnavailable
from wordsearch.settings import Settings
from wordsearch.storage.database import Database
from wordsearch.toolkit import Toolkit
from wordsearch.toolkit.cache import Cache

DEFAULT_OWNER = "default"  # owns what is stored while there are no keys


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    database: Database
    lanes: Lanes
    batches: Batches
    toolkit: Toolkit

    @property
    def cache(self) -> Cache:
        return self.toolkit.cache

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction, in the database's lane. Enter no other lane before it has ended."""
        self.lanes.enter_for_database()
        return self.database.reading()

    @contextmanager
    def writing(self, locking: Hashable = None) -> Iterator[Connection]:
        """The same for writing. Those that will lock the same resource wait outside the lane."""
        resource = self.database if self.database.has_one_writer else locking
        with self.lanes.alone_with(resource) if resource else nullcontext():
            self.lanes.enter_for_database()
            with self.database.writing() as connection:
                yield connection
        Caller.current().has_written = True

    def check_database(self) -> None:
        """Raise StorageUnavailable unless the database answers."""
        self.lanes.enter_for_database()
        self.database.check()


@contextmanager
def open_services(settings: Settings) -> Iterator[Services]:
    with closing(Database(settings.database_url)) as database, closing(Lanes()) as lanes:
        with suppress(StorageUnavailable):  # solving needs no database, so start without it
            database.check()
        toolkit = Toolkit(settings.dictionaries, settings.fonts, settings.max_axis)
        yield Services(settings, database, lanes, Batches(lanes), toolkit)
