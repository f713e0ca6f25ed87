"""Pages as PDF.

fpdf2 keeps the document, shapes text and embeds the fonts. Its own text calls shape a string anew
each time, which is too slow for a grid, so each distinct run is shaped once here, and the page's
operators are written directly.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

import regex
from fpdf import FPDF
from fpdf.enums import TextDirection
from fpdf.fonts import TTFFont

from wordsearch.printing.font_repairs import embeddable, shaping_language
from wordsearch.printing.fonts import Font
from wordsearch.printing.marks import GridLetters, Page, Rectangle, Rule, TextMark, TextStyle
from wordsearch.printing.typesetter import ShapedRun, Typesetter, has_right_to_left

_SHARE_LEFT_OF_X = {"left": 0, "centre": 0.5, "right": 1}
_MARK = regex.compile(r"\p{M}")
_CORNER = 0.4477  # how far a quarter circle's control points lie from its corner, in radii


def write_pdf(
    pages: Sequence[Page], typesetter: Typesetter, title: str, language: str, author: str = ""
) -> bytes:
    document = _Document(typesetter)
    if title:
        document.set_title(title)
    if author:
        document.set_author(author)
    if language:
        document.set_lang(language)
    with TemporaryDirectory(prefix="wordsearch-fonts-") as folder:  # fpdf2 reads fonts from files
        for bold in (False, True):
            for font, file in typesetter.subsets(pages, bold=bold).items():
                document.embed(font, bold, file, Path(folder))
        for page in pages:
            document.draw(page)
        return bytes(document.output())


class _Glyph(NamedTuple):
    """Where a glyph lies in its run, in ems, unless it simply follows the one before."""

    code: str
    at: tuple[float, float] | None


@dataclass(slots=True)
class _TextState:
    """The state of a PDF text object. Its methods return the operator that makes the change."""

    font: tuple[TTFFont, float] | None = None
    x: float = 0
    y: float = 0

    def select(self, font: TTFFont, size: float) -> str:
        changed, self.font = self.font != (font, size), (font, size)
        return f"/F{font.i} {size:.2f} Tf " if changed else ""

    def move(self, x: float, y: float) -> str:
        x, y = round(x, 3), round(y, 3)  # first, so that errors don't add up along a row
        right, up, self.x, self.y = x - self.x, y - self.y, x, y
        return f"{round(right, 3):g} {round(up, 3):g} Td "


class _Document(FPDF):
    def __init__(self, typesetter: Typesetter) -> None:
        super().__init__(unit="pt")
        self.set_auto_page_break(False)
        self.set_creator("wordsearch")
        self._typesetter = typesetter
        self._embedded: dict[tuple[Font, bool], TTFFont] = {}
        self._shaped = lru_cache(maxsize=4096)(_shape)

    def embed(self, font: Font, bold: bool, file: bytes, folder: Path) -> None:
        family = f"font{len(self._embedded)}"
        path = folder / f"{family}.otf"
        path.write_bytes(embeddable(file))
        self.add_font(family, fname=path)
        embedded = cast("TTFFont", self.fonts[family])
        # The weights of a variable font share a name, and some printers take those for one font.
        if any(embedded.name == other.name for other in self._embedded.values()):
            embedded.name += f"-{len(self._embedded)}"
        self._embedded[font, bold] = embedded

    def draw(self, page: Page) -> None:
        self.add_page(format=(page.width, page.height))
        if page.bookmark:
            self.start_section(page.bookmark)
        operators = [self._set_font_for_page(font, 1) for font in self._embedded.values()]
        for mark in page.marks:
            match mark:
                case TextMark():
                    operators.append(self._text(mark))
                case GridLetters():
                    operators += self._letters(mark)
                case Rectangle():
                    operators.append(_box(mark, page.height))
                case Rule():
                    operators.append(_rule(mark, page.height))
        self._out("\n".join(operators))

    def _text(self, mark: TextMark) -> str:
        width = self._typesetter.width(mark.text, mark.style) * mark.size
        left = mark.x - _SHARE_LEFT_OF_X[mark.align] * width
        shown = self._show(mark.text, mark.style, mark.size, _TextState(), left, self.h - mark.y)
        if _MARK.search(mark.text) and not has_right_to_left(mark.text):
            # Glyphs of such text are reordered and stacked, so tell PDF viewers what text to copy.
            actual = mark.text.encode("utf-16-be").hex()
            shown = f"/Span <</ActualText <FEFF{actual}>>> BDC {shown} EMC"
        return f"q {mark.shade} g BT {shown} ET Q"

    def _letters(self, mark: GridLetters) -> Iterator[str]:
        """A letter's operators end where the next cell begins, so a row only has to join them."""
        first_run = self._typesetter.runs(next(iter(mark.sizes)), mark.style)[0]
        usual = self._embedded[first_run.font, mark.style.bold], mark.size
        cells: dict[str | None, str] = {None: _TextState().move(mark.pitch, 0)}
        for letter, size in mark.sizes.items():
            pen = _TextState(usual)
            left = -self._typesetter.width(letter, mark.style) * size / 2
            shown = self._show(letter, mark.style, size, pen, left, 0)
            cells[letter] = shown + pen.select(*usual) + pen.move(mark.pitch, 0)
        for index, row in enumerate(mark.rows):
            pen = _TextState()
            start = pen.select(*usual) + pen.move(mark.x, self.h - mark.y - index * mark.pitch)
            yield f"BT {start}{''.join(map(cells.__getitem__, row))}ET"

    def _show(
        self, text: str, style: TextStyle, size: float, pen: _TextState, x: float, y: float
    ) -> str:
        operators = []
        for run in self._typesetter.runs(text, style):
            font = self._embedded[run.font, style.bold]
            operators.append(pen.select(font, size))
            for code, at in self._shaped(run, font, style.language):
                move = pen.move(x + at[0] * size, y + at[1] * size) if at else ""
                operators.append(f"{move}<{code}>Tj ")
            x += run.width * size
        return "".join(operators)


