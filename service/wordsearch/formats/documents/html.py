"""The `html` format: a saved web page. No script is run, and nothing that it names is fetched."""

import binascii
import math
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from wordsearch.core.graphemes import graphemes
from wordsearch.errors import TooLarge
from wordsearch.findings import NOWHERE, Place
from wordsearch.formats.documents.document import Document
from wordsearch.formats.documents.pictured import Picture
from wordsearch.formats.documents.refusals import DocumentTally
from wordsearch.formats.encoding import text_of
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.picture import is_picture
from wordsearch.formats.placed.flow import (
    SYMBOL_FONT,
    Element,
    Paragraph,
    Table,
    TableCell,
    evened,
    page_of,
)
from wordsearch.formats.source import Source

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser
    from selectolax.lexbor import LexborNode as Node

_KIND = "web page"
_LONGEST_ROW = 64
_FIRST_TAG = re.compile(r"<(?:!doctype\s+html|html|head|body|meta|title|style|table)\b")
_LAYOUT_TAG = re.compile(r"<(?:!doctype\s+html|html|table|br|li|span)\b")
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_DIRECTION = re.compile(r"(?<!-)direction\s*:\s*(\w+)")
_CENTRED = re.compile(r"text-align\s*:\s*center", re.IGNORECASE)
_COLUMN_COUNT = re.compile(r"(?:columns\s*:\s*repeat\(|--[\w-]*(?:col|size)\w*\s*:)\s*(\d{1,4})\b")

_NOT_SHOWN = frozenset(
    ["head", "script", "style", "noscript", "template", "nav", "select", "svg", "rt", "iframe"]
)
_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "caption"])
_BOLD = frozenset(["b", "strong", "th"])
_IN_LINE = _BOLD | frozenset(
    "a abbr big code del em font i img input ins kbd label mark nobr o:p q ruby s samp small span"  # noqa: SIM905
    " strike sub sup tt u wbr".split()
)


def detect(file: PuzzleFile) -> bool:
    """A README may begin with a tag too, but it has no table or the like among its first ones."""
    head = file.head.lstrip().lower() if b"<" in file.data else ""
    if not head.startswith("<") or ("<svg" in head[:400] and "<html" not in head):
        return False
    is_other_xml = head.startswith("<?xml") and "<html" not in head
    is_markdown = "```" in head or "\n#" in head.partition("<style")[0]
    return bool(
        _FIRST_TAG.match(head) or (_LAYOUT_TAG.search(head) and not (is_other_xml or is_markdown))
    )


def document(file: PuzzleFile) -> Document:
    tree = _parsed(file)
    body = _Body(" ".join(style.text() for style in tree.css("style")), file)
    try:
        elements = body.elements(tree.body) if tree.body else []
        page = page_of(elements)
    except RecursionError:
        raise TooLarge("The web page's elements are nested too deeply; expected fewer.") from None

    def pictures(*_pages: object) -> Iterator[Picture]:
        for image in tree.css("img[src^='data:']"):
            with suppress(binascii.Error, ValueError):
                data = b64decode((image.attributes["src"] or "").partition(";base64,")[2])
                if is_picture(data):
                    yield Picture(data)

    texts = [each.text for each in elements if isinstance(each, Paragraph)]
    is_typed = len(texts) == len(elements) and tree.css_first("pre, textarea")
    return Document(
        _KIND, [page], pictures, typed=_Unplaced("\n".join(texts)) if is_typed else None
    )


class _Unplaced(Source):
    """A page's text as it is shown, whose lines are not those of the file."""

    def place(self, _offset: int) -> Place:
        return NOWHERE


def _parsed(file: PuzzleFile) -> "LexborHTMLParser":
    """A page's own charset counts only if it is not UTF-8: editors convert it and leave its tag."""
    from selectolax.lexbor import LexborHTMLParser

    DocumentTally("tags", file).add(file.data.count(b"<"))
    if (
        "charset" in file.head.lower()
        and "\ufffd" in text_of(file.data)
        and not file.options.charset
    ):
        tree = LexborHTMLParser(file.data, encoding=True)
        if "\ufffd" not in tree.text():
            return tree
    return LexborHTMLParser(file.text)


