"""The lines in which to look for each of a text's grids, if it has several."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from wordsearch.formats.block import check_puzzle_count
from wordsearch.formats.lists.entries import held_by, sample_words
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.lists.vocabulary import KEY_IN_TITLE, LIST_HEADING
from wordsearch.formats.typed.evidence import begins_with_words_of, words_around
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle, TypedLines
from wordsearch.formats.typed.proposals import Break, runs_of


class Part(NamedTuple):
    page: TypedLines
    rows: range | None  # about where its grid is, if the text has several


@dataclass(frozen=True)
class _Outline:
    """Lines that look like a grid. Its exact edges are found later, within its part."""

    page: TypedLines
    rows: range

    @cached_property
    def lines(self) -> list[Line]:
        return self.page.lines[self.rows.start : self.rows.stop]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.lines[0].cells)

    @cached_property
    def probe(self) -> Probe:
        cells = [line.cells for line in self.lines]
        return Probe(cells, max(map(len, cells)))

    @property
    def looks_solved(self) -> bool:
        """Whether it has signs among its letters, or a heading that calls it a key."""
        above = self.page.lines[max(self.rows.start - 1, 0)]
        is_headed = KEY_IN_TITLE.search(above.label or above.text)
        return bool(is_headed) or not all(
            cell[0].isalpha() for line in self.lines for cell in line.cells if cell
        )

    def holds(self, lines: Sequence[Line]) -> list[bool]:
        return held_by(self.probe, [line.text for line in lines])


def parts_of(page: TypedLines) -> list[Part]:
    """Each part reaches to the grids around it, but not over the words that only those have."""
    grids = _grids(page)
    if len(grids) < 2:
        return [Part(page, None)]
    starts, stops = [0], []
    for upper, lower in pairwise(grids):
        gap = range(upper.rows.stop, lower.rows.start)
        between = page.lines[gap.start : gap.stop]
        owners = list(zip(gap, upper.holds(between), lower.holds(between), strict=True))
        starts.append(max((at + 1 for at, up, low in owners if up > low), default=gap.start))
        stops.append(min((at for at, up, low in owners if low > up), default=gap.stop))
    parts = []
    for grid, start, stop in zip(grids, starts, [*stops, len(page.lines)], strict=True):
        lines = page.lines[start:stop]
        span = page.source.text.rfind("\n", 0, lines[0].span[0]) + 1, lines[-1].span[1] + 1
        own = TypedLines(
            page.source, lines, _within(page.empty_rows, *span), _within(page.beside, *span)
        )
        parts.append(Part(own, range(grid.rows.start - start, grid.rows.stop - start)))
    return parts


def _within(lines: Sequence[Line], begin: int, end: int) -> list[Line]:
    first, stop = (bisect_left(lines, at, key=lambda line: line.span[0]) for at in (begin, end))
    return list(lines[first:stop])


def _outlines(page: TypedLines) -> list[_Outline]:
    """Spaced rows even if they are ragged, and joined rows only where they begin a paragraph."""
    lines = page.lines
    spaced = (
        list(group)
        for is_spaced, group in groupby(range(len(lines)), lambda at: lines[at].is_spaced_row)
        if is_spaced
    )
    ranges = [range(run[0], run[-1] + 1) for run in spaced if len(run) > 1]
    ranges += (
        run.rows
        for run in runs_of(lines)
        if run.style is RowStyle.JOINED
        and min(len(run.rows), run.width) > 2
        and (
            run.break_before(run.rows.start) is Break.HARD
            or lines[run.rows.start - 1].case != lines[run.rows.start].case
        )
    )
    return [_Outline(page, rows) for rows in sorted(ranges, key=lambda rows: rows.start)]


def _grids(page: TypedLines) -> list[_Outline]:
    """The outlines that are grids, of puzzles or of answer keys."""
    outlines = _outlines(page)
    grids: list[_Outline] = []
    sizes: set[tuple[int, int]] = set()
    rows: set[str] = set()
    for at, each in enumerate(outlines if len(outlines) > 1 else ()):
        if grids and not _is_apart(grids[-1], each):
            continue
        following = outlines[at + 1 : at + 3]
        nearby = [other for other in grids[-1:] + following if other.size != each.size]
        if (
            each.lines[0].is_spaced_row
            or (each.size in sizes and each.looks_solved)
            or 2 * sum(line.text in rows for line in each.lines) > len(each.rows)
            or any(other.size == each.size and other.looks_solved for other in following)
            or _is_joined_grid(each, nearby)
        ):
            grids.append(each)
            sizes.add(each.size)
            rows.update(line.text for line in each.lines)
        check_puzzle_count(len(grids) // 2)  # each may have a key
    return grids


def _is_apart(first: _Outline, second: _Outline) -> bool:
    """Blank lines alone do not separate two grids, and neither do badly typed rows."""
    between = first.page.lines[first.rows.stop : second.rows.start]
    is_set_off = any(
        line.gap > first.lines[-1].gap or line.kind is not LineKind.TEXT for line in between
    )
    return is_set_off or any(first.holds(between) + second.holds(between))


def _is_joined_grid(outline: _Outline, nearby: Sequence[_Outline]) -> bool:
    """True if it has a size line or a list of its own. Words of one length would look the same."""
    if any(2 * sum(grid.holds(outline.lines)) >= len(outline.rows) for grid in nearby):
        return False
    page, first, last = outline.page, outline.lines[0], outline.lines[-1]
    size = page.lines[outline.rows.start - 1].numbers if outline.rows.start else ()
    if len(size) > 1 and len(first.cells) in size:
        return True
    start = outline.rows.start
    top = next((at for at in range(start, 0, -1) if page.lines[at].gap), 0)  # of the paragraph
    if any(LIST_HEADING.fullmatch(line.label) for line in page.lines[top:start]):
        return False
    beside = sample_words(
        each.text for each in _within(page.beside, first.span[0], last.span[1] + 1)
    )
    lists = (*words_around(page.lines, outline.rows), beside)
    return any(begins_with_words_of(outline.probe, each) for each in lists)
