"""Gathering single letters into patches, each of which may be a grid.

Letters side by side make a run, and runs below one another make a patch. A shape may fall into
several patches, which are put together again if they lie on one lattice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, pairwise
from math import dist
from operator import attrgetter
from statistics import median_low

from wordsearch.formats.block import BLANK_SIGNS
from wordsearch.formats.geometry import Box, Text, between, is_like, lines_of, with_items_above
from wordsearch.formats.placed.words import are_close

_WIDER_STEP = 1.6  # a step this much wider than the usual one skips a cell or leaves the grid
_TALLER_STEP = 1.45
REACH = 4  # in ems: how far apart two letters can be, when nothing else shows the grid's pitch
_SIZE_TOLERANCE = 1.45  # wide letters are often shrunk to fit their cells
_WIDEST_GAP_IN_SHAPE = 5  # in cells
_LARGE_PATCH = 40  # letters
_MOST_SHAPES = 50  # on one page


@dataclass(eq=False, slots=True)
class _Run:
    """Letters side by side, or else one word that is no letter and stands between the runs."""

    letters: list[Text]
    left: float
    right: float
    y: float
    size: float

    @classmethod
    def of(cls, letters: list[Text]) -> "_Run":
        typical = max(letters[:5], key=attrgetter("size"))
        return cls(letters, letters[0].left, letters[-1].right, typical.y, typical.size)

    @property
    def reach(self) -> float:
        """How far the next row may be."""
        pitch = (self.right - self.left) / max(len(self.letters), 1)
        return max(REACH * self.size, _WIDER_STEP * pitch)


class Patch:
    def __init__(self, runs: Sequence[_Run]) -> None:
        self.runs = runs
        self.size = runs[0].size
        self.rows = [[each for run in line for each in run.letters] for line in lines_of(runs)]
        self.count = sum(map(len, self.rows))
        self.ys = [row[0].y for row in self.rows]
        left, right = min(row[0].x for row in self.rows), max(row[-1].x for row in self.rows)
        self.centres = Box(left, self.ys[0], right, self.ys[-1])

    @cached_property
    def pitch(self) -> tuple[float, float]:
        """The usual step from column to column, and from row to row."""
        across = [b.x - a.x for run in self.runs[:64] for a, b in pairwise(run.letters)]
        down = [b - a for a, b in pairwise(self.ys)]
        return median_low(across or down or [self.size]), median_low(down or across or [self.size])

    @property
    def is_rectangle(self) -> bool:
        return len(self.runs) == len(self.rows) and len(set(map(len, self.rows))) == 1

    @property
    def is_complete(self) -> bool:
        return self.is_rectangle and min(len(self.rows), len(self.rows[0])) > 3


def find_patches(
    lines: Sequence[Sequence[Text]], *, digits: bool
) -> tuple[Iterator[Patch], list[Text]]:
    """The patches, and the page's other words from the top down."""
    runs = [list(_runs(line, digits)) for line in lines]
    in_runs = {letter for line in runs for run in line for letter in run.letters}
    others = [word for line in lines for word in line if word not in in_runs]
    others.sort(key=attrgetter("y"))
    return _joined_into_shapes(_patches(runs), others), others


def _runs(line: Sequence[Text], digits: bool) -> Iterator[_Run]:
    def is_cell(word: Text) -> bool:
        text = word.text
        if len(text) == 1:
            return text.isalpha() or text in BLANK_SIGNS or (digits and text.isdecimal())
        return text[0].isalpha() and word.is_single

    end = 0
    for are_cells, group in groupby(line, is_cell):
        words = list(group)
        begin, end = end, end + len(words)
        if not are_cells:
            yield from (_Run([], each.left, each.right, each.y, each.size) for each in words)
            continue
        if len(words) > 1 and line[end:] and words[-2].order != words[-1].order == line[end].order:
            words.pop()  # the bullet of an entry in the next cell
        for letters in _evenly_spaced(words):
            before, after = (
                line[begin - 1] if begin else None,
                line[end] if end < len(line) else None,
            )
            commas = sum(
                each.piece.text.endswith(",") for each in (letters[0], before, after) if each
            )
            if commas > 1 and len(letters) < 5:  # as in "Words go NE, N, E, SE"
                continue
            if len(letters) > 1 or not belongs_to_text(letters[0], before, after):
                yield _Run.of(letters)


def belongs_to_text(lone: Text, before: Text | None, after: Text | None) -> bool:
    """Whether a lone character is a word of a sentence, or the bullet of a list's entry."""
    if after and (lone.text in BLANK_SIGNS or lone.text == "o"):
        return after.left - lone.right < REACH * lone.size
    return bool((before and are_close(before, lone)) or (after and are_close(lone, after)))


