"""Opening stored puzzles.

A puzzle's content never changes, so it is loaded and solved once and then cached. Whether it still
exists, and whose it is, is asked of the database every time.
"""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from wordsearch.application.lanes import Lane, Result
from wordsearch.application.services import Services
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Conflict, Forbidden, NotFound
from wordsearch.findings import quoted
from wordsearch.storage import puzzles, sample
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.toolkit.solving import Question, Solved, answer

_SMALL_CELLS, _SMALL_WORDS = 2500, 500
# A query within these takes about as long as a small solve, and may run on the event loop.
_QUICK_OCCURRENCES, _QUICK_FILTER_CHARACTERS = 200, 100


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
    return await with_record(services, record, work, heavy=heavy)


async def with_record(
    services: Services,
    record: PuzzleRecord,
    work: Callable[[PuzzleRecord, Solved], Result],
    *,
    heavy: bool = False,
) -> Result:
    """The same, for a puzzle that has been found already."""
    lane = services.pool.heavy if heavy else lane_for(services, record)
    return await lane(lambda: work(record, _open(services, record)))


async def get(
    services: Services,
    owner: str,
    puzzle_id: str,
    if_unchanged: Callable[[PuzzleRecord], Result | None],
    present: Callable[[PuzzleRecord, Solved], Result],
) -> Result:
    """The puzzle is not opened if `if_unchanged` can answer from its record alone."""
    record = await services.pool.storage(find, services, owner, puzzle_id)
    unchanged = if_unchanged(record)
    return await with_record(services, record, present) if unchanged is None else unchanged


async def query(services: Services, owner: str, puzzle_id: str, question: Question) -> bytes:
    """The solution as JSON.

    Handing a small query to a thread costs several times as much as answering it. So it is answered
    here if the puzzle is cached, and the database can say at once that it still exists.
    """
    cached: Solved | None = services.cache.get(("puzzle", puzzle_id))
    if (
        cached
        and _is_quick(cached, question)
        and services.database.read_at_once(puzzles.EXISTS, id=puzzle_id, owner=owner)
    ):
        return answer(services.toolkit, cached, question).json()

    def work(_record: PuzzleRecord, solved: Solved) -> bytes:
        return answer(services.toolkit, solved, question).json()

    return await with_puzzle(services, owner, puzzle_id, work, heavy=not question.is_cheap)


async def load_all(services: Services, owner: str, ids: Sequence[str]) -> list[Puzzle | None]:
    """The puzzles in the order of their ids, with None for an id that the owner doesn't have."""

    def work() -> list[Puzzle | None]:
        loaded = {each: _load(services, owner, each) for each in set(ids)}
        return [loaded[each] for each in ids]

    return await services.pool.heavy(work)


def lane_for(services: Services, record: PuzzleRecord) -> Lane:
    """Where to store or open a puzzle of this size."""
    is_small = _is_small(record.width * record.height, record.word_count)
    return services.pool.storage if is_small else services.pool.heavy


def find(services: Services, owner: str, puzzle_id: str) -> PuzzleRecord:
    if puzzle_id == sample.ID:
        return sample.record(owner)
    with services.database.reading() as connection:
        record = puzzles.find(connection, owner, puzzle_id)
    if record is None:
        raise not_found(puzzle_id)
    return record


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


def _open(services: Services, record: PuzzleRecord) -> Solved:
    def solve() -> Solved:
        puzzle = _load(services, record.owner, record.id)
        if puzzle is None:
            raise not_found(record.id)
        return Solved.of(puzzle)

    return services.cache.get_or_make(("puzzle", record.id), solve)


def _load(services: Services, owner: str, puzzle_id: str) -> Puzzle | None:
    if puzzle_id == sample.ID:
        return sample.puzzle()
    with services.database.reading() as connection:
        return puzzles.load(connection, owner, puzzle_id)


def _is_small(cells: int, words: int) -> bool:
    return cells <= _SMALL_CELLS and words <= _SMALL_WORDS


def _is_quick(solved: Solved, question: Question) -> bool:
    return (
        question.is_cheap
        and _is_small(solved.puzzle.grid.codes.size, len(solved.puzzle.words))
        and len(solved.found) <= _QUICK_OCCURRENCES
        and sum(map(len, question.word)) <= _QUICK_FILTER_CHARACTERS
    )
