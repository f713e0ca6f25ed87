"""The word list among the lines that are not the grid, or in a file of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wordsearch.core.entries import TypedWords
from wordsearch.findings import Report
from wordsearch.formats.plain import vocabulary
from wordsearch.formats.plain.lines import Kind, Line, Style, classify
from wordsearch.formats.plain.probe import Probe
from wordsearch.formats.plain.vocabulary import DELIMITERS, MARKER, QUOTES
from wordsearch.formats.source import Source

_LINES_LOOKED_AT = 64  # at each end of a separate list
_WORDS_TRIED = 2000
_WIDE_GAP = "  "
_LONGEST_PHRASE = 5  # words
_AFTER_LABEL = re.compile("[:：]")


@dataclass(frozen=True)
class Side:
    """The lines above a grid, below it, or in a separate list."""

    lines: Sequence[Line]
    probe: Probe

    @cached_property
    def listed(self) -> list[Line]:
        """The lines that hold words, if the word list is here."""
        lines = [line for line in self.lines if self._holds_words(line)]
        while len(lines) > 1 and self._is_caption(lines[0], lines[1:]):
            del lines[0]
        return lines

    @property
    def is_announced(self) -> bool:
        """Whether a heading comes before words."""
        last = self.listed[-1].span if self.listed else (-1, -1)
        return any(
            line.span <= last and vocabulary.LIST_HEADING.fullmatch(line.label or line.text)
            for line in self.lines
        )

    def count(self) -> int:
        return sum(len(line.items()) for line in self.listed)

    def count_found(self) -> int:
        """The entries that are in the grid, whole or in most of their parts."""
        return sum(self._found_items(line) for line in self.listed)

    def typed(self, source: Source) -> str:
        """The list in a text as long as the source's, with a line break for all that is no word."""
        parts: list[str] = []
        end = 0
        for line in self.listed:
            begin = line.span[0]
            if line.label and (colon := _AFTER_LABEL.search(source.text, begin)):
                begin = colon.end()
            parts += "\n" * (begin - end), source.text[begin : line.span[1]]
            end = line.span[1]
        text = "".join(parts)
        if 2 * sum(bool(MARKER.match(line.text)) for line in self.listed) >= len(self.listed):
            for quote in QUOTES:
                text = text.replace(quote, " ")
            text = MARKER.sub(lambda marker: "\n" * len(marker[0]), text)
        for delimiter in (*DELIMITERS, *self._gap_between_words()):
            text = text.replace(delimiter, "\n" * len(delimiter))
        for bracket in (
            f"{QUOTES}{{}}[]\0\x1a" if text.endswith(("\0", "\x1a")) else f"{QUOTES}{{}}[]"
        ):
            text = text.replace(bracket, " ")
        return text

    @cached_property
    def _found(self) -> set[str]:
        return self.probe.find(sample_words(self.lines))

    def _found_items(self, line: Line) -> int:
        found = 0
        for item in line.items():
            parts = item.split()
            in_grid = sum(part in self._found for part in parts)
            found += 1 if item in self._found else in_grid if 2 * in_grid > len(parts) else 0
        return found

    def _is_in_grid(self, line: Line) -> bool:
        return 2 * self._found_items(line) >= max(len(line.items()), 1)

    def _holds_words(self, line: Line) -> bool:
        if line.kind is Kind.MIDDLE:
            return True
        if line.kind not in (Kind.TEXT, Kind.HEADING):
            return False
        if line.style is Style.JOINED and line.text.isalpha():
            return line.kind is Kind.TEXT
        items = line.items()
        if not items:
            return False
        if line.kind is Kind.HEADING:
            is_list = vocabulary.LIST_HEADING.fullmatch(line.label) and not line.text.isdecimal()
            return bool(is_list) or self._is_in_grid(line)
        is_one_of_many = len(self.lines) > 1 and len(items[0].split()) > _LONGEST_PHRASE
        is_prose = vocabulary.SENTENCE.search(line.text) or (
            is_one_of_many and self._has_other_words(line)
        )
        return not is_prose or self._is_in_grid(line)

    def _has_other_words(self, line: Line) -> bool:
        return bool(self._found) and not self._found.intersection(line.text.split()[:1])

    def _is_caption(self, line: Line, rest: Sequence[Line]) -> bool:
        """A title or heading without a colon: not in the grid, and unlike the lines after it."""
        if line.kind is not Kind.TEXT or len(line.items()) > 1 or MARKER.match(line.text):
            return False
        # Two words with a blank line between them may be a list with blank lines throughout.
        lone_gap = rest[0].gap if rest[0].style is Style.JOINED else 0
        looks_like_one = bool(
            vocabulary.LIST_HEADING.fullmatch(line.text)
            or rest[0].gap > max((each.gap for each in rest[1:]), default=lone_gap)
            or any(each.kind is Kind.HEADING for each in self._between(line, rest[0]))
            or all(MARKER.match(each.text) for each in rest[:3])
            or (len(rest[0].items()) > 1 and " " in line.text and not self._found_items(line))
            or (len(rest) > 1 and _case_differs(line, rest[:8]))
        )
        return looks_like_one and not self._is_in_grid(line)

    def _between(self, above: Line, below: Line) -> list[Line]:
        """The lines after one, up to the other, if no heading has come before."""
        earlier = (line for line in self.lines if line.span < above.span)
        if any(line.kind is Kind.HEADING and not line.text for line in earlier):
            return []
        return [line for line in self.lines if above.span < line.span <= below.span]

    def _gap_between_words(self) -> tuple[str, ...]:
        """Wide gaps or all spaces, if they part words here and don't just stand inside phrases."""
        lines = [line for line in self.listed if " " in line.text]
        items = [item for line in lines for item in line.items()]
        if not lines or any(set(line.text) & set(DELIMITERS) for line in self.listed):
            return ()
        for gap in (_WIDE_GAP, " "):
            whole = [item for item in items if gap in item]
            parts = [part.strip() for item in whole for part in item.split(gap) if part.strip()]
            if not whole or 2 * sum(item in self._found for item in whole) >= len(whole):
                continue
            share = sum(part in self._found for part in parts) / len(parts)
            is_only_line = len(self.listed) == 1 and (share >= 0.5 or len(parts) > 2)
            is_usual = 2 * len(whole) >= len(self.listed) and share > 0.5
            has_more_gaps = any(" " in part and part not in self._found for part in parts)
            if (is_only_line or is_usual or share == 1) and not (has_more_gaps and share <= 0.5):
                return (gap,)
        return ()


