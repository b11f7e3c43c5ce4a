"""A fight laid out for a page: the fighters, who is up, and a stretch of the log, all as one viewer may see them."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from overseer.engine import Catalogue, Kind
from overseer.engine.explanations import key_to, statuses_of
from overseer.engine.game import AnyGame
from overseer.markup import Document
from overseer.referee.play.orders_ahead import left_open
from overseer.referee.play.sides import FEWEST_SIDES, open_sides
from overseer.referee.record.board import Awaited, Score
from overseer.referee.record.entries import DiceSource, LogEntry, Row, Setup
from overseer.referee.record.inputs import Join
from overseer.referee.record.log import Line
from overseer.referee.record.remarks import Anchored, Understood
from overseer.referee.show import replies
from overseer.referee.show.menu import Offered, menu
from overseer.referee.show.view import View
from overseer.service.web.turns import turns_to_come
from overseer.shelf import house_rules_in
from overseer.store import StoredFight

PAGE = 15


class Figure(NamedTuple):
    """A number on the score sheet. A pool that the fighter `began_with` some of, such as armor, is drawn as a bar.

    One that starts below its limit is not, since a full bar would say that it could rise no further.
    """

    heading: str
    value: int | None
    is_a_pool: bool
    began_with: int = 0


@dataclass(frozen=True)
class Card:
    """`player` is empty for the game master's fighters. `hidden` is whether players are kept from the numbers.

    `left_open` are the questions that the fighter's `orders` ahead do not settle.
    """

    score: Score
    player: str
    hidden: bool
    stored: bool
    sheet: str
    figures: list[Figure]
    held: list[str]
    orders: list[str]
    left_open: list[str]


@dataclass(frozen=True)
class Standing:
    """How a fight stands after its latest `entry`. `to_act` is the rest of the round."""

    game: AnyGame
    catalogue: Catalogue
    entry: LogEntry
    cards: dict[str, Card]
    to_act: list[str]

    def menu(self, awaited: Awaited) -> list[Offered]:
        return menu(self.game, self.catalogue, awaited)

    @property
    def key(self) -> dict[str, str]:
        """To the score sheet's columns, and to the statuses that anyone has."""
        marks = {mark for score in self.entry.board.scores for mark in score.marks}
        return key_to(self.game) | {name: does for name, does in statuses_of(self.game).items() if name in marks}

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


@dataclass(frozen=True)
class Told:
    """An entry, and the reply to paste, which is always the public one."""

    entry: LogEntry
    undone: bool
    reply: Document


@dataclass(frozen=True)
class Scene(Standing):
    """`last_standing` is the entry that an undo would void, if there is one. The `log` has the newest first."""

    dice: DiceSource
    overdue: bool
    suggested: dict[str, str]
    last_standing: LogEntry | None
    log: list[Told]
    score_sheet: Document

    @property
    def house_rules(self) -> str:
        return house_rules_in(self.game._source)

    def recap(self, speakers: Collection[str]) -> list[Line]:
        """What has happened since their latest post, that one included, up to the open turn. With no speakers, it is
        what the last entry tells."""
        entries = [told.entry for told in self.log if not told.undone]
        unseen = len(list(takewhile(lambda entry: entry.speaker not in speakers, entries))) if speakers else 0
        newest_first = [line for entry in entries[: unseen + 1] for line in reversed(entry.log)]
        for line in filter(newest_first.__contains__, self.entry.board.turn_so_far):
            newest_first.remove(line)
        return [line for line in reversed(newest_first) if not (line.tells(Understood) or line.tells(Anchored))]


def standing_of(
    setup: Setup, last: Row, viewer: str, row: Callable[[int], Row], undone_by: Mapping[int, int]
) -> Standing:
    """`row` gives an earlier one by its number."""
    game = setup.game_at(last.entry)
    view = View.of(game, last.state, viewer)
    entry, held, orders = view.entry(last.entry), view.held(), view.orders_ahead()
    pools = {field.name for field in game.fields if field.kind is Kind.POOL}
    variables = game._rules.book.variables.values() if game._rules else ()
    with_bars = pools - {pool.key for pool in variables if pool.start and pool.most}
    is_playing = entry.board.waiting and entry.rules_version == game.version

    def questions_left(name: str) -> list[str]:
        fight = game.load(last.state.position.state)
        is_seated = any(fighter.name == name for fighter in fight.fighters)  # Not if the open turn brought them in.
        own = game.moves_of(fight, fight[name]) if is_seated else []
        return left_open(game, last.state.seats[name].all_orders, own)

    def card(score: Score) -> Card:
        name, seat = score.name, last.state.seats[score.name]
        join = None if name in view.hidden else _joining(name, row, entry.number, undone_by)
        fresh = msgspec.json.decode(join.state) if join else {}
        figures = [
            Figure(heading, score.numbers.get(key), key in pools, fresh.get(key, 0) if key in with_bars else 0)
            for key, heading in entry.board.columns.items()
        ]
        return Card(
            score=score,
            player="" if seat.npc else seat.player,
            hidden=name in last.state.hidden,
            stored=bool(join and join.origin and join.origin.character),
            sheet=join.sheet if join else "",
            figures=figures,
            held=held.get(name, []),
            orders=orders.get(name, []),
            left_open=questions_left(name) if is_playing and orders.get(name) else [],
        )

    cards = {score.name: card(score) for score in entry.board.scores}
    to_act = turns_to_come(game, last.state.position) if is_playing else []
    to_act = [name for name in to_act if name in cards and cards[name].score.status == "standing"]
    return Standing(game, setup.catalogue_at(entry), entry, cards, to_act)


def scene_of(fight: StoredFight, viewer: str, now: datetime, newest: int | None = None) -> Scene:
    last, row, undone_by = fight.last(), cache(fight.row), fight.undone_by()
    standing = standing_of(fight.setup, last, viewer, row, undone_by)
    view, public = View.of(standing.game, last.state, viewer), View(standing.game, last.state)

    def told(each: Row) -> Told:
        then = View(fight.setup.game_at(each.entry), replace(each.state, hidden=public.hidden_in(each.entry.number)))
        reply = replies.reply(fight.name, fight.setup, then, each.entry, with_story=True)
        return Told(view.entry(each.entry), each.entry.number in undone_by, reply)

    log = fight.page(last.entry.number if newest is None else newest, PAGE)
    number = last.state.last_standing
    voidable = number and (last if number == last.entry.number else row(number))
    return Scene(
        **vars(standing),
        dice=fight.setup.dice,
        overdue=last.entry.overdue(now),
        suggested=view.suggested(),
        last_standing=view.entry(voidable.entry) if voidable else None,
        log=list(map(told, log)),
        score_sheet=replies.score_sheet(fight.name, fight.setup, public, last.entry),
    )


def _joining(fighter: str, row: Callable[[int], Row], latest: int, undone_by: Mapping[int, int]) -> Join | None:
    """How the fighter came in, unless it was summoned. Bisection finds that entry without reading the whole log."""

    def first_seated(since: int) -> int:
        return bisect_left(range(latest), True, since, key=lambda at: fighter in row(at).state.seats)

    joined = 0 if fighter in row(0).state.seats else first_seated(0)
    while joined in undone_by:  # That was a namesake, whose joining was taken back.
        joined = first_seated(undone_by[joined])
    return next((made for made in row(joined).entry.inputs if isinstance(made, Join) and made.fighter == fighter), None)
