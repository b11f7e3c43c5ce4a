"""Stored characters and their histories. A change is only ever appended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from msgspec.json import decode
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from overseer.engine import RulesInForce
from overseer.engine.game import AnyGame
from overseer.referee.record.changes import Change, Glance
from overseer.refusal import Refusal
from overseer.shelf import game_of
from overseer.store.campaigns import StoredCampaign
from overseer.store.tables import as_json, changes, characters
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold


@dataclass(frozen=True)
class StoredCharacter:
    """In a campaign, `source` and `rulebook` are the campaign's."""

    uuid: str
    name: str
    game: str
    source: str | None
    rulebook: RulesInForce
    is_monster: bool
    connection: Connection

    def is_of(self, game: AnyGame) -> bool:
        """A rulebook is the same game for as long as it keeps its title, whatever its house rules.

        It is an installed one only if it reads that game's sheets.
        """
        return self.game == game.id and is_installed(game) == (
            self.source is None or is_installed(game_of(self.game, self.source))
        )

    def history(self) -> list[Change]:
        query = select(changes.c.change).where(changes.c.character == self.uuid).order_by(changes.c.number)
        return [decode(change, type=Change) for change in self.connection.scalars(query)]

    def append(self, *made: Change) -> None:
        values = [{"character": self.uuid, "number": change.number, "change": as_json(change)} for change in made]
        self.connection.execute(insert(changes), values)

    def keep_rules(self) -> None:
        self._update(source=self.source, rulebook=as_json(self.rulebook))

    def keep_glance(self, glance: Glance) -> None:
        troubled = bool(glance.problems) or glance.is_sinking
        self._update(glance=as_json(glance), player=fold(glance.player), hidden=glance.is_hidden, troubled=troubled)

    def renamed(self, name: str) -> "StoredCharacter":
        self._update(name=name, handle=fold(name))
        return replace(self, name=name)

    def delete(self) -> None:
        self.connection.execute(delete(characters).where(characters.c.uuid == self.uuid))

    def _update(self, **values: object) -> None:
        self.connection.execute(update(characters).where(characters.c.uuid == self.uuid).values(values))


class ListedCharacter(NamedTuple):
    uuid: str
    name: str
    is_monster: bool
    glance: Glance


class Among(NamedTuple):
    """Which of a campaign's characters. Those who are `public` are neither hidden nor monsters."""

    player: str | None = None
    monsters: bool | None = None
    public: bool = False
    troubled: bool = False
    search: str = ""


EVERYONE = Among()


@dataclass(frozen=True)
class CharacterTable:
    """The characters of one campaign, or those who are in none."""

    connection: Connection
    campaign: StoredCampaign | None = None

    def create(
        self, uuid: str, name: str, game: AnyGame, rulebook: RulesInForce, history: Sequence[Change], *, monster: bool
    ) -> StoredCharacter:
        self.check_free(name)
        rules = {"rulebook": "null"} if self.campaign else {"source": game._source, "rulebook": as_json(rulebook)}
        values = {"uuid": uuid, "handle": fold(name), "name": name, "game": game.id, "monster": monster}
        self.connection.execute(insert(characters).values(**values, **rules, campaign=self._campaign))
        character = StoredCharacter(uuid, name, game.id, game._source, rulebook, monster, self.connection)
        character.append(*history)
        return character

    def check_free(self, name: str) -> None:
        if taken := self.named(name):
            raise Refusal(f"There is already a character called {taken.name}. Choose another name, or delete that one.")

    def all(self) -> list[StoredCharacter]:
        return self._where()

    def named(self, name: str) -> StoredCharacter | None:
        return next(iter(self._where(characters.c.handle == fold(name))), None)

    def with_uuid(self, uuid: str) -> StoredCharacter | None:
        return next(iter(self._where(characters.c.uuid == uuid)), None)

    def open(self, name: str) -> StoredCharacter:
        if character := self.named(name):
            return character
        query = select(characters.c.name).where(characters.c.campaign == self._campaign)
        names = self.connection.scalars(query.order_by(characters.c.handle).limit(20)).all()
        advice = f"The characters include {listed(names)}." if names else "None has been added yet."
        where = f" in {self.campaign.name}" if self.campaign else ""
        raise Refusal(f"There is no stored character called “{shortened(name)}”{where}. {advice}")

    def listing(self, among: Among = EVERYONE, skip: int = 0, most: int | None = None) -> list[ListedCharacter]:
        """A campaign's, by name."""
        query = select(*characters.c["uuid", "name", "monster", "glance"]).where(*self._among(among))
        rows = self.connection.execute(query.order_by(characters.c.handle).offset(skip).limit(most))
        return [ListedCharacter(row.uuid, row.name, row.monster, decode(row.glance, type=Glance)) for row in rows]

    def names(self, among: Among = EVERYONE) -> list[str]:
        query = select(characters.c.name).where(*self._among(among))
        return list(self.connection.scalars(query.order_by(characters.c.handle)))

    def count(self, among: Among = EVERYONE) -> int:
        return self.connection.scalars(select(func.count()).where(*self._among(among))).one()

    def names_by_player(self) -> dict[str, list[str]]:
        """By each player's handle."""
        query = select(characters.c.player, characters.c.name).where(characters.c.campaign == self._campaign)
        names: dict[str, list[str]] = {}
        for player, name in self.connection.execute(query.order_by(characters.c.handle)):
            names.setdefault(player, []).append(name)
        return names

    @property
    def _campaign(self) -> str:
        return self.campaign.uuid if self.campaign else ""

    def _among(self, among: Among) -> list[ColumnElement[bool]]:
        wanted = [
            (True, characters.c.campaign == self._campaign),
            (among.player is not None, characters.c.player == fold(among.player or "")),
            (among.monsters is not None, characters.c.monster == bool(among.monsters)),
            (among.public, ~(characters.c.monster | characters.c.hidden)),
            (among.troubled, characters.c.troubled),
            (among.search, characters.c.handle.contains(fold(among.search), autoescape=True)),
        ]
        return [condition for applies, condition in wanted if applies]

    def _where(self, *conditions: ColumnElement[bool]) -> list[StoredCharacter]:
        query = select(characters).where(characters.c.campaign == self._campaign, *conditions)
        return list(map(self._stored, self.connection.execute(query.order_by(characters.c.handle))))

    def _stored(self, row: Any) -> StoredCharacter:
        if self.campaign:
            source, rulebook = self.campaign.rules.source, self.campaign.rules.rulebook
        else:
            source, rulebook = row.source, decode(row.rulebook, type=RulesInForce)
        return StoredCharacter(row.uuid, row.name, row.game, source, rulebook, row.monster, self.connection)


def is_installed(game: AnyGame) -> bool:
    """Whether it is an installed game, or reads the sheets of one."""
    return game._source is None or game.package is not None
