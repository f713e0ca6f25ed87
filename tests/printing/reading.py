"""Making sheets and fonts, and reading finished files back."""

from io import BytesIO
from itertools import product
from xml.etree import ElementTree

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from pypdf import PdfReader

from tests.builders import puzzle_of
from wordsearch.core.scan import solve
from wordsearch.printing.preparing import sheet_of

SVG = "{http://www.w3.org/2000/svg}"
MANY_WORDS = ["".join(letters) for letters in product("ABCDEF", repeat=4)]


def sheet(rows=("CATS", "XGOD"), words=("cat", "dog"), **fields):
    puzzle = puzzle_of(rows, words, **fields)
    return sheet_of(puzzle, solve(puzzle))


def pdf_pages(file):
    return PdfReader(BytesIO(file), strict=True).pages


def pdf_texts(file):
    return [page.extract_text() for page in pdf_pages(file)]


def svg_elements(file, name):
    return list(ElementTree.fromstring(file).iter(SVG + name))


def svg_texts(file):
    return [text.text for text in svg_elements(file, "text")]


def write_font(path, characters):
    """An OpenType font with PostScript outlines that draws each character as a full square."""
    names = {ord(char): f"u{ord(char):04X}" for char in characters}
    order = [".notdef", *names.values()]
    pen = T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    for corner in ((1000, 0), (1000, 1000), (0, 1000)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupCFF("Squares", {}, {name: pen.getCharString() for name in order}, {})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 0)))
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
