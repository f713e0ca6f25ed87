"""Page sizes, and a cursor that fills pages from the top down."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

from wordsearch.printing.marks import BLACK, DARK, Mark, Page, Style, Text
from wordsearch.printing.options import PageSize
from wordsearch.printing.typesetter import Typesetter

LEADING = 1.4  # from one baseline to the next, in ems

_GUTTER = 27  # with the narrowest margin, 7/8 in: enough for a glued book of 800 pages
_FOOTER = 14
_HEAD_SIZE = 14


class Paper(NamedTuple):
    width: float
    height: float
    margin: float
    bound: bool = False  # in a book: a wider inner margin, and room for a page number
    endless: bool = False  # a picture has no next page, so it grows instead


PAPERS: dict[PageSize, Paper] = {
    "a4": Paper(595.28, 841.89, 45),
    "letter": Paper(612, 792, 45),
    "6x9": Paper(432, 648, 36),
}


class Flow:
    """The pages so far, and the place on the last one where the next thing goes."""

    def __init__(self, paper: Paper, typesetter: Typesetter) -> None:
        self.paper = paper
        self.typesetter = typesetter
        self.pages: list[Page] = []
        self.width = paper.width - 2 * paper.margin - _GUTTER * paper.bound
        self.bottom = paper.height - paper.margin - _FOOTER * paper.bound
        self.left = self.y = paper.margin
        self.running_head = "", Style()  # the title that continuation pages repeat

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def room(self) -> float:
        """The height left on this page. An endless page never runs out."""
        return math.inf if self.paper.endless else self.bottom - self.y

    def new_page(self, bookmark: str = "") -> None:
        self.pages.append(Page(self.paper.width, self.paper.height, bookmark=bookmark))
        on_the_right = len(self.pages) % 2 == 1
        self.left = self.paper.margin + _GUTTER * (self.paper.bound and on_the_right)
        self.y = self.paper.margin

    def make_room(self, height: float) -> None:
        if height > self.room + 0.01:
            self.new_page()
            title, style = self.running_head
            if title:
                [line] = self.typesetter.wrap(title, style, self.width / _HEAD_SIZE, most=1)
                self.line(line, _HEAD_SIZE, style, shade=DARK)
                self.y += _HEAD_SIZE / 2

    def add(self, marks: Iterable[Mark], height: float = 0) -> None:
        """Put marks on the page, and move down by their height."""
        page = self.pages[-1]
        page.marks += marks
        self.y += height
        if self.paper.endless:
            page.height = max(page.height, self.y + self.paper.margin)

    def line(self, text: str, size: float, style: Style, shade: float = BLACK) -> None:
        self.make_room(size * LEADING)
        centred = Text(text, self.centre, self.y + size, size, style, "centre", shade)
        self.add([centred], size * LEADING)

    def across(self, offset: float, right_to_left: bool) -> float:
        """The x at `offset` from the left margin, or from the right one."""
        return self.left + (self.width - offset if right_to_left else offset)

    def scratch(self) -> Self:
        """A throwaway endless page of the same width, for measuring the height of things."""
        scratch = type(self)(self.paper._replace(endless=True), self.typesetter)
        scratch.new_page()
        scratch.y = 0
        return scratch