class _Lines:
    """Gathers running text into paragraphs."""

    def __init__(self) -> None:
        self.elements: list[Element] = []
        self._text = ""
        self._style = Paragraph("")

    def write(self, text: str, style: Paragraph, *, is_preformatted: bool = False) -> None:
        if not is_preformatted:
            text = _WHITE_SPACE.sub(" ", text)
            text = text.lstrip(" ") if self._text[-1:] in " \n" else text
        if text.strip():
            is_first = not self._text.strip()
            self._style = style._replace(bold=style.bold and (is_first or self._style.bold))
        self._text += text

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if self._text.strip() or even_if_empty:
            self.elements.append(self._style._replace(text=self._text))
        self._text = ""

    def add_rows(self, cells: Sequence[TableCell]) -> None:
        """Rows that follow one another make one table."""
        self.end_line()
        last = self.elements[-1] if self.elements else None
        if isinstance(last, Table) and isinstance(last.cells, list) and last.cells:
            row = last.cells[-1].row + 1
            last.cells.extend(cell._replace(row=row + cell.row) for cell in cells)
        else:
            self.elements.append(Table(list(cells)))


class _Body:
    def __init__(self, style_sheets: str, file: PuzzleFile) -> None:
        self._column_counts = _COLUMN_COUNT.findall(style_sheets)
        self._size = DocumentTally("characters and cells", file)

    def elements(self, parent: "Node") -> list[Element]:
        lines = _Lines()
        self._walk(parent, lines, Paragraph("", bold=parent.tag == "th"), is_preformatted=False)
        lines.end_line()
        return lines.elements

    def _walk(self, parent: "Node", lines: _Lines, style: Paragraph, is_preformatted: bool) -> None:
        if not is_preformatted and (cells := self._letter_boxes(parent)):
            lines.add_rows(cells)
            return
        follows_element = False
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if node.is_text_node:
                text = node.text_content or ""
                self._size.add(len(text.strip()))
                lines.write(text, style, is_preformatted=is_preformatted)
                follows_element &= not text.strip()
            elif not _is_shown(node):
                continue
            elif tag == "br":
                lines.end_line(even_if_empty=True)
            elif tag == "table":
                lines.end_line()
                for caption in _children(node, "caption"):
                    lines.elements.append(Paragraph(caption.text(), is_heading=True))
                lines.elements.append(
                    Table(tuple(evened(list(self._cells(node)))), _is_right_to_left(node))
                )
            elif tag in _IN_LINE and _has_symbols(node):
                lines.write("• ", style)
            elif tag in _IN_LINE:
                # A style sheet sets such words apart, as tags or columns.
                if follows_element and tag in ("span", "a", "label") and _is_word(node):
                    lines.write("\t", style, is_preformatted=True)
                self._walk(node, lines, _styled(node, style), is_preformatted)
                follows_element = tag in ("span", "a", "label") and _is_word(node)
            else:
                lines.end_line()
                self._walk(node, lines, _styled(node, style), is_preformatted or _keeps_lines(node))
                lines.end_line()
                if tag in ("ul", "ol", "pre", "hr", "footer", "section"):
                    lines.end_line(even_if_empty=True)

    def _cells(self, table: "Node") -> Iterator[TableCell]:
        taken_until: dict[int, int] = {}  # by column: the row after a cell that spans several
        sections = _children(table, "thead", "tbody", "tfoot")
        for row, row_node in enumerate(tr for each in sections for tr in _children(each, "tr")):
            col = 0
            for cell in _children(row_node, "td", "th"):
                while taken_until.get(col, 0) > row:
                    col += 1
                columns, rows = _span(cell, "colspan"), _span(cell, "rowspan")
                self._size.add(columns * rows)
                yield TableCell(row, col, self.elements(cell) or _value_of_input(cell))
                taken_until.update(dict.fromkeys(range(col, col + columns), row + rows))
                col += columns

    def _letter_boxes(self, parent: "Node") -> list[TableCell]:
        """The cells of an element with one child for each letter: a row, or a whole grid."""
        letters = []
        for node in parent.iter(include_text=True):
            if node.is_text_node and (node.text_content or "").strip():
                return []
            if node.is_element_node:
                text = "".join(each.text for each in _value_of_input(node)) or node.text().strip()
                if node.tag in ("br", "table") or len(text) > 8 or len(graphemes(text)) > 1:
                    return []
                letters.append(text)
        if len(letters) < 3 or not any(letters):
            return []
        self._size.add(len(letters))
        width = self._width(parent, len(letters))
        return [TableCell(*divmod(at, width), [Paragraph(text)]) for at, text in enumerate(letters)]

    def _width(self, parent: "Node", count: int) -> int:
        """The columns that a style gives. Without one, a square number of letters is a square."""
        styled = _COLUMN_COUNT.findall(parent.attributes.get("style") or "")
        if not styled and count < _LONGEST_ROW and _has_twin(parent, count):
            return count
        for width in map(int, [*styled, *self._column_counts]):
            if width > 2 and count % width == 0 and count <= 4 * width**2:
                return width
        side = math.isqrt(count)
        return side if side**2 == count and side > 2 else count


