"""From a puzzle to a file that reads back with the same grid and words."""

import codecs
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import numpy as np
import orjson

from wordsearch.core.alphabet import Alphabet, Mask, decode
from wordsearch.core.draft import BLANK
from wordsearch.core.entries import TypedWords, cut_into_entries
from wordsearch.core.graphemes import graphemes
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import CannotExport
from wordsearch.findings import Finding, Findings, quoted
from wordsearch.formats.exact.json import puzzle_object
from wordsearch.formats.exact.legacy import MAX_LEGACY_AXIS

FileFormat = Literal["text", "legacy", "json", "csv"]


def write(puzzle: Puzzle, to: FileFormat) -> bytes:
    """The file's bytes. Raises CannotExport for what the format can't hold."""
    return _WRITERS[to](puzzle)


def _text(puzzle: Puzzle) -> bytes:
    """Without the title, so that the desktop program reads every puzzle that it can hold."""
    rows = _rows(puzzle)
    gap = "" if all(map(_stay_apart, rows)) else " "
    lines = (
        f"WORDSEARCH {puzzle.grid.width} {puzzle.grid.height}",
        *map(gap.join, rows),
        f"{{{_words(puzzle, ', ')}}}\n",
    )
    return "\n".join(lines).encode()


def _legacy(puzzle: Puzzle) -> bytes:
    if faults := _legacy_faults(puzzle):
        raise CannotExport.of(faults.listed())
    cells = decode(puzzle.grid.codes.ravel(), puzzle.grid.alphabet, BLANK)
    size = bytes((puzzle.grid.width, puzzle.grid.height))
    return size + f"{cells}{{{_words(puzzle, ',')}}}".encode()


def _json(puzzle: Puzzle) -> bytes:
    return orjson.dumps(puzzle_object(puzzle), option=orjson.OPT_APPEND_NEWLINE)


def _csv(puzzle: Puzzle) -> bytes:
    """A layout of `plain` that leaves no doubt: it has a size line and a heading.

    No field can begin a formula: the title follows a prefix, and all else is letters.
    """
    title = '"Title: {}"'.format(puzzle.title.replace('"', '""')) if puzzle.title else None
    lines = (
        *([title] if title else []),
        f"Size: {puzzle.grid.width} x {puzzle.grid.height}",
        *map(",".join, _rows(puzzle)),
        "",
        "Words:",
        _words(puzzle, "\r\n"),
    )
    # Without a byte order mark, Excel does not take the file for UTF-8.
    return codecs.BOM_UTF8 + "\r\n".join(lines).rstrip().encode() + b"\r\n"


_WRITERS: dict[FileFormat, Callable[[Puzzle], bytes]] = {
    "text": _text,
    "legacy": _legacy,
    "json": _json,
    "csv": _csv,
}


def _rows(puzzle: Puzzle) -> list[list[str]]:
    return [[cell or BLANK for cell in row] for row in puzzle.grid.rows()]


def _stay_apart(cells: Sequence[str]) -> bool:
    """Whether these cells, written without gaps, are cut into the same ones again."""
    return list(graphemes("".join(cells))) == cells


def _words(puzzle: Puzzle, separator: str) -> str:
    words = puzzle.words
    text = decode(words.codes, words.alphabet, separator).removesuffix(separator)
    if not text.isascii():
        again = cut_into_entries(TypedWords(text, separators=","), puzzle.spelling).words
        if not np.array_equal(again.starts, words.starts):
            message = "Two letters of an answer would merge into one; expected letters that don't."
            raise CannotExport.at("invalid_letter", message)
    return text


def _legacy_faults(puzzle: Puzzle) -> Findings:
    faults = Findings()
    grid, words = puzzle.grid, puzzle.words
    if max(grid.width, grid.height) > MAX_LEGACY_AXIS:
        message = (
            f"The grid is {grid.width:,} wide and {grid.height:,} high; "
            f"a legacy file holds at most {MAX_LEGACY_AXIS} cells along each axis."
        )
        faults.add("bad_dimensions", message)

    cells = np.argwhere(_beyond_a_to_z(grid.alphabet)[grid.codes])
    faults.extend(_unfit_cells(puzzle, cells), len(cells))
    letters = np.flatnonzero(_beyond_a_to_z(words.alphabet)[words.codes])
    unfit = np.unique(np.searchsorted(words.starts, letters, side="right") - 1)
    faults.extend((_unfit(words[index], word=words[index]) for index in unfit), len(unfit))
    return faults


def _beyond_a_to_z(alphabet: Alphabet) -> Mask:
    return np.array([False, *(not (each.isascii() and each.isalpha()) for each in alphabet[1:])])


def _unfit_cells(puzzle: Puzzle, cells: np.ndarray) -> Iterable[Finding]:
    for row, col in cells:
        cell = (int(row), int(col))
        yield _unfit(puzzle.grid[cell] or "", cells=(cell,))


def _unfit(text: str, word: str | None = None, cells: tuple[tuple[int, int], ...] = ()) -> Finding:
    message = f"{quoted(text)} can't be written to a legacy file; expected only the letters A to Z."
    return Finding("invalid_letter", message, word=word, cells=cells)
