"""The characters that the letter model knows, and how they map to its outputs.

The model names a *shape* and a *mark*: É is the shape E with an acute accent. Letters that look
the same in several scripts share a shape, so only the whole grid can tell which script it is in.
Changing the shapes or the marks needs a newly trained model.
"""

import unicodedata
from dataclasses import dataclass
from typing import Literal

Script = Literal["latin", "greek", "cyrillic", "digits"]


@dataclass(frozen=True, slots=True)
class LetterSet:
    """One script in one case. Most grids use the `common` characters alone."""

    script: Script
    common: str
    rare: str = ""

    @property
    def characters(self) -> str:
        return self.common + self.rare


_ACCENTED = "ÀÁÂÃÄÅĀĂĄÆÇĆČĎĐÈÉÊËĒĖĘĚĞĢÌÍÎÏĪĮĶĹĻĽŁÑŃŅŇÒÓÔÕÖŐØŒŔŘŚŞŠŢŤÙÚÛÜŪŮŰŲÝŸŹŻŽ"
_LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_RUSSIAN = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
_OTHER_CYRILLIC = "ЁЄІЇҐЎЂЈЉЊЋЏЃЌЅ"

ALPHABETS = (
    LetterSet("latin", _LATIN, _ACCENTED + "İß"),
    LetterSet("latin", _LATIN.lower(), _ACCENTED.lower() + "ıß"),
    LetterSet("greek", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "ΆΈΉΊΌΎΏΪΫ"),
    LetterSet("greek", "αβγδεζηθικλμνξοπρστυφχψω", "ςάέήίόύώϊϋ"),
    LetterSet("cyrillic", _RUSSIAN, _OTHER_CYRILLIC),
    LetterSet("cyrillic", _RUSSIAN.lower(), _OTHER_CYRILLIC.lower()),
    LetterSet("digits", "0123456789"),
)

_SAME_SHAPE = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο" + "АВЕКМНОРСТХІЈЅГПФ" + "аеорсухіјѕк",
    "ABEZHIKMNOPTYXo" + "ABEKMHOPCTXIJSΓΠΦ" + "aeopcyxijsκ",
)

# Small letters that differ from a capital in size alone, which a cut cell hardly shows.
_LIKE_CAPITALS = "cosvwxz" + "οκπ" + "вгджзиклмнопстхцчшщъыьэюяєѕљњџ"


def shape_and_mark(character: str) -> tuple[str, str]:
    """The mark is a combining character, or empty."""
    decomposed = unicodedata.normalize("NFD", character)
    return decomposed[0].translate(_SAME_SHAPE), decomposed[1:]


_PARTS = [shape_and_mark(each) for alphabet in ALPHABETS for each in alphabet.characters]

EMPTY = "empty"  # bare paper, or a part of a drawing
FOREIGN = "foreign"  # a letter of a script that the model does not read
LIGHT = "light"  # a light letter on a dark ground, which is read from the cell's negative
SHAPES = (EMPTY, FOREIGN, LIGHT, *sorted({shape for shape, _ in _PARTS}))
MARKS = tuple(sorted({mark for _, mark in _PARTS}))

# A pose is how a cell lies: 0 to 3 quarter turns anticlockwise, or 4 more if it was mirrored first.
POSE_COUNT = 8


def outputs_of(character: str) -> tuple[int, int]:
    """The indices of a character's shape and mark among the model's outputs."""
    shape, mark = shape_and_mark(character)
    return SHAPES.index(shape), MARKS.index(mark)


def look_alike(character: str) -> str | None:
    """The capital that the model may see in a small letter."""
    if character == "l":
        return "I"
    return (
        character.upper() if unicodedata.normalize("NFD", character)[0] in _LIKE_CAPITALS else None
    )
