"""The tables of release 1.0.0."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_puzzles()
    _create_links_and_games()
    _create_maps_and_searches()


def _create_puzzles() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("reference", sa.Text),
        sa.Column("reference_digest", sa.String(64)),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("format", sa.String(16), nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("width", sa.Integer, nullable=False),
        sa.Column("height", sa.Integer, nullable=False),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Column("cells", sa.LargeBinary, nullable=False),
        sa.Column("words", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_puzzles"),
        sa.UniqueConstraint("owner", "reference_digest", name="uq_puzzles_owner_reference_digest"),
    )
    op.create_index("ix_puzzles_owner_created_at_id", "puzzles", ["owner", "created_at", "id"])


def _create_links_and_games() -> None:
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


def _create_maps_and_searches() -> None:
    op.create_table(
        "rover_maps",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("width", sa.Integer, nullable=False),
        sa.Column("height", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("regions", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rover_maps"),
    )
    op.create_index(
        "ix_rover_maps_owner_created_at_id", "rover_maps", ["owner", "created_at", "id"]
    )
    op.create_table(
        "rover_searches",
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("map_id", sa.String(32)),
        sa.Column("sample_map_id", sa.String(32)),
        sa.Column("map_revision", sa.Integer, nullable=False),
        sa.Column("start_x", sa.Integer, nullable=False),
        sa.Column("start_y", sa.Integer, nullable=False),
        sa.Column("goal_x", sa.Integer, nullable=False),
        sa.Column("goal_y", sa.Integer, nullable=False),
        sa.Column("algorithm", sa.String(16), nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("operations", sa.Integer, nullable=False),
        sa.Column("visited", sa.Integer, nullable=False),
        sa.Column("depth", sa.Integer, nullable=False),
        sa.Column("position_x", sa.Integer, nullable=False),
        sa.Column("position_y", sa.Integer, nullable=False),
        sa.Column("facing", sa.String(16)),
        sa.Column("route_length", sa.Integer),
        sa.Column("last_used_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rover_searches"),
        sa.ForeignKeyConstraint(
            ["map_id"], ["rover_maps.id"], name="fk_rover_searches_map_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_rover_searches_map_id", "rover_searches", ["map_id"])
