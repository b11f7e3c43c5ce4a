"""A value in words. There is a method for each of the grammar's forms of value, named as it is there."""

import re
from dataclasses import replace
from enum import IntEnum
from typing import Any, NamedTuple

from overseer.language.checking.functions import gather_called
from overseer.language.checking.retelling.voice import FIGHTERS, Person, Voice
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import FIGHTER, FLAG
from overseer.text.phrasing import listed, plural, with_article
from overseer.text.words import fold


class Grip(IntEnum):
    """How closely words hold together. Those that are too loose for their place get brackets."""

    CHOICE = 0
    EITHER = 1
    BOTH = 2
    TEST = 3
    PHRASE = 4
    SUM = 5
    PRODUCT = 6
    NAME = 7
    FIGURE = 8


class Said(NamedTuple):
    words: str
    grip: Grip = Grip.NAME

    def within(self, grip: Grip) -> str:
        return self.words if self.grip >= grip else f"({self.words})"


_CONSTANTS = {"yes": "yes", "no": "no", "no_dice": "no dice", "nobody": "nobody", "nothing": "nothing"}
_COMPARISONS = {">": "above", "<": "below", ">=": "at least", "<=": "at most"}
_OPPOSITES = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}
_OF_A_FIGHTER = {  # What is said if it is so, and if it is not.
    "is": ("are", "are not"),
    "is_not": ("are not", "are"),
    "has": ("have", "do not have"),
    "lacks": ("do not have", "have"),
    "is_beaten": ("are beaten", "are not beaten"),
    "is_standing": ("are not beaten", "are beaten"),
    "is_dead": ("are dead", "are not dead"),
    "has_fled": ("have fled", "have not fled"),
}
_TESTS = (*_OF_A_FIGHTER, "compare", "is_within", "with_manner", "not", "both", "either")
_FUNCTIONS = {
    **dict.fromkeys(("min", "lowest"), "the lowest of {}"),
    **dict.fromkeys(("max", "highest"), "the highest of {}"),
    "remainder": "the remainder from dividing {0} by {1}",
    "abs": "the size of {} (with any minus sign dropped)",
    "floored": "the highest of {} and 0",
    "natural": "the bare roll of {}",
    "sides": "the number of sides of {}",
    "seat": "the place at which {} joined",
    "amount": "the number beside {0} in {1}",
    "counted": "{0} {1}",
    "aim": "the aim of {}",
}


