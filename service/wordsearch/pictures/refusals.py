"""Tells a word search from other things that have letters or digits in rows and columns."""

import cv2
import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.errors import InvalidPuzzle
from wordsearch.pictures.chances import Chances
from wordsearch.pictures.lattice import Integers
from wordsearch.pictures.seen import SeenGrid

NO_GRID = (
    "No grid of letters was found in the picture; expected a word search, and no crossword or "
    "sudoku. Take it from above, in even light, with the whole grid filling most of the picture."
)

_FOREIGN_SHARE = 0.3
_NARROW_GAP_SHARE = 0.07  # per letter; a shape has fewer, and a crossword about twice as many


def unreadable(advice: str) -> InvalidPuzzle:
    return InvalidPuzzle.at("unreadable_picture", advice)


def check_is_word_search(grid: SeenGrid, chances: Chances) -> None:
    """Raises InvalidPuzzle, which says what the picture seems to show."""
    if grid.outputs.foreign.mean() > _FOREIGN_SHARE:
        raise unreadable(
            "The grid's letters are not of a script that can be read from a picture; "
            "expected Latin, Greek or Cyrillic letters, or digits. Type the grid instead."
        )
    if other := _what_else(grid, chances):
        raise unreadable(f"The picture seems to show {other}; expected a word search.")


def _what_else(grid: SeenGrid, chances: Chances) -> str | None:
    filled, letters = chances.filled, chances.table.argmax(axis=2)
    if chances.script == "digits" and _is_sudoku(letters, filled):
        return "a sudoku, since no row or column has a digit twice"
    if grid.narrow_gaps > max(4, _NARROW_GAP_SHARE * filled.sum()) or _is_thin(filled):
        return "a crossword or a table, since there are many gaps between its letters"
    if len(set(letters[filled])) > max(17, 0.85 * filled.sum()):
        return "an alphabet or a keyboard, since hardly a letter comes twice"
    return None


def _is_sudoku(digits: Integers, filled: Mask) -> bool:
    lines = [*zip(digits, filled, strict=True), *zip(digits.T, filled.T, strict=True)]
    has_no_repeat = [len(set(line[given])) == given.sum() for line, given in lines]
    return bool(max(filled.shape) > 5 and np.mean(has_no_repeat) > 0.8)


def _is_thin(filled: Mask) -> bool:
    """Whether most letters stand in no full block of three by three, or are too few for a shape."""
    block = np.ones((3, 3), np.uint8)
    in_blocks = cv2.morphologyEx(np.pad(filled, 1).astype(np.uint8), cv2.MORPH_OPEN, block)
    return bool(in_blocks.sum() < 0.4 * filled.sum() or filled.sum() < min(20, filled.size))
