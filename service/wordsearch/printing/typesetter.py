"""Text as runs of one font, script and direction; measuring it, and breaking it into lines."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import regex
import uharfbuzz as hb
from fpdf.bidi import BidiParagraph
from fpdf.unicode_script import UnicodeScript, get_unicode_script

from wordsearch.printing.font_repairs import shaping_language
from wordsearch.printing.fonts import JOINING, Font, fonts_to_try
from wordsearch.printing.marks import Page, TextStyle, texts_on

ELLIPSIS = "…"
RIGHT_TO_LEFT_MARK = "\u200f"  # without it, signs and digits alone are set from left to right

_CLUSTER = regex.compile(r"\X")
_IN_ONE_FONT = regex.compile(rf"(?:(?=\p{{L}})(?=[{JOINING}])\X)+|\X")
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}\p{bc=RLE}\p{bc=RLO}\p{bc=RLI}]")
_ONLY_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}][\p{bc=R}\p{bc=AL}\p{bc=NSM} ]*")


class ShapedRun(NamedTuple):
    """Text that is shaped in one piece. Its width is in ems."""

    text: str
    font: Font
    right_to_left: bool
    width: float


def has_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text))


def reads_right_to_left(text: str) -> bool:
    """Whether the first character that has a direction is right-to-left."""
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


class Typesetter:
    """Chooses fonts for the text of one document, and measures it. Results are cached."""

    def __init__(self, font_folder: Path | None = None, family: str = "sans") -> None:
        """Raises InvalidRequest for an unknown font family."""
        self.family = family
        self._fonts_to_try = partial(fonts_to_try, font_folder, family)
        self._first_choice = {bold: next(self._fonts_to_try(bold=bold)) for bold in (False, True)}
        self._fonts: dict[tuple[str, bool], Font | None] = {}
        self._runs: dict[tuple[str, TextStyle], list[ShapedRun]] = {}
        self._undrawable: dict[str, list[str]] = {}

    def undrawable(self, text: str) -> list[str]:
        """The parts of a text that no font can draw. Check this before measuring a text."""
        if text.isascii() and text.isprintable():
            return []
        if text not in self._undrawable:
            parts: list[str] = []
            for part in _IN_ONE_FONT.findall(text):
                if not self._font_for(part):
                    lacking = [each for each in _CLUSTER.findall(part) if not self._font_for(each)]
                    parts += lacking or [part]
            self._undrawable[text] = parts
        return self._undrawable[text]

    def runs(self, text: str, style: TextStyle) -> list[ShapedRun]:
        """The runs of a line, from left to right."""
        if (text, style) not in self._runs:
            self._runs[text, style] = [
                ShapedRun(part, font, right_to_left, _advance(part, font, right_to_left, style))
                for stretch, right_to_left in _by_direction(text)
                for part, font in self._by_font(stretch, style)[:: -1 if right_to_left else 1]
            ]
        return self._runs[text, style]

    def width(self, text: str, style: TextStyle) -> float:
        """In ems: multiply by the size."""
        runs = self._runs.get((text, style)) or self.runs(text, style)
        return runs[0].width if len(runs) == 1 else sum(run.width for run in runs)

    def ink_centre(self, letter: str, style: TextStyle) -> float:
        """How far above the baseline the middle of a letter's ink is, in ems."""
        text, font, right_to_left, _ = self.runs(letter, style)[0]
        glyphs = _shape(text, font, right_to_left, style).glyph_infos
        extents = [font.shaper.get_glyph_extents(glyph.codepoint) for glyph in glyphs]
        body = min(extents, key=lambda ink: ink.height)  # heights are negative
        return float((body.y_bearing + body.height / 2) / font.shaper.face.upem)

    def wrap(self, text: str, style: TextStyle, ems: float, most: int | None = None) -> list[str]:
        """Lines no wider than `ems`. Past `most` lines, the text ends in an ellipsis."""
        if self.width(text, style) <= ems:
            return [text]
        lines, used = [""], 0.0
        for piece in self._unbreakable(text, style, ems):
            width = self.width(piece, style)
            if lines[-1] and used + width > ems:
                if len(lines) == most:
                    return [*lines[:-1], self._truncated(lines[-1], style, ems)]
                lines.append("")
                used = 0
            if lines[-1] or piece != " ":
                lines[-1] += piece
                used += width
        return [line.rstrip() for line in lines if line]

    def subsets(self, pages: Iterable[Page], *, bold: bool) -> dict[Font, bytes]:
        """A font file for each font that the pages use at one weight, first choices first."""
        used: dict[Font, set[str]] = defaultdict(set)
        for text, style in texts_on(pages):
            if style.bold == bold:
                for run in self.runs(text, style):
                    used[run.font].update(run.text)
        files = {}
        for font in self._fonts_to_try(bold=bold):
            if font in used:
                files[font] = font.subset(used.pop(font))
            if not used:
                break
        return files

    def _unbreakable(self, text: str, style: TextStyle, ems: float) -> Iterator[str]:
        for word in regex.findall(r"[^ ]+| ", text):
            yield from [word] if self.width(word, style) <= ems else _CLUSTER.findall(word)

    def _truncated(self, line: str, style: TextStyle, ems: float) -> str:
        clusters = _CLUSTER.findall(line.rstrip())
        while clusters and self.width("".join(clusters) + ELLIPSIS, style) > ems:
            clusters.pop()
        return "".join(clusters) + ELLIPSIS

    def _font_for(self, part: str, bold: bool = False) -> Font | None:
        if (part, bold) not in self._fonts:
            able = (font for font in self._fonts_to_try(bold=bold) if font.draws(part))
            self._fonts[part, bold] = next(able, None)
        return self._fonts[part, bold]

    def _by_font(self, text: str, style: TextStyle) -> list[tuple[str, Font]]:
        """The text, cut wherever its font or its script changes."""
        usual = self._first_choice[style.bold]
        if text.isascii() and usual.covers_ascii:
            return [(text, usual)]
        parts: list[tuple[str, Font]] = []
        script = None
        for part in _IN_ONE_FONT.findall(text):
            font = self._font_for(part, style.bold) or self._font_for(part) or usual
            own = _script(part[0])
            if parts and font is parts[-1][1] and (own == script or None in (own, script)):
                parts[-1] = (parts[-1][0] + part, font)
                script = own if script is None else script
            else:
                parts.append((part, font))
                script = own
        return parts


def _script(char: str) -> UnicodeScript | None:
    script = get_unicode_script(char)
    return None if script in (UnicodeScript.COMMON, UnicodeScript.INHERITED) else script


def _by_direction(text: str) -> Iterator[tuple[str, bool]]:
    """The stretches of a line from left to right, and whether each is right-to-left."""
    if not has_right_to_left(text):
        yield text, False
    elif _ONLY_RIGHT_TO_LEFT.fullmatch(text):
        yield text, True
    else:
        as_seen = BidiParagraph(text, preserve_bn_chars=True).get_reordered_characters()
        for level, stretch in groupby(as_seen, lambda char: char.embedding_level):
            offsets = sorted(char.character_index for char in stretch)
            yield "".join(text[offset] for offset in offsets), level % 2 == 1


def _shape(text: str, font: Font, right_to_left: bool, style: TextStyle) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.language = shaping_language(style.language)
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer)
    return buffer


def _advance(text: str, font: Font, right_to_left: bool, style: TextStyle) -> float:
    positions = _shape(text, font, right_to_left, style).glyph_positions or ()
    return float(sum(each.x_advance for each in positions) / font.shaper.face.upem)
