"""Bringing a fight up to a changed rulebook. The referee and `verify` do it alike."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from overseer.engine import Catalogue, Fight, Fighter, RulesInForce
from overseer.engine.game import AnyGame
from overseer.engine.orders import BEST, Order
from overseer.engine.rulings import rulings_in_force
from overseer.engine.sheet import read_sheet
from overseer.referee.play.admission import Checked, SheetText, work_out
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.record import remarks
from overseer.referee.record.entries import State
from overseer.referee.record.inputs import AsRead, Join, Origin, Reread
from overseer.referee.record.log import Remark
from overseer.referee.record.position import Position
from overseer.refusal import Refusal
from overseer.text.phrasing import listed
from overseer.text.words import fold


class Revision:
    """The open turn is taken back to its start, and each fighter is made again from their sheet."""

    def __init__(self, old: AnyGame, new: AnyGame, position: Position, was: Catalogue, now: Catalogue) -> None:
        self.old, self.new, self._old_catalogue = old, new, was
        play = TurnLoop(old, position)
        play.rewind()
        self.fight: Fight[Any] = play.fight
        chosen = self.fight.rulings.items() - old.default_rulings.items()
        kept = (f"{key}={value}" for key, value in sorted(chosen) if key in new.default_rulings)
        self.rules = RulesInForce(rulings_in_force(new.rulings, kept), now)
        self._origins: dict[str, Origin | None] = {}
        self.warnings: list[str] = []
        self._misread: dict[str, list[str]] = {}

    def rereadings(self, joins: Mapping[str, Join]) -> list[Reread]:
        """Each fighter's sheet as today's reader takes it, under both rulebooks."""
        self._origins = {name: join.origin for name, join in joins.items()}
        return [self._reread(fighter, joins.get(fighter.name)) for fighter in self.fight.fighters]

    def check_sheets_were_read(self) -> None:
        """`verify` does not ask this, since a later reader may turn down what today's takes."""
        for name, problems in self._misread.items():
            raise _illegal(name, problems)

    def position(self, rereadings: Sequence[Reread]) -> Position:
        assert self.new._carry
        if self.new.duels_only and self.fight.fighters[2:]:
            raise Refusal("The new rulebook is for duels only, and this fight has more than two fighters.")
        before = RulesInForce(self.fight.rulings, self._old_catalogue)
        made = {}
        for fighter, reread in zip(self.fight.fighters, rereadings, strict=True):
            origin = self._origins.get(fighter.name)
            was = _worked_out(self.old, before, reread.before, origin)
            now = _worked_out(self.new, self.rules, reread.after, origin)
            if now.sheet.problems and not fighter.left:
                raise _illegal(fighter.name, now.sheet.problems)
            self.warnings += [
                f"{fighter.name}: {each}" for each in now.sheet.warnings if each not in was.sheet.warnings
            ]
            made[fighter.name] = was.character.fighter, now.character.fighter
        return Position.of(self.new._carry(self.fight, self.rules.rulings, made))

    def unsay(self, state: State) -> Iterable[Remark]:
        """What was said for later was said under the old rules. Orders ahead stay if they can still be given."""
        state.suggested, state.last_roll = {}, None
        state.keep_only([fighter.name for fighter in self.fight.fighters])  # Not those whom the open turn summoned.
        for name, seat in state.seats.items():
            fitting, later = (list(filter(self._still_fits, orders)) for orders in (seat.orders, seat.later))
            if seat.held or seat.held_rolls or fitting + later != seat.all_orders:
                yield remarks.SayAgain(name)
            seat.orders, seat.held, seat.held_rolls, seat.waived = fitting, [], [], []
            seat.later, seat.story, seat.secret = later, [], False
            if seat.tactic not in (BEST, *self.new.tactic):
                seat.tactic = seat.tactic and "plain"
        kept = {field.name for field in self.new.fields}
        if lost := [field.name for field in self.old.fields if field.name not in kept]:
            yield remarks.NoLongerKept(listed(name.replace("_", " ") for name in lost))

    def _reread(self, fighter: Fighter, join: Join | None) -> Reread:
        """One who was summoned is a ready character, perhaps with a number."""
        if join and not fighter.summoned_by:
            title, before, after = join.title, join.sheet, join.sheet
        else:
            title = fighter.name if fold(fighter.name) in self.old.ready else re.sub(r" \d+$", "", fighter.name)
            if fold(title) not in self.new.ready:
                raise Refusal(f"{title} has been summoned, so the new rulebook must keep that character.")
            before, after = self.old.ready[fold(title)], self.new.ready[fold(title)]
        was, now = read_sheet(self.old.form, before, title), read_sheet(self.new.form, after, title)
        self.warnings += [f"{fighter.name}: {each}" for each in now.warnings if each not in was.warnings]
        if now.problems and not fighter.left:
            self._misread[fighter.name] = now.problems
        return Reread(AsRead.of(was), AsRead.of(now), fighter=fighter.name)

    def _still_fits(self, order: Order) -> bool:
        was, now = self.old.verb[order.phrase.verb], self.new.verb.get(order.phrase.verb)
        is_alike = now is not None and (was.target, was.thing, was.amount) == (now.target, now.thing, now.amount)
        return is_alike and (order.when is None or self.new.can_test(order.when))


def _illegal(name: str, problems: Iterable[str]) -> Refusal:
    return Refusal("\n- ".join([f"Under the new rulebook, {name}'s sheet is not legal:", *problems]))


def _worked_out(game: AnyGame, rules: RulesInForce, as_read: AsRead, origin: Origin | None) -> Checked:
    return work_out(game, rules, as_read.sheet(game.form), SheetText("", origin=origin))
