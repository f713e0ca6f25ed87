"""Tags, search, corrections, sets, temporary puzzles, players' names and limits on hints.

Columns are only added. Rebuilding a table, as SQLite needs for other changes, would delete the
links and games that refer to it.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from wordsearch.storage import search_terms

revision = "0002"
down_revision = "0001"

_MAX_INDEXED_WORDS = 1000
_PUZZLES_AT_ONCE = 100

_puzzles = sa.table(
    "puzzles",
    *map(sa.column, ("id", "owner", "reference", "title", "details", "language", "search_text")),
    sa.column("created_at", sa.DateTime(timezone=True)),
    sa.column("words", sa.LargeBinary),
)


def upgrade() -> None:
    _extend_puzzles()
    _extend_links_and_games()
    terms, long_word_lists = _create_search_tables()
    for rows in _stored_puzzles():
        _index(rows, terms, long_word_lists)
    op.create_index(  # last, since that is quicker than keeping it up while the rows come in
        "ix_puzzle_terms_term_created_at_puzzle_id",
        "puzzle_terms",
        ["term", "created_at", "puzzle_id"],
    )


def _extend_puzzles() -> None:
    for column in (
        sa.Column("language", sa.Text),
        sa.Column("tags", sa.Text, nullable=False, server_default="[]"),
        sa.Column("temporary", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("replaced_by", sa.String(32)),
        sa.Column("set_id", sa.String(32)),
        sa.Column("set_position", sa.Integer),
        sa.Column("search_text", sa.Text),
    ):
        op.add_column("puzzles", column)
    op.drop_index("ix_puzzles_owner_created_at_id", "puzzles")
    op.create_index(
        "ix_puzzles_temporary_owner_created_at_id",
        "puzzles",
        ["temporary", "owner", "created_at", "id"],
    )
    op.create_index("ix_puzzles_set_id_set_position", "puzzles", ["set_id", "set_position"])


def _extend_links_and_games() -> None:
    op.add_column(
        "play_links", sa.Column("ask_name", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("play_links", sa.Column("max_hints", sa.Integer))
    op.add_column("games", sa.Column("player", sa.Text))
    op.add_column("games", sa.Column("max_hints", sa.Integer))
    op.drop_index("ix_games_play_id", "games")
    op.create_index("ix_games_play_id_started_at_id", "games", ["play_id", "started_at", "id"])


def _create_search_tables() -> tuple[sa.Table, sa.Table]:
    terms = op.create_table(
        "puzzle_terms",
        sa.Column("puzzle_id", sa.String(32), nullable=False),
        sa.Column("term", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("puzzle_id", "term", name="pk_puzzle_terms"),
        sa.ForeignKeyConstraint(
            ["puzzle_id"], ["puzzles.id"], name="fk_puzzle_terms_puzzle_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    long_word_lists = op.create_table(
        "long_word_lists",
        sa.Column("puzzle_id", sa.String(32), nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("puzzle_id", name="pk_long_word_lists"),
        sa.ForeignKeyConstraint(
            ["puzzle_id"], ["puzzles.id"], name="fk_long_word_lists_puzzle_id", ondelete="CASCADE"
        ),
    )
    return terms, long_word_lists


def _stored_puzzles() -> Iterator[Sequence[Any]]:
    """A few at a time, since one puzzle can take megabytes."""
    query = sa.select(_puzzles).order_by(_puzzles.c.id).limit(_PUZZLES_AT_ONCE)
    last_id = ""
    while rows := op.get_bind().execute(query.where(_puzzles.c.id > last_id)).all():
        yield rows
        last_id = rows[-1].id


def _index(rows: Sequence[Any], terms: sa.Table, long_word_lists: sa.Table) -> None:
    connection = op.get_bind()
    changes, term_rows = [], []
    for row in rows:
        details = json.loads(row.details)
        language = details["language"]
        search_text = search_terms.searchable_text(row.title, row.reference)
        changes.append({"puzzle_id": row.id, "language": language, "search_text": search_text})

        # Each letter is a 16-bit index into `word_letters`, and a 0 ends each word.
        lines = row.words.decode("utf-16-le").translate(["\n", *details["word_letters"][1:]])
        words = lines.split("\n")[:-1]
        its_terms = set(search_terms.language_terms(row.owner, language) if language else ())
        if len(words) <= _MAX_INDEXED_WORDS:
            its_terms.update(search_terms.word_term(row.owner, word) for word in words)
        else:
            its_terms.add(search_terms.long_list_term(row.owner))
            connection.execute(
                long_word_lists.insert(), {"puzzle_id": row.id, "words": f"\n{lines}"}
            )
        term_rows += [
            {"puzzle_id": row.id, "term": term, "created_at": row.created_at} for term in its_terms
        ]
    connection.execute(_puzzles.update().where(_puzzles.c.id == sa.bindparam("puzzle_id")), changes)
    if term_rows:
        connection.execute(terms.insert(), term_rows)
