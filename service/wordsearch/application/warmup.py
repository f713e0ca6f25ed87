"""Compiling, or loading, every kernel before the first request needs it."""

from functools import cache

from wordsearch.core.proofreading import proofread
from wordsearch.core.scan import solve
from wordsearch.formats.reader import read
from wordsearch.formats.writing.occurrences import occurrences_json
from wordsearch.generator import warmup as generator
from wordsearch.kernel import mark_new_code
from wordsearch.rover import warmup as rover

# Between them they have ASCII and other letters, and words that are repeated, nested and misspelt.
_PUZZLES = (
    '{"grid": ["CATS"], "words": ["CAT", "cat", "a-t"]}',
    '{"grid": ["CAFÉ"], "words": ["CAF", "CAFÉ", "CAPÉ"]}',
)


@cache
def warm_up() -> None:
    for text in _PUZZLES:
        puzzle = read(text.encode()).puzzle
        found = solve(puzzle)
        proofread(puzzle, found, offensive=None)
        occurrences_json(found)
    generator.warm_up()
    rover.warm_up()
    mark_new_code()  # now, since other processes start before this one ends
