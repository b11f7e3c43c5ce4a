"""A fight laid out for a page: the fighters, who is up, and a stretch of the log, all as one viewer may see them."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from overseer.engine import Kind
from overseer.engine.game import AnyGame
from overseer.engine.registry import find_game
from overseer.markup import Document
from overseer.referee import replies
from overseer.referee.board import Score
from overseer.referee.inputs import Join
from overseer.referee.record import DiceSource, Entry, Row
from overseer.referee.view import View
from overseer.service.web.turns import turns_to_come
from overseer.store import StoredFight
from overseer.store.paging import page_of_rows, undone

PAGE = 15


class Figure(NamedTuple):
    """A number on the score sheet. A pool that the fighter began with, such as armor, has `most`."""

    heading: str
    value: int | None
    most: int = 0


@dataclass(frozen=True)
class Card:
    """`player` is empty for the game master's fighters. `hidden` is whether the players see the numbers."""

    score: Score
    player: str
    hidden: bool
    figures: list[Figure]
    held: list[str]
    orders: list[str]


@dataclass(frozen=True)
class Told:
    """An entry, and the reply to paste, which is always the public one."""

    entry: Entry
    undone: bool
    reply: Document


@dataclass(frozen=True)
class Scene:
    """`to_act` is the rest of the round. `last_standing` is the entry that an undo would void."""

    game: AnyGame
    dice: DiceSource
    entry: Entry
    overdue: bool
    cards: dict[str, Card]
    to_act: list[str]
    last_standing: int
    log: list[Told]
    score_sheet: Document


def scene_of(fight: StoredFight, viewer: str, now: datetime, newest: int | None = None) -> Scene:
    last, game = fight.last(), find_game(fight.setup.game)
    view, row, voided = View.of(game, last.state, viewer), cache(fight.row), undone(fight)
    entry, held, orders = view.entry(last.entry), view.held(), view.orders_ahead()

    def card(score: Score) -> Card:
        name, seat = score.name, last.state.seats[score.name]
        fresh = {} if name in view.hidden else _on_entering(name, row, entry.number)
        pools = {field.name: fresh.get(field.name, 0) for field in game.fields if field.kind is Kind.POOL}
        figures = [Figure(head, score.numbers.get(key), pools.get(key, 0)) for key, head in entry.board.columns.items()]
        player = "" if seat.npc else seat.player
        return Card(score, player, name in last.state.hidden, figures, held.get(name, []), orders.get(name, []))

    def told(each: Row) -> Told:
        public = View(game, replace(each.state, hidden=last.state.hidden))
        reply = replies.reply(fight.name, fight.setup, public, each.entry)
        return Told(view.entry(each.entry), each.entry.number in voided, reply)

    cards = {score.name: card(score) for score in entry.board.scores}
    playing = entry.board.waiting and entry.rules_version == game.version
    to_act = turns_to_come(game, last.state.position) if playing else []
    return Scene(
        game=game,
        dice=fight.setup.dice,
        entry=entry,
        overdue=entry.overdue(now),
        cards=cards,
        to_act=[name for name in to_act if cards[name].score.status == "standing"],
        last_standing=last.state.last_standing,
        log=[told(each) for each in page_of_rows(fight, entry.number if newest is None else newest, PAGE)],
        score_sheet=replies.score_sheet(fight.name, View(game, last.state), last.entry),
    )


def _on_entering(fighter: str, row: Callable[[int], Row], latest: int) -> dict[str, Any]:
    """The fighter's numbers as they joined. Bisection finds that entry without reading the whole log."""
    seated = fighter in row(0).state.seats
    joined = 0 if seated else bisect_left(range(latest), True, key=lambda at: fighter in row(at).state.seats)
    joins = (made for made in row(joined).entry.inputs if isinstance(made, Join) and made.fighter == fighter)
    return next((msgspec.json.decode(join.state) for join in joins), {})
