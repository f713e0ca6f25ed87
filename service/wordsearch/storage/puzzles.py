"""Stored puzzles, one at a time. `catalogue.py` lists and searches them.

A puzzle is kept as the solver holds it: two alphabets in `details`, and letter codes as
little-endian 16-bit numbers in `cells` and `words`. Opening one cuts and normalises no text, so
neither a later release nor a later Unicode can change it.

Each change here also keeps the search index right: it has exactly the puzzles that are listed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any

import numpy as np
import orjson
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    UniqueConstraint,
    bindparam,
    false,
    func,
    select,
    text,
)
from sqlalchemy.exc import IntegrityError

from wordsearch.core.grid import Grid
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.wordlist import WordList
from wordsearch.storage import search_index, search_terms
from wordsearch.storage.paging import AnyRow
from wordsearch.storage.schema import Id, Moment, OwnerName, digest, metadata

_IS_REPLACED = text("replaced_by IS NOT NULL")

table = Table(
    "puzzles",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("reference", Text),
    Column("reference_digest", String(64)),
    Column("created_at", Moment, nullable=False),
    Column("format", String(16), nullable=False),
    Column("title", Text),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("word_count", Integer, nullable=False),
    Column("details", Text, nullable=False),
    Column("cells", LargeBinary, nullable=False),
    Column("words", LargeBinary, nullable=False),
    Column("language", Text),
    Column("tags", Text, nullable=False, server_default="[]"),  # a JSON list
    Column("temporary", Boolean, nullable=False, server_default=false()),
    Column("replaced_by", Id),  # no foreign key: it stays if the last successor goes
    Column("set_id", Id),
    Column("set_position", Integer),
    Column("search_text", Text),  # from `search_terms.searchable_text`
    Column("request", Text),  # JSON with what made it as `generate`, and perhaps `print`
    UniqueConstraint("owner", "reference_digest"),
    Index(None, "temporary", "owner", "created_at", "id"),
    Index(None, "set_id", "set_position"),
    Index(None, "replaced_by", sqlite_where=_IS_REPLACED, postgresql_where=_IS_REPLACED),
)

_STORED_CODE = "<u2"
_CATALOGUES = int.from_bytes(b"word")  # sets these locks apart from those of other programs


@dataclass(frozen=True, slots=True)
class PuzzleRecord:
    """What is known of a stored puzzle without opening it."""

    id: str
    owner: str
    created_at: datetime
    format: str
    title: str | None
    language: str | None
    width: int
    height: int
    word_count: int
    # Only these can change.
    reference: str | None = None
    tags: tuple[str, ...] = ()
    temporary: bool = False
    replaced_by: str | None = None
    set_id: str | None = None
    set_position: int | None = None

    @classmethod
    def of(
        cls, puzzle: Puzzle, puzzle_id: str, owner: str, created_at: datetime, file_format: str
    ) -> "PuzzleRecord":
        size = puzzle.grid.width, puzzle.grid.height, len(puzzle.words)
        return cls(puzzle_id, owner, created_at, file_format, puzzle.title, puzzle.language, *size)


RECORDS = select(*(table.c[field.name] for field in fields(PuzzleRecord)))
_IS_THE_PUZZLE = (table.c.id == bindparam("id")) & (table.c.owner == bindparam("owner"))
EXISTS = select(table.c.id).where(_IS_THE_PUZZLE)


def record_of(row: AnyRow) -> PuzzleRecord:
    """The record in a row of `RECORDS`."""
    return replace(PuzzleRecord(*row), tags=tuple(orjson.loads(row.tags)))


def add(connection: Connection, record: PuzzleRecord, puzzle: Puzzle) -> bool:
    """Store a puzzle, unless its owner has one with that reference."""
    return add_all(connection, [(record, puzzle)])


def add_all(connection: Connection, new: Sequence[tuple[PuzzleRecord, Puzzle]]) -> bool:
    """Store the puzzles, or none of them if any reference is taken."""
    if not new:
        return True
    try:
        with connection.begin_nested():
            connection.execute(table.insert(), [_whole_columns(*each) for each in new])
    except IntegrityError:
        return False
    _index(connection, [(record, puzzle.words) for record, puzzle in new if not record.temporary])
    return True


def find(
    connection: Connection, owner: str, puzzle_id: str, *, to_edit: bool = False
) -> PuzzleRecord | None:
    """`to_edit` waits for other editors. It does not hold up a game that is being added."""
    query = RECORDS.where(_IS_THE_PUZZLE)
    query = query.with_for_update(key_share=True) if to_edit else query
    row = connection.execute(query, {"id": puzzle_id, "owner": owner}).first()
    return record_of(row) if row else None


def find_to_edit_by_reference(
    connection: Connection, owner: str, reference: str
) -> PuzzleRecord | None:
    query = RECORDS.where(table.c.owner == owner, table.c.reference_digest == digest(reference))
    row = connection.execute(query.with_for_update(key_share=True)).first()
    return record_of(row) if row else None


def load(connection: Connection, owner: str, puzzle_id: str) -> Puzzle | None:
    row = _whole_row(connection, owner, puzzle_id)
    return _puzzle_of(row) if row else None


def holds(connection: Connection, record: PuzzleRecord, puzzle: Puzzle) -> bool:
    """Whether this is the puzzle that was stored.

    Release 1.0.0 dropped the typed text of a hidden message. So a request that it stored has a
    `message_label` when it is repeated today, and is the same request all the same.
    """
    row = _whole_row(connection, record.owner, record.id)
    if row and "message_label" not in orjson.loads(row.details):
        puzzle = replace(puzzle, message_label=None)
    return row is not None and _puzzle_of(row) == puzzle


def load_request(connection: Connection, owner: str, puzzle_id: str) -> dict[str, Any] | None:
    query = select(table.c.request).where(_IS_THE_PUZZLE)
    request = connection.scalar(query, {"id": puzzle_id, "owner": owner})
    return orjson.loads(request) if request else None


def save_requests(connection: Connection, by_id: Mapping[str, Mapping[str, Any]]) -> None:
    rows = [{"puzzle": key, "request": orjson.dumps(each).decode()} for key, each in by_id.items()]
    connection.execute(table.update().where(table.c.id == bindparam("puzzle")), rows)


def move_in_set(connection: Connection, record: PuzzleRecord, position: int) -> PuzzleRecord:
    """Like the functions below, this takes a record that was found `to_edit`."""
    return _save(connection, replace(record, set_position=position))


def leave_set(connection: Connection, record: PuzzleRecord, *, temporary: bool) -> None:
    _save(connection, replace(record, set_id=None, set_position=None, temporary=temporary))
    if temporary:
        search_index.remove_puzzle(connection, record.id)


def retag(connection: Connection, record: PuzzleRecord, tags: tuple[str, ...]) -> PuzzleRecord:
    changed = _save(connection, replace(record, tags=tags))
    if not record.temporary:
        search_index.remove_terms(connection, record.id, _tag_terms(record))
        search_index.add_terms(connection, [(record.id, record.created_at, _tag_terms(changed))])
    return changed


def make_permanent(connection: Connection, record: PuzzleRecord) -> PuzzleRecord:
    if record.temporary and (puzzle := load(connection, record.owner, record.id)):
        record = _save(connection, replace(record, temporary=False))
        _index(connection, [(record, puzzle.words)])
    return record


def mark_replaced(connection: Connection, record: PuzzleRecord, successor_id: str) -> None:
    """The puzzle gives up its reference, its tags and its place in a set."""
    emptied = replace(record, reference=None, tags=(), set_id=None, set_position=None)
    _save(connection, replace(emptied, replaced_by=successor_id))
    search_index.remove_puzzle(connection, record.id)


def lock_catalogue(connection: Connection, owner: str) -> None:
    """Wait for others who correct or delete this owner's puzzles, and keep them out until the end.

    Such a change reads rows to learn which others to change. A row's lock would not do, since a
    correction makes a new row, which a statement that has begun can't see.
    """
    if connection.dialect.name == "postgresql":  # SQLite has one writer anyway
        connection.execute(select(func.pg_advisory_xact_lock(_CATALOGUES, func.hashtext(owner))))


def pass_over(connection: Connection, record: PuzzleRecord) -> None:
    """Let the puzzle that this one corrected lead straight to this one's own correction."""
    if record.replaced_by:
        predecessor = table.update().where(table.c.replaced_by == record.id)
        connection.execute(predecessor, {"replaced_by": record.replaced_by})


