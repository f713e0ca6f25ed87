"""Reading, solving, proofreading, generating and printing word search puzzles.

The names in `__all__` are the whole public Python API; every module is private.

>>> import wordsearch
>>> puzzle = wordsearch.read("WORDSEARCH 4 2 CATS XGOD {CAT, DOG}").puzzle
>>> [f"{each.word} {each.direction}" for each in wordsearch.solve(puzzle)]
['CAT E', 'DOG W']
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wordsearch.errors import (
    CannotExport,
    InvalidPuzzle,
    InvalidRequest,
    TooLarge,
    WordsDoNotFit,
    WordsearchError,
)
from wordsearch.findings import Finding

if TYPE_CHECKING:
    from wordsearch.core.grid import Cell, Direction
    from wordsearch.core.occurrences import Occurrence, Occurrences
    from wordsearch.core.puzzle import Puzzle
    from wordsearch.formats.options import ReadingOptions
    from wordsearch.formats.reader import Reading
    from wordsearch.public.functions import check, export, generate, proofread
    from wordsearch.public.solving import read, solve

__version__ = "1.2.0"
__all__ = [
    "CannotExport",
    "Cell",
    "Direction",
    "Finding",
    "InvalidPuzzle",
    "InvalidRequest",
    "Occurrence",
    "Occurrences",
    "Puzzle",
    "Reading",
    "ReadingOptions",
    "TooLarge",
    "WordsDoNotFit",
    "WordsearchError",
    "check",
    "export",
    "generate",
    "proofread",
    "read",
    "solve",
]

# These load Numba, so they are imported on first use: `wordsearch --help` needs none of them.
_MODULE_OF = {
    **dict.fromkeys(("Cell", "Direction"), "core.grid"),
    **dict.fromkeys(("Occurrence", "Occurrences"), "core.occurrences"),
    "Puzzle": "core.puzzle",
    "ReadingOptions": "formats.options",
    "Reading": "formats.reader",
    **dict.fromkeys(("read", "solve"), "public.solving"),
    **dict.fromkeys(("check", "export", "generate", "proofread"), "public.functions"),
}


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
