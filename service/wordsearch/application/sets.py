"""Sets: puzzles that are generated and stored together, to be printed again and corrected."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any

import orjson
from sqlalchemy import Connection

from wordsearch.application import catalogue, puzzles, requests
from wordsearch.application.catalogue import distinct_tags
from wordsearch.application.services import Services
from wordsearch.core.puzzle import Puzzle
from wordsearch.errors import Conflict, NotFound
from wordsearch.findings import finding_objects, quoted
from wordsearch.limits import MAX_BOOK_BYTES, MAX_SEED
from wordsearch.storage import play_links, sets
from wordsearch.storage import puzzles as stored
from wordsearch.storage.puzzles import PuzzleRecord
from wordsearch.storage.schema import digest, new_id, now
from wordsearch.storage.sets import SetRecord
from wordsearch.toolkit import books
from wordsearch.toolkit.books import BookEntry, Series, StoredId
from wordsearch.toolkit.solving import Solved


@dataclass(frozen=True, slots=True)
class SetRequest:
    series: Sequence[Series]
    tags: Sequence[str]
    settings: dict[str, Any]  # the front matter, and `print`
    text: str  # the same for the same request
    reference: str | None
    replaces: str | None  # the id of the set that it corrects
    version: str | None  # that this set must have


def store(services: Services, owner: str, asked: SetRequest) -> tuple[SetRecord, bool]:
    """The set, and whether this changed anything. A correction or a named set is safe to repeat."""
    if asked.reference or asked.replaces:
        with services.reading() as connection:
            if (earlier := _earlier(connection, owner, asked)) and _is_repeat(asked, earlier):
                return earlier, False
    size = books.book_size(asked.series)
    entries = requests.with_stored_puzzles(services, owner, asked.series)
    asked = replace(asked, series=[_seeded(each) for each in entries if isinstance(each, Series)])
    job = partial(books.puzzles_of, services.toolkit, asked.series)
    made, warnings = services.lanes.print_in_child(job, size)
    with puzzles.changing_catalogue(services, owner) as connection:
        if (earlier := _earlier(connection, owner, asked)) and _is_repeat(asked, earlier):
            return earlier, False
        old = earlier or SetRecord(new_id(), {}, asked.reference)
        record = replace(
            old,
            numbers=_store_puzzles(connection, owner, old, asked, made),
            warnings=finding_objects(warnings),
            settings=asked.settings,
            request_digest=digest(asked.text),
        )
        sets.save(connection, owner, record)
    return record, True


def get(services: Services, owner: str, set_id: str) -> SetRecord:
    with services.reading() as connection:
        return _find(connection, owner, set_id)


def series_of(services: Services, owner: str, record: SetRecord) -> list[dict[str, Any]]:
    """The entries that would make the set as it is. Puzzles with one request share an entry."""
    asked = {each: requests.get(services, owner, each)["generate"] for each in record.numbers}
    runs = ((request, list(ids)) for request, ids in groupby(asked, asked.get))
    return [{"generate": request, "copies": len(ids), "based_on": ids} for request, ids in runs]


def numbers_of(services: Services, owner: str, entries: Sequence[BookEntry]) -> list[int]:
    """The numbers that a book's puzzles have if they are those of one set, in its order."""
    ids = list(_stored_ids(entries))
    if not ids[0]:
        return []
    with services.reading() as connection:
        first = stored.find(connection, owner, ids[0])
        record = sets.find(connection, owner, first.set_id) if first and first.set_id else None
    return _numbered(ids, record.numbers if record else {})


def delete(services: Services, owner: str, set_id: str) -> None:
    with puzzles.changing_catalogue(services, owner) as connection:
        puzzle_ids = _find(connection, owner, set_id).numbers
        stored.delete(connection, *puzzle_ids)
        sets.delete_if_empty(connection, set_id)
    for puzzle_id in puzzle_ids:
        puzzles.forget(services, puzzle_id)


def _seeded(entry: Series) -> Series:
    """The entry with a seed, so that its stored request makes the same puzzles again."""
    given = (entry.recipe.seed, *(each.recipe.seed for each in entry.earlier))
    seed = next((each for each in given if each is not None), secrets.randbelow(MAX_SEED + 1))
    recipe, request = replace(entry.recipe, seed=seed), {**entry.request, "seed": seed}
    return replace(entry, recipe=recipe, request=request)


