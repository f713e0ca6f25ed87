"""A block of letters that may be a puzzle's grid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wordsearch.findings import Place
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.placed.page import Box, Text
from wordsearch.limits import HIGHEST_MAX_AXIS

BLANK_SIGNS = frozenset(".·•-–—_*#+")


@dataclass(eq=False)
class Block:
    """A blank cell is an empty string. Rows of unequal length are a fault, reported later."""

    rows: Sequence[Sequence[str]]
    places: Sequence[Sequence[Place]]
    box: Box
    page: int = 0  # an index into the document's pages
    is_fragment: bool = False  # no grid by itself: a grid's last rows, or a key's few letters

    @cached_property
    def width(self) -> int:
        return Counter(map(len, self.rows)).most_common(1)[0][0]

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def letter_count(self) -> int:
        return sum(len(row) - row.count("") for row in map(list, self.rows))

    @property
    def is_rectangle(self) -> bool:
        return self.letter_count == self.width * self.height

    @cached_property
    def probe(self) -> Probe:
        return Probe(self.rows[:HIGHEST_MAX_AXIS], min(self.width, HIGHEST_MAX_AXIS))

    @cached_property
    def letters(self) -> str:
        """All rows in upper case, with a space for each blank and after each row."""
        return "".join("".join(cell or " " for cell in row) + " " for row in self.rows).upper()

    def repeats(self, letters: str) -> bool:
        """Whether each stretch of letters in the block's rows is among those of other blocks."""
        return all(stretch in letters for stretch in self.letters.split())

    def locate(self, row: int, col: int) -> Place:
        places = self.places[row]
        return places[min(col, len(places) - 1)]


@dataclass(frozen=True)
class SortedPage:
    """A page's blocks of letters, in reading order, and the phrases around them."""

    blocks: list[Block]
    phrases: list[Text]
    is_printed: bool
    size_tolerance: float
    has_unreadable_text: bool


Candidate = tuple[Block, list[Text]]  # with the words of the page that it is made of


def box_around(words: Sequence[Text]) -> Box:
    half = words[0].size / 2
    ys = [word.y for word in words]
    left, right = min(word.left for word in words), max(word.right for word in words)
    return Box(left, min(ys) - half, right, max(ys) + half)


def without_blank_signs(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Signs that fill the cells around a shape become blanks. A lone one is a slip, and stays."""
    counts = Counter(cell for row in rows for cell in row if cell in BLANK_SIGNS)
    blanks = {sign for sign, count in counts.items() if count > 1 or sign == "."}
    return [["" if cell in blanks else cell for cell in row] for row in rows]
