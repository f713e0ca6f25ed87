"""Rover's maps and searches."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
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
