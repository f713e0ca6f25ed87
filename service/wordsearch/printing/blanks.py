"""The blanks for a hidden message: one for each letter, grouped into words, between its signs."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordsearch.printing.flow import LEADING, Flow
from wordsearch.printing.headings import Headings
from wordsearch.printing.marks import DARK, Mark, Rule, TextMark, TextStyle
from wordsearch.printing.sheet import Sheet, Slot
from wordsearch.printing.typesetter import RIGHT_TO_LEFT_MARK, reads_right_to_left

# All in ems
_PITCH, _NARROWEST_PITCH = 1.5, 1.1
_BETWEEN_BLANKS = 0.28
_BETWEEN_WORDS = 1.2
_WIDEST_SIGNS = 6
_ROW = 2.0


class _Piece(NamedTuple):
    slot: Slot
    width: float  # in ems, with the space around it


_WORD_GAP = _Piece(Slot("", given=True), _BETWEEN_WORDS)


def add_blanks(flow: Flow, sheet: Sheet, headings: Headings, size: float, *, solved: bool) -> None:
    """The blanks run in the direction of the message's script. An answer page fills them in."""
    message, style = sheet.message, TextStyle(sheet.language)
    how = headings.from_the_right if message.from_the_right else headings.from_the_left
    instruction = flow.wrap(how, size, headings.plain) if how and not solved else []
    flow.make_room(((1 + len(instruction)) * LEADING + _ROW) * size)
    if headings.hidden_message:
        flow.line(headings.hidden_message, size, headings.bold, DARK)
    for line in instruction:
        flow.line(line, size, headings.plain, DARK)

    ems = flow.width / size
    # Blanks get narrower before a long word is broken over two rows.
    pitch = min(_PITCH, max(_NARROWEST_PITCH, (ems - 0.01) / max(map(len, message.words))))

    def piece(slot: Slot) -> _Piece:
        if not slot.given:
            return _Piece(slot, pitch)
        signs = min(flow.typesetter.width(slot.text, style), _WIDEST_SIGNS)
        return _Piece(slot, signs + _BETWEEN_BLANKS)

    right_to_left = reads_right_to_left(message.text)
    for row in _rows(([*map(piece, word)] for word in message.words), ems):
        flow.make_room(_ROW * size)
        flow.add(_row_marks(flow, row, size, style, right_to_left, solved), _ROW * size)


def _rows(words: Iterable[list[_Piece]], ems: float) -> Iterator[list[_Piece]]:
    """A word is broken only if it is longer than a whole row."""
    row: list[_Piece] = []
    for word in words:
        if row and _width([*row, _WORD_GAP, *word]) > ems:
            yield row
            row = []
        elif row:
            row.append(_WORD_GAP)
        for piece in word:
            if _width(row) + piece.width > ems:
                yield row
                row = []
            row.append(piece)
    yield row


def _width(pieces: Iterable[_Piece]) -> float:
    return sum(piece.width for piece in pieces)


def _row_marks(
    flow: Flow, row: list[_Piece], size: float, style: TextStyle, right_to_left: bool, solved: bool
) -> Iterator[Mark]:
    y = flow.y + (_ROW - 0.2) * size
    offset = (flow.width - _width(row) * size) / 2
    for (text, given), width in row:
        x = flow.across(offset + width * size / 2, right_to_left)
        offset += width * size
        length = (width - _BETWEEN_BLANKS) * size
        if not given:
            yield Rule(x - length / 2, y, length, 0.8)
        if given and right_to_left and (len(text) > 1 or any(map(unicodedata.mirrored, text))):
            text = RIGHT_TO_LEFT_MARK + text
        if text and (given or solved) and (ems := flow.typesetter.width(text, style)):
            yield TextMark(text, x, y - 0.3 * size, min(size, length / ems), style, "centre")
