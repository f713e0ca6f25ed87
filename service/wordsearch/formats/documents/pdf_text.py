"""The words of a PDF's pages, with their boxes.

PDFium's own spaces and line breaks are guesses, and so is its order of Hebrew and Arabic letters.
Words are therefore put together from where the glyphs lie. This is the hot loop of reading a PDF,
so it calls PDFium's C functions directly.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import regex
from pypdfium2 import PdfDocument, PdfPage, PdfTextPage, raw

from wordsearch.findings import Place
from wordsearch.formats.documents.pdf_fonts import Font
from wordsearch.formats.documents.refusals import Tally
from wordsearch.formats.layout.page import RIGHT_TO_LEFT, Page, Piece

_UNKNOWN = "\ufffd"  # stands for a glyph whose letter the font does not give
_LETTER_GAP = 0.15  # in ems: wider than kerning, narrower than a space
_ASCENT = 0.8
_MANY_UNREADABLE = 20  # glyphs on a page
_SPACES = frozenset({9, 10, 13, 32, 0xA0, 0x3000, *range(0x2000, 0x200C)})
_LINE_END_HYPHENS = (2, 0xFFFE)
# In these scripts one glyph often has the letters of a whole syllable, and the others have none.
_SHAPED = regex.compile(r"[\u0590-\u109f\u1780-\u17ff]")
# TeX draws an accent as a glyph of its own, over its letter.
_LOOSE_ACCENTS = {"`": "\u0300", "ˆ": "\u0302", "ˇ": "\u030c"} | {
    accent: unicodedata.normalize("NFKD", accent)[1] for accent in "´˜¯˘˙¨˚˝¸"
}


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    index_on_page: int


@dataclass(slots=True)
class _Word:
    glyphs: list[_Glyph]
    left: float
    right: float
    baseline: float  # upwards, as in the PDF
    size: float
    font: Font


def pages_of(pdf: PdfDocument) -> Iterator[Page]:
    characters = Tally("characters")
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            characters.add(text.count_chars() // 2)  # PDFium adds a space after a lone letter
            placed = _page(list(_PageText(page, text).words()), text, Place(page_number=index + 1))
        yield placed


def _page(words: Sequence[_Word], text: PdfTextPage, place: Place) -> Page:
    untrusted = {font for font in {word.font for word in words} if not font.is_trusted(text)}
    pieces = []
    unreadable = 0
    for word in words:
        spelled = _UNKNOWN * len(word.glyphs) if word.font in untrusted else _spelled(word.glyphs)
        unreadable += spelled.count(_UNKNOWN)
        top = -word.baseline - _ASCENT * word.size
        bold = word.font.is_bold
        pieces.append(Piece(spelled, word.left, top, word.right, top + word.size, place, bold))
    return Page(pieces, is_printed=True, has_unreadable_text=unreadable >= _MANY_UNREADABLE)


class _PageText:
    """Coordinates are turned so that most of the page's text is upright."""

    def __init__(self, page: PdfPage, text: PdfTextPage) -> None:
        self._text = text.raw
        self._count = text.count_chars()
        self._visible = page.get_bbox()
        self._fonts: dict[bytes, Font] = {}
        self._matrix, self._x, self._y = raw.FS_MATRIX(), c_double(), c_double()
        self._name, self._flags = create_string_buffer(128), c_int()
        self._cos, self._sin = self._usual_direction()

    def words(self) -> Iterator[_Word]:
        text, cos, sin, box = self._text, self._cos, self._sin, raw.FS_RECTF()
        word: _Word | None = None
        space = -1  # the index of a space since the last glyph
        for index in range(self._count):
            code = raw.FPDFText_GetUnicode(text, index)
            if code in _SPACES:
                space = index
                continue
            raw.FPDFText_GetLooseCharBox(text, index, box)
            left, right = box.left * cos + box.bottom * sin, box.right * cos + box.top * sin
            glyph = _Glyph(self._letter(code, index), min(left, right), max(left, right), index)
            if word and self._goes_on(word, glyph, space):
                word.glyphs.append(glyph)
                word.left, word.right = min(word.left, glyph.left), max(word.right, glyph.right)
            else:
                if word:
                    yield word
                height = abs((box.top - box.bottom) * cos) + abs((box.right - box.left) * sin)
                word = self._new_word(glyph, height)
            if word and 64 < code < 123 and glyph.text != _UNKNOWN:
                word.font.samples.setdefault(glyph.text, (index, word.size))
            space = -1
        if word:
            yield word

    def _letter(self, code: int, index: int) -> str:
        if raw.FPDFText_HasUnicodeMapError(self._text, index) == 1:
            return _UNKNOWN
        if code in _LINE_END_HYPHENS:
            return "-"
        return chr(code) if 32 < code <= 0x10FFFF else _UNKNOWN

    def _goes_on(self, word: _Word, glyph: _Glyph, space: int) -> bool:
        gap = max(glyph.left - word.right, word.left - glyph.right)
        is_mark = glyph.text >= "\u0300" and unicodedata.category(glyph.text)[0] == "M"
        if gap > (1 if is_mark else _LETTER_GAP) * word.size or word.font.is_symbols:
            return False
        if space >= 0 and not raw.FPDFText_IsGenerated(self._text, space):
            return False
        return abs(self._baseline(glyph.index_on_page) - word.baseline) < 0.6 * word.size

    def _baseline(self, index: int) -> float:
        raw.FPDFText_GetCharOrigin(self._text, index, self._x, self._y)
        return self._y.value * self._cos - self._x.value * self._sin

    def _new_word(self, glyph: _Glyph, height: float) -> _Word | None:
        """None for text that is slanted like a watermark, or that lies off the page."""
        index, matrix = glyph.index_on_page, self._matrix
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        along = matrix.a * self._cos + matrix.b * self._sin
        baseline = self._baseline(index)
        left, bottom, right, top = self._visible
        is_visible = left - 1 <= self._x.value <= right and bottom <= self._y.value <= top
        if not is_visible or along <= 0.98 * math.hypot(matrix.a, matrix.b):
            return None
        size = raw.FPDFText_GetFontSize(self._text, index) * math.hypot(matrix.c, matrix.d)
        if not height / 4 < size < height * 12:  # a bitmap font has units of its own
            size = height
        return _Word([glyph], glyph.left, glyph.right, baseline, size, self._font(index))

    def _font(self, index: int) -> Font:
        name = self._name
        name.value = b""
        raw.FPDFText_GetFontInfo(self._text, index, name, len(name), self._flags)
        if name.value not in self._fonts:
            self._fonts[name.value] = Font(name.value.decode("latin-1"))
        return self._fonts[name.value]

    def _usual_direction(self) -> tuple[int, int]:
        turns: Counter[int] = Counter()
        for index in range(0, self._count, self._count // 32 * 2 + 1):
            if not raw.FPDFText_IsGenerated(self._text, index):
                raw.FPDFText_GetMatrix(self._text, index, self._matrix)
                angle = math.atan2(self._matrix.b, self._matrix.a)
                turns[round(2 * angle / math.pi) % 4 if math.isfinite(angle) else 0] += 1
        return ((1, 0), (0, 1), (-1, 0), (0, -1))[turns.most_common(1)[0][0] if turns else 0]


def _spelled(glyphs: Sequence[_Glyph]) -> str:
    text = "".join([glyph.text for glyph in glyphs])
    if text.isascii():
        return text
    if RIGHT_TO_LEFT.search(text):
        text = _from_the_right(glyphs)
    elif not _LOOSE_ACCENTS.keys().isdisjoint(text):
        text = _with_accents_attached(glyphs)
    if _SHAPED.search(text):
        text = text.replace(_UNKNOWN, "")
    whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return unicodedata.normalize("NFC", whole)


def _from_the_right(glyphs: Sequence[_Glyph]) -> str:
    """PDFium reverses the letters of a ligature, which share a box, along with the rest."""
    marks = [glyph for glyph in glyphs if unicodedata.combining(glyph.text)]
    letters = [glyph for glyph in glyphs if not unicodedata.combining(glyph.text)]
    shapes = [list(group)[::-1] for _, group in groupby(letters, lambda glyph: glyph[1:3])]
    shapes.sort(key=lambda shape: -(shape[0].left + shape[0].right))
    for mark in marks if shapes else ():
        middle = mark.left + mark.right
        min(shapes, key=lambda shape: abs(shape[0].left + shape[0].right - middle)).append(mark)
    return "".join(glyph.text for shape in shapes for glyph in shape)


def _with_accents_attached(glyphs: Sequence[_Glyph]) -> str:
    texts = [glyph.text for glyph in glyphs]
    for at, accent in enumerate(glyphs):
        middle = (accent.left + accent.right) / 2
        for base in (at + 1, at - 1) if accent.text in _LOOSE_ACCENTS else ():
            if 0 <= base < len(glyphs) and glyphs[base].left < middle < glyphs[base].right:
                texts[base] = texts[base].replace("ı", "i") + _LOOSE_ACCENTS[accent.text]
                texts[at] = ""
                break
    return "".join(texts)
