"""Choosing one of a file's several puzzles."""

from wordsearch.errors import InvalidPuzzle
from wordsearch.findings import Place, Report
from wordsearch.formats.options import ReadingOptions


def pick_puzzle(count: int, options: ReadingOptions, report: Report) -> int:
    """The index that the caller asked for, or else 0, with a warning if there are more."""
    index = options.puzzle_index
    if index is None and count > 1:
        message = (
            f"The file has {count:,} puzzles, and the first was read; "
            f"puzzle_index picks one, from 0 to {count - 1}."
        )
        report.warnings.add("several_puzzles", message)
    if index is not None and index >= count:
        message = (
            f"There is no puzzle with the index {index}; "
            f"the file has {count:,}, and the first has the index 0."
        )
        raise InvalidPuzzle.at("invalid_value", message, Place(parameter="puzzle_index"))
    return index or 0
