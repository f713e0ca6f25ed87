"""All the puzzles of a file, each ready to be read into a checked draft."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from wordsearch.core.draft import Draft, check_size
from wordsearch.findings import Report
from wordsearch.formats.assembly.answer_keys import without_keys
from wordsearch.formats.assembly.check import check
from wordsearch.formats.assembly.clues import ClueKeys
from wordsearch.formats.assembly.key_text import KeyReader
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.assembly.sharing import Sharing
from wordsearch.formats.block import Layout, Medium
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.answers import answers_of
from wordsearch.formats.lists.separate import with_separate_lists
from wordsearch.formats.repeats import find_repeats

ReadPuzzle = Callable[[Report], Draft]  # the draft has the separate lists' words too


class Attempt(NamedTuple):
    """One way to read a puzzle."""

    draft: Draft
    report: Report
    found: int  # how many of its words are in its grid
    passes: bool  # the check

    def is_better_than(self, other: "Attempt") -> bool:
        """True if it finds clearly more, or mends an edge. Fewer missing words may hide a fault."""
        mends_edge = self.passes and other.report.warnings.has("uncertain_edge")
        return self.found > other.found + 1 or (mends_edge and self.found >= other.found)


def puzzles_in(layout: Layout, file: PuzzleFile) -> list[Section]:
    repeats = find_repeats(layout.blocks)
    grids = [block for block in layout.blocks if block in repeats or not block.is_fragment]
    sharing, on_page = Sharing(layout, grids, repeats), Counter(grid.page for grid in grids)
    clue_keys = ClueKeys(layout.phrases) if layout.medium is Medium.PRINTED else None
    sections = [
        Section(
            grid,
            file,
            partial(sharing.passage, grid),
            partial(sharing.elsewhere, grid),
            *sharing.around(grid),
            layout.turned.get(grid.page, ()) if on_page[grid.page] == 1 else (),
            clue_keys,
        )
        for grid in grids
    ]
    is_loose = bool(grids) and layout.blocks[-1].page > grids[-1].page
    return without_keys(sections, repeats, ends_in_loose_letters=is_loose)


def readers_of(
    puzzles: Sequence[Section], again: Callable[[Section, Attempt], Iterable[Attempt]] | None = None
) -> list[ReadPuzzle]:
    """`again` gives other readings of a puzzle that fails its check, the most exact first."""
    keys = KeyReader(puzzles)

    def read(index: int, report: Report) -> Draft:
        best = attempt(puzzles[index])
        if again and not best.passes:
            others = again(puzzles[index], best)
            best = next((each for each in others if each.is_better_than(best)), best)
        report.add_all(best.report)
        title, is_typed = best.draft.title, puzzles[index].own_listing.passage.medium.is_typed
        if title and len(puzzles) > 1 and not is_typed:  # a book numbers its titles
            title = title.removeprefix(f"{index + 1}. ")
        read_key = partial(keys.read, puzzles[index], best.draft)
        return replace(best.draft, title=title, read_key=read_key)

    return [partial(read, index) for index in range(len(puzzles))]


def attempt(section: Section) -> Attempt:
    grid, file, report = section.grid, section.file, Report()
    place, digits = grid.locate(0, 0), bool(file.options.digits)
    if not grid.report.errors:
        check_size(grid.width, grid.height, file.options.max_axis, place)
    listing = section.listing
    report.add_all(grid.report)
    draft = Draft(
        grid.width,
        grid.rows,
        answers_of(listing, report, digits=digits),
        grid.locate,
        title=section.title.text,
        digits=digits,
        place=place,
    )
    draft = with_separate_lists(draft, file.lists, report)
    draft = grid.settle(draft, report) if grid.settle else draft
    return Attempt(draft, report, *check(section, draft, report))
