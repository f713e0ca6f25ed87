"""The cells of the lines that are the grid, and what a size line says about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import product
from statistics import mode

from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.typed.lines import Line, LineKind, RowStyle, TypedLines

_INDENTING = ("\t", "|", "│")  # before the first cell of every row, these never make a blank cell


class Agreement(IntEnum):
    """How well the numbers above a grid describe it."""

    NONE = 0
    PARTLY = 1  # there are other numbers too, or only the height
    FULLY = 2


@dataclass(frozen=True, slots=True)
class TypedRow:
    line: Line
    cells: Sequence[str]


@dataclass(frozen=True, slots=True)
class TypedTable:
    """Lines taken as a grid. Empty fields at its edges may be blank cells or only padding."""

    page: TypedLines
    indices: range

    @property
    def lines(self) -> list[Line]:
        return self.page.lines[self.indices.start : self.indices.stop]

    @property
    def size_lines(self) -> list[Line]:
        above = self.page.lines[: self.indices.start]
        return [
            line
            for at, line in enumerate(above)
            if line.numbers and (line.kind is LineKind.SIZE or at < 3)
        ]

    @property
    def numbers(self) -> list[int]:
        return [number for line in self.size_lines for number in line.numbers]

    def widths(self) -> range:
        """The possible widths: from the least that holds every letter to all of the fields."""
        fields = mode(len(line.cells) for line in self.lines)
        filled = max(_filled(line.cells) for line in self.lines if len(line.cells) == fields)
        never_cells = self._indent() if self._is_indented() else 0
        return range(max(filled - self._indent(), 1), max(fields - never_cells, 1) + 1)

    def agreement(self, word_counts: Sequence[int] = ()) -> tuple[Agreement, int, int]:
        """The best agreement with the size line, and the width and height that reach it."""
        widths, numbers = self.widths(), self.numbers
        height = len(self.indices)
        heights = range(height, height + sum(map(len, self._empty_rows())) + 1)
        sizes = product(
            {widths[0], *filter(widths.__contains__, numbers)},
            {height, *filter(heights.__contains__, numbers)},
        )
        readings = size_readings(self.size_lines)
        scored = (
            (min(_agreement(reading, *size, word_counts), at_best), *size)
            for size in sorted(sizes)
            for reading, at_best in readings
        )
        return max(scored, key=lambda each: each[0])

    def rows(self, words: Sequence[str]) -> tuple[int, list[TypedRow]]:
        """The width and the rows. The words tell if a row of empty fields parts the grid."""
        agreement, width, height = self.agreement()
        widths = self.widths()
        # Empty columns on the left are blank cells only as far as the size line needs them.
        kept = 0 if self._is_indented() else min(self._indent(), width - widths[0])
        indent = self._indent() - kept
        padding = max(mode(len(line.cells) for line in self.lines) - indent - width, 0)

        def row(line: Line) -> TypedRow:
            cells = line.cells[indent:]
            return TypedRow(line, cells[: max(_filled(cells), min(len(cells) - padding, width))])

        rows = [row(line) for line in self.lines]
        above, between, below = ([row(line) for line in part] for part in self._empty_rows())
        if agreement:
            between = [*between, *above[::-1], *below][: height - len(rows)]
        else:
            if between and not _are_blank_rows(between, rows, width, words):
                between = []
            if any("" in each.cells for each in rows) and not self._is_padded():
                between += above + below
        return width, sorted(rows + between, key=lambda each: each.line.span)

    def _is_indented(self) -> bool:
        return all(line.delimiter in _INDENTING for line in self.lines)

    def _indent(self) -> int:
        """How many empty fields every row begins with."""
        return min(len(line.cells) - _filled(line.cells[::-1]) for line in self.lines)

    def _empty_rows(self) -> tuple[list[Line], list[Line], list[Line]]:
        """The rows of empty fields right above the grid, within it, and right below it."""
        lines = self.lines
        first, last = lines[0], lines[-1]
        empty = [
            line
            for line in self.page.empty_rows
            if (line.delimiter, len(line.cells)) == (first.delimiter, len(first.cells))
        ]
        above, below = [first], [last]
        for line in reversed(empty):
            if line.span[1] + 1 == above[0].span[0]:
                above.insert(0, line)
        for line in empty:
            if line.span[0] - 1 == below[-1].span[1]:
                below.append(line)
        return above[:-1], [line for line in empty if first.span < line.span < last.span], below[1:]

    def _is_padded(self) -> bool:
        """Whether a spreadsheet filled up the other lines, so that its blank lines are rows too."""
        delimiter, text = self.lines[0].delimiter, self.page.source.text
        others = (line for line in self.page.lines if line.style is not RowStyle.SEPARATED)
        return any(text.endswith(delimiter, *line.span) for line in others)


def size_readings(size_lines: Sequence[Line]) -> list[tuple[list[int], Agreement]]:
    """The numbers that may give the size, each list with the most that it can agree.

    A number alone on the first line may be a count of puzzles, as in programming contests.
    """
    numbers = [number for line in size_lines for number in line.numbers]
    if len(size_lines) < 2 or len(size_lines[0].numbers) > 1:
        return [(numbers, Agreement.FULLY)]
    if len(size_lines[1].numbers) > 1:
        return [(numbers[1:], Agreement.FULLY), (numbers, Agreement.PARTLY)]
    may_be_count = numbers[0] == 1 or len(numbers) > 2
    return [(each, Agreement.FULLY) for each in (numbers, numbers[1:])[: 1 + may_be_count]]


def _filled(cells: Sequence[str]) -> int:
    """The number of cells without the empty fields at the end."""
    return next((at + 1 for at in reversed(range(len(cells))) if cells[at]), 0)


def _agreement(
    numbers: list[int], width: int, height: int, word_counts: Sequence[int]
) -> Agreement:
    given = Counter(numbers)
    if width in given and height in given:
        if len(numbers) > 2:  # the size comes first, and then such things as the count of words
            return Agreement.FULLY if {width, height} == set(numbers[:2]) else Agreement.PARTLY
        others = given - Counter((width, height))
        return Agreement.FULLY if others.keys() <= set(word_counts) else Agreement.PARTLY
    return Agreement.PARTLY if numbers == [height] else Agreement.NONE


def _are_blank_rows(
    empty: list[TypedRow], rows: list[TypedRow], width: int, words: Sequence[str]
) -> bool:
    """Whether empty lines in a table are rows: not if each row has one, or words cross them."""
    if len(rows) > 2 and all(row.line.gap for row in rows[1:]):
        return False
    spaced = sorted(rows + empty, key=lambda row: row.line.span)
    with_them, without = (
        Probe([row.cells for row in each], width).find(words) for each in (spaced, rows)
    )
    return len(with_them) >= len(without)
