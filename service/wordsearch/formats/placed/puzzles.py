"""From pages to the draft of one puzzle: its grid, its list and its title."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from wordsearch.core.draft import Draft, check_size
from wordsearch.core.entries import TypedWords
from wordsearch.findings import NOWHERE, Finding, Place, Report, quoted
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.placed.block import Block, SortedPage
from wordsearch.formats.placed.evidence import Evidence
from wordsearch.formats.placed.grids import Layout, lay_out, without_grids
from wordsearch.formats.placed.lists import (
    Listing,
    find_list,
    guess_list,
    is_caption,
)
from wordsearch.formats.placed.page import Box, Page, Text, is_like, size_step
from wordsearch.formats.source import SEPARATE_LIST, Source, as_title
from wordsearch.formats.typed.words import read_separate_list

_PAGES_AROUND = 20  # how far from its grid a list is looked for
_FEWEST_GUESSED = 3  # entries, for a list of which the grid has none


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What stands around a grid."""

    words: TypedWords
    title: str | None
    found: int  # about how many of the words are in the grid


class ListSource(Source):
    """Phrases as the lines of a typed list. Each line keeps its place in the document."""

    def __init__(self, phrases: Sequence[Text], origin: Place = NOWHERE) -> None:
        lines = [" ".join(phrase.text.splitlines()) for phrase in phrases]
        super().__init__("\n".join(lines), origin)
        self._starts = list(accumulate(len(line) + 1 for line in lines))
        self._places = [phrase.piece.place for phrase in phrases] or [NOWHERE]

    def place(self, offset: int) -> Place:
        line = min(bisect_right(self._starts, offset), len(self._places) - 1)
        return replace(self._places[line], parameter=self.origin.parameter)


def read_surroundings(
    pages: Sequence[Page],
    rows: Sequence[Sequence[str]],
    box: Box | None,
    report: Report,
    *,
    digits: bool = False,
) -> Surroundings:
    """The list and title of a grid that is known already, and lies in `box` on the first page."""
    return surroundings_of(list(map(without_grids, pages)), rows, box, report, digits=digits)


def surroundings_of(
    pages: Sequence[SortedPage],
    rows: Sequence[Sequence[str]],
    box: Box | None,
    report: Report,
    *,
    digits: bool,
) -> Surroundings:
    probe = Probe(rows, max(map(len, rows)))
    listing = find_list(pages, probe, digits=digits)
    top = box.top if box else min((entry.y for entry in listing.entries), default=math.inf)
    above = [each for each in pages[0].phrases if each.y < top]
    return _surroundings(listing, pages, above, probe, report, digits)


def read_puzzle(layout: Layout, index: int, file: PuzzleFile) -> Draft:
    grid, digits = layout.puzzles[index], bool(file.options.digits)
    check_size(grid.width, grid.height, file.options.max_axis, grid.locate(0, 0))
    _warn_of_holes(grid, file.report)
    pages, listing = _list_of(grid, layout, digits)
    if file.separate_words() and not listing.found:
        pages = []  # a list was sent, so there is no need to guess at one
    above = _above(grid, layout)
    around = _surroundings(listing, pages, above, grid.probe, file.report, digits)
    if not around.found and any(page.has_unreadable_text for page in pages):
        message = (
            "Some of the page's text can't be read, because its font does not say which letters "
            "it draws. If that is the word list, send it as `words`, or send a screenshot."
        )
        file.report.warnings.add("list_not_read", message, grid.locate(0, 0))
    title = around.title
    if title and len(layout.puzzles) > 1:
        title = title.removeprefix(f"{index + 1}. ")
    return Draft(grid.width, grid.rows, around.words, grid.locate, title=title)


def read_word_list(pages: Iterable[Page], *, digits: bool) -> Source:
    """A document as a separate list: that of its first puzzle, or else all that looks listed."""
    pages = list(pages)
    layout = lay_out(pages, [], digits=digits)
    entries: list[Text] = []
    for grid in layout.puzzles[:1]:
        listing = _list_of(grid, layout, digits)[1]
        if listing.found > 1 and grid.height <= 3 * grid.width:  # else it is words of one length
            entries = listing.entries
    entries = entries or guess_list(list(map(without_grids, pages)), digits=digits, fewest=1)
    return ListSource(entries, SEPARATE_LIST)


def _surroundings(
    listing: Listing,
    pages: Sequence[SortedPage],
    above: Sequence[Text],
    probe: Probe,
    report: Report,
    digits: bool,
) -> Surroundings:
    entries = listing.entries
    if listing.found < 2:
        guessed = guess_list(pages, digits=digits, fewest=_FEWEST_GUESSED)
        entries = guessed or entries
    listed = {(entry.order, entry.y) for entry in entries}
    # Smaller type than the list's is that of a page's header.
    least = min((entry.size for entry in entries), default=0) / 1.05
    title = _title([e for e in above if (e.order, e.y) not in listed and e.size >= least])
    words = read_separate_list(ListSource(entries), probe, report, digits=digits)
    doubtful = [each for each in listing.doubtful if (each.order, each.y) not in listed]
    ignored = (
        Finding(
            "ignored_line",
            f"{quoted(each.text)} stands near the word list, but not in it; ignored.",
            each.piece.place,
        )
        for each in doubtful
    )
    report.warnings.extend(ignored, len(doubtful))
    return Surroundings(words, title, listing.found)


