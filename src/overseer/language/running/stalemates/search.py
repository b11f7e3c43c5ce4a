"""Trying every move until nothing new comes of any, and remembering what was found."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec

from overseer.engine import Refusal, Verb, Withdrawn
from overseer.language.book import Book
from overseer.language.limits import MAX_STALEMATE_STEPS
from overseer.language.running.numbers import PastALimit, is_ahead
from overseer.language.running.stalemates.cells import FOR_A_TIME, Cell, Possible, at_first, exact_part
from overseer.language.running.stalemates.moves import Move, Turn, moves_in
from overseer.language.running.stalemates.outline import Outline
from overseer.language.running.stalemates.supposing import Supposing
from overseer.language.running.stalemates.unknowns import CannotTell, Fork, Impossible, Range
from overseer.language.running.state import Fight, Fighter
from overseer.text.words import MAX_NUMBER

MOST_REMEMBERED = 50_000

Cells = dict[Cell, Possible]


class Stalemates:
    """A verdict is remembered by the cells that it rested on, as they seldom change between posts or between builds."""

    def __init__(self, book: Book, verbs: Mapping[str, Verb]) -> None:
        self._book, self._verbs = book, verbs
        self._verdicts: dict[bytes, dict[tuple[Cell, ...], dict[tuple[Possible, ...], frozenset[str]]]] = {}
        self._remembered = 0

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._book)

    def can_hurt(self, fight: Fight[Any], _: Fighter, target: Fighter) -> bool:
        """Foes may need one another's help, so the answer is the same for each of them."""
        return target.name not in self._safe(fight)

    def _safe(self, fight: Fight[Any]) -> frozenset[str]:
        """Those whom nothing can bring down, if more than one side has any."""
        if not self._outline.is_followed or any(map(self._is_wasting, fight.standing())):
            return frozenset()
        exact = msgspec.json.encode(exact_part(self._outline, fight))
        for cells, verdicts in list(self._verdicts.get(exact, {}).items()):
            if (verdict := verdicts.get(tuple(at_first(fight, cell) for cell in cells))) is not None:
                return verdict
        search = _Search(self._outline, self._verbs, fight)
        verdict = search.safe_from(exact)
        if self._remembered >= MOST_REMEMBERED:
            self._verdicts, self._remembered = {}, 0
        cells = tuple(sorted(search.first))
        self._verdicts.setdefault(exact, {}).setdefault(cells, {})[tuple(map(search.first.__getitem__, cells))] = (
            verdict
        )
        self._remembered += 1
        return verdict

    def _is_wasting(self, fighter: Fighter) -> bool:
        """Whether the game master has seen to it that the fighter may lose health by waiting."""
        return any(each.each_round and not each.each_round.heals for each in fighter.lingering) or any(
            effect.stat in self._outline.health_rests_on for effect in fighter.effects
        )


@dataclass
class _Attempt:
    """What a move did when the cells that it `read` were so: for each exact part that it left, the cells written.

    grown: the cells that it has taken past their range before.
    """

    move: Move
    read: Cells | None = None
    results: dict[bytes, Cells] = field(default_factory=dict)
    grown: set[tuple[bytes, Cell]] = field(default_factory=set)


@dataclass
class _State:
    """All the fights that have one exact part. `cells` has those that are not as they were at first."""

    exact: bytes
    fight: Fight[Any]
    attempts: list[_Attempt]
    cells: Cells
    is_new: bool = True


