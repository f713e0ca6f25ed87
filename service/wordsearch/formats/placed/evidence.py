"""Trying a page's phrases against a grid."""

import re
from collections.abc import Iterable, Sequence

import regex

from wordsearch.formats.lists.probe import Probe, is_telling
from wordsearch.formats.placed.page import Text

_FULL_LINE = 12  # characters
_LONGEST_LINE = 4000

# What may be one entry: letters, and what can stand between the letters of a phrase.
_FIELD = regex.compile(r"[\p{L}\p{N}](?:(?:[-.'’·] ?| {1,2})?[\p{L}\p{M}\p{N}\p{DI}])*")
_NUMBER = re.compile(r"^\d+[.\s]+(?=\D)")


class Evidence:
    """Which phrases a grid bears out as entries of its list."""

    def __init__(self, probe: Probe, phrases: Iterable[Text]) -> None:
        self._probe = probe
        fields = {phrase: fields_of(phrase.text) for phrase in phrases}
        whole = {field for each in fields.values() for field in each}
        self._in_grid = probe.find(whole | {part for field in whole for part in field.split()})
        telling = {word for word in self._in_grid if is_telling(word)}
        self._found = telling or {word for word in self._in_grid & whole if len(word) > 1}
        self._counts = {phrase: self._count(each) for phrase, each in fields.items()}

    def count(self, phrases: Iterable[Text]) -> int:
        """How many entries in these phrases are in the grid."""
        return sum(self._counts[phrase] for phrase in phrases)

    def has(self, phrase: Text) -> bool:
        return self._counts[phrase] > 0

    def wrapped(self, pairs: Sequence[tuple[Text, Text]]) -> set[Text]:
        """Of pairs of lines, the second lines that finish a phrase begun in the first."""
        joined = {
            lower: f"{fields_of(upper.text)[-1].split('  ')[-1]} {fields_of(lower.text)[0]}"
            for upper, lower in pairs
            if _may_run_on(upper.text, lower.text)
        }
        if not joined:
            return set()
        listed = {word.replace(" ", "").upper() for word in self._in_grid}
        found = self._probe.find(joined.values())
        return {
            lower
            for lower, phrase in joined.items()
            if phrase in found and phrase.replace(" ", "").upper() not in listed
        }

    def _count(self, fields: Sequence[str]) -> int:
        found = 0
        for field in fields:
            parts = field.split()
            parts_found = sum(part in self._found for part in parts)
            if field in self._found:
                found += 1
            elif parts_found > 1 and 2 * parts_found >= len(parts):
                found += parts_found
        is_word_with_clue = bool(fields) and fields[0] in self._found
        return found if 3 * found >= len(fields) or is_word_with_clue else 0


def _may_run_on(upper: str, lower: str) -> bool:
    """Two short words may well lie end to end in a grid, so that alone does not join them."""
    return upper[-1] not in ",;" and (
        len(upper) >= _FULL_LINE
        or upper.endswith("-")
        or (upper[0].isupper() and lower[0].islower())
        or (not upper[0].isalpha() and lower[0].isalpha())
    )


def fields_of(text: str) -> list[str]:
    """The parts of a line between its bullets, commas and other signs."""
    return [_NUMBER.sub("", field) for field in _FIELD.findall(text[:_LONGEST_LINE])]
