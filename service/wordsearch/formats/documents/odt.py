"""The `odt` format: the paragraphs, lists, tables and frames of an OpenDocument text."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node

from wordsearch.core.draft import Draft
from wordsearch.findings import Place
from wordsearch.formats.documents.package import (
    Package,
    attribute,
    count_in,
    local_name,
    open_document_type,
)
from wordsearch.formats.documents.reading import Document, read_document, read_document_words
from wordsearch.formats.documents.refusals import Tally, check_page_count, damaged
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.placed.flow import Cell, Element, Paragraph, Table, page_of
from wordsearch.formats.source import Source

_KIND = "OpenDocument text"
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NOT_SHOWN = frozenset({"tracked-changes", "annotation", "note", "ruby-text", "title", "desc"})
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:"


def detect(file: PuzzleFile) -> bool:
    return open_document_type(file.data) == "text"


def read(file: PuzzleFile) -> Draft:
    return read_document(_document(file), file)


def read_words(file: PuzzleFile) -> Source:
    return read_document_words(_document(file), file)


def _document(file: PuzzleFile) -> Document:
    package = Package(file, _KIND)
    content = package.xml("content.xml")
    try:
        page = page_of(list(_Body(content).elements(content)))
    except RecursionError:
        raise damaged(_KIND, file.origin) from None
    return Document(_KIND, [page], lambda: package.pictures("Pictures/"))


class _Body:
    """Walks a document in order. Its pages are those that the file records."""

    def __init__(self, content: Node) -> None:
        self._styles = {
            attribute(style, "name"): {
                local_name(key): value for node in style.iter() for key, value in node.items()
            }
            for style in content.iterfind("{*}automatic-styles/{*}style")
        }
        self._place = Place(page_number=1)
        self._size = Tally("characters and cells")

    def elements(self, parent: Node) -> Iterator[Element]:
        for node in parent:
            name = local_name(node.tag)
            if self._style(node).get("break-before") == "page":
                self._turn_page()
                yield Paragraph("")
            if name == "soft-page-break":
                self._turn_page()
            elif name in ("p", "h"):
                yield from self._paragraph(node)
            elif name == "table":
                yield Table(list(self._cells(node)))
            elif name not in _NOT_SHOWN:
                yield from self.elements(node)

    def _cells(self, table: Node) -> Iterator[Cell]:
        row = 0
        for row_node in self._rows(table):
            repeats = count_in(row_node, "number-rows-repeated")
            self._size.add(repeats)
            for _ in range(repeats):
                col = 0
                for cell in row_node:
                    copies = count_in(cell, "number-columns-repeated")
                    self._size.add(copies)
                    for _ in range(copies):
                        yield Cell(row, col, list(self.elements(cell)))
                        col += 1
                row += 1

    def _rows(self, parent: Node) -> Iterator[Node]:
        for node in parent:
            name = local_name(node.tag)
            if name == "table-row":
                yield node
            elif name == "soft-page-break":
                self._turn_page()
            else:
                yield from self._rows(node)

    def _paragraph(self, paragraph: Node) -> Iterator[Element]:
        """The paragraph, and then the frames and shapes that are anchored in it."""
        style, frames = self._style(paragraph), list[Node]()
        parts = list(self._texts(paragraph, style.get("font-weight") == "bold", frames))
        text = "".join(part for part, _ in parts)
        self._size.add(len(text) + 1)
        bold = all(is_bold for part, is_bold in parts if part.strip())
        base = style.get("parent-style-name") or attribute(paragraph, "style-name") or ""
        is_heading = local_name(paragraph.tag) == "h" or base.startswith(("Title", "Heading"))
        yield Paragraph(text, self._place, bold, is_heading, style.get("text-align") == "center")
        for frame in frames:
            yield from self.elements(frame)
            yield Paragraph("")

    def _texts(self, parent: Node, bold: bool, frames: list[Node]) -> Iterator[tuple[str, bool]]:
        yield _WHITE_SPACE.sub(" ", parent.text or ""), bold
        for node in parent:
            name = local_name(node.tag)
            if name in _CHARACTERS:
                yield _CHARACTERS[name] * min(count_in(node, "c"), 256), bold
            elif name == "soft-page-break":
                self._turn_page()
            elif node.tag.startswith(_DRAWING):
                frames.append(node)
            elif name not in _NOT_SHOWN:
                weight = self._style(node).get("font-weight")
                yield from self._texts(node, weight == "bold" if weight else bold, frames)
            yield _WHITE_SPACE.sub(" ", node.tail or ""), bold

    def _style(self, node: Node) -> dict[str, str]:
        return self._styles.get(attribute(node, "style-name"), {})

    def _turn_page(self) -> None:
        number = (self._place.page_number or 0) + 1
        check_page_count(number)
        self._place = Place(page_number=number)
