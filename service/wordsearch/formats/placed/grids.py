"""Which blocks of letters in a document are the grids of puzzles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise

from wordsearch.formats.lists.probe import is_telling
from wordsearch.formats.placed.block import Block, Candidate, SortedPage
from wordsearch.formats.placed.keys import without_keys
from wordsearch.formats.placed.lattice import find_lattices
from wordsearch.formats.placed.page import (
    Page,
    Text,
    lines_of,
    phrases_of,
    without_overprints,
    words_of,
)
from wordsearch.formats.placed.parts import with_parts_joined
from wordsearch.formats.placed.solid_rows import find_solid_rows

_WORDS_TRIED = 1000
_MOST_BLOCKS = 1000  # on one page
# In letters. A smaller block counts as a grid only if it holds some of the words around it.
_SMALLEST = 9
_FULL_SIZE = 36  # the same, beside a larger grid


@dataclass(frozen=True)
class Layout:
    pages: list[SortedPage]
    grids: list[Block]  # in reading order, with the answer keys
    puzzles: list[Block]


class _Words:
    """A page cut into words."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines = list(map(without_overprints, lines_of(words_of(page))))

    @cached_property
    def sample(self) -> list[Text]:
        words = (word for line in self.lines for word in line if not word.is_single)
        return list(islice(words, _WORDS_TRIED))

    def sorted(self, candidates: Sequence[Candidate]) -> SortedPage:
        # Letters that touch were taken apart, so words are known by where they begin.
        used = {(word.order, word.start) for _, words in candidates for word in words}
        lines = ([w for w in line if (w.order, w.start) not in used] for line in self.lines)
        phrases = [phrase for line in lines if line for phrase in phrases_of(line)]
        blocks = _in_reading_order([block for block, _ in candidates])
        page = self.page
        return SortedPage(
            blocks, phrases, page.is_printed, page.size_tolerance, page.has_unreadable_text
        )


def without_grids(page: Page) -> SortedPage:
    """A page whose grid, if it has one, is not among its pieces."""
    return _Words(page).sorted([])


def lay_out(pages: Iterable[Page], known_words: Sequence[str], *, digits: bool) -> Layout:
    """`known_words` come from a separate list, and help to tell a grid from other letters."""
    sorted_pages: list[SortedPage] = []
    for page, following in pairwise(chain(map(_Words, pages), [_Words(Page([]))])):
        last = sorted_pages[-1].blocks[-1:] if sorted_pages else []
        candidates = _candidates(page, following, known_words, last, digits)
        for block, _ in candidates:
            block.page = len(sorted_pages)
        sorted_pages.append(page.sorted(candidates))
    grids = [grid for grid in with_parts_joined(sorted_pages, known_words) if grid.height > 1]
    return Layout(sorted_pages, grids, without_keys(grids, sorted_pages))


def _candidates(
    page: _Words, following: _Words, known: Sequence[str], last: Sequence[Block], digits: bool
) -> list[Candidate]:
    lattices = list(find_lattices(page.lines, digits=digits))
    largest = max((block.letter_count for block, _ in lattices), default=0)
    solids = [
        (block, words)
        for block, words in find_solid_rows(page.lines, digits=digits)
        if block.letter_count > largest or _is_too_large_for_a_list(block)
    ]
    grids: list[Candidate] = []
    by_size = sorted((*lattices, *solids), key=lambda each: -each[0].letter_count)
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
            grids.append((block, words))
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


def _in_reading_order(blocks: list[Block]) -> list[Block]:
    bands: list[list[Block]] = []
    for block in sorted(blocks, key=lambda block: block.box.top):
        if bands and block.box.top < (bands[-1][0].box.top + bands[-1][0].box.bottom) / 2:
            bands[-1].append(block)
        else:
            bands.append([block])
    return [block for band in bands for block in sorted(band, key=lambda block: block.box.left)]
