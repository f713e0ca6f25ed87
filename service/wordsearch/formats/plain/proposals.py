"""Step 2: which lines could be the grid.

A seed is a run of lines that look alike and are equally wide. Its grid may be shorter, because
words as long as a row stand next to it, or longer, because a ragged row or a stray blank line
interrupts it. Ragged grids are proposed too: if one explains the file best, that is the error.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby, islice, pairwise, product
from statistics import multimode

from wordsearch.formats.plain.evidence import Evidence, Sample
from wordsearch.formats.plain.lines import Kind, Line, Style

_LARGEST_SEEDS = 3
_EDGES_TRIED = 5


class Break(IntEnum):
    """What there is between two lines to say that they don't belong together."""

    NONE = 0
    SOFT = 1  # they are written differently
    HARD = 2  # more blank lines than between rows, a heading, an end of the file


@dataclass(frozen=True, slots=True)
class Seed:
    lines: Sequence[Line]  # all of the file's
    rows: range
    gap: int  # the blank lines between its rows
    has_one_case: bool

    @property
    def style(self) -> Style:
        return self.lines[self.rows.start].style

    @property
    def width(self) -> int:
        return len(self.lines[self.rows.start].cells)

    def break_before(self, index: int) -> Break:
        if not 0 < index < len(self.lines):
            return Break.HARD
        above, line = self.lines[index - 1], self.lines[index]
        if line.gap > self.gap or above.kind is not Kind.TEXT or line.kind is not Kind.TEXT:
            return Break.HARD
        same_case = not self.has_one_case or len({_case(above), _case(line)} - {""}) < 2
        return Break.NONE if above.style is line.style and same_case else Break.SOFT

    def is_near(self, line: Line) -> bool:
        """Whether the line is as wide as a row with a slip in it."""
        return abs(len(line.cells) - self.width) <= 1 + self.width // 10

    def fits(self, line: Line) -> bool:
        if line.kind is not Kind.TEXT or line.is_sentence:
            return False
        if self.style is Style.SEPARATED:
            return line.style is Style.SEPARATED and self.is_near(line)
        return len(line.cells) == self.width


@dataclass(frozen=True, slots=True)
class Proposal:
    seed: Seed
    rows: range
    evidence: Evidence
    is_likely: bool  # by its looks; an unlikely one needs words to speak for it


def seeds_of(lines: Sequence[Line]) -> list[Seed]:
    """The few runs that are worth a closer look."""
    seeds = list(_runs(lines))
    sized = [seed for seed in seeds if seed.rows.start and lines[seed.rows.start - 1].numbers]
    tall = [seed for seed in seeds if len(seed.rows) > 1]
    if separated := [seed for seed in tall if seed.style is Style.SEPARATED]:
        seeds = tall = separated  # no word list looks like that
    largest = sorted(seeds, key=lambda seed: -seed.width * len(seed.rows))[:_LARGEST_SEEDS]
    widest = sorted(seeds, key=lambda seed: (seed.style is Style.JOINED, -seed.width))[:1]
    chosen = (*sized[:1], *largest, *widest, *tall[:1], *tall[-1:])
    return list({seed.rows: seed for seed in chosen}.values())


def propose(seed: Seed, sample: Sample, max_axis: int) -> Iterator[Proposal]:
    lines = seed.lines
    spare = max(max_axis - len(seed.rows), 0) + 1
    region = range(max(seed.rows.start - spare, 0), min(seed.rows.stop + spare, len(lines)))
    rows = [lines[index].cells for index in region]
    evidence = Evidence(sample, region, rows, min(seed.width, max_axis))

    firsts = dict(islice(_outwards(seed, evidence, region, -1), _EDGES_TRIED))
    lasts = dict(islice(_outwards(seed, evidence, region, 1), _EDGES_TRIED))
    ranges = {
        range(first, last + 1): firsts[first] and lasts[last]
        for first, last in product(firsts, lasts)
    }
    if _may_hold_words(seed, evidence):
        first, last = seed.rows[0], seed.rows[-1]
        for word in islice(_words_within(seed.rows, evidence), _EDGES_TRIED):
            ranges |= {range(top, word): likely for top, likely in firsts.items()}
        for word in islice(_words_within(seed.rows[::-1], evidence), _EDGES_TRIED):
            ranges |= {range(word + 1, end + 1): likely for end, likely in lasts.items()}
        for height in {number for line in lines[:last] for number in line.numbers[:4] if number}:
            top, bottom = range(first, first + height), range(last + 1 - height, last + 1)
            if top[-1] in region:
                ranges.setdefault(top, False)
            if bottom.start in region and evidence.found(bottom)[: bottom.start].any():
                ranges.setdefault(bottom, False)
    return (Proposal(seed, rows, evidence, likely) for rows, likely in ranges.items())


