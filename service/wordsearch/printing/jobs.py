"""What to hand to the process that draws.

The font and PDF libraries take a second to import, so each job imports them as it runs, and the
process that only names a job never does.
"""

from collections.abc import Sequence

from wordsearch.printing.options import PictureFormat, PrintOptions
from wordsearch.printing.sheet import Sheet


def draw_puzzle(sheet: Sheet, to: PictureFormat, options: PrintOptions) -> bytes:
    from wordsearch.printing.documents import puzzle_pdf, puzzle_svg

    return (puzzle_svg if to == "svg" else puzzle_pdf)(sheet, options)


def draw_book(title: str, sheets: Sequence[Sheet], options: PrintOptions) -> bytes:
    from wordsearch.printing.documents import book_pdf

    return book_pdf(title, sheets, options)
