"""From pages to their blocks of letters, and the phrases around them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice, pairwise, starmap

from wordsearch.formats.block import Block, Layout, Medium, bands_of
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.probe import is_telling
from wordsearch.formats.placed.candidate import GridCandidate
from wordsearch.formats.placed.edges import holes_in, report_loose_edges
from wordsearch.formats.placed.joining import with_parts_joined
from wordsearch.formats.placed.lattice import find_lattices
from wordsearch.formats.placed.solid_rows import find_solid_rows
from wordsearch.formats.placed.words import PagePieces, phrases_in, words_on

_WORDS_TRIED = 1000
_MOST_BLOCKS = 1000  # on one page
# In letters. A smaller block counts as a grid only if it holds some of the words around it.
_SMALLEST = 9
_FULL_SIZE = 36  # the same, beside a larger grid


class _Words:
    """A page cut into words."""

    def __init__(self, number: int, page: PagePieces) -> None:
        self.lines = words_on(page, number)

    @cached_property
    def sample(self) -> list[Text]:
        words = (word for line in self.lines for word in line if not word.is_single)
        return list(islice(words, _WORDS_TRIED))

    def outside(self, candidates: Sequence[GridCandidate]) -> list[list[Text]]:
        # Letters that touch were taken apart, so words are known by where they begin.
        used = {(word.order, word.start) for _, words in candidates for word in words}
        return [[w for w in line if (w.order, w.start) not in used] for line in self.lines]


def lay_out(
    pages: Iterable[PagePieces], medium: Medium, known_words: Sequence[str], *, digits: bool
) -> Layout:
    """`known_words` come from a separate list, and help to tell a grid from other letters."""
    blocks: list[Block] = []
    phrases: list[list[Text]] = []  # by page
    for page, following in pairwise(starmap(_Words, enumerate(chain(pages, [[]])))):
        last = [block for block in blocks[-1:] if block.page == len(phrases) - 1]
        candidates = _candidates(page, following, known_words, last, digits)
        rest = page.outside(candidates)
        report_loose_edges(candidates, rest)
        blocks += chain.from_iterable(bands_of([each.block for each in candidates]))
        phrases.append(phrases_in(rest))
    joined = with_parts_joined(blocks, phrases, medium, known_words)
    for block in joined:
        block.report.warnings.add_all(holes_in(block))
    return Layout(_without_ornaments(joined), list(chain.from_iterable(phrases)), medium)


def _without_ornaments(blocks: list[Block]) -> list[Block]:
    """Beside a real grid, a narrow block is a title in spaced letters, or a part of a key."""
    most = max((block.letter_count for block in blocks if not block.is_fragment), default=0)
    for block in blocks:
        block.is_fragment |= min(block.width, block.height) < 4 and 3 * block.letter_count < most
    return [block for block in blocks if block.height > 1]


def _candidates(
    page: _Words, following: _Words, known: Sequence[str], last: Sequence[Block], digits: bool
) -> list[GridCandidate]:
    lattices = list(find_lattices(page.lines, digits=digits))
    largest = max((block.letter_count for block, _ in lattices), default=0)
    solids = [
        each
        for each in find_solid_rows(page.lines, digits=digits)
        if each.block.letter_count > largest or _is_too_large_for_a_list(each.block)
    ]
    grids: list[GridCandidate] = []
    by_size = sorted((*lattices, *solids), key=lambda each: -each.block.letter_count)
    for block, words in by_size[:_MOST_BLOCKS]:
        others = [*last, *(grid for grid, _ in grids)]
        if any(_is_list_of(block, other) for other in others[:3]):
            continue
        is_solid = not words[0].is_single
        if is_solid:
            is_alone = not grids and len(page.sample) <= len(words) + 2
            is_grid = is_alone or _is_too_large_for_a_list(block)
        else:
            enough = _FULL_SIZE if grids else _SMALLEST
            is_grid = block.letter_count >= enough and block.height > 2 and _is_dense(block)
        if not is_grid and block.height > 1:
            nearby = [word.text for word in (*page.sample, *following.sample)]
            is_grid = _holds_words(block, [*known, *nearby])
        is_scattered = not is_solid and block.height > 3 and block.letter_count > _SMALLEST
        may_go_on = block.is_rectangle and any(
            block.width == each.width > 3 or block.height == each.height > 3 for each in others
        )
        if is_grid or is_scattered or may_go_on:
            block.is_fragment = not is_grid
            grids.append(GridCandidate(block, words))
    return grids


def _holds_words(block: Block, words: Sequence[str]) -> bool:
    """A whole row proves nothing: the block may be a list, or a title in spaced letters."""
    rows = {"".join(row).upper() for row in block.rows}
    tried = [word for word in words if is_telling(word) and word.upper() not in rows]
    return len(block.probe.find(tried)) >= (1 if len(tried) <= 4 else 2)


def _is_too_large_for_a_list(block: Block) -> bool:
    return block.width >= 10 and block.height >= 6


def _is_dense(block: Block) -> bool:
    """Whether many letters have neighbours below them, unlike a crossword's or a diagram's."""
    squares = sum(
        all(square)
        for row, below in pairwise(block.rows[:64])
        for square in zip(row, row[1:], below, below[1:], strict=False)
    )
    return 6 * squares * block.height >= block.letter_count * min(block.height, 64) > 0


def _is_list_of(block: Block, grid: Block) -> bool:
    """Whether the block's rows are words that the grid hides."""
    if block.letter_count >= grid.letter_count or (
        block.width == grid.width and block.is_rectangle
    ):
        return False
    rows = ["".join(row) for row in block.rows if row[0]]
    return 2 * len(grid.probe.find(filter(is_telling, rows))) > block.height
