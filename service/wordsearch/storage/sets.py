"""Sets. A set is its puzzles, and its row has the rest. One from release 1.1.0 has no row."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any

import orjson
from sqlalchemy import (
    Column,
    Connection,
    String,
    Table,
    Text,
    UniqueConstraint,
    exists,
    func,
    select,
)

from wordsearch.storage import puzzles
from wordsearch.storage.schema import Id, OwnerName, digest, metadata
from wordsearch.storage.search_terms import searchable_text

table = Table(
    "puzzle_sets",
    metadata,
    Column("id", Id, primary_key=True),
    Column("owner", OwnerName, nullable=False),
    Column("reference", Text),
    Column("reference_digest", String(64)),
    Column("request_digest", String(64)),  # tells a retry from another set with this reference
    Column("warnings", Text, nullable=False),  # a JSON list of findings, as the API shows them
    Column("title", Text),
    Column("search_text", Text),  # from `search_terms.searchable_text`
    Column("settings", Text, nullable=False),  # JSON: the rest of the front matter, and `print`
    UniqueConstraint("owner", "reference_digest"),
)

_puzzle = puzzles.table.c


@dataclass(frozen=True, slots=True)
class SetRecord:
    id: str
    numbers: dict[str, int]  # of each puzzle by its id, in their order. A deleted one leaves a gap.
    reference: str | None = None
    warnings: list[dict[str, Any]] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)  # the front matter, and `print`
    request_digest: str | None = None  # of the last request that made or corrected it

    @property
    def version(self) -> str:
        """A text that changes whenever the set does."""
        return digest(f"{self.request_digest} {self.numbers}")[:32]


def save(connection: Connection, owner: str, record: SetRecord) -> None:
    """Write the set's own row. The caller has locked the catalogue."""
    settings = dict(record.settings)
    title = settings.pop("title", None)
    row = {
        "id": record.id,
        "owner": owner,
        "reference": record.reference,
        "reference_digest": record.reference and digest(record.reference),
        "request_digest": record.request_digest,
        "warnings": orjson.dumps(record.warnings).decode(),
        "title": title,
        "search_text": title and searchable_text(title, None),
        "settings": orjson.dumps(settings).decode(),
    }
    connection.execute(table.delete().where(table.c.id == record.id))
    connection.execute(table.insert(), row)


def find(connection: Connection, owner: str, set_id: str) -> SetRecord | None:
    members = select(_puzzle.id, _puzzle.set_position).order_by(_puzzle.set_position)
    rows = connection.execute(members.where(_puzzle.set_id == set_id, _puzzle.owner == owner))
    if not (numbers := {puzzle_id: position + 1 for puzzle_id, position in rows}):
        return None
    if not (row := connection.execute(select(table).where(table.c.id == set_id)).first()):
        return SetRecord(set_id, numbers)
    settings = ({"title": row.title} if row.title else {}) | orjson.loads(row.settings)
    warnings = orjson.loads(row.warnings)
    return SetRecord(set_id, numbers, row.reference, warnings, settings, row.request_digest)


def titles_and_sizes(connection: Connection, ids: Set[str]) -> dict[str, tuple[str | None, int]]:
    members = puzzles.table.outerjoin(table, table.c.id == _puzzle.set_id)
    query = select(_puzzle.set_id, table.c.title, func.count()).select_from(members)
    query = query.where(_puzzle.set_id.in_(ids)).group_by(_puzzle.set_id, table.c.title)
    rows = connection.execute(query) if ids else ()
    return {set_id: (title, size) for set_id, title, size in rows}


def find_by_reference(connection: Connection, owner: str, reference: str) -> SetRecord | None:
    is_named = table.c.owner == owner, table.c.reference_digest == digest(reference)
    set_id = connection.scalar(select(table.c.id).where(*is_named))
    return find(connection, owner, set_id) if set_id else None


def delete_if_empty(connection: Connection, set_id: str) -> None:
    """The caller has locked the catalogue."""
    is_empty = ~exists().where(_puzzle.set_id == set_id)
    connection.execute(table.delete().where(table.c.id == set_id, is_empty))
