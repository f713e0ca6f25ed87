"""The steps that all document formats share, from their pages to a draft."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from wordsearch.core.draft import Draft
from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.documents.pictured import NOT_A_GRID, Picture, read_pictured
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.placed.grids import Layout, lay_out
from wordsearch.formats.placed.page import Page
from wordsearch.formats.placed.puzzles import read_puzzle, read_word_list
from wordsearch.formats.several import pick_puzzle
from wordsearch.formats.source import Source


@dataclass(frozen=True, slots=True)
class Document:
    kind: str  # what a person calls it
    pages: Iterable[Page]
    pictures: Callable[[], Iterable[Picture]]


def read_document(document: Document, file: PuzzleFile) -> Draft:
    layout = lay_out(document.pages, file.separate_words(), digits=bool(file.options.digits))
    if not layout.puzzles:
        return _read_pictures(document, layout, file)
    index = pick_puzzle(len(layout.puzzles), file.options, file.report)
    return replace(read_puzzle(layout, index, file), puzzle_count=len(layout.puzzles))


def _read_pictures(document: Document, layout: Layout, file: PuzzleFile) -> Draft:
    """A scan is refused as a picture is. In a document with text, pictures may be mere clip art."""
    more = ""
    try:
        if draft := read_pictured(document.pictures(), layout.pages, file):
            return draft
    except InvalidPuzzle as error:
        code = error.findings[0].code
        is_scan = not any(page.phrases and not page.has_unreadable_text for page in layout.pages)
        if is_scan or code not in (*NOT_A_GRID, "missing_extra"):
            raise
        more = f" {error.detail}" if code == "missing_extra" else ""
    message = (
        f"No grid was found in the {document.kind}; expected letters in rows and columns, "
        f"as a table, as lines of text or in a picture. A grid of digits needs digits=true.{more}"
    )
    raise InvalidPuzzle.at("no_grid", message)


def read_document_words(document: Document, file: PuzzleFile) -> Source:
    words = read_word_list(document.pages, digits=bool(file.options.digits))
    if not words.text:
        message = f"No words were found in the {document.kind}; expected a list of them, as text."
        raise InvalidPuzzle.at("empty_input", message, file.origin)
    return words
