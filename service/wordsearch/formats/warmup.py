"""Compiles or loads the kernels that reading and writing use."""

from wordsearch.core.scan import solve
from wordsearch.formats.json_occurrences import occurrences_json
from wordsearch.formats.reader import read


def warm_up() -> None:
    reading = read(b'{"grid": ["CATS"], "words": ["CAT", "cat", "a-t"]}')
    occurrences_json(solve(reading.puzzle))
