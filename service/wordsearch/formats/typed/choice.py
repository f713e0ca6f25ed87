"""The proposal that explains the file best, unless doubt remains."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import quoted
from wordsearch.formats.typed.evidence import WordSample
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle, TypedLines
from wordsearch.formats.typed.proposals import Break, Proposal, promising_runs, propose
from wordsearch.formats.typed.rows import Agreement, TypedTable

_ADVICE = (
    'Add a size line such as "15 x 12" above the grid, and a line "Words:" above the word list.'
)
_SMALLEST_LOST_GRID = 16  # cells
_TOO_LIKELY = 0.1  # that a row is also a word of the other rows, by chance


@dataclass(frozen=True, slots=True)
class RatedProposal:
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
        return len(self.rows) * self.proposal.run.width

    @property
    def is_confirmed(self) -> bool:
        """Whether the words that it holds outweigh the lines that it leaves unexplained."""
        return self.words > 0 and self.words >= len(self.unexplained)

    @property
    def is_size_credible(self) -> bool:
        """Numbers that fit only in part, or stand elsewhere, count only if the rest agrees."""
        is_right_below = (
            self.rows.start > 0 and self.proposal.run.lines[self.rows.start - 1].numbers
        )
        is_exact = self.agreement is Agreement.FULLY and bool(is_right_below)
        return is_exact or self.words > 0 or not self.unexplained

    def rank(self) -> tuple[int, ...]:
        """The size line decides, then the words, then the looks."""
        likely = self.proposal.is_likely
        return (
            self.agreement if self.is_size_credible else Agreement.NONE,
            self.words if likely or self.is_confirmed else -1,
            likely,
            -len(self.unexplained),
            not self.is_ragged,
            -len(_breaks_within(self.proposal)),
            self.area,
        )


def choose(page: TypedLines, sample: WordSample, max_axis: int, *, is_plain: bool) -> TypedTable:
    """The grid's lines. `is_plain`: the caller says so, and one bare line will do as a grid."""
    candidates = [
        max(
            (_assess(each, page) for each in propose(run, sample, max_axis)), key=RatedProposal.rank
        )
        for run in promising_runs(page.lines)
    ]
    if declared := [each for each in candidates if _is_declared(each)]:
        return TypedTable(page, declared[0].rows)
    candidates = [each for each in candidates if is_plain or _looks_like_a_grid(each)]
    if not candidates:
        raise InvalidPuzzle.at("unknown_format", _no_grid(page.lines))
    best = max(candidates, key=RatedProposal.rank)
    if not best.is_ragged and len(best.rows) <= max_axis:
        reasons = (_second_grid, _two_halves, _loose_edge, _word_by_chance)
        for doubt in (reason(best) for reason in reasons):
            if doubt is not None:
                place = page.source.place(page.lines[doubt].span[0])
                line = f"line {place.line}" if place.line else quoted(page.lines[doubt].text)
                message = f"It is not clear whether {line} is part of the grid. {_ADVICE}"
                raise InvalidPuzzle.at("ambiguous_layout", message, place)
        if not is_plain and _has_lost_its_line_breaks(best, sample):
            message = (
                f"The grid would be a single line of {best.area:,} letters. Put each row on a "
                'line of its own, or add a size line such as "15 x 12" above the letters.'
            )
            place = page.source.place(page.lines[best.rows[0]].span[0])
            raise InvalidPuzzle.at("ambiguous_layout", message, place)
    return TypedTable(page, best.rows)


def _assess(proposal: Proposal, page: TypedLines) -> RatedProposal:
    lines, rows, run = page.lines, proposal.rows, proposal.run
    found = proposal.evidence.found(rows)
    above, below = range(rows.start), range(rows.stop, len(lines))
    unexplained = [
        at for at in (*above, *below) if lines[at].kind is LineKind.TEXT and not found[at]
    ]
    if rows.start and unexplained[:1] == [0] and _may_be_title(proposal):
        del unexplained[0]
    table = TypedTable(page, rows)
    agreement = Agreement.NONE
    if table.numbers:
        counts = [int(found[: rows.start].sum()), int(found[rows.stop :].sum()), len(below)]
        agreement = table.agreement(counts)[0]
    is_ragged = any(len(lines[at].cells) != run.width for at in rows)
    return RatedProposal(
        proposal, agreement, found, unexplained, is_ragged and run.style is RowStyle.JOINED
    )


