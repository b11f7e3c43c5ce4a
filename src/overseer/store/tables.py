"""The schema. A `handle` is a name as `fold` gives it, so a change to `fold` needs a migration too."""

import msgspec
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
    false,
)
from sqlalchemy.schema import SchemaItem

FORMAT = 2
"""The migration `overseer_N` leads to format N. Raise it for any change to a table or to the JSON in one."""

# A later migration can alter a constraint only if it has the same name in SQLite and PostgreSQL.
metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "uq": "%(table_name)s_unique_%(column_0_N_name)s",
        "fk": "%(table_name)s_of_%(column_0_name)s",
    }
)

shared_setups = Table(
    "shared_setups",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("setup", Text, nullable=False),
)

# `rules` is what the latest edition comes to, and `hours` is where the calendar stands.
campaigns = Table(
    "campaigns",
    metadata,
    Column("uuid", String(36), primary_key=True),
    Column("handle", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("settings", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("hours", BigInteger, nullable=False),
)


def _of_a_campaign(*, primary_key: bool = True) -> Column[str]:
    belongs = ForeignKey("campaigns.uuid", ondelete="CASCADE")
    return Column("campaign", String(36), belongs, primary_key=primary_key, nullable=False)


def _numbered(name: str, *more: SchemaItem) -> Table:
    number = Column("number", Integer, primary_key=True, autoincrement=False)
    return Table(name, metadata, _of_a_campaign(), number, Column("record", Text, nullable=False), *more)


editions = _numbered("campaign_editions")
advances = _numbered("campaign_advances")

# `player` is a handle.
requests = _numbered(
    "campaign_requests",
    Column("player", Text, nullable=False),
    Column("waiting", Boolean, nullable=False),
    Index("requests_by_player", "campaign", "player", "number"),
    Index("requests_by_waiting", "campaign", "waiting", "number"),
)

encounters = Table(
    "campaign_encounters",
    metadata,
    _of_a_campaign(),
    Column("handle", Text, primary_key=True),
    Column("record", Text, nullable=False),
)

# The game master and the players. `digest` is of the secret in their link, and `account` is theirs on Discord.
members = Table(
    "campaign_members",
    metadata,
    Column("id", String(16), primary_key=True),
    _of_a_campaign(primary_key=False),
    Column("handle", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("digest", String(64), unique=True),
    Column("account", BigInteger),
    UniqueConstraint("campaign", "handle"),
    UniqueConstraint("campaign", "account"),
)

servers = Table(
    "discord_servers",
    metadata,
    Column("server", BigInteger, primary_key=True, autoincrement=False),
    _of_a_campaign(primary_key=False),
)

# `game` repeats the set-up, and `deadline` the time now allowed. `latest` is the last entry's number, `due` its
# deadline in seconds since 1970, and `glance` that entry without what was said and done. So lists read nothing else.
# `campaign` is empty outside one, here and for a character. Only a campaign's fight has a `stage`.
fights = Table(
    "fights",
    metadata,
    Column("uuid", String(36), primary_key=True),
    Column("handle", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("shared", String(64), ForeignKey("shared_setups.digest"), nullable=False),
    Column("deadline", Integer),
    Column("latest", Integer, nullable=False),
    Column("due", BigInteger),
    Column("glance", Text, nullable=False),
    Column("campaign", String(36), nullable=False, server_default=""),
    Column("stage", Integer),
    Index("fights_by_due", "due"),
    Index("fights_by_stage", "campaign", "stage", "handle"),
    Index("fights_of_campaign_by_due", "campaign", "due"),
    Index("fights_by_shared", "shared"),
)

entries = Table(
    "entries",
    metadata,
    Column("fight", String(36), ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("key", Text),
    Column("voids", Integer),
    Column("entry", Text, nullable=False),
    Index("entries_by_key", "fight", "key"),
    Index("entries_by_voids", "fight", "voids"),
)

states = Table(
    "states",
    metadata,
    Column("fight", String(36), ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("whole", Boolean, nullable=False),
    Column("difference", Text, nullable=False),
)

threads = Table(
    "threads",
    metadata,
    Column("fight", String(36), ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
    Column("thread", Text, nullable=False),
)

# `rulebook` is the rulings and catalogue. `source` is the text of the game's rulebook, unless it is an installed one.
# A campaign's character has its rules instead, and a `glance`, from which the three columns after that are copied.
characters = Table(
    "characters",
    metadata,
    Column("uuid", String(36), primary_key=True),
    Column("handle", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("rulebook", Text, nullable=False),
    Column("source", Text),
    Column("campaign", String(36), nullable=False, server_default=""),
    Column("monster", Boolean, nullable=False, server_default=false()),
    Column("glance", Text),
    Column("player", Text),
    Column("hidden", Boolean),
    Column("troubled", Boolean),
    UniqueConstraint("campaign", "handle"),
)

# Who joined a campaign's fight, in which entry. It is `unsettled` until their wounds have been carried over.
appearances = Table(
    "appearances",
    metadata,
    Column("fight", String(36), ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
    Column("fighter", Text, primary_key=True),
    Column("entry", Integer, nullable=False),
    Column("character", String(36), nullable=False),
    Column("player", Text, nullable=False),
    Column("unsettled", Boolean, nullable=False),
    Index("appearances_by_character", "character", "unsettled"),
    Index("appearances_by_player", "player"),
)

changes = Table(
    "changes",
    metadata,
    Column("character", String(36), ForeignKey("characters.uuid", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("change", Text, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("digest", String(64), nullable=False, unique=True),
    Column("fight", String(36), ForeignKey("fights.uuid", ondelete="CASCADE"), nullable=False),
    Column("role", Text, nullable=False),
    Column("player", Text, nullable=False),
    UniqueConstraint("fight", "role", "player"),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("owner", Text, nullable=False),
    Column("started", BigInteger, nullable=False),
    Column("ended", BigInteger),
    Column("report", Text, nullable=False),
)

# `shown` repeats the `sheet_entry` of `progress`, for the scan.
channels = Table(
    "discord_channels",
    metadata,
    Column("channel", BigInteger, primary_key=True, autoincrement=False),
    Column("fight", String(36), ForeignKey("fights.uuid", ondelete="CASCADE"), nullable=False, unique=True),
    Column("game_master", BigInteger, nullable=False),
    Column("progress", Text, nullable=False),
    Column("shown", Integer),
)

players = Table(
    "discord_players",
    metadata,
    Column("fight", String(36), ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
    Column("account", BigInteger, primary_key=True, autoincrement=False),
    Column("player", Text, nullable=False),
)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
