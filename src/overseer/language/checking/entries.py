"""Kinds and their entries: powers, gear, statuses and whatever else a fighter can have."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from msgspec import structs

from overseer.language.book import STATUS, Entry, Kind
from overseer.language.checking.arithmetic import constant, unthrown
from overseer.language.checking.clauses import Clauses
from overseer.language.checking.comparisons import as_type, either_of
from overseer.language.checking.events import check_event
from overseer.language.checking.names import Names, Routine, Rule, Typed, type_of
from overseer.language.checking.options import LIMITS, OptionChecker, requirement
from overseer.language.checking.scope import Scope, checked
from overseer.language.checking.statements import answering, body_of
from overseer.language.checking.values import GROUPS, Values
from overseer.language.checking.variables import Variables
from overseer.language.faults import Mistake, mend
from overseer.language.limits import MAX_ENTRIES
from overseer.language.syntax import forms
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import (
    DICE,
    ME,
    NUMBER,
    THIS,
    Apply,
    Body,
    Conditional,
    Constant,
    Each,
    Gather,
    Let,
    Local,
    Match,
    Option,
    Row,
    Stated,
    Value,
)
from overseer.text.patterns import regex
from overseer.text.phrasing import listed
from overseer.text.words import fold

_NOT_KINDS = (
    *GROUPS,
    *forms.DECLARATIONS,
    "die",
    "dice",
    "word",
    "entrant",
    "target",
    "amount",
    "list",
    "choice",
    "harm",
    "type",
)
_NAME = regex(r"[^\W\d_][\w' -]{0,59}")
_MOMENT = regex(r"^(?:every|each|per|at|on|in|start|end)\b.*\b(round|turn)s?$", re.IGNORECASE)
_MEANT = {"hp": "health", "initiative": "order", "creature": "character", "monster": "character"}
_CLAUSES = {"cost": "“costs 2 Mana” or “price 5”", "uses": "“2 uses”", "cooldown": "“cooldown 2”"}
"""What may be meant by a field that an entry lacks."""


@dataclass
class _Lines:
    """What is under a kind or an entry, sorted. `fields` has each one's line and value, by its folded name."""

    line: Line
    kind: str
    clauses: Clauses
    fields: dict[str, tuple[int, Any]] = field(default_factory=dict)
    events: list[tuple[Line, Any]] = field(default_factory=list)
    statements: list[Line] = field(default_factory=list)
    works: Any = None


