"""Pages as PDF.

fpdf2 keeps the document, shapes text and embeds the fonts. Its own text calls shape a string anew
each time, which is too slow for a grid, so each distinct run is shaped once here, and the page's
operators are written directly.
"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import regex
from fpdf import FPDF
from fpdf.enums import TextDirection
from fpdf.fonts import TTFFont

from wordsearch.printing.font_repairs import embeddable, shaping_language
from wordsearch.printing.fonts import Font
from wordsearch.printing.marks import BLACK, Box, Letters, Page, Rule, Style, Text
from wordsearch.printing.typesetter import Run, Typesetter

_SHARE_LEFT_OF_X = {"left": 0, "centre": 0.5, "right": 1}
_MARK = regex.compile(r"\p{M}")
_CORNER = 0.4477  # how far a quarter circle's control points lie from its corner, in radii


def write_pdf(pages: Sequence[Page], typesetter: Typesetter, title: str, language: str) -> bytes:
    document = _Document(typesetter)
    if title:
        document.set_title(title)
    if language:
        document.set_lang(language)
    with TemporaryDirectory(prefix="wordsearch-fonts-") as folder:  # fpdf2 reads fonts from files
        for bold in (False, True):
            for font, file in typesetter.subsets(pages, bold=bold).items():
                document.embed(font, bold, file, Path(folder))
        for page in pages:
            document.draw(page)
        return bytes(document.output())


class _Document(FPDF):
    def __init__(self, typesetter: Typesetter) -> None:
        super().__init__(unit="pt")
        self.set_auto_page_break(False)
        self.set_creator("wordsearch")
        self._typesetter = typesetter
        self._embedded: dict[tuple[Font, bool], TTFFont] = {}
        self._shown: dict[tuple[Run, Style], str] = {}
        self._selected: TTFFont | None = None

    def embed(self, font: Font, bold: bool, file: bytes, folder: Path) -> None:
        family = f"font{len(self._embedded)}"
        path = folder / f"{family}.otf"
        path.write_bytes(embeddable(file))
        self.add_font(family, fname=path)
        self._embedded[font, bold] = cast("TTFFont", self.fonts[family])

    def draw(self, page: Page) -> None:
        self.add_page(format=(page.width, page.height))
        if page.bookmark:
            self.start_section(page.bookmark)
        self._selected = None
        operators: list[str] = []
        for mark in page.marks:
            match mark:
                case Text():
                    operators += self._text(mark)
                case Letters():
                    for letter, x, y in mark.placed():
                        size = mark.sizes[letter]
                        operators += self._text(Text(letter, x, y, size, mark.style, "centre"))
                case Box():
                    operators.append(_box(mark, page.height))
                case Rule():
                    operators.append(_rule(mark, page.height))
        self._out("\n".join(operators))

    def _text(self, text: Text) -> Iterator[str]:
        runs = self._typesetter.runs(text.text, text.style)
        x = text.x - _SHARE_LEFT_OF_X[text.align] * text.size * sum(run.width for run in runs)
        if text.shade != BLACK:
            yield f"{text.shade} g"
        for run in runs:
            font = self._embedded[run.font, text.style.bold]
            if font is not self._selected:
                self._selected = font
                yield self._set_font_for_page(font, 1)  # the text matrix gives the size
            if (run, text.style) not in self._shown:
                self._shown[run, text.style] = _show(run, font, text.style)
            matrix = f"{text.size:.2f} 0 0 {text.size:.2f} {x:.2f} {self.h - text.y:.2f}"
            yield f"BT {matrix} Tm {self._shown[run, text.style]} ET"
            x += run.width * text.size
        if text.shade != BLACK:
            yield "0 g"


def _show(run: Run, font: TTFFont, style: Style) -> str:
    """The operators that draw a run at size 1."""
    direction = TextDirection.RTL if run.right_to_left else TextDirection.LTR
    language = shaping_language(style.language)
    shaping = {"features": {}, "fragment_direction": direction, "language": language}
    em = 1000 / font.scale
    operators = []
    pen = 0
    line_start = (0, 0)  # `Td` moves relative to where it last moved to
    adrift = False  # whether the last glyph ended somewhere other than at the pen
    for glyph in font.shape_text(run.text, 1, shaping):
        x, y = pen + glyph["x_offset"], glyph["y_offset"]
        if adrift or (x, y) != (pen, 0):
            operators.append(f"{(x - line_start[0]) / em:.4f} {(y - line_start[1]) / em:.4f} Td")
            line_start = x, y
        operators.append(f"<{glyph['mapped_char']:04X}> Tj")
        pen += glyph["x_advance"]
        adrift = glyph["force_positioning"]
    shown = " ".join(operators)
    if run.right_to_left or not _MARK.search(run.text):
        return shown
    # Glyphs of such text are reordered and stacked, so tell a reader what to copy or search.
    return f"/Span <</ActualText <FEFF{run.text.encode('utf-16-be').hex()}>>> BDC {shown} EMC"


def _box(box: Box, page_height: float) -> str:
    cos, sin = math.cos(math.radians(box.angle)), math.sin(math.radians(box.angle))
    place = f"{cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f} {box.x:.2f} {page_height - box.y:.2f} cm"
    x, y, radius, near = box.width / 2, box.height / 2, box.radius, box.radius * _CORNER
    corner = [(x, y - radius), (x, y - near), (x - near, y), (x - radius, y)]
    path: list[str] = []
    for right, up in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        points = corner if right == up else corner[::-1]
        first, *curve = (f"{right * x:.2f} {up * y:.2f}" for x, y in points)
        path.append(f"{first} {'l' if path else 'm'} {' '.join(curve)} c")
    if box.line_width:
        return f"q {place} {box.shade} G {box.line_width:.2f} w {' '.join(path)} s Q"
    return f"q {place} {box.shade} g {' '.join(path)} f Q"


def _rule(rule: Rule, page_height: float) -> str:
    y = page_height - rule.y
    path = f"{rule.x:.2f} {y:.2f} m {rule.x + rule.length:.2f} {y:.2f} l"
    return f"q {rule.shade} G {rule.line_width:.2f} w 0 J {path} S Q"
