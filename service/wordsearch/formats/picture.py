"""The format `picture`: a photo, a scan or a screenshot of a puzzle.

The libraries for pictures are an extra, and slow to import, so only reading one imports them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wordsearch.core.draft import Draft, check_size
from wordsearch.core.entries import TypedWords, cut_into_entries
from wordsearch.core.letters import Spelling
from wordsearch.core.picture_map import PictureMap
from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Report, RowCol
from wordsearch.formats.file import PuzzleFile
from wordsearch.formats.lists.probe import Probe
from wordsearch.formats.lists.separate import with_separate_lists
from wordsearch.formats.placed.page import Box, Page, Piece
from wordsearch.formats.placed.puzzles import read_surroundings
from wordsearch.pictures.kinds import kind_of

if TYPE_CHECKING:
    from PIL.Image import Image

    from wordsearch.pictures.reading import PicturedGrid
    from wordsearch.pictures.text import Phrase

ChooseList = Callable[[Sequence[Sequence[str]]], TypedWords | None]

_LIBRARIES = ("PIL", "cv2", "onnxruntime", "pillow_heif", "rapidocr")
_SIZE_TOLERANCE = 1.6  # a line's height is measured, and depends on which letters it has


def is_picture(data: bytes) -> bool:
    return kind_of(data) is not None


def detect(file: PuzzleFile) -> bool:
    return is_picture(file.data)


def read(file: PuzzleFile) -> Draft:
    return read_picture(file.data, file)


def read_picture(
    picture: "bytes | Image", file: PuzzleFile, choose_list: ChooseList | None = None
) -> Draft:
    """The puzzle in a picture that is `file`, or is a part of it.

    The list is the separate one, or else the one that `choose_list` finds for the grid's rows in a
    document's own text, or else the one in the picture. A refusal leaves no warnings behind.
    """
    _require_extra()
    from wordsearch.pictures.chances import Hints
    from wordsearch.pictures.doubt import report_doubt, settle
    from wordsearch.pictures.reading import read_grid, unreadable

    options = file.options
    typed = "".join(file.separate_words())
    hints = Hints(options.language, options.accents or "auto", bool(options.digits), typed)
    grid = read_grid(picture, hints)
    rows = settle(grid.chances).rows()
    check_size(len(rows[0]), len(rows), options.max_axis)
    draft = Draft(len(rows[0]), rows, TypedWords(""), digits=hints.digits)

    report = Report()
    if not typed:
        listed = choose_list(rows) if choose_list else None
        if listed and listed.text.strip():
            draft = replace(draft, answers=listed)
        else:
            draft = _with_own_list(draft, grid, report)
    words = _spelled_words(draft, file)
    settled = settle(grid.chances, words)
    if not settled.is_usable(len(words)):
        raise unreadable(
            "Too many of the grid's letters are unclear, or of an unknown script. "
            "Take the picture again, closer, steadier and in better light"
            + ("." if typed else ", or send the word list with it as `words`.")
        )
    grid.report_surroundings(report)
    report_doubt(settled, report)
    for finding in report.warnings.listed():
        file.report.warnings.extend([finding], 1)
    return replace(draft, rows=settled.rows(), picture=grid.places(settled))


def draw_overlay(
    data: bytes, picture: PictureMap, lines: Iterable[tuple[RowCol, RowCol]]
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


def _with_own_list(draft: Draft, grid: "PicturedGrid", report: Report) -> Draft:
    from wordsearch.pictures.text import can_read, read_text_around

    script = grid.chances.script
    if not can_read(script):
        message = f"A word list in {script.title()} is not read from a picture; send it as `words`."
        report.warnings.add("list_not_read", message)
        return draft
    text = read_text_around(grid.seen, script)
    pieces = _best_readings(text.phrases, draft)
    page = Page(pieces, is_printed=True, size_tolerance=_SIZE_TOLERANCE)
    around = read_surroundings([page], draft.rows, Box(*text.grid_box), report, digits=draft.digits)
    return replace(draft, answers=around.words, title=around.title)


def _best_readings(phrases: "Sequence[Phrase]", draft: Draft) -> list[Piece]:
    """Of each phrase's readings the first that the grid has, or else the likeliest."""
    found = Probe(draft.rows, draft.width).find(each for one in phrases for each in one.readings)
    return [
        Piece(next((each for each in one.readings if each in found), one.readings[0]), *one[1:])
        for one in phrases
    ]


def _spelled_words(draft: Draft, file: PuzzleFile) -> list[str]:
    """The words of all lists, in the grid's letters. Their faults are reported later, not here."""
    options = file.options
    letters = {letter for row in draft.rows for letter in row if letter}
    spelling = Spelling.for_grid(
        letters, options.language, options.accents or "auto", digits=draft.digits
    )
    typed = with_separate_lists(draft, file.lists, Report(), strict=False).answers
    return [word for word in dict.fromkeys(cut_into_entries(typed, spelling).words) if word]
