"""Sets: puzzles that are generated and stored together, so that they can be printed again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from wordsearch.application import puzzles
from wordsearch.application.catalogue import distinct_tags
from wordsearch.application.services import Services
from wordsearch.errors import Conflict, NotFound
from wordsearch.findings import finding_objects, quoted
from wordsearch.storage import puzzles as stored
from wordsearch.storage import sets
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import new_id, now
from wordsearch.storage.sets import SetRecord
from wordsearch.toolkit import books
from wordsearch.toolkit.books import Series


def create(
    services: Services,
    owner: str,
    series: Sequence[Series],
    tags: Iterable[str],
    reference: str | None,
    request: str,
) -> tuple[SetRecord, bool]:
    """The set, and whether it is new. With a reference, the same `request` again gives that set."""
    if reference:
        with services.reading() as connection:
            if earlier := _made_earlier(connection, owner, reference, request):
                return earlier, False
    job = partial(books.puzzles_of, services.toolkit, series)
    generated, warnings = services.lanes.print_in_child(job, books.book_size(series))
    made = SetRecord(new_id(), [new_id() for _ in generated], reference, finding_objects(warnings))
    shared_tags = distinct_tags(tags)
    new = []
    for position, puzzle in enumerate(generated):
        record = PuzzleRecord.of(puzzle, made.puzzle_ids[position], owner, now(), "json")
        record = replace(record, tags=shared_tags, set_id=made.id, set_position=position)
        new.append((record, puzzle))
    with puzzles.changing_catalogue(services, owner) as connection:
        if reference and (earlier := _made_earlier(connection, owner, reference, request)):
            return earlier, False
        sets.add(connection, owner, made, request)
        stored.add_all(connection, new)
    return made, True


def get(services: Services, owner: str, set_id: str) -> SetRecord:
    with services.reading() as connection:
        return _find(connection, owner, set_id)


def delete(services: Services, owner: str, set_id: str) -> None:
    with puzzles.changing_catalogue(services, owner) as connection:
        puzzle_ids = _find(connection, owner, set_id).puzzle_ids
        stored.delete(connection, *puzzle_ids)
        sets.delete_if_empty(connection, set_id)
    for puzzle_id in puzzle_ids:
        puzzles.forget(services, puzzle_id)


def _made_earlier(
    connection: Connection, owner: str, reference: str, request: str
) -> SetRecord | None:
    earlier, is_same_request = sets.find_by_reference(connection, owner, reference, request)
    if earlier and not is_same_request:
        raise Conflict(f"The reference {quoted(reference)} names another set.")
    return earlier


def _find(connection: Connection, owner: str, set_id: str) -> SetRecord:
    if record := sets.find(connection, owner, set_id):
        return record
    raise NotFound(f"There is no set with the id {quoted(set_id)}.")
