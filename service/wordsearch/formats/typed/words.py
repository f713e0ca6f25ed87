"""The word list among the lines that are not the grid, or in a file of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from wordsearch.core.entries import TypedWords
from wordsearch.findings import Report
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.entries import typed_list, with_clues_apart
from wordsearch.formats.lists.probe import Probe, is_telling
from wordsearch.formats.lists.vocabulary import MARKER
from wordsearch.formats.source import Source, Span
from wordsearch.formats.typed.lines import Kind, Line, Style, classify

_LINES_LOOKED_AT = 64  # at each end of a separate list
_WORDS_TRIED = 2000
_LONGEST_PHRASE = 5  # words
_MOST_CAPTIONS = 8


@dataclass(frozen=True)
class Region:
    """Where a list may be: above a grid, beside and below it, or in a file of its own."""

    lines: Sequence[Line]
    source: Source
    probe: Probe | None  # None for a list that has no grid yet

    @classmethod
    def of(cls, lines: Sequence[Line], source: Source, probe: Probe | None) -> "Region":
        return cls(with_clues_apart(lines, source, probe.find if probe else None), source, probe)

    def within(self, span: Span) -> "Region":
        return replace(
            self, lines=[each for each in self.lines if span[0] <= each.span[1] <= span[1]]
        )

    @cached_property
    def listed(self) -> list[Line]:
        """The lines that hold words, if the word list is here."""
        lines = [line for line in self.lines if self._holds_words(line)]
        lines = lines or self._notes_with_words()
        for _ in range(_MOST_CAPTIONS):
            if len(lines) > 1 and self._is_caption(lines[0], lines[1:]):
                del lines[0]
            elif footer := self._footer(lines):
                del lines[-footer:]
            else:
                break
        return lines

    @property
    def is_announced(self) -> bool:
        """Whether a heading comes before words."""
        last = self.listed[-1].span if self.listed else (-1, -1)
        return any(
            line.span <= last and vocabulary.LIST_HEADING.fullmatch(line.label or line.text)
            for line in self.lines
        )

    @property
    def has_heading(self) -> bool:
        """Whether the words follow a heading, even one in a language that we don't know."""
        return any(
            line.kind is Kind.HEADING and line.span < self.listed[0].span for line in self.lines
        )

    def count(self) -> int:
        return sum(len(line.items) for line in self.listed)

    def count_found(self) -> int:
        """The entries that are in the grid, whole or in most of their parts."""
        return sum(self._found_items(line) for line in self.listed)

    def typed(self) -> str:
        return typed_list(self.listed, self.source, self._find)

    def _find(self, words: Iterable[str]) -> set[str]:
        return self.probe.find(words) if self.probe else set()

    @cached_property
    def _found(self) -> set[str]:
        """Short words count only as whole entries, since any sentence has some."""
        entries = {item for line in self.lines for item in line.items if len(item) > 1}
        words = sample_words(self.lines)
        return self._find(word for word in words if is_telling(word) or word in entries)

    def _notes_with_words(self) -> list[Line]:
        """Lines like "frog (0,0)(3,0)" or "frog ____" are notes, unless they are the only list."""
        notes = (line for line in self.lines if line.kind is Kind.NOTE)
        lines = [line for line in notes if line.has_position or "___" in line.text]
        words = {item for line in lines for item in line.items}
        return lines if 2 * len(self._find(words)) > len(words) else []

    def _found_items(self, line: Line) -> int:
        found = 0
        for item in line.items:
            parts = item.split()
            in_grid = sum(part in self._found for part in parts)
            is_list = in_grid > 1 and 2 * in_grid >= len(parts)
            found += 1 if item in self._found else in_grid if is_list else 0
        return found

    def _is_in_grid(self, line: Line) -> bool:
        return 2 * self._found_items(line) >= max(len(line.items), 1)

    def _holds_words(self, line: Line) -> bool:
        if line.kind is Kind.MIDDLE:
            return True
        if line.kind not in (Kind.TEXT, Kind.HEADING):
            return False
        if line.style is Style.JOINED and line.text.isalpha():
            return line.kind is Kind.TEXT
        items = line.items
        if not items:
            return False
        if line.kind is Kind.HEADING:
            is_list = vocabulary.LIST_HEADING.fullmatch(line.label) and not line.text.isdecimal()
            return bool(is_list) or not self.probe or self._is_in_grid(line)
        parts = items[0].split()
        if not self.probe:  # no grid can show that "Happy New Year!" is an entry
            return not (line.is_sentence and len(parts) > _LONGEST_PHRASE)
        is_long = len(parts) > _LONGEST_PHRASE and len(self.lines) > 1 and bool(self._found)
        is_prose = is_long and 3 * len(self._found.intersection(parts)) < len(parts)
        return not (is_prose or line.is_sentence) or self._is_in_grid(line)

    def _is_caption(self, line: Line, rest: Sequence[Line]) -> bool:
        """A title or heading without a colon: not in the grid, and unlike the lines after it."""
        if line.kind is not Kind.TEXT or MARKER.match(line.text):
            return False
        if self._is_under_list_heading(line) and not rest[0].gap:
            return False
        if self._is_wordier(line, rest):
            return True
        is_lower_case = line.text.islower() and not vocabulary.LIST_HEADING.fullmatch(line.text)
        if len(line.items) > 1 or (not self.probe and (is_lower_case or self._has_clue(line))):
            return False
        # Two words with a blank line between them may be a list with blank lines throughout.
        lone_gap = rest[0].gap if rest[0].style is Style.JOINED else 0
        is_phrase = sum(len(word) > 1 for word in line.text.split()) > 1  # "X ray" is one word
        looks_like_one = bool(
            vocabulary.LIST_HEADING.fullmatch(line.text)
            or rest[0].gap > max((each.gap for each in rest[1:]), default=lone_gap)
            or any(each.kind is Kind.HEADING for each in self._between(line, rest[0]))
            or all(MARKER.match(each.text) for each in rest[:3])
            or (len(rest[0].items) > 1 and is_phrase and not self._found_items(line))
            or (self.probe and is_phrase and len(rest) > 1 and _case_differs(line, rest[:8]))
        )
        return looks_like_one and not self._is_in_grid(line)

    def _is_under_list_heading(self, line: Line) -> bool:
        above = [each for each in self.lines if each.span < line.span][-1:]
        return any(vocabulary.LIST_HEADING.fullmatch(each.label or each.text) for each in above)

    def _has_clue(self, line: Line) -> bool:
        return any(each.kind is Kind.CLUE and each.span[0] == line.span[1] for each in self.lines)

    def _footer(self, lines: Sequence[Line]) -> int:
        """How many of the last lines are remarks: not in the grid, and set apart or wordier."""
        count = self.source.text.count
        steps = [count("\n", above.span[1], line.span[0]) for above, line in pairwise(lines)]
        usual = max(min(steps), 1) if len(steps) > 1 else 1
        start = max((at for at, step in enumerate(steps, 1) if step > usual), default=0)
        block, rest = lines[start:], lines[:start]
        if any(map(self._is_in_grid, rest)) and all(map(self._may_be_remark, block)):
            return len(block)
        is_like_the_rest = len({line.case for line in lines}) == 1 and lines[-1].case != "mixed"
        return int(
            len(lines) > 1 and not is_like_the_rest and self._is_wordier(lines[-1], lines[:-1])
        )

    def _may_be_remark(self, line: Line) -> bool:
        is_phrase = line.kind is Kind.TEXT and any(" " in item for item in line.items)
        return is_phrase and not MARKER.match(line.text) and not self._found_items(line)

    def _is_wordier(self, line: Line, others: Sequence[Line]) -> bool:
        """Whether the line has a phrase of several words, and the list has only single ones."""
        return (
            self._may_be_remark(line)
            and any(len(item.split()) > 2 for item in line.items)
            and 2 * sum(map(self._is_in_grid, others)) > len(others)
            and not any(
                " " in item and item in self._found for each in others for item in each.items
            )
        )

    def _between(self, above: Line, below: Line) -> list[Line]:
        """The lines after one, up to the other, if no heading has come before."""
        earlier = (line for line in self.lines if line.span < above.span)
        if any(line.kind is Kind.HEADING and not line.text for line in earlier):
            return []
        return [line for line in self.lines if above.span < line.span <= below.span]