def _may_be_title(proposal: Proposal) -> bool:
    """Whether the first line is set apart from the rows, or is unlike one."""
    run = proposal.run
    return proposal.rows.start > 1 or bool(run.break_before(1)) or not run.is_near(run.lines[0])


def _breaks_within(proposal: Proposal) -> list[int]:
    return [index for index in proposal.rows[1:] if proposal.run.break_before(index)]


def _is_declared(candidate: RatedProposal) -> bool:
    """Whether the rows match their size line and end at a heading, which leaves no doubt."""
    lines, rows = candidate.proposal.run.lines, candidate.rows
    return (
        candidate.agreement is Agreement.FULLY
        and rows == candidate.proposal.run.rows
        and lines[rows.start - 1].kind is LineKind.SIZE
        and all(line.kind is LineKind.HEADING for line in lines[rows.stop :][:1])
    )


def _looks_like_a_grid(candidate: RatedProposal) -> bool:
    run = candidate.proposal.run
    if run.style is RowStyle.SEPARATED or candidate.is_confirmed or candidate.agreement:
        return True
    rows = [run.lines[index] for index in candidate.rows]
    fitting = [row for row in rows if run.fits(row) and not row.text.istitle()]
    return len(rows) > 1 and 2 * len(fitting) >= len(rows)


def _has_lost_its_line_breaks(best: RatedProposal, sample: WordSample) -> bool:
    """A pasted table may arrive with a letter on each line, or with all of them on one."""
    is_one_line = best.area >= _SMALLEST_LOST_GRID and best.area in (
        len(best.rows),
        best.proposal.run.width,
    )
    listed = sum(index not in best.rows for index, _ in sample.words)
    return is_one_line and not best.agreement and best.words < max(listed, 1)


def _no_grid(lines: Sequence[Line]) -> str:
    has_digits = sum(line.kind is LineKind.SIZE for line in lines) > 1
    return (
        "No grid was found; expected a WORDSEARCH header, a legacy file, JSON, or rows of "
        f"letters of equal length.{' A grid of digits needs digits=true.' if has_digits else ''}"
    )


# Each of the rest is a reason to doubt the best candidate. It returns the line in doubt, or None.


def _second_grid(best: RatedProposal) -> int | None:
    """Two more lines of single letters stand outside the grid."""
    lines = best.proposal.run.lines
    rows = [at for at in best.unexplained if lines[at].is_spaced_row and len(lines[at].cells) > 2]
    return next((at for at, following in pairwise(rows) if following == at + 1), None)


def _two_halves(best: RatedProposal) -> int | None:
    """A gap parts two blocks of rows, and one has all the words: the other may be the solution."""
    run, rows = best.proposal.run, best.rows
    gaps = [at for at in _breaks_within(best.proposal) if run.break_before(at) is Break.HARD]
    if len(gaps) != 1 or best.agreement:
        return None
    halves = range(rows.start, gaps[0]), range(gaps[0], rows.stop)
    most_words = max(best.proposal.evidence.found(half).sum() for half in halves)
    return gaps[0] if min(map(len, halves)) > 1 and most_words >= best.words else None


def _loose_edge(best: RatedProposal) -> int | None:
    """The grid reaches over a break, and no word shows that it should."""
    run, rows = best.proposal.run, best.rows
    if run.style is RowStyle.SEPARATED or best.agreement:
        return None
    for index in _breaks_within(best.proposal):
        if not best.words and run.break_before(index) is Break.HARD:
            return index
        for line, rest in ((rows[0], rows[1:]), (rows[-1], rows[:-1])):
            is_alone = index == max(line, rows[1])
            if is_alone and best.proposal.evidence.found(rest).sum() >= best.words:
                return line
    return None


def _word_by_chance(best: RatedProposal) -> int | None:
    """A line was taken for a word, but with so few different letters a row could pass for one."""
    run, height = best.proposal.run, len(best.rows)
    taken = [index for index in run.rows if index not in best.rows]
    if not taken or best.agreement:
        return None
    letters = {cell for index in best.rows for cell in run.lines[index].cells}
    # Where a word as long as a row can lie: along a row, a column or a diagonal, both ways.
    places = 2 * height + (2 * run.width + 4) * max(height - run.width + 1, 0)
    is_fluke = places > _TOO_LIKELY * len(letters) ** min(run.width, 16)
    return taken[0] if is_fluke else None
