"""Gives listed words the accents that they have in the grid, since the line reader loses many."""

from collections.abc import Callable, Iterable, Iterator

import regex

from wordsearch.core.letters import base_of
from wordsearch.core.occurrences import Occurrence
from wordsearch.pictures.cells import Floats
from wordsearch.pictures.chances import Chances
from wordsearch.pictures.word_list import ReadPhrase

_LETTER = regex.compile(r"(\p{L})")
# The chance in its cell from which a letter stays as it was read.
_PLAIN_STAYS, _ACCENT_STAYS = 0.35, 0.1


def with_accents(
    phrase: ReadPhrase, chances: Chances, find: Callable[[str], Iterable[Occurrence]]
) -> ReadPhrase:
    """The phrase as the grid spells it, or unclear if the grid has it with and without an accent.

    `find` must ignore accents.
    """
    if not phrase.is_in_grid:
        return phrase
    entries = phrase.text.split(", ")
    for index, entry in enumerate(entries):
        spellings = set(_spellings(entry, find(entry), chances))
        if len(spellings) == 1:
            entries[index] = spellings.pop()
        elif spellings:
            phrase = phrase._replace(is_unclear=True)
    return phrase._replace(text=", ".join(entries))


def _spellings(entry: str, places: Iterable[Occurrence], chances: Chances) -> Iterator[str]:
    parts = _LETTER.split(entry)
    letters = parts[1::2]
    for place in places:
        if place.length == len(letters):  # a ligature may take two cells
            cells = (chances.table[cell.row, cell.col] for cell in place.cells)
            parts[1::2] = (_as_in(*each, chances) for each in zip(cells, letters, strict=True))
            yield "".join(parts)


def _as_in(cell: Floats, letter: str, chances: Chances) -> str:
    """No accent is taken away, since many grids have none where their lists do."""
    seen, read = chances.letters[cell.argmax()], letter.upper()
    if seen == base_of(seen) or base_of(seen) != base_of(read):
        return letter
    chance = cell[chances.letters.index(read)] if read in chances.letters else 0
    if chance > (_PLAIN_STAYS if read == base_of(read) else _ACCENT_STAYS):
        return letter
    return seen if letter.isupper() else seen.lower()[0]  # İ has two characters in lower case
