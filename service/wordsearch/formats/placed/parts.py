"""Putting a grid together again that a page break, an empty row or an empty column cut in two."""

from collections.abc import Sequence
from itertools import islice

from wordsearch.formats.placed.block import Block, SortedPage
from wordsearch.formats.placed.page import Box, lines_of

_WORDS_TRIED = 1000
_MOST_LINES_AT_PAGE_BREAK = 4  # a footer and a header
_WIDEST_GAP = 2.5  # in columns


def with_parts_joined(pages: Sequence[SortedPage], known_words: Sequence[str]) -> list[Block]:
    grids: list[Block] = []
    previous: Block | None = None
    for block in (block for page in pages for block in page.blocks):
        whole = None
        if previous and _is_below(block, previous, pages):
            whole = _stacked(grids[-1], block)
        elif previous and _is_beside(block, grids[-1], pages[block.page]):
            whole = _side_by_side(grids[-1], block)
        if whole and _is_one_grid(whole, grids[-1], block, pages, known_words):
            grids[-1] = whole
        else:
            grids.append(block)
        previous = block
    return grids


def _is_below(lower: Block, upper: Block, pages: Sequence[SortedPage]) -> bool:
    if upper.width != lower.width or lower.page > upper.page + 1:
        return False
    if lower.box.left > upper.box.right or lower.box.right < upper.box.left:
        return False
    below = [each for each in pages[upper.page].phrases if each.y > upper.box.bottom]
    if upper.page == lower.page:
        return not any(
            each.y < lower.box.top and each.right > upper.box.left and each.left < upper.box.right
            for each in below
        )
    above = [each for each in pages[lower.page].phrases if each.y < lower.box.top]
    lines = len(lines_of(below)) + len(lines_of(above))
    return pages[upper.page].is_printed and lines <= _MOST_LINES_AT_PAGE_BREAK


def _is_beside(right: Block, left: Block, page: SortedPage) -> bool:
    if (left.page, left.height) != (right.page, right.height):
        return False
    wider = max(left, right, key=lambda block: block.width)
    pitch = (wider.box.right - wider.box.left) / max(wider.width - 1, 1)
    return (
        left.is_rectangle
        and right.is_rectangle
        and abs(left.box.top - right.box.top) < pitch / 4
        and 0 < right.box.left - left.box.right < _WIDEST_GAP * pitch
        and not any(
            left.box.right < each.x < right.box.left and left.box.top < each.y < left.box.bottom
            for each in page.phrases
        )
    )


def _stacked(upper: Block, lower: Block) -> Block:
    box = upper.box if lower.page != upper.page else _around(upper.box, lower.box)
    rows, places = [*upper.rows, *lower.rows], [*upper.places, *lower.places]
    return Block(rows, places, box, upper.page, upper.is_fragment and lower.is_fragment)


def _side_by_side(left: Block, right: Block) -> Block:
    rows = [[*one, *two] for one, two in zip(left.rows, right.rows, strict=True)]
    places = [
        [part.locate(row, col) for part in (left, right) for col in range(part.width)]
        for row in range(left.height)
    ]
    is_fragment = left.is_fragment and right.is_fragment
    return Block(rows, places, _around(left.box, right.box), left.page, is_fragment)


def _around(one: Box, two: Box) -> Box:
    return Box(min(one.left, two.left), one.top, max(one.right, two.right), two.bottom)


def _is_one_grid(
    whole: Block, first: Block, second: Block, pages: Sequence[SortedPage], known: Sequence[str]
) -> bool:
    """Parts of one size may be two puzzles, unless a word runs from one into the other."""
    if min(first.width, second.width) > 2:
        if second.repeats(first.letters) or first.repeats(second.letters):
            return False
        if first.height < 3 or (first.letter_count != second.letter_count and whole.is_rectangle):
            return True
    phrases = (each for page in pages[first.page : second.page + 2] for each in page.phrases)
    nearby = [word for each in islice(phrases, _WORDS_TRIED) for word in each.text.split()]
    words = [word.strip(",;") for word in (*known, *nearby) if len(word) > 3]
    found_in_parts = first.probe.find(words) | second.probe.find(words)
    return not found_in_parts.issuperset(whole.probe.find(words)) or (
        whole.height == whole.width and not found_in_parts
    )
