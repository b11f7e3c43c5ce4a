"""Who is in which of a campaign's fights, and how far each fight has got. Both follow from what is appended."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import Connection, case, delete, exists, insert, select, update

from overseer.referee.record.board import GM
from overseer.referee.record.entries import Row
from overseer.referee.record.inputs import Join
from overseer.store.tables import appearances, fights
from overseer.text.words import fold


class Stage(IntEnum):
    """The numbers are stored, and a campaign's fights are listed in their order."""

    GAME_MASTERS_MOVE = 0
    PLAYERS_MOVE = 1
    UNSETTLED = 2
    OVER = 3

    @property
    def is_running(self) -> bool:
        return self < Stage.UNSETTLED


class Engagement(NamedTuple):
    """A fight whose wounds have not been carried over to a character, who is `fighter` there."""

    fight: str
    name: str
    fighter: str
    is_running: bool


@dataclass(frozen=True)
class AppearanceTable:
    connection: Connection

    def note(self, fight: str, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.entry.voids:
                undone = appearances.c.fight == fight, appearances.c.entry == row.entry.voids
                self.connection.execute(delete(appearances).where(*undone))
            for join in (made for made in row.entry.inputs if isinstance(made, Join)):
                seat, character = row.state.seats[join.fighter], join.origin.character if join.origin else ""
                if character or not seat.npc:
                    who = {"character": character, "player": "" if seat.npc else fold(seat.player)}
                    where = {"fight": fight, "fighter": join.fighter, "entry": row.entry.number}
                    self.connection.execute(insert(appearances).values(**who, **where, unsettled=bool(character)))
        self._set_stage(fight, _stage_of(row))

    def mark(self, fight: str, character: str, *, unsettled: bool) -> None:
        which = appearances.c.fight == fight, appearances.c.character == character
        self.connection.execute(update(appearances).where(*which).values(unsettled=unsettled))
        stage = self.connection.scalar(select(fights.c.stage).where(fights.c.uuid == fight))
        if stage is not None:
            self._set_stage(fight, Stage(stage))

    def engagements(self, characters: Collection[str]) -> dict[str, list[Engagement]]:
        query = select(appearances.c.character, fights.c.uuid, fights.c.name, appearances.c.fighter, fights.c.stage)
        query = query.join_from(appearances, fights).where(appearances.c.character.in_(characters))
        found: dict[str, list[Engagement]] = {character: [] for character in characters}
        for character, uuid, name, fighter, stage in self.connection.execute(query.where(appearances.c.unsettled)):
            found[character].append(Engagement(uuid, name, fighter, Stage(stage).is_running))
        return {character: sorted(own, key=lambda each: fold(each.name)) for character, own in found.items()}

    def characters_in(self, fight: str, *, unsettled: bool) -> list[str]:
        which = appearances.c.fight == fight, appearances.c.character != "", appearances.c.unsettled == unsettled
        query = select(appearances.c.character).where(*which).order_by(appearances.c.entry, appearances.c.fighter)
        return list(self.connection.scalars(query))

    def _set_stage(self, fight: str, stage: Stage) -> None:
        waits = exists().where(appearances.c.fight == fight, appearances.c.unsettled)
        value = int(stage) if stage.is_running else case((waits, int(Stage.UNSETTLED)), else_=int(Stage.OVER))
        self.connection.execute(update(fights).where(fights.c.uuid == fight).values(stage=value))


def _stage_of(row: Row) -> Stage:
    board, seats = row.entry.board, row.state.seats
    if board.outcome:
        return Stage.OVER
    is_the_game_masters = not board.waiting or any(name == GM or seats[name].npc for name in board.awaited)
    return Stage.GAME_MASTERS_MOVE if is_the_game_masters else Stage.PLAYERS_MOVE
