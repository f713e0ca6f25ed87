"""Which letters a typed character stands for: case, accents, ligatures and punctuation."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse
from typing import Literal, NamedTuple

import regex

from wordsearch.core.graphemes import graphemes
from wordsearch.findings import quoted
from wordsearch.limits import MAX_MARK_RUN

Accents = Literal["auto", "keep", "strip"]

LANGUAGE_TAG = r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,4}$"

# What is dropped from an answer, besides spaces and dashes.
_DOTS = r".·\u0387\u2027・\u0f0b-\u0f0d"  # with Tibetan's tsheg and shad
_APOSTROPHES = r"'\u2018\u2019\u02bc`\u00b4\u05f3\u05f4"  # with Hebrew's geresh and gershayim
# Soft hyphens, direction marks and the like. The zero-width joiner stays: it shapes Sinhala.
_INVISIBLE = r"(?!\u200d)\p{DI}"
DROPPED = rf"(?:[\s\p{{Pd}}\u2212{_DOTS}{_APOSTROPHES}]|{_INVISIBLE})"
# These are dropped only where they end a word. Elsewhere they are a slip, or a lost letter: KO?KA.
CLOSING_SIGNS = frozenset("!?！？؟")
_PHRASE_SIGNS = CLOSING_SIGNS | frozenset("&/¡¿＆")  # dropped from answers, but invalid in a cell

_DROPPED = regex.compile(DROPPED)
_LETTER = regex.compile(r"(?!\p{M})\p{Alphabetic}[\p{Alphabetic}\p{M}\u200d]*")
_LATIN_OR_GREEK = regex.compile(r"[\p{Latin}\p{Greek}Ё]")
_GREEK = regex.compile(r"\p{Greek}")
_VOWEL_POINTS = regex.compile(r"(?=\p{Mn})[\u0591-\u05c7\u064b-\u0652\u0670]")  # Hebrew, Arabic
_GEORGIAN = regex.compile(r"\p{Georgian}")

_SPELLED_OUT = {"ẞ": "SS", "Œ": "OE", "Æ": "AE"}
_STROKED = {"Ø": "O", "Ł": "L", "Đ": "D", "Ħ": "H"}  # accents that Unicode does not take apart
_DOTTED_I_LANGUAGES = ("tr", "az")

# The accented letters and ligatures that a language's printed grids keep; the rest are folded.
_KEPT_BY_CUSTOM = {
    "ca": "Ç",
    "da": "ÆØÅ",
    "de": "ÄÖÜ",
    "el": "",
    "en": "",
    "es": "Ñ",
    "fi": "ÅÄÖ",
    "fr": "",
    "it": "",
    "nb": "ÆØÅ",
    "nl": "",
    "nn": "ÆØÅ",
    "no": "ÆØÅ",
    "pt": "Ç",
    "sv": "ÅÄÖ",
}


class Letter(NamedTuple):
    """A letter in upper case, and what may stand in for it in a grid that lacks it."""

    upper: str
    base: str  # without its accents or vowel points
    spelled_out: tuple[str, ...]  # for a ligature, else empty


@dataclass(frozen=True, slots=True)
class Spelling:
    """The rules by which one puzzle's typed text becomes letters."""

    digits: bool = False
    dotted_i: bool = False  # i becomes İ
    folds: Literal["all", "greek", "none"] = "all"  # whose accents are dropped
    kept: frozenset[str] = frozenset()  # letters that are never folded or spelled out
    strict: bool = False  # A to Z alone

    @classmethod
    def for_grid(
        cls, letters: Iterable[str], language: str | None, accents: Accents, *, digits: bool
    ) -> "Spelling":
        """How to spell the answers for a grid of these letters."""
        special = frozenset(filter(_has_stand_in, filterfalse(str.isascii, letters)))
        dotted_i = has_dotted_i(language) or "İ" in special
        return cls(digits, dotted_i, "none" if accents == "keep" else "all", special)

    @classmethod
    def for_language(cls, language: str | None, accents: Accents, *, digits: bool) -> "Spelling":
        """How to spell words before there is a grid: `auto` follows the language's custom."""
        spelling = cls(digits, has_dotted_i(language))
        custom = _KEPT_BY_CUSTOM.get(primary_language(language))
        if accents == "strip":
            return spelling
        if accents == "auto" and custom is not None:
            return replace(spelling, kept=frozenset(custom))
        folds: Literal["none", "greek"] = "none" if accents == "keep" else "greek"
        return replace(spelling, folds=folds, kept=frozenset("ÆŒ"))

    def letter(self, grapheme: str) -> Letter | None:
        """The letter that a grapheme is, if these rules allow it."""
        if len(grapheme) > MAX_MARK_RUN + 1 or (self.strict and not grapheme.isascii()):
            return None
        letter = _letter(grapheme, self.dotted_i)
        return None if letter and letter.upper.isdecimal() and not self.digits else letter

    def in_answer(self, letter: Letter) -> tuple[str, ...]:
        """What a letter of an answer is in the grid: itself, its base letter or several letters."""
        if letter.upper in self.kept:
            return (letter.upper,)
        if letter.spelled_out:
            return letter.spelled_out
        if self.folds == "all" or (self.folds == "greek" and _GREEK.match(letter.upper)):
            return (letter.base,)
        return (letter.upper,)

    def letters_in(self, text: str) -> list[str]:
        """The letters that spell any text in the grid. All else in it is left out."""
        letters = filter(None, map(self.letter, graphemes(text)))
        return [part for letter in letters for part in self.in_answer(letter)]

    def drops(self, grapheme: str) -> bool:
        """Whether the grapheme is left out of an answer, and kept only in its label."""
        rest = _DROPPED.sub("", grapheme)
        return not self.strict and (not rest or rest in _PHRASE_SIGNS)

    def why_invalid(self, grapheme: str) -> str:
        """A message for something that is no letter under these rules."""
        if self.strict:
            return f"{quoted(grapheme)} is not allowed in strict mode; expected a letter A to Z."
        if grapheme.isdecimal() and not self.digits:
            return f"{quoted(grapheme)} is a digit; expected a letter, or digits=true for numbers."
        if len(graphemes(grapheme[: MAX_MARK_RUN + 1])) > 1:
            return f"{quoted(grapheme)} is more than one character; expected a single letter."
        return f"{quoted(grapheme)} (U+{ord(grapheme[0]):04X}) is not a letter; expected a letter."


