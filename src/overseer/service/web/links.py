"""Private links: who may have one, and what its secret opens."""

import secrets
from dataclasses import dataclass
from enum import StrEnum

from overseer.referee.record.entries import State
from overseer.service.link_secrets import digest, new_secret, tag_of
from overseer.store import Database, StoredFight
from overseer.store.links import LinkTable, StoredLink
from overseer.text.words import fold


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


@dataclass(frozen=True)
class Link:
    """`fight` is a UUID, and `player` is folded. The `id` is no secret, and outlasts a change of secret.

    `member` is the id of one who sits here by their link to the fight's campaign.
    """

    id: str
    fight: str
    role: Role
    player: str = ""
    member: str = ""


@dataclass(frozen=True)
class Guest:
    """Someone who may have a link to a fight. `secret` is known only at the moment when it is made."""

    role: Role
    player: str = ""
    fighters: tuple[str, ...] = ()
    link: str = ""
    secret: str = ""
    tag: str = ""


def link_opened_by(database: Database, secret: str) -> Link | None:
    with database.transaction() as connection:
        found = LinkTable(connection).with_digest(digest(secret))
    return Link(found.id, found.fight, Role(found.role), found.player) if found else None


def fighters_of(state: State, player: str) -> tuple[str, ...]:
    return tuple(name for name, seat in state.seats.items() if not seat.npc and fold(seat.player) == fold(player))


def guests(fight: StoredFight) -> list[Guest]:
    """The game master, each player and the spectators, with the id of any link that they have."""
    state = fight.last().state
    made = {(each.role, each.player): each for each in LinkTable(fight.connection).of_fight(fight.setup.uuid)}
    players = {fold(seat.player): seat.player for seat in state.seats.values() if not seat.npc}
    everyone = [(Role.GM, ""), *((Role.PLAYER, player) for player in players.values()), (Role.SPECTATOR, "")]

    def guest(role: Role, player: str) -> Guest:
        link, fighters = made.get((role, fold(player))), fighters_of(state, player) if player else ()
        return Guest(role, player, fighters, link.id if link else "", tag=tag_of(link.digest if link else None))

    return [guest(role, player) for role, player in everyone]


def invite(fight: StoredFight, guest: Guest) -> Guest:
    """Give the guest a new secret. Any that they had opens nothing from now on."""
    link_id, secret = guest.link or secrets.token_hex(8), new_secret()
    link = StoredLink(link_id, fight.setup.uuid, guest.role, fold(guest.player), digest(secret))
    LinkTable(fight.connection).keep(link)
    return Guest(guest.role, guest.player, guest.fighters, link.id, secret, tag_of(link.digest))
