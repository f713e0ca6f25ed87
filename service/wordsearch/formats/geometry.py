"""Text with a place on a page, and what stands above or beside what."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple, Protocol, TypeVar

from wordsearch.core.graphemes import graphemes
from wordsearch.findings import NOWHERE, Place
from wordsearch.formats.source import Source, Span
from wordsearch.limits import MAX_MARK_RUN

_SAME_LINE = 0.3  # in ems, which here means heights of the text
_NEXT_LINE = 2.6


class Piece(NamedTuple):
    """Some text on one line, and its box. The unit is free, and y grows downwards."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    place: Place = NOWHERE
    bold: bool = False


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def is_in_line_with(self, item: "Placed") -> bool:
        """True if some of the item is straight above the box, in it, or straight below it."""
        return item.left < self.right and item.right > self.left


@dataclass(eq=False, slots=True)
class Text:
    """A word, or a phrase of several."""

    text: str
    left: float
    right: float
    y: float  # its middle
    size: float
    piece: Piece  # the one that it begins in
    order: int  # where that piece comes in its page
    start: int  # where in that piece it begins
    page: int = 0  # an index into the file's pages

    @classmethod
    def typed(cls, source: Source, span: Span) -> "Text":
        """A span of a typed text. Its y is its line number, and all lines are one column."""
        text, place = source.text[slice(*span)], source.place(span[0])
        y = source.line_at(span[0])
        return cls(text, 0, 1, y, 1, Piece(text, 0, y - 0.5, 1, y + 0.5, place), span[0], 0)

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def is_single(self) -> bool:
        """Whether it is one character to the eye."""
        text = self.text
        return len(text) == 1 or (
            not text.isascii() and len(text) <= MAX_MARK_RUN and len(graphemes(text)) == 1
        )

    def part(self, begin: int, text: str) -> "Text":
        """Other text, in the place of what begins at this offset."""
        box = self.left, self.right, self.y, self.size
        return Text(text, *box, self.piece, self.order, self.start + begin, self.page)

    def place(self, offset: int = 0) -> Place:
        """The place in the file of the character at this offset."""
        place, typed, at = self.piece.place, self.piece.text, self.start + offset
        if place.line is None or place.column is None:
            return place
        breaks = typed.count("\n", 0, at)
        column = at - typed.rfind("\n", 0, at) if breaks else place.column + at
        return replace(place, line=place.line + breaks, column=column)


class Placed(Protocol):
    left: float
    right: float
    y: float
    size: float


_Item = TypeVar("_Item", bound=Placed)


def lines_of(items: Iterable[_Item]) -> list[list[_Item]]:
    """The items in lines from the top down, each from left to right."""
    lines: list[list[_Item]] = []
    line: list[_Item] = []
    for item in sorted(items, key=attrgetter("y")):
        if not line or (
            item.y != line[-1].y
            and max(item.y - line[-1].y, (item.y - line[0].y) / 1.5)
            > _SAME_LINE * min(item.size, line[-1].size)
        ):
            line = []
            lines.append(line)
        line.append(item)
    for line in lines:
        line.sort(key=attrgetter("left"))
    return lines


def between(words: Sequence[Text], top: float, bottom: float) -> Sequence[Text]:
    """Those of the words, which are sorted by height, that lie from `top` to `bottom`."""
    y = attrgetter("y")
    return words[bisect_left(words, top, key=y) : bisect_right(words, bottom, key=y)]


def following(phrases: Iterable[Text], page: int, y: float) -> Iterator[Text]:
    """Those of the phrases that go on from this height, up to the first gap."""
    for each in phrases:
        if each.page != page or each.y - y > _NEXT_LINE * each.size:
            return
        y = each.y
        yield each


def with_items_above(
    lines: Iterable[Sequence[_Item]], margin: float = 0
) -> Iterator[tuple[_Item, list[_Item]]]:
    """Each item, with the nearest ones above it. They may miss it by `margin` ems."""
    skyline: list[_Item] = []  # the lowest items so far, from left to right

    def overlapped(left: float, right: float) -> slice:
        first = bisect_left(skyline, left, key=attrgetter("right"))
        return slice(first, bisect_right(skyline, right, first, key=attrgetter("left")))

    for line in lines:
        for item in line:
            reach = margin * item.size
            yield item, skyline[overlapped(item.left - reach, item.right + reach)]
        for item in line:
            skyline[overlapped(item.left, item.right)] = [item]


def is_like(size: float, other: float, tolerance: float) -> bool:
    return size <= tolerance * other and other <= tolerance * size


def size_step(size: float) -> int:
    """Sizes that differ by rounding alone get the same number."""
    return round(16 * math.log(size))
