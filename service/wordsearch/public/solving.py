"""Reading and solving. They stand apart so that a program that needs no more starts quickly."""

from wordsearch.core import scan
from wordsearch.core.occurrences import Occurrences
from wordsearch.core.puzzle import Puzzle
from wordsearch.formats.options import DEFAULT_OPTIONS, ReadingOptions
from wordsearch.formats.reader import Reading, largest_file, read_files
from wordsearch.public.arguments import (
    FileOrText,
    WordsOrFile,
    checked_puzzle,
    shared_files,
    with_file,
)


def read(
    data: FileOrText, options: ReadingOptions = DEFAULT_OPTIONS, words: WordsOrFile | None = None
) -> Reading:
    """The puzzle in a file of any format, with the separate list `words` after its own answers.

    A `str` is the puzzle's text, never a file's name. Raises InvalidPuzzle or TooLarge, and
    InvalidRequest for a bad argument.
    """
    shared = shared_files(options, words)
    return read_files(with_file(shared, data, largest_file(shared.options)))


def solve(puzzle: Puzzle) -> Occurrences:
    """Every occurrence of every answer: by the word's place in the list, start and direction."""
    return scan.solve(checked_puzzle(puzzle))
