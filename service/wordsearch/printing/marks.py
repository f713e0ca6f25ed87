"""What a page is made of. Lengths are in points, from the top left corner."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Align = Literal["left", "centre", "right"]

# Shades of grey, which survive a photocopier: 0 is black and 1 is white.
BLACK, DARK, PALE = 0.0, 0.35, 0.89  # KDP asks for tints of at least 10%
THIN = 0.75  # the thinnest line that KDP accepts


class TextStyle(NamedTuple):
    """What decides the shapes of a text, at any size."""

    language: str = ""
    bold: bool = False


class TextMark(NamedTuple):
    """One line, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float
    style: TextStyle
    align: Align = "left"
    shade: float = BLACK


class GridLetters(NamedTuple):
    """A grid's letters, as one mark so that a million of them take little memory."""

    rows: Sequence[Sequence[str | None]]
    x: float  # the middle of the first column
    y: float  # the baseline of the first row
    pitch: float
    size: float
    sizes: Mapping[str, float]  # of each letter: `size`, or less if that is too wide for a cell
    style: TextStyle

    def placed(self) -> Iterator[tuple[str, float, float]]:
        for row, letters in enumerate(self.rows):
            for col, letter in enumerate(letters):
                if letter:
                    yield letter, self.x + col * self.pitch, self.y + row * self.pitch


class Rectangle(NamedTuple):
    """A rounded rectangle around (x, y), turned clockwise by `angle` degrees."""

    x: float
    y: float
    width: float
    height: float
    radius: float
    line_width: float  # 0 fills it instead
    shade: float = BLACK
    angle: float = 0


class Rule(NamedTuple):
    """A horizontal line."""

    x: float
    y: float
    length: float
    line_width: float = THIN
    shade: float = DARK


Mark = TextMark | GridLetters | Rectangle | Rule


@dataclass(slots=True)
class Page:
    width: float
    height: float
    marks: list[Mark] = field(default_factory=list)
    bookmark: str = ""
    numbered: bool = True  # whether a book prints its page number


def texts_on(pages: Iterable[Page]) -> Iterator[tuple[str, TextStyle]]:
    for page in pages:
        for mark in page.marks:
            if isinstance(mark, TextMark):
                yield mark.text, mark.style
            elif isinstance(mark, GridLetters):
                yield from ((letter, mark.style) for letter in mark.sizes)