def _evenly_spaced(letters: list[Text]) -> list[list[Text]]:
    steps = [right.x - left.x for left, right in pairwise(letters)]
    if len(steps) == 1 and steps[0] > REACH * letters[0].size:
        return [letters[:1], letters[1:]]
    narrow = _WIDER_STEP * min(steps, default=0)
    breaks = [
        at + 1
        for at, step in enumerate(steps)
        if step > narrow and step > _WIDER_STEP * median_low(steps[max(at - 3, 0) : at + 4])
    ]
    return [letters[begin:end] for begin, end in pairwise([0, *breaks, len(letters)])]


def _patches(lines: Sequence[Sequence[_Run]]) -> list[Patch]:
    patch_of: dict[_Run, list[_Run]] = {}
    for run, above in with_items_above(lines, margin=0.5):
        if not run.letters:
            continue
        patch = patch_of[run] = [run]
        for other in above:
            if (
                other.letters
                and patch_of[other] is not patch
                and run.y - other.y <= max(run.reach, other.reach)
                and is_like(run.size, other.size, _SIZE_TOLERANCE)
            ):
                smaller, patch = sorted((patch, patch_of[other]), key=len)
                patch += smaller
                patch_of.update(dict.fromkeys(smaller, patch))
    distinct = {id(patch): patch for patch in patch_of.values()}
    return [part for patch in distinct.values() for part in _cut_at_gaps(patch)]


def _cut_at_gaps(runs: Sequence[_Run]) -> Iterator[Patch]:
    lines = lines_of(runs)
    steps = [below[0].y - above[0].y for above, below in pairwise(lines)]
    widest = _TALLER_STEP * median_low(steps or [0])
    breaks = [at for at, step in enumerate(steps, 1) if step > widest]
    for begin, end in pairwise([0, *breaks, len(lines)]):
        yield Patch(list(chain.from_iterable(lines[begin:end])))


def _joined_into_shapes(patches: list[Patch], others: Sequence[Text]) -> Iterator[Patch]:
    """A full rectangle is complete as it is. Any other patch takes in the ones that go with it."""
    patches = sorted(patches, key=attrgetter("count"))
    for _ in range(_MOST_SHAPES):
        if not patches:
            return
        shape = patches.pop()
        while not shape.is_complete and len(shape.rows) > 1:
            parts = dict.fromkeys(_parts_of(shape, patches, others))
            if not parts:
                break
            patches = [patch for patch in patches if patch not in parts]
            shape = Patch([run for patch in (shape, *parts) for run in patch.runs])
        yield shape
    yield from patches


def _parts_of(shape: Patch, patches: Sequence[Patch], others: Sequence[Text]) -> Iterator[Patch]:
    """Nearest first. Each brings more within reach, so that a long chain takes a single pass."""
    box = shape.centres
    for patch in sorted(patches, key=lambda each: dist(each.centres, shape.centres)):
        if _is_part_of(shape, box, patch, others):
            lefts, tops, rights, bottoms = zip(box, patch.centres, strict=True)
            box = Box(min(lefts), min(tops), max(rights), max(bottoms))
            yield patch


def _is_part_of(shape: Patch, one: Box, patch: Patch, others: Sequence[Text]) -> bool:
    """`one` is the box around the centres of the shape's letters and those of its parts."""
    (across, down), two = shape.pitch, patch.centres
    gap_x = max(one.left - two.right, two.left - one.right) / across
    gap_y = max(one.top - two.bottom, two.top - one.bottom) / down
    gap = max(gap_x, gap_y)
    if gap > _WIDEST_GAP_IN_SHAPE + 0.5 or not is_like(shape.size, patch.size, _SIZE_TOLERANCE):
        return False
    is_twin = patch.count > 12 and list(map(len, shape.rows)) == list(map(len, patch.rows))
    is_large = patch.count > _LARGE_PATCH and 3 * patch.count > shape.count
    if (gap > 1.5 and (is_twin or patch.is_complete)) or (gap > 2.5 and is_large):
        return False  # another puzzle, or a key
    offsets = [(two.top - one.top) / down, (two.bottom - one.top) / down]
    offsets += [(two.left - one.left) / across, (two.right - one.left) / across]
    in_gap = between(others, min(one.bottom, two.bottom), max(one.top, two.top))
    is_in_step = all(abs(each - round(each)) < 0.2 for each in offsets)
    return is_in_step and not any(map(one.is_in_line_with, in_gap))
