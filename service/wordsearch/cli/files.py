"""What the commands that work on files have in common: settings, input, output and refusals."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from wordsearch.cli.flags import READING_FLAGS, given
from wordsearch.cli.terminal import finding_line, printable
from wordsearch.errors import WordsearchError
from wordsearch.findings import Finding

if TYPE_CHECKING:
    from wordsearch.formats.options import ReadingOptions
    from wordsearch.formats.reader import Files
    from wordsearch.settings import Settings
    from wordsearch.toolkit import Toolkit

STANDARD_STREAM = "-"
COMPILING = "Compiling the kernels. This is done once, and takes a while."

_SETTINGS_USED = ("WORDSEARCH_MAX_", "WORDSEARCH_DICTIONARIES", "WORDSEARCH_FONTS")


def settings_or_exit() -> "Settings":
    from wordsearch.settings import BadSettings, read_settings

    try:
        return read_settings()
    except BadSettings as error:
        sys.exit(str(error))


@contextmanager
def working_on(name: str, words: str | None = None) -> Iterator[tuple["Toolkit", "ReadingOptions"]]:
    """The toolkit and the limits for reading. A refusal ends the command, with `name` before it."""
    gc.disable()  # importing makes many objects and no garbage, and collecting takes a tenth of it
    from wordsearch.formats.options import DEFAULT_OPTIONS
    from wordsearch.kernel import on_first_compile
    from wordsearch.toolkit import Toolkit
    from wordsearch.words.dictionaries import UnusableDictionary

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for a console that is not UTF-8
    # Reading settings imports pydantic, which takes as long as solving.
    is_set_up = any(variable.upper().startswith(_SETTINGS_USED) for variable in os.environ)
    settings = settings_or_exit() if is_set_up else None
    try:
        if settings:
            toolkit = Toolkit(settings.dictionaries, settings.fonts, settings.max_axis)
        else:
            toolkit = Toolkit()
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
        with on_first_compile(lambda: print(COMPILING, file=sys.stderr)):
            yield toolkit, settings.reading_options() if settings else DEFAULT_OPTIONS
    except UnusableDictionary as error:
        sys.exit(f"WORDSEARCH_DICTIONARIES: {error}")
    except WordsearchError as refusal:
        lines = [finding_line(name, finding, words) for finding in refusal.findings]
        sys.exit("\n".join(lines) or printable(f"{name}: {refusal.detail}"))
    finally:
        gc.freeze()  # or Python would look through all of Numba's objects before it exits


def warn(name: str, warnings: Iterable[Finding], words: str | None = None) -> None:
    for finding in warnings:
        print(finding_line(name, finding, words, is_warning=True), file=sys.stderr)


def puzzle_files(name: str, arguments: argparse.Namespace, limits: "ReadingOptions") -> "Files":
    """The named file, with the word list and the reading options of the command line."""
    from wordsearch.formats.reader import largest_file

    shared = shared_files(arguments, limits)
    return replace(shared, data=read_input(name, largest_file(shared.options)))


def shared_files(arguments: argparse.Namespace, limits: "ReadingOptions") -> "Files":
    """The word list and the reading options of the command line, with no puzzle yet."""
    from wordsearch.formats.reader import Files, largest_file

    flags = given(arguments, READING_FLAGS)
    if flags.keys() & {"format", "language"}:  # argparse has checked the rest, without pydantic
        from wordsearch.schemas.checking import validated
        from wordsearch.schemas.puzzles import ReadingQuery

        validated(ReadingQuery, flags, "query")
    options = replace(limits, **flags)
    words = read_input(arguments.words, largest_file(options)) if arguments.words else None
    return Files(b"", options, words, options.charset)


def read_input(name: str, max_bytes: int) -> bytes:
    """The bytes of a file or of standard input."""
    from wordsearch.toolkit.paths import read_at_most

    if name == STANDARD_STREAM:
        return read_at_most(sys.stdin.buffer, max_bytes)
    with Path(name).open("rb") as file:
        return read_at_most(file, max_bytes)


def write_output(name: str, content: bytes) -> None:
    if name != STANDARD_STREAM:
        Path(name).write_bytes(content)
    elif sys.stdout.isatty():
        sys.exit("A file is not written to the terminal; name it with -o, or use a pipe.")
    else:
        sys.stdout.buffer.write(content)


def print_json(content: bytes) -> None:
    """JSON leaves some control characters as they are, so a terminal gets them as escapes."""
    if sys.stdout.isatty():
        print(json.dumps(json.loads(content)))
    else:
        sys.stdout.buffer.write(content + b"\n")
