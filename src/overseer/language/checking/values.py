"""Checking a value. There is a method for each of the grammar's forms of value, named as it is there."""

from dataclasses import replace
from functools import partial, reduce
from typing import Any

from msgspec import structs

from overseer.language.book import STATUS, Entry, Variable
from overseer.language.checking import arithmetic, functions, references
from overseer.language.checking.arithmetic import as_number, constant, negated
from overseer.language.checking.comparisons import as_fighter, as_flag, compared, either_of, flag, same
from overseer.language.checking.names import NO_ANSWER, Resolved, Typed, type_of
from overseer.language.checking.scope import Scope
from overseer.language.checking.wordings import Wordings
from overseer.language.faults import Mistake, mend
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import (
    DICE,
    FIGHTER,
    FLAG,
    ME,
    NOTHING,
    NUMBER,
    WORD,
    Apply,
    Chosen,
    Conditional,
    Constant,
    Each,
    Keep,
    Local,
    Read,
    Throw,
    Value,
    Wording,
)
from overseer.text.words import fold, key_of

GROUPS = ("foe", "ally", "fighter", "reserve")

_YES, _NO = Constant(value=True), Constant(value=False)


class Values:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.names = scope, scope.names

    def any(self, parsed: Parsed) -> Typed:
        """Whatever it is, with any dice still to be thrown."""
        deeds = self.scope.routine.deeds
        value: Typed = getattr(self, f"_{parsed.data}")(*parsed.children)
        word = fold(parsed.children[0]) if parsed.data in ("word", "name") else ""
        is_local = value is self.scope.known.get(word) or (word == "foe" and word not in self.names.meanings)
        self.names.resolved[id(parsed)] = Resolved(parsed, value.type, is_local)
        return replace(value, rolled=self.scope.routine.deeds > deeds) if value.type == DICE else value

    def settled(self, parsed: Parsed) -> Typed:
        """Whatever it is, with any dice thrown."""
        return self._thrown(self.any(parsed))

    def _thrown(self, value: Typed) -> Typed:
        return as_number(self.scope, value) if value.type in (DICE, NO_ANSWER) else value

    def number(self, parsed: Parsed) -> Typed:
        return as_number(self.scope, self.any(parsed))

    def flag(self, parsed: Parsed) -> Value:
        return as_flag(self.any(parsed)).node

    def fighter(self, parsed: Parsed) -> Value:
        return as_fighter(self.any(parsed))

    def entry(self, parsed: Parsed) -> Typed:
        if parsed.data == "name" and fold(name := parsed.children[0]) not in self.scope.known:
            self.names.find(name, f"Declare it with the line: {STATUS} {name}")
        value = self.any(parsed)
        if not value.kind:
            raise Mistake(f"A status or another entry is needed here, and this is {value.type}.")
        return value

    def wording(self, text: str) -> Wording:
        return Wordings(Values(replace(self.scope, doubt=""))).wording(text)

    def each(self, parsed: Parsed) -> tuple[Each, Scope]:
        """The members of a group, and the scope in which each is known by the group's name."""
        which, typed, source, where, rank = parsed.children
        name = "die" if typed == "dice" else self.names.kind(typed, (*GROUPS, "entrant", "die", "word", "target"))
        if name == "die":
            if source is None:
                raise Mistake("Say which dice, as in “each die in attack”.")
            self.names.book.reads_faces = True
            group, of, member = name, arithmetic.with_its_dice(self.number(source)), NUMBER
        elif name == "word":
            words = source and self.any(source)
            if not words or words.type != WORD:
                raise Mistake("Say which words, as in “each word in type”.")
            group, of, member = name, words.node, WORD
        elif name == "entrant":
            group, of, member = name, self.scope.owner, FIGHTER
        elif name == "target":
            self.scope.routine.used.add("target")
            targets = self.scope.known.get("targets")
            if not targets or not isinstance(targets.node, Apply):
                raise Mistake("“each target” goes under an order for several, such as one at “up to 3 foes”.")
            group, of, member = name, targets.node.operands[0], FIGHTER
        else:
            of = self.scope.owner if source is None else self.fighter(source)
            group, member = (group_of(name, which), FIGHTER) if name in GROUPS else (name, type_of(name))
        inner = self.scope.inner()
        slot = inner.bind(name, Typed(Constant(None), member))
        values = Values(inner)
        return Each(slot, group, of, where and values.flag(where), rank and values.number(rank).node), inner

    def _number(self, digits: str) -> Typed:
        return constant(int(digits))

    def _text(self, text: str) -> Typed:
        if "{" in text:
            return Typed(self._worded(text), WORD)
        word = self.names.word(text)
        return Typed(Constant(word), WORD, words=(word,))

    def _worded(self, text: str) -> Value:
        return Wordings(Values(replace(self.scope, doubt="", calm="a name in braces"))).joined(text)

    def _no_dice(self) -> Typed:
        return Typed(Constant(None), DICE, (0, 0))

    def _called(self, parsed: Parsed, label: str) -> Typed:
        value = self.any(parsed)
        value = value if value.type == DICE else as_number(self.scope, value)
        node = Apply("called", (value.node, self._worded(label), self.scope.owner))
        return Typed(node, value.type, value.span, scaled=value.rolled or value.scaled)

    def _rolled_for(self, parsed: Parsed, purpose: str | None, rival: Parsed | None) -> Typed:
        roll = self.number(parsed)
        if not isinstance(roll.node, Throw):
            raise Mistake("“rolled for” and “against” follow a sum that starts with dice, as in 1d20 + Might.")
        against = rival and Values(replace(self.scope, calm="whom a roll is against")).fighter(rival)
        return replace(roll, node=structs.replace(roll.node, against=against, named=purpose and self._worded(purpose)))

    def _against(self, parsed: Parsed, rival: Parsed) -> Typed:
        return self._rolled_for(parsed, None, rival)

    def _yes(self) -> Typed:
        return Typed(_YES, FLAG)

    def _no(self) -> Typed:
        return Typed(_NO, FLAG)

    def _me(self) -> Typed:
        return Typed(Local(ME), FIGHTER)

    def _nobody(self) -> Typed:
        return Typed(Constant(None), FIGHTER)

    def _nothing(self) -> Typed:
        return Typed(Constant(None), NOTHING)

    def _round(self) -> Typed:
        return Typed(Apply("round"), NUMBER)

    def _with_manner(self, text: str) -> Typed:
        if self.scope.option is None:
            raise Mistake("“with” can be asked only under the action or option that takes it. Pass the answer on.")
        if fold(text) not in self.names.book.manners:
            declare = f'Add to the action: , with "{text}"'
            raise Mistake(f"Nothing is done with “{text}”. {mend(text, self.names.book.manners, declare)}")
        return flag("is", Local(self.scope.option + Chosen.MANNER), Constant(fold(text)))

    def _ruled(self, name: str) -> Typed:
        rulings = {ruling.key: ruling for ruling in self.names.book.rulings}
        ruling = rulings.get(key_of(name))
        if ruling is None:
            raise Mistake(f"There is no ruling {name}. {mend(name, rulings, f'Declare it with: ruling {name}')}")
        node = Apply("ruling", (Constant(ruling.key),))
        if ruling.numbers:
            return Typed(Apply("whole", (node,)), NUMBER, ruling.numbers)
        words = tuple(map(self.names.word, ruling.readings))
        return Typed(Apply("spelled", (node, *map(Constant, words))), WORD, words=words, ranked=True)

    def _word(self, word: str) -> Typed:
        return references.in_lower_case(self.scope, word)

    def _name(self, name: str, arguments: Parsed | None) -> Typed:
        return references.capitalised(self.scope, name, self._arguments(arguments))

    def _mine(self, name: str, arguments: Parsed | None) -> Typed:
        return references.belonging(self.scope, self._me(), name, self._arguments(arguments))

    def _owned(self, owner: Parsed, name: str, arguments: Parsed | None) -> Typed:
        return references.belonging(self.scope, self.any(owner), name, self._arguments(arguments))

    def _arguments(self, arguments: Any) -> list[Typed]:
        """Dice that are written out are thrown, and dice from a sheet are handed on as they are."""
        values = (self.any(each) for each in arguments.children) if arguments else ()
        return [value if isinstance(value.node, Read | Local) else self._thrown(value) for value in values]

    def _function(self, word: str, arguments: Any) -> Typed:
        if not functions.is_known(word) and fold(word) in self.names.meanings:
            return references.in_lower_case(self.scope, word, self._arguments(arguments))
        return functions.applied(self.scope, word, [partial(self.any, each) for each in arguments.children])

    def _gather(self, word: str, value: Parsed | None, group: Parsed) -> Typed:
        each, inner = self.each(group)
        return functions.gathered(inner, word, each, value and Values(inner).any(value))

    def _dice(self, count: Parsed | None, written: str) -> Typed:
        return arithmetic.written_dice(self._count(count), written)

    def _sized_dice(self, count: Parsed | None, sides: Parsed) -> Typed:
        return arithmetic.sized_dice(self._count(count), self.number(sides))

    def _exploding(self, dice: Parsed) -> Typed:
        return arithmetic.modified("exploding", self.any(dice))

    def _keep_highest(self, dice: Parsed, count: Parsed | None) -> Typed:
        return arithmetic.modified("keeping highest", self.any(dice), self._count(count))

    def _keep_lowest(self, dice: Parsed, count: Parsed | None) -> Typed:
        return arithmetic.modified("keeping lowest", self.any(dice), self._count(count))

    def _count(self, parsed: Parsed | None) -> Typed:
        return self.number(parsed) if parsed else constant(1)

    def _counting(self, dice: Parsed, least: Parsed) -> Typed:
        return arithmetic.modified("counting", self.any(dice), self.number(least))

    def _sign(self, sign: str, operand: Parsed) -> Typed:
        return negated(self.number(operand)) if sign == "-" else self.number(operand)

    def _plus(self, left: Any, sign: str, right: Parsed) -> Typed:
        """The first dice take the rest of the sum with them, so that a player who rolls is told what to add."""
        signed = [(sign, right)]
        while left.data == "plus":
            left, sign, right = left.children
            signed.insert(0, (sign, right))
        dice, calm, rest, words = None, list[Typed](), list[Typed](), list[Value]()
        for sign, parsed in [("+", left), *signed]:
            deeds, term = self.scope.routine.deeds, self.any(parsed)
            if term.type == WORD and sign == "+" and not (dice or calm or rest):
                words.append(term.node)
                continue
            if words:
                raise Mistake("Words can be added only to other words, to make a list of them.")
            if term.type == DICE and sign == "+" and not dice and not rest:
                dice = term
                continue
            term = as_number(self.scope, term)
            (rest if rest or self.scope.routine.deeds > deeds else calm).append(negated(term) if sign == "-" else term)
        if words:
            return Typed(Apply("list", tuple(words)), WORD)
        return arithmetic.thrown(self.scope, dice, calm, rest) if dice else arithmetic.summed(calm + rest)

    def _times(self, left: Parsed, right: Parsed) -> Typed:
        return arithmetic.multiplied(self.number(left), self.number(right))

    def _divided(self, left: Parsed, right: Parsed, rounded: str | None) -> Typed:
        return arithmetic.divided(self.number(left), self.number(right), rounded)

    def _percent(self, left: Parsed, right: Parsed, rounded: str | None) -> Typed:
        return arithmetic.scaled("% up" if rounded == "up" else "%", self.number(left), self.number(right))

    def _rolls(self, roller: Parsed, total: Parsed) -> Typed:
        calm = Values(replace(self.scope, calm="the name of whoever rolls"))
        return Values(replace(self.scope, owner=calm.fighter(roller), roller=None, doubt="")).number(total)

    def _compare(self, left: Parsed, sign: str, right: Parsed) -> Typed:
        return compared(self.scope, self.settled(left), sign, self.settled(right))

    def _is_within(self, number: Parsed, lowest: Parsed, highest: Parsed) -> Typed:
        return flag("within", *(self.number(each).node for each in (number, lowest, highest)))

    def _is(self, left: Parsed, right: Parsed) -> Typed:
        return self._ask("is", self.settled(left), right)

    def _ask(self, verb: str, subject: Typed, right: Parsed) -> Typed:
        """`target is Undead` asks of the target's own yes or no, and `target is a foe` of their side."""
        if verb == "has":
            return self._holds(subject, right)
        if subject.type == FIGHTER and self._is_a_flag(right):
            return references.belonging(self.scope, subject, right.children[0])
        side = right.children[0] if right.data == "word" and right.children[0] not in self.scope.known else ""
        if subject.type == FIGHTER and side in ("foe", "enemy", "ally"):
            same_side = flag("=", Read(subject.node, "side"), Read(self.scope.owner, "side"))
            return same_side if side == "ally" else flag("not", same_side.node)
        return same(self.scope, subject, self.settled(right))

    def _holds(self, subject: Typed, right: Parsed) -> Typed:
        """A fighter has an entry, an entry has a field or lines of its own, and a list has a word."""
        if subject.kind and right.data in ("name", "word"):
            return references.is_given(self.scope, subject, right.children[0])
        if subject.type == WORD and (word := self.any(right)).type == WORD:
            return flag("lists", subject.node, word.node)
        if right.data == "text" and self.names.book.sheets_as_in:
            return flag("has", as_fighter(subject), Apply("entry", (Constant(None), self.any(right).node)))
        return flag("has", as_fighter(subject), self.entry(right).node)

    def _is_a_flag(self, parsed: Parsed) -> bool:
        meaning = self.names.meanings.get(fold(parsed.children[0])) if parsed.data == "name" else None
        return isinstance(meaning, Variable) and meaning.type == FLAG

    def _is_not(self, left: Parsed, right: Parsed) -> Typed:
        return flag("not", self._is(left, right).node)

    def _is_standing(self, fighter: Parsed) -> Typed:
        return flag("standing", self.fighter(fighter))

    def _is_beaten(self, fighter: Parsed) -> Typed:
        return flag("not", self._is_standing(fighter).node)

    def _is_dead(self, fighter: Parsed) -> Typed:
        return flag("is", Apply("fate", (self.fighter(fighter),)), Constant("dead"))

    def _has_fled(self, fighter: Parsed) -> Typed:
        return flag("is", Apply("fate", (self.fighter(fighter),)), Constant("fled"))

    def _has_won(self, fighter: Parsed | None) -> Typed:
        if not self.scope.in_example:
            raise Mistake("Only an example can ask how the fight has ended. To end it, give that a line of its own.")
        return flag("won", self.fighter(fighter) if fighter else Constant(None))

    def _is_a_draw(self) -> Typed:
        return self._has_won(None)

    def _has(self, fighter: Parsed, entry: Parsed) -> Typed:
        return self._ask("has", self.any(fighter), entry)

    def _lacks(self, fighter: Parsed, entry: Parsed) -> Typed:
        return flag("not", self._has(fighter, entry).node)

    def _not(self, operand: Parsed) -> Typed:
        return flag("not", self.flag(operand))

    def _both(self, left: Parsed, right: Parsed) -> Typed:
        tests = self._tests("both", left, right)
        return Typed(reduce(lambda first, second: Conditional(first, second, _NO), tests), FLAG)

    def _either(self, left: Parsed, right: Parsed) -> Typed:
        tests = self._tests("either", left, right)
        return Typed(reduce(lambda first, second: Conditional(first, _YES, second), tests), FLAG)

    def _tests(self, joint: str, left: Parsed, right: Parsed) -> list[Value]:
        """`Element is "fire" or "ice"` and `target has Wet and Cold` ask the same of each thing that is named."""
        joined = [right]
        while left.data == joint:
            left, right = left.children
            joined.insert(0, right)
        tests, subject, verb = list[Value](), None, ""
        for parsed in (left, *joined):
            if subject and self._is_asked_too(subject, parsed, joint):
                tests.append(self._ask(verb, subject, parsed).node)
            elif parsed.data in ("is", "has"):
                verb, asked, slot = parsed.data, self.settled(parsed.children[0]), self.scope.reserve()
                first, subject = (replace(asked, node=node) for node in (Keep(slot, asked.node), Local(slot)))
                if asked.node == Apply("round"):  # It is read each time, so the lab can tell how far it is counted.
                    first = subject = asked
                tests.append(self._ask(verb, first, parsed.children[1]).node)
            else:
                subject = None
                tests.append(self.flag(parsed))
        return tests

    def _is_asked_too(self, subject: Typed, parsed: Parsed, joint: str) -> bool:
        meaning = self.names.meanings.get(fold(parsed.children[0])) if parsed.data == "name" else None
        if subject.type == FIGHTER:
            return isinstance(meaning, Entry) or self._is_a_flag(parsed)
        return joint == "either" and (parsed.data in ("text", "number", "sign") or isinstance(meaning, Entry))

    def _conditional(self, then: Parsed, test: Parsed, otherwise: Parsed) -> Typed:
        first, second = self.any(then), self.any(otherwise)
        if {first.type, second.type} & {NUMBER, NO_ANSWER}:
            first, second = as_number(self.scope, first), as_number(self.scope, second)
        return replace(either_of(first, second), node=Conditional(self.flag(test), first.node, second.node))


def group_of(name: str, which: str | None) -> str:
    if which and name == "reserve":
        raise Mistake(f"“{which}” cannot go with “reserve”.")
    return name if not which or (which, name) == ("other", "foe") else f"{which} {name}"
