"""Finding the positions that an answer key prints, as in "CAT E @ (1, 9)"."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import regex

from wordsearch.core.grid import Direction
from wordsearch.core.keys import KeyPosition
from wordsearch.formats.geometry import Text
from wordsearch.formats.lists.vocabulary import GLANCE

_LONGEST_LINE = 50_000  # characters

_COMPASS = {"up": "N", "down": "S", "right": "E", "left": "W"}
_COMPASS |= {"north": "N", "south": "S", "east": "E", "west": "W"}
_IN_WORDS = (
    r"(?i:(?:up|down|north|south)(?:(?:-| and | )?(?:right|left|east|west))?|right|left|east|west)"
)
_DIRECTION = rf"\b(?P<direction>[NS][EW]?|[EW]|{_IN_WORDS})\b"
_NUMBER = r"(?:(?i:row|col(?:umn)?)\s*+)?\b(?P<number>\d{1,4})\b"
_CELL = rf"[(\[]?\s?{_NUMBER}\s?,\s*+{_NUMBER}(?:\s?[)\]])?"
# Such as "E @ (1, 9)", "(1,9,SE)", "0,0 to 0,2 E" or "row 1, column 9, down".
_POSITION = regex.compile(
    rf"(?:{_DIRECTION}\s++@\s++)?{_CELL}(?:\s?(?:->|[-–→]|to)?\s?{_CELL})?"
    rf"(?:,? *+{_DIRECTION}(?![ -]*+(?:[\w(\[]|@))[)\]]?)?"
)
_LAST_WORD = regex.compile(r"(?r)\p{L}[^\n\t,;:()*\d]*")


def has_position(phrase: Text) -> bool:
    return "," in phrase.text and bool(_POSITION.search(phrase.text, 0, _LONGEST_LINE))


def positions_in(phrases: Sequence[Text]) -> list[KeyPosition]:
    """Each position with the word before it. Lines may break anywhere but inside a word.

    If most begin a line, their words may as well come after them, and none is given.
    """
    texts = [each.text[:_LONGEST_LINE] for each in phrases]
    text, starts = "\n".join(texts), list(accumulate((len(each) + 1 for each in texts), initial=0))
    positions = []
    end = line_starts = 0
    for match in _POSITION.finditer(text) if "," in text else ():
        if word := _LAST_WORD.search(text, max(end, match.start() - GLANCE), match.start()):
            at = bisect_right(starts, match.start()) - 1
            line_starts += word.start() < starts[at]
            position = KeyPosition(
                word[0].strip(" .-–—=\"'"),
                tuple(map(int, match.captures("number"))),
                _direction(match["direction"]) if match["direction"] else None,
                " ".join(match[0].split()),
                phrases[at].place(match.start() - starts[at]),
            )
            positions.append(position)
        end = match.end()
    return positions if 2 * line_starts <= len(positions) else []


def _direction(typed: str) -> Direction:
    words = regex.findall("|".join(_COMPASS), typed.lower())
    return Direction("".join(_COMPASS[word] for word in words) or typed)
