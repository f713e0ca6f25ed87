"""`wordsearch convert`, and the flags of every command that writes a puzzle to a file."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from wordsearch.cli.files import puzzle_files, warn, working_on, write_output
from wordsearch.cli.flags import Commands, add_field_flags, add_reading_flags, given
from wordsearch.cli.terminal import printable
from wordsearch.printing.options import PrintOptions

if TYPE_CHECKING:
    from wordsearch.core.puzzle import Puzzle
    from wordsearch.schemas.printing import ExportArguments
    from wordsearch.toolkit import Toolkit

_PRINT_FLAGS = {
    "page": "the paper; default: a4",
    "letter_case": "print the grid and the list in capitals (default) or small letters",
    "font": "sans (default), serif, mono, or a family in the folder WORDSEARCH_FONTS",
    "large_print": "letters that fill their cells, and all other text in 16 points or more",
    "bold_letters": "the grid's letters in bold",
    "shape_outline": "a line around a grid that has a shape",
    "heading_language": "a tag such as de, for the headings; default: the puzzle's language",
    "name_line": "a line for the solver's name; default: on a4 and letter",
    "show_words": "whether to print the word list",
    "solution": "mark the answers in a picture; add them at the end of a PDF",
    "answers_only": "print the answers alone",
    "answer_filler": "whether an answer grid shows the letters around the words",
    "dpi": "the resolution of a PNG; default: 150",
    "page_number": "make a PNG of this page of the PDF",
}
_BOOK_FLAGS = _PRINT_FLAGS | {"answers_per_page": "default: as many as stay readable"}
_FORMAT_OF_SUFFIX = {
    ".txt": "text",
    ".wrd": "legacy",
    ".json": "json",
    ".csv": "csv",
    ".svg": "svg",
    ".png": "png",
    ".pdf": "pdf",
}


def add_commands(commands: Commands) -> None:
    convert = commands.add_parser("convert", help="write a puzzle in another format, or print it")
    convert.add_argument("file", metavar="FILE", help="a puzzle, or - for standard input")
    add_output_flags(convert, required=True)
    add_reading_flags(convert)
    convert.set_defaults(run=_convert)


def add_output_flags(parser: argparse.ArgumentParser, *, required: bool) -> None:
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        required=required,
        help=f"the file to write, or - for standard output: {', '.join(_FORMAT_OF_SUFFIX)}",
    )
    parser.add_argument(
        "--to", choices=list(_FORMAT_OF_SUFFIX.values()), help="the format, whatever the suffix"
    )
    add_print_flags(parser)


def add_print_flags(parser: argparse.ArgumentParser, *, for_books: bool = False) -> None:
    add_field_flags(parser, "printing", PrintOptions, _BOOK_FLAGS if for_books else _PRINT_FLAGS)


def checked_output(to: str, arguments: argparse.Namespace) -> "ExportArguments":
    from wordsearch.schemas.printing import export_arguments

    return export_arguments(to, given(arguments, _BOOK_FLAGS))


def output_format(arguments: argparse.Namespace) -> str:
    to = arguments.to or _FORMAT_OF_SUFFIX.get(Path(arguments.output).suffix.lower())
    if to is None:
        known = ", ".join(_FORMAT_OF_SUFFIX)
        sys.exit(printable(f"{arguments.output}: Expected a name that ends in {known}, or --to."))
    return to


def write_puzzle(toolkit: "Toolkit", puzzle: "Puzzle", arguments: argparse.Namespace) -> None:
    from wordsearch.toolkit.exporting import export

    output = checked_output(output_format(arguments), arguments)
    exported = export(toolkit, puzzle, output.to, output.options())
    warn(arguments.output, exported.warnings)
    write_output(arguments.output, exported.content)


def _convert(arguments: argparse.Namespace) -> None:
    output_format(arguments)  # a mistyped name is refused before any work
    with working_on(arguments.file, arguments.words) as (toolkit, limits):
        from wordsearch.formats.reader import read_files

        reading = read_files(puzzle_files(arguments.file, arguments, limits))
        warn(arguments.file, reading.warnings, arguments.words)
        write_puzzle(toolkit, reading.puzzle, arguments)
