"""What a grid finder hands over, and the rules for blanks and rulers that all finders share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from string import ascii_uppercase

from wordsearch.core.draft import BLANK, Draft
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Finding, Place, Report
from wordsearch.formats.geometry import Box, Text
from wordsearch.formats.lists.probe import Probe
from wordsearch.limits import HIGHEST_MAX_AXIS, MAX_PUZZLES_IN_TEXT

BLANK_SIGNS = frozenset(".·•-–—_*#+")

_SHORTEST_RULER = 3


class Medium(Enum):
    """How text was laid out, which says how far its positions and sizes can be believed."""

    TYPED = auto()  # lines of a text file
    PREFORMATTED = auto()  # the same, inside a document
    FLOWED = auto()  # paragraphs and tables, with made-up positions
    PRINTED = auto()  # its lines were wrapped, maybe in the middle of a phrase
    SEEN = auto()  # printed, and read from a picture, where a line's height depends on its letters

    @property
    def is_typed(self) -> bool:
        return self in (Medium.TYPED, Medium.PREFORMATTED)

    @property
    def size_tolerance(self) -> float:
        """Heights within this ratio count as one size of type."""
        return 1.6 if self is Medium.SEEN else 1.12


@dataclass(eq=False)
class Block:
    """Letters that may be a puzzle's grid. Rows of unequal length are a fault, reported later."""

    rows: Sequence[Sequence[str]]  # a blank cell is an empty string
    width: int
    locate: Callable[[int, int], Place]  # a cell, or the column just past a row's end
    box: Box
    page: int = 0  # an index into the file's pages
    is_fragment: bool = False  # no grid by itself: a grid's last rows, or a key's few letters
    report: Report = field(default_factory=Report)  # what to say if this puzzle is read
    settle: Callable[[Draft, Report], Draft] | None = None  # lets the list decide unclear cells

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def letter_count(self) -> int:
        return sum(len(row) - list(row).count("") for row in self.rows)

    @property
    def is_rectangle(self) -> bool:
        return self.letter_count == self.width * self.height

    @cached_property
    def probe(self) -> Probe:
        return Probe(self.rows[:HIGHEST_MAX_AXIS], min(self.width, HIGHEST_MAX_AXIS))


@dataclass(frozen=True, slots=True)
class Layout:
    """A file's blocks and all its other text, both in reading order."""

    blocks: list[Block]
    phrases: list[Text]
    medium: Medium
    turned: Mapping[int, Sequence[Text]] = field(default_factory=dict)  # upside down, by page


def bands_of(grids: Sequence[Block]) -> list[list[Block]]:
    """The grids from the top down, and those side by side from left to right."""
    bands: list[list[Block]] = []
    for grid in sorted(grids, key=lambda each: (each.page, each.box.top)):
        first = bands[-1][0] if bands else None
        if (
            first
            and first.page == grid.page
            and 2 * grid.box.top < first.box.top + first.box.bottom
        ):
            bands[-1].append(grid)
        else:
            bands.append([grid])
    return [sorted(band, key=lambda each: each.box.left) for band in bands]


def check_puzzle_count(count: int) -> None:
    if count > MAX_PUZZLES_IN_TEXT:
        message = f"The file has too many puzzles; expected at most {MAX_PUZZLES_IN_TEXT:,}."
        raise InvalidPuzzle.at("too_complex", message)


def loose_edge(what: str, place: Place) -> Finding:
    message = f"{what}; check that the grid has neither lost nor gained a row or a column."
    return Finding("uncertain_edge", message, place)


def with_blanks(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """The rows with their blank signs as empty cells. A lone sign is a slip, and stays."""
    counts = {sign: sum(row.count(sign) for row in rows) for sign in BLANK_SIGNS}
    blanks = {sign for sign, count in counts.items() if count > (sign != BLANK)}
    return [["" if cell in blanks else cell for cell in row] for row in rows] if blanks else rows


def is_ruler(cells: Sequence[str], across: Sequence[str]) -> bool:
    """True for 1, 2, 3, and for A, B, C if what runs across from it counts too."""
    return _is_numbered(cells) or (is_alphabet(cells) and is_numbering(across))


def is_numbering(cells: Sequence[str]) -> bool:
    return _is_numbered(cells) or is_alphabet(cells)


def is_alphabet(cells: Sequence[str]) -> bool:
    return len(cells) >= _SHORTEST_RULER and ascii_uppercase.startswith("".join(cells).upper())


def _is_numbered(cells: Sequence[str]) -> bool:
    numbers = list(map(str, range(len(cells) + 1)))
    typed = [cell.rstrip(".:)") for cell in cells]
    return len(cells) >= _SHORTEST_RULER and typed in (numbers[1:], numbers[:-1])
