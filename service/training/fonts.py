"""The fonts that the model is trained on and checked on, fetched as Debian packages."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from wordsearch.pictures.cells import Pixels

# Each package, and how often it is drawn. Look-alikes of Arial, Times, Courier, Calibri, Verdana
# and Comic Sans weigh most, since most puzzles are set in those.
TRAINING_PACKAGES = {
    "liberation2": 9, "urw-base35": 9, "dejavu-core": 5, "freefont-ttf": 5, "comic-neue": 4,
    "crosextra-carlito": 3, "open-sans": 3, "roboto-unhinted": 3, "cmu": 3, "paratype": 3,
    "sil-andika": 2, "inter": 2, "league-spartan": 2, "quicksand": 2, "comfortaa": 2, "lato": 2,
    "linuxlibertine": 2, "dejavu-extra": 2, "inconsolata": 2, "fantasque-sans": 2,
    "adf-gillius": 1, "adf-universalis": 1, "adf-baskervald": 1, "anonymous-pro": 1,
    "averia-sans-gwf": 1, "b612": 1, "courier-prime": 1, "crosextra-caladea": 1, "dosis": 1,
    "firacode": 1, "gfs-neohellenic": 1, "gfs-didot": 1, "hack": 1, "jetbrains-mono": 1, "jura": 1,
    "lemonada": 1, "noto-mono": 1, "oldstandard": 1, "opendyslexic": 1, "play": 1,
    "roboto-slab": 1, "sil-charis": 1, "sora": 1, "staypuft": 1, "tuffy": 1, "wqy-microhei": 1,
    "yanone-kaffeesatz": 1, "beteckna": 1, "oxygen": 1, "gnutypewriter": 1, "klee": 1, "seto": 1,
    "tlwg-purisa-ttf": 1,
}  # fmt: skip
HANDWRITING_PACKAGES = {
    "bwht": 2, "dkg-handwriting": 1, "humor-sans": 1, "kiloji": 1, "klee": 1, "rufscript": 1,
    "seto": 1, "smc-chilanka": 1, "tlwg-purisa-ttf": 1, "yozvox-yozfont-standard-kana": 1,
    "yusei-magic": 1, "breip": 1, "tomsontalks": 1,
}  # fmt: skip
HELD_OUT_PACKAGES = dict.fromkeys(
    ("cabin", "cantarell", "clear-sans", "go", "karla", "manrope", "mononoki", "vollkorn"), 1
)

CAP_HEIGHT = 24  # pixels, in every glyph drawn here
GLYPH_SIZE = 72
BASELINE = (GLYPH_SIZE + CAP_HEIGHT) // 2

# Symbols, Tamil, initials, small capitals, scripts, hairlines and supplements, by their file names.
_UNSUITABLE = re.compile(
    r"D050000L|Symbols|Z003|Math|Tamil|_I\.|_K\.|_aS|smallcap|SC-|Hairline|Thin|cmun(ci|ui|u)\."
    r"|-ex\.",
    re.I,
)
_SLANTED = re.compile(r"italic|oblique|it\.|i\.[ot]tf|cmun.[oz]|cmunsl|cmunbl", re.I)


@dataclass(slots=True)
class Font:
    """One font file, which draws each of its glyphs once."""

    face: ImageFont.FreeTypeFont
    characters: frozenset[str]
    weight: float
    _glyphs: dict[tuple[str, int], tuple[Pixels, float]] = field(default_factory=dict)

    @property
    def has_small_letters(self) -> bool:
        """False if it draws capitals in their place: then its p has no tail."""
        return self.face.getbbox("p", anchor="ls")[3] > 0.15 * CAP_HEIGHT

    def glyph(self, character: str, pixel: int = 1) -> tuple[Pixels, float]:
        """The ink of a glyph, centred across, and how far its middle lies below the image's.

        It is made of squares of the side `pixel`. Screens fit small letters to their pixels, which
        gives other shapes than shrinking does.
        """
        if (character, pixel) not in self._glyphs:
            face = self.face.font_variant(size=self.face.size / pixel) if pixel > 1 else self.face
            image = Image.new("L", (GLYPH_SIZE // pixel,) * 2)
            left, top, right, bottom = face.getbbox(character, anchor="ls")
            origin = ((image.width - left - right) // 2, BASELINE // pixel)
            ImageDraw.Draw(image).text(origin, character, 255, face, anchor="ls")
            ink = np.asarray(image.resize((GLYPH_SIZE,) * 2, Image.Resampling.NEAREST))
            self._glyphs[character, pixel] = ink, (CAP_HEIGHT + pixel * (top + bottom)) / 2
        return self._glyphs[character, pixel]


def load_fonts(packages: dict[str, int], folder: Path) -> list[Font]:
    """The fonts of these packages. Any that `folder` lacks is downloaded and unpacked into it."""
    fonts = []
    for package, weight in packages.items():
        files = _font_files(_unpacked(f"fonts-{package}", folder))
        shares = [0.15 if _SLANTED.search(file.name) else 1.0 for file in files]
        for file, share in zip(files, shares, strict=True):
            fonts.append(_open(file, weight * share / sum(shares)))
    return fonts


def _unpacked(package: str, folder: Path) -> Path:
    target = folder / package
    if not target.exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(folder.glob(f"{package}_*.deb")), target], check=True)
    return target


def _font_files(folder: Path) -> list[Path]:
    return [
        file
        for file in sorted(folder.rglob("*.[ot]t[fc]"))
        if not file.is_symlink() and not _UNSUITABLE.search(file.name)
    ]


def _open(file: Path, weight: float) -> Font:
    with TTFont(file, fontNumber=0, lazy=True) as tables:
        characters = frozenset(map(chr, tables.getBestCmap() or ()))
    face = ImageFont.truetype(file, 100, layout_engine=ImageFont.Layout.BASIC)
    cap_height = -face.getbbox("H", anchor="ls")[1]
    return Font(face.font_variant(size=100 * CAP_HEIGHT / cap_height), characters, weight)
