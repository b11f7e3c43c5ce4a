"""Fights and their entries. An entry is only ever appended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, exists, insert, select, update

from overseer.referee.record.entries import BareEntry, LogEntry, Row, Setup
from overseer.refusal import Refusal
from overseer.store.appearances import AppearanceTable
from overseer.store.setups import SHARED_SETUP, SetupTable, setup_of
from overseer.store.states import StateTable
from overseer.store.tables import as_json, campaigns, entries, fights
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

ROWS_AT_ONCE = 100

# Every post runs these, and they take longer to build than to run.
_LATEST = select(fights.c.latest).where(fights.c.uuid == bindparam("fight"))
_UPDATE = update(fights).where(fights.c.uuid == bindparam("fight"))
_ENTRIES = (
    select(entries.c.entry)
    .where(entries.c.fight == bindparam("fight"), entries.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(entries.c.number)
)
_LAST = select(entries.c.entry).where(entries.c.fight == bindparam("fight")).order_by(entries.c.number.desc()).limit(1)
_INSERT = insert(entries)
_FIGHTS = select(fights.c.name, fights.c.setup, fights.c.campaign, SHARED_SETUP.label("shared"))
_NAMED = _FIGHTS.where(fights.c.handle == bindparam("wanted"))
_WITH_UUID = _FIGHTS.where(fights.c.uuid == bindparam("wanted"))


class ListedFight(NamedTuple):
    """`latest` has its board and its deadline, but not its text, inputs or log."""

    uuid: str
    name: str
    game: str
    latest: LogEntry


@dataclass(frozen=True)
class StoredFight:
    """`campaign` is a UUID, or is empty."""

    name: str
    setup: Setup
    connection: Connection
    campaign: str = ""

    def last(self) -> Row:
        return self._rows(_LAST)[0]

    def row(self, number: int) -> Row:
        return self._between(number, number)[0]

    def rows(self) -> list[Row]:
        return self._between(0, self._latest())

    def page(self, newest: int, most: int) -> list[Row]:
        """Newest first."""
        newest = min(newest, self._latest())
        return self._between(newest - most + 1, newest)[::-1]

    def undone_by(self) -> dict[int, int]:
        """The number of each undo, by the entry that it voids."""
        query = select(entries.c.voids, entries.c.number).where(entries.c.fight == self.setup.uuid)
        return {row.voids: row.number for row in self.connection.execute(query.where(entries.c.voids.is_not(None)))}

    def standing_with_key(self, key: str) -> Row | None:
        return next(iter(self.posted_under(key)), None)

    def posted_under(self, key: str) -> list[Row]:
        """The post with this key, and then each edit that added to it, if they stand."""
        undo = entries.alias()
        undone = exists().where(undo.c.fight == entries.c.fight, undo.c.voids == entries.c.number)
        query = select(entries.c.number).where(entries.c.fight == self.setup.uuid, entries.c.key == key, ~undone)
        return [self.row(number) for number in sorted(self.connection.scalars(query))]

    def append(self, *rows: Row) -> None:
        values = [
            {
                "fight": self.setup.uuid,
                "number": row.entry.number,
                "key": row.entry.key or None,
                "voids": row.entry.voids or None,
                "entry": as_json(row.entry.bare()),
            }
            for row in rows
        ]
        self.connection.execute(_INSERT, values)
        self._states.append(rows)
        self.connection.execute(_UPDATE, {"fight": self.setup.uuid, **_at_a_glance(self.setup, rows[-1].entry)})
        if self.campaign:
            AppearanceTable(self.connection).note(self.setup.uuid, rows)

    def set_up_anew(self, setup: Setup) -> "StoredFight":
        """For a further edition of the rulebook, or a later catalogue."""
        before, table = self._shared(), SetupTable(self.connection)
        own, shared = table.keep(setup)
        self.connection.execute(update(fights).where(self._this).values(setup=own, shared=shared))
        table.release(before)
        return StoredFight(self.name, setup, self.connection, self.campaign)

    def delete(self) -> None:
        shared = self._shared()
        self.connection.execute(delete(fights).where(self._this))
        SetupTable(self.connection).release(shared)

    @cached_property
    def _states(self) -> StateTable:
        return StateTable(self.connection, self.setup.uuid)

    @property
    def _this(self) -> ColumnElement[bool]:
        return fights.c.uuid == self.setup.uuid

    def _shared(self) -> str:
        digest: str = self.connection.scalars(select(fights.c.shared).where(self._this)).one()
        return digest

    def _latest(self) -> int:
        latest: int = self.connection.scalars(_LATEST, {"fight": self.setup.uuid}).one()
        return latest

    def _between(self, first: int, last: int) -> list[Row]:
        return self._rows(_ENTRIES, first=first, last=last)

    def _rows(self, query: Select[str], **numbers: int) -> list[Row]:
        found = self.connection.scalars(query, {"fight": self.setup.uuid, **numbers})
        bare = [msgspec.json.decode(entry, type=BareEntry) for entry in found]
        return list(self._states.rows_of(bare)) if bare else []


@dataclass(frozen=True)
class FightTable:
    """A name is only a handle: case and accents do not count, and a fight's identity is its UUID."""

    connection: Connection

    def create(self, name: str, setup: Setup, rows: Sequence[Row], campaign: str = "") -> StoredFight:
        if same := self.connection.scalar(select(fights.c.name).where(fights.c.uuid == setup.uuid)):
            raise Refusal(f"That fight is already here, as “{same}”. Delete it first to replace it.")
        if taken := self.namesake(name):
            raise Refusal(f"There is already a fight called “{taken}”. Choose another name, or delete that one.")
        own, shared = SetupTable(self.connection).keep(setup)
        values = {
            "uuid": setup.uuid,
            "handle": fold(name),
            "name": name,
            "setup": own,
            "shared": shared,
            "game": setup.game,
            "campaign": campaign,
        }
        self.connection.execute(insert(fights).values(values | _at_a_glance(setup, rows[-1].entry)))
        fight = StoredFight(name, setup, self.connection, campaign)
        fight.append(*rows)
        return fight

    def open(self, name: str, *, locked: bool = False) -> StoredFight:
        found = self._find(_NAMED, fold(name), locked=locked)
        if found is None:
            names = self.connection.scalars(select(fights.c.name).order_by(fights.c.handle).limit(20)).all()
            advice = f"The fights include {listed(names)}." if names else "No fight has been started yet."
            raise Refusal(f"There is no fight called “{shortened(name)}”. {advice}")
        return found

    def with_uuid(self, uuid: str, *, locked: bool = False) -> StoredFight | None:
        return self._find(_WITH_UUID, uuid, locked=locked)

    def named(self, name: str) -> StoredFight | None:
        return self._find(_NAMED, fold(name), locked=False)

    def namesake(self, name: str) -> str | None:
        """The name of the fight that has taken this one, if any has."""
        found = self.named(name)
        return found.name if found else None

    def listing(self, search: str = "", skip: int = 0, most: int | None = None) -> Iterator[ListedFight]:
        """The fights whose names hold `search`, by name. They are read as they are asked for."""
        query = select(fights.c.uuid, fights.c.name, fights.c.game, fights.c.glance)
        query = query.where(fights.c.handle.contains(fold(search), autoescape=True)).order_by(fights.c.handle)
        query = query.offset(skip).limit(most).execution_options(yield_per=ROWS_AT_ONCE)
        with self.connection.execute(query) as found:
            for uuid, name, game, glance in found:
                yield ListedFight(uuid, name, game, msgspec.json.decode(glance, type=LogEntry))

    def due_by(self, now: datetime) -> list[str]:
        """The names of the fights whose deadline has passed, or will within this second."""
        query = select(fights.c.name).where(fights.c.due <= int(now.timestamp()))
        return sorted(self.connection.scalars(query), key=fold)  # Sorting in SQL would tempt it off the index.

    def _find(self, query: Select[str, str, str, str], wanted: str, *, locked: bool) -> StoredFight | None:
        if locked and self.connection.dialect.name != "sqlite":
            self.connection.execute(_locking_its_campaign(query), {"wanted": wanted})
        found = self.connection.execute(_locking(query) if locked else query, {"wanted": wanted}).first()
        if found and found.shared is None:  # It was revised while we waited for the lock, in a row too new to be seen.
            found = self.connection.execute(query, {"wanted": wanted}).first()
        if not found:
            return None
        return StoredFight(found.name, setup_of(found.setup, found.shared), self.connection, found.campaign)


@cache
def _locking(query: Select[str, str, str, str]) -> Select[str, str, str, str]:
    return query.with_for_update()


@cache
def _locking_its_campaign(query: Select[str, str, str, str]) -> Select[str]:
    its = query.with_only_columns(fights.c.campaign).scalar_subquery()
    return select(campaigns.c.uuid).where(campaigns.c.uuid == its).with_for_update()


def _at_a_glance(setup: Setup, entry: LogEntry) -> dict[str, object]:
    return {
        "deadline": setup.clock_at(entry).allowed or None,
        "latest": entry.number,
        "due": int(entry.due.timestamp()) if entry.due else None,
        "glance": as_json(replace(entry, inputs=(), log=(), text="")),
    }
