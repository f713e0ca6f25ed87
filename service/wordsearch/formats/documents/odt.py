"""The `odt` format: the paragraphs, lists, tables and frames of an OpenDocument text."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node

from wordsearch.findings import Place
from wordsearch.formats.documents.document import Document
from wordsearch.formats.documents.package import (
    Package,
    attribute,
    automatic_styles,
    count_in,
    local_name,
    open_document_type,
)
from wordsearch.formats.documents.refusals import DocumentTally, check_page_count, damaged
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.placed.flow import (
    Element,
    Paragraph,
    Table,
    TableCell,
    as_item,
    as_shown,
    evened,
    page_of,
)

_KIND = "OpenDocument text"
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NOT_SHOWN = frozenset({"tracked-changes", "annotation", "note", "ruby-text", "title", "desc"})
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:"


def detect(file: PuzzleFile) -> bool:
    return open_document_type(file.data) == "text"


def document(file: PuzzleFile) -> Document:
    package = Package(file, _KIND)
    content = package.xml("content.xml")
    try:
        page = page_of(list(_Body(content, file).elements(content)))
    except RecursionError:
        raise damaged(_KIND, file.origin) from None
    return Document(_KIND, [page], lambda *_: package.pictures("Pictures/"))


class _Body:
    """Walks a document in order. Its pages are those that the file records."""

    def __init__(self, content: Node, file: PuzzleFile) -> None:
        self._styles = automatic_styles(content)
        self._place = Place(page_number=1)
        self._size = DocumentTally("characters and cells", file)

    def elements(self, parent: Node) -> Iterator[Element]:
        for node in parent:
            name = local_name(node.tag)
            if self._style(node).get("break-before") == "page":
                self._turn_page()
                yield Paragraph("")
            if name == "soft-page-break":
                self._turn_page()
            elif name in ("p", "h"):
                paragraph = self._paragraph(node)
                is_item = local_name(parent.tag) == "list-item" and not paragraph.is_heading
                yield paragraph._replace(text=as_item(paragraph.text)) if is_item else paragraph
            elif name == "table":
                yield Table(
                    evened(self._cells(node)), self._style(node).get("writing-mode") == "rl-tb"
                )
            elif name not in _NOT_SHOWN and attribute(node, "display") != "none":
                yield from self.elements(node)

    def _cells(self, table: Node) -> list[TableCell]:
        """A repeated cell is read once, and counted in full before it is copied."""
        cells: list[TableCell] = []
        row = 0
        for row_node in self._rows(table):
            rows, col = count_in(row_node, "number-rows-repeated"), 0
            in_row: list[tuple[int, list[Element]]] = []
            for cell in row_node:
                columns, before = count_in(cell, "number-columns-repeated"), self._size.count
                content = list(self.elements(cell))
                self._size.add_copies(1 + self._size.count - before, rows * columns - 1)
                self._size.add(1)
                if local_name(cell.tag) == "table-cell" and rows:  # and not covered by a wide one
                    in_row += ((at, content) for at in range(col, col + columns))
                col += columns
            cells += (
                TableCell(row + at, *each) for at in range(rows * bool(in_row)) for each in in_row
            )
            row += rows
        return cells

    def _rows(self, parent: Node) -> Iterator[Node]:
        for node in parent:
            name = local_name(node.tag)
            if name == "table-row":
                yield node
            elif name == "soft-page-break":
                self._turn_page()
            else:
                yield from self._rows(node)

    def _paragraph(self, paragraph: Node) -> Paragraph:
        style, frames = self._style(paragraph), list[Node]()
        parts = list(self._texts(paragraph, style.get("font-weight") == "bold", frames))
        text = "".join(part for part, _ in parts)
        self._size.add(len(text) + 1)
        bold = all(is_bold for part, is_bold in parts if part.strip())
        base = style.get("parent-style-name") or attribute(paragraph, "style-name") or ""
        is_heading = local_name(paragraph.tag) == "h" or base.startswith(("Title", "Heading"))
        is_centred, place = style.get("text-align") == "center", self._place
        floating = [each for frame in frames for each in (*self.elements(frame), Paragraph(""))]
        return Paragraph(text, place, bold, is_heading, is_centred, floating)

    def _texts(self, parent: Node, bold: bool, frames: list[Node]) -> Iterator[tuple[str, bool]]:
        style = self._style(parent)
        if style.get("display") == "none":
            return
        yield as_shown(_WHITE_SPACE.sub(" ", parent.text or ""), style.get("font-name")), bold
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
