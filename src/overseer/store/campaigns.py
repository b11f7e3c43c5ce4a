"""Campaigns, and the records that each keeps: its rules' editions, its calendar, requests and encounters."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from msgspec.json import decode
from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select, update

from overseer.referee.record.campaigns import Advance, Edition, Encounter, InForce, Request, Settings
from overseer.refusal import Refusal
from overseer.store.setups import SetupTable
from overseer.store.tables import (
    advances,
    as_json,
    campaigns,
    characters,
    editions,
    encounters,
    fights,
    requests,
    servers,
)
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

R = TypeVar("R", Edition, Advance, Request)


@dataclass(frozen=True)
class Records(Generic[R]):
    """One campaign's rows of a table, numbered from 1."""

    connection: Connection
    campaign: str
    table: Table
    kind: type[R]

    def next_number(self) -> int:
        return (self.connection.scalar(select(func.max(self.table.c.number)).where(self._own)) or 0) + 1

    def numbered(self, number: int) -> R | None:
        return next(iter(self._where(self.table.c.number == number)), None) if 0 < number < 2**31 else None

    def all(self) -> list[R]:
        return self._where()

    def latest(self, most: int) -> list[R]:
        """Newest first."""
        return self._where(most=most, newest_first=True)

    def keep(self, record: R) -> None:
        values, this = self._values(record), self.table.c.number == record.number
        if not self.connection.execute(update(self.table).where(self._own, this).values(values)).rowcount:
            self.connection.execute(insert(self.table).values(campaign=self.campaign, number=record.number, **values))

    @property
    def _own(self) -> ColumnElement[bool]:
        return self.table.c.campaign == self.campaign

    def _values(self, record: R) -> dict[str, Any]:
        return {"record": as_json(record)}

    def _where(self, *which: ColumnElement[bool], most: int | None = None, newest_first: bool = False) -> list[R]:
        order = self.table.c.number.desc() if newest_first else self.table.c.number
        query = select(self.table.c.record).where(self._own, *which).order_by(order).limit(most)
        return [decode(record, type=self.kind) for record in self.connection.scalars(query)]


class Requests(Records[Request]):
    def waiting(self, most: int | None = None, player: str = "") -> list[Request]:
        """Oldest first."""
        whose = [requests.c.player == fold(player)] if player else []
        return self._where(requests.c.waiting == True, *whose, most=most)  # noqa: E712 (so that the index is used)

    def count_waiting(self) -> int:
        return self.connection.scalars(select(func.count()).where(self._own, requests.c.waiting)).one()

    def of_player(self, player: str, most: int) -> list[Request]:
        """Newest first."""
        return self._where(requests.c.player == fold(player), most=most, newest_first=True)

    def disown(self, player: str) -> None:
        """So that a later player of the same name is not shown them."""
        self.connection.execute(update(requests).where(self._own, requests.c.player == fold(player)).values(player=""))

    def _values(self, record: Request) -> dict[str, Any]:
        return super()._values(record) | {"player": fold(record.player), "waiting": record.state == "waiting"}


@dataclass(frozen=True)
class Encounters:
    connection: Connection
    campaign: str

    def all(self) -> list[Encounter]:
        return self._where()

    def named(self, name: str) -> Encounter | None:
        return next(iter(self._where(encounters.c.handle == fold(name))), None)

    def keep(self, encounter: Encounter) -> None:
        self.delete(encounter.name)
        values = {"campaign": self.campaign, "handle": fold(encounter.name), "record": as_json(encounter)}
        self.connection.execute(insert(encounters).values(values))

    def delete(self, name: str) -> None:
        this = encounters.c.campaign == self.campaign, encounters.c.handle == fold(name)
        self.connection.execute(delete(encounters).where(*this))

    def _where(self, *which: ColumnElement[bool]) -> list[Encounter]:
        query = select(encounters.c.record).where(encounters.c.campaign == self.campaign, *which)
        return [decode(each, type=Encounter) for each in self.connection.scalars(query.order_by(encounters.c.handle))]


