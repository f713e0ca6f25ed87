"""The word list among the phrases around a grid, or in a file of its own.

The chooser first finds lines that are surely in the list. `scores` then weighs every other line
against those.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise, zip_longest
from operator import attrgetter
from statistics import median_low

from wordsearch.core.entries import INVALID, TypedWords, cut_into_entries
from wordsearch.core.letters import Spelling
from wordsearch.formats.block import Medium
from wordsearch.formats.geometry import Box, Text, lines_of
from wordsearch.formats.lists import scores, vocabulary
from wordsearch.formats.lists.columns import columns_of
from wordsearch.formats.lists.entries import Found, ListLine, is_bulk, read_lines
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.lists.scores import Candidate, Looks, word_count
from wordsearch.limits import DEFAULT_MAX_AXIS

_ENOUGH_EVIDENCE = 3.0  # for a second run of lines to be surely in the list
_FEWEST_BY_LOOKS = 3  # entries, for a list of which the grid has none
_CLOSE_CALL = 1.05  # how near to 0 a score is

_Run = list[Candidate]


@dataclass(frozen=True, slots=True)
class Passage:
    """Phrases in reading order that may hold a list. With no grid, they are a list's own file."""

    phrases: Sequence[Text]
    medium: Medium
    grid: Box | None = None
    page: int = 0  # the grid's

    def is_above_grid(self, phrase: Text) -> bool:
        return self.grid is not None and (phrase.page, phrase.y) < (self.page, self.grid.top)


@dataclass(frozen=True, slots=True)
class Listing:
    """The verdict on every phrase of a passage."""

    passage: Passage
    lines: list[ListLine] = field(default_factory=list)  # the list, in its order
    found: int = 0  # how many of its entries the grid has
    left_out: list[ListLine] = field(default_factory=list)
    key: list[Text] = field(default_factory=list)  # lines that say where the words are
    narrowly_in: list[Text] = field(default_factory=list)
    narrowly_out: list[Text] = field(default_factory=list)

    @property
    def entries(self) -> list[Text]:
        return [entry for line in self.lines for entry in line.entries]


def choose_list(
    passage: Passage, probe: Probe | None, *, digits: bool, has_other_list: bool = False
) -> Listing:
    """`probe` is None for a list that has no grid yet. With another list, less is guessed."""
    worded = [each for each in passage.phrases if _has_words(each, passage.medium, digits)]
    if not worded:
        return Listing(passage)
    in_columns = columns_of(worded, passage.medium, passage.grid, probe)
    phrases = [phrase for column in in_columns for run in column for phrase in run]
    lines = dict(zip(phrases, read_lines(phrases, probe, digits=digits), strict=True))
    texts = [each.text for line in lines.values() for each in line.entries if not is_bulk(each)]
    found = probe.find(texts) if probe else None
    unspellable = _unspellable([text for text in texts if not text.isalpha()], digits)

    def candidates(run: Sequence[Text]) -> _Run:
        _set_remarks_aside([lines[phrase] for phrase in run], found or {}, unspellable)
        made = [Candidate.of(lines[phrase], found, unspellable) for phrase in run]
        made[0].opens_run = True
        return made

    columns = [[each for run in column for each in candidates(run)] for column in in_columns]
    chooser = _Chooser(passage, columns, has_grid=bool(probe), has_other_list=has_other_list)
    return chooser.listing(digits)


def _has_words(phrase: Text, medium: Medium, digits: bool) -> bool:
    """A lone letter on a page is a bullet or a stray cell."""
    is_stray = not medium.is_typed and phrase.is_single and phrase.text < "\u0900"
    return not is_stray and any(map(str.isalnum if digits else str.isalpha, phrase.text))


def _unspellable(texts: Sequence[str], digits: bool) -> set[str]:
    if not texts:
        return set()
    entries = cut_into_entries(TypedWords.of([*texts, ""]), Spelling(digits), DEFAULT_MAX_AXIS)
    return {texts[at] for at in entries.having(INVALID).nonzero()[0].tolist()}


