"""`wordsearch book`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordsearch.cli.convert import add_print_flags, checked_output
from wordsearch.cli.files import STANDARD_STREAM, read_input, warn, working_on, write_output
from wordsearch.cli.flags import READING_FLAGS, Commands, add_field_flags, given
from wordsearch.cli.generate import RECIPE_FLAGS
from wordsearch.cli.terminal import graded_line, printable, progress_bar
from wordsearch.findings import Finding
from wordsearch.generator.recipe import Recipe
from wordsearch.limits import MAX_BOOK_BYTES
from wordsearch.printing.options import BookFormat

_FRONT_FLAGS: dict[str, dict[str, Any]] = {
    "title": {"metavar": "TEXT", "help": "for the title page"},
    "subtitle": {"metavar": "TEXT", "help": "for the title page"},
    "author": {"metavar": "TEXT", "help": "for the title page"},
    "copyright": {"metavar": "TEXT", "help": "the text of a copyright page"},
    "instructions": {
        "nargs": "?",
        "const": True,
        "metavar": "TEXT",
        "help": "add a page on how to play, with your own text or the built-in one",
    },
    "contents": {"action": "store_true", "help": "add a table of contents"},
}
# The columns of a spreadsheet give the words and titles, so the flags for those are left out.
_SHARED_FLAGS = {
    name: text
    for name, text in RECIPE_FLAGS.items()
    if name not in ("title", "dictionary", "word_list", "clues")
}


def add_commands(commands: Commands) -> None:
    book = commands.add_parser("book", help="print a book of puzzles")
    book.add_argument(
        "file",
        metavar="FILE",
        help="a spreadsheet with a column for each puzzle, JSON as for /v1/books, or - for "
        "standard input",
    )
    book.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        required=True,
        help="the .pdf to write, a .png of one page, or - for the PDF on standard output",
    )
    book.add_argument("--charset", **READING_FLAGS["charset"])
    front = book.add_argument_group("front matter")
    for name, flag in _FRONT_FLAGS.items():
        front.add_argument(f"--{name}", default=argparse.SUPPRESS, **flag)
    add_print_flags(book, for_books=True)
    add_field_flags(book, "generating from a spreadsheet", Recipe, _SHARED_FLAGS)
    book.set_defaults(run=_book)


def _book(arguments: argparse.Namespace) -> None:
    to = _output_format(arguments.output)
    with working_on(arguments.file) as (toolkit, limits):
        from wordsearch.schemas.book_files import BookFile
        from wordsearch.toolkit.books import book_size, print_book

        options, beside = checked_output(to, arguments).options(), given(arguments, _FRONT_FLAGS)
        if shared := given(arguments, _SHARED_FLAGS):
            beside["generate"] = shared
        data = read_input(arguments.file, MAX_BOOK_BYTES)
        book = BookFile(data, beside, replace(limits, charset=arguments.charset)).read()
        total = book_size(book.entries).puzzles
        faults: list[Finding] = []
        with progress_bar("Making puzzles", total, then="Drawing pages") as advance:
            printed = print_book(toolkit, book, to, options, advance, faults.extend)
        warn(arguments.file, printed.warnings)
        for finding in faults:
            print(graded_line(arguments.file, finding), file=sys.stderr)
        write_output(arguments.output, printed.content)
        if sys.stderr.isatty():
            print(f"Pages in the book: {printed.page_count:,}", file=sys.stderr)


def _output_format(name: str) -> BookFormat:
    """Any other suffix is refused, which also keeps a slip from overwriting the spreadsheet."""
    suffix = Path(name).suffix.lower()
    if name != STANDARD_STREAM and suffix not in (".pdf", ".png"):
        sys.exit(printable(f"{name}: Expected a name that ends in .pdf or .png."))
    return "png" if suffix == ".png" else "pdf"