@dataclass(frozen=True)
class StoredCampaign:
    uuid: str
    name: str
    settings: Settings
    rules: InForce
    hours: int
    connection: Connection

    @property
    def editions(self) -> Records[Edition]:
        return Records(self.connection, self.uuid, editions, Edition)

    @property
    def advances(self) -> Records[Advance]:
        return Records(self.connection, self.uuid, advances, Advance)

    @property
    def requests(self) -> Requests:
        return Requests(self.connection, self.uuid, requests, Request)

    @property
    def encounters(self) -> Encounters:
        return Encounters(self.connection, self.uuid)

    def under(self, rules: InForce) -> "StoredCampaign":
        """As it would be. Nothing is stored."""
        return replace(self, rules=rules)

    def changed(self, **fields: Any) -> "StoredCampaign":
        """Store other `settings`, `rules` or `hours`."""
        campaign = replace(self, **fields)
        self.connection.execute(update(campaigns).where(campaigns.c.uuid == self.uuid).values(_values(campaign)))
        return campaign

    def tie(self, server: int) -> None:
        """A Discord server has one campaign, so any other that it had is let go."""
        CampaignTable(self.connection).untie(server)
        self.connection.execute(insert(servers).values(server=server, campaign=self.uuid))

    def delete(self) -> None:
        """With its fights and characters."""
        own = fights.c.campaign == self.uuid
        setups = sorted(self.connection.scalars(select(fights.c.shared).where(own).distinct()))
        self.connection.execute(delete(fights).where(own))
        for digest in setups:
            SetupTable(self.connection).release(digest)
        self.connection.execute(delete(characters).where(characters.c.campaign == self.uuid))
        self.connection.execute(delete(campaigns).where(campaigns.c.uuid == self.uuid))


@dataclass(frozen=True)
class CampaignTable:
    """Whoever changes anything in a campaign locks its row first, and a fight's only after that."""

    connection: Connection

    def create(self, uuid: str, name: str, settings: Settings, rules: InForce, hours: int = 0) -> StoredCampaign:
        if same := self.with_uuid(uuid):
            raise Refusal(f"That campaign is already here, as “{same.name}”. Delete it first to replace it.")
        if taken := self._first(campaigns.c.handle == fold(name)):
            raise Refusal(f"There is already a campaign called “{taken.name}”. Choose another name.")
        campaign = StoredCampaign(uuid, name, settings, rules, hours, self.connection)
        self.connection.execute(insert(campaigns).values(uuid=uuid, handle=fold(name), name=name, **_values(campaign)))
        return campaign

    def all(self) -> list[StoredCampaign]:
        return list(map(self._stored, self.connection.execute(select(campaigns).order_by(campaigns.c.handle))))

    def open(self, name: str) -> StoredCampaign:
        if campaign := self._first(campaigns.c.handle == fold(name)):
            return campaign
        names = self.connection.scalars(select(campaigns.c.name).order_by(campaigns.c.handle).limit(20)).all()
        advice = f"The campaigns include {listed(names)}." if names else "None has been started yet."
        raise Refusal(f"There is no campaign called “{shortened(name)}”. {advice}")

    def with_uuid(self, uuid: str, *, locked: bool = False) -> StoredCampaign | None:
        return self._first(campaigns.c.uuid == uuid, locked=locked)

    def of_server(self, server: int) -> str | None:
        """The UUID of the campaign that a Discord server is tied to."""
        return self.connection.scalars(select(servers.c.campaign).where(servers.c.server == server)).first()

    def untie(self, server: int) -> None:
        self.connection.execute(delete(servers).where(servers.c.server == server))

    def having_character(self, names: Iterable[str]) -> dict[str, str]:
        """The name, by its UUID, of each campaign with a character of one of these names."""
        theirs = select(characters.c.campaign).where(characters.c.handle.in_([*map(fold, names)]))
        query = select(campaigns.c.uuid, campaigns.c.name).where(campaigns.c.uuid.in_(theirs))
        return {row.uuid: row.name for row in self.connection.execute(query.order_by(campaigns.c.handle))}

    def _first(self, which: ColumnElement[bool], *, locked: bool = False) -> StoredCampaign | None:
        query = select(campaigns).where(which)
        row = self.connection.execute(query.with_for_update() if locked else query).first()
        return self._stored(row) if row else None

    def _stored(self, row: Any) -> StoredCampaign:
        settings, rules = decode(row.settings, type=Settings), decode(row.rules, type=InForce)
        return StoredCampaign(row.uuid, row.name, settings, rules, row.hours, self.connection)


def _values(campaign: StoredCampaign) -> dict[str, Any]:
    return {"settings": as_json(campaign.settings), "rules": as_json(campaign.rules), "hours": campaign.hours}
