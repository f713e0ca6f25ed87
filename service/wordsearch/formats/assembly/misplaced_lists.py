"""Finding the puzzles that are printed with a wrong list, or with none.

Reading takes the list that fits a grid from wherever it stands, which would hide that fault.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from wordsearch.findings import Finding
from wordsearch.formats.assembly.positions import has_position
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Medium

_FEWEST_ENTRIES = 3
_WRONG_LIST = Finding(
    "word_missing",
    "The list beside the puzzle does not fit its grid; the words that do stand elsewhere in the "
    "file. Have two lists changed places?",
)
_NO_LIST = Finding("no_word_list", "The puzzle has no word list; only its key names the words.")


def list_faults(puzzles: Sequence[Section]) -> dict[Section, list[Finding]]:
    """The findings of the puzzles that have any."""
    bare, far = _if_rare(_has_only_its_keys_list, puzzles), _far_from_their_lists(puzzles)
    wrong = (*filter(_has_unused_list, puzzles), *far)
    return {each: [_NO_LIST] for each in bare} | {each: [_WRONG_LIST] for each in wrong}


def _if_rare(test: Callable[[Section], bool], puzzles: Sequence[Section]) -> list[Section]:
    """The puzzles that pass the test, unless most do, which makes it the book's design."""
    passing = list(filter(test, puzzles))
    return passing if 2 * len(passing) <= len(puzzles) else []


def _has_only_its_keys_list(puzzle: Section) -> bool:
    """True if it has not even clues, or any other few lines, below its grid."""
    own, key = puzzle.own_listing, puzzle.key
    below = sum(not own.passage.is_above_grid(each.phrase) for each in own.left_out)
    return bool(key and puzzle.listing.passage.grid is key.grid.box) and below < _FEWEST_ENTRIES


def _far_from_their_lists(puzzles: Sequence[Section]) -> list[Section]:
    """Those whose list stands with another puzzle, and past that one's grid."""
    tops = sorted((each.grid.page, each.grid.box.top) for each in puzzles)
    grids = {(each.grid.page, each.grid.box) for each in puzzles}

    def is_far(puzzle: Section) -> bool:
        grid, listing, passage = puzzle.grid, puzzle.listing, puzzle.listing.passage
        if (
            listing is puzzle.own_listing
            or not listing.lines
            or (passage.page, passage.grid) not in grids
        ):
            return False
        first = listing.lines[0].phrase
        heights = (first.page, first.y), (grid.page, grid.box.top), (grid.page, grid.box.bottom)
        of_list, *of_grid = (bisect_left(tops, each) for each in heights)  # puzzles before each
        return of_list not in of_grid

    return _if_rare(is_far, puzzles)


def _has_unused_list(puzzle: Section) -> bool:
    """True if the words were taken from a key or another page, though a list stands here."""
    own = puzzle.own_listing
    if puzzle.listing is own:
        if not any(has_position(line.phrase) for line in own.lines):
            return False
        phrases = [each for each in own.passage.phrases if not has_position(each)]
        own = puzzle.listing_in(replace(own.passage, phrases=phrases))
    is_list = len(own.entries) >= _FEWEST_ENTRIES and not own.is_on_earlier_page
    return is_list and not own.is_borne_out and puzzle.listing.passage.medium is not Medium.SEEN
