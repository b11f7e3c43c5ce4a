"""What is settled before any code is written: who sits where, their orders, and the cells from which play starts."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, cast

from msgspec import Struct

from overseer.dice import Dice
from overseer.engine import Action, Fighter, Refusal, Roll, Sum, Table
from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.game import stored
from overseer.engine.interruptions import Waiting
from overseer.engine.orders import Order, Tactic, by_precedence
from overseer.lab.native.running.cells import ROUND, Digits, Held, Seat, cells_of
from overseer.lab.native.running.features import Features
from overseer.lab.native.writing.queues import NO_ROOM
from overseer.lab.native.writing.state import Cell, Cells, Column
from overseer.lab.trial import Trial
from overseer.language.running.formulas import expanded
from overseer.language.running.game import Rules
from overseer.language.running.roll_offs import MOST_THROWS
from overseer.language.running.state import Fight
from overseer.language.running.turn_order import turns_of
from overseer.language.tree import Value
from overseer.referee.play.replay import Replay
from overseer.referee.record.inputs import Edit, Input, Skip

NO_SEAT = 3
"""Why a function has given up, if someone was summoned and there was no seat for them."""

ASKED = Column("who was last asked")
ORDERS, LEADER = Column("the orders"), Column("whose orders are followed")
TIMES_LEFT = Column("times that it may be followed", 0)


class Orders(Struct, frozen=True, cache_hash=True):
    by_precedence: tuple[Order, ...]


class Once(Struct, frozen=True):
    holder: Seat | None
    order: Order


class Start(NamedTuple):
    """A fight between steps, and everyone's orders."""

    fight: Fight[Any]
    orders: Mapping[str, Tactic]


class Room(NamedTuple):
    seats: int = 0
    spare: int = 2


@dataclass(frozen=True)
class Plan:
    """What to compile.

    open: the lowest and highest of each number, by its key and seat, that will be set afresh for each fight.
    starts: further starts that the code must be able to play from.
    room: for so many more fighters, and `spare` timed effects and turns. More makes slower code.
    """

    trial: Trial
    open: Mapping[tuple[str, int], tuple[int, int]] = field(default_factory=dict)
    starts: Sequence[Start] = ()
    room: Room = field(default_factory=Room)

    def roomier(self, why: int) -> "Plan":
        seats, spare = self.room
        return replace(self, room=Room(seats, 4 * spare) if why == NO_ROOM else Room(max(1, 2 * seats), spare))


class Edited(NamedTuple):
    """An edit in the open step, as the fight that it leaves. If that is over, another edit follows at once."""

    cells: Cells
    is_over: bool
    abandons: bool


