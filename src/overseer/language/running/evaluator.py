"""Working a value out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from overseer.dice import Dice
from overseer.engine import Roll, Sum, Withdrawn
from overseer.engine.interruptions import TurnAbandoned
from overseer.language.running.formulas import expanded
from overseer.language.running.groups import members
from overseer.language.running.handful import Handful
from overseer.language.running.lists import NONE, joined
from overseer.language.running.numbers import Number, added, as_sum, is_ahead, total, worked_out
from overseer.language.running.operations import COMPARISONS, ON_THE_FIGHT, OPERATIONS, QUIETLY
from overseer.language.running.scene import Frame, Scene
from overseer.language.running.state import Fighter, Held, OwnWord
from overseer.language.tree import (
    BLANKS,
    DICE,
    FIGHTER,
    ME,
    NUMBER,
    WORD,
    Apply,
    Call,
    Conditional,
    Constant,
    Each,
    Gather,
    Keep,
    Local,
    Match,
    Read,
    Stated,
    Throw,
    Value,
)
from overseer.text.phrasing import listed, shortened

_SEEN_BY_ALL = ("side", "benched", "action")


class Evaluator(Scene):
    def value(self, node: Value, frame: Frame) -> Any:
        self.steps += 1
        if type(node) is Local:
            return frame[node.slot]
        if type(node) is Constant:
            return node.value
        return _BY_TYPE[type(node)](self, node, frame)

    def each(self, each: Each, frame: Frame) -> list[Any]:
        """The members that pass the test, highest rank first."""
        ranked = []
        for member in members(self.fight, each.group, self.value(each.of, frame)):
            self.work()
            frame[each.slot] = member
            if each.where is None or self.value(each.where, frame):
                ranked.append((total(self.value(each.rank, frame)) if each.rank else 0, member))
        return [member for _, member in sorted(ranked, key=lambda pair: -pair[0])]

    def pick(self, roller: Fighter | None, among: Sequence[Any], what: str) -> int:
        """A place in the list, by the throw of a die. Fighters are named, so that anyone can see how it fell."""
        names = [each.name for each in among if isinstance(each, Fighter)]
        purpose = f"{what}, out of {shortened(listed(names), 200)}" if names else what
        return self._roll(roller, purpose, lambda: (Dice(1, len(among)), [])).total - 1 if among[1:] else 0

    def _read(self, node: Read, frame: Frame) -> Any:
        holder, variable = self.value(node.holder, frame), self.book.variables[node.variable]
        if holder is None:
            return BLANKS.get(variable.type)
        kept = getattr(holder, variable.key)
        if variable.key not in _SEEN_BY_ALL:
            self.looked_at.add(holder.name)
        if variable.type in BLANKS and self.is_quiet:
            return kept
        if variable.type == NUMBER:
            number = Sum(holder.name, **{variable.title: kept})
            others = holder.borrowed.get(variable.key)
            return worked_out(kept, variable.title, number, *map(Sum, others)) if others else number
        if variable.type in BLANKS:
            return OwnWord.of(holder.name, kept) if variable.type == WORD and variable.role != "own" else kept
        if not kept:
            return None
        if variable.type == FIGHTER:
            return self.fight[kept]
        return Handful.read(kept) if variable.type == DICE else Held(holder, kept)

    def _apply(self, node: Apply, frame: Frame) -> Any:
        name, operands = node.operation, [self.value(operand, frame) for operand in node.operands]
        if name in QUIETLY and self.is_quiet:
            return QUIETLY[name](*operands)
        if name in COMPARISONS:
            self.steps += len(self.rolls.untold)
            self.rolls.compare(*operands)
        elif name == "count" and operands[0] and operands[0].holder:
            self.looked_at.add(operands[0].holder.name)
        elif name in ON_THE_FIGHT:
            return ON_THE_FIGHT[name](self.fight, *operands)
        return OPERATIONS[name](*operands)

    def _keep(self, node: Keep, frame: Frame) -> Any:
        frame[node.slot] = self.value(node.value, frame)
        return frame[node.slot]

    def _conditional(self, node: Conditional, frame: Frame) -> Any:
        return self.value(node.then if self.value(node.test, frame) else node.otherwise, frame)

    def _match(self, node: Match, frame: Frame) -> Any:
        key = self.value(node.key, frame)
        for row in node.rows:
            self.steps += 1
            if key in row.words if row.highest is None else is_ahead(key, row.highest, highest=0):
                return self.value(row.value, frame)
        return self.value(node.otherwise, frame)

    def _call(self, node: Call, frame: Frame) -> Any:
        procedure, line = self.book.procedures[node.procedure], self.line
        answered = self.run(procedure.body, self.frame(*(self.value(each, frame) for each in node.arguments)))
        self.line = line
        return procedure.blank if answered is None or answered[0] is None else answered[0]

    def _stated(self, node: Stated, frame: Frame) -> Any:
        entry = self.value(node.entry, frame)
        holding = entry and entry.holding
        if not holding or node.field not in holding.fields:
            return self.value(node.otherwise, frame)
        self.looked_at.add(entry.holder.name)
        stated = holding.fields[node.field]
        return self.formula(expanded(self.book, stated, entry.name), entry.holder) if node.type == DICE else stated

    def _throw(self, node: Throw, frame: Frame) -> Number:
        roller = self.value(node.roller, frame)
        fixed = None if node.is_calm else self.value(node.dice, frame)

        def made_of() -> tuple[Dice | None, list[Number]]:
            dice, plus = (self.value(node.dice, frame) if node.is_calm else fixed) or (None, 0)
            modifiers = [*filter(None, [plus]), *(self.value(each, frame) for each in node.modifiers)]
            return replace(dice, each=True) if dice and self.book.reads_faces else dice, modifiers

        against = self.value(node.against, frame) if node.against else None
        if node.against and not (roller and roller.standing):
            raise Withdrawn
        purpose = str(self.value(node.named, frame)) if node.named and not self.is_quiet else node.purpose
        return self._roll(roller, purpose, made_of, against, lambda: [self.value(each, frame) for each in node.rest])

    def _roll(
        self,
        roller: Fighter | None,
        purpose: str,
        made_of: Callable[[], tuple[Dice | None, list[Number]]],
        against: Fighter | None = None,
        rest: Callable[[], list[Number]] = list,
    ) -> Sum:
        """Someone who has fallen may still have dice to throw, and the first who stands throws them."""
        thrower = roller if roller and roller.standing else next(iter(self.fight.standing()), None)
        if thrower is None:
            raise Withdrawn
        others: list[Number] = []
        dice: Dice | None = None

        def asked() -> Roll:
            nonlocal dice
            dice, modifiers = made_of()
            own, others[:] = _parted(modifiers, thrower.name)
            return Roll(purpose, dice, **own)

        try:
            thrown = self.table.roll(thrower, asked, against)
        except (Withdrawn, TurnAbandoned):
            if against:
                self.rolls.untold.clear()  # What was thrown toward it came to nothing.
            raise
        self.work(20 + len(self.rolls.untold) + (5 * dice.count if dice else 0))
        whole = as_sum(added(thrown, *others, *rest()))
        if dice and not self.is_quiet:
            self.rolls.note((roller or thrower).name, purpose, whole, quietly=self.is_muted)
        return whole

    def _gather(self, node: Gather, frame: Frame) -> Any:
        found, is_of_dice = self.each(node.each, frame), node.each.group == "die"
        if node.how == "any":
            return bool(found)
        if node.how == "count":
            return worked_out(len(found), "dice", *found) if is_of_dice else len(found)
        if node.how in ("first", "random"):
            place = self.pick(frame[ME], found, "a pick at random") if node.how == "random" else 0
            return found[place] if found else 0 if is_of_dice else None
        values = []
        for member in found:
            self.work()
            frame[node.each.slot] = member
            values.append(self.value(node.value, frame))
        if node.how in ("list", "names"):
            words = [each if isinstance(each, str) else each.name if each else NONE for each in values]
            return OwnWord.resting_on(joined(*words) if node.how == "list" else listed(words), *values)
        if node.how == "total" or len(values) < 2:
            return added(*values)
        return OPERATIONS["max" if node.how == "highest" else "min"](*values)


def _parted(terms: list[Number], roller: str) -> tuple[dict[str, int], list[Number]]:
    """The roller's own numbers, which a player may add to the dice before reporting them, and the others."""
    own, others = dict[str, int](), list[Number]()
    for term in map(as_sum, terms):
        if term.rolled or not set(term.owners) <= {roller}:
            others.append(term)
            continue
        for label, value in term.terms:
            own[label] = own.get(label, 0) + value
    return own, others


_BY_TYPE: dict[type, Callable[[Any, Any, Frame], Any]] = {
    Read: Evaluator._read,
    Apply: Evaluator._apply,
    Keep: Evaluator._keep,
    Conditional: Evaluator._conditional,
    Match: Evaluator._match,
    Call: Evaluator._call,
    Stated: Evaluator._stated,
    Throw: Evaluator._throw,
    Gather: Evaluator._gather,
}
