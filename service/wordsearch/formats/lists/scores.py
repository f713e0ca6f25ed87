"""How much speaks for a line being part of the word list. It is, if its score is above 0.

A score adds up four things: what the grid has of the line, how much it looks like the lines that
are surely in the list, what its wording says, and where it stands among them. So an entry that
the grid lacks stays in the list, and a title that the grid has stays out of it.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from wordsearch.formats.block import Medium
from wordsearch.formats.geometry import Text, is_like
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.entries import Found, ListLine, is_bulk
from wordsearch.formats.lists.vocabulary import GLANCE

_ANY_LINE = -2.0
# What the grid has
_LEAST_PER_WORD, _MOST_PER_WORD = 0.3, 3.0  # between these, a word counts by its surprise
_PER_FURTHER_MISSING = -1.2
# Looks
_OTHER_TYPE = -4.5
_SAME_MARKER, _OTHER_MARKER = 1.5, -2.6  # also for the sign before a clue
_BRACKETS_DIFFER = -1.0  # often only some entries have a remark
_END_OF_A_CLUE = -2.5  # all have clues but this one, and lines may be wrapped
_OTHER_CASE, _CAPITALS_DIFFER = -0.75, -1.25
_PER_FURTHER_WORD, _LONG_PHRASE = -0.6, -0.5
_PHRASE_AMONG_ROWS = -1.1  # the list has several entries to a line, and this is one phrase
# Wording
PROSE, HEADING, _UNSPELLABLE, _FULL_STOP = -5.0, -1.9, -0.9, -1.9
# Where it stands
BELOW_AN_ENTRY, ABOVE_AN_ENTRY, BESIDE_AN_ENTRY, AMONG_CLUES = 4.0, 3.0, 3.5, 1.2
BETWEEN_ENTRIES, UNDER_A_HEADING, IN_A_GROUP = 2.0, 1.0, 1.5
PER_GAP, PER_OTHER_LINE = -1.5, -1.0
ABOVE_THE_GRID, LISTED_ALREADY, IN_THE_KEY = -2.0, -3.0, -1000.0

_LONGEST_ENTRY = 5  # words
_LENGTH_OF_ANSWER = re.compile(r"\((\d{1,2})\)")


@dataclass(eq=False, slots=True)
class ListCandidate:
    """A line, and what can be said of it without the other lines."""

    line: ListLine
    hits: list[str]  # its entries that the grid has
    evidence: float
    wording: float
    is_heading: bool = False  # by its words alone
    opens_run: bool = False
    above: "ListCandidate | None" = None  # in its column
    is_key: bool = False

    @classmethod
    def of(
        cls, line: ListLine, found: Found | None, unspellable: Collection[str]
    ) -> "ListCandidate":
        """With no grid, `found` is None: nothing shows that "Happy New Year!" is no entry."""
        texts = [each.text for each in line.entries if not is_bulk(each)]
        hits = [text for text in texts if text in (found or ()) and len(text) > 1]
        typed = " ".join(", ".join(texts)[-GLANCE:].split())
        is_long = max(map(word_count, line.entries), default=0) > _LONGEST_ENTRY
        is_sentence = vocabulary.SENTENCE.search(typed) and (is_long or found is not None)
        is_prose = is_sentence or (is_long and found is not None) or _is_no_entry(line, typed)
        if is_prose and 2 * sum(map(len, hits)) < sum(map(len, texts)):
            return cls(line, [], 0, PROSE)
        surprises = (found[hit] for hit in hits) if found else ()
        evidence = sum(min(max(each, _LEAST_PER_WORD), _MOST_PER_WORD) for each in surprises)
        is_heading = vocabulary.LIST_HEADING.fullmatch if hits else vocabulary.is_heading
        wording = _UNSPELLABLE * any(text in unspellable for text in texts)
        wording += _FULL_STOP * (typed.endswith(".") and not hits and found is not None)
        return cls(line, hits, evidence, wording, bool(is_heading(typed)))

    @property
    def phrase(self) -> Text:
        return self.line.phrase

    @property
    def position(self) -> tuple[int, float, float]:
        return self.phrase.page, self.phrase.y, self.phrase.left

    @property
    def is_prose(self) -> bool:
        return self.wording <= PROSE

    @property
    def is_listlike(self) -> bool:
        return bool(self.line.entries) and not (self.is_prose or self.is_heading)

    @property
    def announces_list(self) -> bool:
        text = self.line.label or self.phrase.text[:GLANCE]
        ends_a_sentence = text.islower() and text.endswith(".")  # such as a wrapped "words."
        return bool(vocabulary.LIST_HEADING.fullmatch(text)) and not ends_a_sentence


def _is_no_entry(line: ListLine, typed: str) -> bool:
    """True for a note, a size, a labelled title, and a clue with a length."""
    length = _LENGTH_OF_ANSWER.fullmatch(line.clues[-1].text.strip()) if line.clues else None
    return bool(
        vocabulary.NOTE.search(typed)
        or (" " in typed and vocabulary.SIZE.fullmatch(typed))
        or vocabulary.TITLE_LABEL.fullmatch(line.label)
        or (length and len(line.entries) == 1 and int(length[1]) != sum(map(str.isalnum, typed)))
    )


def word_count(entry: Text) -> int:
    """The single letter of "X ray" is no word, and bulk counts as one."""
    return 1 if is_bulk(entry) else sum(len(word) > 1 for word in entry.text.split())


def _case(entry: Text) -> str:
    text = entry.text[:GLANCE].replace("ß", "")
    if text.upper() == text.lower() or not text[1:2].isalpha():
        return ""
    return "upper" if text.isupper() else "lower" if text[0].islower() else "capitalised"


class Looks:
    """What the lines that are surely in the list look like."""

    def __init__(self, sure: Sequence[ListCandidate], medium: Medium) -> None:
        lines = [each.line for each in sure]
        entries = [entry for line in lines for entry in line.entries]
        self._medium = medium
        self._types = {(round(line.phrase.size, 1), line.phrase.piece.bold) for line in lines}
        self._markers = {line.marker for line in lines}
        self._signs = {line.sign for line in lines}
        self._cases = set(map(_case, entries))
        self._most_words = max(map(word_count, entries))
        self._widest = max(len(line.entries) for line in lines)
        self._has_rows = len(entries) > 2 * len(lines)
        self._found_share = sum(len(each.hits) for each in sure) / len(entries)

    def score(self, candidate: ListCandidate) -> float:
        """The line's score, but for where it stands."""
        line = candidate.line
        if not line.entries:
            return _ANY_LINE + PROSE
        score = _ANY_LINE + candidate.evidence + candidate.wording + self.likeness(line)
        further = len(line.entries) - max(2 * len(candidate.hits) + 1, self._widest)
        if further > 0 and not is_bulk(line.entries[-1]):
            score += _PER_FURTHER_MISSING * min(further, 4) * self._found_share**2
        return score

    def likeness(self, line: ListLine) -> float:
        return sum(self._differences(line))

    def _differences(self, line: ListLine) -> Iterator[float]:
        phrase, first = line.phrase, line.entries[0]
        sizes = (size for size, bold in self._types if bold == phrase.piece.bold)
        if not any(is_like(size, phrase.size, self._medium.size_tolerance) for size in sizes):
            yield _OTHER_TYPE
        for mark, marks in ((line.marker, self._markers), (line.sign, self._signs)):
            other = _BRACKETS_DIFFER if {mark, *marks} == {"(", ""} else _OTHER_MARKER
            yield _SAME_MARKER * bool(mark) if mark in marks else other
        is_bare = not line.sign and "" not in self._signs
        yield _END_OF_A_CLUE * (is_bare and self._medium is Medium.PRINTED)
        if (case := _case(first)) and case not in self._cases and (cases := self._cases - {""}):
            yield _CAPITALS_DIFFER if "upper" in (case, *cases) else _OTHER_CASE
        words = max(map(word_count, line.entries))
        yield _PER_FURTHER_WORD * max(words - self._most_words, 0)
        yield _LONG_PHRASE * (words > 2)
        yield _PHRASE_AMONG_ROWS * (self._has_rows and len(line.entries) == 1 and words > 1)


def standings(
    column: Iterable[tuple[ListCandidate, float, bool]],
    sure: Collection[ListCandidate],
    full: float,
) -> Iterator[float]:
    """What each line gains from the entries before it, which fades over gaps and other lines.

    `column` has each line with its own score, and whether a gap comes before it.
    """
    standing = 0.0
    for candidate, score, is_past_gap in column:
        standing = max(standing + PER_GAP * is_past_gap, 0)
        yield standing
        is_entry = candidate in sure or (standing > 0 and score + standing > 0)
        standing = full if is_entry else standing + PER_OTHER_LINE
