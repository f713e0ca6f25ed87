"""Reads a line letter by letter with the letter model, which knows Greek better than PP-OCR does.

It fails where letters touch, so it is a second opinion and no line reader by itself.
"""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from wordsearch.core.alphabet import Mask
from wordsearch.pictures.alphabets import ALPHABETS
from wordsearch.pictures.cells import LETTER_HEIGHT, Frames, Pixels, gray_of
from wordsearch.pictures.lattice import Integers
from wordsearch.pictures.letters import classify
from wordsearch.pictures.lines import ReadLine
from wordsearch.pictures.strips import gaps_in

_GREEK = [each for each in ALPHABETS if each.script == "greek"]
_INK_LEVELS = (75, 120, 170)
_USUAL_WIDTH = 0.82  # of a letter, in its heights
_SPACE = 0.6  # the narrowest, in heights of a letter


def spelled_out(line: ReadLine) -> Iterator[ReadLine]:
    """The same line, spelled from its patches of ink; then with each wide patch as several letters.

    Thin letters break up and bold ones join, so the ink is taken at several strengths.
    """
    gray = gray_of(line.pixels)
    gray = ~gray if np.median(gray) < gray.mean() else gray
    for boxes in (_letter_boxes(gray < level) for level in _INK_LEVELS):
        if len(boxes) < 2:
            continue
        height = float(np.percentile(boxes[:, 3] - boxes[:, 1], 75))
        yield _spelled(line, gray, boxes, height)
        parts = [_cut_up(box, _USUAL_WIDTH * height * line.stretch) for box in boxes]
        if max(map(len, parts)) > 1:
            yield _spelled(line, gray, np.concatenate(parts), height)


def _cut_up(box: Integers, letter_width: float) -> Integers:
    """The boxes of as many letters as have room in a patch."""
    left, top, right, bottom = box
    cuts = np.linspace(left, right, 1 + max(1, round((right - left) / letter_width))).astype(int)
    return np.array([(begin, top, end, bottom) for begin, end in pairwise(cuts)])


def _spelled(line: ReadLine, gray: Pixels, boxes: Integers, height: float) -> ReadLine:
    """Each letter stands at the step in which its middle lies."""
    chances = np.zeros_like(line.chances)
    chances[:, 0] = 1
    left, top, right, bottom = boxes.T
    centres = (np.column_stack([left + right - 1, top + bottom - 1]) / 2).astype(np.float32)
    axes = np.diag(np.array([line.stretch, 1], np.float32)) * height / LETTER_HEIGHT
    outputs = classify(Frames(centres, np.tile(axes, (len(boxes), 1, 1))).cut(gray))
    alphabet = max(_GREEK, key=lambda each: outputs.of(each).sum())
    bare = [unicodedata.normalize("NFD", each)[0].replace("ς", "σ") for each in alphabet.characters]

    steps = (centres[:, 0] * len(chances) / gray.shape[1]).astype(int)
    chances[steps] = outputs.of(alphabet) @ np.equal.outer(bare, line.characters)
    chances[steps, 0] = outputs.empty
    is_gap = gaps_in(line.pixels)
    for after in np.flatnonzero(left[1:] - right[:-1] > _SPACE * height * line.stretch):
        if is_gap[right[after] : left[after + 1]].any():  # else a faint letter is missing there
            chances[(steps[after] + steps[after + 1]) // 2] = np.equal(line.characters, " ")
    return line._replace(chances=chances)


def _letter_boxes(ink: Mask) -> Integers:
    """The left, top, right and bottom of each letter. Parts that stand over one another are one."""
    parts = cv2.connectedComponentsWithStats(ink.astype(np.uint8), connectivity=4)[2][1:]
    boxes: list[list[int]] = []
    for left, top, width, height, _ in sorted(parts.tolist()):
        if not 0.15 < (top + height / 2) / len(ink) < 0.85:
            continue  # it belongs to another line
        box = [left, top, left + width, top + height]
        if boxes and boxes[-1][2] - left > min(width, boxes[-1][2] - boxes[-1][0]) / 2:
            last = boxes.pop()
            box = [last[0], min(last[1], top), max(last[2], box[2]), max(last[3], box[3])]
        boxes.append(box)
    return np.array(boxes)