def _earlier(connection: Connection, owner: str, asked: SetRequest) -> SetRecord | None:
    """The set that the request corrects or repeats. Raises Conflict if it can do neither."""
    reference = asked.reference
    named = sets.find_by_reference(connection, owner, reference) if reference else None
    if not asked.replaces:
        if named and not _is_repeat(asked, named):
            raise Conflict(f"The reference {quoted(reference or '')} names another set.")
        return named
    old = _find(connection, owner, asked.replaces)
    if reference not in (None, old.reference):
        raise Conflict("A correction keeps the set's reference; expected that reference or none.")
    ids = list(filter(None, _stored_ids(asked.series)))
    is_current = asked.version in (None, old.version) and len(old.numbers.keys() & ids) == len(ids)
    if not (is_current or _is_repeat(asked, old)):
        raise Conflict(
            "The set has changed since you got it, or based_on has an id twice; "
            "expected its version and the ids of its puzzles as they are now."
        )
    return old


def _is_repeat(asked: SetRequest, earlier: SetRecord) -> bool:
    return earlier.request_digest == digest(asked.text)


def _store_puzzles(
    connection: Connection, owner: str, old: SetRecord, asked: SetRequest, made: Sequence[Solved]
) -> dict[str, int]:
    """The set's new `numbers`. A puzzle that comes out as it was stays the same stored puzzle."""
    members = {each: puzzles.lock(connection, owner, each) for each in old.numbers}
    tags = distinct_tags([*_common_tags(list(members.values())), *asked.tags])
    bases = [each if each in members else None for each in _stored_ids(asked.series)]
    numbers: dict[str, int] = {}
    added: list[tuple[PuzzleRecord, Puzzle]] = []
    for base, number, solved in zip(bases, _numbered(bases, old.numbers), made, strict=True):
        record = PuzzleRecord.of(solved.puzzle, new_id(), owner, now(), "json")
        record = replace(record, tags=tags, set_id=old.id, set_position=number - 1)
        if base is None:
            added.append((record, solved.puzzle))
        else:
            moved = stored.move_in_set(connection, members.pop(base), number - 1)
            if stored.holds(connection, moved, solved.puzzle):
                record = stored.retag(connection, moved, catalogue.tags_with(moved, tags))
            else:
                record = catalogue.correct(connection, base, record, solved)
        numbers[record.id] = number
    stored.add_all(connection, added)
    for dropped in members.values():  # one that is shared stays in the catalogue by itself
        is_shared = play_links.any_on(connection, owner, dropped.id)
        stored.leave_set(connection, dropped, temporary=not is_shared)
    stored.save_requests(connection, dict(zip(numbers, _requests(asked.series), strict=True)))
    return numbers


def _requests(series: Sequence[Series]) -> Iterator[dict[str, Any]]:
    """One for each puzzle. Copies get an empty one if theirs would take more room than a book."""
    size = sum(len(orjson.dumps(each.request)) * each.copies for each in series)
    for each in series:
        is_kept = each.copies == 1 or size <= MAX_BOOK_BYTES
        yield from [{"generate": each.request} if is_kept else {}] * each.copies


def _common_tags(members: Sequence[PuzzleRecord]) -> list[str]:
    first = members[0].tags if members else ()
    return [tag for tag in first if all(tag in each.tags for each in members)]


def _stored_ids(entries: Sequence[BookEntry]) -> Iterator[str | None]:
    """For each puzzle of the entries, the stored one that it is or is based on, if any."""
    for entry in entries:
        if isinstance(entry, Series):
            yield from entry.based_on
            yield from [None] * (entry.copies - len(entry.based_on))
        else:
            yield entry.id if isinstance(entry, StoredId) else None


def _numbered(ids: Sequence[str | None], before: Mapping[str, int]) -> list[int]:
    """Puzzles keep their numbers, gaps and all, unless one is left out or their order changes."""
    kept = list(before.values()) if list(ids[: len(before)]) == list(before) else []
    first_new = max(kept, default=0) + 1
    return [*kept, *range(first_new, first_new + len(ids) - len(kept))]


def _find(connection: Connection, owner: str, set_id: str) -> SetRecord:
    if record := sets.find(connection, owner, set_id):
        return record
    raise NotFound(f"There is no set with the id {quoted(set_id)}.")
