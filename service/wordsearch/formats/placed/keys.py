"""Telling a document's puzzles from its answer keys and ornaments."""

from collections.abc import Sequence

from wordsearch.formats.lists.vocabulary import KEY_HEADING
from wordsearch.formats.placed.block import Block, SortedPage

_SMALLEST_BESIDE_A_GRID = 4  # cells along each axis


def without_keys(grids: Sequence[Block], pages: Sequence[SortedPage]) -> list[Block]:
    """A key repeats a grid, whole or only its answers, or stands under a heading that says so."""
    most = max((grid.letter_count for grid in grids if not grid.is_fragment), default=0)
    full = [
        grid
        for grid in grids
        if not grid.is_fragment
        and (
            min(grid.width, grid.height) >= _SMALLEST_BESIDE_A_GRID or 3 * grid.letter_count >= most
        )
    ]
    unmarked = full[:1] + [
        grid for grid in full[1:] if not _has_key_heading(grid, pages[grid.page])
    ]
    # A key nearly always follows its puzzle. One that comes first has fewer letters.
    new = _without_repeats(unmarked)
    puzzles = set(_without_repeats(sorted(new, key=lambda grid: -grid.letter_count)))
    return [grid for grid in new if grid in puzzles]


def _without_repeats(grids: Sequence[Block]) -> list[Block]:
    kept = []
    letters = ""
    for grid in grids:
        if not grid.repeats(letters):
            kept.append(grid)
            letters += grid.letters
    return kept


def _has_key_heading(grid: Block, page: SortedPage) -> bool:
    """A heading stands by itself, unlike the last entry of a list that ends with KEY."""
    above = [each for each in page.phrases if each.y < grid.box.top and each.left < grid.box.right]
    if not above or not KEY_HEADING.fullmatch(above[-1].text):
        return False
    heading, before = above[-1], above[-2:-1]
    return all(
        heading.y - each.y > 2.5 * each.size or heading.size > each.size or ":" in heading.text
        for each in before
    )
