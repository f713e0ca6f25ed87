"""Chooses the grid's alphabet, and gives each cell the chance of each of its letters."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.core.letters import Accents, Spelling, has_dotted_i, primary_language
from wordsearch.pictures.alphabets import ALPHABETS, LetterSet, Script
from wordsearch.pictures.cells import Floats
from wordsearch.pictures.letters import CLEAR, Outputs
from wordsearch.pictures.look_alikes import with_look_alikes
from wordsearch.pictures.views import Views

_CYRILLIC_LANGUAGES = {"be", "bg", "kk", "ky", "mk", "mn", "ru", "sr", "tg", "uk"}
_RARE = 0.1  # the weight of an accented letter that no other cell shows
_UNEXPLAINED = 0.003  # spread over all letters, so that a cell like none of them is in doubt
_DISSENT = 0.15  # enough to leave the cell in doubt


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


def chances_of(views: Views, filled: Mask, hints: Hints) -> Chances:
    alphabet = max(_candidates(hints), key=lambda each: _fit(each, views.outputs, hints))
    chances = _with_rare_letters_weighed(views.outputs.of(alphabet), _weights(alphabet))

    # One i that has lost its dot must not make the whole grid Turkish.
    shown = {alphabet.characters[index] for index in chances.argmax(axis=1)}
    is_turkish = "ı" in shown and not shown.isdisjoint("ğş")
    spelling = Spelling(digits=True, dotted_i=has_dotted_i(hints.language) or is_turkish)
    meanings = [spelling.letter(character) for character in alphabet.characters]
    names = [each.base if hints.accents == "strip" else each.upper for each in meanings if each]
    letters = tuple(dict.fromkeys(names))
    table = np.zeros((*filled.shape, len(letters)), np.float32)
    as_letters = np.equal.outer(names, letters)
    chances = chances @ as_letters
    if views.cells is not None:
        chances = with_look_alikes(chances, views.cells)
        chances = _with_dissent(chances, [each.of(alphabet) @ as_letters for each in views.each])
    table[filled] = chances * ~views.blank[:, None]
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


def _with_rare_letters_weighed(chances: Floats, weights: Floats) -> Floats:
    """A speck over a letter looks like an accent, but real accents turn up in other cells too.

    Only a cell that is clear without such help vouches for its letter. From the second on, they
    also show that the language has accents, which speaks for every accented letter.
    """
    clear = _as_shares(chances * weights, weights) > CLEAR
    is_rare = clear[:, weights < 1].any(axis=1, keepdims=True)
    same_elsewhere, any_elsewhere = (each.sum(axis=0) - each for each in (clear, is_rare))
    support = same_elsewhere + np.maximum(0, any_elsewhere - 1) / 2
    return _as_shares(chances * np.minimum(1, weights * (1 + support) ** 2), weights)


def _with_dissent(chances: Floats, views: Sequence[Floats]) -> Floats:
    """A letter of which any view is sure stays possible, however many others outvote it."""
    chances = np.maximum(chances, _DISSENT * (np.max(views, axis=0) > CLEAR))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True), np.float32)


def _as_shares(chances: Floats, weights: Floats) -> Floats:
    chances = chances + _UNEXPLAINED * weights / weights.sum()
    return np.asarray(chances / chances.sum(axis=1, keepdims=True), np.float32)