def _shape(run: ShapedRun, font: TTFFont, language: str) -> list[_Glyph]:
    shaping: dict[str, object] = {
        "features": {},
        "fragment_direction": TextDirection.RTL if run.right_to_left else TextDirection.LTR,
        "language": shaping_language(language),
    }
    em = 1000 / font.scale
    glyphs = []
    advance, follows = 0, False
    for glyph in font.shape_text(run.text, 1, shaping):
        x, y = advance + glyph["x_offset"], glyph["y_offset"]
        at = None if follows and (x, y) == (advance, 0) else (x / em, y / em)
        glyphs.append(_Glyph(f"{glyph['mapped_char']:04X}", at))
        advance += glyph["x_advance"]
        follows = not glyph["force_positioning"]
    return glyphs


@lru_cache(maxsize=256)  # a page has many boxes, but of few sizes
def _rounded_rectangle(width: float, height: float, radius: float) -> str:
    """A path around the origin."""
    x, y, near = width / 2, height / 2, radius * _CORNER
    corner = [(x, y - radius), (x, y - near), (x - near, y), (x - radius, y)]
    path: list[str] = []
    for right, up in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        points = corner if right == up else corner[::-1]
        first, *curve = (f"{right * x:.2f} {up * y:.2f}" for x, y in points)
        path.append(f"{first} {'l' if path else 'm'} {' '.join(curve)} c")
    return " ".join(path)


def _box(box: Rectangle, page_height: float) -> str:
    cos, sin = math.cos(math.radians(box.angle)), math.sin(math.radians(box.angle))
    place = f"{cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f} {box.x:.2f} {page_height - box.y:.2f} cm"
    path = _rounded_rectangle(box.width, box.height, box.radius)
    if box.line_width:
        return f"q {place} {box.shade} G {box.line_width:.2f} w {path} s Q"
    return f"q {place} {box.shade} g {path} f Q"


def _rule(rule: Rule, page_height: float) -> str:
    y = page_height - rule.y
    path = f"{rule.x:.2f} {y:.2f} m {rule.x + rule.length:.2f} {y:.2f} l"
    return f"q {rule.shade} G {rule.line_width:.2f} w 0 J {path} S Q"
