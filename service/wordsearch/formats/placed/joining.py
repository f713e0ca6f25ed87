"""Putting a grid together again that a page break, an empty row or an empty column cut in two."""

from collections.abc import Sequence
from itertools import chain
from math import inf

from wordsearch.findings import Place
from wordsearch.formats.block import Block, Medium, loose_edge
from wordsearch.formats.geometry import Box, Text, between, lines_of
from wordsearch.formats.lists.entries import sample_words
from wordsearch.formats.lists.probe import UNLIKELY
from wordsearch.formats.repeats import find_repeats

_MOST_LINES_AT_PAGE_BREAK = 4  # a footer and a header
_SHORTEST_LIST = 3  # words
_GRIDS_COMPARED = 20
_WIDEST_GAP = 2.5  # in columns


def with_parts_joined(
    blocks: Sequence[Block], phrases: Sequence[Sequence[Text]], medium: Medium, known: Sequence[str]
) -> list[Block]:
    """`phrases` are by page, and `known` are words of a separate list."""
    grids: list[Block] = []
    for previous, block in zip([None, *blocks], blocks, strict=False):
        whole = None
        if previous and block.page - previous.page <= (medium is Medium.PRINTED):
            if _is_below(block, previous, phrases):
                whole = _stacked(grids[-1], block)
            elif _is_beside(block, grids[-1], phrases[block.page]):
                whole = _side_by_side(grids[-1], block)
        earlier = grids[-_GRIDS_COMPARED:]
        if whole and (_is_key(block, earlier) or _is_key(grids[-1], earlier[:-1])):
            whole = None
        if whole and _is_one_grid(whole, grids[-1], block, phrases, known):
            grids[-1] = whole
            continue
        if whole and block.is_fragment != grids[-1].is_fragment and block.is_rectangle:
            doubt = loose_edge("More letters stand in line with the grid", block.locate(0, 0))
            (grids[-1] if block.is_fragment else block).report.warnings.add_all([doubt])
        grids.append(block)
    return grids


def _is_below(lower: Block, upper: Block, phrases: Sequence[Sequence[Text]]) -> bool:
    one, two = upper.box, lower.box
    if upper.width != lower.width or two.left > one.right or two.right < one.left:
        return False
    is_same_page = upper.page == lower.page
    below = between(phrases[upper.page], one.bottom, two.top if is_same_page else inf)
    above = [] if is_same_page else between(phrases[lower.page], -inf, two.top)
    sides = [list(filter(one.is_in_line_with, side)) for side in (below, above)]
    lines = sum(len(lines_of(side)) for side in sides)
    if lines > (0 if is_same_page else _MOST_LINES_AT_PAGE_BREAK):
        return False
    # A short list ends its puzzle, though it takes no more lines than a footer.
    found = upper.probe.find(sample_words(each.text for each in sides[0]))
    return sum(surprise > UNLIKELY for surprise in found.values()) < _SHORTEST_LIST


def _is_beside(right: Block, left: Block, phrases: Sequence[Text]) -> bool:
    """True across a narrow gap, or at the same height on the next page, as a wide sheet prints."""
    one, two, wider = left.box, right.box, max(left, right, key=lambda block: block.width)
    pitch = (wider.box.right - wider.box.left) / max(wider.width - 1, 1)
    is_level = left.height == right.height and abs(one.top - two.top) < pitch / 4
    if not (is_level and left.is_rectangle and right.is_rectangle):
        return False
    if left.page != right.page:
        return right.width < left.width
    return 0 < two.left - one.right < _WIDEST_GAP * pitch and not any(
        one.right < each.x < two.left for each in between(phrases, one.top, one.bottom)
    )


def _stacked(upper: Block, lower: Block) -> Block:
    def locate(row: int, col: int) -> Place:
        return (
            upper.locate(row, col) if row < upper.height else lower.locate(row - upper.height, col)
        )

    return _joined(Block([*upper.rows, *lower.rows], upper.width, locate, upper.box), upper, lower)


def _side_by_side(left: Block, right: Block) -> Block:
    def locate(row: int, col: int) -> Place:
        return left.locate(row, col) if col < left.width else right.locate(row, col - left.width)

    rows = [[*one, *two] for one, two in zip(left.rows, right.rows, strict=True)]
    return _joined(Block(rows, left.width + right.width, locate, left.box), left, right)


def _joined(whole: Block, first: Block, second: Block) -> Block:
    one, two = first.box, second.box
    if first.page == second.page:
        whole.box = Box(min(one.left, two.left), one.top, max(one.right, two.right), two.bottom)
    whole.page, whole.is_fragment = first.page, first.is_fragment and second.is_fragment
    for part in (first, second):
        whole.report.add_all(part.report)
    return whole


def _is_one_grid(
    whole: Block,
    first: Block,
    second: Block,
    phrases: Sequence[Sequence[Text]],
    known: Sequence[str],
) -> bool:
    """True if a word runs from one part into the other, or their sizes make two grids unlikely."""
    is_wide = min(first.width, second.width) > 2
    nearby = chain.from_iterable(phrases[first.page : second.page + 2])
    words = [word for word in (*known, *sample_words(e.text for e in nearby)) if len(word) > 3]
    in_first, in_second, in_whole = (each.probe.find(words) for each in (first, second, whole))
    # A book has many pairs of equal squares, and a short word runs across some by chance.
    are_equal_squares = first.width == first.height == second.width == second.height
    enough = 2 * UNLIKELY if are_equal_squares else UNLIKELY / 2
    if any(in_whole[word] > enough for word in in_whole.keys() - (in_first | in_second)):
        return True
    are_two_puzzles = min(len(in_first), len(in_second)) > 2 and whole.height > 1.5 * whole.width
    is_next_to_it = first.page != second.page and whole.height == first.height
    is_uneven = first.letter_count != second.letter_count and whole.is_rectangle
    if is_next_to_it:
        return second.width < 0.6 * second.height
    is_square = whole.height == whole.width and not (in_first or in_second)
    return is_square or (is_wide and is_uneven and not are_two_puzzles)


def _is_key(block: Block, earlier: Sequence[Block]) -> bool:
    """Whether it has the letters of an earlier grid, or the last of those has some of its own."""
    alike = [each for each in earlier if each.width == block.width or each.height == block.height]
    repeats = find_repeats([*alike, block]) if min(block.width, block.height) > 2 else {}
    return block in (*repeats, *repeats.values())
