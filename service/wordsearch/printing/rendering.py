"""Lays sheets out, checks that the fonts cover them, and writes the file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordsearch.errors import CannotExport, InvalidRequest
from wordsearch.findings import Finding, Findings, Place, excerpt, quoted
from wordsearch.printing.advice import warnings_about
from wordsearch.printing.book import common_language, lay_out_book
from wordsearch.printing.casing import in_case
from wordsearch.printing.flow import PAPERS, Flow
from wordsearch.printing.fonts import package_for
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


class Rendered(NamedTuple):
    file: bytes
    page_count: int  # of all that were laid out, even if the file shows one
    warnings: tuple[Finding, ...]


def render_puzzle(sheet: Sheet, to: PictureFormat, options: PrintOptions) -> Rendered:
    """A PDF with the puzzle and then its answers, or a picture of one or the other.

    A picture grows taller than the page if the list is long, unless it is a page of the PDF.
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
    return Rendered(file, len(flow.pages), tuple(warnings_about(flow, options)))


def render_book(
    front: FrontMatter, sheets: Sequence[Sheet], to: BookFormat, options: PrintOptions
) -> Rendered:
    """For `json`, the pages are laid out but not drawn, and the file is empty."""
    typesetter = Typesetter(options.font_folder, options.font)
    sheets = in_case(sheets, options.letter_case)
    texts = [
        _UserText(line, f"the book's {name}", Place(pointer=f"/{name}"))
        for name, text in front.texts().items()
        for line in text.splitlines()
    ]
    _check_fonts(typesetter, texts, *(_texts_of(sheet, options) for sheet in sheets))
    flow, file = lay_out_book(front, sheets, options, typesetter), b""
    if to == "png":
        file = write_png(_chosen(flow.pages, options), typesetter, options.dpi)
    elif to == "pdf":
        file = write_pdf(flow.pages, typesetter, front.title, common_language(sheets), front.author)
    return Rendered(file, len(flow.pages), tuple(warnings_about(flow, options)))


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
    """Raises CannotExport with all that no font can draw: in one finding, if a package has it."""
    lacking: dict[tuple[str, Place], _UserText] = {}  # copies of one entry share their place
    for text in chain(*groups):
        for part in typesetter.undrawable(text.text):
            lacking.setdefault((part, text.place), text)
    packaged = {each: package for each in lacking if (package := package_for(each[0]))}
    install = " and ".join(sorted(set(packaged.values())))
    for each in list(packaged)[1:]:  # the first stands for them all
        del lacking[each]
    faults = Findings()
    for (part, place), (_, where, _, word) in lacking.items():
        remedy = "; expected text that the built-in fonts cover, or a font for it"
        if (part, place) in packaged:
            remedy = f". Install {install} (on Debian or Ubuntu), or put a font for the script"
        message = (
            f"No font can draw {quoted(part)} (U+{ord(part[0]):04X}) in {where}{remedy} "
            "in the folder WORDSEARCH_FONTS."
        )
        faults.add_all([Finding("missing_glyph", message, place, word and excerpt(word))])
    if faults:
        raise CannotExport.of(faults.listed())