def _has_twin(node: "Node", children: int) -> bool:
    """Whether it is one of several rows."""
    siblings = islice(node.parent.iter(), 8) if node.parent else ()
    return sum(len(list(each.iter())) == children for each in siblings) > 1


def _children(parent: "Node", *tags: str) -> Iterator["Node"]:
    return (node for node in parent.iter() if node.tag in tags and _is_shown(node))


def _is_shown(node: "Node") -> bool:
    if not node.is_element_node or node.tag in _NOT_SHOWN:
        return False
    attributes = node.attributes
    return "hidden" not in attributes and not _HIDDEN.search(attributes.get("style") or "")


def _has_symbols(node: "Node") -> bool:
    """Whether it sets a font of symbols, as for the bullets of a list that Word saved."""
    return bool(
        SYMBOL_FONT.search(node.attributes.get("face") or node.attributes.get("style") or "")
    )


def _is_right_to_left(node: "Node | None") -> bool:
    while node and node.is_element_node:
        styled = _DIRECTION.search(node.attributes.get("style") or "")
        if direction := styled[1] if styled else node.attributes.get("dir"):
            return direction.lower() == "rtl"
        node = node.parent
    return False


def _is_word(node: "Node") -> bool:
    return "class" in node.attributes and len(node.text().strip()) > 2


def _keeps_lines(node: "Node") -> bool:
    style = (node.attributes.get("style") or "").replace(" ", "")
    return node.tag in ("pre", "textarea") or "white-space:pre" in style


def _styled(node: "Node", outer: Paragraph) -> Paragraph:
    attributes = node.attributes
    is_centred = node.tag == "center" or attributes.get("align") == "center"
    return outer._replace(
        bold=outer.bold or node.tag in _BOLD,
        is_heading=outer.is_heading or node.tag in _HEADINGS,
        is_centred=outer.is_centred
        or is_centred
        or bool(_CENTRED.search(attributes.get("style") or "")),
    )


def _span(cell: "Node", name: str) -> int:
    value = (cell.attributes.get(name) or "").strip()[:4]
    return max(int(value), 1) if value.isdecimal() else 1


def _value_of_input(node: "Node") -> list[Paragraph]:
    """Some pages put each letter on a button or in a field."""
    field = node if node.tag == "input" else node.first_child
    is_field = field and field.tag == "input" and field.attributes.get("type") != "checkbox"
    return [Paragraph(field.attributes.get("value") or "")] if field and is_field else []
