"""The commands that look after the database: `migrate` and `prune`."""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from wordsearch.cli.files import settings_or_exit
from wordsearch.cli.flags import Commands

if TYPE_CHECKING:
    from wordsearch.settings import Settings
    from wordsearch.storage.database import Database

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def add_commands(commands: Commands) -> None:
    commands.add_parser("migrate", help="create or upgrade the tables").set_defaults(run=_migrate)

    prune = commands.add_parser("prune", help="delete games and searches that are no longer used")
    prune.add_argument(
        "--older-than",
        type=_age,
        required=True,
        metavar="AGE",
        help="time since the last use, such as 90m, 12h, 30d or 8w",
    )
    prune.set_defaults(run=_prune)


def _migrate(_arguments: argparse.Namespace) -> None:
    from wordsearch.storage.migrate import REVISIONS

    with opened_database(settings_or_exit()) as database:
        database.migrate()
    print(f"The database has schema {REVISIONS[-1]}.")


def _prune(arguments: argparse.Namespace) -> None:
    from wordsearch.storage import games, rover_searches
    from wordsearch.storage.engines import lift_time_limit
    from wordsearch.storage.schema import now

    before = now() - arguments.older_than
    with opened_database(settings_or_exit()) as database:
        database.migrate()
        for name, repository in {"Games": games, "Searches": rover_searches}.items():
            with database.writing() as connection:
                lift_time_limit(connection)
                count = repository.prune(connection, before)
            print(f"{name} deleted: {count:,}")


@contextmanager
def opened_database(settings: "Settings") -> Iterator["Database"]:
    """The database. If it fails, the command ends with one line."""
    from wordsearch.storage.database import Database, Outage
    from wordsearch.storage.engines import UnusableDatabase

    try:
        with closing(Database(settings.database_url)) as database:
            yield database
    except UnusableDatabase as error:
        sys.exit(f"WORDSEARCH_DATABASE_URL: {error}")
    except Outage as error:
        sys.exit(f"WORDSEARCH_DATABASE_URL: The database can't be used: {error.reason}.")


def _age(text: str) -> timedelta:
    if not (match := re.fullmatch(r"(\d{1,4})([mhdw])", text)):
        raise argparse.ArgumentTypeError("expected up to four digits and m, h, d or w, such as 30d")
    return timedelta(**{_UNITS[match[2]]: int(match[1])})
