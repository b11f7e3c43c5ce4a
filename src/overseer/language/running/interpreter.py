"""Running a rulebook's lines."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from overseer.engine import Action, Withdrawn, settle
from overseer.language.limits import MAX_PASSES
from overseer.language.running.changes import store, within_bounds
from overseer.language.running.deeds import DEEDS, damage
from overseer.language.running.evaluator import Evaluator
from overseer.language.running.numbers import Number, PastALimit, total
from overseer.language.running.offers import Offer
from overseer.language.running.scene import Answered, Frame
from overseer.language.running.state import Fighter
from overseer.language.running.telling import said
from overseer.language.running.wording import as_sentence, for_the_log
from overseer.language.tree import (
    FIGHTER,
    NUMBER,
    WORD,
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


class Interpreter(Evaluator):
    def run(self, body: Body, frame: Frame) -> Answered:
        for statement in body:
            self.line = statement.line
            self.work()
            if answered := _BY_TYPE[type(statement)](self, statement, frame):
                return answered
        return None

    def change_health(self, fighter: Fighter, change: Number) -> None:
        fighter.hp = within_bounds(self, fighter, self.book.variables["hp"], fighter.hp + total(change))

    def update_status(self, fighter: Fighter) -> None:
        settle(self.table, self.fight, fighter)

    def _let(self, statement: Let, frame: Frame) -> None:
        frame[statement.slot] = self.value(statement.value, frame)

    def _store(self, statement: Store, frame: Frame) -> None:
        holder, value = self.value(statement.holder, frame), self.value(statement.value, frame)
        if holder:
            store(self, holder, self.book.variables[statement.variable], value, adding=statement.adding)

    def _if(self, statement: If, frame: Frame) -> Answered:
        taken = next((branch for branch in statement.branches if self.value(branch.test, frame)), None)
        return self.run(taken.body, frame) if taken else None

    def _loop(self, statement: Loop, frame: Frame) -> Answered:
        """A roll that is called off ends only the one pass."""
        for member in self.each(statement.each, frame):
            frame[statement.each.slot] = member
            try:
                if answered := self.run(statement.body, frame):
                    return answered
            except Withdrawn:
                continue
        return None

    def _repeat(self, statement: Repeat, frame: Frame) -> Answered:
        times = total(self.value(statement.times, frame))
        if times > MAX_PASSES:
            raise PastALimit(f"repeats past the limit of {MAX_PASSES} times")
        for _ in range(times):
            if not self.value(statement.test, frame):
                break
            if answered := self.run(statement.body, frame):
                return answered
        return None

    def _answer(self, statement: Answer, frame: Frame) -> Answered:
        return (self.value(statement.value, frame) if statement.value else None,)

    def _say(self, statement: Say, frame: Frame) -> None:
        """A table that only counts wants to know who is named, and no more."""
        is_brief = statement.is_calm and self.is_quiet
        blanks = [
            "" if is_brief and not _is_a_name(blank) else for_the_log(self, blank, frame)
            for blank in statement.wording.blanks
        ]
        by = self.value(statement.by, frame).name if statement.by else ""
        self.tell(said(statement.wording.texts, blanks, statement.stake, by, statement.kind))

    def _choose(self, statement: Choose, frame: Frame) -> Answered:
        """Someone who is out of the fight, or has no option open, is passed over. A `stop` waits for everyone."""

        def open_to(offer: Offer) -> list[Action]:
            frame[statement.choosers.slot] = offer.chooser
            return offer.asked()

        offers = [Offer(self, statement.options, each, frame) for each in self.each(statement.choosers, frame)]
        asks = [(offer.chooser, partial(open_to, offer)) for offer in offers]
        self.tell_rolls()
        chosen = self.table.choose_sealed(asks) if statement.secretly else {}
        answered = None
        for offer, (chooser, options) in zip(offers, asks, strict=True):
            if not statement.secretly:
                self.tell_rolls()
                with suppress(Withdrawn):
                    chosen[chooser.name] = self.table.choose(chooser, options)
            frame[statement.choosers.slot] = chooser
            action = chosen.get(chooser.name)
            if action and (not statement.secretly or offer.is_still_open(action)):
                answered = offer.carry_out(action, was_sealed=statement.secretly) or answered
        return answered

    def _ask(self, statement: Ask, frame: Frame) -> Answered:
        """Everyone sees the question, so any numbers in it are told first, where they can be hidden."""
        if any(map(_may_be_secret, statement.question.blanks)):
            self._say(Say(statement.line, statement.question), frame)
        self.tell_rolls()
        bodies = {word: option.body for option in statement.options for word in option.words}
        answer = self.table.ask_game_master(as_sentence(self, statement.question, frame, ()), list(bodies))
        return self.run(bodies[answer], frame)

    def _do(self, statement: Do, frame: Frame) -> None:
        operands = [self.value(operand, frame) for operand in statement.operands]
        if not operands or operands[0] is not None:
            DEEDS[statement.deed](self, *operands)

    def _damage(self, statement: Damage, frame: Frame) -> None:
        def tell(harm: Number, victim: Fighter) -> None:
            frame[statement.slot : statement.slot + 2] = harm, victim
            self.run(statement.body, frame)

        operands = statement.target, statement.attacker, statement.harm, statement.type
        target, attacker, harm, type_ = (self.value(operand, frame) for operand in operands)
        if target:
            damage(self, target, attacker, harm, type_, tell if statement.body else None)

    def _quietly(self, statement: Quietly, frame: Frame) -> None:
        was_muted, self.is_muted = self.is_muted, True
        try:
            self.run(statement.body, frame)
        finally:
            self.is_muted = was_muted


def _is_a_name(blank: Blank | Aside) -> bool:
    return isinstance(blank, Blank) and blank.type == FIGHTER and not blank.how


def _may_be_secret(blank: Blank | Aside) -> bool:
    return isinstance(blank, Aside) or blank.type in (NUMBER, WORD) or bool(blank.owner)


_BY_TYPE: dict[type, Callable[[Any, Any, Frame], Answered]] = {
    Let: Interpreter._let,
    Store: Interpreter._store,
    If: Interpreter._if,
    Loop: Interpreter._loop,
    Repeat: Interpreter._repeat,
    Answer: Interpreter._answer,
    Say: Interpreter._say,
    Choose: Interpreter._choose,
    Ask: Interpreter._ask,
    Do: Interpreter._do,
    Damage: Interpreter._damage,
    Quietly: Interpreter._quietly,
}