class _Search:
    """first: each cell that has been looked at, as it is in the real fight."""

    def __init__(self, outline: Outline, verbs: Mapping[str, Verb], fight: Fight[Any]) -> None:
        self.outline, self.verbs, self.fight = outline, verbs, fight
        self.first: Cells = {}
        self.limits: dict[Cell, Range] = {}
        self._safe = {each.name: each.side for each in fight.standing()}
        self._states: dict[bytes, dict[Turn | None, _State]] = {}
        self._steps = 0
        self._state: _State
        self._read: Cells

    def safe_from(self, exact: bytes) -> frozenset[str]:
        is_by_turns = self.outline.takes_turns and len(self.fight.fighters) == 2
        for turn in map(Turn, self._safe) if is_by_turns else [None]:
            self._add_state(exact, turn, {})
        try:
            while state := next(
                (each for alike in self._states.values() for each in alike.values() if each.is_new), None
            ):
                self._go_through(state)
        except (CannotTell, PastALimit, Refusal, RecursionError):
            return frozenset()
        return frozenset(self._safe)

    def possible(self, cell: Cell) -> Possible:
        self._read[cell] = self._in(self._state, cell)
        return self._read[cell]

    def is_worn_down(self, fighter: Fighter) -> None:
        """If nothing was used up that is followed exactly, it can be done again and again."""
        if msgspec.json.encode(self._state.fight) == self._state.exact:
            self.falls(fighter)

    def falls(self, fighter: Fighter) -> None:
        self._safe.pop(fighter.name, None)
        if len(set(self._safe.values())) < 2:
            raise CannotTell

    def _in(self, state: _State, cell: Cell) -> Possible:
        if cell in state.cells:
            return state.cells[cell]
        if cell not in self.first:
            self.first[cell] = at_first(self.fight, cell)
        return self.first[cell]

    def _add_state(self, exact: bytes, turn: Turn | None, cells: Cells) -> None:
        fight = self._loaded(exact)
        moves = () if fight.outcome else moves_in(self.outline, fight, turn)
        self._states.setdefault(exact, {})[turn] = _State(exact, fight, list(map(_Attempt, moves)), cells)

    def _loaded(self, exact: bytes) -> Fight[Any]:
        fight: Fight[Any] = msgspec.json.decode(exact, type=type(self.fight))
        return fight

    def _go_through(self, state: _State) -> None:
        """A move is played again only if what it read has grown."""
        state.is_new = False
        for attempt in state.attempts:
            if attempt.read is None or any(self._in(state, cell) != was for cell, was in attempt.read.items()):
                self._play(state, attempt)
            for exact, written in attempt.results.items():
                self._lead_to(exact, state, written, attempt)

    def _play(self, state: _State, attempt: _Attempt) -> None:
        self._state, self._read, attempt.results = state, {}, {}
        for fork in Fork.every():
            scene = Supposing(self.outline, self.verbs, state.fight, fork, self)
            with suppress(Impossible):
                with suppress(Withdrawn):
                    attempt.move.play(scene)
                self._note_result(scene, attempt.results)
            if msgspec.json.encode(state.fight) != state.exact:
                state.fight = self._loaded(state.exact)
            self._count(scene.steps)
        attempt.read = self._read

    def _note_result(self, scene: Supposing, results: dict[bytes, Cells]) -> None:
        """A cell that one fork writes and another does not may be left as it was."""
        for fighter in scene.fight.fighters:
            fighter.waits.clear()
        exact, written = msgspec.json.encode(scene.fight), scene.written
        rests_on = self.outline.health_rests_on
        if rests_on and (
            exact != self._state.exact or any(key.removesuffix(FOR_A_TIME) in rests_on for _, key in written)
        ):
            _check_most_health(scene)
        others = results.setdefault(exact, written)
        for cell in others.keys() | written.keys():
            now, before = (cells[cell] if cell in cells else self.possible(cell) for cells in (written, others))
            others[cell] = _either(now, before)

    def _lead_to(self, exact: bytes, state: _State, written: Cells, attempt: _Attempt) -> None:
        """What a move takes past its range a second time has no end in sight."""
        after = self._states.get(exact, {}).get(attempt.move.turn_after)
        cells = written if after is state else state.cells | written
        self._count(len(cells))
        if after is None:
            self._add_state(exact, attempt.move.turn_after, cells)
            return
        for cell in list(cells if after is state else cells | after.cells):
            was = self._in(after, cell)
            now = _either(was, cells[cell] if cell in cells else self._in(state, cell))
            if now == was:
                continue
            if isinstance(now, Range) and isinstance(was, Range) and cell in written:
                if (exact, cell) in attempt.grown:
                    now |= _without_end(was, now, self.limits.get(cell, Range(-MAX_NUMBER, MAX_NUMBER)))
                attempt.grown.add((exact, cell))
            after.cells[cell], after.is_new = now, True

    def _count(self, steps: int) -> None:
        self._steps += steps + 10
        if self._steps > MAX_STALEMATE_STEPS:
            raise CannotTell


def _either(one: Any, other: Any) -> Any:
    return one | other


def _without_end(was: Range, now: Range, limits: Range) -> Range:
    return Range(limits.low if now.low < was.low else was.low, limits.high if now.high > was.high else was.high)


def _check_most_health(scene: Supposing) -> None:
    """Hit points that follow their formula are not followed here, once it moves."""
    health = scene.book.health
    assert health
    assert health.most
    for fighter in scene.fight.fighters:
        if not is_ahead(scene.formula(health.most, fighter), scene.read((fighter.name, "counted_hp")), 0, 0):
            raise CannotTell