class Phrases:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice

    def said(self, parsed: Parsed) -> Said:
        if parsed.data in _CONSTANTS:
            return Said(_CONSTANTS[parsed.data])
        if self.voice.is_local(parsed):
            return Said(self.person(parsed).object)
        if parsed.data in _TESTS or _asks_for_any(parsed):
            return Said(f"whether {self.test(parsed).words}", Grip.CHOICE)
        said: Said = getattr(self, f"_{parsed.data}")(*parsed.children)
        return said

    def words(self, parsed: Parsed, grip: Grip = Grip.CHOICE) -> str:
        return self.said(parsed).within(grip)

    def person(self, parsed: Parsed) -> Person:
        """Or a thing, which is spoken of as any one fighter is."""
        match parsed.data, parsed.children:
            case "me", _:
                return self.voice.me
            case _, [word, *_] if self.voice.is_local(parsed):
                return self.voice.word(fold(word))
            case "each", _:
                return Person.called(f"each {self.group(parsed)}")
        return Person.called(self.words(parsed, Grip.PHRASE))

    def test(self, parsed: Parsed, *, holds: bool = True) -> Said:
        """That it is so, or else that it is not."""
        negation = "" if holds else "not "
        match parsed.data, parsed.children:
            case "not", [test]:
                return self.test(test, holds=not holds)
            case "both" | "either", _:
                joined = self._joined(parsed)
                return joined if holds else Said(f"it is not true that ({joined.words})", Grip.TEST)
            case "compare", [left, sign, right]:
                compared = _COMPARISONS[sign if holds else _OPPOSITES[sign]]
                words = f"{self.words(left, Grip.PHRASE)} is {compared} {self.words(right, Grip.PHRASE)}"
            case "is_within", parts:
                number, lowest, highest = (self.words(part, Grip.PHRASE) for part in parts)
                words = f"{number} is {negation}from {lowest} to {highest}"
            case "with_manner", [manner]:
                words = f"it is {negation}done with {manner}"
            case "gather", [_, _, group] if _asks_for_any(parsed):
                member = self.group(group)
                words = f"there is {with_article(member) if holds else f'no {member}'}"
            case form, [subject, *what] if form in _OF_A_FIGHTER:
                so, not_so = _OF_A_FIGHTER[form]
                words = " ".join([self.person(subject).who(so if holds else not_so), *map(self._asked, what)])
            case _:
                words = f"{self.words(parsed, Grip.PHRASE)} is {'yes' if holds else 'no'}"
        return Said(words, Grip.TEST)

    def group(self, parsed: Parsed, *, as_several: bool = False) -> str:
        """One of its members, as in “foe whose HP is below 5”."""
        which, member, source, where, rank = parsed.children
        member = "die" if member == "dice" else self.voice.names.kind(member, (*FIGHTERS, "die", "word"))
        noun = ("dice" if member == "die" else plural(member)) if as_several else member
        words = [narrowed(noun, which)]
        me, inner = self.voice.me, Phrases(self.voice.among(member))
        if source:
            words += ["in" if member in ("die", "word") else "of", self.person(source).object]
        elif member in self.voice.names.book.kinds:
            words += ["of", f"{me.owner}s" if me.is_a_pronoun else me.object]
        elif member in ("foe", "ally", "reserve") and not me.is_a_pronoun:
            words += ["of", me.object]
        if where:
            words.append(_as_a_clause(inner.test(where).words, member, as_several=as_several))
        if rank:
            words.append(f"(highest {inner.words(rank, Grip.SUM)} first)")
        return " ".join(words)

    def _joined(self, parsed: Parsed) -> Said:
        """`Element is "fire" or "ice"` asks the same of each thing that is named."""
        joint, grip = ("and", Grip.BOTH) if parsed.data == "both" else ("or", Grip.EITHER)
        parts = [parsed]
        while parts[0].data == parsed.data:
            parts[:1] = parts[0].children
        told, is_asking = [], False
        for part in parts:
            if is_asking and part.data not in _TESTS and self.voice.type_of(part) != FLAG:
                told.append(self._asked(part))
            else:
                told.append(self.test(part).within(Grip.TEST))
                is_asking = part.data in ("is", "has")
        return Said(f" {joint} ".join(told), grip)

    def _asked(self, parsed: Parsed) -> str:
        """What follows “is” or “has”, which may be a side, or a yes or no or a field of the subject's own."""
        if self.voice.type_of(parsed):
            return self.words(parsed, Grip.PHRASE)
        name: str = parsed.children[0]
        return with_article(name) if name in ("foe", "enemy", "ally") else name

    def _number(self, digits: str) -> Said:
        return Said(digits, Grip.FIGURE)

    def _text(self, text: str) -> Said:
        return Said(text)

    def _me(self) -> Said:
        return Said(self.voice.me.object)

    def _round(self) -> Said:
        return Said("the round")

    def _ruled(self, name: str) -> Said:
        return Said(f"the ruling on {name}")

    def _word(self, word: str) -> Said:
        return self._name(word, None)

    def _name(self, name: str, arguments: Parsed | None) -> Said:
        if arguments:
            return self._called_with(name, arguments)
        return self._figure_called(name) or Said(self.voice.own(name))

    def _figure_called(self, name: str) -> Said | None:
        """A rule that only gives a number a name."""
        rule = self.voice.rule(name)
        match rule and self.voice.names.parsed.get(rule.line):
            case Parsed("rule", [_, _, Parsed("number") | Parsed("sign", [_, Parsed("number")]) as figure, None]):
                return self.said(figure)
        return None

    def _mine(self, name: str, arguments: Parsed | None) -> Said:
        return self._owned(Parsed("me", []), name, arguments)

    def _owned(self, owner: Parsed, name: str, arguments: Parsed | None) -> Said:
        if owner.data != "me" and self.voice.type_of(owner) != FIGHTER:
            return Said(f"{self.person(owner).owner} {name}")
        said = self._called_with(name, arguments) if arguments else Said(self.voice.title(name))
        return said._replace(words=f"{self.person(owner).owner} {said.words}")

    def _called_with(self, name: str, arguments: Parsed) -> Said:
        rule, given = self.voice.rule(name), listed(self.words(each, Grip.SUM) for each in arguments.children)
        title = self.voice.title(name)
        return Said(
            f"what the table {title} gives for {given}" if rule and rule.is_a_table else f"{title} for {given}",
            Grip.PHRASE,
        )

    def _function(self, word: str, arguments: Parsed) -> Said:
        if word in ("just", "public"):
            return self.said(arguments.children[0])
        if word not in _FUNCTIONS:
            return self._called_with(word, arguments)
        given, form = [self.words(each, Grip.SUM) for each in arguments.children], _FUNCTIONS[word]
        return Said(form.format(listed(given)) if "{}" in form else form.format(*given), Grip.PHRASE)

    def _gather(self, word: str, value: Parsed | None, group: Parsed) -> Said:
        how = "list" if word == "names" else gather_called(word)
        members = self.group(group, as_several=value is None)
        if how == "count":
            words = f"the number of {members}"
        elif how == "random":
            words = f"a random one of the {members}"
        elif value:
            words = f"the {how} of {self.words(value, Grip.SUM)} for each {members}"
        else:
            words = f"the {how} of the {members}"
        has_a_test = group.children[3] is not None
        return Said(words, Grip.CHOICE if has_a_test else Grip.PHRASE)

    def _dice(self, count: Parsed | None, die: str) -> Said:
        if count is None or count.data == "number":
            return Said(f"{count.children[0] if count else ''}{die}", Grip.FIGURE)
        return Said(f"as many {die} as {self.words(count, Grip.NAME)}", Grip.PHRASE)

    def _sized_dice(self, count: Parsed | None, sides: Parsed) -> Said:
        return self._dice(count, f"d({self.words(sides)})")

    def _exploding(self, dice: Parsed) -> Said:
        return self._thrown(dice, "each thrown again and added to on its highest face")

    def _keep_highest(self, dice: Parsed, count: Parsed | None) -> Said:
        return self._thrown(dice, f"keeping the highest {self.words(count, Grip.NAME) if count else 'one'}")

    def _keep_lowest(self, dice: Parsed, count: Parsed | None) -> Said:
        return self._thrown(dice, f"keeping the lowest {self.words(count, Grip.NAME) if count else 'one'}")

    def _counting(self, dice: Parsed, least: Parsed) -> Said:
        return self._thrown(dice, f"counting those that show {self.words(least, Grip.NAME)} or more")

    def _thrown(self, dice: Parsed, how: str) -> Said:
        return Said(f"{self.words(dice)}, {how}", Grip.CHOICE)

    def _called(self, parsed: Parsed, *_: Any) -> Said:
        """Its label, its purpose and whom it is rolled against change no number."""
        return self.said(parsed)

    _rolled_for = _against = _called

    def _rolls(self, roller: Parsed, total: Parsed) -> Said:
        who = self.person(roller)
        theirs = Phrases(replace(self.voice, owner=who.owner))
        return Said(f"{who.owner} roll of {theirs.words(total, Grip.PHRASE)}", Grip.PHRASE)

    def _sign(self, sign: str, operand: Parsed) -> Said:
        said = self.said(operand)
        return Said(f"{sign}{said.within(Grip.FIGURE)}", Grip.FIGURE)

    def _plus(self, left: Parsed, sign: str, right: Parsed) -> Said:
        return Said(f"{self.words(left, Grip.SUM)} {sign} {self.words(right, Grip.PRODUCT)}", Grip.SUM)

    def _times(self, left: Parsed, right: Parsed) -> Said:
        return self._product(left, " × ", right)

    def _divided(self, left: Parsed, right: Parsed, rounded: str | None) -> Said:
        return self._product(left, " ÷ ", right, rounded)

    def _percent(self, left: Parsed, right: Parsed, rounded: str | None) -> Said:
        return self._product(left, "% of ", right, rounded)

    def _product(self, left: Parsed, sign: str, right: Parsed, rounded: str | None = None) -> Said:
        words = f"{self.words(left, Grip.PRODUCT)}{sign}{self.words(right, Grip.NAME)}"
        return Said(f"{words} rounded up", Grip.PHRASE) if rounded == "up" else Said(words, Grip.PRODUCT)

    def _conditional(self, then: Parsed, test: Parsed, otherwise: Parsed) -> Said:
        words = f"{self.words(then, Grip.PHRASE)} if {self.test(test).words}, or else {self.words(otherwise)}"
        return Said(words, Grip.CHOICE)


def narrowed(noun: str, which: str | None) -> str:
    """As in “fallen ally”."""
    return f"{'standing or fallen' if which == 'any' else which} {noun}" if which else noun


def _asks_for_any(parsed: Parsed) -> bool:
    return parsed.data == "gather" and parsed.children[0] == "any"


def _as_a_clause(test: str, member: str, *, as_several: bool) -> str:
    if test.startswith(f"the {member}'s "):
        return test.replace(f"the {member}'s", "whose", 1)
    if found := re.match(rf"the {re.escape(member)} (is|has) ", test):
        verb = {"is": "are", "has": "have"}[found[1]] if as_several else found[1]
        return f"{'who' if member in FIGHTERS else 'that'} {verb} {test[found.end() :]}"
    return f"where {test}"
