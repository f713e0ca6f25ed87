"""The lines that are surely in the word list, and those that belong to its answer key."""

from collections.abc import Sequence
from itertools import chain, groupby
from operator import attrgetter
from statistics import median_low
from typing import NamedTuple

from wordsearch.formats.block import Medium
from wordsearch.formats.geometry import lines_of
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.passage import Passage
from wordsearch.formats.lists.scores import ListCandidate, Looks, word_count

_ENOUGH_EVIDENCE = 3.0  # for a second run of lines to be surely in the list
_FEWEST_BY_LOOKS = 3  # entries, for a list of which the grid has none
_MOST_IN_A_TITLE = 3  # entries
# The likeness below which a first line is a heading, by what the grid says of it
_IF_FOUND, _IF_MISSING, _WITH_NO_GRID = -4.0, -0.5, -1.5

CandidateRun = list[ListCandidate]  # lines that follow one another at an even step


class _Rank(NamedTuple):
    evidence: float  # 0 unless the grid has several of the run's words
    may_be_list: bool
    has_a_word: bool
    is_announced: bool
    is_past_grid: bool
    length: int


def mark_key(lines: Sequence[ListCandidate], passage: Passage, *, digits: bool) -> None:
    """Marks words with positions and all under a key's heading, unless they are the only list."""
    key: CandidateRun = []
    is_under_heading = False
    for each in lines:
        line = each.line
        is_label = line.sign == ":" and not line.clues
        stands_out = each.opens_run or line.phrase.piece.bold
        if is_label or (stands_out and not each.hits and not line.sign):
            text = line.label or line.phrase.text.strip(vocabulary.DELIMITERS)
            is_under_heading |= bool(vocabulary.KEY_HEADING.fullmatch(text))
        is_under_heading &= not each.announces_list
        entries = "" if digits else ", ".join(entry.text for entry in line.entries[:8])[:256]
        if is_under_heading or line.marker == "position" or vocabulary.COORDINATES.search(entries):
            key.append(each)
    is_only_list = _hits(key) > 1 and _hits(lines) - _hits(key) < 2 and not passage.has_other_list
    for each in key:
        each.is_key = not is_only_list


def discount_titles(columns: Sequence[CandidateRun], passage: Passage) -> None:
    """Forgets that the grid has words of a title or of a book's contents that a list follows.

    The same goes for a title that heads a later page again.
    """
    runs = _runs(columns)
    on_top = {run[0].phrase.text for run in runs if passage.is_above_grid(run[0].phrase)}
    for at, run in enumerate(runs):
        line = run[0].line
        is_bare = not (line.marker or line.sign or line.phrase.text.islower())
        is_title = not at and len(run) == 1 and is_bare and 1 < _count(run) <= _MOST_IN_A_TITLE
        is_contents = run[-1].phrase.page < passage.page and _evidence(run) < 1.5 * _count(run)
        is_before = (is_title or is_contents) and passage.is_above_grid(line.phrase)
        is_again = len(run) == 1 and line.phrase.page > passage.page and line.phrase.text in on_top
        # A title gives way to as many later hits as it has, and the contents to more.
        if is_again or (is_before and 0 < _hits(run) < sum(map(_hits, runs[at + 1 :])) + is_title):
            for each in run:
                each.hits, each.evidence = [], 0


def sure_lines(
    columns: Sequence[CandidateRun], passage: Passage, *, has_grid: bool
) -> CandidateRun:
    """The lines that the grid has, in runs that it bears out. Failing that, looks decide."""
    runs, medium = _runs(columns), passage.medium
    if passage.grid is None:
        listlike = [by_looks(run, medium, has_grid=has_grid) for run in runs]
        in_company = [run for run in listlike if _count(run) > 1]
        return list(chain.from_iterable(in_company or listlike))
    best = max(runs, key=lambda run: _rank(run, passage), default=[])
    if _hits(best) < 2:
        return by_looks(best, medium) if best and _rank(best, passage).may_be_list else []
    sure: CandidateRun = []
    seen: set[str] = set()
    key_pages: set[int] = set()
    for run in runs:
        words = {hit.upper() for each in run for hit in each.hits}
        is_borne_out = len(words) > 1 and _evidence(run) >= _ENOUGH_EVIDENCE
        is_sure = is_borne_out and not (len(run) == 1 and _is_heading_of(run[0], best, medium))
        page = run[0].phrase.page
        if page in key_pages or (len(words) > 1 and 2 * len(seen & words) > len(words)):
            key_pages |= {page} - {each.phrase.page for each in sure}
            for each in run:
                each.is_key = True  # it has the list again, or stands on a page that has
        elif run is best or is_sure:
            seen |= words
            sure += (each for each in run[_is_heading_of(run[0], run[1:], medium) :] if each.hits)
    return sure


