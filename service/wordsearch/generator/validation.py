"""The type and the bounds of each field of a recipe, for callers that have no schema."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_args

import regex

from wordsearch import limits
from wordsearch.core.grid import DIRECTIONS, Direction
from wordsearch.core.letters import LANGUAGE_TAG, Accents
from wordsearch.errors import InvalidRequest
from wordsearch.findings import Findings, excerpt
from wordsearch.formats.exact.json_fields import text_fault
from wordsearch.generator.recipe import (
    HIGHEST_LEVEL,
    MAX_MESSAGE_LENGTH,
    MAX_WORD_LIST_LENGTH,
    Difficulty,
    Filler,
    MessageDirectionChoice,
    OnNoFit,
    Overlap,
    Recipe,
)

# Returns the value in its standard form, or raises _Invalid.
_Rule = Callable[[Any], object]


class _Invalid(Exception):
    def __init__(self, complaint: str, *path: str | int) -> None:
        self.complaint, self.path = complaint, path


def checked_fields(recipe: Recipe) -> Mapping[str, object]:
    """The given fields in standard form: lists as tuples, text stripped, directions as such."""
    fields, errors = {}, Findings()
    for name, value in recipe.given().items():
        try:
            fields[name] = _RULES[name](value)
        except _Invalid as invalid:
            subject = f"An entry of {name}" if invalid.path else f"The value of {name}"
            place = recipe.place(name, *invalid.path)
            errors.add("invalid_value", f"{subject} {invalid.complaint}", place)
    if recipe.words is not None and recipe.word_list is not None:
        fault = "There are both words and a word_list; expected one of them."
        errors.add("invalid_value", fault, recipe.place("word_list"))
    if errors:
        raise InvalidRequest.of(errors.listed())
    return fields


def _expect(holds: object, value: object, expected: str) -> None:
    if not holds:
        huge = isinstance(value, int) and value.bit_length() > 128  # repr refuses the largest
        raise _Invalid(f"is {'too large' if huge else excerpt(repr(value))}; expected {expected}.")


def _integer(low: int, high: int) -> _Rule:
    def rule(value: object) -> object:
        in_range = type(value) is int and low <= value <= high
        _expect(in_range, value, f"a whole number from {low:,} to {high:,}")
        return value

    return rule


def _one_of(*choices: object) -> _Rule:
    def rule(value: object) -> object:
        known = isinstance(value, type(choices[0])) and value in choices
        _expect(known, value, f"one of {', '.join(map(str, choices))}")
        return value

    return rule


def _text(value: Any, longest: int = limits.MAX_TEXT_LENGTH) -> str:
    _expect(isinstance(value, str), value, "text")
    text: str = value.strip()
    if fault := text_fault(text, longest):
        raise _Invalid(f"is invalid. {fault}")
    return text


def _pasted_text(value: Any) -> object:
    """Its lines are checked when it is read, so that each fault gets its line and column."""
    _expect(isinstance(value, str), value, "text")
    if len(value) > MAX_WORD_LIST_LENGTH:
        raise _Invalid(f"has {len(value):,} characters; expected at most {MAX_WORD_LIST_LENGTH:,}.")
    return value


def _clues(value: Any) -> object:
    _expect(isinstance(value, Mapping), value, "a map from word to clue")
    if len(value) > (most := limits.MAX_GENERATED_WORDS):
        raise _Invalid(f"has {len(value):,} entries; expected at most {most:,}.")
    return {_entry(_text, word, word): _entry(_text, clue, word) for word, clue in value.items()}


def _entry(rule: _Rule, value: object, key: str | int) -> object:
    try:
        return rule(value)
    except _Invalid as invalid:
        raise _Invalid(invalid.complaint, key) from None


def _language(value: Any) -> object:
    is_tag = isinstance(value, str) and regex.fullmatch(LANGUAGE_TAG, value)
    _expect(is_tag, value, "a tag such as fr or pt-BR")
    return value


def _direction(value: Any) -> Direction:
    name = value.upper() if isinstance(value, str) else None
    _expect(name in DIRECTIONS, value, f"one of {', '.join(DIRECTIONS)}")
    return Direction(value.upper())


def _list_of(entry_rule: _Rule, fewest: int, most: int) -> _Rule:
    def rule(value: Any) -> object:
        _expect(isinstance(value, Iterable) and not isinstance(value, str), value, "a list")
        # A set's order differs between processes, and a seed must give one puzzle.
        entries = sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)
        if not fewest <= len(entries) <= most:
            raise _Invalid(f"has {len(entries):,} entries; expected {fewest} to {most:,}.")
        return tuple(_entry(entry_rule, entry, index) for index, entry in enumerate(entries))

    return rule


_RULES: Mapping[str, _Rule] = {
    "words": _list_of(_text, 1, limits.MAX_GENERATED_WORDS),
    "word_list": _pasted_text,
    "clues": _clues,
    "secret_words": _list_of(_text, 0, limits.MAX_GENERATED_WORDS),
    "dictionary": _text,
    "level": _integer(1, HIGHEST_LEVEL),
    "exclude": _list_of(_text, 0, limits.MAX_FORBIDDEN_WORDS),
    "count": _integer(1, limits.MAX_GENERATED_WORDS),
    "difficulty": _one_of(*get_args(Difficulty)),
    "width": _integer(1, limits.HIGHEST_MAX_AXIS),
    "height": _integer(1, limits.HIGHEST_MAX_AXIS),
    "shape": _text,
    "mask": _list_of(_text, 1, limits.HIGHEST_MAX_AXIS),
    "directions": _list_of(_direction, 1, limits.MAX_FILTER_VALUES),
    "overlap": _one_of(*get_args(Overlap)),
    "filler": _one_of(*get_args(Filler)),
    "hidden_message": lambda value: _text(value, MAX_MESSAGE_LENGTH),
    "message_direction": _one_of(*get_args(MessageDirectionChoice)),
    "exact_message": _one_of(False, True),
    "forbidden": _list_of(_text, 0, limits.MAX_FORBIDDEN_WORDS),
    "on_no_fit": _one_of(*get_args(OnNoFit)),
    "seed": _integer(0, limits.MAX_SEED),
    "title": _text,
    "language": _language,
    "accents": _one_of(*get_args(Accents)),
    "digits": _one_of(False, True),
    "pointer": str,
}
