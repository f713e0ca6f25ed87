"""Counts what was right in the reading of a picture, and what was wrong with no warning."""

from collections import Counter

import wordsearch
from tests.pictures.making import rows_of
from tests.pictures.shared import bare

_LIST_DOUBTS = {"doubtful_reading", "list_not_read", "no_word_list"}


def tally(data, rows, words):
    """`rows` is None for a picture that is to be refused."""
    counts = Counter(grids=1, words=len(words)) if rows else Counter(others=1)
    try:
        reading = wordsearch.read(data)
    except wordsearch.InvalidPuzzle:
        return counts + Counter(refused=not rows)
    if not rows:
        return counts
    codes = Counter(each.code for each in reading.warnings)
    has_accents = any(word != bare(word) for word in words)
    entries = set(map(str.upper if has_accents else bare, reading.puzzle.words))
    lost = set(map(bare, set(words) - entries))
    lost -= {bare(each.word or "") for each in reading.warnings}
    read = rows_of(reading)
    counts.update(
        exact=read == rows,
        silent=not _is_warned_of(read, rows, reading.warnings)
        or bool(lost and not codes.keys() & _LIST_DOUBTS),
        cells=sum(map(len, rows)),
        uncertain=codes["uncertain_letter"],
        entries=len(entries),
        read=len(entries & set(words)),
    )
    return counts


def _is_warned_of(read, rows, warnings):
    """Whether each wrong cell has a warning of its own, and a wrong size has one of the edge."""
    if (len(read), len(read[0])) != (len(rows), len(rows[0])):
        return any(each.code == "uncertain_edge" for each in warnings)
    warned = {cell for each in warnings for cell in each.cells}
    cells = [(row, col) for row in range(len(rows)) for col in range(len(rows[0]))]
    return all(read[row][col] == rows[row][col] or (row, col) in warned for row, col in cells)
