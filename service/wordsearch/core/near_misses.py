"""Finding the line of cells that is one letter off a word.

Such a line has at least one of any two of the word's letters in its place, so the search tries
only the lines through the cells that hold the word's two rarest letters.
"""

import numpy as np
from numpy.typing import NDArray

from wordsearch.core.alphabet import Codes
from wordsearch.core.grid import DIRECTIONS, STEPS, Cell, Grid
from wordsearch.core.occurrences import Occurrence
from wordsearch.findings import Suggestion
from wordsearch.kernel import kernel

# Enough for a hundred everyday words, whatever the size. Only a repetitive grid runs out.
_STEPS_PER_CELL = 200
_LEAST_STEPS = 2_000_000
_NONE = 1 << 62


class NearMisses:
    """Searches one grid for word after word, within one budget of steps."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._counts = np.bincount(grid.codes.ravel(), minlength=len(grid.alphabet))
        self._counts[0] = 0  # code 0 stands for a letter that the grid lacks, not for its blanks
        self._code_of = {letter: code for code, letter in enumerate(grid.alphabet)}
        self._steps_left = max(_STEPS_PER_CELL * grid.codes.size, _LEAST_STEPS)

    @property
    def gave_up(self) -> bool:
        return self._steps_left < 0

    def first(self, letters: list[str]) -> Suggestion | None:
        """The first line, by start and direction, for a word that does not occur."""
        if self.gave_up:
            return None
        word = np.array([self._code_of.get(letter, 0) for letter in letters], np.uint16)
        rarest_first = np.argsort(self._counts[word], kind="stable")
        line = _NONE
        for anchor in rarest_first[:2].tolist():
            if word[anchor]:
                holding = np.flatnonzero(self._grid.codes == word[anchor])
                line, self._steps_left = _first_line(
                    self._grid.codes, word, rarest_first, anchor, holding, line, self._steps_left
                )
        return None if line == _NONE or self.gave_up else self._suggestion(line, letters)

    def _suggestion(self, line: int, letters: list[str]) -> Suggestion:
        start, direction = divmod(line, len(STEPS))
        first_cell = Cell(*divmod(start, self._grid.width))
        cells = Occurrence("", first_cell, DIRECTIONS[direction], len(letters)).cells
        found = [self._grid[cell] or "" for cell in cells]
        odd = next(at for at, letter in enumerate(letters) if letter != found[at])
        return Suggestion(cells[0], DIRECTIONS[direction], cells[-1], "".join(found), cells[odd])


@kernel
def _first_line(
    cells: Codes,
    word: Codes,
    order: NDArray[np.intp],
    anchor: int,
    holding: NDArray[np.intp],
    first: int,
    steps_left: int,
) -> tuple[int, int]:
    """Betters `first` (start * 8 + direction) with lines that have letter `anchor` in place."""
    height, width = cells.shape
    last = len(word) - 1
    for cell in holding:
        anchor_row, anchor_col = divmod(cell, width)
        for direction, (down, right) in enumerate(STEPS):
            row, col = anchor_row - down * anchor, anchor_col - right * anchor
            end_row, end_col = row + down * last, col + right * last
            line = (row * width + col) * 8 + direction
            if line >= first or min(row, col, end_row, end_col) < 0:
                continue
            if max(row, end_row) >= height or max(col, end_col) >= width:
                continue
            faults = 0
            for at in order:
                code = cells[row + down * at, col + right * at]
                faults += (code != word[at]) + 2 * (code == 0)
                steps_left -= 1
                if faults > 1:
                    break
            if faults == 1:
                first = line
        if steps_left < 0:
            break
    return first, steps_left
