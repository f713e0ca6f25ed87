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
    "roboto-slab": 1, "rufscript": 1, "sil-charis": 1, "smc-chilanka": 1, "sora": 1, "staypuft": 1,
    "tlwg-purisa-ttf": 1, "tuffy": 1, "wqy-microhei": 1, "yanone-kaffeesatz": 1,
}  # fmt: skip
HELD_OUT_PACKAGES = dict.fromkeys(
    ("cabin", "cantarell", "clear-sans", "go", "karla", "manrope", "mononoki", "vollkorn"), 1
)

CAP_HEIGHT = 24  # pixels, in every glyph drawn here
GLYPH_SIZE = 64
BASELINE = (GLYPH_SIZE + CAP_HEIGHT) // 2

# Symbols, Tamil, initials, small capitals, handwriting and hairlines, by the names of their files.
_UNSUITABLE = re.compile(
    r"D050000L|Symbols|Z003|Math|Tamil|_I\.|_K\.|_aS|smallcap|SC-|Hairline|Thin|cmun(ci|ui|u)\.",
    re.I,
)
_SLANTED = re.compile(r"italic|oblique|it\.|i\.[ot]tf|cmun.[oz]|cmunsl|cmunbl", re.I)


@dataclass(slots=True)
class Font:
    """One font file, which draws each of its glyphs once."""

    face: ImageFont.FreeTypeFont
    characters: frozenset[str]
    weight: float
    _glyphs: dict[str, tuple[Pixels, float]] = field(default_factory=dict)

    def glyph(self, character: str) -> tuple[Pixels, float]:
        """The ink of a glyph, centred across, and how far its middle lies below the image's."""
        if character not in self._glyphs:
            image = Image.new("L", (GLYPH_SIZE, GLYPH_SIZE))
            left, top, right, bottom = self.face.getbbox(character, anchor="ls")
            origin = ((GLYPH_SIZE - left - right) / 2, BASELINE)
            ImageDraw.Draw(image).text(origin, character, 255, self.face, anchor="ls")
            self._glyphs[character] = np.asarray(image), (CAP_HEIGHT + top + bottom) / 2
        return self._glyphs[character]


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
