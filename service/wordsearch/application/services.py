"""What one process keeps for as long as it serves."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

from wordsearch.application.cache import Cache
from wordsearch.application.dictionaries import Dictionaries
from wordsearch.application.pool import WorkPool
from wordsearch.errors import StorageUnavailable
from wordsearch.limits import MIB
from wordsearch.settings import Settings
from wordsearch.storage.database import Database

DEFAULT_OWNER = "default"  # owns what is stored while there are no keys
_CACHE_BYTES = 256 * MIB


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    database: Database
    pool: WorkPool
    cache: Cache
    dictionaries: Dictionaries


@contextmanager
def open_services(settings: Settings) -> Iterator[Services]:
    with ExitStack() as stack:
        database = stack.enter_context(closing(Database(settings.database_url)))
        with suppress(StorageUnavailable):  # solving needs no database, so start without it
            database.check()
        pool = stack.enter_context(closing(WorkPool()))
        cache = Cache(_CACHE_BYTES)
        yield Services(settings, database, pool, cache, Dictionaries(settings.dictionaries, cache))
