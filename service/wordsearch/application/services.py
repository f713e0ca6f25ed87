"""What one process keeps for as long as it serves."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

from wordsearch.application.batches import Batches
from wordsearch.application.pool import WorkPool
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
    pool: WorkPool
    batches: Batches
    toolkit: Toolkit

    @property
    def cache(self) -> Cache:
        return self.toolkit.cache


@contextmanager
def open_services(settings: Settings) -> Iterator[Services]:
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(settings.database_url)))
        with suppress(StorageUnavailable):  # solving needs no database, so start without it
            database.check()
        pool = stack.enter_context(closing(WorkPool()))
        toolkit = Toolkit(settings.dictionaries, settings.fonts, settings.max_axis)
        yield Services(settings, database, pool, Batches(database, pool.storage), toolkit)
