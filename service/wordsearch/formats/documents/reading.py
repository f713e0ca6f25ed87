"""The steps that all document formats share, from their pages to a draft."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from wordsearch.core.draft import Draft
from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.layout.grids import lay_out
from wordsearch.formats.layout.page import Page
from wordsearch.formats.layout.puzzles import read_puzzle, read_word_list
from wordsearch.formats.several import pick_puzzle
from wordsearch.formats.source import Source


@dataclass(frozen=True, slots=True)
class Document:
    kind: str  # what a person calls it
    pages: Iterable[Page]
    pictures: Callable[[], Iterable[bytes]] = tuple


def read_document(document: Document, file: PuzzleFile) -> Draft:
    layout = lay_out(document.pages, file.separate_words(), digits=bool(file.options.digits))
    count = len(layout.puzzles)
    if not count:
        message = (
            f"No grid was found in the {document.kind}; expected letters in rows and columns, "
            "as a table or as lines of text. A grid of digits needs digits=true."
        )
        raise InvalidPuzzle.at("no_grid", message)
    index = pick_puzzle(count, file.options, file.report)
    return replace(read_puzzle(layout, index, file), puzzle_count=count)


def read_document_words(document: Document, file: PuzzleFile) -> Source:
    words = read_word_list(document.pages, digits=bool(file.options.digits))
    if not words.text:
        message = f"No words were found in the {document.kind}; expected a list of them, as text."
        raise InvalidPuzzle.at("empty_input", message, file.origin)
    return words
