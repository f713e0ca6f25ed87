"""The format `picture`: a photo, a scan or a screenshot of a puzzle.

The libraries for pictures are an extra, and slow to import, so only reading one imports them.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec
from itertools import chain
from typing import TYPE_CHECKING

from wordsearch.core.draft import Draft
from wordsearch.core.entries import cut_into_entries
from wordsearch.core.letters import Spelling
from wordsearch.core.picture_map import PictureMap
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import NOWHERE, Place, Report, RowCol
from wordsearch.formats.assembly.puzzles import ReadPuzzle, attempt, readers_of
from wordsearch.formats.assembly.section import Section
from wordsearch.formats.block import Block, Medium
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.geometry import Box, Piece
from wordsearch.formats.lists.passage import Passage
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.placed.words import phrases_in, words_on
from wordsearch.pictures.kinds import kind_of

if TYPE_CHECKING:
    from PIL.Image import Image

    from wordsearch.pictures.doubt import Settled
    from wordsearch.pictures.pipeline import PicturedGrid, ReadPicture
    from wordsearch.pictures.seen import SeenGrid

_LIBRARIES = ("PIL", "cv2", "onnxruntime", "pillow_heif", "rapidocr")
_UNPLACED = Box(0, -math.inf, 0, -math.inf)  # where a picture's grid is among a document's text


def is_picture(data: bytes) -> bool:
    return kind_of(data) is not None


def detect(file: PuzzleFile) -> bool:
    return is_picture(file.data)


def read(file: PuzzleFile) -> list[ReadPuzzle]:
    return readers_of([section_in(file.data, file)])


def section_in(
    picture: "bytes | Image", file: PuzzleFile, text: Passage | None = None, place: Place = NOWHERE
) -> Section:
    """The grid in a picture that is `file`, or else stands in it at `place`, among some `text`.

    The list is the separate one, or else one in that text, or else the one in the picture.
    """
    _require_extra()
    from wordsearch.pictures.chances import Hints
    from wordsearch.pictures.doubt import settle
    from wordsearch.pictures.pipeline import read_picture

    options, typed = file.options, "".join(file.separate_words)
    hints = Hints(options.language, options.accents or "auto", bool(options.digits), typed)
    seen = read_picture(picture, hints)
    unsettled = settle(seen.grids[0].chances)
    rows = unsettled.rows()
    grid = Block(rows, len(rows[0]), lambda _row, _col: place, _UNPLACED)
    grid.settle = partial(_settled, seen, file, place if text else None)
    in_picture = cache(partial(_text_around, seen, grid))
    if typed:
        section = Section(grid, file, lambda: Passage([], Medium.SEEN, _UNPLACED))
    elif text:
        section = Section(grid, file, lambda: replace(text, grid=_UNPLACED), lambda: [in_picture()])
    else:
        section = Section(grid, file, in_picture)
    if text and unsettled.is_blurred:
        attempt(section)  # refuses it unless a list fits, since it may be mere clip art
    return section


def draw_overlay(
    data: bytes, picture: PictureMap | None, lines: Iterable[tuple[RowCol, RowCol]]
) -> tuple[bytes, str]:
    """The picture with an outline from each first cell to its last, and its media type."""
    _require_extra()
    from wordsearch.pictures import overlay

    return overlay.draw_overlay(data, picture, lines)


def _require_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        message = (
            "Reading a picture needs the extra `pictures`, which is not installed; "
            "install the project again with it, as in: pip install '.[pictures]'."
        )
        raise InvalidPuzzle.at("missing_extra", message)


def _text_around(seen: "ReadPicture", grid: Block) -> Passage:
    from wordsearch.pictures.accents import with_accents
    from wordsearch.pictures.doubt import settle
    from wordsearch.pictures.flat_view import flat_view
    from wordsearch.pictures.lines import can_read
    from wordsearch.pictures.list_doubt import doubts_about_list
    from wordsearch.pictures.text import phrases_around
    from wordsearch.pictures.word_list import clear_words, read_against_grid

    chances = seen.grids[0].chances
    script, place = chances.script, grid.locate(0, 0)
    if not can_read(script):
        message = f"A word list in {script.title()} is not read from a picture; send it as `words`."
        grid.report.warnings.add("list_not_read", message, place)
        return Passage([], Medium.SEEN, _UNPLACED)

    view = flat_view(seen.colours, seen.grids[0].seen)
    phrases = phrases_around(view, script)
    # Clear words mend the grid first, or a misread cell could bend a word to fit it.
    rows = settle(chances, clear_words(phrases)).rows()
    probe = Probe(rows, grid.width)
    read = read_against_grid(phrases, probe.find, "".join(sorted({*chain(*rows)})))
    read = [with_accents(each, chances, probe.occurrences) for each in read]
    grid.report.warnings.add_all(replace(each, place=place) for each in doubts_about_list(read))
    pieces = [Piece(each.text, *each.edges, place) for each in read]
    return Passage(phrases_in(words_on(pieces, 0)), Medium.SEEN, Box(*view.grid))


def _settled(
    seen: "ReadPicture", file: PuzzleFile, place: Place | None, draft: Draft, report: Report
) -> Draft:
    """The draft after its words have decided its size and its unclear cells.

    `place` is set in a document.
    """
    from wordsearch.pictures.doubt import doubts_about
    from wordsearch.pictures.refusals import unreadable

    options, letters = file.options, {letter for row in draft.rows for letter in row if letter}
    spelling = Spelling.for_grid(
        letters, options.language, options.accents or "auto", digits=draft.digits
    )
    words = [
        word for word in dict.fromkeys(cut_into_entries(draft.answers, spelling).words) if word
    ]
    settled, (grid, *rivals) = _best_borne_out(seen.grids, words)
    if not settled.is_usable(len(words)):
        raise unreadable(
            "Too many of the grid's letters are unclear, or of an unknown script. "
            "Take the picture again, closer, steadier and in better light"
            + ("." if file.lists else ", or send the word list with it as `words`.")
        )
    doubts = chain(seen.doubts_about(grid, rivals), doubts_about(settled))
    report.warnings.add_all(replace(each, place=place or NOWHERE) for each in doubts)
    # In a document, the cells' positions are in a picture that the caller has never seen alone.
    places = None if place else seen.places(grid, settled)
    return replace(draft, width=settled.width, rows=settled.rows(), picture=places)


def _best_borne_out(
    grids: Sequence["PicturedGrid"], words: Sequence[str]
) -> tuple["Settled", list["SeenGrid"]]:
    """The grids that hold the most words, and the first of them as those words settle it."""
    from wordsearch.pictures.doubt import settle

    settled = [settle(each.chances, words) for each in grids]
    tried = words if len(grids) > 1 else ()
    counts = [len(Probe(each.rows(), each.width).find(tried)) for each in settled]
    best = [index for index, count in enumerate(counts) if count == max(counts)]
    return settled[best[0]], [grids[index].seen for index in best]
