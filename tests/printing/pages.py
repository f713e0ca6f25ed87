"""Laying pages out without writing a file, and looking at their marks."""

from wordsearch.printing.book import lay_out_book
from wordsearch.printing.flow import PAPERS, Flow
from wordsearch.printing.marks import GridLetters, TextMark
from wordsearch.printing.options import FrontMatter, PrintOptions
from wordsearch.printing.puzzle_page import add_puzzle
from wordsearch.printing.typesetter import Typesetter

TYPESETTER = Typesetter()


def laid_out(puzzle, solved=False, **choices):
    options = PrintOptions(**choices)
    flow = Flow(PAPERS[options.page], TYPESETTER)
    add_puzzle(flow, puzzle, puzzle.title, options, solved=solved)
    return flow.pages


def bound(puzzles, front=None, **choices):
    return lay_out_book(front or FrontMatter(), puzzles, PrintOptions(**choices), TYPESETTER).pages


def marks(pages, kind):
    return [mark for page in pages for mark in page.marks if isinstance(mark, kind)]


def texts(pages):
    return [mark.text for mark in marks(pages, TextMark)]


def extent(mark):
    """Left, top, right and bottom."""
    if isinstance(mark, GridLetters):
        left, top = mark.x - mark.pitch / 2, mark.y - mark.pitch * 0.7
        return left, top, left + len(mark.rows[0]) * mark.pitch, top + len(mark.rows) * mark.pitch
    width = TYPESETTER.width(mark.text, mark.style) * mark.size
    left = mark.x - width * {"left": 0, "centre": 0.5, "right": 1}[mark.align]
    return left, mark.y - 0.75 * mark.size, left + width, mark.y + 0.2 * mark.size
