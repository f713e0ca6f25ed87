"""Lays sheets out, checks that the fonts cover them, and writes the file."""

from collections.abc import Iterator, Sequence

from wordsearch.errors import CannotExport
from wordsearch.findings import Finding, Findings, Place, excerpt, quoted
from wordsearch.printing.book import add_book, common_language
from wordsearch.printing.casing import in_case
from wordsearch.printing.flow import PAPERS, Flow
from wordsearch.printing.options import PrintOptions
from wordsearch.printing.pdf import write_pdf
from wordsearch.printing.puzzle_page import add_puzzle, title_of
from wordsearch.printing.sheet import Sheet
from wordsearch.printing.svg import write_svg
from wordsearch.printing.typesetter import Typesetter


def puzzle_svg(sheet: Sheet, options: PrintOptions) -> bytes:
    """One picture, taller than the page if the list is long; with its answers marked, if asked."""
    typesetter = Typesetter(options.font_folder)
    [sheet] = _printable([sheet], typesetter, options)
    title = title_of(sheet, typesetter)
    flow = Flow(PAPERS[options.page]._replace(endless=True), typesetter)
    add_puzzle(flow, sheet, title, options, solved=options.solution)
    return write_svg(flow.pages[0], typesetter, title, sheet.language)


def puzzle_pdf(sheet: Sheet, options: PrintOptions) -> bytes:
    """The puzzle, and then again with its answers marked, if asked."""
    typesetter = Typesetter(options.font_folder)
    [sheet] = _printable([sheet], typesetter, options)
    title = title_of(sheet, typesetter)
    flow = Flow(PAPERS[options.page], typesetter)
    add_puzzle(flow, sheet, title, options, solved=False)
    if options.solution:
        add_puzzle(flow, sheet, title, options, solved=True)
    return write_pdf(flow.pages, typesetter, title, sheet.language)


def book_pdf(title: str, sheets: Sequence[Sheet], options: PrintOptions) -> bytes:
    typesetter = Typesetter(options.font_folder)
    if part := typesetter.undrawable(title):
        raise CannotExport.of([_no_font(part, "the book's title", Place(pointer="/title"))])
    sheets = _printable(sheets, typesetter, options)
    flow = Flow(PAPERS[options.page]._replace(bound=True), typesetter)
    add_book(flow, title, sheets, options)
    return write_pdf(flow.pages, typesetter, title, common_language(sheets))


def _printable(
    sheets: Sequence[Sheet], typesetter: Typesetter, options: PrintOptions
) -> list[Sheet]:
    """The sheets in their letter case. Raises CannotExport with all that no font can draw."""
    sheets = in_case(sheets, options.letter_case)
    faults = Findings()
    reported: set[tuple[str, Place]] = set()  # copies of one entry share their place
    for sheet in sheets:
        for text, where, word in _texts(sheet):
            part = typesetter.undrawable(text)
            if part and (part, sheet.place) not in reported:
                reported.add((part, sheet.place))
                faults.extend([_no_font(part, where, sheet.place, word)], total=1)
    if faults:
        raise CannotExport.of(faults.listed())
    return sheets


def _texts(sheet: Sheet) -> Iterator[tuple[str, str, str | None]]:
    """Each text of a sheet, what to call it, and the word that it stands for."""
    yield sheet.title, "the title", None
    for letter in sorted(sheet.letters):
        yield letter, "the grid", None
    for entry in sheet.entries:
        yield entry.label, "the word list", entry.word
    for text in (sheet.message_text, *(slot.text for word in sheet.message for slot in word)):
        yield text, "the hidden message", None


def _no_font(part: str, where: str, place: Place, word: str | None = None) -> Finding:
    message = (
        f"No font can draw {quoted(part)} (U+{ord(part[0]):04X}) in {where}; expected text that "
        "the built-in fonts cover, or a font for it in the folder WORDSEARCH_FONTS."
    )
    return Finding("missing_glyph", message, place, word and excerpt(word))
