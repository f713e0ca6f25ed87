"""The commands around the service: `serve`, `compile` and `openapi`."""

import argparse
import json
import signal
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from wordsearch.cli.database import opened_database
from wordsearch.cli.files import COMPILING, settings_or_exit
from wordsearch.cli.flags import Commands, between

if TYPE_CHECKING:
    from wordsearch.settings import Settings


def add_commands(commands: Commands) -> None:
    default = "default: %(default)s"
    serve = commands.add_parser("serve", help="run the service")
    serve.add_argument("--host", default="127.0.0.1", help=default)
    serve.add_argument("--port", type=between(0, 65_535), default=8000, help=default)
    serve.add_argument("--workers", type=between(1, 256), default=1, help=f"processes; {default}")
    serve.set_defaults(run=_serve)

    commands.add_parser("compile", help="compile the kernels now").set_defaults(run=_compile)
    commands.add_parser("openapi", help="print the HTTP contract").set_defaults(run=_openapi)


def _serve(arguments: argparse.Namespace) -> None:
    # Uvicorn finishes its requests first, and then passes the signal on to this.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    import structlog

    import wordsearch.application.warmup  # noqa: F401  (so that every kernel is known)
    from wordsearch.api.server import serve
    from wordsearch.kernel import needs_compiling
    from wordsearch.logs import configure_logs
    from wordsearch.storage.database import Outage

    settings = settings_or_exit()
    configure_logs(settings.log_level)
    with opened_database(settings.database_url) as database, suppress(Outage):
        database.migrate()  # if it is down, the workers will keep trying
    if needs_compiling():
        structlog.get_logger().info(COMPILING)
        _compile_in_another_process()
    _check_dictionaries(settings)
    serve(settings, arguments.host, arguments.port, arguments.workers)


def _compile(_arguments: argparse.Namespace) -> None:
    from wordsearch.application.warmup import warm_up
    from wordsearch.kernel import needs_compiling

    if needs_compiling():
        print(COMPILING, file=sys.stderr)
    warm_up()


def _openapi(_arguments: argparse.Namespace) -> None:
    from wordsearch.api.app import create_app
    from wordsearch.settings import Settings

    print(json.dumps(create_app(Settings.model_construct()).openapi(), indent=2))


def _compile_in_another_process() -> None:
    """The compiler never gives its memory back. Should this fail, a worker compiles, and logs."""
    command = [sys.executable, "-P", "-m", "wordsearch", "compile"]
    subprocess.run(command, stderr=subprocess.DEVNULL, check=False)


def _check_dictionaries(settings: "Settings") -> None:
    """Now, since a worker that failed to start could only log a traceback."""
    from wordsearch.words.dictionaries import UnusableDictionary, in_folder

    try:
        if settings.dictionaries:
            in_folder(settings.dictionaries)
    except UnusableDictionary as error:
        sys.exit(f"WORDSEARCH_DICTIONARIES: {error}")