def sample_words(lines: Sequence[Line]) -> list[str]:
    """The first entries of the lines, each whole and in its parts."""
    words: list[str] = []
    for line in lines:
        if len(words) < _WORDS_TRIED and line.kind in (Kind.TEXT, Kind.HEADING):
            for item in line.items:
                words += (item, *item.split(), *map(str.strip, item.split("  ")))
    return list(dict.fromkeys(filter(None, words)))


def lines_of_list(source: Source, *, digits: bool) -> list[Line]:
    return classify(source, _LINES_LOOKED_AT, 0, digits=digits).lines


def read_separate_list(source: Source, probe: Probe, report: Report, *, digits: bool) -> TypedWords:
    side = Region.of(lines_of_list(source, digits=digits), source, probe)
    report_unused(side.lines, side.listed, source, report)
    return TypedWords(side.typed(), source.place)


def report_unused(
    lines: Sequence[Line], used: Sequence[Line], source: Source, report: Report
) -> None:
    """Warn of the lines that were not used, except for headings with nothing after them."""
    spans = {line.span for line in used}
    unused = [
        line.span
        for line in lines
        if line.span not in spans and (line.kind is not Kind.HEADING or line.text)
    ]
    source.ignore(unused, report)


def _case_differs(line: Line, others: Sequence[Line]) -> bool:
    """Whether the others are all in upper case or all in lower case, and the line is not."""
    cases = {other.case for other in others}
    return cases in ({"upper"}, {"lower"}) and line.case not in ("", *cases)
