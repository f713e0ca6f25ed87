"""Workarounds for faults in the built-in FiraGO and in fpdf2's embedding of fonts."""

from io import BytesIO

import regex
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from wordsearch.core.letters import primary_language

# FiraGO has the anchor for marks above these letters at its origin, so such marks land beside
# the letter. The first is common in Thai, and is repaired; the others are left to another font.
YO_YING = "ญ"
MISPLACED_MARK = regex.compile(r"[ـډړڼऩऴЦЩцщ]\p{Mn}")

_MARK_TO_BASE = 4  # a type of positioning lookup
_THAI_LETTER_HEIGHT = 529

# Fira Mono sets one of these flags in an older OS/2 table, and fontTools logs a warning each time.
_FLAGS_OF_VERSION_4 = 0b111 << 7

# FiraGO's language-specific rules for Thai and Marathi are incomplete; its default rules work.
_SHAPED_AS_DEFAULT = ("th", "mr")


def shaping_language(language: str) -> str:
    """The language tag for the text shaper, which picks Serbian or Chinese letter forms by it."""
    return "und" if primary_language(language) in ("", *_SHAPED_AS_DEFAULT) else language


def with_yo_ying_repaired(file: bytes) -> bytes:
    """A subset of FiraGO, with the upper anchor of ญ on top of its right stem."""
    font = TTFont(BytesIO(file), recalcTimestamp=False)
    glyph = font.getBestCmap()[ord(YO_YING)]
    lookups = font["GPOS"].table.LookupList.Lookup
    for table in (getattr(sub, "ExtSubTable", sub) for each in lookups for sub in each.SubTable):
        if table.LookupType == _MARK_TO_BASE and glyph in table.BaseCoverage.glyphs:
            anchors = table.BaseArray.BaseRecord[table.BaseCoverage.glyphs.index(glyph)].BaseAnchor
            stem = font["hmtx"][glyph][0] * 0.91
            for anchor in anchors:
                if anchor and anchor.XCoordinate == anchor.YCoordinate == 0:
                    anchor.XCoordinate, anchor.YCoordinate = round(stem), _THAI_LETTER_HEIGHT
    return _saved(font)


def embeddable(file: bytes) -> bytes:
    """The font, with its PostScript outlines converted to TrueType if fpdf2 needs that.

    fpdf2 declares every font as TrueType, except the CID-keyed PostScript ones used for CJK.
    """
    font = TTFont(BytesIO(file), recalcTimestamp=False)
    style = font["OS/2"]
    if style.version < 4 and style.fsSelection & _FLAGS_OF_VERSION_4:
        style.fsSelection &= ~_FLAGS_OF_VERSION_4
        file = _saved(font)
    if "CFF " not in font or hasattr(font["CFF "].cff.topDictIndex[0], "ROS"):
        return file
    glyphs = {}
    for name, outline in font.getGlyphSet().items():
        pen = TTGlyphPen(None)
        outline.draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
        glyphs[name] = pen.glyph()
    del font["CFF "]
    font.sfntVersion = "\0\1\0\0"
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    return _saved(font)


def _saved(font: TTFont) -> bytes:
    file = BytesIO()
    font.save(file)
    return file.getvalue()
