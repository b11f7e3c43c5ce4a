"""Private links to fights. Only the hash of each one's secret is kept."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from overseer.referee.record.entries import State
from overseer.store.tables import fights, links
from overseer.text.words import fold


class StoredLink(NamedTuple):
    id: str
    fight: str
    role: str
    player: str
    digest: str


@dataclass(frozen=True)
class LinkTable:
    connection: Connection

    def with_digest(self, digest: str) -> StoredLink | None:
        found = self.connection.execute(select(*links.c[StoredLink._fields]).where(links.c.digest == digest)).first()
        return StoredLink(*found) if found else None

    def of_fight(self, uuid: str) -> list[StoredLink]:
        query = select(*links.c[StoredLink._fields]).where(links.c.fight == uuid)
        return [StoredLink(*row) for row in self.connection.execute(query)]

    def keep(self, link: StoredLink) -> None:
        """Add the link or, if it is there, make this the only secret that opens it."""
        if not self.connection.execute(update(links).where(links.c.id == link.id).values(digest=link.digest)).rowcount:
            self.connection.execute(insert(links).values(link._asdict()))

    def drop_in_campaign(self, campaign: str, player: str | None) -> None:
        """Delete one player's links to its fights or, with None, everyone's."""
        its = links.c.fight.in_(select(fights.c.uuid).where(fights.c.campaign == campaign))
        self.connection.execute(delete(links).where(its, *([] if player is None else [links.c.player == player])))

    def drop_unseated(self, uuid: str, state: State) -> None:
        """Delete the links of players who have no fighter, so that none passes to a newcomer of the same name."""
        seated = [fold(seat.player) for seat in state.seats.values() if not seat.npc]
        of_players = links.c.fight == uuid, links.c.player != ""
        self.connection.execute(delete(links).where(*of_players, links.c.player.not_in(seated)))
