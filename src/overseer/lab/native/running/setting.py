"""What is settled before any code is written: who sits where, their orders, and the cells from which play starts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from math import ceil
from typing import Any, NamedTuple

from overseer.engine import Refusal
from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.orders import Tactic
from overseer.lab.native.running.cells import ROUND, Digits, Held, Seat, SeatOf, Stored, cells_of, seats_in
from overseer.lab.native.running.features import Features
from overseer.lab.native.running.opening import Opening
from overseer.lab.native.running.tactics import ORDERS, Listed, Searched, cells_of_orders
from overseer.lab.native.writing.lists import FEW
from overseer.lab.native.writing.queues import NO_ROOM
from overseer.lab.native.writing.state import Cell, Cells, Column
from overseer.lab.trial import Trial
from overseer.language.running.formulas import expanded
from overseer.language.running.game import Rules
from overseer.language.running.roll_offs import MOST_THROWS
from overseer.language.running.state import Fight
from overseer.language.running.turn_order import turns_of
from overseer.language.tree import Value
from overseer.referee.record.inputs import Edit, Input, Skip

NO_SEAT = 3
"""Why a function has given up, if someone was summoned and there was no seat for them."""

TRIAL = Column("which of the trials is played", 0)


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
    others: further trials of the same rulebook, with the same cap on their rounds.
    room: for so many more fighters, and `spare` timed effects and turns. More makes slower code.
    """

    trial: Trial
    open: Mapping[tuple[str, int], tuple[int, int]] = field(default_factory=dict)
    starts: Sequence[Start] = ()
    others: Sequence[Trial] = ()
    room: Room = field(default_factory=Room)
    searched: Searched = field(default_factory=Searched)

    def roomier(self, why: int) -> "Plan":
        seats, spare = self.room
        return replace(self, room=Room(seats, 4 * spare) if why == NO_ROOM else Room(max(2, 4 * seats), spare))


class Edited(NamedTuple):
    """An edit in the open step, as the fight that it leaves. If that is over, another edit follows at once."""

    cells: Cells
    is_over: bool
    abandons: bool


class Script(NamedTuple):
    """For an open step, which is played from the cells `before`."""

    opening: Opening
    before: Cells
    inputs: list[Input | Edited]


class Setting:
    """`starts` has the cells of each trial, as its script leaves them, and then those of the plan's further starts."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.trial = plan, plan.trial
        self.rules: Rules = plan.trial.game._rules
        self.book, self.features = self.rules.book, _features(self.rules)
        self.openings = [Opening(trial) for trial in (plan.trial, *plan.others)]
        fights = [fight for each in self.openings for fight in each.fights] + [start.fight for start in plan.starts]
        seats = min(max(len(fight.fighters) for fight in fights) + plan.room.seats, MAX_FIGHTERS)
        self.seats = [Seat(number) for number in range(seats)]
        self.digits = self._digits(fights) if self.book.order.roll_off else Digits(1, 0)
        effects = max(sum(len(fighter.effects) for fighter in fight.fighters) for fight in fights)
        self.room_for_effects = effects + plan.room.spare * seats
        self.room_for_turns = max(map(self._turns_in, fights))
        self._entry_names = dict(name for fight in fights for name in _entries_under_other_keys(fight))
        self.scripts = {number: self._script(number) for number, it in enumerate(self.openings) if it.trial.script}
        self.starts = [self._cells_in(number, each.paused) for number, each in enumerate(self.openings)]
        self.starts += [self._cells_of(*start, seats_in(start.fight)) for start in plan.starts]
        self.start = self.starts[0]
        self.ready = cache(partial(self.rules.ready_fighter, rulings=self.openings[0].paused.rulings))
        self.expanded = cache(self._expanded)

    @cached_property
    def keys(self) -> dict[Column, list[Any]]:
        """Those that each column is ever given."""
        keys: dict[Column, dict[Any, None]] = {}
        scripts = self.scripts.values()
        edited = (made.cells for script in scripts for made in script.inputs if isinstance(made, Edited))
        for cells in (*self.starts, *(script.before for script in scripts), *edited):
            for column, key in cells:
                keys.setdefault(column, {})[key] = None
        return {column: list(its) for column, its in keys.items()}

    def name_of(self, entry: Held) -> str:
        """It is kept under another if its holder has two of that name."""
        return self._entry_names.get(entry, entry.key)

    def has_two_called(self, name: str) -> bool:
        return name in self._entry_names.values()

    def name_in(self, seat: Seat) -> str | None:
        """If whoever sits there has the same name in every trial."""
        names = {next(iter(opening.names[seat.number :]), None) for opening in self.openings}
        return names.pop() if len(names) == 1 else None

    def _expanded(self, text: str) -> Value | None:
        """A catalogue's formula, unless it names a number that the rulebook lacks."""
        with suppress(Refusal):
            return expanded(self.book, text, "")
        return None

    def _script(self, number: int) -> Script:
        def as_cells(edit: Edit) -> Edited:
            fight = next(edited)
            cells = {cell: it for cell, it in self._cells_in(number, fight).items() if isinstance(cell[0], Stored)}
            return Edited(cells, bool(fight.outcome), isinstance(edit, Skip) and edit.now)

        opening = self.openings[number]
        edited = iter(opening.edited)
        inputs: list[Input | Edited] = [
            as_cells(made) if isinstance(made, Edit) else made for made in opening.trial.script
        ]
        return Script(opening, self._cells_in(number, opening.before), inputs)

    def _cells_in(self, number: int, fight: Fight[Any]) -> Cells:
        opening = self.openings[number]
        cells = self._cells_of(fight, opening.trial.orders, opening.seat_of) | {(TRIAL, None): number}
        searched = enumerate(self.plan.searched.names)
        return cells | {(ORDERS, opening.seat_of(name)): Listed(page) for page, name in searched}

    def _cells_of(self, fight: Fight[Any], orders: Mapping[str, Tactic], seat_of: SeatOf) -> dict[Cell, Any]:
        cells = cells_of(self.book, fight, seat_of, self.digits) | dict(cells_of_orders(orders, seat_of))
        return cells | {(ROUND, None): min(fight.round, self.features.last_round)}

    def _turns_in(self, fight: Fight[Any]) -> int:
        if not (self.book.order.turns or self.book.order.roll_off):
            return len(self.seats)
        with self.rules.scene(fight) as scene:
            turns = len(turns_of(scene, fight.fighters)) + len(self.seats) - len(fight.fighters)
        thrown = sum(len(fighter.tie_rolls) for fighter in fight.fighters)
        return max(turns, len(fight.to_act), sum(map(len, fight.ties.values())), thrown) + self.plan.room.spare * ceil(
            len(self.seats) / FEW
        )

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


@lru_cache(maxsize=8)
def _features(rules: Rules) -> Features:
    return Features(rules.book)


def _entries_under_other_keys(fight: Fight[Any]) -> Iterator[tuple[Held, str]]:
    for number, fighter in enumerate(fight.fighters):
        yield from ((Held(Seat(number), key), held.entry) for key, held in fighter.has.items() if held.entry)
