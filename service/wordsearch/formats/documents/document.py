"""The steps that all document formats share, from their pages to their puzzles."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from wordsearch.core.draft import Draft
from wordsearch.core.entries import TypedWords
from wordsearch.core.keys import AnswerKey
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place, Report
from wordsearch.formats.assembly.puzzles import Attempt, ReadPuzzle, puzzles_in, readers_of
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Layout, Medium
from wordsearch.formats.documents.pictured import NOT_A_GRID, Picture, pictured_puzzles, seen_again
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.geometry import Piece, Text
from wordsearch.formats.lists.answers import answers_of
from wordsearch.formats.lists.passage import Passage
from wordsearch.formats.placed.finder import lay_out
from wordsearch.formats.placed.words import PagePieces, phrases_in, words_on
from wordsearch.formats.plain import read_typed
from wordsearch.formats.source import Source

UNKNOWN = "\ufffd"  # stands for a glyph whose letter the font does not give

_MANY_UNKNOWN = 20  # on a page
_PAGES_NAMED = 20


@dataclass(frozen=True, slots=True)
class Document:
    kind: str  # what a person calls it
    pages: Iterable[PagePieces]
    # Of a PDF, these are its pages that show more than text, or are in the given ones. A second
    # argument limits them to one page.
    pictures: Callable[[Collection[int], int | None], Iterable[Picture]]
    medium: Medium = Medium.FLOWED
    language: str | None = None
    typed: Source | None = None  # its text, if that may hold a puzzle as it would be typed
    # Of a PDF, each page's text that is not upright. It is whole once `pages` has been read.
    turned: Mapping[int, str] = field(default_factory=dict)


def read_document(document: Document, file: PuzzleFile) -> list[ReadPuzzle]:
    try:
        if document.typed:
            return read_typed(document.typed, file, Medium.PREFORMATTED)
    except InvalidPuzzle as error:
        if error.findings[0].code != "unknown_format":
            raise
    digits = bool(file.options.digits)
    layout = lay_out(document.pages, document.medium, file.separate_words, digits=digits)
    turned = {page: [_as_phrase(text, page)] for page, text in document.turned.items() if text}
    puzzles = puzzles_in(replace(layout, turned=turned), file)

    def again(section: Section, first: Attempt) -> Iterator[Attempt]:
        page, has_no_list = section.grid.page, not first.draft.answers.text
        is_unreadable = page in _unreadable_pages(layout)
        if is_unreadable and not first.found:
            message = (
                "Some of the page's text can't be read, because its font does not say which "
                "letters it draws. If that is the word list, send it as `words`."
            )
            first.report.warnings.add("list_not_read", message, first.draft.place)
        pictures = document.pictures([] if has_no_list and not is_unreadable else [page], page)
        return seen_again(pictures, layout, section, is_only_puzzle=len(puzzles) == 1)

    readers = readers_of(puzzles, again) or readers_of(_in_pictures(document, layout, file))
    readers = [partial(_in_language, read, document.language) for read in readers]
    if puzzles and (pages := sorted(document.turned.keys() - {e.page for e in layout.blocks})):
        readers[0] = partial(_noting_pages_without_grid, readers[0], pages)
    return readers


def _as_phrase(text: str, page: int) -> Text:
    return Text(text, 0, 0, 0, 1, Piece(text, 0, 0, 0, 0, Place(page_number=page + 1)), 0, 0, page)


def _noting_pages_without_grid(read: ReadPuzzle, pages: Sequence[int], report: Report) -> Draft:
    """A puzzle that is a picture among typeset ones is on one of these."""
    draft = read(report)
    named = ", ".join(str(page + 1) for page in pages[:_PAGES_NAMED])
    more = f" and {len(pages) - _PAGES_NAMED:,} more" if len(pages) > _PAGES_NAMED else ""

    def read_key(of_key: Report) -> AnswerKey:
        message = f"A puzzle that is a picture would be missed on these pages: {named}{more}."
        of_key.warnings.add("not_checked", message)
        return draft.read_key(of_key)

    return replace(draft, read_key=read_key)


def _in_language(read: ReadPuzzle, language: str | None, report: Report) -> Draft:
    return replace(read(report), language=language)


def _unreadable_pages(layout: Layout) -> set[int]:
    counts = Counter[int]()
    for phrase in layout.phrases:
        counts[phrase.page] += phrase.text.count(UNKNOWN)
    return {page for page, count in counts.items() if count >= _MANY_UNKNOWN}


def _in_pictures(document: Document, layout: Layout, file: PuzzleFile) -> list[Section]:
    """A scan is refused as a picture is. In a document with text, pictures may be mere clip art."""
    more, unreadable = "", _unreadable_pages(layout)
    try:
        if puzzles := pictured_puzzles(document.pictures(unreadable, None), layout, file):
            return puzzles
    except InvalidPuzzle as error:
        code = error.findings[0].code
        is_scan = all(phrase.page in unreadable for phrase in layout.phrases)
        if is_scan or code not in (*NOT_A_GRID, "missing_extra"):
            raise
        more = f" {error.detail}" if code == "missing_extra" else ""
    message = (
        f"No grid was found in the {document.kind}; expected letters in rows and columns, "
        f"as a table, as lines of text or in a picture. A grid of digits needs digits=true.{more}"
    )
    raise InvalidPuzzle.at("no_grid", message)


def read_document_words(document: Document, file: PuzzleFile) -> Passage | TypedWords:
    """A document as a separate list: that of its first puzzle, or else all its text."""
    pages = [[piece._replace(place=_in(file, piece.place)) for piece in p] for p in document.pages]
    digits = bool(file.options.digits)
    layout = lay_out(pages, document.medium, [], digits=digits)
    for puzzle in puzzles_in(layout, file)[:1]:
        grid, listing = puzzle.grid, puzzle.listing
        if listing.found > 1 and grid.height <= 3 * grid.width:  # else it is words of one length
            return answers_of(listing, file.report, digits=digits)
    phrases = phrases_in(chain.from_iterable(words_on(page, at) for at, page in enumerate(pages)))
    if not phrases:
        message = f"No words were found in the {document.kind}; expected a list of them, as text."
        raise InvalidPuzzle.at("empty_input", message, file.origin)
    return Passage(phrases, document.medium)


def _in(file: PuzzleFile, place: Place) -> Place:
    return replace(place, parameter=file.origin.parameter)
