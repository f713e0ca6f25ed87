"""The work of a spawned process, apart from the tests so that it imports little."""

from contextlib import closing

import alembic.command  # noqa: F401  # now, so that all reach the database together

from wordsearch.storage.database import Database


def migrate_each(urls, start):
    try:
        for url in urls:
            start.wait()
            with closing(Database(url)) as database:
                database.migrate()
    except BaseException:
        start.abort()
        raise
