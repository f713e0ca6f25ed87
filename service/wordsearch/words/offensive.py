"""Words that a grid should not spell by accident."""

from collections.abc import Iterable
from functools import cache, lru_cache

from wordsearch.core.letters import primary_language
from wordsearch.words.dictionaries import DATA
from wordsearch.words.scripts import scripts_of

_ALIASES = {"nb": "no", "nn": "no", "tl": "fil", "iw": "he", "yue": "zh"}
_LANGUAGES_BY_SCRIPT = {
    "LATIN": ("en",),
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
    """The language's words, as typed; with no language, those for the scripts of the letters."""
    return _words(_lists_for(language, letters))


@cache
def languages() -> frozenset[str]:
    """The languages that have a list."""
    return frozenset(path.stem for path in (DATA / "offensive").glob("*.txt"))


def _lists_for(language: str | None, letters: Iterable[str]) -> frozenset[str]:
    if primary := primary_language(language):
        return languages() & {_ALIASES.get(primary, primary)}
    scripts = scripts_of(letters)
    return frozenset(name for script in scripts for name in _LANGUAGES_BY_SCRIPT.get(script, ()))


@lru_cache(maxsize=64)
def _words(lists: frozenset[str]) -> tuple[str, ...]:
    texts = ((DATA / "offensive" / f"{name}.txt").read_text("utf-8") for name in sorted(lists))
    lines = (line for text in texts for line in text.splitlines())
    return tuple(dict.fromkeys(line for line in lines if not line.startswith("#")))
