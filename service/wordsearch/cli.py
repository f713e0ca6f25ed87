"""The `wordsearch` command. The web layer is imported only by the commands that need it."""

import argparse
import json
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta

import structlog

from wordsearch import __version__
from wordsearch.kernel import can_share_code, needs_compiling
from wordsearch.logs import configure_logs
from wordsearch.settings import BadSettings, Settings, read_settings
from wordsearch.storage.database import Database, Outage
from wordsearch.storage.engines import UnusableDatabase, lift_time_limit
from wordsearch.storage.migrate import REVISIONS

_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_COMPILING = "Compiling the kernels. This is done once, and takes a while."


def main() -> None:
    arguments = _parser().parse_args()
    try:
        arguments.run(arguments)
    except BadSettings as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordsearch",
        description="The word search service. Its settings are WORDSEARCH_* variables.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    default = "default: %(default)s"

    serve = commands.add_parser("serve", help="run the service")
    serve.add_argument("--host", default="127.0.0.1", help=default)
    serve.add_argument("--port", type=_between(0, 65_535), default=8000, help=default)
    serve.add_argument("--workers", type=_between(1, 256), default=1, help=f"processes; {default}")
    serve.set_defaults(run=_serve)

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

    commands.add_parser("compile", help="compile the kernels now").set_defaults(run=_compile)
    commands.add_parser("openapi", help="print the HTTP contract").set_defaults(run=_openapi)
    return parser


def _serve(arguments: argparse.Namespace) -> None:
    # Uvicorn finishes its requests first, and then passes the signal on to this.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    import wordsearch.application.warmup  # noqa: F401  (so that every kernel is known)
    from wordsearch.api.server import serve

    settings = read_settings()
    configure_logs(settings.log_level)
    with _database(settings) as database, suppress(Outage):  # the workers will keep trying
        database.migrate()
    if needs_compiling():
        structlog.get_logger().info(_COMPILING)
        if can_share_code():
            _compile_in_another_process()
    _check_dictionaries(settings)
    serve(settings, arguments.host, arguments.port, arguments.workers)


def _migrate(_arguments: argparse.Namespace) -> None:
    with _database(read_settings()) as database:
        database.migrate()
    print(f"The database has schema {REVISIONS[-1]}.")


def _prune(arguments: argparse.Namespace) -> None:
    from wordsearch.storage import games, rover_searches
    from wordsearch.storage.schema import now

    before = now() - arguments.older_than
    with _database(read_settings()) as database:
        database.migrate()
        for name, repository in {"Games": games, "Searches": rover_searches}.items():
            with database.writing() as connection:
                lift_time_limit(connection)
                count = repository.prune(connection, before)
            print(f"{name} deleted: {count:,}")


def _compile(_arguments: argparse.Namespace) -> None:
    from wordsearch.application.warmup import warm_up

    if needs_compiling():
        print(_COMPILING, file=sys.stderr)
    warm_up()


def _openapi(_arguments: argparse.Namespace) -> None:
    from wordsearch.api.app import create_app

    print(json.dumps(create_app(Settings.model_construct()).openapi(), indent=2))


def _compile_in_another_process() -> None:
    """The compiler never gives its memory back. Should this fail, a worker compiles, and logs."""
    command = [sys.executable, "-P", "-m", "wordsearch", "compile"]
    subprocess.run(command, stderr=subprocess.DEVNULL, check=False)


def _check_dictionaries(settings: Settings) -> None:
    """Now, since a worker that failed to start could only log a traceback."""
    from wordsearch.words.dictionaries import UnusableDictionary, in_folder

    try:
        if settings.dictionaries:
            in_folder(settings.dictionaries)
    except UnusableDictionary as error:
        sys.exit(f"WORDSEARCH_DICTIONARIES: {error}")


@contextmanager
def _database(settings: Settings) -> Iterator[Database]:
    """The database. If it fails, the command ends with one line."""
    try:
        with closing(Database(settings.database_url)) as database:
            yield database
    except UnusableDatabase as error:
        sys.exit(f"WORDSEARCH_DATABASE_URL: {error}")
    except Outage as error:
        sys.exit(f"WORDSEARCH_DATABASE_URL: The database can't be used: {error.reason}.")


def _between(lowest: int, highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"expected a number from {lowest} to {highest}")
        return int(text)

    return number


def _age(text: str) -> timedelta:
    if not (match := re.fullmatch(r"(\d{1,4})([mhdw])", text)):
        raise argparse.ArgumentTypeError("expected up to four digits and m, h, d or w, such as 30d")
    return timedelta(**{_UNITS[match[2]]: int(match[1])})
