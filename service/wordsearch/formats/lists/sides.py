"""Which side of a dash, a colon or a bracket has a line's entries, and which a clue or a label."""

import re
from collections import Counter
from collections.abc import Sequence

from wordsearch.formats.geometry import Text
from wordsearch.formats.lists import vocabulary
from wordsearch.formats.lists.entries import (
    ENTRIES_TRIED,
    FIELD,
    Found,
    ListLine,
    is_bulk,
    parts_of,
    with_breaks_for,
)
from wordsearch.formats.lists.probe import is_telling

_DASH = re.compile(" [-–—] ")


def as_one_entry(line: ListLine) -> str:
    """Both sides of a sign as one entry, for a name such as "Spider - Man"."""
    sides = (*line.entries, *line.after_sign)
    return f"{sides[0].text} - {sides[1].text}" if line.after_sign and len(sides) == 2 else ""


def choose_sides(lines: Sequence[ListLine], found: Found) -> None:
    """The entries are on the side of the sign that the grid has, or else as in most lines."""
    leads = [_share(line.after_sign, found) - _share(line.entries, found) for line in lines]
    usual = Counter[str]()
    for line, lead in zip(lines, leads, strict=True):
        usual[line.sign] += round(lead)
    dashed = [line for line in lines if line.sign in "-–—"]
    chains = set(filter(_is_chain, dashed))
    if 2 * len(chains) <= len(dashed):  # among words with clues, it is a clue with a dash
        chains.clear()

    def is_dashed_list(line: ListLine, lead: float) -> bool:
        return line in chains or lead < 0.5 < _share(_after_dashes(line), found)

    for line, lead in zip(lines, leads, strict=True):
        before, after = line.entries, line.after_sign
        is_clear = abs(lead) >= (1 if lead * usual[line.sign] < 0 else 0.5)
        is_short = all(len(each.text.split()) <= 2 for each in after)
        is_word = line.label.islower() and line.label.isalpha() and lead <= 0  # key: opens doors
        is_label = line.sign == ":" and (
            not after
            or (vocabulary.is_heading(line.label) and not is_word)
            or (is_short and len(after) > 1 and lead >= 0 and usual[":"] >= 0)
        )
        if as_one_entry(line) in found:
            line.entries, line.clues, line.sign = [before[0].part(0, as_one_entry(line))], [], ""
        elif line.sign in "-–—" and usual[line.sign] > -2 and is_dashed_list(line, lead):
            line.entries += _after_dashes(line)
            line.clues, line.sign = [], ""
        elif is_label or (lead if is_clear else usual[line.sign] - 1) > 0:
            line.entries, line.clues = after, []


def _is_chain(line: ListLine) -> bool:
    """True for "cat - dog - owl", but not for "bat - a mammal - it flies"."""
    parts = [each.text for each in _after_dashes(line)]
    are_words = all(len(p.split()) <= 2 and not vocabulary.START_OF_A_CLUE.match(p) for p in parts)
    return are_words and len(parts) > len(line.after_sign)


def _after_dashes(line: ListLine) -> list[Text]:
    dashless = (each.part(0, with_breaks_for(_DASH, each.text)) for each in line.after_sign)
    return [part for each in dashless for part in parts_of(each, FIELD, ENTRIES_TRIED)]


def _share(entries: Sequence[Text], found: Found) -> float:
    """The share of their letters that is in the grid, whole or word by word."""
    texts = [each.text for each in entries if not is_bulk(each)]
    words = [word for text in texts for word in ([text] if text in found else text.split())]
    in_grid = sum(len(word) for word in words if word in found and is_telling(word))
    return in_grid / max(sum(map(len, words)), 1)
