"""The fonts, in the order in which they are tried, and subsetting them for a file."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import fontpkg_noto_serif
import pymupdf_fonts
import regex
import uharfbuzz as hb

from wordsearch.errors import InvalidRequest
from wordsearch.findings import Place, quoted
from wordsearch.printing.font_repairs import MISPLACED_MARK, YO_YING, with_yo_ying_repaired
from wordsearch.printing.options import BUILT_IN_FONTS

# Scripts whose letters change with their neighbours: a word needs one font, with rules for that.
JOINING = (
    r"\p{Arabic}\p{Syriac}\p{Nko}\p{Adlam}\p{Mongolian}\p{Devanagari}\p{Bengali}\p{Gurmukhi}"
    r"\p{Gujarati}\p{Oriya}\p{Tamil}\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Tibetan}"
    r"\p{Myanmar}\p{Khmer}\p{Javanese}\p{Balinese}"
)
_JOINS = regex.compile(f"[{JOINING}]")
_INVISIBLE = regex.compile(r"\p{DI}")
_NO_TEXT = regex.compile(r"[\p{Cc}\p{Cs}\ufffe\uffff]")  # some fonts claim them; XML bans them
_PACKAGES = {
    "fonts-noto-cjk": regex.compile(
        r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff01-\uffee]"
    ),
    "fonts-noto-core": regex.compile(
        rf"[{JOINING}\p{{Armenian}}\p{{Ethiopic}}\p{{Lao}}\p{{Thaana}}]"
    ),
}

_FILE_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_NEEDED_TABLES = {"cmap", "head", "hhea", "hmtx", "name", "OS/2", "post"}
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_COLOUR_TABLES = {"COLR", "CBDT", "sbix", "SVG "}
_REGULAR, _BOLD = 400, 700
_MOST_FAMILIES_LISTED = 30


@dataclass(frozen=True, eq=False)
class Font:
    shaper: hb.Font
    weight: int  # what it is drawn at, if it is a variable font
    is_firago: bool = False

    @cached_property
    def family(self) -> str:
        names = hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY
        return next(filter(None, map(self.shaper.face.get_name, names)), "")

    @cached_property
    def covers_ascii(self) -> bool:
        return self.draws("".join(map(chr, range(32, 127))))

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


def fonts_to_try(folder: Path | None, family: str = "sans", *, bold: bool) -> Iterator[Font]:
    """The fallback order. A font is loaded only when those before it lack a character.

    Raises InvalidRequest if `family` is neither built in nor in the folder.
    """
    weight = _BOLD if bold else _REGULAR
    if family == "serif":
        yield _noto_serif(weight)
    elif family == "mono":
        yield _built_in("fimbo" if bold else "fimo")
    elif family != "sans":
        yield _named(family, _in_folder(folder, weight) if folder else [])
    yield _built_in("figbo" if bold else "figo")
    yield _built_in("notosbo" if bold else "notos")
    in_style = partial(_style_distance, serif=family == "serif")
    yield from sorted(_in_folder(folder, weight) if folder else [], key=in_style)
    yield _built_in("symbol2")
    yield _built_in("symbol1")
    installed = (font for each in _system_folders() for font in _in_folder(each, weight))
    yield from sorted(installed, key=in_style)


def package_for(text: str) -> str | None:
    """The Debian package with a font for this character, if it is one of a script in use."""
    return next((name for name, covered in _PACKAGES.items() if covered.match(text)), None)


def _system_folders() -> list[Path]:
    """Where Linux, macOS and Windows keep the fonts of all users."""
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    others = ["/Library/Fonts", "/System/Library/Fonts", os.path.expandvars("%WINDIR%/Fonts")]
    return [*(Path(each, "fonts") for each in shared), *map(Path, others)]


@cache
def _built_in(name: str) -> Font:
    return Font(hb.Font(hb.Face(pymupdf_fonts.myfont(name))), _REGULAR, name.startswith("fig"))


@cache
def _noto_serif(weight: int) -> Font:
    path = Path(fontpkg_noto_serif.ROOT, "files", "NotoSerif[wdth,wght].ttf")
    return _at_weight(hb.Face(hb.Blob.from_file_path(path)), weight)


@cache
def _in_folder(folder: Path, weight: int) -> list[Font]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in _FILE_SUFFIXES)
    return [_at_weight(face, weight) for path in paths for face in _usable_faces(path)]


def _at_weight(face: hb.Face, weight: int) -> Font:
    shaper = hb.Font(face)
    shaper.set_variations({"wght": weight})
    return Font(shaper, weight)


def _named(family: str, fonts: list[Font]) -> Font:
    if matching := [font for font in fonts if font.family.casefold() == family.casefold()]:
        return min(matching, key=_style_distance)
    known = [*BUILT_IN_FONTS, *sorted({font.family for font in fonts} - {""})]
    listed = ", ".join(known[:_MOST_FAMILIES_LISTED]) + ", …" * (len(known) > _MOST_FAMILIES_LISTED)
    message = f"There is no font {quoted(family)}; expected one of {listed}."
    raise InvalidRequest.at("invalid_value", message, Place(parameter="font"))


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


def _style_distance(font: Font, *, serif: bool = False) -> tuple[bool, bool, float, float]:
    """Sorts upright fonts of the wanted kind and weight first."""
    style = font.shaper.get_style_value
    return (
        bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
        ("Serif" in font.family) != serif or "Mono" in font.family,
        abs(style(hb.StyleTag.WEIGHT) - font.weight),
        abs(style(hb.StyleTag.WIDTH) - 100),
    )