def primary_language(language: str | None) -> str:
    """`pt` for `pt-BR`, and an empty string for no language."""
    return (language or "").replace("_", "-").partition("-")[0].lower()


def has_dotted_i(language: str | None) -> bool:
    return primary_language(language) in _DOTTED_I_LANGUAGES


def _has_stand_in(upper: str) -> bool:
    letter = _letter(upper, False)
    return letter is not None and (letter.base != upper or bool(letter.spelled_out))


@lru_cache(maxsize=4096)
def _letter(grapheme: str, dotted_i: bool) -> Letter | None:
    typed = _nfc(_DROPPED.sub("", grapheme))
    if len(graphemes(typed)) != 1 or not (_LETTER.fullmatch(typed) or typed.isdecimal()):
        return None
    upper = _upper(typed, dotted_i=dotted_i)
    spelled_out = tuple(graphemes(_SPELLED_OUT.get(upper) or _nfc(typed.upper())))
    return Letter(upper, base_of(upper), spelled_out if len(spelled_out) > 1 else ())


def _upper(letter: str, *, dotted_i: bool) -> str:
    """The upper case of one letter, as one letter."""
    if _GEORGIAN.match(letter):
        return letter
    if letter == "i\u0307" or (letter == "i" and dotted_i):
        return "İ"
    for upper in (_nfc(letter.replace("ß", "ẞ").upper()), _nfc(letter.title())):
        if len(graphemes(upper)) == 1:
            return upper
    return letter


def base_of(upper: str) -> str:
    """A capital without its accents or vowel points."""
    if not _LATIN_OR_GREEK.match(upper):
        return _VOWEL_POINTS.sub("", upper)
    base = unicodedata.normalize("NFD", upper)[0]
    return _STROKED.get(base, base)


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)
