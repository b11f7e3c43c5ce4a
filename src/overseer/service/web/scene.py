"""A fight laid out for a page: the fighters, who is up, and a stretch of the log, all as one viewer may see them."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from overseer.engine import Kind
from overseer.engine.game import AnyGame
from overseer.markup import Document
from overseer.referee.play.sides import FEWEST_SIDES, open_sides
from overseer.referee.record.board import Score
from overseer.referee.record.entries import DiceSource, LogEntry, Row
from overseer.referee.record.inputs import Join
from overseer.referee.show import replies
from overseer.referee.show.view import View
from overseer.service.web.turns import turns_to_come
from overseer.shelf import house_rules_in
from overseer.store import StoredFight

PAGE = 15


class Figure(NamedTuple):
    """A number on the score sheet. A pool that the fighter began with, such as armor, has `most`."""

    heading: str
    value: int | None
    most: int = 0


@dataclass(frozen=True)
class Card:
    """`player` is empty for the game master's fighters. `hidden` is whether players are kept from the numbers."""

    score: Score
    player: str
    hidden: bool
    stored: bool
    sheet: str
    figures: list[Figure]
    held: list[str]
    orders: list[str]


@dataclass(frozen=True)
class Told:
    """An entry, and the reply to paste, which is always the public one."""

    entry: LogEntry
    undone: bool
    reply: Document


@dataclass(frozen=True)
class Scene:
    """`to_act` is the rest of the round. `last_standing` is the entry that an undo would void."""

    game: AnyGame
    dice: DiceSource
    entry: LogEntry
    overdue: bool
    cards: dict[str, Card]
    to_act: list[str]
    suggested: dict[str, str]
    last_standing: int
    log: list[Told]
    score_sheet: Document

    @property
    def house_rules(self) -> str:
        return house_rules_in(self.game._source)

    @property
    def sides(self) -> list[int]:
        """Those that have a fighter."""
        return sorted({score.side for score in self.entry.board.scores})

    @property
    def open_sides(self) -> list[int]:
        return open_sides(self.game, self.entry.board.scores)

    @property
    def has_further_sides(self) -> bool:
        """Whether any side is past the two that face each other."""
        return any(side > FEWEST_SIDES for side in self.sides)


def scene_of(fight: StoredFight, viewer: str, now: datetime, newest: int | None = None) -> Scene:
    last = fight.last()
    game = fight.setup.game_at(last.entry)
    view, row, undone_by = View.of(game, last.state, viewer), cache(fight.row), fight.undone_by()
    entry, held, orders = view.entry(last.entry), view.held(), view.orders_ahead()

    def card(score: Score) -> Card:
        name, seat = score.name, last.state.seats[score.name]
        join = None if name in view.hidden else _joining(name, row, entry.number, undone_by)
        fresh = msgspec.json.decode(join.state) if join else {}
        pools = {field.name: fresh.get(field.name, 0) for field in game.fields if field.kind is Kind.POOL}
        figures = [Figure(head, score.numbers.get(key), pools.get(key, 0)) for key, head in entry.board.columns.items()]
        return Card(
            score=score,
            player="" if seat.npc else seat.player,
            hidden=name in last.state.hidden,
            stored=bool(join and join.origin and join.origin.character),
            sheet=join.sheet if join else "",
            figures=figures,
            held=held.get(name, []),
            orders=orders.get(name, []),
        )

    def told(each: Row) -> Told:
        public = View(
            fight.setup.game_at(each.entry),
            replace(each.state, hidden=View(game, last.state).hidden_in(each.entry.number)),
        )
        reply = replies.reply(fight.name, fight.setup, public, each.entry)
        return Told(view.entry(each.entry), each.entry.number in undone_by, reply)

    cards = {score.name: card(score) for score in entry.board.scores}
    playing = entry.board.waiting and entry.rules_version == game.version
    to_act = turns_to_come(game, last.state.position) if playing else []
    return Scene(
        game=game,
        dice=fight.setup.dice,
        entry=entry,
        overdue=entry.overdue(now),
        cards=cards,
        to_act=[name for name in to_act if name in cards and cards[name].score.status == "standing"],
        suggested=view.suggested(),
        last_standing=last.state.last_standing,
        log=[told(each) for each in fight.page(entry.number if newest is None else newest, PAGE)],
        score_sheet=replies.score_sheet(fight.name, View(game, last.state), last.entry),
    )


def _joining(fighter: str, row: Callable[[int], Row], latest: int, undone_by: Mapping[int, int]) -> Join | None:
    """How the fighter came in, unless it was summoned. Bisection finds that entry without reading the whole log."""

    def first_seated(since: int) -> int:
        return bisect_left(range(latest), True, since, key=lambda at: fighter in row(at).state.seats)

    joined = 0 if fighter in row(0).state.seats else first_seated(0)
    while joined in undone_by:  # That was a namesake, whose joining was taken back.
        joined = first_seated(undone_by[joined])
    return next((made for made in row(joined).entry.inputs if isinstance(made, Join) and made.fighter == fighter), None)
