"""Format 1."""

import sqlalchemy as sa
from alembic import op

revision = "overseer_1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "fights",
        sa.Column("uuid", sa.String(36), primary_key=True),
        sa.Column("handle", sa.Text, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
    )
    op.create_table(
        "entries",
        sa.Column("fight", sa.String(36), sa.ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text),
        sa.Column("voids", sa.Integer),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_index("entries_by_key", "entries", ["fight", "key"])
    op.create_index("entries_by_voids", "entries", ["fight", "voids"])
    op.create_table(
        "characters",
        sa.Column("uuid", sa.String(36), primary_key=True),
        sa.Column("handle", sa.Text, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rulebook", sa.Text, nullable=False),
    )
    op.create_table(
        "changes",
        sa.Column("character", sa.String(36), sa.ForeignKey("characters.uuid", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("change", sa.Text, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("digest", sa.String(64), nullable=False, unique=True),
        sa.Column("fight", sa.String(36), sa.ForeignKey("fights.uuid", ondelete="CASCADE"), nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.UniqueConstraint("fight", "role", "player"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("started", sa.BigInteger, nullable=False),
        sa.Column("ended", sa.BigInteger),
        sa.Column("report", sa.Text, nullable=False),
    )
    op.create_table(
        "discord_channels",
        sa.Column("channel", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column(
            "fight", sa.String(36), sa.ForeignKey("fights.uuid", ondelete="CASCADE"), nullable=False, unique=True
        ),
        sa.Column("game_master", sa.BigInteger, nullable=False),
        sa.Column("progress", sa.Text, nullable=False),
    )
    op.create_table(
        "discord_players",
        sa.Column("fight", sa.String(36), sa.ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
        sa.Column("account", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("player", sa.Text, nullable=False),
    )
