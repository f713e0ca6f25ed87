"""Sets: puzzles that are generated and stored together, so that they can be printed again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from wordsearch.application import puzzles
from wordsearch.application.catalogue import distinct_tags
from wordsearch.application.exporting import generate_puzzles
from wordsearch.application.services import Services
from wordsearch.errors import NotFound
from wordsearch.findings import quoted
from wordsearch.storage import catalogue
from wordsearch.storage import puzzles as stored
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import new_id, now
from wordsearch.toolkit.books import Series


@dataclass(frozen=True, slots=True)
class PuzzleSet:
    id: str
    puzzle_ids: list[str]


async def create(
    services: Services, owner: str, make_series: Callable[[], Sequence[Series]], tags: Iterable[str]
) -> PuzzleSet:
    """Checking long recipes is work too, so `make_series` is called in a lane."""
    generated = await generate_puzzles(services, await services.pool.light(make_series))
    made = PuzzleSet(new_id(), [new_id() for _ in generated])
    shared_tags = distinct_tags(tags)

    def work() -> PuzzleSet:
        with services.database.writing() as connection:
            for position, puzzle in enumerate(generated):
                record = PuzzleRecord.of(puzzle, made.puzzle_ids[position], owner, now(), "json")
                record = replace(record, tags=shared_tags, set_id=made.id, set_position=position)
                stored.add(connection, record, puzzle)
        return made

    return await services.pool.heavy(work)


async def get(services: Services, owner: str, set_id: str) -> PuzzleSet:
    def work() -> list[str]:
        with services.database.reading() as connection:
            return catalogue.ids_in_set(connection, owner, set_id)

    if puzzle_ids := await services.pool.storage(work):
        return PuzzleSet(set_id, puzzle_ids)
    raise _not_found(set_id)


async def delete(services: Services, owner: str, set_id: str) -> None:
    def work() -> list[str]:
        with services.database.writing() as connection:
            puzzle_ids = catalogue.ids_in_set(connection, owner, set_id)
            stored.delete(connection, *puzzle_ids)
        return puzzle_ids

    deleted = await services.pool.storage(work)
    if not deleted:
        raise _not_found(set_id)
    for puzzle_id in deleted:
        puzzles.forget(services, puzzle_id)


def _not_found(set_id: str) -> NotFound:
    return NotFound(f"There is no set with the id {quoted(set_id)}.")
