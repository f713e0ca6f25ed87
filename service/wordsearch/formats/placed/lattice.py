"""Finding single letters that stand in rows and columns.

Letters side by side make a run, and runs below one another make a patch. A shape may fall into
several patches, which are put together again if they lie on one lattice. Last, each letter gets
its column: by its position or, where rows were typed in a proportional font, by counting.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, pairwise
from math import dist
from operator import attrgetter
from statistics import fmean, median_low

from wordsearch.core.graphemes import graphemes
from wordsearch.formats.block import BLANK_SIGNS, is_alphabet, is_ruler
from wordsearch.formats.geometry import Box, Text, between, is_like, lines_of, with_items_above
from wordsearch.formats.placed.candidate import GridCandidate
from wordsearch.formats.placed.words import are_close

_WIDER_STEP = 1.6  # a step this much wider than the usual one skips a cell or leaves the grid
_TALLER_STEP = 1.45
_REACH = 4  # in ems: how far apart two letters can be, when nothing else shows the grid's pitch
_SIZE_TOLERANCE = 1.45  # wide letters are often shrunk to fit their cells
_WIDEST_GAP_IN_SHAPE = 5  # in cells
_LARGE_PATCH = 40  # letters
_MOST_SHAPES = 50  # on one page

_Row = list[Text | None]
_Table = list[_Row]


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
        return max(_REACH * self.size, _WIDER_STEP * pitch)


class _Patch:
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


def find_lattices(lines: Sequence[Sequence[Text]], *, digits: bool) -> Iterator[GridCandidate]:
    """Also the ones of a single row, which may be the end of a grid on the page before."""
    runs = [list(_runs(line, digits)) for line in lines]
    in_runs = {letter for line in runs for run in line for letter in run.letters}
    others = [word for line in lines for word in line if word not in in_runs]
    others.sort(key=attrgetter("y"))
    for patch in _joined_into_shapes(_patches(runs), others):
        if patch.count >= 4 and (table := _table(patch, others)):
            yield _candidate(table)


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
        return after.left - lone.right < _REACH * lone.size
    return bool((before and are_close(before, lone)) or (after and are_close(lone, after)))


def _evenly_spaced(letters: list[Text]) -> list[list[Text]]:
    steps = [right.x - left.x for left, right in pairwise(letters)]
    if len(steps) == 1 and steps[0] > _REACH * letters[0].size:
        return [letters[:1], letters[1:]]
    narrow = _WIDER_STEP * min(steps, default=0)
    breaks = [
        at + 1
        for at, step in enumerate(steps)
        if step > narrow and step > _WIDER_STEP * median_low(steps[max(at - 3, 0) : at + 4])
    ]
    return [letters[begin:end] for begin, end in pairwise([0, *breaks, len(letters)])]


def _patches(lines: Sequence[Sequence[_Run]]) -> list[_Patch]:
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


def _cut_at_gaps(runs: Sequence[_Run]) -> Iterator[_Patch]:
    lines = lines_of(runs)
    steps = [below[0].y - above[0].y for above, below in pairwise(lines)]
    widest = _TALLER_STEP * median_low(steps or [0])
    breaks = [at for at, step in enumerate(steps, 1) if step > widest]
    for begin, end in pairwise([0, *breaks, len(lines)]):
        yield _Patch(list(chain.from_iterable(lines[begin:end])))


def _joined_into_shapes(patches: list[_Patch], others: Sequence[Text]) -> Iterator[_Patch]:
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
            shape = _Patch([run for patch in (shape, *parts) for run in patch.runs])
        yield shape
    yield from patches


def _parts_of(shape: _Patch, patches: Sequence[_Patch], others: Sequence[Text]) -> Iterator[_Patch]:
    """Nearest first. Each brings more within reach, so that a long chain takes a single pass."""
    box = shape.centres
    for patch in sorted(patches, key=lambda each: dist(each.centres, shape.centres)):
        if _is_part_of(shape, box, patch, others):
            lefts, tops, rights, bottoms = zip(box, patch.centres, strict=True)
            box = Box(min(lefts), min(tops), max(rights), max(bottoms))
            yield patch


def _is_part_of(shape: _Patch, one: Box, patch: _Patch, others: Sequence[Text]) -> bool:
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
    return all(abs(each - round(each)) < 0.2 for each in offsets) and not any(
        word.right > one.left and word.left < one.right for word in in_gap
    )


def _table(patch: _Patch, others: Sequence[Text]) -> _Table | None:
    """The patch's cells. A first or last row that fits in no way is a heading in spaced letters."""
    rows, (across, down) = patch.rows, patch.pitch
    lefts = [row[0].left for row in rows]
    if patch.is_rectangle and max(lefts) - min(lefts) < 0.6 * across:
        return _trimmed([list(row) for row in rows], others)
    for part in (rows, rows[1:], rows[:-1], rows[1:-1]):
        if part and (columns := _columns(part, across)):
            return _trimmed(_by_position(part, columns, (across, down), others), others)
        if table := _by_counting(part, others):
            return _trimmed(table, others)
    return None


def _columns(rows: Sequence[Sequence[Text]], pitch: float) -> list[float] | None:
    """The middle of each column, also of the empty ones, if the letters stand in columns."""
    xs = sorted(letter.x for row in rows for letter in row)
    breaks = [at for at in range(1, len(xs)) if xs[at] - xs[at - 1] > 0.3 * pitch]
    clusters = [xs[begin:end] for begin, end in pairwise([0, *breaks, len(xs)])]
    if any(each[-1] - each[0] > 0.55 * pitch or len(each) > len(rows) for each in clusters):
        return None
    columns = [fmean(clusters[0])]
    for x in map(fmean, clusters[1:]):
        last, steps = columns[-1], round((x - columns[-1]) / pitch)
        if not 0 < steps <= len(xs):
            return None
        columns += (last + (x - last) * step / steps for step in range(1, steps + 1))
    return columns


