"""Opening stored puzzles.

A puzzle's content never changes, so it is loaded and solved once and then cached. Whether it still
exists, and whose it is, is asked of the database every time.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from wordsearch.application import lanes
from wordsearch.application.services import Services
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Conflict, Forbidden, NotFound
from wordsearch.findings import quoted
from wordsearch.game.board import Board
from wordsearch.storage import puzzles, sample
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.toolkit.solving import Question, Solved, answer


def find(services: Services, owner: str, puzzle_id: str) -> PuzzleRecord:
    if puzzle_id == sample.ID:
        return sample.record(owner)
    with services.reading() as connection:
        record = puzzles.find(connection, owner, puzzle_id)
    if record is None:
        raise not_found(puzzle_id)
    return record


def load(services: Services, owner: str, puzzle_id: str) -> Puzzle | None:
    if puzzle_id == sample.ID:
        return sample.puzzle()
    with services.reading() as connection:
        return puzzles.load(connection, owner, puzzle_id)


def solved(services: Services, record: PuzzleRecord, question: Question | None = None) -> Solved:
    """The puzzle with its occurrences. The request is then in the lane for work on it."""
    key = ("puzzle", record.id)
    cached: Solved | None = services.cache.get(key)
    puzzle = cached.puzzle if cached else load(services, record.owner, record.id)
    if puzzle is None:
        raise not_found(record.id)
    services.lanes.enter_for_puzzle(puzzle, question)
    return cached or services.cache.get_or_make(key, lambda: Solved.of(puzzle))


def board_of(services: Services, owner: str, puzzle_id: str) -> Board:
    """The board of a puzzle that a game or link refers to. A cached one is not checked again.

    So it takes no lane, and guesses on a large puzzle never queue behind heavy work.
    """
    key = ("board", puzzle_id)
    cached: Board | None = services.cache.get(key)
    if cached:
        return cached
    opened = solved(services, find(services, owner, puzzle_id))
    return services.cache.get_or_make(key, lambda: Board.of(opened.puzzle, opened.found))


def query(services: Services, owner: str, puzzle_id: str, question: Question) -> bytes:
    """The solution as JSON."""
    opened = solved(services, find(services, owner, puzzle_id), question)
    return answer(services.toolkit, opened, question).json()


def query_at_once(
    services: Services, owner: str, puzzle_id: str, question: Question
) -> bytes | None:
    """The same, if the puzzle is small and cached, and the database answers at once. Else None."""
    cached: Solved | None = services.cache.get(("puzzle", puzzle_id))
    if (
        cached
        and lanes.is_quick_query(cached, question)
        and services.database.read_at_once(puzzles.EXISTS, id=puzzle_id, owner=owner)
    ):
        return answer(services.toolkit, cached, question).json()
    return None


@contextmanager
def changing_catalogue(services: Services, owner: str) -> Iterator[Connection]:
    """A transaction in which nobody else corrects or deletes the owner's puzzles, sets or links."""
    with services.writing(("catalogue", owner)) as connection:
        puzzles.lock_catalogue(connection, owner)
        yield connection


def lock(connection: Connection, owner: str, puzzle_id: str) -> PuzzleRecord:
    """The record of a puzzle that nobody else can change until this transaction ends."""
    if puzzle_id == sample.ID:
        raise Forbidden("The sample puzzle is read-only.")
    record = puzzles.find(connection, owner, puzzle_id, to_edit=True)
    if record is None:
        raise not_found(puzzle_id)
    return record


def check_not_replaced(record: PuzzleRecord) -> None:
    if record.replaced_by:
        raise Conflict(f"This puzzle has been replaced; use the puzzle {record.replaced_by}.")


def forget(services: Services, puzzle_id: str) -> None:
    """Free the memory that a deleted puzzle takes in this process."""
    for made_from_it in ("puzzle", "board"):
        services.cache.take((made_from_it, puzzle_id))


def not_found(puzzle_id: str) -> NotFound:
    return NotFound.at("no_such_puzzle", f"There is no puzzle with the id {quoted(puzzle_id)}.")
