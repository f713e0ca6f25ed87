"""Whether a PDF's font can be believed about which letters its glyphs are.

A font's table from glyphs to letters may be wrong, so that `science` comes out as `VFLHQFH`. The
shapes give that away: the capitals differ in height, or the narrowest glyph is not an I.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from ctypes import c_double
from statistics import median
from string import ascii_letters
from typing import NamedTuple

from pypdfium2 import PdfTextPage, raw

from wordsearch.formats.placed.flow import SYMBOL_FONT

_BOLD = re.compile(r"(?<![sd]emi)bold|black|heavy|cmbx", re.IGNORECASE)
_FEWEST_JUDGED = 8  # different letters
_NARROW, _WIDE = frozenset("IJfijlrt"), frozenset("MWmw")
_SHORT, _TALL = frozenset("acemnorsuvwxz"), frozenset("bdhkl")


class _Ink(NamedTuple):
    """The size of a glyph's outline, in ems."""

    width: float
    height: float


class LetterSpot(NamedTuple):
    """Where a page has a letter."""

    index_on_page: int
    size: float


class PdfFont:
    def __init__(self, name: str) -> None:
        self.is_bold = bool(_BOLD.search(name))
        self.is_symbols = bool(SYMBOL_FONT.search(name))  # its bullets pass for letters

    def is_trusted(self, samples: Mapping[str, LetterSpot], text: PdfTextPage) -> bool:
        if self.is_symbols or _is_invisible(next(iter(samples.values())), text):
            return False
        letters = [each for each in ascii_letters if each in samples and samples[each].size > 0]
        if len(letters) < _FEWEST_JUDGED:
            return True
        inks = dict(zip(letters, _inks([samples[each] for each in letters], text), strict=True))
        return _heights_fit(inks) and _widths_fit(inks)


def _is_invisible(sample: LetterSpot, text: PdfTextPage) -> bool:
    """A scanner lays what it recognised over the picture, and it misreads grids."""
    drawn = raw.FPDFText_GetTextObject(text.raw, sample.index_on_page)
    return bool(raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _inks(samples: Sequence[LetterSpot], text: PdfTextPage) -> Iterator[_Ink]:
    left, right, bottom, top = (c_double() for _ in range(4))
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text.raw, samples[0].index_on_page, matrix)
    is_on_its_side = abs(matrix.a) < abs(matrix.b)
    for index, size in samples:
        raw.FPDFText_GetCharBox(text.raw, index, left, right, bottom, top)
        across, up = (right.value - left.value) / size, (top.value - bottom.value) / size
        yield _Ink(up, across) if is_on_its_side else _Ink(across, up)


def _heights_fit(inks: dict[str, _Ink]) -> bool:
    """Letters of one kind are about equally tall. A fancy font may have a few that are not."""
    capitals = {letter for letter in inks if letter.isupper()} - set("JQ")
    odd = judged = 0
    for kind in (capitals, _SHORT & inks.keys(), _TALL & inks.keys()):
        heights = [inks[letter].height for letter in kind]
        usual = median(heights or [0])
        odd += sum(abs(height - usual) > 0.18 * usual for height in heights)
        judged += len(heights)
    return odd <= 0.25 * judged


def _widths_fit(inks: dict[str, _Ink]) -> bool:
    """Where widths vary, I is narrow and W is wide. One oddity may be the font's style."""
    for is_case in (str.isupper, str.islower):
        widths = {letter: ink.width for letter, ink in inks.items() if is_case(letter)}
        if len(widths) < _FEWEST_JUDGED:
            continue
        usual = median(widths.values())
        narrow = {letter for letter, width in widths.items() if width < 0.55 * usual}
        wide = {letter for letter, width in widths.items() if width > 1.25 * usual}
        oddities = (
            bool(narrow) and narrow.isdisjoint(_NARROW),
            bool(wide) and wide.isdisjoint(_WIDE),
            bool(wide) and any(widths.get(letter, 0) > 0.9 * usual for letter in "Ii"),
            bool(wide) and any(widths.get(letter, math.inf) < 1.1 * usual for letter in "Wm"),
        )
        if sum(oddities) > 1:
            return False
    return True
