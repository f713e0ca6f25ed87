"""The entry points for drawing, which the service runs in a child process.

The font and PDF libraries take a second to import. Each function imports them when it is called,
so the service can pass the function to its child without loading them itself.
"""

from collections.abc import Sequence

from wordsearch.printing.options import PictureFormat, PrintOptions
from wordsearch.printing.sheet import Sheet


def draw_puzzle(sheet: Sheet, to: PictureFormat, options: PrintOptions) -> bytes:
    from wordsearch.printing.rendering import puzzle_pdf, puzzle_svg

    return (puzzle_svg if to == "svg" else puzzle_pdf)(sheet, options)


def draw_book(title: str, sheets: Sequence[Sheet], options: PrintOptions) -> bytes:
    from wordsearch.printing.rendering import book_pdf

    return book_pdf(title, sheets, options)
