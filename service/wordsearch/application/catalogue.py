"""Changing an owner's catalogue, and searching it: storing, correcting, tagging and deleting."""

import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from wordsearch.application import puzzles, uploads
from wordsearch.application.services import Services
from wordsearch.application.uploads import Upload
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Conflict, InvalidRequest, PreconditionFailed
from wordsearch.findings import Finding, Place, quoted
from wordsearch.formats.reader import Files
from wordsearch.game.board import check_playable
from wordsearch.limits import MAX_TAGS
from wordsearch.storage import catalogue, play_links, sets
from wordsearch.storage import puzzles as stored
from wordsearch.storage.catalogue import PuzzleSearch
from wordsearch.storage.paging import Paging
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import digest, new_id, now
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


class SearchResults(NamedTuple):
    """A page of a search."""

    records: list[PuzzleRecord]
    sets: dict[str, tuple[str | None, int]]  # the title and size of each that a record is in
    next_cursor: str | None


def store(services: Services, owner: str, upload: Upload[Files], options: StoreOptions) -> Stored:
    """With a reference, or as a correction, this is safe to repeat."""
    if options.temporary and options.replaces:
        message = "A correction can't be temporary; expected only one of replaces and temporary."
        raise InvalidRequest.at("invalid_value", message, Place(parameter="temporary"))
    reading = uploads.read(services, upload)
    solved = Solved.of(reading.puzzle)
    new = replace(
        PuzzleRecord.of(solved.puzzle, new_id(), owner, now(), reading.format),
        reference=options.reference,
        tags=distinct_tags(options.tags),
        temporary=options.temporary,
    )
    if options.replaces:
        with puzzles.changing_catalogue(services, owner) as connection:
            record = correct(connection, options.replaces, new, solved)
    else:
        with services.writing() as connection:
            record = add(connection, new, solved.puzzle)
    services.lanes.enter_for_puzzle(solved.puzzle)
    return Stored(record, solved, reading.warnings, record.id == new.id)


def add(connection: Connection, new: PuzzleRecord, puzzle: Puzzle) -> PuzzleRecord:
    """The new record, or the one that an earlier try of this request stored. Raises Conflict."""
    if stored.add(connection, new, puzzle):
        return new
    earlier = stored.find_to_edit_by_reference(connection, new.owner, new.reference or "")
    if earlier is None:  # it has just been deleted, or has passed its reference to a correction
        return add(connection, new, puzzle)
    if stored.holds(connection, earlier, puzzle):
        return earlier if new.temporary else stored.make_permanent(connection, earlier)
    raise _reference_taken(new)


def change(
    services: Services,
    owner: str,
    puzzle_id: str,
    versions: Collection[str] | None,
    *,
    tags: Iterable[str] | None,
    make_permanent: bool,
) -> PuzzleRecord:
    """The changed record. If `versions` are given, the puzzle must be at one of them."""
    with services.writing(puzzle_id) as connection:
        record = _lock_at(connection, owner, puzzle_id, versions)
        puzzles.check_not_replaced(record)
        if tags is not None:
            record = stored.retag(connection, record, distinct_tags(tags))
        return stored.make_permanent(connection, record) if make_permanent else record


def delete(
    services: Services, owner: str, puzzle_id: str, versions: Collection[str] | None
) -> None:
    with puzzles.changing_catalogue(services, owner) as connection:
        record = _lock_at(connection, owner, puzzle_id, versions)
        stored.pass_over(connection, record)
        stored.delete(connection, puzzle_id)
        if record.set_id:
            sets.delete_if_empty(connection, record.set_id)
    puzzles.forget(services, puzzle_id)


def version_of(record: PuzzleRecord) -> str:
    """A text that changes whenever the record does."""
    return digest(orjson.dumps(record).decode())[:32]


def search(services: Services, owner: str, wanted: PuzzleSearch, paging: Paging) -> SearchResults:
    with services.reading() as connection:
        records, next_cursor = catalogue.search(connection, owner, wanted, paging)
        set_ids = {each.set_id for each in records if each.set_id}
        return SearchResults(records, sets.titles_and_sizes(connection, set_ids), next_cursor)


def most_used_tags(services: Services, owner: str, limit: int) -> list[tuple[str, int]]:
    with services.reading() as connection:
        return catalogue.tag_counts(connection, owner)[:limit]


def distinct_tags(typed: Iterable[str]) -> tuple[str, ...]:
    """Each tag once, in its first spelling, with single spaces."""
    tags: dict[str, str] = {}
    for tag in typed:
        tags.setdefault(caseless(tag), unicodedata.normalize("NFC", " ".join(tag.split())))
    return tuple(tags.values())


def tags_with(record: PuzzleRecord, more: tuple[str, ...]) -> tuple[str, ...]:
    tags = distinct_tags(record.tags + more)
    if len(tags) > MAX_TAGS:
        message = f"With the old puzzle's that makes {len(tags)} tags; expected at most {MAX_TAGS}."
        raise InvalidRequest.at("invalid_value", message, Place(parameter="tag"))
    return tags


def _lock_at(
    connection: Connection, owner: str, puzzle_id: str, versions: Collection[str] | None
) -> PuzzleRecord:
    record = puzzles.lock(connection, owner, puzzle_id)
    if versions is not None and version_of(record) not in versions:
        raise PreconditionFailed("The puzzle has changed since you got it. Get it again.")
    return record


def correct(connection: Connection, old_id: str, new: PuzzleRecord, solved: Solved) -> PuzzleRecord:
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
    return replace(
        new,
        reference=old.reference or new.reference,
        tags=tags_with(old, new.tags),
        set_id=old.set_id,
        set_position=old.set_position,
    )


def _reference_taken(record: PuzzleRecord) -> Conflict:
    return Conflict(f"The reference {quoted(record.reference or '')} names another puzzle.")
