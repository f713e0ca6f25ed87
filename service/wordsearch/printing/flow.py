"""Page sizes, and a cursor that fills pages from the top down."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

from wordsearch.printing.marks import BLACK, Mark, Page, TextMark, TextStyle
from wordsearch.printing.options import PageSize
from wordsearch.printing.sheet import Titled
from wordsearch.printing.typesetter import Typesetter

INCH = 72  # in points
LEADING = 1.4  # from one baseline to the next, in ems

_FOOTER = 14  # room for a page number
_TITLE_LINES = 3


class Paper(NamedTuple):
    width: float
    height: float
    margin: float
    gutter: float = 0  # in a book, how much wider the inner margin is
    endless: bool = False  # a picture has no next page, so it grows instead

    @property
    def bound(self) -> bool:
        return self.gutter > 0

    def left_margin(self, page_number: int) -> float:
        """Odd pages are right-hand pages, so their inner margin is on the left."""
        return self.margin + self.gutter * (page_number % 2)


PAPERS: dict[PageSize, Paper] = {
    "a4": Paper(595.28, 841.89, 45),
    "letter": Paper(8.5 * INCH, 11 * INCH, 45),
    "5.5x8.5": Paper(5.5 * INCH, 8.5 * INCH, 36),
    "6x9": Paper(6 * INCH, 9 * INCH, 36),
    "7x10": Paper(7 * INCH, 10 * INCH, 36),
    "8x10": Paper(8 * INCH, 10 * INCH, 36),
}


class Flow:
    """The pages so far, and the place on the last one where the next thing goes."""

    def __init__(self, paper: Paper, typesetter: Typesetter) -> None:
        self.paper = paper
        self.typesetter = typesetter
        self.pages: list[Page] = []
        self.width = paper.width - 2 * paper.margin - paper.gutter
        self.bottom = paper.height - paper.margin - _FOOTER * paper.bound
        self.left = self.y = paper.margin
        self.running_on: list[Titled] = []  # the puzzles that took more than one page
        # The heading that continuation pages repeat, with its size
        self.running_head: tuple[str, float, TextStyle] = "", 0, TextStyle()

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def room(self) -> float:
        """The height left on this page. An endless page never runs out."""
        return math.inf if self.paper.endless else self.bottom - self.y

    def new_page(self, bookmark: str = "", *, numbered: bool = True) -> None:
        self.pages.append(Page(self.paper.width, self.paper.height, [], bookmark, numbered))
        self.left = self.paper.left_margin(len(self.pages))
        self.y = self.paper.margin

    def end_on_left_hand_page(self) -> None:
        """Add a blank page if needed, so that whatever comes next starts on the right."""
        if len(self.pages) % 2:
            self.new_page(numbered=False)

    def make_room(self, height: float) -> None:
        """Go on to a new page, unless this one has that much room."""
        if height > self.room + 0.01:
            self.new_page()
            self.add_running_head()

    def add_running_head(self) -> None:
        heading, size, style = self.running_head
        if heading:
            self.title(heading, (size,), style, lines=1)
            self.y += size / 2

    def add(self, marks: Iterable[Mark], height: float = 0) -> None:
        """Put marks on the page, and move down by their height."""
        page = self.pages[-1]
        page.marks += marks
        self.y += height
        if self.paper.endless:
            page.height = max(page.height, self.y + self.paper.margin)

    def line(self, text: str, size: float, style: TextStyle, shade: float = BLACK) -> None:
        """One centred line."""
        self.make_room(size * LEADING)
        centred = TextMark(text, self.centre, self.y + size, size, style, "centre", shade)
        self.add([centred], size * LEADING)

    def wrap(self, text: str, size: float, style: TextStyle, most: int | None = None) -> list[str]:
        return self.typesetter.wrap(text, style, self.width / size, most)

    def title(
        self, text: str, sizes: tuple[float, ...], style: TextStyle, lines: int = _TITLE_LINES
    ) -> None:
        """On one line at the largest size that allows it, or else wrapped at the smallest."""
        ems = self.typesetter.width(text, style)
        size = next((size for size in sizes if ems * size <= self.width), sizes[-1])
        for line in self.wrap(text, size, style, lines):
            self.line(line, size, style)

    def across(self, offset: float, right_to_left: bool) -> float:
        """The x at `offset` from the left margin, or from the right one."""
        return self.left + (self.width - offset if right_to_left else offset)

    def scratch(self) -> Self:
        """A throwaway endless page of the same width, for measuring the height of things."""
        scratch = type(self)(self.paper._replace(endless=True), self.typesetter)
        scratch.new_page()
        scratch.y = 0
        return scratch
