"""Whether a file was read right, and if not, whether the caller was told."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import wordsearch

_DOUBTS = {"no_word_list", "doubtful_reading", "uncertain_edge", "ignored_line", "list_not_read"}
_DOUBTS |= {"uncertain_letter", "guessed_word", "empty_cell", "several_grids", "pictures_skipped"}


class Verdict(StrEnum):
    RIGHT = "right"
    NEEDLESS_WARNING = "right, with a needless warning"
    WARNED = "wrong with a warning"
    REFUSED = "refused"
    SILENT = "silently wrong"

    @property
    def is_right(self):
        return self in (Verdict.RIGHT, Verdict.NEEDLESS_WARNING)


class Truth(NamedTuple):
    """A puzzle without accents, the order of its list, or blank rows and columns around it."""

    rows: tuple[str, ...]
    words: frozenset[str]

    @classmethod
    def of(cls, rows, words):
        rows = ["".join(_bare(cell or "") or "." for cell in row) for row in rows]
        for _ in range(2):
            filled = [at for at, row in enumerate(rows) if row.strip(".")]
            rows = list(map("".join, zip(*rows[filled[0] : filled[-1] + 1], strict=True)))
        return cls(tuple(rows), frozenset(map(_bare, words)))


@dataclass(frozen=True)
class Case:
    name: str
    data: bytes
    puzzles: list[Truth]  # none for a file that is to be refused
    has_more_puzzles: bool = False  # than are known


def _bare(text):
    return "".join(
        filter(str.isalnum, unicodedata.normalize("NFD", text.upper().replace("Œ", "OE")))
    )


def verdict_on(case):
    """The worst verdict on any of the file's puzzles."""
    indices = range(max(len(case.puzzles), 1))
    return max((_verdict_on_puzzle(case, index) for index in indices), key=list(Verdict).index)


def _verdict_on_puzzle(case, index):
    try:
        reading = wordsearch.read(case.data, wordsearch.ReadingOptions(puzzle_index=index))
    except wordsearch.WordsearchError:
        if index and _count(case) <= index:  # nobody asks for a puzzle that was not counted
            return _verdict_on_puzzle(case, 0)
        return Verdict.REFUSED if case.puzzles else Verdict.RIGHT
    read = Truth.of(reading.puzzle.grid.rows(), reading.puzzle.words)
    is_counted = reading.puzzle_count == len(case.puzzles) or case.has_more_puzzles
    doubts = {each.code for each in reading.warnings if _is_doubt(each, reading.format)}
    if case.puzzles[index : index + 1] != [read] or not is_counted:
        return Verdict.WARNED if doubts else Verdict.SILENT
    needed = set() if read.words else {"no_word_list", "list_not_read"}
    needed |= {"empty_cell"} if "." in "".join(read.rows) else set()
    return Verdict.NEEDLESS_WARNING if doubts - needed else Verdict.RIGHT


def _count(case):
    try:
        return wordsearch.read(case.data).puzzle_count
    except wordsearch.WordsearchError:
        return len(case.puzzles)


def _is_doubt(warning, file_format):
    """A typed file has a notice for every unused line. It is a doubt only if it names a word."""
    is_notice = (file_format, warning.code, warning.word) == ("plain", "ignored_line", None)
    return warning.code in _DOUBTS and not is_notice
