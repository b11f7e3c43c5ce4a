"""Format 2: campaigns; states kept as differences, catalogues once, and what a list needs beside each fight's name.

It runs in one transaction, so a process that is killed midway leaves format 1. It holds a few rows at a time.
A record that cannot be read is carried over as it is, and so keeps only its own fight from opening.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op
from msgspec.json import decode

from overseer.referee.record.differences import difference
from overseer.store.tables import as_json

revision = "overseer_2"
down_revision = "overseer_1"

_BATCH = 50
_STEPS_BETWEEN_WHOLES = 32
_DAMAGED = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    _add_tables_and_columns()
    for fight in _each("SELECT uuid, setup FROM fights WHERE uuid > :after ORDER BY uuid", ""):
        _share_setup(fight.uuid, fight.setup)
        _keep_latest(fight.uuid)
        _keep_differences(fight.uuid)
    for channel in _each("SELECT channel, progress FROM discord_channels WHERE channel > :after ORDER BY channel", -1):
        with suppress(*_DAMAGED):
            shown = decode(channel.progress)["sheet_entry"]
            _run("UPDATE discord_channels SET shown = :shown WHERE channel = :id", shown=shown, id=channel.channel)
    with op.batch_alter_table("entries") as table:
        table.drop_column("state")
    with op.batch_alter_table("fights") as table:
        for column in ("game", "shared", "latest", "glance"):
            table.alter_column(column, nullable=False)
        table.create_foreign_key("fights_of_shared", "shared_setups", ["shared"], ["digest"])
    op.create_index("fights_by_due", "fights", ["due"])
    op.create_index("fights_by_shared", "fights", ["shared"])
    _add_campaigns()
    _let_fights_and_characters_belong_to_one()


def _add_tables_and_columns() -> None:
    op.create_table(
        "threads",
        sa.Column("fight", sa.String(36), sa.ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
        sa.Column("thread", sa.Text, nullable=False),
    )
    op.create_table(
        "states",
        sa.Column("fight", sa.String(36), sa.ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("whole", sa.Boolean, nullable=False),
        sa.Column("difference", sa.Text, nullable=False),
    )
    op.create_table(
        "shared_setups",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("setup", sa.Text, nullable=False),
    )
    op.add_column("fights", sa.Column("game", sa.Text))
    op.add_column("fights", sa.Column("shared", sa.String(64)))
    op.add_column("fights", sa.Column("deadline", sa.Integer))
    op.add_column("fights", sa.Column("latest", sa.Integer))
    op.add_column("fights", sa.Column("due", sa.BigInteger))
    op.add_column("fights", sa.Column("glance", sa.Text))
    op.add_column("characters", sa.Column("source", sa.Text))
    op.add_column("discord_channels", sa.Column("shown", sa.Integer))


def _add_campaigns() -> None:
    def campaign(*, primary_key: bool = True) -> sa.Column[str]:
        belongs = sa.ForeignKey("campaigns.uuid", ondelete="CASCADE")
        return sa.Column("campaign", sa.String(36), belongs, primary_key=primary_key, nullable=False)

    def text(*names: str) -> list[sa.Column[str]]:
        return [sa.Column(name, sa.Text, nullable=False) for name in names]

    def number() -> sa.Column[int]:
        return sa.Column("number", sa.Integer, primary_key=True, autoincrement=False)

    op.create_table(
        "campaigns",
        sa.Column("uuid", sa.String(36), primary_key=True),
        sa.Column("handle", sa.Text, nullable=False, unique=True),
        *text("name", "settings", "rules"),
        sa.Column("hours", sa.BigInteger, nullable=False),
    )
    op.create_table("campaign_editions", campaign(), number(), *text("record"))
    op.create_table("campaign_advances", campaign(), number(), *text("record"))
    waiting = sa.Column("waiting", sa.Boolean, nullable=False)
    op.create_table("campaign_requests", campaign(), number(), *text("record", "player"), waiting)
    op.create_index("requests_by_player", "campaign_requests", ["campaign", "player", "number"])
    op.create_index("requests_by_waiting", "campaign_requests", ["campaign", "waiting", "number"])
    op.create_table("campaign_encounters", campaign(), sa.Column("handle", sa.Text, primary_key=True), *text("record"))
    op.create_table(
        "campaign_members",
        sa.Column("id", sa.String(16), primary_key=True),
        campaign(primary_key=False),
        *text("handle", "name"),
        sa.Column("digest", sa.String(64), unique=True),
        sa.Column("account", sa.BigInteger),
        sa.UniqueConstraint("campaign", "handle"),
        sa.UniqueConstraint("campaign", "account"),
    )
    server = sa.Column("server", sa.BigInteger, primary_key=True, autoincrement=False)
    op.create_table("discord_servers", server, campaign(primary_key=False))


def _let_fights_and_characters_belong_to_one() -> None:
    op.add_column("fights", sa.Column("campaign", sa.String(36), nullable=False, server_default=""))
    op.add_column("fights", sa.Column("stage", sa.Integer))
    op.create_index("fights_by_stage", "fights", ["campaign", "stage", "handle"])
    op.create_index("fights_of_campaign_by_due", "fights", ["campaign", "due"])
    with op.batch_alter_table("characters") as table:
        table.add_column(sa.Column("campaign", sa.String(36), nullable=False, server_default=""))
        table.add_column(sa.Column("monster", sa.Boolean, nullable=False, server_default=sa.false()))
        table.add_column(sa.Column("glance", sa.Text))
        table.add_column(sa.Column("player", sa.Text))
        table.add_column(sa.Column("hidden", sa.Boolean))
        table.add_column(sa.Column("troubled", sa.Boolean))
        table.drop_constraint("characters_unique_handle", type_="unique")
        table.create_unique_constraint("characters_unique_campaign_handle", ["campaign", "handle"])
    op.create_table(
        "appearances",
        sa.Column("fight", sa.String(36), sa.ForeignKey("fights.uuid", ondelete="CASCADE"), primary_key=True),
        sa.Column("fighter", sa.Text, primary_key=True),
        sa.Column("entry", sa.Integer, nullable=False),
        sa.Column("character", sa.String(36), nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("unsettled", sa.Boolean, nullable=False),
    )
    op.create_index("appearances_by_character", "appearances", ["character", "unsettled"])
    op.create_index("appearances_by_player", "appearances", ["player"])


def _share_setup(uuid: str, setup: str) -> None:
    game, deadline, shared = "", None, "{}"
    with suppress(*_DAMAGED):
        own = decode(setup)
        game, deadline, shared = own["game"], own["deadline"], as_json({"catalogue": own.pop("catalogue")})
        setup = as_json(own)
    digest = sha256(shared.encode()).hexdigest()
    _run("INSERT INTO shared_setups VALUES (:digest, :shared) ON CONFLICT DO NOTHING", digest=digest, shared=shared)
    _update_fight(uuid, setup=setup, game=game, deadline=deadline, shared=digest)


def _keep_latest(uuid: str) -> None:
    query = "SELECT number, entry FROM entries WHERE fight = :uuid ORDER BY number DESC LIMIT 1"
    last = _run(query, uuid=uuid).one()
    latest, glance, due = last.number, last.entry, None
    with suppress(*_DAMAGED):
        entry = decode(glance)
        glance = as_json(entry | {"inputs": [], "log": [], "text": ""})
        if "due" in entry:
            due = int(datetime.fromisoformat(entry["due"]).timestamp())
    _update_fight(uuid, latest=latest, due=due, glance=glance)


def _keep_differences(uuid: str) -> None:
    query = "SELECT number, entry, state FROM entries WHERE fight = :uuid AND number > :after ORDER BY number"
    before, steps_taken = None, 0
    for number, entry_text, state_text in _each(query, -1, uuid=uuid):
        try:
            entry, state = decode(entry_text), decode(state_text)
            after = {"board": entry.pop("board"), "state": state}
            if state["last_standing"] == number:
                state["last_standing"] = -1
        except _DAMAGED:
            _add_state(uuid, number, state_text, whole=True)
            before = None
            continue
        if steps := difference(before, after):
            whole = before is None or steps_taken >= _STEPS_BETWEEN_WHOLES
            _add_state(uuid, number, as_json(difference(None, after) if whole else steps), whole=whole)
            steps_taken = 1 if whole else steps_taken + 1
        before = after
        bare = "UPDATE entries SET entry = :entry, state = '' WHERE fight = :uuid AND number = :number"
        _run(bare, entry=as_json(entry), uuid=uuid, number=number)


def _add_state(uuid: str, number: int, steps: str, *, whole: bool) -> None:
    _run(
        "INSERT INTO states VALUES (:uuid, :number, :whole, :steps)", uuid=uuid, number=number, whole=whole, steps=steps
    )


def _update_fight(uuid: str, **values: object) -> None:
    fights = sa.table("fights", *map(sa.column, ["uuid", *values]))
    op.get_bind().execute(fights.update().where(fights.c.uuid == uuid).values(values))


def _each(query: str, after: object, **values: object) -> Iterator[Any]:
    """The rows of a query that is ordered by its first column, a batch at a time."""
    while batch := _run(f"{query} LIMIT {_BATCH}", after=after, **values).all():
        yield from batch
        after = batch[-1][0]


def _run(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)
