"""Stored puzzles.

A puzzle is kept as the solver holds it: two alphabets in `details`, and letter codes as
little-endian 16-bit numbers in `cells` and `words`. Opening one cuts and normalises no text, so
neither a later release nor a later Unicode can change it.
"""

import hashlib
from dataclasses import asdict, dataclass, fields
from datetime import datetime

import numpy as np
import orjson
from sqlalchemy import (
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    UniqueConstraint,
    select,
)
from sqlalchemy.exc import IntegrityError

from wordsearch.core.grid import Grid
from wordsearch.core.puzzle import Puzzle
from wordsearch.core.wordlist import WordList
from wordsearch.storage.paging import Paging, newest_first
from wordsearch.storage.schema import Id, Moment, OwnerName, metadata

table = Table(
    "puzzles",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("reference", Text),
    Column("reference_digest", String(64)),  # a reference can be too long for PostgreSQL to index
    Column("created_at", Moment, nullable=False),
    Column("format", String(16), nullable=False),
    Column("title", Text),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("word_count", Integer, nullable=False),
    Column("details", Text, nullable=False),
    Column("cells", LargeBinary, nullable=False),
    Column("words", LargeBinary, nullable=False),
    UniqueConstraint("owner", "reference_digest"),
    Index(None, "owner", "created_at", "id"),
)

_STORED_CODE = "<u2"


@dataclass(frozen=True, slots=True)
class PuzzleRecord:
    """What is known of a stored puzzle without opening it."""

    id: str
    owner: str
    reference: str | None
    created_at: datetime
    format: str
    title: str | None
    width: int
    height: int
    word_count: int

    @classmethod
    def of(
        cls, puzzle: Puzzle, puzzle_id: str, owner: str, created_at: datetime, file_format: str
    ) -> "PuzzleRecord":
        size = puzzle.grid.width, puzzle.grid.height, len(puzzle.words)
        return cls(puzzle_id, owner, None, created_at, file_format, puzzle.title, *size)


_RECORDS = select(*(table.c[field.name] for field in fields(PuzzleRecord)))


def add(connection: Connection, record: PuzzleRecord, puzzle: Puzzle) -> bool:
    """Store a puzzle, unless its owner has one with that reference."""
    details = puzzle.details() | {
        "grid_letters": puzzle.grid.alphabet,
        "word_letters": puzzle.words.alphabet,
    }
    del details["title"]  # it has a column
    row = asdict(record) | {
        "reference_digest": None if record.reference is None else _digest(record.reference),
        "details": orjson.dumps(details).decode(),
        "cells": puzzle.grid.codes.astype(_STORED_CODE).tobytes(),
        "words": puzzle.words.codes.astype(_STORED_CODE).tobytes(),
    }
    try:
        with connection.begin_nested():
            connection.execute(table.insert(), row)
    except IntegrityError:
        return False
    return True


def find(connection: Connection, owner: str, puzzle_id: str) -> PuzzleRecord | None:
    query = _RECORDS.where(table.c.owner == owner, table.c.id == puzzle_id)
    row = connection.execute(query).first()
    return PuzzleRecord(*row) if row else None


def listed(
    connection: Connection, owner: str, paging: Paging, reference: str | None = None
) -> tuple[list[PuzzleRecord], str | None]:
    query = _RECORDS.where(table.c.owner == owner)
    if reference is not None:
        query = query.where(table.c.reference_digest == _digest(reference))
    rows, next_cursor = newest_first(connection, query, table, paging)
    return [PuzzleRecord(*row) for row in rows], next_cursor


def load(connection: Connection, owner: str, puzzle_id: str) -> Puzzle | None:
    query = select(table).where(table.c.owner == owner, table.c.id == puzzle_id)
    row = connection.execute(query).first()
    if row is None:
        return None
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


def delete(connection: Connection, owner: str, puzzle_id: str) -> bool:
    statement = table.delete().where(table.c.owner == owner, table.c.id == puzzle_id)
    return connection.execute(statement).rowcount > 0


def _digest(reference: str) -> str:
    return hashlib.sha256(reference.encode()).hexdigest()
