"""Checking the lines that name a value or change one. There is a method for each, named as in the grammar."""

import re
from dataclasses import replace

from overseer.language.book import Variable
from overseer.language.checking import references
from overseer.language.checking.arithmetic import as_number, negated, summed
from overseer.language.checking.comparisons import as_type
from overseer.language.checking.names import Rule, Typed
from overseer.language.checking.scope import Scope
from overseer.language.checking.values import Values
from overseer.language.faults import Mistake
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import (
    BLANKS,
    ME,
    NUMBER,
    THIS,
    Apply,
    Call,
    Constant,
    Do,
    Let,
    Local,
    Read,
    Statement,
    Store,
    parts,
)
from overseer.text.words import fold

ASSIGNMENTS = ("let", "set", "add", "take", "change")

_SAY_NOTHING = ("roll", "result")  # Of what dice are for.


class Assignments:
    def __init__(self, scope: Scope, at: int) -> None:
        self.scope, self.names, self.values, self.at = scope, scope.names, Values(scope), at

    def _let(self, word: str, parsed: Parsed) -> Statement:
        name = fold(word).removeprefix("the ")
        if not re.fullmatch(r"[^\W\d]\w*(?: \w+)*", name):
            raise Mistake(f"“let” makes a new name, of letters. To change {word}, write: set {word} to …")
        if word[0].isupper() and name in self.names.meanings:
            raise Mistake(f"{word} is declared already. Write “set {word} to …”, or give a new name in lower case.")
        if name in self.scope.known:
            raise Mistake(f"There is a “{name}” here already. To change it, write: set {name} to …")
        purpose = self.scope.purpose if name in _SAY_NOTHING else f"the {name.replace('_', ' ')}"
        value = Values(replace(self.scope, purpose=purpose)).settled(parsed)
        is_a_start = isinstance(value.node, Constant)
        return Let(self.at, self.scope.bind(name, Typed(value.node, value.type) if is_a_start else value), value.node)

    def _set(self, parsed: Parsed, value: Parsed) -> Statement:
        if field := self._field(parsed):
            return self._set_field(field, as_type(self.scope, self.values.any(value), field, _name_of(parsed)), parsed)
        place, title = self._place(parsed)
        if isinstance(place.node, Apply):
            now = Typed(Apply("count", (place.node,)), NUMBER)
            return self._increase(parsed, summed([self.values.number(value), negated(now)]))
        if isinstance(place.node, Read) and self.names.book.variables[place.node.variable].role == "bonus":
            raise Mistake(f"{title} is worked out, so it cannot be set. Add to it, or take from it.")
        values = self._for(parsed)
        new = as_type(values.scope, values.any(value), place, title).node
        if isinstance(place.node, Read):
            if place.node.variable in self.names.totals and self.values.any(parsed).node in parts(new):
                self.names.faults.warn(f"This makes what entries add to {title} last. Use “add” or “take” instead.")
            return Store(self.at, place.node.holder, place.node.variable, new)
        assert isinstance(place.node, Local)
        return Let(self.at, place.node.slot, new)

    def _add(self, amount: Parsed, place: Parsed) -> Statement:
        return self._increase(place, self._for(place).number(amount))

    def _take(self, amount: Parsed, place: Parsed) -> Statement:
        return self._increase(place, negated(self._for(place).number(amount)))

    def _for(self, place: Parsed) -> Values:
        """Dice are thrown for whatever is being changed."""
        name = _name_of(place)
        return self.values if name in _SAY_NOTHING else Values(replace(self.scope, purpose=f"the {name}"))

    def _field(self, parsed: Parsed) -> Typed | None:
        """The value of a field of an entry, if that is what is to be changed."""
        value, key = self.values.any(parsed), fold(_name_of(parsed))
        is_a_field = isinstance(value.node, Call) and value.node.arguments[THIS] != Constant(None)
        return value if is_a_field and any(key in fields for fields in self.names.fields.values()) else None

    def _set_field(self, field: Typed, value: Typed, parsed: Parsed) -> Statement:
        assert isinstance(field.node, Call)
        if field.type not in BLANKS:
            raise Mistake(f"{_name_of(parsed)} holds {field.type}, so it cannot be changed in a fight.")
        self.scope.act("This line changes something")
        return Do(self.at, "set field", (field.node.arguments[THIS], Constant(fold(_name_of(parsed))), value.node))

    def _increase(self, parsed: Parsed, amount: Typed) -> Statement:
        if field := self._field(parsed):
            return self._set_field(field, summed([as_number(self.scope, field), amount]), parsed)
        place, title = self._place(parsed)
        if place.kind and self.names.book.kinds[place.kind].counted:
            self.scope.act("This line changes something")
            return Do(self.at, "add to entry", (place.node, amount.node))
        if place.type != NUMBER:
            raise Mistake(f"{title} is {place.type}, not a number, so nothing can be added to it or taken from it.")
        if isinstance(place.node, Read):
            return Store(self.at, place.node.holder, place.node.variable, amount.node, adding=True)
        assert isinstance(place.node, Local)
        return Let(self.at, place.node.slot, summed([place, amount]).node)

    def _change(self, parsed: Parsed, amount: Parsed, rounds: Parsed) -> Statement:
        place, title = self._place(parsed)
        node, variables = place.node, self.names.book.variables
        if not isinstance(node, Read) or place.type != NUMBER or variables[node.variable].role not in ("stat", "bonus"):
            raise Mistake(f"Only a stat or a number can be changed for a time. Add to {title}, or take from it.")
        numbers = self.values.number(amount).node, self.values.number(rounds).node
        return Do(self.at, "change", (node.holder, Constant(node.variable), *numbers))

    def _place(self, parsed: Parsed) -> tuple[Typed, str]:
        """What is to be changed, as it is kept, and its name."""
        value = self.values.any(parsed)
        title = _name_of(parsed)
        meaning = self.names.meanings.get(fold(title))
        variable = self.names.bonuses.get(meaning) if isinstance(meaning, Rule) else meaning
        match value.node:
            case Local(slot) if slot != ME:
                return value, f"“{title}”"
            case Apply("entry") if self.names.book.kinds[value.kind].counted:
                return value, title
            case Read(holder) | Call(_, (holder, Constant(None), *_)) if isinstance(variable, Variable):
                self.scope.act("This line changes something")
                variable.changes = True
                return references.stored(self.scope, holder, variable), title
        raise Mistake(f"{title} cannot be changed. A stat, a pool, a note, a counted entry or a “let” can.")


def _name_of(place: Parsed) -> str:
    return str(place.children[place.data == "owned"]) if place.data in ("owned", "mine", "name", "word") else "That"
