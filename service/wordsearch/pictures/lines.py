"""Reads a line of text with PP-OCR, and gives every reading that it holds possible."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np
import regex

from wordsearch.pictures.alphabets import Script
from wordsearch.pictures.cells import Floats, Pixels
from wordsearch.pictures.lattice import Integers
from wordsearch.pictures.models import as_input, line_reader
from wordsearch.pictures.strips import PIXELS_PER_STEP, Strip, cut_strip, gaps_in

_Key = TypeVar("_Key")

_POSSIBLE = 0.01  # the chance from which a character counts as another reading
_MOST_READINGS = 200

_KNOWN_SCRIPTS = {"latin": r"\p{Latin}", "digits": r"\p{Latin}", "greek": r"\p{Greek}\p{Latin}"}
# The reader has seen little Greek, and takes its letters for Latin ones, signs or Chinese.
_AS_GREEK = str.maketrans("ABEZHIKMNOPTYXovuikpxaµ∑∏∩∆△∧三厂", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονυικρχαμΣΠΠΔΔΛΞΓ")
_MAY_BE = {"l": "I", "I": "l", "1": "I", "0": "O"}
_MAY_BE_IN_GREEK = {
    "l": "Ι", "0": "ΟΘ", "Ν": "Π", "Ι": "ΠΓ", "F": "Γ", "Ε": "ΞΣ", "Ζ": "Σ", "Α": "Λ", "Ο": "ΩΘ",
    "Q": "Ω", "W": "Ψ", "Υ": "Ψ", "É": "ε", "é": "ε", "y": "γ", "n": "η", "w": "ω", "ζ": "σ",
}  # fmt: skip
_MAY_BE_SHARE = 0.2


class ReadLine(NamedTuple):
    """A line as the reader sees it: in small steps, most of which lie between two characters."""

    characters: list[str]  # the first is empty, and the last is the space
    chances: Floats  # by step and character
    points: Floats  # each step's middle
    pixels: Pixels  # what the reader was shown
    stretch: float  # how many times as wide as in the picture that is

    @property
    def starts(self) -> Integers:
        """The steps at which a character of the likeliest reading begins."""
        best = self.chances.argmax(axis=1)
        return np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))

    @property
    def text(self) -> str:
        """The likeliest reading, with one character for each of the `starts`."""
        return "".join(self.characters[at] for at in self.chances[self.starts].argmax(axis=1))

    def has_gap(self, left: float, right: float) -> bool:
        """Whether there is bare paper between two places, and not only letters that were missed."""
        steps = self.points[:, 0].searchsorted([left, right])
        return bool(gaps_in(self.pixels)[slice(*steps * PIXELS_PER_STEP)].any())

    def readings(self, left: float = -np.inf, right: float = np.inf) -> dict[str, float]:
        """The texts that the line, or this part of it, may spell, with their chances."""
        paths = {("", 0): 1.0}  # by their text and their last step's character
        for chances in self.chances[slice(*self.points[:, 0].searchsorted([left, right]))]:
            options = {int(at): float(chances[at]) for at in np.flatnonzero(chances > _POSSIBLE)}
            paths = summed(
                ((text + self.characters[at] * (at != last), at), before * chance)
                for (text, last), before in islice(paths.items(), _MOST_READINGS)
                for at, chance in (options or {0: _POSSIBLE}).items()
            )
        return summed(
            (text.strip(), chance) for (text, _), chance in islice(paths.items(), _MOST_READINGS)
        )


def summed(chances: Iterable[tuple[_Key, float]]) -> dict[_Key, float]:
    """The total chance of each key, the likeliest first."""
    totals = defaultdict[_Key, float](float)
    for key, chance in chances:
        totals[key] += chance
    return dict(sorted(totals.items(), key=lambda each: -each[1]))


def can_read(script: Script) -> bool:
    return script in _KNOWN_SCRIPTS


def characters_of(script: Script) -> list[str]:
    return _characters(script)[2]


def read_line(colours: Pixels, strip: Strip, script: Script, stretch: float) -> ReadLine:
    """The line is first made `stretch` times as wide."""
    pixels, points = cut_strip(colours, strip, stretch)
    outputs, meanings, characters = _characters(script)
    chances = line_reader().run(None, {"x": as_input(pixels)})[0][0][:, outputs]
    return ReadLine(characters, chances @ meanings, points, pixels, stretch)


@cache
def _characters(script: Script) -> tuple[list[int], Floats, list[str]]:
    """The reader's outputs that count in this script, a matrix of what they mean, and its columns.

    Some letters may stand for others even where the reader is sure, as l and I do in many fonts.
    """
    every = ["", *line_reader().get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    spelling, may_be = (_AS_GREEK, _MAY_BE_IN_GREEK) if script == "greek" else ({}, _MAY_BE)
    allowed = regex.compile(rf"[{_KNOWN_SCRIPTS[script]} -~’•·□○☐✓]?")
    texts = {at: each.translate(spelling) for at, each in enumerate(every)}
    texts = {at: text for at, text in texts.items() if allowed.fullmatch(text)}
    characters = list(dict.fromkeys(texts.values()))
    meanings = np.equal.outer(list(texts.values()), characters).astype(np.float32)
    for row, text in zip(meanings, texts.values(), strict=True):
        row[[characters.index(other) for other in may_be.get(text, "")]] = _MAY_BE_SHARE
    return list(texts), meanings, characters
