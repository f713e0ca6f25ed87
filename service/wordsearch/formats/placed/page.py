"""Pieces of text on a page, and their geometry: lines, phrases and what stands above what."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median_low
from typing import NamedTuple, Protocol, TypeVar

import regex

from wordsearch.core.graphemes import graphemes
from wordsearch.findings import NOWHERE, Place
from wordsearch.limits import MAX_MARK_RUN

# Distances are in ems, which here means the height of the text.
PHRASE_GAP = 0.8  # wider than a space in any font, and narrower than the gap between columns
_DOUBLE_SPACE = 0.5
_SAME_LINE = 0.3

# Commas and ruled lines keep cells apart, just as spaces do.
_WORD = re.compile(r"[^\s,;|\u200b\ufeff\u2500-\u257f]+")
RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")


class Piece(NamedTuple):
    """Some text on one line, and its box. The unit is free, and y grows downwards."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    place: Place = NOWHERE
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    """The pieces of a page or a sheet, in the order in which its word list should be read."""

    pieces: Sequence[Piece]
    is_printed: bool = False  # its lines were wrapped, maybe in the middle of a phrase
    size_tolerance: float = 1.12  # heights within this ratio count as one size of type
    has_unreadable_text: bool = False  # much of its text is of use only as a picture


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(eq=False, slots=True)
class Text:
    """A word, or a phrase of several."""

    text: str
    left: float
    right: float
    y: float  # its middle
    size: float
    piece: Piece  # the one that it begins in
    order: int  # that piece's index in the page
    start: int  # where in that piece it begins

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


class Placed(Protocol):
    left: float
    right: float
    y: float
    size: float


_Item = TypeVar("_Item", bound=Placed)


def words_of(page: Page) -> list[Text]:
    """Each word with its share of its piece's box."""
    words = []
    for order, piece in enumerate(page.pieces):
        text, left, top, right, bottom, _, _ = piece
        y, size = (top + bottom) / 2, bottom - top
        if size <= 0 or not text:
            continue
        if text.isalnum():
            words.append(Text(text, left, right, y, size, piece, order, 0))
            continue
        advance = (right - left) / len(text)
        for word in _WORD.finditer(text):
            begin, end = (left + advance * offset for offset in word.span())
            words.append(Text(word[0], begin, end, y, size, piece, order, word.start()))
    return words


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


def without_overprints(line: list[Text]) -> list[Text]:
    """Text may be drawn twice, for a shadow or to mark an answer."""
    return line[:1] + [
        word
        for before, word in pairwise(line)
        if word.text != before.text or word.left - before.left > (word.right - word.left) / 2
    ]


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


def are_close(left: Text, right: Text) -> bool:
    """Whether two words of a line are no more than a space apart."""
    return right.left - left.right < PHRASE_GAP * min(left.size, right.size)


def is_like(size: float, other: float, tolerance: float) -> bool:
    return size <= tolerance * other and other <= tolerance * size


def size_step(size: float) -> int:
    """Sizes that differ by rounding alone get the same number."""
    return round(16 * math.log(size))


def phrases_of(line: Sequence[Text]) -> list[Text]:
    """The words of a line, joined where only spaces stand between them."""
    groups: list[list[Text]] = []
    for word in _with_spaced_letters_joined(line):
        last = groups[-1][-1] if groups else None
        if last and (last.order == word.order or are_close(last, word)):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [_phrase(group) for group in groups]


def _with_spaced_letters_joined(line: Sequence[Text]) -> Iterator[Text]:
    """W O R D becomes WORD."""
    for is_letter, group in groupby(line, lambda word: word.is_single and word.text[0].isalpha()):
        letters = list(group)
        if not is_letter or len(letters) < 3:
            yield from letters
            continue
        gaps = [right.left - left.right for left, right in pairwise(letters)]
        widest = min(1.4 * median_low(gaps) + 0.1 * letters[0].size, 3 * letters[0].size)
        starts = [0, *(at for at, gap in enumerate(gaps, 1) if gap > widest), len(letters)]
        for begin, end in pairwise(starts):
            word = letters[begin:end]
            text = "".join(letter.text for letter in _in_reading_order(word))
            first, right = word[0], word[-1].right
            piece = first.piece._replace(text=text)
            yield Text(text, first.left, right, first.y, first.size, piece, first.order, 0)


def _phrase(words: Sequence[Text]) -> Text:
    """Words from one piece keep what stood between them there, such as commas."""
    parts = [list(part) for _, part in groupby(words, lambda word: id(word.piece))]
    starts = _in_reading_order([part[0] for part in parts])
    parts = parts if starts[0] is words[0] else parts[::-1]
    text = ""
    for before, part in zip([None, *parts], parts, strict=False):
        if before:
            gap = max(part[0].left - before[-1].right, before[0].left - part[-1].right)
            text += "  " if gap > _DOUBLE_SPACE * part[0].size else " "
        typed, end = part[0].piece.text, part[-1].start + len(part[-1].text)
        text += typed[part[0].start : end + (typed[end : end + 1] in (",", ";"))]
    first = parts[0][0]
    main = max(words, key=lambda word: len(word.text))  # a bullet may have another size
    piece = first.piece._replace(bold=main.piece.bold)
    left, right = words[0].left, words[-1].right
    return Text(text, left, right, main.y, main.size, piece, first.order, first.start)


def _in_reading_order(words: Sequence[Text]) -> Sequence[Text]:
    """Separate pieces of Hebrew or Arabic are read from the right."""
    is_reversed = words[0].order != words[-1].order and any(
        RIGHT_TO_LEFT.search(word.text) for word in words
    )
    return words[::-1] if is_reversed else words
