"""The `docx` format: the paragraphs, tables and text boxes of a Word file's body."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node

from wordsearch.findings import Place
from wordsearch.formats.documents.document import Document
from wordsearch.formats.documents.package import (
    Package,
    attribute,
    count_in,
    local_name,
    part_names,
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

_KIND = "Word document"
_BODY = re.compile(r"word/document\d*\.xml")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, settings, reading aids, and the copy of a text box that is kept for old programs
_NOT_SHOWN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt", "Fallback"})


def detect(file: PuzzleFile) -> bool:
    return any(name.startswith("word/") for name in part_names(file.data))


def document(file: PuzzleFile) -> Document:
    package = Package(file, _KIND)
    body = package.xml(next(filter(_BODY.fullmatch, package.names), ""))
    styles = package.xml("word/styles.xml") if "word/styles.xml" in package.names else Node("")
    try:
        page = page_of(list(_Body(styles, file).elements(body)))
    except RecursionError:
        raise damaged(_KIND, file.origin) from None
    return Document(_KIND, [page], lambda *_: package.pictures("word/media/", "media/"))


class _Body:
    """Walks a document in order. Its pages are those that the file records, if it records any."""

    def __init__(self, styles: Node, file: PuzzleFile) -> None:
        # A style's id is in the author's language, but its name is always in English.
        self._style_names = {
            attribute(style, "styleId"): (_value(style, "{*}name") or "").lower()
            for style in styles.iterfind("{*}style")
        }
        self._page = 1
        self._page_is_empty = True
        self._size = DocumentTally("characters and cells", file)

    def elements(self, parent: Node) -> Iterator[Element]:
        for node in _shown(parent, "p", "tbl"):
            if local_name(node.tag) == "tbl":
                yield Table(evened(list(self._cells(node))), _is_on(node, "{*}tblPr/{*}bidiVisual"))
            else:
                yield from self._paragraph(node) if len(node) else [Paragraph("")]

    def _cells(self, table: Node) -> Iterator[TableCell]:
        rows = (each for each in _shown(table, "tr") if not _is_on(each, "{*}trPr/{*}hidden"))
        for row, row_node in enumerate(rows):
            col = count_in(row_node.find("{*}trPr/{*}gridBefore"), "val", 0)
            self._size.add(col)
            for cell in _shown(row_node, "tc"):
                span = count_in(cell.find("{*}tcPr/{*}gridSpan"), "val")
                self._size.add(span)
                yield TableCell(row, col, list(self.elements(cell)))
                col += span

    def _paragraph(self, paragraph: Node) -> Iterator[Element]:
        text, boxes, bold = "", [], True
        if _is_on(paragraph, "{*}pPr/{*}pageBreakBefore"):
            self._turn_page()
            yield Paragraph("")
        place = None
        for run in _shown(paragraph, "r"):
            if _is_on(run, "{*}rPr/{*}vanish"):
                continue
            font = attribute(run.find("{*}rPr/{*}rFonts"), "ascii")
            for node in _shown(run, "t", "txbxContent", "lastRenderedPageBreak", *_CHARACTERS):
                name = local_name(node.tag)
                if name == "txbxContent":
                    boxes.append(node)
                elif name == "lastRenderedPageBreak" or attribute(node, "type") == "page":
                    self._turn_page()
                elif name == "t" and (node.text or "").strip():
                    place = place or Place(page_number=self._page)
                    bold &= _is_on(run, "{*}rPr/{*}b")
                    self._page_is_empty = False
                text += (
                    as_shown(node.text or "", font) if name == "t" else _CHARACTERS.get(name, "")
                )
        self._size.add(len(text) + 1)
        style = self._style_names.get(_value(paragraph, "{*}pPr/{*}pStyle"), "")
        is_heading = style.startswith(("heading", "title"))
        is_numbered = _value(paragraph, "{*}pPr/{*}numPr/{*}numId") not in (None, "0")
        if (is_numbered or style.startswith(("list bullet", "list number"))) and not is_heading:
            text = as_item(text)
        is_centred = _value(paragraph, "{*}pPr/{*}jc") == "center"
        frames = [each for box in boxes for each in (*self.elements(box), Paragraph(""))]
        yield Paragraph(text, place or Place(), bold, is_heading, is_centred, frames)

    def _turn_page(self) -> None:
        """Word notes a break that was typed a second time, where it drew the new page."""
        self._page += not self._page_is_empty
        self._page_is_empty = True
        check_page_count(self._page)


def _shown(parent: Node, *names: str) -> Iterator[Node]:
    """The outermost nodes with these names, also inside links, insertions and form controls."""
    for node in parent:
        name = local_name(node.tag)
        if name in names:
            yield node
        elif len(node) and name not in _NOT_SHOWN:
            yield from _shown(node, *names)


def _value(node: Node, path: str) -> str | None:
    return attribute(node.find(path), "val")


def _is_on(node: Node, path: str) -> bool:
    setting = node.find(path)
    return setting is not None and attribute(setting, "val") not in ("0", "false", "off")
