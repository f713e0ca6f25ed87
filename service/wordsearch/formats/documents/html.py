"""The `html` format: a saved web page. No script is run, and nothing that it names is fetched."""

import binascii
import math
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from wordsearch.core.draft import Draft
from wordsearch.core.graphemes import graphemes
from wordsearch.errors import InvalidPuzzle, TooLarge
from wordsearch.formats.documents.pictured import Picture
from wordsearch.formats.documents.reading import Document, read_document, read_document_words
from wordsearch.formats.documents.refusals import Tally
from wordsearch.formats.encoding import codec_of
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.picture import is_picture
from wordsearch.formats.placed.flow import Cell, Element, Paragraph, Table, page_of
from wordsearch.formats.source import Source

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode as Node

_KIND = "web page"
_HEAD_BYTES = 4096
_LONGEST_ROW = 64
_FIRST_TAG = re.compile(rb"<(?:!doctype\s+html|html|head|body|meta|title|style|table)\b", re.I)
_LAYOUT_TAG = re.compile(rb"<(?:!doctype\s+html|html|table|br|li|span)\b", re.IGNORECASE)
_DECLARED_CHARSET = re.compile(rb"""<meta[^<>]+charset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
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
    head = file.data[:_HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not head.startswith(b"<") or (b"<svg" in head[:400] and b"<html" not in head.lower()):
        return False
    is_other_xml = head.startswith(b"<?xml") and b"<html" not in head.lower()
    is_markdown = b"```" in head or b"\n#" in head.partition(b"<style")[0]
    return bool(
        _FIRST_TAG.match(head) or (_LAYOUT_TAG.search(head) and not (is_other_xml or is_markdown))
    )


def read(file: PuzzleFile) -> Draft:
    return read_document(_document(file), file)


def read_words(file: PuzzleFile) -> Source:
    return read_document_words(_document(file), file)


def _document(file: PuzzleFile) -> Document:
    from selectolax.lexbor import LexborHTMLParser

    Tally("tags").add(file.data.count(b"<"))
    tree = LexborHTMLParser(
        replace(file, options=replace(file.options, charset=_charset(file))).text
    )
    body = _Body(" ".join(style.text() for style in tree.css("style")))
    try:
        page = page_of(body.elements(tree.body) if tree.body else [])
    except RecursionError:
        raise TooLarge("The web page's elements are nested too deeply; expected fewer.") from None

    def pictures() -> Iterator[Picture]:
        for image in tree.css("img[src^='data:']"):
            with suppress(binascii.Error, ValueError):
                data = b64decode((image.attributes["src"] or "").partition(";base64,")[2])
                if is_picture(data):
                    yield Picture(data)

    return Document(_KIND, [page], pictures)


def _charset(file: PuzzleFile) -> str | None:
    """A page that is valid UTF-8 is taken as that: editors convert a page and leave its tag."""
    declared = _DECLARED_CHARSET.search(file.data, 0, _HEAD_BYTES)
    if file.options.charset or not declared:
        return file.options.charset
    with suppress(UnicodeError):
        file.data.decode()
        return None
    with suppress(InvalidPuzzle):
        return codec_of(declared[1].decode())
    return None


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

    def add_rows(self, cells: Sequence[Cell]) -> None:
        """Rows that follow one another make one table."""
        self.end_line()
        last = self.elements[-1] if self.elements else None
        if isinstance(last, Table) and isinstance(last.cells, list) and last.cells:
            row = last.cells[-1].row + 1
            last.cells.extend(cell._replace(row=row + cell.row) for cell in cells)
        else:
            self.elements.append(Table(list(cells)))


class _Body:
    def __init__(self, style_sheets: str) -> None:
        self._column_counts = _COLUMN_COUNT.findall(style_sheets)
        self._size = Tally("characters and cells")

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
                lines.elements.append(Table(tuple(self._cells(node))))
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

    def _cells(self, table: "Node") -> Iterator[Cell]:
        taken_until: dict[int, int] = {}  # by column: the row after a cell that spans several
        sections = _children(table, "thead", "tbody", "tfoot")
        for row, row_node in enumerate(tr for each in sections for tr in _children(each, "tr")):
            col = 0
            for cell in _children(row_node, "td", "th"):
                while taken_until.get(col, 0) > row:
                    col += 1
                columns, rows = _span(cell, "colspan"), _span(cell, "rowspan")
                self._size.add(columns * rows)
                yield Cell(row, col, self.elements(cell) or _value_of_input(cell))
                taken_until.update(dict.fromkeys(range(col, col + columns), row + rows))
                col += columns

    def _letter_boxes(self, parent: "Node") -> list[Cell]:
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
        return [Cell(*divmod(at, width), [Paragraph(text)]) for at, text in enumerate(letters)]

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
