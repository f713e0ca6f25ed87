"""Which lines could be the grid.

The search starts from a run: adjacent lines that look alike and are equally wide. The grid may be
shorter than its run, because words as long as a row stand next to it. It may be longer, because a
ragged row or a stray blank line interrupts it. Ragged grids are proposed too: if one explains the
file best, the user is told of the ragged row.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby, islice, pairwise, product
from statistics import multimode

from wordsearch.formats.typed.evidence import Evidence, WordSample
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle

_LARGEST_RUNS = 3
_EDGES_TRIED = 5
_UP, _DOWN = -1, 1


class Break(IntEnum):
    """What there is between two lines to say that they don't belong together."""

    NONE = 0
    SOFT = 1  # they are written differently
    HARD = 2  # more blank lines than between rows, a heading, an end of the file


@dataclass(frozen=True, slots=True)
class RowRun:
    lines: Sequence[Line]  # all of the file's
    rows: range
    gap: int  # the blank lines between its rows
    has_one_case: bool  # if so, a change of case is a break

    @property
    def style(self) -> RowStyle:
        return self.lines[self.rows.start].style

    @property
    def width(self) -> int:
        return len(self.lines[self.rows.start].cells)

    def break_before(self, index: int) -> Break:
        if not 0 < index < len(self.lines):
            return Break.HARD
        above, line = self.lines[index - 1], self.lines[index]
        if line.gap > self.gap or above.kind is not LineKind.TEXT or line.kind is not LineKind.TEXT:
            return Break.HARD
        same_case = not self.has_one_case or len({above.case, line.case} - {""}) < 2
        return Break.NONE if above.style is line.style and same_case else Break.SOFT

    def is_near(self, line: Line) -> bool:
        """Whether the line is as wide as a row with a slip in it."""
        return abs(len(line.cells) - self.width) <= 1 + self.width // 10

    def fits(self, line: Line) -> bool:
        """Whether the line could be one more row."""
        if line.kind is not LineKind.TEXT or line.is_sentence:
            return False
        if self.style is RowStyle.SEPARATED:
            return line.style is RowStyle.SEPARATED and self.is_near(line)
        return len(line.cells) == self.width


@dataclass(frozen=True, slots=True)
class Proposal:
    run: RowRun
    rows: range
    evidence: Evidence
    is_likely: bool  # by its looks; an unlikely one needs words to speak for it


def promising_runs(lines: Sequence[Line]) -> list[RowRun]:
    """The few runs that are worth a closer look: under a size line, large, wide, first or last."""
    runs = list(runs_of(lines))
    sized = [run for run in runs if run.rows.start and lines[run.rows.start - 1].numbers]
    tall = [run for run in runs if len(run.rows) > 1]
    if separated := [run for run in tall if run.style is RowStyle.SEPARATED]:
        runs = tall = separated  # no word list looks like that
    largest = sorted(runs, key=lambda run: -run.width * len(run.rows))[:_LARGEST_RUNS]
    widest = sorted(runs, key=lambda run: (run.style is RowStyle.JOINED, -run.width))[:1]
    chosen = (*sized[:1], *largest, *widest, *tall[:1], *tall[-1:])
    return list({run.rows: run for run in chosen}.values())


def runs_of(lines: Sequence[Line]) -> Iterator[RowRun]:
    def looks(index: int) -> tuple[RowStyle, int] | None:
        line = lines[index]
        is_row = line.kind is LineKind.TEXT and line.style is not RowStyle.OTHER
        return (line.style, len(line.cells)) if is_row else None

    for key, group in groupby(range(len(lines)), looks):
        if key is None:
            continue
        alike = list(group)
        gap = min(multimode(lines[index].gap for index in alike[1:]), default=0)
        cases = list(groupby(filter(None, (lines[index].case for index in alike))))
        has_one_case = key[0] is RowStyle.JOINED and len(cases) <= 2
        whole = RowRun(lines, range(alike[0], alike[-1] + 1), gap, has_one_case)
        cuts = [alike[0], *filter(whole.break_before, alike[1:]), alike[-1] + 1]
        yield from (RowRun(lines, range(*ends), gap, has_one_case) for ends in pairwise(cuts))


def propose(run: RowRun, sample: WordSample, max_axis: int) -> Iterator[Proposal]:
    """The run itself, the run grown at either end, and the run without the words in it."""
    lines = run.lines
    spare = max(max_axis - len(run.rows), 0) + 1
    region = range(max(run.rows.start - spare, 0), min(run.rows.stop + spare, len(lines)))
    rows = [lines[index].cells for index in region]
    evidence = Evidence(sample, region, rows, min(run.width, max_axis))

    # These three map an edge, or a range of lines, to whether its looks make it likely.
    tops = dict(islice(_edges(run, evidence, region, _UP), _EDGES_TRIED))
    bottoms = dict(islice(_edges(run, evidence, region, _DOWN), _EDGES_TRIED))
    ranges = {
        range(top, bottom + 1): tops[top] and bottoms[bottom]
        for top, bottom in product(tops, bottoms)
    }
    if _may_hold_words(run, evidence):
        for word in islice(_words_within(run.rows, evidence), _EDGES_TRIED):
            ranges |= {range(top, word): likely for top, likely in tops.items()}
        for word in islice(_words_within(run.rows[::-1], evidence), _EDGES_TRIED):
            ranges |= {range(word + 1, bottom + 1): likely for bottom, likely in bottoms.items()}
        for sized in _cut_to_size(run, evidence, region):
            ranges.setdefault(sized, False)
    return (Proposal(run, rows, evidence, likely) for rows, likely in ranges.items())


