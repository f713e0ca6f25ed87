"""The `wordsearch` command.

Each module here adds its commands to the parser. They import the toolkit, the database or the web
layer only when a command runs, so that `--help` is instant and no command loads more than it needs.
"""

import argparse
import os
import signal
import sys

from wordsearch import __version__
from wordsearch.cli import book, check, convert, database, generate, serve, solve
from wordsearch.cli.terminal import printable


def main() -> None:
    arguments = build_parser().parse_args()
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # as when the output goes to `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(printable(f"{error.filename}: {error.strerror}."))


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordsearch",
        description="Solve, check, generate and print word search puzzles, or run the service. "
        "Its settings are WORDSEARCH_* variables.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (solve, check, generate, convert, book, serve, database):
        module.add_commands(commands)
    return parser
