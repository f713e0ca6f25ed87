"""Changing an owner's catalogue, and searching it: storing, correcting, tagging and deleting."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from wordsearch.application import puzzles
from wordsearch.application.lanes import Result
from wordsearch.application.reading import Upload, with_reading
from wordsearch.application.services import Services
from wordsearch.errors import Conflict, InvalidRequest
from wordsearch.findings import Finding, Place, quoted
from wordsearch.game.board import check_playable
from wordsearch.limits import MAX_TAGS
from wordsearch.storage import catalogue, play_links
from wordsearch.storage import puzzles as stored
from wordsearch.storage.catalogue import Search
from wordsearch.storage.paging import Paging
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import new_id, now
from wordsearch.storage.search_terms import caseless
from wordsearch.toolkit.solving import Solved


@dataclass(frozen=True, slots=True)
class StoreOptions:
    reference: str | None = None
    tags: tuple[str, ...] = ()
    temporary: bool = False
    replaces: str | None = None  # the id of the puzzle that this one corrects


@dataclass(frozen=True, slots=True)
class Stored:
    record: PuzzleRecord
    solved: Solved
    warnings: Iterable[Finding]
    is_new: bool  # False when the request repeated an earlier one


async def store(
    services: Services,
    owner: str,
    upload: Upload,
    options: StoreOptions,
    present: Callable[[Stored], Result],
) -> Result:
    """With a reference, or as a correction, this is safe to repeat."""
    if options.temporary and options.replaces:
        message = "A correction can't be temporary; expected only one of replaces and temporary."
        raise InvalidRequest.at("invalid_value", message, Place(parameter="temporary"))
    reading, solved = await with_reading(services, upload, lambda it: (it, Solved.of(it.puzzle)))
    new = replace(
        PuzzleRecord.of(solved.puzzle, new_id(), owner, now(), reading.format),
        reference=options.reference,
        tags=distinct_tags(options.tags),
        temporary=options.temporary,
    )

    def work() -> Result:
        with services.database.writing() as connection:
            if options.replaces:
                record = _correct(connection, options.replaces, new, solved)
            else:
                record = _add(connection, new, solved)
        return present(Stored(record, solved, reading.warnings, record.id == new.id))

    return await puzzles.lane_for(services, new)(work)


async def change(
    services: Services,
    owner: str,
    puzzle_id: str,
    present: Callable[[PuzzleRecord, Solved], Result],
    *,
    tags: Iterable[str] | None,
    make_permanent: bool,
) -> Result:
    def work() -> PuzzleRecord:
        with services.database.writing() as connection:
            record = puzzles.lock(connection, owner, puzzle_id)
            puzzles.check_not_replaced(record)
            if tags is not None:
                record = stored.retag(connection, record, distinct_tags(tags))
            return stored.make_permanent(connection, record) if make_permanent else record

    return await puzzles.with_record(services, await services.pool.storage(work), present)


async def delete(services: Services, owner: str, puzzle_id: str) -> None:
    def work() -> None:
        with services.database.writing() as connection:
            stored.delete(connection, puzzles.lock(connection, owner, puzzle_id).id)

    await services.pool.storage(work)
    puzzles.forget(services, puzzle_id)


async def search(
    services: Services,
    owner: str,
    wanted: Search,
    paging: Paging,
    present: Callable[[list[PuzzleRecord], str | None], Result],
) -> Result:
    """`present` is given a page of records and the next page's cursor."""

    def work() -> Result:
        with services.database.reading() as connection:
            records, next_cursor = catalogue.search(connection, owner, wanted, paging)
        return present(records, next_cursor)

    return await services.pool.storage(work)


async def most_used_tags(services: Services, owner: str, limit: int) -> list[tuple[str, int]]:
    def work() -> list[tuple[str, int]]:
        with services.database.reading() as connection:
            return catalogue.tag_counts(connection, owner)[:limit]

    return await services.pool.storage(work)


def distinct_tags(typed: Iterable[str]) -> tuple[str, ...]:
    """Each tag once, in its first spelling, with single spaces."""
    tags: dict[str, str] = {}
    for tag in typed:
        tags.setdefault(caseless(tag), unicodedata.normalize("NFC", " ".join(tag.split())))
    return tuple(tags.values())


def _add(connection: Connection, new: PuzzleRecord, solved: Solved) -> PuzzleRecord:
    """The new record, or the one that an earlier try of this request stored."""
    if stored.add(connection, new, solved.puzzle):
        return new
    earlier = stored.find_to_edit_by_reference(connection, new.owner, new.reference or "")
    if earlier and stored.holds(connection, earlier, solved.puzzle):
        return earlier if new.temporary else stored.make_permanent(connection, earlier)
    raise _reference_taken(new)


def _correct(
    connection: Connection, old_id: str, new: PuzzleRecord, solved: Solved
) -> PuzzleRecord:
    """The record that replaces the old one. A refusal rolls back what was changed before it."""
    old = puzzles.lock(connection, new.owner, old_id)
    successor = old.replaced_by and stored.find(connection, old.owner, old.replaced_by)
    if successor and stored.holds(connection, successor, solved.puzzle):
        return successor
    puzzles.check_not_replaced(old)
    new = _taking_over(new, old)
    stored.mark_replaced(connection, old, new.id)
    if not stored.add(connection, new, solved.puzzle):
        raise _reference_taken(new)
    if play_links.move(connection, old.id, new.id):
        check_playable(solved.found)
    return new


def _taking_over(new: PuzzleRecord, old: PuzzleRecord) -> PuzzleRecord:
    if old.reference and new.reference not in (None, old.reference):
        raise Conflict(
            f"A correction takes over the reference {quoted(old.reference)}; "
            "expected that reference or none."
        )
    tags = distinct_tags(old.tags + new.tags)
    if len(tags) > MAX_TAGS:
        message = f"With the old puzzle's that makes {len(tags)} tags; expected at most {MAX_TAGS}."
        raise InvalidRequest.at("invalid_value", message, Place(parameter="tag"))
    return replace(
        new,
        reference=old.reference or new.reference,
        tags=tags,
        set_id=old.set_id,
        set_position=old.set_position,
    )


def _reference_taken(record: PuzzleRecord) -> Conflict:
    return Conflict(f"The reference {quoted(record.reference or '')} names another puzzle.")
