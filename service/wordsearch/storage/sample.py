"""The built-in puzzle with the id `sample`, which every owner can read and nobody can change.

It is a file in the package and has no row, so it works without a database too. A link or game on
it has NULL where the id of its puzzle's row would be.
"""

from datetime import UTC, datetime
from functools import cache
from importlib.resources import files

from wordsearch.core.puzzle import Puzzle
from wordsearch.formats.reader import read
from wordsearch.storage.puzzles import PuzzleRecord

ID = "sample"
_CREATED_AT = datetime(2026, 1, 1, tzinfo=UTC)


def text() -> str:
    return (files("wordsearch") / "samples/compass.txt").read_text(encoding="utf-8")


@cache
def puzzle() -> Puzzle:
    return read(text().encode()).puzzle


def record(owner: str) -> PuzzleRecord:
    return PuzzleRecord.of(puzzle(), ID, owner, _CREATED_AT, "text")


def to_foreign_key(puzzle_id: str) -> str | None:
    return None if puzzle_id == ID else puzzle_id


def from_foreign_key(stored: str | None) -> str:
    return ID if stored is None else stored
