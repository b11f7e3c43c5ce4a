"""One program for every duel among a roster's builds.

Builds differ mostly in numbers, which the program is told are open. Those that differ in anything else, such as their
orders, are of different *sorts*, and the program is given a start for each sort in each seat.
"""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import product
from random import Random
from typing import Any

import msgspec
import numpy as np

from overseer.lab.loops import Ints
from overseer.lab.native import Uncompiled
from overseer.lab.native.compiling import Program, compiled
from overseer.lab.native.running import fights
from overseer.lab.native.running.cells import Seat
from overseer.lab.native.running.dice import GENERATOR
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.setting import Plan, Setting, Start
from overseer.lab.native.writing.functions import PAST_A_LIMIT
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import ANY_NUMBER
from overseer.lab.ranking import pairings
from overseer.lab.ranking.pairings import Seated
from overseer.lab.ranking.roster import Block, Roster

MAX_SORTS = 1_000
PILOT = 30
"""So many builds meet one another, to see how much room they need for the summoned and for timed effects."""

_SEATS = range(2)


class CompiledRoster:
    def __init__(self, roster: Roster) -> None:
        trial = roster.trial(0, 0)
        self._numbers, others = _differences(roster, Setting(Plan(trial)))
        self._sorts, firsts = _sorts(roster, others)
        spans = {
            (key, seat): (int(min(its)), int(max(its))) for (key, its), seat in product(self._numbers.items(), _SEATS)
        }
        trials = [roster.trial(*_alone_in(seat, first)) for seat in _SEATS for first in firsts]
        starts = [Start(roster.game.load(msgspec.Raw(each.state)), each.orders) for each in trials]
        self._compile(plan := Plan(trial, spans, starts))
        few = np.array(Random(0).choices(range(len(roster.builds)), k=PILOT))
        while (why := self._playing(Block(few, few, 1, 0))().given_up_for) > PAST_A_LIMIT:
            self._compile(plan := plan.roomier(why))

    def playing(self, block: Block) -> Callable[[], Ints]:
        return partial(_winners, self._playing(block))

    def _playing(self, block: Block) -> Callable[[], pairings.Played]:
        rows, columns = (Seated(self._places, self._words.take(builds, 1)) for builds in (block.rows, block.columns))
        return partial(pairings.play, self._program, rows, columns, block)

    def _compile(self, plan: Plan) -> None:
        self._program = compiled(plan, _write)
        seats = [self._seated(self._program, seat) for seat in _SEATS]
        width, spare = max(map(len, seats)), len(self._program.cells)
        self._places = np.full((len(seats), width), spare)
        self._words = np.zeros((len(seats), len(self._sorts), width), np.int64)
        for seat, seated in enumerate(seats):
            for at, (place, words) in enumerate(seated.items()):
                self._places[seat, at], self._words[seat, :, at] = place, words

    def _seated(self, program: Program, seat: int) -> dict[int, Ints]:
        """Each place in the state that depends on who is in the seat, with each build's word for it."""
        starts = np.array(program.starts).reshape(len(_SEATS), -1, len(program.cells))[seat]
        differing = np.flatnonzero((starts != program.start).any(0)).tolist()
        by_sort = {place: starts[self._sorts, place] for place in differing}
        return by_sort | {program.cells.index((Column(key), Seat(seat))): its for key, its in self._numbers.items()}


def _write(scene: Scene) -> None:
    scene.state.allow((GENERATOR, None), ANY_NUMBER)
    if scene.book.beaten_when or scene.book.dead_when:  # Its numbers may make a build fall as soon as it is looked at.
        for seat in scene.seats:
            scene.unsettled.note_between_steps(seat)
    with scene.code.function("fight"):
        fights.play_on(scene)


def _winners(play: Callable[[], pairings.Played]) -> Ints:
    return play().winners


def _alone_in(seat: int, build: int) -> list[int]:
    return [build if each == seat else 0 for each in _SEATS]


def _differences(roster: Roster, setting: Setting) -> tuple[dict[str, Ints], list[list[Any]]]:
    """Each build's value of each field in which any differ: those that are numbers in cells by name, and the rest."""
    fighters: list[Any] = [build.fighter for build in roster.builds]
    only_shown = {"shown", *fighters[0].shown}
    numbers, others = {}, []
    for key in (key for key in fighters[0].__struct_fields__ if key not in only_shown):
        values = [getattr(fighter, key) for fighter in fighters]
        if values.count(values[0]) == len(values):
            continue
        if type(setting.start.get((Column(key), Seat(0)))) is int:
            numbers[key] = np.array(values)
        else:
            others.append(values)
    return numbers, others


def _sorts(roster: Roster, others: list[list[Any]]) -> tuple[Ints, list[int]]:
    """Each build's sort, and each sort's first build."""
    known: dict[Hashable, int] = {}
    sorts, are_alike = [], roster.shares_orders
    for build in range(len(roster.builds)):
        traits = msgspec.msgpack.encode([values[build] for values in others])
        sorts.append(known.setdefault((traits, *(() if are_alike else roster.orders(build, 0))), len(known)))
        if len(known) > MAX_SORTS:
            raise Uncompiled("the builds differ in too much besides their numbers")
    return np.array(sorts), np.unique(sorts, return_index=True)[1].tolist()
