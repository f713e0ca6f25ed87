"""Lays sheets out, checks that the fonts cover them, and writes the file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordsearch.errors import CannotExport, InvalidRequest
from wordsearch.findings import Finding, Findings, Place, excerpt, quoted
from wordsearch.printing.book import book_pages, common_language
from wordsearch.printing.casing import in_case
from wordsearch.printing.flow import PAPERS, Flow
from wordsearch.printing.marks import Page
from wordsearch.printing.options import BookFormat, FrontMatter, PictureFormat, PrintOptions
from wordsearch.printing.pdf import write_pdf
from wordsearch.printing.png import write_png
from wordsearch.printing.puzzle_page import add_puzzle, title_of
from wordsearch.printing.sheet import Sheet, letters_of
from wordsearch.printing.svg import write_svg
from wordsearch.printing.typesetter import Typesetter


class _UserText(NamedTuple):
    text: str
    where: str  # what a finding calls it
    place: Place
    word: str | None = None


def render_puzzle(sheet: Sheet, to: PictureFormat, options: PrintOptions) -> tuple[bytes, int]:
    """The file, and the number of pages that were laid out.

    A PDF has the puzzle and then its answers. A picture has one or the other, and grows taller
    than the page if the list is long, unless it is a page of the PDF.
    """
    typesetter = Typesetter(options.font_folder, options.font)
    [sheet] = in_case([sheet], options.letter_case)
    _check_fonts(typesetter, _texts_of(sheet, options))
    title = title_of(sheet, options, typesetter)
    in_pages = to == "pdf" or (to == "png" and options.page_number is not None)
    flow = Flow(PAPERS[options.page]._replace(endless=not in_pages), typesetter)
    if not options.has_answers or (in_pages and not options.answers_only):
        add_puzzle(flow, sheet, title, options, solved=False)
    if options.has_answers:
        add_puzzle(flow, sheet, title, options, solved=True)

    if to == "svg":
        file = write_svg(flow.pages[0], typesetter, title, sheet.language)
    elif to == "png":
        file = write_png(_chosen(flow.pages, options), typesetter, options.dpi)
    else:
        file = write_pdf(flow.pages, typesetter, title, sheet.language)
    return file, len(flow.pages)


def render_book(
    front: FrontMatter, sheets: Sequence[Sheet], to: BookFormat, options: PrintOptions
) -> tuple[bytes, int]:
    """The file, and the number of pages in the book."""
    typesetter = Typesetter(options.font_folder, options.font)
    sheets = in_case(sheets, options.letter_case)
    texts = [
        _UserText(line, f"the book's {name}", Place(pointer=f"/{name}"))
        for name, text in front.texts().items()
        for line in text.splitlines()
    ]
    _check_fonts(typesetter, texts, *(_texts_of(sheet, options) for sheet in sheets))
    pages = book_pages(front, sheets, options, typesetter)
    if to == "png":
        file = write_png(_chosen(pages, options), typesetter, options.dpi)
    else:
        file = write_pdf(pages, typesetter, front.title, common_language(sheets), front.author)
    return file, len(pages)


def _chosen(pages: Sequence[Page], options: PrintOptions) -> Page:
    number = options.page_number or 1
    if number > len(pages):
        message = f"There is no page {number:,}; expected at most {len(pages):,}."
        raise InvalidRequest.at("invalid_value", message, Place(parameter="page_number"))
    return pages[number - 1]


def _texts_of(sheet: Sheet, options: PrintOptions) -> Iterator[_UserText]:
    place = sheet.place
    yield _UserText(sheet.title, "the title", place)
    for letter in sorted(letters_of(sheet.rows)):
        yield _UserText(letter, "the grid", place)
    for entry in sheet.entries:
        listed = options.show_words and not entry.secret
        if options.has_answers or (listed and not entry.clue):
            yield _UserText(entry.label, "the word list", place, entry.word)
        if entry.clue and (options.has_answers or listed):
            yield _UserText(entry.clue, "a clue", place, entry.word)
    slots = (slot.text for word in sheet.message.words for slot in word)
    for text in (sheet.message.text, *slots):
        yield _UserText(text, "the hidden message", place)


def _check_fonts(typesetter: Typesetter, *groups: Iterable[_UserText]) -> None:
    """Raises CannotExport with all that no font can draw."""
    faults = Findings()
    reported: set[tuple[str, Place]] = set()  # copies of one entry share their place
    for text, where, place, word in (each for group in groups for each in group):
        for part in typesetter.undrawable(text):
            if (part, place) not in reported:
                reported.add((part, place))
                message = (
                    f"No font can draw {quoted(part)} (U+{ord(part[0]):04X}) in {where}; expected "
                    "text that the built-in fonts cover, or a font for it in the folder "
                    "WORDSEARCH_FONTS."
                )
                finding = Finding("missing_glyph", message, place, word and excerpt(word))
                faults.extend([finding], total=1)
    if faults:
        raise CannotExport.of(faults.listed())
