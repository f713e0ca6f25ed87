"""The words of a PDF's pages, with their boxes.

PDFium's own spaces and line breaks are guesses, and so is its order of Hebrew and Arabic letters.
Words are therefore put together from where the glyphs lie. This is the hot loop of reading a PDF,
so it calls PDFium's C functions directly.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from ctypes import c_double, c_int, c_ushort, create_string_buffer
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

import regex
from pypdfium2 import PdfDocument, PdfPage, PdfTextPage, raw

from wordsearch.findings import Place
from wordsearch.formats.documents.document import UNKNOWN
from wordsearch.formats.documents.pdf_fonts import LetterSpot, PdfFont
from wordsearch.formats.documents.refusals import DocumentTally
from wordsearch.formats.geometry import Piece
from wordsearch.formats.placed.words import RIGHT_TO_LEFT, PagePieces

_LETTER_GAP = 0.15  # in ems: wider than kerning, narrower than a space
_ASCENT = 0.8
_SPACES = frozenset({9, 10, 13, 32, 0xA0, 0x3000, *range(0x2000, 0x200C)})
_LINE_END_HYPHENS = (2, 0xFFFE)
# In these scripts one glyph often has the letters of a whole syllable, and the others have none.
_SHAPED = regex.compile(r"[\u0590-\u109f\u1780-\u17ff]")
# TeX draws an accent as a glyph of its own, over its letter.
_LOOSE_ACCENTS = {"`": "\u0300", "ˆ": "\u0302", "ˇ": "\u030c"} | {
    accent: unicodedata.normalize("NFKD", accent)[1] for accent in "´˜¯˘˙¨˚˝¸"
}


@dataclass(slots=True)
class _Glyph:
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
    font: PdfFont


def pages_of(
    pdf: PdfDocument, indices: range, characters: DocumentTally
) -> Iterator[tuple[PagePieces, str]]:
    """Each page's upright words, and all its other text, such as a key that is upside down."""
    for index in indices:
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            characters.add(text.count_chars() // 2)  # PDFium adds a space after a lone letter
            letters = _PageText(page, text)
            placed = _page(letters.words(), text, Place(page_number=index + 1))
        yield placed, "".join(letters.turned)


def _page(words: Sequence[_Word], text: PdfTextPage, place: Place) -> PagePieces:
    samples: dict[PdfFont, dict[str, LetterSpot]] = defaultdict(dict)
    for word in words:
        its_samples = samples[word.font]
        for glyph in word.glyphs:
            if glyph.text not in its_samples:
                its_samples[glyph.text] = LetterSpot(glyph.index_on_page, word.size)
    untrusted = {font for font, each in samples.items() if not font.is_trusted(each, text)}
    pieces = []
    for word in words:
        spelled = UNKNOWN * len(word.glyphs) if word.font in untrusted else _spelled(word.glyphs)
        top = -word.baseline - _ASCENT * word.size
        bold = word.font.is_bold
        pieces.append(Piece(spelled, word.left, top, word.right, top + word.size, place, bold))
    return pieces


class _PageText:
    """Coordinates are turned so that most of the page's text is upright."""

    def __init__(self, page: PdfPage, text: PdfTextPage) -> None:
        self._text = text.raw
        self._count = text.count_chars()
        self._visible = page.get_bbox()
        self._fonts: dict[bytes, PdfFont] = {}
        self._matrix, self._x, self._y = raw.FS_MATRIX(), c_double(), c_double()
        self._name, self._flags = create_string_buffer(128), c_int()
        self._cos, self._sin = self._usual_direction()
        self.turned: list[str] = []  # the letters that `words` has passed over

    def words(self) -> list[_Word]:
        """Glyphs whose boxes are level share their baseline and size, which saves asking."""
        text, cos, sin, box = self._text, self._cos, self._sin, raw.FS_RECTF()
        words: list[_Word] = []
        word: _Word | None = None
        level = (0.0, 0.0)  # the last box's edges below and above its baseline
        space = -1  # the index of a space since the last glyph
        for index, code in enumerate(self._codes()):
            if code in _SPACES:
                space = index
                continue
            raw.FPDFText_GetLooseCharBox(text, index, box)
            if cos == 1:
                left, right, edges = box.left, box.right, (box.bottom, box.top)
            else:
                left, right = sorted(
                    (box.left * cos + box.bottom * sin, box.right * cos + box.top * sin)
                )
                edges = (box.left, box.right) if sin else (box.bottom, box.top)
            letter, is_level = self._letter(code, index), edges == level
            glyph = _Glyph(letter, left, right, index)
            if word and self._goes_on(word, glyph, space, is_level):
                if len(word.glyphs) == 1:
                    word.font = self._font(word.glyphs[0].index_on_page)  # it may be bold
                word.glyphs.append(glyph)
                word.left, word.right = min(word.left, left), max(word.right, right)
            elif word and is_level:
                word = _Word([glyph], left, right, word.baseline, word.size, word.font)
                words.append(word)
            elif word := self._new_word(glyph, abs(edges[1] - edges[0])):
                words.append(word)
            else:
                gap = chr(raw.FPDFText_GetUnicode(text, space)) if space >= 0 else ""
                self.turned.append(gap + letter)
            level, space = edges, -1
        return words

    def _codes(self) -> Iterable[int]:
        """One call gives the whole text, but it leaves out some characters if a page has them."""
        buffer = (c_ushort * (self._count + 1))()
        written = raw.FPDFText_GetText(self._text, 0, self._count, buffer) - 1
        codes: list[int] = buffer[: self._count]
        if written == self._count and all(10 <= code < 0xD800 for code in set(codes)):
            return codes
        return (raw.FPDFText_GetUnicode(self._text, index) for index in range(self._count))

    def _letter(self, code: int, index: int) -> str:
        if raw.FPDFText_HasUnicodeMapError(self._text, index) == 1:
            return UNKNOWN
        if code in _LINE_END_HYPHENS:
            return "-"
        return chr(code) if 32 < code <= 0x10FFFF else UNKNOWN

    def _goes_on(self, word: _Word, glyph: _Glyph, space: int, is_level: bool) -> bool:
        is_mark = glyph.text >= "\u0300" and unicodedata.category(glyph.text)[0] == "M"
        reach = word.size if is_mark else _LETTER_GAP * word.size
        if glyph.left - word.right > reach or word.left - glyph.right > reach:
            return False
        if word.font.is_symbols or (space >= 0 and not raw.FPDFText_IsGenerated(self._text, space)):
            return False
        return (
            is_level or abs(self._baseline(glyph.index_on_page) - word.baseline) < 0.6 * word.size
        )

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

    def _font(self, index: int) -> PdfFont:
        name = self._name
        name.value = b""
        raw.FPDFText_GetFontInfo(self._text, index, name, len(name), self._flags)
        if name.value not in self._fonts:
            self._fonts[name.value] = PdfFont(name.value.decode("latin-1"))
        return self._fonts[name.value]

    def _usual_direction(self) -> tuple[int, int]:
        """That of the most ink, since an upside-down key may have more letters than its puzzle."""
        turns: dict[int, float] = defaultdict(float)
        for index in range(0, self._count, self._count // 24 * 2 + 1):
            if not raw.FPDFText_IsGenerated(self._text, index):
                raw.FPDFText_GetMatrix(self._text, index, self._matrix)
                angle = math.atan2(self._matrix.b, self._matrix.a)
                scale = math.hypot(self._matrix.a, self._matrix.b)
                size = raw.FPDFText_GetFontSize(self._text, index) * scale
                turns[round(2 * angle / math.pi) % 4 if math.isfinite(angle) else 0] += size * size
        return ((1, 0), (0, 1), (-1, 0), (0, -1))[max(turns, key=turns.__getitem__, default=0)]


def _spelled(glyphs: Sequence[_Glyph]) -> str:
    text = glyphs[0].text if len(glyphs) == 1 else "".join([glyph.text for glyph in glyphs])
    if text.isascii():
        return text
    if RIGHT_TO_LEFT.search(text):
        text = _from_the_right(glyphs)
    elif not _LOOSE_ACCENTS.keys().isdisjoint(text):
        text = _with_accents_attached(glyphs)
    if _SHAPED.search(text):
        text = text.replace(UNKNOWN, "")
    whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return unicodedata.normalize("NFC", whole)


def _from_the_right(glyphs: Sequence[_Glyph]) -> str:
    """PDFium reverses the letters of a ligature, which share a box, along with the rest."""
    marks = [glyph for glyph in glyphs if unicodedata.combining(glyph.text)]
    letters = [glyph for glyph in glyphs if not unicodedata.combining(glyph.text)]
    shapes = [list(group)[::-1] for _, group in groupby(letters, attrgetter("left", "right"))]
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
