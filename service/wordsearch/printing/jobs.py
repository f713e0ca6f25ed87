"""The entry points for drawing, which the service runs in a child process.

The font and PDF libraries take a second to import. Each function imports them when it is called,
so the service can pass the function to its child without loading them itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

from wordsearch.printing.options import BookFormat, FrontMatter, PictureFormat, PrintOptions
from wordsearch.printing.sheet import Sheet


class PrintedBook(NamedTuple):
    file: bytes
    page_count: int  # of the whole book, even if the file is a picture of one page


def draw_puzzle(sheet: Sheet, to: PictureFormat, options: PrintOptions) -> bytes:
    from wordsearch.printing.rendering import render_puzzle

    return render_puzzle(sheet, to, options)


def draw_book(title: str, sheets: Sequence[Sheet], options: PrintOptions) -> bytes:
    return print_book(FrontMatter(title), sheets, "pdf", options).file


def print_book(
    front: FrontMatter, sheets: Sequence[Sheet], to: BookFormat, options: PrintOptions
) -> PrintedBook:
    from wordsearch.printing.rendering import render_book

    return PrintedBook(*render_book(front, sheets, to, options))
