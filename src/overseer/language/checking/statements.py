"""Checking what happens. There is a method for each statement but the assignments, named as in the grammar."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from overseer.language.book import STATUS
from overseer.language.checking.assignments import ASSIGNMENTS, Assignments
from overseer.language.checking.comparisons import as_type, either_of
from overseer.language.checking.names import Ready, Typed
from overseer.language.checking.options import OptionChecker, order_word
from overseer.language.checking.scope import Scope
from overseer.language.checking.values import GROUPS, Values
from overseer.language.faults import Mistake
from overseer.language.limits import MAX_PASSES
from overseer.language.syntax.forms import NOTHING_BELOW
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import (
    FIGHTER,
    ME,
    NUMBER,
    WORD,
    Answer,
    Ask,
    Blank,
    Body,
    Branch,
    Call,
    Choose,
    Chosen,
    Constant,
    Damage,
    Do,
    Each,
    If,
    Let,
    Local,
    Loop,
    Option,
    Quietly,
    Repeat,
    Say,
    Statement,
    Value,
    Wording,
)
from overseer.text.patterns import regex
from overseer.text.words import fold

_BLOCKS = ("if", "otherwise_if", "otherwise", "for_each", "repeat", "repeat_while", "try")
_MAY_BE_QUIET = ("let", "set", "add", "take", "change", "heal", "give", "give_to", "remove", "flee", "avoid")
_WITH_LINES_BELOW = (*_BLOCKS, "choose", "chooses", "ask")
_CALM = (*_BLOCKS, "let", "answer", "stop", "do")
_ON_A_PLACE = ("set", "add", "take")
_MAKES_A_NAME = regex(r"let |[\w ]+=", re.IGNORECASE)
_ALWAYS = Constant(value=True)


def body_of(outer: Scope, lines: Sequence[Line]) -> Body:
    scope, faults, body = outer.inner(), outer.names.faults, list[Statement]()
    follows_a_mistake = False
    for line in lines:
        mistakes = faults.mistakes
        with faults.at(line.number):
            if body and isinstance(body[-1], Answer) and not follows_a_mistake:
                faults.warn("This line is never reached, since the one before it ends the rule.")
            parsed = scope.names.parse(line, "statement")
            statement = Statements(scope, line).check(parsed)
            if parsed.data not in ("otherwise", "otherwise_if"):
                body.append(statement)
            elif not follows_a_mistake:
                body[-1:] = [_joined(body[-1] if body else None, statement)]
        follows_a_mistake = faults.mistakes > mistakes
        scope.routine.may_lack_lets |= follows_a_mistake and bool(_MAKES_A_NAME.match(line.text))
    return tuple(body)


def _joined(before: Statement | None, otherwise: Statement) -> If:
    assert isinstance(otherwise, If)
    if not isinstance(before, If) or before.branches[-1].test is _ALWAYS:
        raise Mistake("“otherwise” must follow an “if” and the lines under it, and be indented just as the “if” is.")
    return If(before.line, before.branches + otherwise.branches)


class Statements:
    def __init__(self, scope: Scope, line: Line) -> None:
        self.scope, self.names, self.values = scope, scope.names, Values(scope)
        self.line, self.at = line, line.number

    def check(self, parsed: Parsed) -> Statement:
        if parsed.data in _WITH_LINES_BELOW and not self.line.below:
            raise Mistake(NOTHING_BELOW)
        if parsed.data not in (*_WITH_LINES_BELOW, "damage", "quietly") and self.line.below:
            first = self.line.below[0].number
            self.names.faults.error(f"This line is indented further than line {self.at}. Line it up with that.", first)
        if parsed.data not in _CALM + _ON_A_PLACE:
            self.scope.act("This line does something")
        checker = Assignments(self.scope, self.at) if parsed.data in ASSIGNMENTS else self
        statement: Statement = getattr(checker, f"_{parsed.data}")(*parsed.children)
        return statement

    def _below(self, scope: Scope | None = None) -> Body:
        return body_of(scope or self.scope, self.line.below)

    def _requirement(self, *_: Any) -> Statement:
        raise Mistake("“require” goes first under an action or an entry. Here, write “if not …” with “stop” under it.")

    def _if(self, test: Parsed) -> Statement:
        checked: Value = Constant(value=False)
        with self.names.faults.at(self.at):  # So that the lines under it are checked too.
            checked = self.values.flag(test)
        return If(self.at, (Branch(checked, self._below()),))

    _otherwise_if = _if

    def _otherwise(self) -> Statement:
        return If(self.at, (Branch(_ALWAYS, self._below()),))

    def _for_each(self, group: Parsed) -> Statement:
        each, inner = self.values.each(group)
        return Loop(self.at, each, self._below(inner))

    def _repeat(self, parsed: Parsed) -> Statement:
        times = self.values.number(parsed)
        if times.span and times.span[0] > MAX_PASSES:
            raise Mistake(f"That is past the limit of {MAX_PASSES} times.")
        return Repeat(self.at, times.node, _ALWAYS, self._below())

    def _repeat_while(self, test: Parsed) -> Statement:
        return Repeat(self.at, Constant(MAX_PASSES), self.values.flag(test), self._below())

    def _do(self, parsed: Parsed) -> Statement:
        call = self.values.any(parsed).node
        if not isinstance(call, Call):
            raise Mistake("“do” takes the name of a rule, as in: do Wound(target, 3)")
        return Let(self.at, self.scope.inner().reserve(), call)

    def _answer(self, parsed: Parsed) -> Statement:
        if not self.scope.routine.may_answer:
            raise Mistake("Only a rule gives an answer. To end an action or an event here, write “stop”.")
        return answering(self.scope, self.values.settled(parsed))

    def _stop(self) -> Statement:
        return Answer(self.at)

    def _try(self) -> Statement:
        return Loop(self.at, Each(self.scope.inner().reserve(), "me", Local(ME)), self._below())

    def _quietly(self, parsed: Parsed) -> Statement:
        if parsed.data not in _MAY_BE_QUIET:
            raise Mistake("“quietly” goes before a line that changes something, such as “set”, “heal” or “give”.")
        return Quietly(self.at, (self.check(parsed),))

    def _say(self, name: str | None, text: str, chance: str | None) -> Statement:
        """A line with a name tells of the action that it is in, so that Overseer need not."""
        routine, stake = self.scope.routine, fold(chance or "")
        routine.speaks |= bool(name)
        routine.stakes.add(stake)
        by = (self.scope.roller or Local(ME)) if stake else None
        deeds, wording = routine.deeds, self.values.wording(text)
        return Say(self.at, wording, stake, by, (name or "Said").replace(" ", ""), routine.deeds == deeds)

    def _waive(self, words: Any) -> Statement:
        return Do(self.at, "waive", (Local(ME), *(Constant(order_word(word)) for word in words.children)))

    def _use(self, entry: Parsed, target: Parsed) -> Statement:
        self.scope.routine.uses_entries = self.scope.routine.hurts = self.scope.routine.hurts_others = True
        return Do(self.at, "use", (self.values.fighter(target), Local(ME), self.values.entry(entry).node))

    def _succeed(self, text: str | None) -> Statement:
        if self.scope.option is None or not self.scope.stake:
            raise Mistake("“succeed” goes under the action or the option that has succeeded.")
        self.scope.routine.stakes.add(self.scope.stake)
        chooser = Local(self.scope.option + Chosen.CHOOSER)
        wording = self.values.wording(text) if text else Wording(("", " succeeds."), (Blank(chooser, FIGHTER),))
        return Say(self.at, wording, self.scope.stake, chooser)

    def _choose(self) -> Statement:
        return self._choice(Each(self.scope.reserve(), "me", Local(ME)), self.scope, "")

    def _chooses(self, whom: Any, secretly: str | None) -> Statement:
        if whom.data == "each":
            each, inner = self.values.each(whom)
            if each.group.split()[-1] not in (*GROUPS, "target"):
                raise Mistake("Only fighters can choose.")
            return self._choice(each, inner, each.group.split()[-1], secretly=bool(secretly))
        if secretly:
            raise Mistake("A secret is kept until several have chosen, so write “each fighter chooses in secret”.")
        written = "" if whom.data == "me" else _written(whom)
        return self._choice(Each(self.scope.reserve(), "me", self.values.fighter(whom)), self.scope, written)

    def _choice(self, choosers: Each, scope: Scope, written: str, *, secretly: bool = False) -> Statement:
        options, question = [], ""
        for line in self.line.below:
            with self.names.faults.at(line.number):
                parsed = self.names.parse(line, "option")
                question = question or f"choice of {fold(parsed.children[0].children[0])}"
                options.append(OptionChecker(scope, line, body_of, written).order(parsed, question))
        return Choose(self.at, choosers, tuple(options), secretly)

    def _ask(self, question: str) -> Statement:
        options = []
        for line in self.line.below:
            with self.names.faults.at(line.number):
                parsed = self.names.parse(line, "option")
                words, objects, clauses = parsed.children
                if objects.children or clauses.children:
                    raise Mistake('An answer for the game master is only words, as in "yes".')
                answers = tuple(map(order_word, words.children))
                options.append(Option(line=line.number, words=answers, slot=0, body=body_of(self.scope, line.below)))
        return Ask(self.at, self.values.wording(question), tuple(options))

    def _to_each(self, whom: Any, deed: str, operands: Callable[[Values], Sequence[Value]] = lambda _: ()) -> Statement:
        return self._for(whom, lambda values, fighter: Do(self.at, deed, (fighter, *operands(values))))

    def _for(self, whom: Any, done_to: Callable[[Values, Value], Statement]) -> Statement:
        """What is done to one fighter, or to each of a group in turn."""
        if whom.data != "each":
            return done_to(self.values, self.values.fighter(whom))
        each, inner = self.values.each(whom)
        if Typed(Local(each.slot), FIGHTER) not in inner.known.values():
            raise Mistake("This can be done only to fighters, as in “each foe”.")
        return Loop(self.at, each, (done_to(Values(inner), Local(each.slot)),))

    def _damage(self, whom: Parsed, amount: Parsed, type_: Parsed | None, source: Parsed | None) -> Statement:
        """Under someone else's option, damage to anyone but them is their own blow."""
        chooser = None if _written(whom) == self.scope.doubt else self.scope.roller

        def done_to(outer: Values, target: Value) -> Statement:
            values = Values(replace(outer.scope, roller=chooser, purpose="the damage"))
            word = Typed(Constant("none"), WORD)
            word = as_type(values.scope, values.any(type_), word, "“as”") if type_ else word
            harm, told = values.number(amount).node, values.scope.inner()
            slot = told.bind("harm", Typed(harm, NUMBER))
            told.bind("target", Typed(target, FIGHTER))
            attacker = values.fighter(source) if source else chooser or self.scope.attacker
            return Damage(self.at, target, attacker, harm, word.node, slot, self._below(told))

        self.names.find("Health")
        self.scope.routine.hurts = True
        self.scope.routine.hurts_others |= whom.data != "me"
        self.scope.routine.tells_of_harm |= bool(self.line.below)
        return self._for(whom, done_to)

    def _heal(self, whom: Parsed, amount: Parsed) -> Statement:
        self.names.find("Health")
        return self._to_each(
            whom, "heal", lambda values: [Values(replace(values.scope, purpose="the healing")).number(amount).node]
        )

    def _give(self, whom: Parsed, entry: Parsed, duration: Any) -> Statement:
        def operands(values: Values) -> Sequence[Value]:
            time = values.number(duration.children[0]).node if duration else Constant(None)
            given = values.entry(entry)
            if duration and given.kind != STATUS and self.names.book.kinds[given.kind].counted:
                raise Mistake(f"{given.type.capitalize()} is counted, so it cannot be given for a time. A status can.")
            return given.node, time, Constant(duration.data if duration else "")

        return self._to_each(whom, "give", operands)

    def _give_to(self, entry: Parsed, whom: Parsed, duration: Any) -> Statement:
        if entry.data == "each":
            raise Mistake("Give one thing at a time, as in: give Burning to target")
        return self._give(whom, entry, duration)

    def _remove(self, entry: Parsed, whom: Parsed) -> Statement:
        return self._to_each(whom, "remove", lambda values: [values.entry(entry).node])

    def _summon(self, name: str) -> Statement:
        character = self.names.find(name, f"Declare it with a line such as: character {name}: Might 2")
        if not isinstance(character, Ready):
            raise Mistake(f"Only a character can be summoned, and {name} is not one.")
        return Do(self.at, "summon", (Local(ME), Constant(character.name)))

    def _beat(self, whom: Parsed) -> Statement:
        self.names.book.variables["beaten"].changes = True
        return self._to_each(whom, "beat")

    def _kill(self, whom: Parsed) -> Statement:
        self.names.book.variables["killed"].changes = True
        return self._to_each(whom, "kill")

    def _stand(self, whom: Parsed) -> Statement:
        return self._to_each(whom, "stand")

    def _flee(self, whom: Parsed) -> Statement:
        return self._to_each(whom, "flee")

    def _avoid(self, whom: Parsed) -> Statement:
        return self._to_each(whom, "avoid")

    def _go_early(self, whom: Parsed) -> Statement:
        order = self.names.book.order
        if order.secret or order.at_once or order.by_posting:
            raise Mistake("Nobody can take a turn early in a game where all choose first, or act as they post.")
        return self._to_each(whom, "go early")

    def _win(self, whom: Parsed) -> Statement:
        return self._to_each(whom, "win")

    def _draw(self) -> Statement:
        return Do(self.at, "draw")


def _written(whom: Parsed) -> str:
    """Such as "target" or "target's Master"."""
    if whom.data == "owned":
        return f"{_written(whom.children[0])}'s {whom.children[1]}"
    return whom.children[0].lower() if whom.data in ("word", "name") else whom.data


def answering(scope: Scope, value: Typed) -> Answer:
    routine = scope.routine
    routine.answer = either_of(routine.answer, value) if routine.answer else value
    return Answer(scope.names.faults.line, value.node)
