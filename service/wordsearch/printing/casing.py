"""The letter case of what is printed.

A puzzle keeps the typed spelling only where more than case differs, so "Ice cream, Cake" arrives
as "Ice cream, CAKE". The labels show how the list was typed, and the other words follow them.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from wordsearch.printing.options import LetterCase
from wordsearch.printing.sheet import Sheet

Casing = Callable[[str, Sheet], str]


def in_case(sheets: Sequence[Sheet], letter_case: LetterCase) -> list[Sheet]:
    """The sheets with their letters and labels as they are to be printed."""
    if letter_case == "lower":
        return [_in_lower_case(sheet) for sheet in sheets]
    casing = _commonest_casing(sheets)
    return [_with_plain_words_in(casing, sheet) for sheet in sheets]


def _upper(word: str, _sheet: Sheet) -> str:
    return word


def _lower(text: str, sheet: Sheet) -> str:
    text = text.replace("I", "ı") if sheet.dotted_i else text
    return text.replace("İ", "i").lower()


def _capitalised(word: str, sheet: Sheet) -> str:
    kept = 2 if word.startswith("IJ") and sheet.language.lower().startswith("nl") else 1
    # The whole word is lowered, because a Greek sigma depends on what comes before it.
    return word[:kept] + _lower(word, sheet)[kept:]


def _commonest_casing(sheets: Sequence[Sheet]) -> Casing:
    votes: Counter[Casing] = Counter(
        _upper if label.isupper() else _lower if label[0].islower() else _capitalised
        for sheet in sheets
        for word, label, _ in sheet.entries
        if label != word and label.lower() != label.upper()
    )
    return votes.most_common(1)[0][0] if votes else _upper


def _with_plain_words_in(casing: Casing, sheet: Sheet) -> Sheet:
    entries = [
        entry._replace(label=casing(entry.word, sheet)) if entry.label == entry.word else entry
        for entry in sheet.entries
    ]
    return replace(sheet, entries=entries)


def _in_lower_case(sheet: Sheet) -> Sheet:
    small = {letter: _lower(letter, sheet) for letter in sheet.letters}
    return replace(
        sheet,
        rows=[[letter and small[letter] for letter in row] for row in sheet.rows],
        entries=[entry._replace(label=_lower(entry.label, sheet)) for entry in sheet.entries],
        message=[
            [slot._replace(text=_lower(slot.text, sheet)) for slot in word]
            for word in sheet.message
        ],
        message_text=_lower(sheet.message_text, sheet),
    )