def _by_position(
    rows: Sequence[Sequence[Text]],
    columns: Sequence[float],
    pitch: tuple[float, float],
    others: Sequence[Text],
) -> _Table:
    borders = [(left + right) / 2 for left, right in pairwise(columns)]
    across, down = pitch
    table: _Table = []
    for above, row in zip([rows[0], *rows], rows, strict=False):
        for _ in range(round((row[0].y - above[0].y) / down) - 1):
            table.append([None] * len(columns))
        cells: _Row = [None] * len(columns)
        for letter in row:
            cells[bisect_left(borders, letter.x)] = letter
        for word in _on_line_of(row[0], others):
            if columns[0] - across / 2 < word.x < columns[-1] + across / 2:
                _fill_gap(cells, word, borders)
        table.append(cells)
    return table


def _on_line_of(letter: Text, others: Sequence[Text]) -> Sequence[Text]:
    return between(others, letter.y - 0.3 * letter.size, letter.y + 0.3 * letter.size)


def _fill_gap(cells: _Row, word: Text, borders: Sequence[float]) -> None:
    """Take in what stands among a row's letters: wide letters that touch, or a slip to report."""
    letters = graphemes(word.text[:16])
    share = (word.right - word.left) / len(letters)
    parts = [
        Text(letter, left, left + share, word.y, word.size, word.piece, word.order, word.start)
        for at, letter in enumerate(letters)
        for left in [word.left + at * share]
    ]
    spread = {bisect_left(borders, part.x): part for part in parts}
    taken = spread if len(spread) == len(parts) else {bisect_left(borders, word.x): word}
    first, last = min(taken), max(taken)
    neighbours = [cells[at] for at in (first - 1, last + 1) if 0 <= at < len(cells)]
    is_in_row = all(neighbours) or (any(neighbours) and len(letters) <= 2)
    if is_in_row and not any(cells[at] for at in taken):
        for at, part in taken.items():
            cells[at] = part


def _by_counting(rows: Sequence[Sequence[Text]], others: Sequence[Text]) -> _Table | None:
    """Rows that nearly all have the same number of letters. The others are faults to report."""
    table: _Table = []
    for row in rows:
        left, right = row[0].left, row[-1].right
        slips = [word for word in _on_line_of(row[0], others) if left < word.x < right]
        table.append(sorted([*row, *slips], key=attrgetter("left")))
    if len(table) < 3:
        return None
    width, count = Counter(map(len, table)).most_common(1)[0]
    has_fitting_ends = all(abs(len(table[at]) - width) <= (width > 5) for at in (0, -1))
    return table if count >= 0.75 * len(table) and has_fitting_ends else None


def _trimmed(table: _Table, others: Sequence[Text]) -> _Table:
    """Without letters that number the rows or columns, and without bullets or rules beside them."""
    if len(set(map(len, table))) > 1:
        return table
    inside = (cell for row in table if _has_letters(row) for cell in row[1:-1] if cell)
    has_blank_signs = any(cell.text in BLANK_SIGNS for cell in inside)
    top, left = ([cell.text for cell in each if cell] for each in (table[0], [r[0] for r in table]))
    beside, above = _numbers_around(table, others)
    if table[0][0] is None and is_alphabet(top) and is_alphabet(left):
        beside, above = left, top
    for has_ruler in (is_alphabet(a) and is_ruler(a, b) for a, b in ((top, beside), (left, above))):
        del table[:has_ruler]
        for edge in () if has_blank_signs else (0, -1):
            while len(table) > 1 and not _has_letters(table[edge]):
                del table[edge]
        table = [list(column) for column in zip(*table, strict=True)]
    return table if any(map(_has_letters, table)) else []


def _has_letters(row: _Row) -> bool:
    return any(cell and cell.text not in BLANK_SIGNS for cell in row)


def _numbers_around(table: _Table, others: Sequence[Text]) -> list[list[str]]:
    """The numbers next to the rows, and those next to the columns. No lattice holds them."""
    first = [cell for cell in table[0] if cell]
    top, left, right = first[0], first[0].left, first[-1].right
    pitch = (right - left) / max(len(first) - 1, 1)
    bottom = max(cell.y for cell in table[-1] + table[0] if cell)
    nearby = between(others, top.y - max(2 * pitch, _REACH * top.size), bottom + top.size / 2)
    numbers = [word for word in nearby if word.text.rstrip(".:)").isdecimal()]
    beside = [each for each in numbers if left - 3 * pitch < each.right < left]
    above = [
        each
        for each in numbers
        if each.y < top.y - top.size / 2 and left < each.right < right + pitch
    ]
    above.sort(key=attrgetter("left"))
    return [[word.text for word in each] for each in (beside, above)]


def _candidate(table: _Table) -> GridCandidate:
    words = [cell for row in table for cell in row if cell]
    rows = [[cell.text if cell else "" for cell in row] for row in table]
    places = []
    for row in table:
        nearest = next(filter(None, row), words[0])
        places.append([(nearest := cell or nearest).piece.place for cell in row])
    return GridCandidate.of(rows, places, words)
