"""Words that a grid should not spell by accident."""

import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache

from wordsearch.core.letters import primary_language
from wordsearch.findings import Severity
from wordsearch.words.dictionaries import DATA
from wordsearch.words.scripts import script_of, scripts_of

_SEVERITY_OF: dict[str, Severity] = {"obscene": "error", "obscure": "note"}
_ALIASES = {"nb": "no", "nn": "no", "tl": "fil", "iw": "he", "yue": "zh"}
_LATIN = "ca cs da de en eo es fi fil fr hu id it nl no pl pt ro sv tr"
_LANGUAGES_BY_SCRIPT: dict[str, tuple[str, ...]] = {
    "LATIN": tuple(_LATIN.split()),
    "GREEK": ("el",),
    "CYRILLIC": ("ru", "uk"),
    "HEBREW": ("he",),
    "ARABIC": ("ar", "fa"),
    "DEVANAGARI": ("hi",),
    "THAI": ("th",),
    "HANGUL": ("ko",),
    "HIRAGANA": ("ja",),
    "KATAKANA": ("ja",),
    "CJK": ("ja", "zh"),
}


def offensive_words(language: str | None, letters: Iterable[str]) -> tuple[str, ...]:
    """The language's words, as typed. With no language, the scripts of the letters decide, and
    Latin letters mean English: most other Latin lists have words that are harmless in English.
    """
    if language:
        return _words(_list_of(language))
    return _words(_lists_for(scripts_of(letters), latin=("en",)))


def words_to_avoid(
    language: str | None, letters: Iterable[str], dictionary_language: str | None = None
) -> tuple[str, ...]:
    """The words to keep out of a new grid: those of any language that its readers may know.

    With a language, that is its list, the dictionary's, and English among Latin letters. With
    none, it is every list in the scripts of the letters.
    """
    scripts = {script_of(letter) for letter in letters if letter}
    if not language:
        return _words(_lists_for(scripts, latin=_LANGUAGES_BY_SCRIPT["LATIN"]))
    english = _list_of("en" if "LATIN" in scripts else None)
    return _words(_list_of(language) | _list_of(dictionary_language) | english)


def graded_words(language: str | None) -> dict[str, Severity]:
    """The words that offend more or less than most, as typed, of the lists that are reported."""
    every_script = _lists_for(_LANGUAGES_BY_SCRIPT, latin=("en",))
    lists = _list_of(language) if language else every_script
    grades = tomllib.loads((DATA / "grades.toml").read_text("utf-8"))
    return {
        word: severity
        for grade, severity in _SEVERITY_OF.items()
        for name in lists
        for word in grades[grade].get(name, "").split()
    }


@cache
def languages() -> frozenset[str]:
    """The languages that have a list."""
    return frozenset(path.stem for path in (DATA / "offensive").glob("*.txt"))


@lru_cache(maxsize=64)
def _list_of(language: str | None) -> frozenset[str]:
    primary = primary_language(language)
    return languages() & {_ALIASES.get(primary, primary)}


def _lists_for(scripts: Iterable[str], latin: tuple[str, ...]) -> frozenset[str]:
    by_script = _LANGUAGES_BY_SCRIPT | {"LATIN": latin}
    return frozenset(name for script in scripts for name in by_script.get(script, ()))


@lru_cache(maxsize=64)
def _words(lists: frozenset[str]) -> tuple[str, ...]:
    texts = ((DATA / "offensive" / f"{name}.txt").read_text("utf-8") for name in sorted(lists))
    lines = (line for text in texts for line in text.splitlines())
    return tuple(dict.fromkeys(line for line in lines if not line.startswith("#")))