def _runs(lines: Sequence[Line]) -> Iterator[Seed]:
    def looks(index: int) -> tuple[Style, int] | None:
        line = lines[index]
        is_row = line.kind is Kind.TEXT and line.style is not Style.OTHER
        return (line.style, len(line.cells)) if is_row else None

    for key, group in groupby(range(len(lines)), looks):
        if key is None:
            continue
        run = list(group)
        gap = min(multimode(lines[index].gap for index in run[1:]), default=0)
        cases = list(groupby(filter(None, (_case(lines[index]) for index in run))))
        has_one_case = key[0] is Style.JOINED and len(cases) <= 2
        whole = Seed(lines, range(run[0], run[-1] + 1), gap, has_one_case)
        cuts = [run[0], *filter(whole.break_before, run[1:]), run[-1] + 1]
        yield from (Seed(lines, range(*ends), gap, has_one_case) for ends in pairwise(cuts))


def _case(line: Line) -> str:
    text = line.text.replace("ß", "")
    if text.upper() == text.lower():
        return ""
    return "upper" if text.isupper() else "lower" if text.islower() else "mixed"


def _outwards(
    seed: Seed, evidence: Evidence, region: range, step: int
) -> Iterator[tuple[int, bool]]:
    """The lines above (-1) or below (1) the seed where the grid may end, and if that is likely."""
    edge = seed.rows[-1 if step > 0 else 0]
    yield edge, True

    def is_word(index: int) -> bool:
        inner = range(seed.rows.start, index) if step > 0 else range(index + 1, seed.rows.stop)
        return evidence.is_word(index, inner)

    def is_row(index: int) -> bool:
        return index in region and seed.fits(seed.lines[index]) and not is_word(index)

    crossed = Break.NONE
    rows = others = words = 0
    for index in range(edge + step, region.stop if step > 0 else region.start - 1, step):
        line = seed.lines[index]
        words += is_word(index)
        if words > 1 or (line.kind is not Kind.TEXT and not seed.is_near(line)):
            return
        before, after = (seed.break_before(index + (step * side > 0)) for side in (-1, 1))
        crossed = max(crossed, before)
        if crossed and len(seed.rows) == 1:
            return
        differs_in_one_way = crossed is Break.SOFT or (crossed and line.style is seed.style)
        is_next_and_as_wide = index == edge + step and len(line.cells) == seed.width
        if differs_in_one_way and is_next_and_as_wide and not words:
            yield index, False  # set apart or written differently, but perhaps a row all the same
        fits = is_row(index)
        rows, others = rows + fits, others + (not fits)
        ends_rows = fits and not is_row(index + step)
        if not crossed:
            if after or ends_rows or (others == 1 and not fits):
                yield index, bool(after) or seed.is_near(line)
        elif others > rows + 1:
            return
        elif rows > others or (fits and rows > 1):
            if after is Break.HARD and (fits or not before):
                yield index, True
            elif ends_rows:
                yield index, seed.style is Style.SEPARATED and bool(after)


def _may_hold_words(seed: Seed, evidence: Evidence) -> bool:
    """Not if the seed stands apart and the word list is elsewhere."""
    if seed.style is Style.SEPARATED:
        return False
    stands_apart = all(seed.break_before(at) for at in (seed.rows.start, seed.rows.stop))
    return not (stands_apart and evidence.found(seed.rows).any())


def _words_within(rows: range, evidence: Evidence) -> Iterator[int]:
    """The lines that are words of a grid made of those that come before them in `rows`."""
    for index in rows[1:]:
        inner = range(rows[0], index) if rows.step > 0 else range(index + 1, rows[0] + 1)
        if evidence.is_word(index, inner):
            yield index
