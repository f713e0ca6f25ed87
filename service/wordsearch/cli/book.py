"""`wordsearch book`."""

import argparse

from wordsearch.cli.convert import add_print_flags, print_options
from wordsearch.cli.files import read_input, working_on, write_output
from wordsearch.cli.flags import Commands
from wordsearch.limits import MAX_BOOK_BYTES


def add_commands(commands: Commands) -> None:
    book = commands.add_parser("book", help="print a book of puzzles")
    book.add_argument("file", metavar="FILE", help="a body of /v1/books, or - for standard input")
    book.add_argument("-o", "--output", metavar="FILE", required=True, help="the PDF to write")
    add_print_flags(book)
    book.set_defaults(run=_book)


def _book(arguments: argparse.Namespace) -> None:
    with working_on(arguments.file) as (toolkit, _):
        from wordsearch.api.exports.books import read_book
        from wordsearch.toolkit.exporting import book

        title, entries = read_book(read_input(arguments.file, MAX_BOOK_BYTES), toolkit.max_axis)
        write_output(arguments.output, book(toolkit, title, entries, print_options(arguments)))
