"""Listing a campaign's fights by how far each has got."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, func, select

from overseer.referee.record.entries import LogEntry
from overseer.store.appearances import Stage
from overseer.store.tables import appearances, fights
from overseer.text.words import fold

_STAGED = fights.c.uuid, fights.c.name, fights.c.stage, fights.c.glance


class StagedFight(NamedTuple):
    """`latest` has its board and its deadline, but not its text, inputs or log."""

    uuid: str
    name: str
    stage: Stage
    latest: LogEntry


@dataclass(frozen=True)
class CampaignFights:
    """One campaign's fights. Each question is answered from an index, however many there are."""

    connection: Connection
    campaign: str

    def at(self, *stages: Stage, search: str = "", skip: int = 0, most: int | None = None) -> list[StagedFight]:
        """By stage, and then by name."""
        named = [fights.c.handle.contains(fold(search), autoescape=True)] if search else []
        query = self._query(fights.c.stage.in_([*map(int, stages)]), *named).order_by(fights.c.stage, fights.c.handle)
        return self._staged(query.offset(skip).limit(most))

    def count(self, *stages: Stage) -> int:
        return self._count(fights.c.stage.in_([*map(int, stages)]))

    def overdue(self, now: datetime, most: int) -> list[StagedFight]:
        """The longest overdue first."""
        return self._staged(self._query(fights.c.due <= int(now.timestamp())).order_by(fights.c.due).limit(most))

    def count_overdue(self, now: datetime) -> int:
        return self._count(fights.c.due <= int(now.timestamp()))

    def awaiting_the_game_master(self, now: datetime, most: int) -> list[StagedFight]:
        """Those that are not overdue."""
        return self._staged(self._query(_awaits_the_game_master(now)).order_by(fights.c.handle).limit(most))

    def count_awaiting_the_game_master(self, now: datetime) -> int:
        return self._count(_awaits_the_game_master(now))

    def next_due(self, now: datetime, most: int) -> list[StagedFight]:
        """Those that wait for players."""
        query = self._query(fights.c.due > int(now.timestamp()), fights.c.stage != int(Stage.GAME_MASTERS_MOVE))
        return self._staged(query.order_by(fights.c.due).limit(most))

    def of_player(self, player: str) -> list[tuple[StagedFight, list[str]]]:
        """Those that are running or unsettled, each with the player's fighters."""
        own = select(appearances.c.fight, appearances.c.fighter).where(appearances.c.player == fold(player))
        fighters: dict[str, list[str]] = {}
        for fight, fighter in self.connection.execute(own.order_by(appearances.c.fighter)):
            fighters.setdefault(fight, []).append(fighter)
        # With the campaign in the query, SQLite would go through all of its fights.
        query = select(*_STAGED, fights.c.campaign).where(fights.c.uuid.in_(fighters), fights.c.stage < int(Stage.OVER))
        rows = (row for row in self.connection.execute(query) if row.campaign == self.campaign)
        return [(_staged(row), fighters[row.uuid]) for row in rows]

    def _query(self, *which: ColumnElement[bool]) -> Select[Any, Any, Any, Any]:
        return select(*_STAGED).where(fights.c.campaign == self.campaign, *which)

    def _count(self, which: ColumnElement[bool]) -> int:
        return self.connection.scalars(select(func.count()).where(fights.c.campaign == self.campaign, which)).one()

    def _staged(self, query: Select[Any, Any, Any, Any]) -> list[StagedFight]:
        return list(map(_staged, self.connection.execute(query)))


def _awaits_the_game_master(now: datetime) -> ColumnElement[bool]:
    is_in_time = func.coalesce(fights.c.due > int(now.timestamp()), True)
    return (fights.c.stage == int(Stage.GAME_MASTERS_MOVE)) & is_in_time


def _staged(row: Any) -> StagedFight:
    return StagedFight(row.uuid, row.name, Stage(row.stage), msgspec.json.decode(row.glance, type=LogEntry))
