"""How often each letter is written, so that filler looks like the words among it."""

from collections.abc import Iterable, Mapping
from functools import cache
from statistics import median

from wordsearch.core.letters import primary_language
from wordsearch.words.dictionaries import DATA
from wordsearch.words.scripts import script_of, scripts_of

Weights = Mapping[str, float]

_ALIASES = {"no": "nb", "nn": "nb", "tl": "fil", "iw": "he", "bs": "hr"}


def letter_weights(language: str | None, letters: Iterable[str]) -> Weights:
    """Upper-case filler letters with their weights, or nothing for an unknown script.

    They are the language's, if it is written in the script of most of `letters`, and else that
    script's. Any of `letters` that they lack is added, so that it can't give its word away.
    """
    used = [letter for letter in letters if letter]
    table = _table_for(primary_language(language), used)
    if not table:
        return {}
    return dict.fromkeys(sorted(set(used)), median(table.values())) | dict(table)


def _table_for(language: str, letters: list[str]) -> Weights:
    language = _ALIASES.get(language, language)
    script = next(iter(scripts_of(letters)), None)
    if script == "DIGIT":
        digit = next(filter(str.isdecimal, letters))
        return {chr(ord(digit) - int(digit) + value): 1 for value in range(10)}
    fitting = [
        (name, table) for name, table in _tables() if script in (None, script_of(next(iter(table))))
    ]
    for name, table in fitting:
        if name == language:
            return table
    if script is None or not fitting:
        return {}
    if script in ("LATIN", "CJK"):  # a borrowed É or a rare character says little of the language
        return fitting[0][1]
    distinct = set(letters)
    return min((table for _, table in fitting), key=lambda table: len(distinct - table.keys()))


@cache
def _tables() -> list[tuple[str, Weights]]:
    """Each language with its weights. The first of a script is that script's default."""
    lines = (DATA / "letters.txt").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [
        (language, dict(zip(fields[::2], map(float, fields[1::2]), strict=True)))
        for language, *fields in rows
    ]
