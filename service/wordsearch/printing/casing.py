"""The letter case of what is printed.

A puzzle has a label only where more than case differs, so "NASA, Mars, black hole" arrives as
"NASA, MARS, black hole". The typed case of the first two can't be guessed, so such a list is
printed in capitals throughout. A list is printed as typed when its labels say how that was.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import regex

from wordsearch.core.graphemes import graphemes
from wordsearch.core.letters import Spelling
from wordsearch.printing.options import LetterCase
from wordsearch.printing.sheet import Sheet, letters_of

_GREEK = regex.compile(r"\p{Greek}")


def has_typed_case(words: Sequence[str], labels: Mapping[str, str]) -> bool:
    """Whether every word has a label, or the caller has given labels only to keep their case."""
    return all(word in labels or word == word.lower() for word in words) or any(
        label != word and len(label) == len(word) and label.upper() == word
        for word, label in labels.items()
    )


def in_capitals(label: str, word: str, spelling: Spelling) -> str:
    """A label in capitals. One that is not a spelling of its word, such as a translation, stays."""
    if label == label.upper():
        return label
    capitals, spelled = "", ""
    for typed in graphemes(label):
        letter = spelling.letter(typed)
        in_grid = "".join(spelling.in_answer(letter)) if letter else ""
        spelled += in_grid
        if not letter or (typed == typed.upper() and not _GREEK.match(typed)):
            capitals += typed
        elif _GREEK.match(typed) or len(typed.upper()) > len(typed):
            capitals += in_grid  # Greek capitals lose their accents, and ß becomes SS
        else:
            capitals += letter.upper
    return capitals if spelled == word else label


def in_case(sheets: Sequence[Sheet], letter_case: LetterCase) -> list[Sheet]:
    """The sheets with their letters and labels as they are to be printed, all alike."""
    if letter_case == "lower":
        return [_in_lower_case(sheet) for sheet in sheets]
    if all(sheet.has_typed_case for sheet in sheets):
        return list(sheets)
    return [
        replace(sheet, entries=[entry._replace(label=entry.capitals) for entry in sheet.entries])
        for sheet in sheets
    ]


def _in_lower_case(sheet: Sheet) -> Sheet:
    """Titles and clues are sentences, and keep their case."""

    def lower(text: str) -> str:
        text = text.replace("I", "ı") if sheet.dotted_i else text
        return text.replace("İ", "i").lower()

    small = {letter: lower(letter) for letter in letters_of(sheet.rows)}
    words = (
        [slot._replace(text=lower(slot.text)) for slot in word] for word in sheet.message.words
    )
    return replace(
        sheet,
        rows=[[letter and small[letter] for letter in row] for row in sheet.rows],
        entries=[entry._replace(label=lower(entry.label)) for entry in sheet.entries],
        message=sheet.message._replace(text=lower(sheet.message.text), words=tuple(words)),
    )
