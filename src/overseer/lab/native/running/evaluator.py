"""Working a value out."""

from collections.abc import Callable
from functools import partial
from typing import Any

from overseer.engine import Withdrawn
from overseer.lab.native.running import fields, holdings, rolls, words
from overseer.lab.native.running.cells import SIDE, Held, column_of
from overseer.lab.native.running.features import LABELS
from overseer.lab.native.running.groups import members
from overseer.lab.native.running.handful import Handful
from overseer.lab.native.running.numbers import added, extreme, reaches, total
from overseer.lab.native.running.operations import apply
from overseer.lab.native.running.scene import Frame, Scene
from overseer.lab.native.writing.arithmetic import clamped
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import (
    FEW,
    Few,
    Listing,
    for_each,
    is_any,
    length,
    mapped,
    member_at,
    ranked,
    room_in,
    sifted,
)
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Number, Symbol, domain_of, not_
from overseer.language.running.lists import NONE, joined
from overseer.language.tree import (
    BLANKS,
    DICE,
    ME,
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
from overseer.text.phrasing import listed

_MOST_KEYS = 200


class Evaluator(Scene):
    def value(self, node: Value, frame: Frame) -> Any:
        if type(node) is Local:
            return frame[node.slot]
        if type(node) is Constant:
            return node.value
        return _BY_TYPE[type(node)](self, node, frame)

    def each(self, each: Each, frame: Frame, *, in_order: bool = True) -> Listing:
        """The members that pass the test, highest rank first."""
        acts = self.features.acts
        self.code.put_on_account()
        in_order = in_order or acts(each.where) or acts(each.rank)
        group = members(self, each.group, self.value(each.of, frame), in_order=in_order)
        if not each.where and not each.rank:
            return group

        def sift(member: Any) -> tuple[Any, Flag]:
            frame[each.slot] = member
            stays = self.value(each.where, frame) if each.where else True
            if not (in_order and (rank := each.rank)):
                return member, stays
            return ((self.code.when(stays, lambda: total(self, self.value(rank, frame)), lambda: 0),), member), stays

        kept = sifted(self.code, group, sift, unrolled(group))
        if not (in_order and each.rank):
            return kept
        return mapped(self.code, ranked(self.code, kept), lambda pair: pair[1], room_in(kept))

    def _read(self, node: Read, frame: Frame) -> Any:
        holder, column = self.value(node.holder, frame), column_of(self.book.variables[node.variable])
        return self.side(holder) if column == SIDE else self.read(column, holder)

    def _apply(self, node: Apply, frame: Frame) -> Any:
        if node.operation not in LABELS:
            return apply(self, node.operation, *[self.value(operand, frame) for operand in node.operands])
        value = self.value(node.operands[0], frame)
        for label in node.operands[1:]:
            if self.features.must_be_worked_out(label):
                self.value(label, frame)
        return value if node.operation == "labelled" else total(self, value)

    def _keep(self, node: Keep, frame: Frame) -> Any:
        frame[node.slot] = self.value(node.value, frame)
        return frame[node.slot]

    def _conditional(self, node: Conditional, frame: Frame) -> Any:
        test = self.value(node.test, frame)
        return self.code.when(test, lambda: self.value(node.then, frame), lambda: self.value(node.otherwise, frame))

    def _match(self, node: Match, frame: Frame) -> Any:
        key, values = self.value(node.key, frame), [*(row.value for row in node.rows), node.otherwise]
        place = self._row(node, key)
        if all(type(values[each]) is Constant for each in domain_of(place)):
            return tabulated(lambda each: self.value(values[each], frame), place)
        return self.code.cases(place, lambda each: self.value(values[each], frame))

    def _row(self, node: Match, key: Any) -> Number:
        def row_for(key: Any) -> int:
            fits = (key in row.words if row.highest is None else key <= row.highest for row in node.rows)
            return next((place for place, does in enumerate(fits) if does), len(node.rows))

        bounds = [row.highest for row in node.rows if row.highest is not None]
        if not bounds:
            return tabulated(row_for, words.looked_into(self, total(self, key)))
        if not isinstance(key, tuple) and max(bounds) - min(bounds) < _MOST_KEYS:
            return tabulated(row_for, clamped(min(bounds), key, max(bounds) + 1))
        with self.code.block() as found:
            for place, bound in enumerate(bounds):
                self.code.leave_if(reaches(self, bound, key), found, place)
            self.code.jump(found, len(bounds))
        return found.value

    def _call(self, node: Call, frame: Frame) -> Any:
        arguments = [self.value(each, frame) for each in node.arguments]
        if self.features.acts(self.book.procedures[node.procedure]):
            return self._answer_of(node.procedure, *arguments)
        return self.constants.worked_out(node.procedure, partial(self._answer_of, node.procedure), arguments)

    def _answer_of(self, number: int, *arguments: Any) -> Any:
        procedure = self.book.procedures[number]
        with self.frame(*arguments) as inner, self.stoppable(procedure.blank) as end:
            self.run(procedure.body, inner)
        return end.value

    def _stated(self, node: Stated, frame: Frame) -> Any:
        entry = self.value(node.entry, frame)

        def worked_out(text: str) -> Any:
            formula = self.setting.expanded(text)
            self.code.give_up_if(formula is None)
            assert formula
            return self.formula(formula, holdings.holder_of(entry))

        def stated() -> Any:
            value = fields.read(self, entry, node.field, blank)
            return self.code.cases(value, worked_out) if node.type == DICE else value

        blank = BLANKS.get(node.type, NONE)
        is_stated = fields.is_stated(self, entry, node.field, blank)
        return self.code.when(is_stated, stated, lambda: self.value(node.otherwise, frame))

    def _throw(self, node: Throw, frame: Frame) -> Any:
        def made_of() -> rolls.MadeOf:
            dice = self.value(node.dice, frame) if node.is_calm else fixed
            return Handful.of(dice), [self.value(each, frame) for each in node.modifiers]

        roller, fixed = self.value(node.roller, frame), None if node.is_calm else self.value(node.dice, frame)
        against = self.value(node.against, frame) if node.against else None
        if node.against:
            self.interrupt(Withdrawn, not_(self.standing(roller)))
        return added(self, rolls.roll(self, roller, made_of, against), *[self.value(each, frame) for each in node.rest])

    def _gather(self, node: Gather, frame: Frame) -> Any:
        is_a_pick = node.how in ("first", "random")
        in_order = is_a_pick or node.how in ("list", "names") or self.features.acts(node.value) or self.reads_dice
        found = self.each(node.each, frame, in_order=in_order)
        if node.how in ("any", "count"):
            return is_any(found) if node.how == "any" else length(found)
        if is_a_pick:
            place = rolls.pick(self, frame[ME], length(found)) if node.how == "random" else 0
            return member_at(self.code, found, place, 0 if node.each.group == "die" else None)
        if node.how in ("list", "names"):
            return self._listed(node, found, frame)
        return self._reckoned(node, found, frame)

    def _listed(self, node: Gather, found: Listing, frame: Frame) -> Symbol:
        so_far = Variable(self.code, NONE if node.how == "list" else "")

        def take_in(member: Any) -> None:
            frame[node.each.slot] = member
            word = tabulated(lambda it: words.name_of(self, it) or it or NONE, self.value(node.value, frame))
            so_far.set(words.made(joined if node.how == "list" else "{}\0{}".format, so_far.get(), word))

        for_each(self.code, found, take_in, unrolled(found))
        whole = so_far.last()
        return whole if node.how == "list" else words.made(lambda it: listed(it.split("\0")[1:]), whole)

    def _reckoned(self, node: Gather, found: Listing, frame: Frame) -> Any:
        so_far, has_any = Variable(self.code, 0), Variable(self.code, False)

        def take_in(member: Any) -> None:
            frame[node.each.slot] = member
            number, before = self.value(node.value, frame), so_far.get()
            if node.how == "total":
                return so_far.set(added(self, before, number))
            further = partial(extreme, self, before, number, is_highest=node.how == "highest")
            so_far.set(self.code.when(has_any.get(), further, lambda: number))
            return has_any.set(True)

        for_each(self.code, found, take_in, unrolled(found))
        has_any.last()
        return so_far.last()


def unrolled(listing: Listing, fighters: int = FEW) -> int:
    """Each entry or word has code of its own, since so much about it is known."""
    is_of_entries = isinstance(listing, Few) and any(
        type(domain_of(it)[0]) in (Held, str) for it, _ in listing.candidates
    )
    return room_in(listing) if is_of_entries else fighters


_BY_TYPE: dict[type, Callable[[Any, Any, Frame], Any]] = {
    Read: Evaluator._read,
    Apply: Evaluator._apply,
    Keep: Evaluator._keep,
    Conditional: Evaluator._conditional,
    Match: Evaluator._match,
    Stated: Evaluator._stated,
    Call: Evaluator._call,
    Throw: Evaluator._throw,
    Gather: Evaluator._gather,
}
