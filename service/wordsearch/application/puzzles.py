"""Keeping puzzles. They never change, so what is opened and solved once can be cached."""

from collections.abc import Callable
from dataclasses import replace

from wordsearch.application.lanes import Lane, Result
from wordsearch.application.services import Services
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Conflict, Forbidden, NotFound
from wordsearch.findings import quoted
from wordsearch.storage import puzzles, sample
from wordsearch.storage.paging import Paging
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import new_id, now
from wordsearch.toolkit.solving import Solved

sample_text = sample.text

_SMALL_CELLS, _SMALL_WORDS = 2500, 500


def store(
    services: Services, owner: str, puzzle: Puzzle, file_format: str, reference: str | None
) -> tuple[PuzzleRecord, bool]:
    """The puzzle's record, and whether it is new: a reference makes storing safe to repeat."""
    record = PuzzleRecord.of(puzzle, new_id(), owner, now(), file_format)
    record = replace(record, reference=reference)
    with services.database.writing() as connection:
        if puzzles.add(connection, record, puzzle):
            return record, True
        earlier, _ = puzzles.listed(connection, owner, Paging(limit=1), reference)
    if earlier and open_solved(services, earlier[0]).puzzle == puzzle:
        return earlier[0], False
    raise Conflict(f"The reference {quoted(reference or '')} names another puzzle.")


def find(services: Services, owner: str, puzzle_id: str) -> PuzzleRecord:
    if puzzle_id == sample.ID:
        return sample.record(owner)
    with services.database.reading() as connection:
        record = puzzles.find(connection, owner, puzzle_id)
    if record is None:
        raise _not_found(puzzle_id)
    return record


def open_solved(services: Services, record: PuzzleRecord) -> Solved:
    """The puzzle that `find` found, with its occurrences."""

    def load() -> Solved:
        if record.id == sample.ID:
            return Solved.of(sample.puzzle())
        with services.database.reading() as connection:
            puzzle = puzzles.load(connection, record.owner, record.id)
        if puzzle is None:
            raise _not_found(record.id)
        return Solved.of(puzzle)

    return services.cache.get_or_make(("puzzle", record.id), load)


async def with_puzzle(
    services: Services,
    owner: str,
    puzzle_id: str,
    work: Callable[[PuzzleRecord, Solved], Result],
    *,
    heavy: bool = False,
) -> Result:
    """Do work on a stored puzzle: in the heavy lane if the work or the puzzle calls for it."""
    record = await services.pool.storage(find, services, owner, puzzle_id)
    by_size = lane_for(services, record.width * record.height, record.word_count)
    lane = services.pool.heavy if heavy else by_size
    return await lane(lambda: work(record, open_solved(services, record)))


def lane_for(services: Services, cells: int, words: int) -> Lane:
    """Where to store or open a puzzle of this size."""
    small = cells <= _SMALL_CELLS and words <= _SMALL_WORDS
    return services.pool.storage if small else services.pool.heavy


def listed(
    services: Services, owner: str, paging: Paging, reference: str | None
) -> tuple[list[PuzzleRecord], str | None]:
    with services.database.reading() as connection:
        return puzzles.listed(connection, owner, paging, reference)


def delete(services: Services, owner: str, puzzle_id: str) -> None:
    if puzzle_id == sample.ID:
        raise Forbidden("The sample puzzle is read-only.")
    with services.database.writing() as connection:
        if not puzzles.delete(connection, owner, puzzle_id):
            raise _not_found(puzzle_id)
    for made_from_it in ("puzzle", "board"):
        services.cache.take((made_from_it, puzzle_id))


def _not_found(puzzle_id: str) -> NotFound:
    return NotFound(f"There is no puzzle with the id {quoted(puzzle_id)}.")
