"""Sets. A set is its puzzles, and its row has the rest. One from release 1.1.0 has no row."""

from dataclasses import dataclass, field
from typing import Any

import orjson
from sqlalchemy import Column, Connection, String, Table, Text, UniqueConstraint, exists, select

from wordsearch.storage import puzzles
from wordsearch.storage.schema import Id, OwnerName, digest, metadata

table = Table(
    "puzzle_sets",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("reference", Text),
    Column("reference_digest", String(64)),
    Column("request_digest", String(64)),  # tells a retry from another set with this reference
    Column("warnings", Text, nullable=False),  # a JSON list of findings, as the API shows them
    UniqueConstraint("owner", "reference_digest"),
)

_puzzle = puzzles.table.c


@dataclass(frozen=True, slots=True)
class SetRecord:
    id: str
    puzzle_ids: list[str]
    reference: str | None = None
    warnings: list[dict[str, Any]] = field(default_factory=list)


def add(connection: Connection, owner: str, record: SetRecord, request: str) -> None:
    row = {
        "id": record.id,
        "owner": owner,
        "reference": record.reference,
        "reference_digest": record.reference and digest(record.reference),
        "request_digest": digest(request),
        "warnings": orjson.dumps(record.warnings).decode(),
    }
    connection.execute(table.insert(), row)


def find(connection: Connection, owner: str, set_id: str) -> SetRecord | None:
    members = select(_puzzle.id).where(_puzzle.set_id == set_id, _puzzle.owner == owner)
    if not (puzzle_ids := list(connection.scalars(members.order_by(_puzzle.set_position)))):
        return None
    if row := connection.execute(select(table).where(table.c.id == set_id)).first():
        return SetRecord(set_id, puzzle_ids, row.reference, orjson.loads(row.warnings))
    return SetRecord(set_id, puzzle_ids)


def find_by_reference(
    connection: Connection, owner: str, reference: str, request: str
) -> tuple[SetRecord | None, bool]:
    """The set of that name, and whether that request made it."""
    named = select(table).where(
        table.c.owner == owner, table.c.reference_digest == digest(reference)
    )
    if row := connection.execute(named).first():
        return find(connection, owner, row.id), row.request_digest == digest(request)
    return None, False


def delete_if_empty(connection: Connection, set_id: str) -> None:
    """The caller has locked the catalogue."""
    is_empty = ~exists().where(_puzzle.set_id == set_id)
    connection.execute(table.delete().where(table.c.id == set_id, is_empty))
