"""Step 3: the proposal that explains the file best, unless doubt remains."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.plain.evidence import Sample
from wordsearch.formats.plain.lines import Kind, Line, Page, Style
from wordsearch.formats.plain.proposals import Break, Proposal, propose, seeds_of
from wordsearch.formats.plain.rows import Agreement, Table

_ADVICE = (
    'Add a size line such as "15 x 12" above the grid, and a line "Words:" above the word list.'
)
_SMALLEST_LOST_GRID = 16  # cells
_TOO_LIKELY = 0.1  # that a row is also a word of the other rows, by chance


@dataclass(frozen=True, slots=True)
class Verdict:
    """A proposal and what speaks for and against it."""

    proposal: Proposal
    agreement: Agreement
    found: np.ndarray  # words in the grid, by line
    unexplained: list[int]  # lines that are no row, no title, and have no word in the grid
    is_ragged: bool

    @property
    def rows(self) -> range:
        return self.proposal.rows

    @property
    def words(self) -> int:
        return int(self.found.sum())

    @property
    def area(self) -> int:
        return len(self.rows) * self.proposal.seed.width

    @property
    def is_borne_out(self) -> bool:
        return self.words > 0 and self.words >= len(self.unexplained)

    @property
    def is_sized(self) -> bool:
        """Numbers that fit only in part, or stand elsewhere, may as well be about other lines."""
        is_right_below = (
            self.rows.start > 0 and self.proposal.seed.lines[self.rows.start - 1].numbers
        )
        is_exact = self.agreement is Agreement.FULLY and bool(is_right_below)
        return is_exact or self.words > 0 or not self.unexplained

    def rank(self) -> tuple[int, ...]:
        """The size line decides, then the words, then the looks."""
        likely = self.proposal.is_likely
        return (
            self.agreement if self.is_sized else Agreement.NONE,
            self.words if likely or self.is_borne_out else -1,
            likely,
            -len(self.unexplained),
            not self.is_ragged,
            -len(_breaks_within(self.proposal)),
            self.area,
        )


def choose(page: Page, sample: Sample, max_axis: int, *, is_plain: bool) -> Table:
    """The grid's lines. `is_plain`: the caller says so, and one bare line will do as a grid."""
    verdicts = [
        max((_judge(each, page) for each in propose(seed, sample, max_axis)), key=Verdict.rank)
        for seed in seeds_of(page.lines)
    ]
    if declared := [each for each in verdicts if _is_declared(each)]:
        return Table(page, declared[0].rows)
    verdicts = [each for each in verdicts if is_plain or _looks_like_a_grid(each)]
    if not verdicts:
        raise InvalidPuzzle.at("unknown_format", _no_grid(page.lines))
    best = max(verdicts, key=Verdict.rank)
    if not best.is_ragged and len(best.rows) <= max_axis:
        doubts = (_second_grid(best), _two_halves(best), _rival(best, verdicts))
        for doubt in (*doubts, _loose_edge(best), _fluke(best)):
            if doubt is not None:
                place = page.source.place(page.lines[doubt].span[0])
                message = (
                    f"It is not clear whether line {place.line} is part of the grid. {_ADVICE}"
                )
                raise InvalidPuzzle.at("ambiguous_layout", message, place)
        if not is_plain and _has_lost_its_line_breaks(best, sample):
            message = (
                f"The grid would be a single line of {best.area:,} letters. Put each row on a "
                'line of its own, or add a size line such as "15 x 12" above the letters.'
            )
            place = page.source.place(page.lines[best.rows[0]].span[0])
            raise InvalidPuzzle.at("ambiguous_layout", message, place)
    return Table(page, best.rows)


def _judge(proposal: Proposal, page: Page) -> Verdict:
    lines, rows, seed = page.lines, proposal.rows, proposal.seed
    found = proposal.evidence.found(rows)
    above, below = range(rows.start), range(rows.stop, len(lines))
    unexplained = [at for at in (*above, *below) if lines[at].kind is Kind.TEXT and not found[at]]
    if rows.start and unexplained[:1] == [0] and _may_be_title(proposal):
        del unexplained[0]
    table = Table(page, rows)
    agreement = Agreement.NONE
    if table.numbers:
        counts = [int(found[: rows.start].sum()), int(found[rows.stop :].sum()), len(below)]
        agreement = table.agreement(counts)[0]
    is_ragged = any(len(lines[at].cells) != seed.width for at in rows)
    return Verdict(
        proposal, agreement, found, unexplained, is_ragged and seed.style is Style.JOINED
    )


def _may_be_title(proposal: Proposal) -> bool:
    """Whether the first line is unlike a row, or set apart from the rows."""
    seed = proposal.seed
    first = seed.lines[0]
    if proposal.rows.start > 1 or seed.break_before(1) is Break.HARD:
        return True
    if first.style is not seed.style:
        return True
    if seed.style is Style.SEPARATED:
        return False
    return not seed.is_near(first) or (first.text.istitle() and not seed.lines[1].text.islower())


def _breaks_within(proposal: Proposal) -> list[int]:
    return [index for index in proposal.rows[1:] if proposal.seed.break_before(index)]


