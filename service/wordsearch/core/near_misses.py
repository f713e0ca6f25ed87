"""Finding the lines of cells that are one letter off a word.

Such a line has at least one of any two of the word's letters in its place, so the search tries
only the lines through the cells that hold the word's two rarest letters.
"""

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Codes
from wordsearch.core.coverage import leftover_cells
from wordsearch.core.grid import DIRECTIONS, STEPS, Cell
from wordsearch.core.occurrences import Occurrence, Occurrences
from wordsearch.findings import RowCol, Suggestion
from wordsearch.kernel import kernel

# Enough for a hundred everyday words, whatever the size. Only a repetitive grid runs out.
_STEPS_PER_CELL = 200
_LEAST_STEPS = 2_000_000
_NONE = 1 << 62


class NearMisses:
    """Searches one grid for word after word, within one budget of steps."""

    def __init__(self, found: Occurrences) -> None:
        self._grid = grid = found.grid
        self._is_spare = np.zeros(grid.codes.shape, np.bool_)
        self._is_spare[leftover_cells(found)] = True
        self._counts = np.bincount(grid.codes.ravel(), minlength=len(grid.alphabet))
        self._counts[0] = 0  # code 0 stands for a letter that the grid lacks, not for its blanks
        self._code_of = {letter: code for code, letter in enumerate(grid.alphabet)}
        self._steps_left = max(_STEPS_PER_CELL * grid.codes.size, _LEAST_STEPS)

    @property
    def gave_up(self) -> bool:
        return self._steps_left < 0

    def is_spare(self, cell: RowCol) -> bool:
        """Whether no found word runs through the cell."""
        return bool(self._is_spare[cell])

    def likeliest(self, letters: list[str], most: int) -> list[Suggestion]:
        """For a word that does not occur, lines with different odd cells, by start and direction.

        If some of those cells are spare, only they count: changing another would break a word.
        """
        if self.gave_up:
            return []
        cells = self._grid.codes
        word = np.array([self._code_of.get(letter, 0) for letter in letters], np.uint16)
        rarest_first = np.argsort(self._counts[word], kind="stable")
        first_lines = np.full(cells.shape, _NONE, np.int64)
        for anchor in rarest_first[:2].tolist():
            if word[anchor]:
                holding = np.flatnonzero(cells == word[anchor])
                self._steps_left = _note_lines(
                    cells, word, rarest_first, anchor, holding, first_lines, self._steps_left
                )
        is_odd = first_lines != _NONE
        is_odd_and_spare = is_odd & self._is_spare
        lines = np.sort(first_lines[is_odd_and_spare if is_odd_and_spare.any() else is_odd])
        return (
            []
            if self.gave_up
            else [self._suggestion(each, letters) for each in lines[:most].tolist()]
        )

    def _suggestion(self, line: int, letters: list[str]) -> Suggestion:
        start, direction = divmod(line, len(STEPS))
        first_cell = Cell(*divmod(start, self._grid.width))
        cells = Occurrence("", first_cell, DIRECTIONS[direction], len(letters)).cells
        found = [self._grid[cell] or "" for cell in cells]
        odd = next(at for at, letter in enumerate(letters) if letter != found[at])
        return Suggestion(cells[0], DIRECTIONS[direction], cells[-1], "".join(found), cells[odd])


@kernel
def _note_lines(
    cells: Codes,
    word: Codes,
    order: NDArray[np.intp],
    anchor: int,
    holding: NDArray[np.intp],
    first_lines: NDArray[np.int64],
    steps_left: int,
) -> int:
    """Tries each line that has the word's letter `anchor` on one of the cells `holding`.

    A line is the number start * 8 + direction. `first_lines` keeps, for each cell, the lowest line
    that is off in that cell alone. Returns the steps that are left.
    """
    height, width = cells.shape
    last = len(word) - 1
    for cell in holding:
        anchor_row, anchor_col = divmod(cell, width)
        for direction, (down, right) in enumerate(STEPS):
            row, col = anchor_row - down * anchor, anchor_col - right * anchor
            end_row, end_col = row + down * last, col + right * last
            if min(row, col, end_row, end_col) < 0:
                continue
            if max(row, end_row) >= height or max(col, end_col) >= width:
                continue
            faults = odd = 0
            for at in order:
                code = cells[row + down * at, col + right * at]
                if code == 0 or code != word[at]:
                    faults += 2 if code == 0 else 1  # a blank rules the line out
                    odd = at
                steps_left -= 1
                if faults > 1:
                    break
            if faults == 1:
                odd_cell = row + down * odd, col + right * odd
                line = (row * width + col) * 8 + direction
                first_lines[odd_cell] = min(first_lines[odd_cell], line)
        if steps_left < 0:
            break
    return steps_left
