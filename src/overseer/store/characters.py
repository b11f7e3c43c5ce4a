"""Stored characters and their histories. A change is only ever appended."""

from dataclasses import dataclass

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from overseer.engine import RulesInForce
from overseer.engine.game import AnyGame
from overseer.referee.record.changes import Change
from overseer.refusal import Refusal
from overseer.shelf import game_of
from overseer.store.tables import as_json, changes, characters
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold


@dataclass(frozen=True)
class StoredCharacter:
    uuid: str
    name: str
    game: str
    source: str | None
    rulebook: RulesInForce
    connection: Connection

    def is_of(self, game: AnyGame) -> bool:
        """A rulebook is the same game for as long as it keeps its title, whatever its house rules.

        It is an installed one only if it reads that game's sheets.
        """
        return self.game == game.id and _is_installed(game) == (
            self.source is None or _is_installed(game_of(self.game, self.source))
        )

    def history(self) -> list[Change]:
        query = select(changes.c.change).where(changes.c.character == self.uuid).order_by(changes.c.number)
        return [msgspec.json.decode(change, type=Change) for change in self.connection.scalars(query)]

    def append(self, change: Change) -> None:
        self.connection.execute(
            insert(changes).values(character=self.uuid, number=change.number, change=as_json(change))
        )

    def keep_rules(self) -> None:
        self.connection.execute(
            update(characters)
            .where(characters.c.uuid == self.uuid)
            .values(source=self.source, rulebook=as_json(self.rulebook))
        )

    def delete(self) -> None:
        self.connection.execute(delete(characters).where(characters.c.uuid == self.uuid))


@dataclass(frozen=True)
class CharacterTable:
    connection: Connection

    def create(self, uuid: str, name: str, game: AnyGame, rulebook: RulesInForce, first: Change) -> StoredCharacter:
        self.check_free(name)
        values = {"uuid": uuid, "handle": fold(name), "name": name, "game": game.id, "source": game._source}
        self.connection.execute(insert(characters).values(values | {"rulebook": as_json(rulebook)}))
        character = StoredCharacter(uuid, name, game.id, game._source, rulebook, self.connection)
        character.append(first)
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
        names = self.connection.scalars(select(characters.c.name).order_by(characters.c.handle).limit(20)).all()
        advice = f"The characters include {listed(names)}." if names else "None has been added yet."
        raise Refusal(f"There is no stored character called “{shortened(name)}”. {advice}")

    def _where(self, *conditions: ColumnElement[bool]) -> list[StoredCharacter]:
        rows = self.connection.execute(select(characters).where(*conditions).order_by(characters.c.handle))
        return [
            StoredCharacter(
                row.uuid,
                row.name,
                row.game,
                row.source,
                msgspec.json.decode(row.rulebook, type=RulesInForce),
                self.connection,
            )
            for row in rows
        ]


def _is_installed(game: AnyGame) -> bool:
    return game._source is None or game.package is not None