def _list_of(grid: Block, layout: Layout, digits: bool) -> tuple[list[SortedPage], Listing]:
    """The list is on the grid's page or after it. Failing that, it may be anywhere nearby."""
    later = layout.grids[layout.grids.index(grid) + 1 :]
    end = next((each.page for each in later if each.page > grid.page), len(layout.pages))
    own = layout.pages[grid.page : min(end, grid.page + _PAGES_AROUND)]
    rivals = [each for each in layout.grids if each.page == grid.page and each is not grid]
    if rivals:
        own[0] = replace(own[0], phrases=_share_of(grid, rivals, own[0].phrases))
    listing = find_list(own, grid.probe, digits=digits)
    if listing.found < 2:
        nearby = layout.pages[max(grid.page - _PAGES_AROUND, 0) : grid.page + _PAGES_AROUND]
        others = (find_list([page], grid.probe, digits=digits) for page in nearby)
        best = max(others, key=lambda other: other.found)
        if best.found > 1 and 2 * best.found > len(best.entries):
            listing = best
    return own[:2], listing


def _share_of(grid: Block, rivals: Sequence[Block], phrases: Sequence[Text]) -> list[Text]:
    """The phrases that are the grid's, on a page that it shares with other grids.

    Each phrase goes to the grid that it stands beside or below. If the lists stand above their
    grids instead, which the words show, each goes to the grid that follows it.
    """

    def share(sign: int) -> list[Text]:
        def distance(phrase: Text, box: Box) -> tuple[bool, float]:
            down = phrase.y - min(max(phrase.y, box.top), box.bottom)
            across = phrase.x - min(max(phrase.x, box.left), box.right)
            return sign * down < 0, abs(down) + 2 * abs(across)

        return [
            phrase
            for phrase in phrases
            if all(distance(phrase, grid.box) <= distance(phrase, each.box) for each in nearest)
        ]

    nearest = sorted(rivals, key=lambda rival: abs(rival.box.top - grid.box.top))[:8]
    evidence = Evidence(grid.probe, phrases)
    return max(share(1), share(-1), key=evidence.count)


def _above(grid: Block, layout: Layout) -> list[Text]:
    """The phrases over the grid, up to the grid before it and without that one's list."""
    page, box = layout.pages[grid.page], grid.box
    above = [phrase for phrase in page.phrases if phrase.y < box.top]
    others = [each for each in layout.grids if each.page == grid.page and each is not grid]
    if any(each.box.top < box.bottom and each.box.bottom > box.top for each in others):
        above = [each for each in above if each.right > box.left and each.left < box.right]
    higher = [each for each in others if each.box.bottom < box.top]
    if not higher:
        return above
    previous = max(higher, key=lambda each: each.box.bottom)
    above = [phrase for phrase in above if phrase.y > previous.box.bottom]
    evidence = Evidence(previous.probe, above)
    end_of_list = max((each.y for each in above if evidence.has(each)), default=previous.box.top)
    return [phrase for phrase in above if phrase.y > end_of_list]


def _title(above: Sequence[Text]) -> str | None:
    """The line in the largest type, and the lines that it wraps onto."""
    lines = [
        each
        for each in above
        if re.search(r"[^\W\d_]", each.text)
        and not vocabulary.NOTE.search(each.text[:256])
        and not each.text.startswith("ABCDE")  # the letters that name the columns
    ]
    if not lines:
        return None
    smallest = min(each.size for each in lines)
    lines = [each for each in lines if each.size > 1.2 * smallest or not is_caption(each.text)]
    first = max(lines, key=lambda each: (size_step(each.size), each.piece.bold), default=None)
    if first is None:
        return None
    parts = [first]
    for line in lines[lines.index(first) + 1 :] if first.piece.bold else ():
        is_next = 0 < line.y - parts[-1].y < 1.45 * first.size and line.piece.bold
        if is_next and is_like(line.size, first.size, 1.01):
            parts.append(line)
    return as_title(" ".join(part.text for part in parts))


def _warn_of_holes(grid: Block, report: Report) -> None:
    """Blanks in a row or two of a full rectangle are more likely a slip than a shape."""
    holed = [at for at, row in enumerate(grid.rows) if "" in row]
    if len(holed) > min(2, grid.height // 3):
        return
    holes = [(row, col) for row in holed for col, cell in enumerate(grid.rows[row]) if not cell]
    findings = (
        Finding(
            "empty_cell",
            f"Row {row + 1} has no letter in column {col + 1}; it is read as a blank.",
            grid.locate(row, col),
            cells=((row, col),),
        )
        for row, col in holes
    )
    report.warnings.extend(findings, len(holes))
