"""A campaign's game master and players. Only the hash of the secret in each one's link is kept."""

import secrets
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from overseer.store.tables import members
from overseer.text.words import fold


class StoredMember(NamedTuple):
    """The game master's `name` is GM. The `id` is no secret, and outlasts a change of link."""

    id: str
    campaign: str
    name: str
    digest: str | None
    account: int | None


@dataclass(frozen=True)
class MemberTable:
    connection: Connection

    def enrol(self, campaign: str, name: str) -> StoredMember:
        """Whoever has that name, who is added if nobody has."""
        if not (member := self.named(campaign, name)):
            member = StoredMember(secrets.token_hex(8), campaign, name, None, None)
            self.connection.execute(insert(members).values(**member._asdict(), handle=fold(name)))
        return member

    def of_campaign(self, campaign: str) -> list[StoredMember]:
        return self._where(members.c.campaign == campaign)

    def named(self, campaign: str, name: str) -> StoredMember | None:
        return next(iter(self._where(members.c.campaign == campaign, members.c.handle == fold(name))), None)

    def with_account(self, campaign: str, account: int) -> StoredMember | None:
        return next(iter(self._where(members.c.campaign == campaign, members.c.account == account)), None)

    def with_digest(self, digest: str) -> StoredMember | None:
        return next(iter(self._where(members.c.digest == digest)), None)

    def change(self, member: StoredMember, **values: Any) -> None:
        """Give another `digest` or `account`."""
        self.connection.execute(update(members).where(members.c.id == member.id).values(values))

    def delete(self, member: StoredMember) -> None:
        self.connection.execute(delete(members).where(members.c.id == member.id))

    def _where(self, *which: ColumnElement[bool]) -> list[StoredMember]:
        query = select(*members.c[StoredMember._fields]).where(*which).order_by(members.c.handle)
        return [StoredMember(*row) for row in self.connection.execute(query)]