def delete(connection: Connection, *puzzle_ids: str) -> None:
    connection.execute(table.delete().where(table.c.id.in_(puzzle_ids)))


def _columns(record: PuzzleRecord) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__slots__} | {
        "tags": orjson.dumps(record.tags).decode(),
        "reference_digest": None if record.reference is None else digest(record.reference),
        "search_text": search_terms.searchable_text(record.title, record.reference),
    }


def _whole_columns(record: PuzzleRecord, puzzle: Puzzle) -> dict[str, Any]:
    details = puzzle.details() | {
        "grid_letters": puzzle.grid.alphabet,
        "word_letters": puzzle.words.alphabet,
    }
    del details["title"]  # it has a column
    return _columns(record) | {
        "details": orjson.dumps(details).decode(),
        "cells": puzzle.grid.codes.astype(_STORED_CODE).tobytes(),
        "words": puzzle.words.codes.astype(_STORED_CODE).tobytes(),
    }


def _save(connection: Connection, record: PuzzleRecord) -> PuzzleRecord:
    connection.execute(table.update().where(table.c.id == record.id), _columns(record))
    return record


def _whole_row(connection: Connection, owner: str, puzzle_id: str) -> AnyRow | None:
    query = select(table).where(_IS_THE_PUZZLE)
    return connection.execute(query, {"id": puzzle_id, "owner": owner}).first()


def _puzzle_of(row: AnyRow) -> Puzzle:
    details = orjson.loads(row.details)
    cells = np.frombuffer(row.cells, _STORED_CODE).astype(np.uint16)
    words = np.frombuffer(row.words, _STORED_CODE).astype(np.uint16)
    details["secret_words"] = tuple(details.get("secret_words", ()))
    return Puzzle(
        Grid(tuple(details.pop("grid_letters")), cells.reshape(row.height, row.width)),
        WordList.from_codes(tuple(details.pop("word_letters")), words),
        title=row.title,
        **details,  # a field that is newer than the row takes its default
    )


def _index(connection: Connection, listed: Iterable[tuple[PuzzleRecord, WordList]]) -> None:
    indexed = []
    for record, words in listed:
        terms = _tag_terms(record)
        if record.language:
            terms += search_terms.language_terms(record.owner, record.language)
        if len(words) <= search_index.MAX_INDEXED_WORDS:
            terms += [search_terms.word_term(record.owner, word) for word in words]
        else:
            terms.append(search_terms.long_list_term(record.owner))
            search_index.add_long_list(connection, record.id, words)
        indexed.append((record.id, record.created_at, terms))
    search_index.add_terms(connection, indexed)


def _tag_terms(record: PuzzleRecord) -> list[int]:
    return [search_terms.tag_term(record.owner, tag) for tag in record.tags]
