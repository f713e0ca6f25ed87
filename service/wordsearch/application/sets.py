"""Sets: puzzles that are generated and stored together, so that they can be printed again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from wordsearch.application import puzzles
from wordsearch.application.catalogue import distinct_tags
from wordsearch.application.services import Services
from wordsearch.errors import NotFound
from wordsearch.findings import quoted
from wordsearch.storage import catalogue
from wordsearch.storage import puzzles as stored
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import new_id, now
from wordsearch.toolkit import books
from wordsearch.toolkit.books import Series


@dataclass(frozen=True, slots=True)
class PuzzleSet:
    id: str
    puzzle_ids: list[str]


def create(
    services: Services, owner: str, series: Sequence[Series], tags: Iterable[str]
) -> PuzzleSet:
    job = partial(books.puzzles_of, services.toolkit, series)
    generated = services.lanes.print_in_child(job, books.book_size(series))
    made = PuzzleSet(new_id(), [new_id() for _ in generated])
    shared_tags = distinct_tags(tags)
    with services.writing() as connection:
        for position, puzzle in enumerate(generated):
            record = PuzzleRecord.of(puzzle, made.puzzle_ids[position], owner, now(), "json")
            record = replace(record, tags=shared_tags, set_id=made.id, set_position=position)
            stored.add(connection, record, puzzle)
    return made


def get(services: Services, owner: str, set_id: str) -> PuzzleSet:
    with services.reading() as connection:
        if puzzle_ids := catalogue.ids_in_set(connection, owner, set_id):
            return PuzzleSet(set_id, puzzle_ids)
    raise _not_found(set_id)


def delete(services: Services, owner: str, set_id: str) -> None:
    with services.writing() as connection:
        if not (puzzle_ids := catalogue.ids_in_set(connection, owner, set_id)):
            raise _not_found(set_id)
        stored.delete(connection, *puzzle_ids)
    for puzzle_id in puzzle_ids:
        puzzles.forget(services, puzzle_id)


def _not_found(set_id: str) -> NotFound:
    return NotFound(f"There is no set with the id {quoted(set_id)}.")
