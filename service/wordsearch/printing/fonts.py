"""The fonts, in the order in which they are tried, and subsetting them for a file."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pymupdf_fonts
import regex
import uharfbuzz as hb

from wordsearch.printing.font_repairs import MISPLACED_MARK, YO_YING, with_yo_ying_repaired

# Scripts whose letters change with their neighbours: a word needs one font, with rules for that.
JOINING = (
    r"\p{Arabic}\p{Syriac}\p{Nko}\p{Adlam}\p{Mongolian}\p{Devanagari}\p{Bengali}\p{Gurmukhi}"
    r"\p{Gujarati}\p{Oriya}\p{Tamil}\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Tibetan}"
    r"\p{Myanmar}\p{Khmer}\p{Javanese}\p{Balinese}"
)
_JOINS = regex.compile(f"[{JOINING}]")
_INVISIBLE = regex.compile(r"\p{DI}")
_NO_TEXT = regex.compile(r"[\p{Cc}\p{Cs}\ufffe\uffff]")  # some fonts claim them; XML bans them

_FILE_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_NEEDED_TABLES = {"cmap", "head", "hhea", "hmtx", "name", "OS/2", "post"}
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_COLOUR_TABLES = {"COLR", "CBDT", "sbix", "SVG "}
_REGULAR, _BOLD = 400, 700


@dataclass(frozen=True, eq=False)
class Font:
    shaper: hb.Font
    weight: int  # what it is drawn at, if it is a variable font
    is_firago: bool = False

    def draws(self, text: str) -> bool:
        if _NO_TEXT.search(text) or (self.is_firago and MISPLACED_MARK.search(text)):
            return False
        if _JOINS.search(text) and not self.shaper.face.has_layout_substitution:
            return False
        return all(self.shaper.get_nominal_glyph(ord(char)) for char in _INVISIBLE.sub("", text))

    def subset(self, characters: Iterable[str]) -> bytes:
        """A font file with these characters, and whatever shaping can turn them into."""
        text = "".join(characters)
        wanted = hb.SubsetInput()
        # Shapers take some characters apart first, such as the Thai vowel am.
        for char in {" ", *text, *unicodedata.normalize("NFKD", text)}:
            wanted.unicode_set.add(ord(char))
        wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DOWNGRADE_CFF2
        face = self.shaper.face
        if face.has_var_data:
            wanted.pin_all_axes_to_default(face)
            wanted.pin_axis_location(face, "wght", self.weight)
        file = bytes(hb.subset(face, wanted).blob.data)
        return with_yo_ying_repaired(file) if self.is_firago and YO_YING in text else file


def fonts_to_try(folder: Path | None, *, bold: bool) -> Iterator[Font]:
    """The fallback order. A font is loaded only when those before it lack a character."""
    yield _built_in("figbo" if bold else "figo")
    yield _built_in("notosbo" if bold else "notos")
    if folder:
        yield from _in_folder(folder, _BOLD if bold else _REGULAR)
    yield _built_in("symbol2")
    yield _built_in("symbol1")


@cache
def _built_in(name: str) -> Font:
    return Font(hb.Font(hb.Face(pymupdf_fonts.myfont(name))), _REGULAR, name.startswith("fig"))


@cache
def _in_folder(folder: Path, weight: int) -> list[Font]:
    """The usable fonts under a folder, those most like the built-in one first."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in _FILE_SUFFIXES)
    fonts = [Font(hb.Font(face), weight) for path in paths for face in _usable_faces(path)]
    for font in fonts:
        font.shaper.set_variations({"wght": weight})
    return sorted(fonts, key=_style_distance)


def _usable_faces(path: Path) -> Iterator[hb.Face]:
    try:
        blob = hb.Blob.from_file_path(path)
    except hb.HarfBuzzError:
        return
    for index in range(hb.Face(blob).count):
        face = hb.Face(blob, index)
        tables = set(face.table_tags)
        if tables >= _NEEDED_TABLES and tables & _OUTLINE_TABLES and not tables & _COLOUR_TABLES:
            yield face


def _style_distance(font: Font) -> tuple[bool, bool, float, float]:
    style = font.shaper.get_style_value
    family = font.shaper.face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or ""
    return (
        bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
        "Serif" in family or "Mono" in family,
        abs(style(hb.StyleTag.WEIGHT) - font.weight),
        abs(style(hb.StyleTag.WIDTH) - 100),
    )
