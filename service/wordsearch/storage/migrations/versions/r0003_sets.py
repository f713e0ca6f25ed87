"""A row for each new set, a puzzle's request, left games, hinted words, an index of corrections."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "puzzle_sets",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("reference", sa.Text),
        sa.Column("reference_digest", sa.String(64)),
        sa.Column("request_digest", sa.String(64)),
        sa.Column("warnings", sa.Text, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("search_text", sa.Text),
        sa.Column("settings", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_puzzle_sets"),
        sa.UniqueConstraint(
            "owner", "reference_digest", name="uq_puzzle_sets_owner_reference_digest"
        ),
    )
    op.add_column("puzzles", sa.Column("request", sa.Text))
    op.add_column(
        "games", sa.Column("left_by_player", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("hinted", sa.Text, nullable=False, server_default="[]"))
    replaced = sa.text("replaced_by IS NOT NULL")
    op.create_index(
        "ix_puzzles_replaced_by",
        "puzzles",
        ["replaced_by"],
        sqlite_where=replaced,
        postgresql_where=replaced,
    )
