"""Working a value out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from overseer.dice import Dice
from overseer.engine import Roll, Sum, Table, Verb, Withdrawn
from overseer.engine.interruptions import TurnAbandoned
from overseer.language.running.groups import members
from overseer.language.running.lists import NONE, joined
from overseer.language.running.numbers import Number, added, as_sum, total, worked_out
from overseer.language.running.operations import OPERATIONS
from overseer.language.running.scene import Frame, Scene
from overseer.language.running.state import Fight, Fighter, OwnWord
from overseer.language.running.translating import Telling, Translators
from overseer.language.tree import (
    ME,
    Each,
    Gather,
    Local,
    Throw,
    Value,
)
from overseer.text.phrasing import listed, shortened


class Evaluator(Scene):
    def __init__(
        self, translators: Translators, verbs: Mapping[str, Verb], table: Table, fight: Fight[Any], *, is_trusted: bool
    ) -> None:
        super().__init__(translators.quiet.book, verbs, table, fight, is_trusted=is_trusted)
        self._translators = translators

    @property
    def translator(self) -> Telling:
        return self._translators.quiet if self._is_quiet or self.is_quiet else self._translators.telling

    def value(self, node: Value, frame: Frame) -> Any:
        if type(node) is Local:
            return frame[node.slot]
        work, steps = self.translator.of(node)
        self.steps += steps
        return work(self, frame)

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

    def throw(self, node: Throw, frame: Frame) -> Number:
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

    def gather(self, node: Gather, frame: Frame) -> Any:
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