def _set_remarks_aside(run: Sequence[ListLine], found: Found, unspellable: Collection[str]) -> None:
    """In lines that make a table, a field that the grid lacks throughout becomes a clue."""
    table = [line for line in run if len(line.entries) > 1 and not is_bulk(line.entries[-1])]
    words: list[Text] = []
    remarks: set[Text] = set()
    for cells in zip_longest(*(line.entries for line in table)):
        column = list(filter(None, cells))
        is_listed = 3 * sum(each.text in found for each in column) > len(column)
        words.extend(column) if is_listed else remarks.update(column)
    unlike = sum(word_count(each) > 1 or each.text in unspellable for each in remarks)
    is_as_long = len(table) > 2 and len(remarks) >= 0.75 * len(words)
    is_table = is_as_long or (len(table) > 1 and unlike > max(len(table) / 2, 1))
    if is_table and 3 * sum(each.text in found for each in words) > 2 * len(words):
        for line in table:
            line.clues += (each for each in line.entries if each in remarks)
            line.entries = [each for each in line.entries if each not in remarks]


class _Chooser:
    def __init__(
        self, passage: Passage, columns: list[_Run], *, has_grid: bool, has_other_list: bool
    ) -> None:
        self._passage, self._columns = passage, columns
        self._has_grid, self._has_other_list = has_grid, has_other_list
        self._all = sorted((each for column in columns for each in column), key=_position)
        self._above = {b: a for column in columns for a, b in pairwise(column)}
        self._key: set[Candidate] = set()

    def listing(self, digits: bool) -> Listing:
        self._key = self._key_lines(digits) if self._has_grid else set()
        sure = dict.fromkeys(self._sure_lines())
        totals = self._scores(sure) if sure else {}
        chosen = {each for each, total in totals.items() if total > 0}.union(sure)
        in_order = _in_order([[each for each in col if each in chosen] for col in self._columns])
        close = [each for each, total in totals.items() if abs(total) < _CLOSE_CALL]
        return Listing(
            self._passage,
            [each.line for each in in_order],
            sum(len(each.hits) for each in chosen),
            [each.line for each in self._all if each not in chosen],
            [each.phrase for each in self._all if each in self._key],
            [
                each.phrase
                for each in close
                if each in chosen and not each.hits and each not in sure
            ],
            [each.phrase for each in close if each not in chosen and each.is_listlike],
        )

    def _key_lines(self, digits: bool) -> set[Candidate]:
        """The words with positions, and all under a key's heading. They may be the only list."""
        key: set[Candidate] = set()
        is_under_heading = False
        for each in self._all:
            line = each.line
            is_label = line.sign == ":" and (not line.clues or line.marker == "position")
            if is_label or (each.opens_run and not each.hits and not line.sign):
                text = line.label or line.phrase.text.strip(vocabulary.DELIMITERS)
                is_under_heading |= bool(vocabulary.KEY_HEADING.fullmatch(text))
            is_under_heading &= not each.announces_list
            numbers = not digits and ", ".join(entry.text for entry in line.entries[:8])[:256]
            has_position = line.marker == "position" or vocabulary.COORDINATES.search(numbers or "")
            if is_under_heading or has_position:
                key.add(each)
        in_key = sum(len(each.hits) for each in key)
        elsewhere = sum(len(each.hits) for each in self._all) - in_key
        is_only_list = in_key > 1 and elsewhere < 2 and not self._has_other_list
        return (
            {each for each in key if not each.hits and not each.is_listlike}
            if is_only_list
            else key
        )

    def _runs(self) -> list[_Run]:
        """The runs in reading order. Lines that stand alone in their column make runs by rows."""
        runs: list[_Run] = []
        for each in chain.from_iterable(self._columns):
            if each.opens_run:
                runs.append([])
            if each not in self._key:
                runs[-1].append(each)
        alone = {run[0].phrase: run[0] for run in runs if len(run) == 1}
        pages = groupby(sorted(alone, key=attrgetter("page")), attrgetter("page"))
        rows = ([alone[each] for each in row] for _, page in pages for row in lines_of(page))
        return sorted(
            (*rows, *(run for run in runs if len(run) > 1)), key=lambda r: _position(r[0])
        )

    def _sure_lines(self) -> list[Candidate]:
        runs = self._runs()
        if self._passage.grid is None:
            listlike = [self._by_looks(run) for run in runs]
            in_company = [run for run in listlike if _count(run) > 1 or _has_marks(run)]
            return [each for run in in_company or listlike for each in run]
        best = max(runs, key=self._rank, default=[])
        if _hit_count(best) < 2:
            return self._by_looks(best) if best and self._rank(best)[1] else []
        sure: list[Candidate] = []
        seen: set[str] = set()
        for run in runs:
            hits = {hit.upper() for each in run for hit in each.hits}
            is_borne_out = _evidence(run) >= _ENOUGH_EVIDENCE and 3 * len(hits) > _count(run)
            is_borne_out &= len(run) > 1 or self._without_heading([*run, *best])[0] is run[0]
            if len(hits) > 1 and 2 * len(seen.intersection(hits)) > len(hits):
                self._key.update(run)  # the answer key has the list again
            elif run is best or (len(hits) > 1 and is_borne_out):
                seen.update(hits)
                sure += (each for each in self._without_heading(run) if each.hits)
        return sure

    def _rank(self, run: _Run) -> tuple[float, ...]:
        """The evidence of several words, then whether it can be a list by its looks, and so on."""
        passage, lines = self._passage, [each for each in run if each.is_listlike]
        is_above = passage.is_above_grid(run[-1].phrase)
        is_typed, hits = passage.medium.is_typed, _hit_count(run)
        with_top = (self._above.get(run[0], run[0]), *run)
        is_announced = any(e.announces_list or (is_typed and e.line.is_heading) for e in with_top)
        words = median_low([word_count(e) for each in run for e in each.line.entries] or [0])
        is_near = 0 <= run[0].phrase.page - passage.page <= 1
        is_long = (
            _count([each for each in lines if not each.wording]) >= _FEWEST_BY_LOOKS
            and is_near
            and not self._has_other_list
        )
        is_list = is_announced or is_long or (is_typed and not is_above)
        is_hit = hits > 0 and (not is_above or _count(run) > 1)
        may_be_list = bool(lines) and (
            (is_list and words <= 1 + is_typed) or is_hit or (is_typed and hits > 0)
        )
        evidence = _evidence(run) if hits > 1 else 0
        return evidence, may_be_list, is_hit, is_announced, not is_above, _count(lines)

    def _by_looks(self, run: _Run) -> _Run:
        """The run's lines that could be entries, unless they stand under a heading for clues."""
        top = (self._above.get(run[0], run[0]), run[0])
        if not _hit_count(run) and any(
            vocabulary.CLUES_HEADING.fullmatch(each.phrase.text) for each in top
        ):
            return []
        return self._without_heading([each for each in run if each.is_listlike])

    def _without_heading(self, run: _Run) -> _Run:
        """The run without a first line that is unlike the others."""
        rest = [each for each in run[1:] if each.line.entries]
        if not rest or not run[0].line.entries:
            return run
        if not self._has_grid and (run[0].phrase.text.islower() or run[0].line.clues):
            return run
        likeness = Looks(rest, self._passage.medium).likeness(run[0].line)
        least = -4 if run[0].hits else -0.5 if self._has_grid else -1.5
        return rest if likeness < least else run

    def _scores(self, sure: Collection[Candidate]) -> dict[Candidate, float]:
        looks = Looks(list(sure), self._passage.medium)
        listed = " ".join(hit.upper() for each in sure for hit in each.hits)
        own = {each: looks.score(each) + self._penalty(each, listed) for each in self._all}
        beside = self._beside({*sure, *(each for each in self._all if each.hits and own[each] > 0)})
        totals: dict[Candidate, float] = {}
        for column in self._columns:
            gaps = [each.opens_run for each in column]
            points = [own[each] for each in column]
            starts = {*sure, *(each for each in column if own[each] + beside.get(each, 0) > 0)}
            down = zip(column, points, gaps, strict=True)
            up = zip(column[::-1], points[::-1], [False, *gaps[:0:-1]], strict=True)
            from_above = scores.standings(down, starts, scores.BELOW_AN_ENTRY)
            from_below = reversed(list(scores.standings(up, starts, scores.ABOVE_AN_ENTRY)))
            for each, *standing in zip(column, from_above, from_below, strict=True):
                is_between = standing == [scores.BELOW_AN_ENTRY, scores.ABOVE_AN_ENTRY]
                gain = max(*standing, beside.get(each, 0)) + scores.BETWEEN_ENTRIES * is_between
                gain += scores.UNDER_A_HEADING * (gain > 0 and self._is_vouched_for(each))
                totals[each] = own[each] + gain
        return totals

    def _penalty(self, each: Candidate, listed: str) -> float:
        """What a line loses for being a part of the key, a heading, or a title in the grid."""
        above = None if each.opens_run else self._above[each]
        # Under "Words:", or in small letters below other entries, "answer key" is one more entry.
        is_entry = above and (above.announces_list or each.phrase.text.islower())
        score = scores.IN_THE_KEY * (each in self._key)
        score += scores.HEADING * (each.is_heading and not is_entry)
        if each.hits and not above:
            score += scores.ABOVE_THE_GRID * self._passage.is_above_grid(each.phrase)
            score += scores.LISTED_ALREADY * all(hit.upper() in listed for hit in each.hits)
        return score

    def _is_vouched_for(self, each: Candidate) -> bool:
        """True under a heading. In a list's own file, true for all that can't be its title."""
        above, phrase = self._above.get(each), each.phrase
        if self._passage.grid is None:
            return above is not None or phrase.text.islower()
        if above is None or above.hits:
            return False
        is_larger = above.phrase.size > self._passage.medium.size_tolerance * phrase.size
        is_bolder = above.phrase.piece.bold > phrase.piece.bold
        return above.line.is_heading or above.announces_list or is_larger or is_bolder

    def _beside(self, sure: Collection[Candidate]) -> dict[Candidate, float]:
        """The lines in the list's rows. If they are as many as the list, they are its clues."""
        rows = sorted((each.phrase.page, each.phrase.y) for each in sure)

        def is_in_a_row(phrase: Text) -> bool:
            at = bisect_left(rows, (phrase.page, phrase.y - phrase.size / 2))
            return at < len(rows) and rows[at] < (phrase.page, phrase.y + phrase.size / 2)

        columns = [column for column in self._columns if self._by_looks(column)]
        beside = [[each for each in column if is_in_a_row(each.phrase)] for column in columns]
        apart = [
            each for lines in beside if not any(map(sure.__contains__, lines)) for each in lines
        ]
        are_clues = len(apart) >= max(0.75 * len(sure), 2) and _hit_count(list(sure)) > 1
        standings = dict.fromkeys(chain.from_iterable(beside), scores.BESIDE_AN_ENTRY)
        return standings | dict.fromkeys(apart if are_clues else (), scores.AMONG_CLUES)


def _position(each: Candidate) -> tuple[int, float, float]:
    return each.phrase.page, each.phrase.y, each.phrase.left


def _count(run: _Run) -> int:
    return sum(len(each.line.entries) for each in run)


def _hit_count(run: _Run) -> int:
    return sum(len(each.hits) for each in run)


def _evidence(run: _Run) -> float:
    return sum(each.evidence for each in run)


def _has_marks(run: _Run) -> bool:
    return any(each.line.marker or each.line.sign for each in run)


def _in_order(columns: Sequence[_Run]) -> _Run:
    """Across or down, as the file has them, but each column from the top."""
    turns = [
        pair
        for column in columns
        for pair in zip(
            sorted((each.phrase.page, each.phrase.order, each.phrase.start) for each in column),
            column,
            strict=True,
        )
    ]
    return [each for _, each in sorted(turns, key=lambda pair: pair[0])]