def _cut_to_size(run: RowRun, evidence: Evidence, region: range) -> Iterator[range]:
    """For each number above the run, that many lines from its top, or up to its bottom."""
    first, last = run.rows[0], run.rows[-1]
    for height in {number for line in run.lines[:last] for number in line.numbers[:4] if number}:
        top, bottom = range(first, first + height), range(last + 1 - height, last + 1)
        if top[-1] in region:
            yield top
        if bottom.start in region and evidence.found(bottom)[: bottom.start].any():
            yield bottom


@dataclass(frozen=True, slots=True)
class _Step:
    """One line on a walk away from a run, and what the walk has passed up to and including it."""

    index: int
    fits: bool  # it could be a row, and is no word of the rows so far
    is_last_to_fit: bool
    break_before: Break  # towards the run
    break_after: Break  # away from the run
    crossed: Break  # the strongest break between the run and this line
    fitting: int  # how many lines of the walk fit
    misfits: int


def _edges(run: RowRun, evidence: Evidence, region: range, way: int) -> Iterator[tuple[int, bool]]:
    """The lines where the grid may end, nearest first, each with whether that is likely."""
    edge = run.rows[-1 if way == _DOWN else 0]
    yield edge, True
    for step in _walk(run, evidence, region, way):
        if step.crossed and step.misfits > step.fitting + 1:
            return  # past a break, lines that mostly don't fit are something else
        is_likely = _ends_past_break(step) if step.crossed else _ends_in_paragraph(run, step)
        if is_likely is not None:
            yield step.index, is_likely


def _walk(run: RowRun, evidence: Evidence, region: range, way: int) -> Iterator[_Step]:
    """The lines above or below a run, up to the word list or a line that can't be a row."""

    def is_word(index: int) -> bool:
        inner = range(run.rows.start, index) if way == _DOWN else range(index + 1, run.rows.stop)
        return evidence.is_word(index, inner)

    def fits(index: int) -> bool:
        return index in region and run.fits(run.lines[index]) and not is_word(index)

    down, up = range(run.rows.stop, region.stop), range(run.rows.start - 1, region.start - 1, -1)
    crossed = Break.NONE
    fitting = words = 0
    for count, index in enumerate(down if way == _DOWN else up, 1):
        line = run.lines[index]
        words += is_word(index)
        if words > 1:  # one row may be found in the others by chance, but two are the list
            return
        if line.kind is not LineKind.TEXT and not run.is_near(line):
            return
        above, below = run.break_before(index), run.break_before(index + 1)
        before, after = (above, below) if way == _DOWN else (below, above)
        crossed = max(crossed, before)
        if crossed and len(run.rows) == 1:  # a single line is too little to reach over a break
            return
        is_fit = fits(index)
        fitting += is_fit
        is_last = is_fit and not fits(index + way)
        yield _Step(index, is_fit, is_last, before, after, crossed, fitting, count - fitting)


# The next two return None if the grid can't end at the line, or else whether that is likely.


def _ends_in_paragraph(run: RowRun, step: _Step) -> bool | None:
    """With no break yet, it may end with the paragraph, with the rows, or with one ragged row."""
    if step.break_after:
        return True
    is_first_misfit = step.misfits == 1 and not step.fits
    return run.is_near(run.lines[step.index]) if step.is_last_to_fit or is_first_misfit else None


def _ends_past_break(step: _Step) -> bool | None:
    """The break may be a stray blank line, if what follows is mostly rows."""
    if step.fitting <= step.misfits and not (step.fits and step.fitting > 1):
        return None
    return (step.break_after is Break.HARD and (step.fits or not step.break_before)) or None


def _may_hold_words(run: RowRun, evidence: Evidence) -> bool:
    """Whether some of the run's lines may be words: not if it stands apart from a list."""
    if run.style is RowStyle.SEPARATED:
        return False
    stands_apart = all(run.break_before(at) for at in (run.rows.start, run.rows.stop))
    return not (stands_apart and evidence.found(run.rows).any())


def _words_within(rows: range, evidence: Evidence) -> Iterator[int]:
    """The lines that are words of a grid made of those that come before them in `rows`."""
    for index in rows[1:]:
        inner = range(rows[0], index) if rows.step > 0 else range(index + 1, rows[0] + 1)
        if evidence.is_word(index, inner):
            yield index
