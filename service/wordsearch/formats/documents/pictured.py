"""Puzzles whose grid is a picture inside a document, or a page that can only be looked at."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from wordsearch.core.draft import Draft
from wordsearch.core.entries import TypedWords
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Finding, Findings, Place, Report
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.picture import read_picture
from wordsearch.formats.placed.block import SortedPage
from wordsearch.formats.placed.puzzles import surroundings_of
from wordsearch.formats.several import pick_puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PICTURES = 10  # each takes up to a second to look at

_NO_LIST = TypedWords("-")  # spares reading the list of a puzzle that is only counted
NOT_A_GRID = ("unreadable_picture", "damaged_picture")


class Picture(NamedTuple):
    content: "bytes | Image"
    pages: slice = slice(None)  # those of the document that may hold its word list
    place: Place = NOWHERE


def read_pictured(
    pictures: Iterable[Picture], pages: Sequence[SortedPage], file: PuzzleFile
) -> Draft | None:
    """None if there are no pictures. If none has a grid, the first one's refusal is raised."""
    wanted = file.options.puzzle_index or 0
    grids: list[Sequence[Sequence[str]]] = []
    chosen: tuple[Draft, Report] | None = None
    refusals: list[InvalidPuzzle] = []
    pictures = iter(pictures)
    for picture in islice(pictures, MOST_PICTURES):
        own = replace(file, report=Report())
        try:
            if len(grids) == wanted:
                draft = _read(picture, pages[picture.pages], own)
                chosen = draft, own.report
            else:
                draft = read_picture(picture.content, own, lambda _rows: _NO_LIST)
        except InvalidPuzzle as error:
            if error.findings[0].code not in NOT_A_GRID:
                raise
            refusals.append(InvalidPuzzle.of(_at(picture.place, error.findings)))
            continue
        if not any(_is_key(draft.rows, rows) for rows in grids):
            grids.append(draft.rows)
    if refusals and not grids:
        raise refusals[0]
    if not grids:
        return None

    pick_puzzle(len(grids), file.options, file.report)
    assert chosen is not None
    if next(pictures, None):
        message = (
            f"Only the first {MOST_PICTURES} pictures or scanned pages were looked at; "
            "for a later puzzle, send its page alone."
        )
        file.report.warnings.add("pictures_skipped", message)
    draft, report = chosen
    _copy(report.warnings.listed(), file.report.warnings)
    _copy(report.errors.listed(), file.report.errors)
    # The cells' positions are in a picture that the caller has never seen by itself.
    return replace(draft, picture=None, puzzle_count=len(grids))


def _read(picture: Picture, pages: Sequence[SortedPage], file: PuzzleFile) -> Draft:
    """The document's own text is the better source for the list, if the grid bears it out."""
    titles: list[str | None] = []
    report = Report()

    def choose_list(rows: Sequence[Sequence[str]]) -> TypedWords | None:
        if not pages:
            return None
        own = Report()
        around = surroundings_of(pages, rows, None, own, digits=bool(file.options.digits))
        if around.found < 2:
            return None
        titles.append(around.title)
        _copy(own.warnings.listed(), file.report.warnings)
        return around.words

    draft = read_picture(picture.content, replace(file, report=report), choose_list)
    _copy(_at(picture.place, report.warnings.listed()), file.report.warnings)
    return replace(draft, title=titles[-1]) if titles else draft


def _is_key(rows: Sequence[Sequence[str]], earlier: Sequence[Sequence[str]]) -> bool:
    """Marked answers hide some letters, so most of the cells are enough."""
    pairs = [
        pair
        for row, other in zip(rows, earlier, strict=False)
        for pair in zip(row, other, strict=False)
        if pair[0] not in ("", ".")
    ]
    return 3 * sum(cell == other for cell, other in pairs) > 2 * len(pairs)


def _at(place: Place, findings: Iterable[Finding]) -> list[Finding]:
    return [replace(each, place=place) if each.place == NOWHERE else each for each in findings]


def _copy(findings: Iterable[Finding], target: Findings) -> None:
    for finding in findings:
        target.extend([finding], 1)
