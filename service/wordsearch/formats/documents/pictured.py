"""Reading a document's pictures, or its pages as pictures, where its text is not enough."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from wordsearch.errors import InvalidPuzzle, WordsearchError
from wordsearch.findings import NOWHERE, Place
from wordsearch.formats.assembly.answer_keys import without_keys
from wordsearch.formats.assembly.puzzles import Attempt, attempt
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Layout
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.passage import Passage
from wordsearch.formats.picture import section_in
from wordsearch.formats.repeats import find_repeats

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PICTURES = 10  # each takes up to a second to look at
NOT_A_GRID = ("unreadable_picture", "damaged_picture")

_MOST_SECOND_LOOKS = 3


class Picture(NamedTuple):
    content: "bytes | Image"
    page: int | None = None  # its index, if that is known

    @property
    def place(self) -> Place:
        return NOWHERE if self.page is None else Place(page_number=self.page + 1)


def pictured_puzzles(
    pictures: Iterable[Picture], layout: Layout, file: PuzzleFile
) -> list[Section]:
    """The puzzles in the pictures. If none has a grid, the first one's refusal is raised."""
    sections: list[Section] = []
    refusals: list[InvalidPuzzle] = []
    pictures = iter(pictures)
    for picture in islice(pictures, MOST_PICTURES):
        try:
            sections.append(_section(picture, layout, file))
        except InvalidPuzzle as error:
            if error.findings[0].code not in NOT_A_GRID:
                raise
            refusals.append(
                InvalidPuzzle.of(replace(e, place=picture.place) for e in error.findings)
            )
    if refusals and not sections:
        raise refusals[0]
    if next(pictures, None):
        message = (
            f"Only the first {MOST_PICTURES} pictures or scanned pages were looked at; "
            "for a later puzzle, send its page alone."
        )
        file.report.warnings.add("pictures_skipped", message)
    return without_keys(sections, find_repeats([each.grid for each in sections]))


def seen_again(
    pictures: Iterable[Picture], layout: Layout, first: Section, *, is_only_puzzle: bool
) -> Iterator[Attempt]:
    """Readings of a puzzle whose text fails the check: with the list as seen, then all as seen."""
    for picture in islice(pictures, _MOST_SECOND_LOOKS):
        with suppress(WordsearchError):
            seen = _section(picture, layout, first.file)
            yield attempt(replace(first, elsewhere=seen.elsewhere))
            if is_only_puzzle or find_repeats([first.grid, seen.grid]):
                again = attempt(seen)
                if not again.passes or any(e.cells for e in again.report.warnings.listed()):
                    continue  # only a reading without doubts may overrule the text
                message = (
                    "The document's text differs from what it shows, so it is read as a picture."
                )
                again.report.warnings.add("doubtful_reading", message, picture.place)
                yield again._replace(passes=False)


def _section(picture: Picture, layout: Layout, file: PuzzleFile) -> Section:
    """The list may be on the picture's page or the next."""
    page = picture.page
    phrases = [each for each in layout.phrases if page is None or 0 <= each.page - page <= 1]
    text = Passage(phrases, layout.medium, page=page or 0)
    return section_in(picture.content, file, text, picture.place)