def _is_declared(verdict: Verdict) -> bool:
    """Rows that fill the room between their size line and a heading leave nothing open."""
    lines, rows = verdict.proposal.seed.lines, verdict.rows
    return (
        verdict.agreement is Agreement.FULLY
        and rows == verdict.proposal.seed.rows
        and lines[rows.start - 1].kind is Kind.SIZE
        and all(line.kind is Kind.HEADING for line in lines[rows.stop :][:1])
    )


def _looks_like_a_grid(verdict: Verdict) -> bool:
    seed = verdict.proposal.seed
    if seed.style is Style.SEPARATED or verdict.is_borne_out or verdict.agreement:
        return True
    rows = [seed.lines[index] for index in verdict.rows]
    fitting = [row for row in rows if seed.fits(row) and not row.text.istitle()]
    return len(rows) > 1 and 2 * len(fitting) >= len(rows)


def _has_lost_its_line_breaks(best: Verdict, sample: Sample) -> bool:
    """A pasted table may arrive with a letter on each line, or with all of them on one."""
    is_one_line = best.area >= _SMALLEST_LOST_GRID and best.area in (
        len(best.rows),
        best.proposal.seed.width,
    )
    listed = sum(index not in best.rows for index, _ in sample.words)
    return is_one_line and not best.agreement and best.words < max(listed, 1)


def _no_grid(lines: Sequence[Line]) -> str:
    has_digits = sum(line.kind is Kind.SIZE for line in lines) > 1
    return (
        "No grid was found; expected a WORDSEARCH header, a legacy file, JSON, or rows of "
        f"letters of equal length.{' A grid of digits needs digits=true.' if has_digits else ''}"
    )


# Each doubt gives the index of a line that it is about, or None.


def _second_grid(best: Verdict) -> int | None:
    """Several lines outside the grid look just like rows, and are no words of it."""
    seed = best.proposal.seed
    is_separated = seed.style is Style.SEPARATED
    left_over = set(best.unexplained)

    def is_like_a_row(index: int) -> bool:
        line = seed.lines[index]
        as_wide = len(line.cells) == seed.width or (is_separated and len(line.cells) > 2)
        return index in left_over and line.style is seed.style and as_wide and seed.width > 1

    for is_like, group in groupby(range(len(seed.lines)), is_like_a_row):
        run = list(group)
        if not is_like or len(run) < (2 if is_separated or seed.width >= 8 else 3):
            continue
        is_announced = run[0] > 0 and seed.lines[run[0] - 1].kind is Kind.HEADING
        is_list = is_announced or best.agreement or 2 * len(run) < len(left_over)
        if is_separated or not is_list:
            return run[0]
    return None


def _two_halves(best: Verdict) -> int | None:
    """A gap parts two blocks of rows, and one has all the words: the other may be the solution."""
    seed, rows = best.proposal.seed, best.rows
    gaps = [at for at in _breaks_within(best.proposal) if seed.break_before(at) is Break.HARD]
    if len(gaps) != 1 or best.agreement:
        return None
    halves = range(rows.start, gaps[0]), range(gaps[0], rows.stop)
    most_words = max(best.proposal.evidence.found(half).sum() for half in halves)
    return gaps[0] if min(map(len, halves)) > 1 and most_words >= best.words else None


def _rival(best: Verdict, verdicts: Sequence[Verdict]) -> int | None:
    """Few words speak for the grid, and other lines would make as good a one."""
    if best.is_borne_out or best.agreement:
        return None
    lines = best.proposal.seed.lines
    for other in verdicts:
        is_apart = other.rows.start >= best.rows.stop or other.rows.stop <= best.rows.start
        is_announced = other.rows.start > 0 and lines[other.rows.start - 1].kind is Kind.HEADING
        is_as_good = other.area >= best.area and (
            not best.words or 2 * other.words >= best.words or len(best.rows) == 1
        )
        if is_apart and is_as_good and not other.is_ragged and not is_announced:
            return other.rows.start
    return None


def _loose_edge(best: Verdict) -> int | None:
    """The grid reaches over a break, and no word shows that it should."""
    seed, rows = best.proposal.seed, best.rows
    if seed.style is Style.SEPARATED or best.agreement:
        return None
    for index in _breaks_within(best.proposal):
        if not best.words and seed.break_before(index) is Break.HARD:
            return index
        for line, rest in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
            is_alone = index == max(line, rows[1])
            if is_alone and best.proposal.evidence.found(rest).sum() >= best.words:
                return line
    return None


def _fluke(best: Verdict) -> int | None:
    """A line was taken for a word, but with so few different letters a row could pass for one."""
    seed, height = best.proposal.seed, len(best.rows)
    taken = [index for index in seed.rows if index not in best.rows]
    if not taken or best.agreement:
        return None
    letters = {cell for index in best.rows for cell in seed.lines[index].cells}
    places = 2 * height + (2 * seed.width + 4) * max(height - seed.width + 1, 0)
    is_fluke = places > _TOO_LIKELY * len(letters) ** min(seed.width, 16)
    return taken[0] if is_fluke else None
