"""Whether a PDF's font can be believed about which letters its glyphs are.

A font's table from glyphs to letters may be wrong, so that `science` comes out as `VFLHQFH`. The
shapes give that away: the capitals differ in height, or the narrowest glyph is not an I.
"""

import re
from ctypes import c_double
from statistics import median
from typing import NamedTuple

from pypdfium2 import PdfTextPage, raw

_BOLD = re.compile(r"(?<![sd]emi)bold|black|heavy|cmbx", re.IGNORECASE)
_SYMBOLS = re.compile(r"[a-z]dings|dingbats|awesome", re.IGNORECASE)
_FEWEST_JUDGED = 8  # different letters
_NARROW, _WIDE = frozenset("IJfijlrt"), frozenset("MWmw")
_SHORT, _TALL = frozenset("acemnorsuvwxz"), frozenset("bdhkl")


class _Ink(NamedTuple):
    """The size of a glyph's outline, in ems."""

    width: float
    height: float


class Font:
    """A font on one page."""

    def __init__(self, name: str) -> None:
        self.is_bold = bool(_BOLD.search(name))
        self.is_symbols = bool(_SYMBOLS.search(name))  # its bullets pass for letters
        self.samples: dict[str, tuple[int, float]] = {}  # by ASCII letter: an index, and its size

    def is_trusted(self, text: PdfTextPage) -> bool:
        if self.is_symbols or self._is_invisible(text):
            return False
        inks = {
            letter: self._ink(text, *sample)
            for letter, sample in self.samples.items()
            if letter.isalpha() and sample[1] > 0
        }
        return len(inks) < _FEWEST_JUDGED or (_heights_fit(inks) and _widths_fit(inks))

    def _is_invisible(self, text: PdfTextPage) -> bool:
        """A scanner lays what it recognised over the picture, and it misreads grids."""
        modes = {
            raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text.raw, index))
            for index, _ in list(self.samples.values())[:3]
        }
        return modes == {raw.FPDF_TEXTRENDERMODE_INVISIBLE}

    @staticmethod
    def _ink(text: PdfTextPage, index: int, size: float) -> _Ink:
        left, right, bottom, top = (c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(text.raw, index, left, right, bottom, top)
        across, up = (right.value - left.value) / size, (top.value - bottom.value) / size
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(text.raw, index, matrix)
        return _Ink(across, up) if abs(matrix.a) > abs(matrix.b) else _Ink(up, across)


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
    """Wrong if a narrow letter is drawn wide, while some other letter is drawn narrow."""
    for is_case in (str.isupper, str.islower):
        widths = {letter: ink.width for letter, ink in inks.items() if is_case(letter)}
        if len(widths) >= _FEWEST_JUDGED:
            usual = median(widths.values())
            thinnest = min(widths, key=widths.__getitem__)
            widest = max(widths, key=widths.__getitem__)
            signs = (
                widths[thinnest] < 0.55 * usual and thinnest not in _NARROW,
                widths[widest] > 1.25 * usual and widest not in _WIDE,
                any(widths.get(letter, 0) > 0.9 * usual for letter in "Ii")
                and widths[widest] > 1.25 * usual,
                any(widths.get(letter, 2 * usual) < 1.1 * usual for letter in "Wm")
                and widths[widest] > 1.25 * usual,
            )
            if sum(signs) > 1 + (not signs[0]):
                return False
    return True
