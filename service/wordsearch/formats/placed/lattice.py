"""Finding single letters that stand in rows and columns.

Each letter of a patch gets its column: by its position or, where rows were typed in a proportional
font, by counting.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from statistics import fmean

from wordsearch.core.graphemes import graphemes
from wordsearch.formats.block import BLANK_SIGNS, is_alphabet, is_ruler
from wordsearch.formats.geometry import Text, between
from wordsearch.formats.placed.candidate import GridCandidate
from wordsearch.formats.placed.patches import REACH, Patch, find_patches

_Row = list[Text | None]
_Table = list[_Row]


def find_lattices(lines: Sequence[Sequence[Text]], *, digits: bool) -> Iterator[GridCandidate]:
    """Also the ones of a single row, which may be the end of a grid on the page before."""
    patches, others = find_patches(lines, digits=digits)
    for patch in patches:
        if patch.count >= 4 and (table := _table(patch, others)):
            yield _candidate(table)


def _table(patch: Patch, others: Sequence[Text]) -> _Table | None:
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
    nearby = between(others, top.y - max(2 * pitch, REACH * top.size), bottom + top.size / 2)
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
