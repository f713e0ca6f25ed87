"""The word list and the title, among the phrases around a grid.

Phrases that are aligned below one another make a column. The list is the columns whose entries are
mostly in the grid. An entry that stands in such a column stays in the list even if the grid lacks
it: that is what proofreading is for.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from statistics import median_high

from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.probe import Probe, is_telling
from wordsearch.formats.placed.block import SortedPage
from wordsearch.formats.placed.evidence import Evidence, fields_of
from wordsearch.formats.placed.page import Text, is_like, lines_of, size_step, with_items_above

_REACH = 3.6  # in ems, from one entry to the next
_LONGER_STEP = 1.25  # a step this much longer than the usual one sets a line apart
_ALIGNED = 0.4  # in ems
_LONGEST_ENTRY = 5  # words

_CLUES_HEADING = re.compile(r"(clue|definition|description|hint|meaning|translation)s?:?", re.I)
_LABEL = re.compile(r"[:：][\s_.]*$|\w ?___")
_LETTER = re.compile(r"[^\W\d_]")

_Column = list[Text]


@dataclass(frozen=True, slots=True)
class Listing:
    entries: list[Text]  # in the document's order
    doubtful: list[Text]  # left out, though they look like entries and stand near the list
    found: int


def find_list(pages: Sequence[SortedPage], probe: Probe, *, digits: bool) -> Listing:
    """The list among the phrases of these pages. It is empty if the grid has none of them."""
    phrases = [[each for each in page.phrases if _has_words(each, digits)] for page in pages]
    evidence = Evidence(probe, (phrase for each in phrases for phrase in each))
    columns = [
        _columns(each, page.size_tolerance) for each, page in zip(phrases, pages, strict=True)
    ]
    cores = [[core for each in page if (core := _core(each, evidence))] for page in columns]
    styles: Counter[tuple[int, bool]] = Counter()
    for core in chain.from_iterable(cores):
        styles[_style(core[-1])] += evidence.count(core) + len(core) - 1
    if not styles:
        return Listing([], [], 0)
    main = max(
        chain.from_iterable(cores),
        key=lambda core: (styles[_style(core[-1])], evidence.count(core), core[-1].y),
    )

    entries: list[Text] = []
    doubtful: list[Text] = []
    found = 0
    for page, its_columns, its_cores in zip(pages, columns, cores, strict=True):
        chosen = _chosen(its_cores, main, evidence, page.size_tolerance, goes_on=bool(entries))
        texts = [phrase.text for column in chosen for phrase in column]
        repeated = len({entry.text for entry in entries}.intersection(texts))
        if repeated > min(len(texts), len(entries)) / 2:
            break  # the answer key has the list again
        found += sum(map(evidence.count, chosen))
        chosen += _beside(chosen, its_columns, page.size_tolerance)
        doubtful += _near(chosen, its_columns, page.size_tolerance)
        if page.is_printed:
            chosen = _with_wrapped_lines_joined(chosen, evidence)
        entries += _in_order(chosen)
    return Listing(entries, doubtful, found)


def guess_list(pages: Sequence[SortedPage], *, digits: bool, fewest: int) -> list[Text]:
    """The list by its looks alone: columns of short phrases, in the type that most of them have."""
    entries: list[Text] = []
    for page in pages:
        phrases = [each for each in page.phrases if _has_words(each, digits)]
        columns = [
            part
            for column in _columns(phrases, page.size_tolerance)
            for part in _cut_at_gaps(column)
            if 2 * sum(map(_is_listlike, part)) > len(part)
            and not _CLUES_HEADING.fullmatch(column[0].text)
        ]
        long = [each for each in columns if sum(len(fields_of(e.text)) for e in each) >= fewest]
        entries += _in_order([*long, *_beside(long, columns, page.size_tolerance)])
    styles = Counter(map(_style, entries))
    if not styles:
        return []
    style, _ = styles.most_common(1)[0]
    usual = next(entry for entry in entries if _style(entry) == style)
    tolerance = pages[0].size_tolerance
    return [
        entry
        for entry in entries
        if entry.piece.bold <= usual.piece.bold and is_like(entry.size, usual.size, tolerance)
    ]


def _has_words(phrase: Text, digits: bool) -> bool:
    if digits and phrase.text.isdecimal():
        return len(phrase.text) > 1
    is_bullet = phrase.is_single and not is_telling(phrase.text)
    return not is_bullet and bool(
        _LETTER.search(phrase.text) or (digits and fields_of(phrase.text))
    )


def is_caption(text: str) -> bool:
    """Whether the words show it to be a heading, an instruction, a credit or a field of a form."""
    text = text[:256]
    unmarked = vocabulary.MARKER.sub("", text).strip()
    return bool(
        text.endswith((":", "："))
        or vocabulary.LIST_HEADING.fullmatch(text)
        or vocabulary.NOTE.search(unmarked)
        or vocabulary.SENTENCE.search(unmarked)
    )


def _is_listlike(phrase: Text) -> bool:
    return _word_count(phrase) <= _LONGEST_ENTRY and not is_caption(phrase.text)


def _columns(phrases: Sequence[Text], tolerance: float) -> list[_Column]:
    columns: list[_Column] = []
    column_of: dict[Text, _Column] = {}
    for phrase, above in with_items_above(lines_of(phrases)):
        over = next((each for each in above if _follows(phrase, each, tolerance)), None)
        if over and column_of[over][-1] is over:
            column_of[phrase] = column_of[over]
        else:
            column_of[phrase] = []
            columns.append(column_of[phrase])
        column_of[phrase].append(phrase)
    return columns


def _follows(phrase: Text, above: Text, tolerance: float) -> bool:
    shift = min(abs(phrase.left - above.left), abs(phrase.right - above.right))
    is_numbered = phrase.text[0].isdecimal() and above.text[0].isdecimal()  # 10. is wider than 9.
    return (
        phrase.y - above.y <= _REACH * phrase.size
        and is_like(phrase.size, above.size, tolerance)
        and min(shift, abs(phrase.x - above.x)) <= (_ALIGNED * tolerance + is_numbered) * above.size
    )


def _cut_at_gaps(column: _Column) -> list[_Column]:
    steps = [below.y - above.y for above, below in pairwise(column)]
    usual = median_high(steps) if len(steps) > 2 else min(steps, default=0)
    breaks = [at for at, step in enumerate(steps, 1) if step > _LONGER_STEP * usual]
    return [column[begin:end] for begin, end in pairwise([0, *breaks, len(column)])]


def _core(column: _Column, evidence: Evidence) -> _Column:
    """The column without the headings and remarks in it. It is empty if it is no list."""
    parts = [part for part in _cut_at_gaps(column) if evidence.count(part)]
    if not parts:
        return []
    span = column[column.index(parts[0][0]) : column.index(parts[-1][-1]) + 1]
    found = [phrase for phrase in span if evidence.has(phrase)]
    is_bold = 2 * sum(phrase.piece.bold for phrase in found) > len(found)

    def is_entry(phrase: Text) -> bool:
        is_usual = phrase.piece.bold == is_bold
        if not evidence.has(phrase):
            is_inside = found[0].y < phrase.y < found[-1].y
            is_wordier = phrase.y < found[0].y and _is_wordier(phrase, found)
            return is_usual and (is_inside or (_is_listlike(phrase) and not is_wordier))
        is_heading = phrase is span[0] and not is_usual and evidence.count([phrase]) == 1
        return not (is_heading or _is_label(phrase))

    core = list(filter(is_entry, span))
    return core if 4 * sum(map(evidence.has, core)) >= len(core) else []


def _word_count(phrase: Text) -> int:
    return max((len(field.split()) for field in fields_of(phrase.text)), default=0)


def _is_wordier(phrase: Text, entries: Sequence[Text]) -> bool:
    return _word_count(phrase) > max(2, *map(_word_count, entries[:50]))


def _is_label(phrase: Text) -> bool:
    """As "Name: ____" is, even if the grid has NAME by chance."""
    return bool(_LABEL.search(phrase.text[-256:])) and len(fields_of(phrase.text)) <= 3


def _chosen(
    cores: Sequence[_Column], main: _Column, evidence: Evidence, tolerance: float, *, goes_on: bool
) -> list[_Column]:
    """The page's share of the list. `goes_on` says that the list began on an earlier page.

    One line alone may be in the grid by chance, or be the title, so it must be near the others.
    """
    sure: list[_Column] = []
    unsure: list[_Column] = []
    for core in cores:
        is_alike, found = _is_alike(core[-1], main[-1], tolerance), sum(map(evidence.has, core))
        if core is main or (found > 1 and (is_alike or found == len(core))):
            sure.append(core)
        elif is_alike:
            unsure.append(core)
    rows = _Rows(sure)

    def is_near(phrase: Text) -> bool:
        return rows.is_near(phrase) if sure else goes_on

    return sure + [core for core in unsure if evidence.count(core) > 3 or any(map(is_near, core))]


def _style(phrase: Text) -> tuple[int, bool]:
    return size_step(phrase.size), phrase.piece.bold


class _Rows:
    """The heights at which the entries of some columns stand."""

    def __init__(self, columns: Sequence[_Column]) -> None:
        entries = [entry for column in columns for entry in column]
        self._ys = sorted(entry.y for entry in entries)
        self.count = len(entries)
        self._top = min((entry.y - entry.size for entry in entries), default=0)

    def distance(self, phrase: Text) -> float:
        """In ems, to the nearest row."""
        at = bisect_right(self._ys, phrase.y)
        nearest = self._ys[max(at - 1, 0) : at + 1]
        return min((abs(phrase.y - y) for y in nearest), default=float("inf")) / phrase.size

    def is_near(self, phrase: Text) -> bool:
        """Among the rows, or a little below them."""
        return phrase.y > self._top and self.distance(phrase) <= 2 * _REACH


def _is_alike(phrase: Text, other: Text, tolerance: float) -> bool:
    return phrase.piece.bold == other.piece.bold and is_like(phrase.size, other.size, tolerance)


def _left_over(
    chosen: Sequence[_Column], columns: Sequence[_Column], tolerance: float
) -> Iterator[_Column]:
    """Of each column, the phrases that are not in the list and look like its entries."""
    used = {entry for column in chosen for entry in column}
    for column in columns if chosen else ():
        yield [
            phrase
            for phrase in column
            if phrase not in used
            and _is_alike(phrase, chosen[0][-1], tolerance)
            and _is_listlike(phrase)
        ]


def _beside(
    chosen: Sequence[_Column], columns: Sequence[_Column], tolerance: float
) -> list[_Column]:
    """Entries in the list's rows. If they are as many as the list, they are clues or meanings."""
    rows = _Rows(chosen)
    beside = [
        entries
        for column in _left_over(chosen, columns, tolerance)
        if (entries := [phrase for phrase in column if rows.distance(phrase) < 0.5])
    ]
    count = sum(map(len, beside))
    return beside if count < 0.75 * rows.count or count == 1 else []


def _near(chosen: Sequence[_Column], columns: Sequence[_Column], tolerance: float) -> list[Text]:
    rows = _Rows(chosen)
    return [
        phrase
        for column in _left_over(chosen, columns, tolerance)
        for phrase in column
        if rows.is_near(phrase) and not phrase.text.endswith(".")
    ]


def _with_wrapped_lines_joined(columns: Sequence[_Column], evidence: Evidence) -> list[_Column]:
    endings = evidence.wrapped([pair for column in columns for pair in pairwise(column)])
    joined: list[_Column] = []
    for column in columns:
        joined.append([])
        for phrase in column:
            if phrase in endings:
                upper = joined[-1][-1]
                space = "" if upper.text.endswith("-") else " "
                joined[-1][-1] = replace(upper, text=upper.text + space + phrase.text)
            else:
                joined[-1].append(phrase)
    return joined


def _in_order(columns: Sequence[_Column]) -> list[Text]:
    """Across or down, as the document has them, but each column from the top."""
    turns = [
        pair
        for column in columns
        for pair in zip(sorted((each.order, each.start) for each in column), column, strict=True)
    ]
    return [entry for _, entry in sorted(turns, key=lambda pair: pair[0])]