class Setting:
    """`script` is what has been said, thrown and edited in the open step, which began at `opening`. It leads to
    `start`. Everyone who will be seated by then is in `names`, and spare seats have names that no fighter can."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.trial = plan, plan.trial
        self.rules: Rules = plan.trial.game._rules
        self.book = self.rules.book
        self.features = _features(self.rules)
        self.fight, edits = self._opening(), list[Fight[Any]]()
        if self.trial.script:
            with suppress(Waiting):
                _Rehearsal(self.trial, self.fight, edits).play()
        fights = [self.fight, *(start.fight for start in plan.starts)]
        names = [*dict.fromkeys([*(each.name for fight in fights for each in fight.fighters), *self.trial.orders])]
        self.names = [*names, *(f"\n{number}" for number in range(plan.room.seats))][:MAX_FIGHTERS]
        self.named = len(names)
        self.seats = [Seat(number) for number in range(len(self.names))]
        self.seat_of = dict(zip(self.names, self.seats, strict=True)).get
        self._names: dict[Held, str] = {
            Held(Seat(number), key): holding.entry
            for fight in (*fights, *edits)
            for number, fighter in enumerate(fight.fighters)
            for key, holding in fighter.has.items()
            if holding.entry
        }
        self.digits = self._digits(fights) if self.book.order.roll_off else Digits(1, 0)
        self.start = self.cells(Start(self.fight, self.trial.orders))
        self.opening = self.cells(Start(self._opening(), self.trial.orders)) if self.trial.script else self.start
        self.starts = [self.start, *map(self.cells, plan.starts)]
        fights += [self._opening(), *edits]
        effects = max(sum(len(fighter.effects) for fighter in each.fighters) for each in fights)
        self.room_for_effects = effects + plan.room.spare * len(self.seats)
        self.room_for_turns = max(map(self._turns_in, fights))
        self.script = [self._edited(made, edits) if isinstance(made, Edit) else made for made in self.trial.script]
        self._newcomers: dict[object, Any] = {}
        self._formulas: dict[str, Value | None] = {}

    @cached_property
    def keys(self) -> dict[Column, list[Any]]:
        """Those that each column is ever given."""
        keys: dict[Column, dict[Any, None]] = {}
        for cells in (*self.starts, self.opening, *(each.cells for each in self.script if isinstance(each, Edited))):
            for column, key in cells:
                keys.setdefault(column, {})[key] = None
        return {column: list(its) for column, its in keys.items()}

    def cells(self, start: Start) -> dict[Cell, Any]:
        cells = self._cells_of(start.fight)
        for name, tactic in start.orders.items():
            seat = self.seat_of(name)
            cells |= {(ORDERS, seat): Orders(tuple(by_precedence(tactic))), (LEADER, seat): seat}
            cells |= {(TIMES_LEFT, Once(seat, order)): tactic.count(order) for order in tactic if order.once}
        return cells

    def name_of(self, entry: Held) -> str:
        """It is kept under another if its holder has two of that name."""
        return self._names.get(entry, entry.key)

    def has_two_called(self, name: str) -> bool:
        return name in self._names.values()

    def expanded(self, text: str) -> Value | None:
        """A catalogue's formula, unless it names a number that the rulebook lacks."""
        if text not in self._formulas:
            self._formulas[text] = None
            with suppress(Refusal):
                self._formulas[text] = expanded(self.book, text, "")
        return self._formulas[text]

    def ready(self, name: str) -> Any:
        """A character of the rulebook's, as they are when they are summoned."""
        if name not in self._newcomers:
            self._newcomers[name] = self.rules.ready_fighter(name, self.fight.rulings)
        return self._newcomers[name]

    def orders_for(self, name: str, seat: Seat, leader: Seat | None) -> Orders:
        """For that character, summoned to that seat by the leader, or by someone who follows the leader's orders."""
        if (key := (name, seat, leader)) not in self._newcomers:
            fight, newcomer = self._opening(), deepcopy(self.ready(name))
            fight.fighters += self.fight.fighters[len(fight.fighters) :]
            summoner = fight.fighters[min(leader.number if leader else 0, len(fight.fighters) - 1)]
            newcomer.name, newcomer.side, newcomer.summoned_by = self.names[seat.number], summoner.side, summoner.name
            fight.fighters.append(newcomer)
            self._newcomers[key] = Orders(tuple(by_precedence(self.trial.orders_for_newcomer(fight, newcomer))))
        orders: Orders = self._newcomers[key]
        return orders

    def _opening(self) -> Fight[Any]:
        return cast("Fight[Any]", self.trial.fight())

    def _cells_of(self, fight: Fight[Any]) -> dict[Cell, Any]:
        last_round = min(fight.round, self.features.last_round)
        return cells_of(self.book, fight, self.seat_of, self.digits) | {(ROUND, None): last_round}

    def _turns_in(self, fight: Fight[Any]) -> int:
        if not (self.book.order.turns or self.book.order.roll_off):
            return len(self.seats)
        with self.rules.scene(fight) as scene:
            turns = len(turns_of(scene, fight.fighters)) + len(self.seats) - len(fight.fighters)
        under_way = len(fight.to_act), sum(map(len, fight.ties.values())), sum(len(f.tie_rolls) for f in fight.fighters)
        return max(turns, *under_way) + self.plan.room.spare

    def _digits(self, fights: Sequence[Fight[Any]]) -> Digits:
        assert self.book.order.roll_off
        highest = 2
        for fight in fights:
            with self.rules.scene(fight) as scene:
                for fighter in fight.fighters:
                    thrown = (roll for rolls in fighter.tie_rolls.values() for roll in rolls)
                    highest = max(highest, scene.formula(self.book.order.roll_off, fighter).dice.highest, *thrown)
        bits = highest.bit_length()
        return Digits(2**bits, min(MOST_THROWS, 60 // bits))

    def _edited(self, edit: Edit, fights: list[Fight[Any]]) -> Edited:
        fight = fights.pop(0)
        return Edited(self._cells_of(fight), bool(fight.outcome), isinstance(edit, Skip) and edit.now)


@lru_cache(maxsize=8)
def _features(rules: Rules) -> Features:
    return Features(rules.book)


class _Unanswered(Table):
    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        raise Waiting

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        raise Waiting


class _Rehearsal(Replay):
    """Plays the open step as far as its script goes, and keeps a copy of the fight after each edit."""

    def __init__(self, trial: Trial, fight: Fight[Any], copies: list[Fight[Any]]) -> None:
        super().__init__(trial.game, fight, deque[Input](trial.script), 0, _Unanswered())
        self._copies = copies

    def edit(self) -> bool:
        if not (self.script and isinstance(self.script[0], Edit)):
            return False
        try:
            return super().edit()
        finally:
            self._copies.append(self.game.load(stored(self.fight)))