class Entries:
    def __init__(self, names: Names, variables: Variables) -> None:
        self.names, self.book, self.variables = names, names.book, variables
        self._kinds: dict[str, _Lines] = {}
        self._entries: dict[str, _Lines] = {}

    def declare_kind(self, line: Line, word: str, parsed: Parsed) -> None:
        kind, clauses = word, Clauses(parsed, "A kind", "counted", "invented", "holds", "field")
        if kind in _NOT_KINDS:
            raise Mistake(f"“{kind}” is one of the language's own words. Choose another name for the kind.")
        if kind in self._kinds:
            raise Mistake(f"The kind {kind} is declared on line {self._kinds[kind].line.number} already.")
        parent = clauses["holds"][0] if "holds" in clauses else ""
        if parent and (parent not in self._kinds or self.book.kinds[parent].parent):
            raise Mistake(f"Declare “kind {parent}” above this line, as a kind that is not part of another.")
        self.book.kinds[kind] = Kind("counted" in clauses or kind == STATUS, "invented" in clauses, parent)
        self.names.fields[kind] = self.names.fields[parent] if parent else {}
        self._kinds[kind] = _Lines(line, kind, clauses)

    def declare_entry(self, line: Line, word: str, title: str, parsed: Parsed) -> None:
        if word not in self.book.kinds and word not in self.names.broken:
            raise Mistake(self._what_may_be_meant(word, title))
        kind = self.names.kind(word)
        if len(self.book.entries) >= MAX_ENTRIES:
            raise Mistake(f"That is past the limit of {MAX_ENTRIES:,} entries.")
        if not _NAME.fullmatch(title):
            raise Mistake(f"“{title}” cannot be a name. Use up to 60 letters, digits and spaces, and then a comma.")
        clauses = Clauses(parsed, "An entry", "field", *LIMITS, "aimed", "price", "needs", "described")
        name = self.names.word(title[0].upper() + title[1:])
        entry = Entry(name=name, kind=kind, use=Option(line=line.number, words=(), slot=THIS + 1))
        self.names.declare(name, entry)
        self.book.entries[name], self._entries[name] = entry, _Lines(line, kind, clauses)
        self.names.explain(name, line)

    def _what_may_be_meant(self, word: str, title: str) -> str:
        """By a line that looks like an entry, but starts with no kind."""
        if moment := _MOMENT.search(f"{word} {title}"):
            return f"“{word}” cannot start a line. {forms.EVENTS_OF[moment[1].lower()]}"
        if form := forms.DECLARATIONS.get(_MEANT.get(word, word)):
            return f"“{word}” cannot start a line. Write a line like this: {form}"
        if word in forms.TRAITS:
            return f"“{word}” belongs under an action, an event or an entry. Indent this line under one."
        kinds = f"The game's kinds are {listed(self.book.kinds)}. " if len(self.book.kinds) > 1 else ""
        declare = f"{kinds}If it is a kind of entry, declare it with the line “kind {word}”.{forms.REMARK}"
        return f"“{word}” cannot start a line. {mend(word, [*self.book.kinds, *forms.DECLARATIONS], declare)}"

    def sort_lines(self) -> None:
        """Fields and what is added to stats must be known before any value is checked."""
        for owner, lines in (self._kinds | self._entries).items():
            for name, value in lines.clauses.every("field"):
                with self.names.faults.at(lines.line.number):
                    self._field(owner, lines, name, value)
            for line in lines.line.below:
                with self.names.faults.at(line.number):
                    self._sort(owner, lines, line)
        for name, lines in self._entries.items():
            with self.names.faults.at(lines.line.number):
                self._note_use(name, lines)

    def _note_use(self, name: str, lines: _Lines) -> None:
        """A kind that counts uses for itself has a field for them, which `3 uses` then gives."""
        if "uses" in lines.clauses and "uses" in self.names.fields[lines.kind]:
            self._field(name, lines, "Uses", Parsed("number", lines.clauses["uses"]))
        if "aimed" in lines.clauses:
            aim = OptionChecker(Scope(self.names).of_entry(lines.kind), lines.line, body_of).aim_in(lines.clauses)
            self.names.aims[name] = aim.group
        if lines.statements:
            self.names.with_lines.append(name)

    def _family(self, kind: str) -> list[_Lines]:
        """The kinds that share this one's fields."""
        return [lines for other, lines in self._kinds.items() if self.names.fields[other] is self.names.fields[kind]]

    def _works(self, kind: str) -> Any:
        return next((lines.works for lines in self._family(kind) if self.book.is_a(kind, lines.kind)), None)

    def _sort(self, owner: str, lines: _Lines, line: Line) -> None:
        parsed = self.names.parse(line, "trait")
        if parsed.data in ("field", "adds", "works") and line.below:
            raise Mistake(f"Line {line.below[0].number} is indented further than this one. Line it up with this.")
        if parsed.data == "field":
            self._field(owner, lines, *parsed.children)
        elif parsed.data == "adds":
            amount, name, test = parsed.children
            if lines.kind == STATUS and self.names.find(name) is self.book.variables.get("max_hp"):
                raise Mistake(f"Only what is on a sheet can add to {name}. In a fight, write: add 5 to {name}")
            self.variables.add_to(name, partial(self._addition, owner, lines.kind, line.number, amount, test))
        elif parsed.data == "event":
            lines.events.append((line, parsed))
        elif parsed.data == "works":
            if owner != lines.kind:
                raise Mistake("“works if” goes under a kind. For one entry, end its “adds” or its event with “if”.")
            (lines.works,) = parsed.children
        elif owner == lines.kind:
            raise Mistake("A kind has only fields, “adds” and events. What every use does goes under the action.")
        else:
            lines.statements.append(line)

    def _field(self, owner: str, lines: _Lines, name: str, value: Any) -> None:
        key, kind, fields = fold(name), lines.kind, self.names.fields[lines.kind]
        if key in lines.fields:
            raise Mistake(f"{name} is given on line {lines.fields[key][0]} already.")
        if owner == kind:
            fields[key] = Rule(name, self.names.faults.line, partial(self._field_of, kind, name), kind=kind)
        elif key not in fields:
            declare = f"Add a line such as “{name}: 0” under “kind {kind}”, giving its usual value."
            declare = f"Write {_CLAUSES[key]} after a comma. Or: {declare}" if key in _CLAUSES else declare
            known = [each.title for each in fields.values()]
            raise Mistake(f"{type_of(kind).capitalize()} has no {name}. {mend(name, known, declare)}")
        lines.fields[key] = (self.names.faults.line, value)

    def _field_of(self, kind: str, title: str, scope: Scope) -> Body:
        """A field is worked out for whoever holds the entry or, if that is nobody, for whoever asks."""
        key = fold(title)
        line, parsed = self._kinds[kind].fields[key]
        usual = like = Values(scope).any(parsed) if parsed.data == "no_dice" else Values(scope).settled(parsed)
        entries = {name: lines for name, lines in self._entries.items() if key in self._keys_of(lines.kind, kind)}
        is_ever_usual = self.book.sheets_as_in or any(key not in lines.fields for lines in entries.values())
        rows: list[Row] = []
        for name, lines in entries.items():
            value = usual
            if key in lines.fields:
                at, parsed = lines.fields[key]
                with self.names.faults.at(at):
                    value = _as_field(scope, parsed, usual, title)
                    like = either_of(like if rows or is_ever_usual else value, value)
                    rows.append(Row(value.node, (name,)))
            if isinstance(value.node, Constant):
                self.book.entries[name].fields[key] = value.node.value
        name_of_this = Apply("name", (Local(THIS),))
        found = Stated(Local(THIS), key, usual.type, Match(name_of_this, tuple(rows), usual.node))
        labelled = Apply("labelled", (found, name_of_this, Local(ME))) if usual.type == NUMBER else found
        answer = Typed(labelled, like.type) if self.book.sheets_as_in else replace(like, node=labelled)
        return Let(line, ME, Apply("holder", (Local(THIS), Local(ME)))), answering(scope, answer)

    def _keys_of(self, kind: str, other: str) -> Collection[str]:
        """The fields of one kind that the other has too."""
        fields = self.names.fields
        return fields[kind] if fields[kind] is fields[other] else ()

    def _addition(self, owner: str, kind: str, line: int, amount: Any, test: Any, outer: Scope) -> Typed:
        """What one entry adds while it is held or, under a kind, what each of them does."""

        def build(scope: Scope) -> Body:
            values = Values(replace(scope, calm="what an entry adds"))
            added: Value = Apply("labelled", (values.number(amount).node, Apply("name", (Local(THIS),)), Local(ME)))
            for condition in filter(None, (test, self._works(kind))):
                added = Conditional(values.flag(condition), added, Constant(0))
            return (answering(scope, Typed(added, NUMBER)),)

        rule = Rule(f"What {owner} adds", line, build, kind=kind)
        with self.names.faults.at(line):
            if owner == kind:
                slot = outer.reserve()
                added = outer.call(rule, Local(ME), this=Local(slot)).node
                return Typed(Gather("total", Each(slot, kind, Local(ME)), added), NUMBER)
            this = Apply("entry", (Local(ME), Constant(owner)))
            return Typed(
                Conditional(Apply("held", (this,)), outer.call(rule, Local(ME), this=this).node, Constant(0)), NUMBER
            )
        return constant(0)

    def check(self) -> None:
        for rule in (rule for fields in self.names.fields.values() for rule in fields.values()):
            with self.names.faults.at(rule.line):
                checked(self.names, rule)
        for owner, lines in (self._kinds | self._entries).items():
            for line, parsed in lines.events:
                with self.names.faults.at(line.number):
                    check_event(self.names, line, parsed, owner, lines.kind, self._works(lines.kind))
        for kind in filter(self._works, self._kinds):
            may_be_reported = self.names.faults.mistakes  # At a line that it bears on.
            with suppress(Mistake) if may_be_reported else self.names.faults.at(self._kinds[kind].line.number):
                calm = Values(replace(Scope(self.names).of_entry(kind), calm="a kind's “works if”"))
                self.book.works[kind] = calm.flag(self._works(kind))
        for name, lines in self._entries.items():
            with self.names.faults.at(lines.line.number):
                self._check_entry(self.book.entries[name], lines)

    def _check_entry(self, entry: Entry, lines: _Lines) -> None:
        scope = Scope(self.names).of_entry(entry.kind)
        entry.use = OptionChecker(scope, lines.line, body_of).use_of_entry(lines.clauses, lines.statements, entry.name)
        entry.given, entry.has_events = tuple(lines.fields), bool(lines.events)
        if "uses" in self.names.fields[entry.kind]:
            entry.use = structs.replace(entry.use, uses=None)
        needs = re.findall(r"\bneeds ((?:\([^()]*\)|[^,])+)", lines.line.text, re.IGNORECASE)
        tests = (test for (test,) in lines.clauses.every("needs"))
        entry.needs = tuple(requirement(scope, test, None, text) for test, text in zip(tests, needs, strict=False))
        if "price" in lines.clauses:
            price = Values(scope).number(lines.clauses["price"][0]).node
            if not isinstance(price, Constant) or not isinstance(price.value, int):
                raise Mistake("A price is a plain number, as in: price 5")
            entry.price = price.value


def _as_field(scope: Scope, parsed: Parsed, usual: Typed, title: str) -> Typed:
    if usual.type != DICE:
        return as_type(scope, Values(scope).any(parsed), Typed(usual.node, usual.type), title)
    apart = replace(scope, routine=Routine())  # Nothing is thrown until the field is used.
    return unthrown(Values(apart).any(parsed), title)
