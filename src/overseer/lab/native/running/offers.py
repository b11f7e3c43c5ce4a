"""Which orders are open to a fighter, and carrying one out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from overseer.engine import Status
from overseer.lab.native.running import holdings
from overseer.lab.native.running.cells import STATUS, USED, WAITS
from overseer.lab.native.running.groups import members
from overseer.lab.native.running.menus import PASSING, Choice, Form, Menu, Part
from overseer.lab.native.running.numbers import total
from overseer.lab.native.writing.arithmetic import differs, least, most, one_if, pick, same, some
from overseer.lab.native.writing.blocks import UNKNOWN, Label
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import Few, Listing, count, filtered, for_each, is_any, sifted
from overseer.lab.native.writing.values import Flag, Number, Symbol, narrowed, not_
from overseer.language.tree import Chosen, Node, Option
from overseer.text.words import MAX_NUMBER


class Offer(Menu):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._asking = object()

    def ask_again(self) -> None:
        """Forget what was open, since the fight may have changed."""
        self._asking = object()
        self.__dict__.pop("forms", None)

    def open(self, form: Form) -> Listing:
        """The choices of this form that are open. It is not worked out twice for one question."""
        if (listing := self.code.fact((self._asking, form))) is UNKNOWN:
            listing = self._open(form)
            self.code.note_fact((self._asking, form), listing)
        return cast("Listing", listing)

    def is_unlisted(self, choice: Choice) -> Flag:
        test = choice.form != PASSING and self.option(choice.form).unlisted
        return self.worked_out(test, choice) if test else False

    def effort(self, form: Form) -> int:
        """How much there is to look at, to know whether it is open."""
        if form == PASSING:
            return -1 if self.scene.book.passing else MAX_NUMBER
        return sum(not option.is_always_open for _, option in self.options_in(form)) + len(form.thing[:1])

    def most_targets(self, choice: Choice) -> Number:
        """No more than can be paid for."""
        with self.code.block() as found:
            for targets in range(choice.form.aim.most if choice.form.aim else 1, 1, -1):
                for_so_many = choice._replace(others=(choice.target,) * (targets - 1))
                self.code.leave_if(self._is_open(for_so_many), found, targets)
            self.code.jump(found, 1)
        return found.value

    def padded(self, choice: Choice) -> Choice:
        """So that choices of any form are alike, and one value can stand for them all."""
        return with_room_for(self.scene.features.most_targets, choice)

    def as_chosen(self, choice: Choice, then: Callable[[Choice], object]) -> None:
        """Go on with a choice that was `padded`, now that its form is known. It may have none, if none was made."""

        def for_form(form: Form | None) -> None:
            if form and form.aim:
                target = narrowed(choice.target, tuple(self.scene.seats))
                then(with_room_for(form.aim.most, choice._replace(form=form, target=target)))
            elif form:
                then(Choice(form, None, choice.amount))

        self.code.cases(choice.form, for_form)

    def is_still_open(self, choice: Choice) -> Flag:
        """For what was chosen some time ago."""
        code, form = self.code, choice.form
        with code.block() as end:
            code.leave_unless(self.has(form), end, False)
            if form.aim:
                targets = self._targets(form)
                for named in (choice.target, *choice.others):
                    code.leave_unless(same(named, None) | (count(code, targets, partial(same, named)) > 0), end, False)
            if self.option(form).amount:
                code.leave_if(most(choice.amount, 1) > self._most(choice), end, False)
            code.jump(end, self._is_open(choice))
        return end.value

    def carry_out(self, choice: Choice) -> None:
        """The lines run once for each target. An entry's follow the action's, unless those stop."""
        scene, code = self.scene, self.code
        stood = [(other, scene.standing(other)) for other in choice.others if other is not None]
        with self.parts(choice) as parts:
            self._pay(parts)
        if not stood or all(part.option.runs_once for part in parts):
            return self._run(choice, choice.target)
        latest, is_once = Variable(code, scene.answered(lambda: None)), any(part.option.runs_once for part in parts)
        targets = Few((((choice.target, False), True), *((pair, differs(pair[0], None)) for pair in stood)))
        with code.block() as end:

            def for_target(pair: tuple[Symbol, Flag]) -> None:
                with code.block() as has_fallen:
                    code.leave_if(pair[1] & not_(scene.standing(pair[0])), has_fallen)
                    latest.set(scene.answered(partial(self._run, choice, narrowed(pair[0], tuple(scene.seats)))))
                    code.leave_if(is_once and (parts[-1].option.runs_once or latest.get().has_stopped), end)

            for_each(code, targets, for_target, unrolled=1)
        has_stopped, answer = latest.last()
        return scene.stop(answer, has_stopped)

    def _run(self, choice: Choice, target: Symbol) -> None:
        """An entry that is used on each foe, or each ally, has its lines run for one after another."""
        own, aim = self.option(choice.form), choice.form.use.aim

        def run(part: Part) -> None:
            is_run = not part.option.runs_once or same(target, choice.target)
            self.code.when(is_run, partial(self.scene.run, part.option.body, part.frame))

        def run_entry_on(fighter: Symbol) -> None:
            with self.parts(choice, fighter) as its:
                run(its[-1])

        with self.parts(choice, target) as parts:
            has_entry = parts[-1].option is not own
            for part in parts[:-1] if has_entry else parts:
                run(part)
            if has_entry and own.entry_runs == "after" and aim and aim.group.startswith("each "):
                group = members(self.scene, aim.group.removeprefix("each "), self.chooser)
                for_each(self.code, group, run_entry_on, unrolled=1)
            elif has_entry and own.entry_runs == "after":
                run(parts[-1])

    def _open(self, form: Form) -> Listing:
        if form == PASSING:
            spending = (is_any(self.open(each)) for each in self.forms[:-1] if not self.is_free(each))
            return Few(((Choice(form), self.scene.book.passing or not_(some(spending))),))
        has_amount = self.option(form).amount
        may_be = self.code.when(self.has(form), partial(self._passes, Choice(form), aimed=False), lambda: False)

        def at(target: Symbol) -> tuple[Choice, Flag]:
            choice = Choice(form, target)
            if has_amount:
                choice = choice._replace(amount=self.code.when(may_be, lambda: self._most(choice), lambda: 0))
            is_possible = may_be & (not has_amount or choice.amount > 0)
            passes = self.code.when(is_possible, partial(self._passes, choice, aimed=True), lambda: True)
            return choice, is_possible & passes

        return Few(()) if may_be is False else sifted(self.code, self._targets(form), at)

    def _targets(self, form: Form) -> Listing:
        if not form.aim:
            return Few.these([None])
        group = members(self.scene, form.aim.group, self.chooser)
        if not form.aim.group.startswith(("fallen", "any")):
            return group
        return filtered(self.code, group, lambda each: differs(self.scene.read(STATUS, each), Status.DEAD))

    def _most(self, choice: Choice) -> Number:
        amount = self.option(choice.form).amount
        assert amount
        return least(total(self.scene, self.worked_out(amount, choice)), MAX_NUMBER)

    def _is_open(self, choice: Choice) -> Flag:
        if_aimed = partial(self._passes, choice, aimed=True)
        return self.code.when(self._passes(choice, aimed=False), if_aimed, lambda: False)

    def _passes(self, choice: Choice, *, aimed: bool) -> Flag:
        """Either the checks that look at its targets or its amount, or the rest, which are the same for them all."""
        scene, code = self.scene, self.code
        if all(option.is_always_open for _, option in self.options_in(choice.form)):
            return True
        with self.parts(choice) as parts, code.block() as end:
            if self._are_limits_aimed(choice.form) is aimed:
                self._check_limits(parts, end)
            for _, option, frame in parts:
                for requirement in option.requirements:
                    if self._is_aimed(option, requirement) is aimed:
                        code.leave_unless(scene.value(requirement.test, frame), end, False)
            code.jump(end, True)
        return end.value

    def _check_limits(self, parts: Sequence[Part], barred: Label) -> None:
        """Costs in one pool are added up."""
        scene, code = self.scene, self.code
        owed: dict[str, Number] = {}
        for name, option, frame in parts:
            limits = holdings.named(self.chooser, name)
            code.leave_if(scene.read(WAITS, limits) > 0, barred, False)
            if option.uses:
                code.leave_if(scene.read(USED, limits) >= total(scene, scene.value(option.uses, frame)), barred, False)
            for cost in option.costs:
                owed[cost.title] = owed.get(cost.title, 0) + total(scene, scene.value(cost.amount, frame))
                code.leave_if(owed[cost.title] > total(scene, scene.value(cost.stock, frame)), barred, False)

    def _are_limits_aimed(self, form: Form) -> bool:
        options = (option for _, option in self.options_in(form))
        return any(self._is_aimed(it, limit) for it in options for limit in (*it.costs, it.uses) if limit)

    def _is_aimed(self, option: Option, node: Node) -> bool:
        slots = (option.slot + part for part in (Chosen.AMOUNT, Chosen.TARGET, Chosen.TARGETS))
        return not self.scene.features.slots_read_by(node).isdisjoint(slots)

    def _pay(self, parts: Sequence[Part]) -> None:
        """A free action can be taken once in a turn. The turn in which a cooldown starts does not count toward it."""
        scene = self.scene
        for name, option, frame in parts:
            limits = holdings.named(self.chooser, name)
            if option.cooldown or option.free:
                cooldown = most(total(scene, scene.value(option.cooldown, frame)), 0) if option.cooldown else 0
                scene.note_keys(WAITS, limits)
                wait = cooldown + one_if(scene.is_turn_of(self.chooser))
                scene.write(WAITS, limits, pick(option.free or cooldown > 0, wait, scene.read(WAITS, limits)))
            if option.uses:
                scene.add_one(USED, limits)
            scene.run(tuple(cost.payment for cost in option.costs), frame)


def with_room_for(targets: int, choice: Choice) -> Choice:
    return choice._replace(others=(*choice.others, *[None] * targets)[: targets - 1])
