"""Checking the fields of parsed JSON. A field that is null counts as absent."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar

from wordsearch.core.answers import OVERLONG_RUN
from wordsearch.core.entries import TypedWords
from wordsearch.core.graphemes import overlong_run
from wordsearch.findings import Finding, Place, Report, excerpt, quoted
from wordsearch.formats.exact.json_syntax import pointer
from wordsearch.formats.source import CONTROL

Value = TypeVar("Value")

_KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    float: "a number with a decimal point",
    bool: "true or false",
    type(None): "null",
}
_BATCH = 2048


@dataclass(frozen=True, slots=True)
class Fields:
    """A JSON object at the pointer `at`, and the report that learns of its faults."""

    values: dict[str, Any]
    report: Report
    at: str = ""

    def place(self, *parts: str | int) -> Place:
        return Place(pointer=self.at + pointer(*parts))

    def fault(self, message: str, *parts: str | int) -> None:
        self.report.errors.add("invalid_value", message, self.place(*parts))

    def refuse_unknown(self, known: Collection[str]) -> None:
        unknown = [name for name in self.values if name not in known]
        self.report.errors.extend((self._unknown(name, known) for name in unknown), len(unknown))

    def get(self, name: str, kind: type[Value]) -> Value | None:
        value = self.values.get(name)
        if value is None or type(value) is kind:
            return value
        self.fault(wrong_kind(value, _KINDS[kind]), name)
        return None

    def text(self, name: str, max_length: int) -> str | None:
        text = self.get(name, str) or ""
        if fault := text_fault(text, max_length):
            self.fault(fault, name)
            return None
        return text.strip() or None

    def choice(self, name: str, known: Sequence[Value], default: Value) -> Value:
        given = self.get(name, str)
        if given is not None and given not in known:
            expected = f"{', '.join(map(str, known[:-1]))} or {known[-1]}"
            self.fault(f"{quoted(given)} is not known; expected {expected}.", name)
        return next((each for each in known if each == given), default)

    def words(self, name: str) -> TypedWords:
        words = self.get(name, list) or []
        faulty = list(_faulty_words(words))
        if faulty:
            findings = (self._faulty_word(words[index], name, index) for index in faulty)
            self.report.errors.extend(findings, len(faulty))
            return TypedWords("")
        return TypedWords.of(words, lambda index: self.place(name, index))

    def _unknown(self, name: str, known: Collection[str]) -> Finding:
        close = get_close_matches(excerpt(name).lower(), known, n=1)
        expected = close[0] if close else f"one of {', '.join(known)}"
        message = f"{quoted(name)} is no known field; expected {expected}."
        return Finding("unknown_field", message, self.place(name))

    def _faulty_word(self, word: Any, *parts: str | int) -> Finding:
        message = _has_control(word) if isinstance(word, str) else wrong_kind(word, "a string")
        return Finding("invalid_value", message, self.place(*parts))


def wrong_kind(value: Any, expected: str) -> str:
    return f"This is {_KINDS.get(type(value), 'something else')}; expected {expected}."


def text_fault(text: Any, max_length: int) -> str | None:
    """Why this can't be a title, a label or the like, if it can't."""
    if not isinstance(text, str):
        return wrong_kind(text, "a string")
    if len(text) > max_length:
        return f"This text has {len(text):,} characters; expected at most {max_length:,}."
    if CONTROL.search(text):
        return _has_control(text)
    return OVERLONG_RUN if overlong_run(text) is not None else None


def _has_control(text: str) -> str:
    return f"{quoted(text)} has a control character; expected text without any."


def _faulty_words(words: Sequence[Any]) -> Iterator[int]:
    """Words are checked by the batch, and one by one only in a batch that has a doubtful one."""
    for start in range(0, len(words), _BATCH):
        batch = words[start : start + _BATCH]
        if set(map(type, batch)) != {str} or not "".join(batch).isprintable():
            for index, word in enumerate(batch, start):
                if not isinstance(word, str) or CONTROL.search(word.strip()):
                    yield index


class BareList(Fields):
    """A list that stands alone, read as an object's only field. Its pointers have no name."""

    def place(self, *parts: str | int) -> Place:
        return super().place(*parts[1:])
