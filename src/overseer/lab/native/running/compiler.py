"""Writing a rulebook's lines, as `language.running.interpreter` runs them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from overseer.engine import Withdrawn
from overseer.lab.native.running import script, table
from overseer.lab.native.running.changes import store
from overseer.lab.native.running.deeds import DEEDS, damage
from overseer.lab.native.running.evaluator import Evaluator, unrolled
from overseer.lab.native.running.events import Blow
from overseer.lab.native.running.menus import Choice
from overseer.lab.native.running.numbers import total
from overseer.lab.native.running.offers import Offer
from overseer.lab.native.running.scene import Answered, Frame
from overseer.lab.native.writing.arithmetic import pick
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import FEW, Listing, for_each, room_in
from overseer.lab.native.writing.values import Symbol, narrowed
from overseer.language.limits import MAX_PASSES
from overseer.language.tree import (
    Answer,
    Aside,
    Ask,
    Blank,
    Body,
    Choose,
    Damage,
    Do,
    If,
    Let,
    Loop,
    Quietly,
    Repeat,
    Say,
    Store,
)

_COPIES = 2
"""How many times the lines in a loop may be written out."""


class Compiler(Evaluator):
    def run(self, body: Body, frame: Frame) -> None:
        for statement in body:
            self.code.allowance.spend()
            if self.features.is_needed(statement):
                _BY_TYPE[type(statement)](self, statement, frame)

    def _let(self, statement: Let, frame: Frame) -> None:
        frame[statement.slot] = self.value(statement.value, frame)

    def _store(self, statement: Store, frame: Frame) -> None:
        holder, value = self.value(statement.holder, frame), self.value(statement.value, frame)
        variable = self.book.variables[statement.variable]
        self.with_some(holder, lambda fighter: store(self, fighter, variable, value, adding=statement.adding))

    def _if(self, statement: If, frame: Frame) -> None:
        with self.code.block() as end:
            for branch in statement.branches:
                with self.code.block() as otherwise:
                    self.code.leave_unless(self.value(branch.test, frame), otherwise)
                    self.run(branch.body, frame)
                    self.code.jump(end)

    def _loop(self, statement: Loop, frame: Frame) -> None:
        """A roll that is called off ends only the one pass."""

        def one_pass(member: Any) -> None:
            frame[statement.each.slot] = member
            with self.suppress(Withdrawn):
                self.run(statement.body, frame)

        group, copies = self.each(statement.each, frame), FEW if self.features.only_stores(statement.body) else _COPIES
        for_each(self.code, group, one_pass, unrolled(group, copies))

    def _repeat(self, statement: Repeat, frame: Frame) -> None:
        code, times = self.code, total(self, self.value(statement.times, frame))
        code.give_up_if(times > MAX_PASSES)
        with code.block() as end:

            def one_pass(_: object) -> None:
                code.put_on_account()
                code.leave_unless(self.value(statement.test, frame), end)
                self.run(statement.body, frame)

            code.repeat(narrowed(times, range(-(2**40), MAX_PASSES + 1)), one_pass, _COPIES)

    def _answer(self, statement: Answer, frame: Frame) -> None:
        self.stop(self.value(statement.value, frame) if statement.value else None)

    def _say(self, statement: Say, frame: Frame) -> None:
        for blank in statement.wording.blanks:
            for part in blank.wording.blanks if isinstance(blank, Aside) else [blank]:
                assert isinstance(part, Blank)
                self.value(part.value, frame)

    def _choose(self, statement: Choose, frame: Frame) -> None:
        """Someone who is out of the fight, or has no option open, is passed over. A `stop` waits for everyone."""

        def offer_to(chooser: Symbol) -> Offer:
            frame[statement.choosers.slot] = chooser
            return Offer(self, statement.options, chooser, frame)

        def openly(chooser: Symbol) -> None:
            offer = offer_to(chooser)
            with self.code.block() as passed_over:
                table.choose(self, offer, offer.carry_out, passed_over)

        def unsealed(sealed: tuple[Symbol, Choice]) -> None:
            offer = offer_to(sealed[0])
            offer.as_chosen(sealed[1], lambda it: self.code.when(offer.is_still_open(it), partial(offer.carry_out, it)))

        choosers = self.each(statement.choosers, frame)
        if statement.secretly:
            self._each_in_turn(table.choose_sealed(self, choosers, offer_to), unsealed)
        else:
            self._each_in_turn(choosers, openly)

    def _each_in_turn(self, choosers: Listing, choose: Callable[[Any], None]) -> None:
        if room_in(choosers) < 2:
            return for_each(self.code, choosers, choose)
        latest = Variable(self.code, self.answered(lambda: None))

        def one_pass(chooser: Any) -> None:
            answered: Answered = self.answered(partial(choose, chooser))
            latest.set(pick(answered.has_stopped, answered, latest.get()))

        for_each(self.code, choosers, one_pass, _COPIES)
        has_stopped, answer = latest.last()
        return self.stop(answer, has_stopped)

    def _ask(self, statement: Ask, frame: Frame) -> None:
        """In the lab there is no game master, so the answer is the last, unless it has been given already."""
        bodies, made = {word: option.body for option in statement.options for word in option.words}, None
        while self.script and not made:
            made = script.next_answer(self)
        self.run(bodies[made.answer if made else list(bodies)[-1]], frame)

    def _do(self, statement: Do, frame: Frame) -> None:
        deed, operands = DEEDS[statement.deed], [self.value(operand, frame) for operand in statement.operands]
        if operands:
            self.with_some(operands[0], lambda first: deed(self, first, *operands[1:]))
        else:
            deed(self)

    def _damage(self, statement: Damage, frame: Frame) -> None:
        def tell(blow: Blow) -> None:
            frame.fill(statement.slot, (blow.harm, blow.target))
            with self.stoppable():
                self.run(statement.body, frame)

        operands = statement.target, statement.attacker, statement.harm, statement.type
        target, attacker, harm, type_ = (self.value(operand, frame) for operand in operands)
        self.with_some(target, lambda someone: damage(self, Blow(harm, attacker, someone, type_), tell))

    def _quietly(self, statement: Quietly, frame: Frame) -> None:
        was_muted, self.is_muted = self.is_muted, True
        try:
            self.run(statement.body, frame)
        finally:
            self.is_muted = was_muted


_BY_TYPE: dict[type, Callable[[Any, Any, Frame], None]] = {
    Let: Compiler._let,
    Store: Compiler._store,
    If: Compiler._if,
    Loop: Compiler._loop,
    Repeat: Compiler._repeat,
    Answer: Compiler._answer,
    Say: Compiler._say,
    Choose: Compiler._choose,
    Ask: Compiler._ask,
    Do: Compiler._do,
    Damage: Compiler._damage,
    Quietly: Compiler._quietly,
}
