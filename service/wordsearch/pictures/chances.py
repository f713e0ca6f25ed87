"""Chooses the grid's alphabet, and gives each cell the chance of each of its letters."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.letters import Accents, Spelling, has_dotted_i, primary_language
from wordsearch.pictures.alphabets import ALPHABETS, LetterSet, Script
from wordsearch.pictures.cells import Floats
from wordsearch.pictures.extent import Extent
from wordsearch.pictures.letters import Outputs

_CYRILLIC_LANGUAGES = {"be", "bg", "kk", "ky", "mk", "mn", "ru", "sr", "tg", "uk"}
_RARE = 0.1  # the weight of an accented letter that no other cell shows
_UNEXPLAINED = 0.003  # spread over all letters, so that a cell like none of them is in doubt


@dataclass(frozen=True, slots=True)
class Hints:
    """What the caller has said, which settles a doubt between alphabets."""

    language: str | None = None
    accents: Accents = "auto"
    digits: bool = False
    words: str = ""  # any part of a typed list

    @property
    def script(self) -> Script:
        names = [unicodedata.name(each, "") for each in self.words if each.isalpha()]
        language = primary_language(self.language)
        if language == "el" or any(name.startswith("GREEK") for name in names):
            return "greek"
        if language in _CYRILLIC_LANGUAGES or any(name.startswith("CYRILLIC") for name in names):
            return "cyrillic"
        return "latin"


@dataclass(frozen=True, slots=True)
class Chances:
    script: Script
    letters: tuple[str, ...]  # in upper case
    table: Floats  # by row, column and letter; all zero for a blank cell

    @property
    def filled(self) -> Mask:
        return np.asarray(self.table.any(axis=2))


def chances_of(extent: Extent, hints: Hints) -> Chances:
    alphabet = max(_candidates(hints), key=lambda each: _fit(each, extent.outputs, hints))
    chances = _weighted(extent.outputs, alphabet)
    chances += _UNEXPLAINED * _weights(alphabet) / len(alphabet.common)
    chances /= chances.sum(axis=1, keepdims=True)

    shown = {alphabet.characters[index] for index in chances.argmax(axis=1)}
    spelling = Spelling(digits=True, dotted_i=has_dotted_i(hints.language) or "ı" in shown)
    meanings = [spelling.letter(character) for character in alphabet.characters]
    names = [each.base if hints.accents == "strip" else each.upper for each in meanings if each]
    letters = tuple(dict.fromkeys(names))
    table = np.zeros((*extent.filled.shape, len(letters)), np.float32)
    table[extent.filled] = chances @ np.equal.outer(names, letters)
    return Chances(alphabet.script, letters, table)


def _candidates(hints: Hints) -> Iterator[LetterSet]:
    yield from ALPHABETS
    if hints.digits:
        digits = ALPHABETS[-1].common
        yield from (
            LetterSet(each.script, each.common + digits, each.rare) for each in ALPHABETS[:2]
        )


def _fit(alphabet: LetterSet, outputs: Outputs, hints: Hints) -> float:
    """The log-likelihood of the grid in this alphabet. Of two that fit, the smaller is likelier."""
    explained = outputs.of(alphabet) @ _weights(alphabet)
    is_expected = alphabet.script == hints.script or (hints.digits and alphabet.script == "digits")
    size = len(alphabet.common) if hints.digits else 26
    return float(
        np.log(explained / size**0.3 + 1e-4).sum() + is_expected * (5 + len(explained) / 20)
    )


def _weights(alphabet: LetterSet) -> Floats:
    return np.array([1] * len(alphabet.common) + [_RARE] * len(alphabet.rare), np.float32)


def _weighted(outputs: Outputs, alphabet: LetterSet) -> Floats:
    """A speck over a letter looks like an accent, but real accents turn up in other cells too."""
    chances = outputs.of(alphabet)
    clear = chances > 0.8 * (chances.sum(axis=1, keepdims=True) + _UNEXPLAINED)
    elsewhere = clear.sum(axis=0) - clear
    return np.asarray(chances * np.where(elsewhere > 0, 1, _weights(alphabet)), np.float32)
