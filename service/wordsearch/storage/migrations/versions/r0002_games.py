"""Play links and games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "play_links",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("puzzle_id", sa.String(32)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("allow_reveal", sa.Boolean, nullable=False),
        sa.Column("allow_hints", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_play_links"),
        sa.ForeignKeyConstraint(
            ["puzzle_id"], ["puzzles.id"], name="fk_play_links_puzzle_id", ondelete="CASCADE"
        ),
    )
    op.create_index(
        "ix_play_links_puzzle_id_created_at_id", "play_links", ["puzzle_id", "created_at", "id"]
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("puzzle_id", sa.String(32)),
        sa.Column("play_id", sa.String(32)),
        sa.Column("last_used_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("allow_reveal", sa.Boolean, nullable=False),
        sa.Column("allow_hints", sa.Boolean, nullable=False),
        sa.Column("found", sa.Text, nullable=False),
        sa.Column("completed_at", sa.DateTime(timezone=True)),
        sa.Column("hints_used", sa.BigInteger, nullable=False),
        sa.Column("reveal", sa.Boolean, nullable=False),
        sa.Column("revealed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.ForeignKeyConstraint(
            ["puzzle_id"], ["puzzles.id"], name="fk_games_puzzle_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["play_id"], ["play_links.id"], name="fk_games_play_id", ondelete="CASCADE"
        ),
    )
    for column in ("puzzle_id", "play_id", "last_used_at"):
        op.create_index(f"ix_games_{column}", "games", [column])
