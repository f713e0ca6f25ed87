"""Step 2: the lines of each puzzle in a file, with its answer key set aside."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby, pairwise

from wordsearch.errors import InvalidPuzzle
from wordsearch.formats.lists.probe import Probe, is_telling
from wordsearch.formats.lists.vocabulary import KEY_HEADING, LIST_HEADING
from wordsearch.formats.typed.evidence import begins_with_words_of, words_around
from wordsearch.formats.typed.lines import Kind, Line, Page, Style
from wordsearch.formats.typed.proposals import Break, runs_of
from wordsearch.formats.typed.words import sample_words

MAX_PUZZLES = 1000


@dataclass(frozen=True)
class _Block:
    """Lines that look like a grid. Its exact edges are found later, within its section."""

    page: Page
    rows: range

    @cached_property
    def lines(self) -> list[Line]:
        return self.page.lines[self.rows.start : self.rows.stop]

    @cached_property
    def probe(self) -> Probe:
        cells = [line.cells for line in self.lines]
        return Probe(cells, max(map(len, cells)))

    def holds(self, lines: Sequence[Line]) -> list[bool]:
        """For each line, whether at least half of its words are in this grid."""
        found = self.probe.find(filter(is_telling, sample_words(lines)))
        words = (sample_words([line]) for line in lines)
        return [2 * len(found.intersection(each)) >= max(len(each), 1) for each in words]

    def repeats(self, other: "_Block") -> bool:
        """Whether its letters are the other's, in the same cells: all, or only the answers'."""
        return len(self.rows) == len(other.rows) and all(
            len(line.cells) == len(original.cells)
            and all(
                cell.casefold() == letter.casefold() or not any(map(str.isalnum, cell))
                for cell, letter in zip(line.cells, original.cells, strict=True)
            )
            for line, original in zip(self.lines, other.lines, strict=True)
        )


def split_into_puzzles(page: Page) -> list[Page]:
    """One page for each puzzle; the whole page if there are not clearly several."""
    grids, key_lines = _grids_and_keys(page)
    lines = [
        replace(line, kind=Kind.KEY) if at in key_lines else line
        for at, line in enumerate(page.lines)
    ]
    cuts = [0, *_cuts(grids, lines), len(lines)]
    offsets = [0, *(lines[cut].span[0] for cut in cuts[1:-1]), len(page.source.text) + 1]
    offsets = [page.source.text.rfind("\n", 0, at) + 1 for at in offsets[:-1]] + offsets[-1:]
    return [
        _without_keys(
            Page(
                page.source,
                lines[first:stop],
                _within(page.empty_rows, *span),
                _within(page.beside, *span),
            )
        )
        for (first, stop), span in zip(pairwise(cuts), pairwise(offsets), strict=True)
    ]


def _within(lines: Sequence[Line], begin: int, end: int) -> list[Line]:
    first, stop = (bisect_left(lines, at, key=lambda line: line.span[0]) for at in (begin, end))
    return list(lines[first:stop])


def _blocks(page: Page) -> list[_Block]:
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
        if run.style is Style.JOINED
        and min(len(run.rows), run.width) > 2
        and (
            run.break_before(run.rows.start) is Break.HARD
            or lines[run.rows.start - 1].case != lines[run.rows.start].case
        )
    )
    return [_Block(page, rows) for rows in sorted(ranges, key=lambda rows: rows.start)]


def _grids_and_keys(page: Page) -> tuple[list[_Block], set[int]]:
    """The grid of each puzzle, and the indices of the lines that are solved grids or head them."""
    blocks = _blocks(page)
    grids: list[_Block] = []
    key_lines: set[int] = set()
    for at, block in enumerate(blocks if len(blocks) > 1 else ()):
        if grids and not _is_apart(grids[-1], block):
            continue
        if _is_key(block, grids):
            key_lines.update(block.rows)
            above = page.lines[block.rows.start - 1]
            if above.kind is Kind.TEXT and above.gap and not any(grids[-1].holds([above])):
                key_lines.add(block.rows.start - 1)
            nearest = range(max(block.rows.start - 2, 0), block.rows.start)
            key_lines.update(each for each in nearest if _is_key_heading(page.lines[each]))
        elif block.lines[0].is_spaced_row or _is_joined_grid(
            block, grids[-1:] + blocks[at + 1 :][:2]
        ):
            grids.append(block)
        if len(grids) > MAX_PUZZLES:
            message = f"The file has too many puzzles; expected at most {MAX_PUZZLES:,}."
            raise InvalidPuzzle.at("too_complex", message)
    return grids, key_lines


def _is_apart(first: _Block, second: _Block) -> bool:
    """Blank lines alone do not separate two grids, and neither do badly typed rows."""
    between = first.page.lines[first.rows.stop : second.rows.start]
    is_set_off = any(
        line.gap > first.lines[-1].gap or line.kind is not Kind.TEXT for line in between
    )
    return is_set_off or any(first.holds(between) + second.holds(between))


def _is_key(block: _Block, grids: Sequence[_Block]) -> bool:
    """Joined rows of only letters are left alone: they may be a list of words of one length."""
    if not grids or all(line.style is Style.JOINED and line.text.isalpha() for line in block.lines):
        return False
    return _is_key_heading(block.page.lines[block.rows.start - 1]) or any(map(block.repeats, grids))


def _is_joined_grid(block: _Block, nearby: Sequence[_Block]) -> bool:
    """Words of one length look the same, so it takes a size line or a list of its own."""
    if any(2 * sum(grid.holds(block.lines)) >= len(block.rows) for grid in nearby):
        return False
    page, first, last = block.page, block.lines[0], block.lines[-1]
    size = page.lines[block.rows.start - 1].numbers if block.rows.start else ()
    if len(size) > 1 and len(first.cells) in size:
        return True
    start = block.rows.start
    top = next((at for at in range(start, 0, -1) if page.lines[at].gap), 0)  # of the paragraph
    if any(LIST_HEADING.fullmatch(line.label) for line in page.lines[top:start]):
        return False
    beside = sample_words(_within(page.beside, first.span[0], last.span[1] + 1))
    lists = (*words_around(page.lines, block.rows), beside)
    return any(begins_with_words_of(block.probe, each) for each in lists)


def _cuts(grids: Sequence[_Block], lines: Sequence[Line]) -> Iterator[int]:
    """Between each two grids, the index of the line with which the second puzzle begins.

    Words go with the grid that has them. Where that leaves a choice, the cut is at the widest
    gap, and then where the second grid has as many lines above it as the file's first grid has.
    """
    if len(grids) < 2:
        return
    # A word that is in both grids goes with the first, if the lists stand below their grids.
    lists_are_below = any(grids[-1].holds(lines[grids[-1].rows.stop :]))
    first_weight, second_weight = (2, 1) if lists_are_below else (1, 2)
    # How many lines come before each index. Size lines don't count: they go with the next grid.
    counts = list(accumulate((line.kind is not Kind.SIZE for line in lines), initial=0))
    for first, second in pairwise(grids):
        start, stop = first.rows.stop, second.rows.start
        between = lines[start:stop]
        pulls = (
            first_weight * (in_first or _is_part_of_key(line)) - second_weight * in_second
            for line, in_first, in_second in zip(
                between, first.holds(between), second.holds(between), strict=True
            )
        )
        ranks = {
            cut: (
                pull,
                lines[cut].gap,
                -abs(counts[stop] - counts[cut] - counts[grids[0].rows.start]),
            )
            for cut, pull in enumerate(accumulate(pulls, initial=0), start)
        }
        yield max(ranks, key=ranks.__getitem__)


def _is_key_heading(line: Line) -> bool:
    return bool(KEY_HEADING.fullmatch(line.label or line.text))


def _is_part_of_key(line: Line) -> bool:
    return line.kind is Kind.KEY or line.has_position or _is_key_heading(line)


def _without_keys(page: Page) -> Page:
    """An answer key runs from its heading to the next heading."""
    lines: list[Line] = []
    in_key = False
    sizes: set[tuple[Style, int]] = set()
    for line, below in zip(page.lines, (*page.lines[1:], None), strict=False):
        # "Solution" could be a word, and "Answers:" head the list, but not if the grid comes again.
        is_row_again = below and (below.style, len(below.cells)) in sizes and not below.is_word
        if is_row_again and (
            _is_key_heading(line) or (line.label or line.text).lower() == "answers"
        ):
            in_key = True
        elif line.kind is Kind.HEADING:
            in_key = bool(sizes) and _is_key_heading(line)
        if line.style is not Style.OTHER:
            sizes.add((line.style, len(line.cells)))
        lines.append(replace(line, kind=Kind.KEY) if in_key else line)
    text = page.source.text
    in_keys = {text.rfind("\n", 0, line.span[0]) for line in lines if line.kind is Kind.KEY}
    beside = [line for line in page.beside if text.rfind("\n", 0, line.span[0]) not in in_keys]
    return replace(page, lines=lines, beside=beside)