def by_looks(run: CandidateRun, medium: Medium, *, has_grid: bool = True) -> CandidateRun:
    """The run's lines that could be entries, unless they stand under a heading for clues."""
    top = (run[0].above or run[0], run[0])
    if not _hits(run) and any(vocabulary.CLUES_HEADING.fullmatch(e.phrase.text) for e in top):
        return []
    lines = [each for each in run if each.is_listlike]
    return lines[bool(lines) and _is_heading_of(lines[0], lines[1:], medium, has_grid=has_grid) :]


def _runs(columns: Sequence[CandidateRun]) -> list[CandidateRun]:
    """The runs in reading order. Lines that stand alone in their column make runs by rows."""
    runs: list[CandidateRun] = []
    for each in chain.from_iterable(columns):
        if each.opens_run:
            runs.append([])
        if not each.is_key:
            runs[-1].append(each)
    alone = {run[0].phrase: run[0] for run in runs if len(run) == 1}
    pages = groupby(sorted(alone, key=attrgetter("page")), attrgetter("page"))
    rows = [[alone[each] for each in row] for _, page in pages for row in lines_of(page)]
    return sorted(rows + [run for run in runs if len(run) > 1], key=lambda run: run[0].position)


def _rank(run: CandidateRun, passage: Passage) -> _Rank:
    """How likely the run is to be the list. A typed file has little else below its grid."""
    is_typed, is_past_grid = passage.medium.is_typed, not passage.is_above_grid(run[-1].phrase)
    with_top = (run[0].above or run[0], *run)
    is_announced = any(e.announces_list or (is_typed and e.line.is_heading) for e in with_top)
    length = _count([each for each in run if each.is_listlike and not each.wording])
    is_near = 0 <= run[0].phrase.page - passage.page <= 1
    is_long = length >= _FEWEST_BY_LOOKS and is_near and not passage.has_other_list
    usual_words = median_low([word_count(e) for each in run for e in each.line.entries] or [0])
    are_clues = usual_words > 1 + is_typed
    looks_right = (is_announced or is_long or (is_typed and is_past_grid)) and not are_clues
    has_a_word = _hits(run) > 0 and (is_past_grid or _count(run) > 1)  # else it may be the title
    may_be_list = looks_right or has_a_word or (is_typed and _hits(run) > 0)
    return _Rank(
        _evidence(run) if _hits(run) > 1 else 0,
        may_be_list and any(each.is_listlike for each in run),
        has_a_word,
        is_announced,
        is_past_grid,
        length,
    )


def _is_heading_of(
    first: ListCandidate, run: CandidateRun, medium: Medium, *, has_grid: bool = True
) -> bool:
    """True if the line is unlike those of the run."""
    others = [each for each in run if each.line.entries]
    is_surely_entry = not has_grid and (first.phrase.text.islower() or first.line.clues)
    has_most_hits = len(first.hits) > max(_hits(run), 1)
    if not others or not first.line.entries or is_surely_entry or has_most_hits:
        return False
    least = _IF_FOUND if first.hits else _IF_MISSING if has_grid else _WITH_NO_GRID
    return Looks(others, medium).likeness(first.line) < least


def _count(run: CandidateRun) -> int:
    return sum(len(each.line.entries) for each in run)


def _hits(run: Sequence[ListCandidate]) -> int:
    return sum(len(each.hits) for each in run)


def _evidence(run: CandidateRun) -> float:
    return sum(each.evidence for each in run)
