"""Which blocks of letters in a document are the grids of puzzles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, pairwise

from wordsearch.formats.layout.block import Block, Candidate
from wordsearch.formats.layout.lattice import find_lattices
from wordsearch.formats.layout.page import (
    Box,
    Page,
    Text,
    lines_of,
    phrases_of,
    without_overprints,
    words_of,
)
from wordsearch.formats.layout.solid_rows import find_solid_rows
from wordsearch.formats.plain.probe import is_telling
from wordsearch.formats.plain.vocabulary import KEY_HEADING

_WORDS_TRIED = 1000
_FULL_SIZE = 36  # letters. A smaller block beside a real grid needs words of its own to count.
_MOST_LINES_AT_PAGE_BREAK = 4  # a footer and a header


@dataclass(frozen=True)
class SortedPage:
    """A page's blocks of letters, and the phrases around them."""

    blocks: list[Block]
    phrases: list[Text]
    is_printed: bool
    size_tolerance: float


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
        phrases = [
            phrase
            for line in self.lines
            for phrase in phrases_of([w for w in line if (w.order, w.start) not in used])
        ]
        blocks = _in_reading_order([block for block, _ in candidates])
        return SortedPage(blocks, phrases, self.page.is_printed, self.page.size_tolerance)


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
    grids = [grid for grid in _with_parts_joined(sorted_pages, known_words) if grid.height > 1]
    return Layout(sorted_pages, grids, list(_without_keys(grids, sorted_pages)))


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
    everything = sorted((*lattices, *solids), key=lambda each: -each[0].letter_count)

    def holds_words(block: Block, own: Sequence[Text]) -> bool:
        rows = {word.text for word in own}
        nearby = [word.text for word in (*page.sample, *following.sample)]
        tried = [word for word in (*known, *nearby) if word not in rows and is_telling(word)]
        return len(block.probe.find(tried)) >= (1 if len(tried) <= 4 else 2)

    grids: list[Candidate] = []
    for candidate in everything:
        block, words = candidate
        is_solid = not words[0].is_single
        is_full_size = block.letter_count >= _FULL_SIZE and block.height > 2
        if any(_is_list_of(block, grid) for grid in [*last, *(each for each, _ in grids[:2])]):
            continue
        if is_solid:
            is_alone = len(page.sample) <= len(words) + 2 and not grids
            is_grid = is_alone or _is_too_large_for_a_list(block)
        else:
            is_grid = _is_dense(block) and (is_full_size or (not grids and block.letter_count > 8))
        may_go_on = any(
            block.is_rectangle and block.width == other.width > 3
            for other in [*last, *(each for each, _ in grids)]
        )
        if is_grid or may_go_on or (_is_dense(block) and holds_words(block, words)):
            grids.append(candidate)
    return grids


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


def _with_parts_joined(pages: Sequence[SortedPage], known: Sequence[str]) -> list[Block]:
    """A page break or an empty row may cut a grid in two."""
    grids: list[Block] = []
    previous: Block | None = None
    for block in (block for page in pages for block in page.blocks):
        if previous and _are_adjacent(previous, block, pages) and not _shows(block, grids[-1]):
            upper = grids[-1]
            box = upper.box if block.page != upper.page else _around(upper.box, block.box)
            rows, places = [*upper.rows, *block.rows], [*upper.places, *block.places]
            whole = Block(rows, places, box, upper.page)
            phrases = (each for page in pages[upper.page : block.page + 2] for each in page.phrases)
            words = [word for each in islice(phrases, _WORDS_TRIED) for word in each.text.split()]
            if _is_one_grid(whole, upper, block, [*known, *(word.strip(",;") for word in words)]):
                grids[-1], previous = whole, block
                continue
        grids.append(previous := block)
    return grids


def _around(upper: Box, lower: Box) -> Box:
    return Box(min(upper.left, lower.left), upper.top, max(upper.right, lower.right), lower.bottom)


def _are_adjacent(upper: Block, lower: Block, pages: Sequence[SortedPage]) -> bool:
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


def _is_one_grid(whole: Block, upper: Block, lower: Block, words: Sequence[str]) -> bool:
    if min(upper.height, lower.height) < 3:
        return True
    if whole.height == whole.width and whole.is_rectangle and upper.height != lower.height:
        return True
    words = [word for word in words if len(word) > 3]
    found_in_parts = upper.probe.find(words) | lower.probe.find(words)
    return not found_in_parts.issuperset(whole.probe.find(words)) or (
        whole.height == whole.width and not found_in_parts
    )


def _without_keys(grids: Sequence[Block], pages: Sequence[SortedPage]) -> Iterator[Block]:
    """A key repeats a grid, or shows only its answers, or stands under a heading that says so."""
    seen: set[str] = set()
    rectangles = [grid for grid in grids if grid.is_rectangle]
    for grid in grids:
        letters = "".join(map("".join, grid.rows)).upper()
        if letters in seen:
            continue
        is_key = bool(seen) and _is_under_key_heading(grid, pages[grid.page])
        if not (is_key or grid.is_rectangle):
            fuller = rectangles if len(grids) > 50 else grids
            is_key = any(
                other.letter_count > grid.letter_count and _shows(grid, other) for other in fuller
            )
        if not is_key:
            seen.add(letters)
            yield grid


def _is_under_key_heading(grid: Block, page: SortedPage) -> bool:
    above = [each for each in page.phrases if each.y < grid.box.top and each.left < grid.box.right]
    return bool(above) and bool(KEY_HEADING.fullmatch(above[-1].text))


def _shows(key: Block, grid: Block) -> bool:
    """Whether all the key's letters are in the grid, in the same arrangement."""
    if key.height < 2 or key.letter_count > grid.letter_count:
        return False
    cells = [
        (row, col, cell.upper())
        for row, letters in enumerate(key.rows[:32])
        for col, cell in enumerate(letters)
        if cell
    ]
    return any(
        all(
            col + right < len(grid.rows[row + down])
            and grid.rows[row + down][col + right].upper() == letter
            for row, col, letter in cells
        )
        for down in range(grid.height - key.height + 1)
        for right in range(grid.width - key.width + 1)
    )