def sample_words(lines: Sequence[Line]) -> list[str]:
    """The first entries of the lines, each whole and in its parts."""
    words: list[str] = []
    for line in lines:
        if len(words) < _WORDS_TRIED and line.kind in (Kind.TEXT, Kind.HEADING):
            for item in line.items():
                words += (item, *item.split(), *map(str.strip, item.split(_WIDE_GAP)))
    return list(dict.fromkeys(filter(None, words)))


def lines_of_list(source: Source, *, digits: bool) -> list[Line]:
    return classify(source, _LINES_LOOKED_AT, 0, digits=digits).lines


def read_separate_list(source: Source, probe: Probe, report: Report, *, digits: bool) -> TypedWords:
    side = Side(lines_of_list(source, digits=digits), probe)
    report_unused(side.lines, side.listed, source, report)
    return TypedWords(side.typed(source), source.place)


def report_unused(
    lines: Sequence[Line], used: Sequence[Line], source: Source, report: Report
) -> None:
    """Warn of the lines that were not used. A bare heading has done its job."""
    spans = {line.span for line in used}
    unused = [
        line.span
        for line in lines
        if line.span not in spans and (line.kind is not Kind.HEADING or line.text)
    ]
    source.ignore(unused, report)


def _case_differs(line: Line, others: Sequence[Line]) -> bool:
    """Whether the others are all in upper case or all in lower case, and the line is not."""
    return (
        any(
            all(is_in(other.text) for other in others) and line.text != change(line.text)
            for is_in, change in ((str.isupper, str.upper), (str.islower, str.lower))
        )
        and " " in line.text
    )
