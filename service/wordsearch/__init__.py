"""Reading and solving word search puzzles, without the web layer.

The names below are the whole public Python API; every module is private.

>>> import wordsearch
>>> puzzle = wordsearch.read(b"WORDSEARCH 4 2 CATS XGOD {CAT, DOG}").puzzle
>>> [f"{each.word} {each.direction}" for each in wordsearch.solve(puzzle)]
['CAT E', 'DOG W']
"""

from wordsearch.core.grid import Cell, Direction
from wordsearch.core.occurrences import Occurrence, Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.scan import solve
from wordsearch.errors import InvalidPuzzle, TooLarge, WordsearchError
from wordsearch.findings import Finding
from wordsearch.formats.options import ReadingOptions
from wordsearch.formats.reader import Reading, read

__version__ = "1.0.0"
__all__ = [
    "Cell",
    "Direction",
    "Finding",
    "InvalidPuzzle",
    "Occurrence",
    "Occurrences",
    "Puzzle",
    "Reading",
    "ReadingOptions",
    "TooLarge",
    "WordsearchError",
    "read",
    "solve",
]
