"""Cells, directions and the grid."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from wordsearch.core.alphabet import Alphabet, Codes


class Direction(StrEnum):
    """The eight directions in their fixed order, with N up."""

    E = "E"
    W = "W"
    S = "S"
    N = "N"
    SE = "SE"
    NW = "NW"
    NE = "NE"
    SW = "SW"

    @property
    def step(self) -> tuple[int, int]:
        """The change in row and in column from one letter to the next."""
        return STEPS[DIRECTIONS.index(self)]


# Arrays hold a direction as its index here. Opposites are neighbours: `index ^ 1`.
DIRECTIONS = tuple(Direction)
STEPS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1))


class Cell(NamedTuple):
    """A place in the grid, counted from 0 at the top left."""

    row: int
    col: int

    def moved(self, direction: Direction, steps: int) -> "Cell":
        down, right = direction.step
        return Cell(self.row + down * steps, self.col + right * steps)


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of letters and blanks: `codes[row, col]` is an index into `alphabet`."""

    alphabet: Alphabet
    codes: Codes

    @property
    def height(self) -> int:
        return int(self.codes.shape[0])

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    def rows(self) -> list[list[str | None]]:
        letters = np.array([None, *self.alphabet[1:]], object)
        rows: list[list[str | None]] = letters[self.codes].tolist()
        return rows

    def __getitem__(self, cell: tuple[int, int]) -> str | None:
        return self.alphabet[self.codes[cell]] or None

    def __contains__(self, cell: tuple[int, int]) -> bool:
        row, col = cell
        return 0 <= row < self.height and 0 <= col < self.width

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.rows() == other.rows()

    def __hash__(self) -> int:
        return hash(self.codes.shape)

    def __repr__(self) -> str:
        return f"<Grid of {self.width} × {self.height}>"
