"""The commands that look after the database: `migrate`, `prune` and `copy`."""

import argparse
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from wordsearch.cli.files import settings_or_exit
from wordsearch.cli.flags import Commands

if TYPE_CHECKING:
    from sqlalchemy import Table

    from wordsearch.storage.database import Database

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def add_commands(commands: Commands) -> None:
    commands.add_parser("migrate", help="create or upgrade the tables").set_defaults(run=_migrate)

    prune = commands.add_parser("prune", help="delete unused games, searches and temporary puzzles")
    prune.add_argument(
        "--older-than",
        type=_age,
        required=True,
        metavar="AGE",
        help="time since the last use, such as 90m, 12h, 30d or 8w",
    )
    prune.set_defaults(run=_prune)

    copy = commands.add_parser(
        "copy",
        help="copy all that is stored to an empty database",
        description="Copy all that WORDSEARCH_DATABASE_URL holds to an empty database, with the "
        "same ids. Stop the service first: what it stores during the copy is left behind.",
    )
    copy.add_argument(
        "--to", required=True, metavar="URL", help="sqlite:///PATH or postgresql://USER@HOST/NAME"
    )
    copy.set_defaults(run=_copy)


def _migrate(_arguments: argparse.Namespace) -> None:
    from wordsearch.storage.migrate import REVISIONS

    with opened_database(settings_or_exit().database_url) as database:
        database.migrate()
    print(f"The database has schema {REVISIONS[-1]}.")


def _prune(arguments: argparse.Namespace) -> None:
    from wordsearch.storage.pruning import prune
    from wordsearch.storage.schema import now

    with opened_database(settings_or_exit().database_url, must_exist=True) as database:
        database.migrate()
        for name, count in prune(database, now() - arguments.older_than):
            print(f"{name} deleted: {count:,}")


def _copy(arguments: argparse.Namespace) -> None:
    from wordsearch.storage import copy

    url = settings_or_exit().database_url
    with opened_database(url, must_exist=True) as source:
        source.migrate()  # before the target is opened, which would make its file

    def batches() -> Generator[tuple["Table", copy.Batch], None, None]:
        # Opened in here, so that each failure is blamed on the right one of the two databases.
        with opened_database(url) as source, source.reading() as connection:
            yield from copy.read_all(connection)

    with opened_database(arguments.to, "--to") as target, closing(batches()) as rows:
        target.migrate()
        with target.writing() as connection:
            counts = copy.write_all(connection, rows)
    for table, count in counts.items():
        print(f"{table}: {count:,} copied")


@contextmanager
def opened_database(
    url: str, origin: str = "WORDSEARCH_DATABASE_URL", *, must_exist: bool = False
) -> Iterator["Database"]:
    """If it fails, the command ends with one line, which names where the URL came from."""
    from wordsearch.storage.backend import Outage, UnusableDatabase
    from wordsearch.storage.database import Database

    try:
        with closing(Database(url, must_exist=must_exist)) as database:
            yield database
    except UnusableDatabase as error:
        sys.exit(f"{origin}: {error}")
    except Outage as error:
        sys.exit(f"{origin}: The database can't be used: {error.reason}.")


def _age(text: str) -> timedelta:
    if not (match := re.fullmatch(r"(\d{1,4})([mhdw])", text)):
        raise argparse.ArgumentTypeError("expected up to four digits and m, h, d or w, such as 30d")
    return timedelta(**{_UNITS[match[2]]: int(match[1])})
