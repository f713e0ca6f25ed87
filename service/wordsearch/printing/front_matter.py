"""The pages before a book's first puzzle: title, copyright, contents and instructions."""

from collections.abc import Sequence
from typing import NamedTuple

from wordsearch.printing.flow import LEADING, Flow
from wordsearch.printing.headings import Headings
from wordsearch.printing.marks import DARK, Align, Page, Rule, TextMark, TextStyle
from wordsearch.printing.options import FrontMatter
from wordsearch.printing.typesetter import reads_right_to_left


class _Scale(NamedTuple):
    """Sizes in points."""

    heading: float
    text: float
    small_print: float


_NORMAL, _LARGE = _Scale(22, 12, 9), _Scale(26, 16, 16)
_CONTENTS_LEADING = 1.55  # in ems
_NUMBER_WIDTH = 3  # in ems
_LEADER_SHADE = 0.75


class PageReference(NamedTuple):
    """The place in the table of contents for a page number, which is not known yet."""

    page: Page
    mark: TextMark

    def fill_in(self, number: int) -> None:
        self.page.marks.append(self.mark._replace(text=str(number)))


def add_front_matter(
    flow: Flow, front: FrontMatter, titles: Sequence[str], headings: Headings, *, large_print: bool
) -> list[PageReference]:
    """Returns a reference for each of `titles` if there is a table of contents, or else none."""
    scale = _LARGE if large_print else _NORMAL
    references = []
    if front.title or front.subtitle or front.author:
        _add_title_page(flow, front, headings)
    if front.copyright:
        _add_copyright_page(flow, front.copyright, scale.small_print, headings.plain)
    if front.contents or front.instructions:
        flow.end_on_left_hand_page()
    if front.contents:
        _start_section(flow, headings.contents, scale.heading, headings.bold)
        references = _add_contents(flow, titles, scale.text, headings)
    if front.instructions:
        _start_section(flow, headings.how_to_play, scale.heading, headings.bold)
        text = headings.instructions if front.instructions is True else front.instructions
        _add_paragraphs(flow, text, scale.text, headings.plain)
    flow.end_on_left_hand_page()
    return references


def _add_title_page(flow: Flow, front: FrontMatter, headings: Headings) -> None:
    """The parts start a third of the way down, or higher if they are long."""

    def add_parts(flow: Flow) -> None:
        if front.title:
            flow.title(front.title, (40, 34, 28), headings.bold, lines=7)
        if front.subtitle:
            flow.y += 12
            flow.title(front.subtitle, (20, 18), headings.plain, lines=5)
        if front.author:
            flow.y += 48
            flow.title(front.author, (20, 18), headings.plain, lines=3)

    add_parts(scratch := flow.scratch())
    flow.new_page(bookmark=front.title, numbered=False)
    flow.y = max(flow.y, min(flow.paper.height / 3, flow.bottom - scratch.y))
    add_parts(flow)


def _add_copyright_page(flow: Flow, text: str, size: float, style: TextStyle) -> None:
    """At the foot of the page, as is usual."""
    _add_paragraphs(scratch := flow.scratch(), text, size, style)
    flow.new_page(numbered=False)
    flow.y = max(flow.y, flow.bottom - scratch.y)
    _add_paragraphs(flow, text, size, style)


def _start_section(flow: Flow, heading: str, size: float, style: TextStyle) -> None:
    flow.new_page(bookmark=heading)
    flow.running_head = heading, size, style
    flow.add_running_head()


def _add_paragraphs(flow: Flow, text: str, size: float, style: TextStyle) -> None:
    for paragraph in text.splitlines():
        right_to_left = reads_right_to_left(paragraph)
        for line in flow.wrap(paragraph, size, style):
            flow.make_room(size * LEADING)
            x, y = flow.across(0, right_to_left), flow.y + size
            marks = [TextMark(line, x, y, size, style, _start(right_to_left))] if line else []
            flow.add(marks, size * LEADING)


def _add_contents(
    flow: Flow, titles: Sequence[str], size: float, headings: Headings
) -> list[PageReference]:
    style, right_to_left = headings.plain, reads_right_to_left(headings.contents)
    room = flow.width - _NUMBER_WIDTH * size
    references = []
    for title in titles:
        flow.make_room(_CONTENTS_LEADING * size)
        y = flow.y + size
        [line] = flow.typesetter.wrap(title, style, room / size, most=1)
        flow.add(
            [TextMark(line, flow.across(0, right_to_left), y, size, style, _start(right_to_left))]
        )
        end = (flow.typesetter.width(line, style) + 0.5) * size
        if end < room:
            left = flow.across(room if right_to_left else end, right_to_left)
            flow.add([Rule(left, y, room - end, shade=_LEADER_SHADE)])
        x = flow.across(flow.width, right_to_left)
        number = TextMark("", x, y, size, style, _start(not right_to_left), DARK)
        references.append(PageReference(flow.pages[-1], number))
        flow.y += _CONTENTS_LEADING * size
    return references


def _start(right_to_left: bool) -> Align:
    return "right" if right_to_left else "left"
