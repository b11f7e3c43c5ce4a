"""Declaring what fighters have: stats, pools, notes, worked-out numbers and hit points."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from overseer.engine import Fighter, Form, Label
from overseer.language.book import Variable
from overseer.language.checking import references
from overseer.language.checking.arithmetic import constant, summed
from overseer.language.checking.clauses import Clauses, span_of
from overseer.language.checking.comparisons import as_type
from overseer.language.checking.names import Names, Rule, Typed, type_of
from overseer.language.checking.scope import Scope, checked
from overseer.language.checking.statements import answering
from overseer.language.checking.values import Values
from overseer.language.faults import Mistake
from overseer.language.limits import MAX_VARIABLES
from overseer.language.syntax.parser import Parsed
from overseer.language.syntax.titles import HEALTH_NAMES
from overseer.language.tree import DICE, FIGHTER, FLAG, ME, NUMBER, WORD, Apply, Body, Constant, Local, Value
from overseer.text.patterns import regex
from overseer.text.words import MAX_NUMBER, fold, key_of

_TITLE = regex(r"[^\W\d_]+(?: [^\W\d_]+)*")
_KEPT_BY_OVERSEER = {
    *dir(Fighter),
    *("book", "ready_sheets", "active", "begun", "has", "waits", "used", "borrowed"),
    *("shown", "counted_hp", "turns_ahead", "tie_rolls", "rules", "take"),  # `running.state` adds these.
    *("health", "player", "held", "orders", "roll"),  # A fight's JSON and its orders ahead use these.
}
_KINDS_OF_STAT = ("range", "yes_or_no", "dice", "words", "holds", "list")
_LITERALS = {"yes": FLAG, "no": FLAG, "nobody": FIGHTER, "text": WORD}
_HOURS = {"hour": 1, "day": 24, "week": 168}

Addition = Callable[[Scope], Typed]


class Variables:
    """Formulas may name what is declared further on, so they wait in `later`, each with its line.

    additions: what entries add to each stat or number, by its folded name.
    """

    def __init__(self, names: Names) -> None:
        self.names, self.book = names, names.book
        self.later: list[tuple[int, Callable[[], None]]] = []
        self.additions: dict[str, list[Addition]] = {}
        self._labels: list[Label] = []
        self._own("side", "Side", lowest=1)
        self._own("actions", "Actions")
        self._own("turns_taken", "Turns Taken")
        self._own("action", "Action", WORD)
        self._own("benched", "Benched", FLAG)
        for key in ("beaten", "killed"):  # A rulebook has lines for these, and no names.
            self.book.variables[key] = Variable(key=key, title=key.title(), role="own", type=FLAG)

    def _own(self, key: str, title: str, type_: str = NUMBER, lowest: int = 0) -> Variable:
        variable = self.book.variables[key] = Variable(key=key, title=title, role="own", type=type_, lowest=lowest)
        self.names.declare(title, variable)
        return variable

    def stat(self, title: str, parsed: Parsed) -> None:
        allowed = (*_KINDS_OF_STAT, "also", "usually", "most", "awarded", "another", "lasts", "recovers", "fights_on")
        clauses = Clauses(parsed, "A stat", *allowed, "never_below", "described")
        if sum(each in clauses for each in _KINDS_OF_STAT) > 1:
            raise Mistake("A stat is one of these: a number, yes or no, dice, one of some words, an entry, or a list.")
        for each in (title, *(name for (name,) in clauses.every("another"))):
            with self.names.faults.at(self.names.faults.line):
                self._stat(each, clauses)

    def _stat(self, title: str, clauses: Clauses) -> None:
        if fold(title) in map(fold, HEALTH_NAMES):
            stat = self._health(title, clauses)
        elif "lasts" in clauses or "recovers" in clauses or "fights_on" in clauses:
            raise Mistake(f"That is said of hit points or a pool. To spend {title}, add: pool Points, up to {title}")
        else:
            stat = self._new(title, "list" if "list" in clauses else "stat")
        stat.also, stat.awarded = (*stat.also, *clauses.texts("also")), "awarded" in clauses
        stat.about = clauses.about
        if "range" in clauses:
            stat.lowest, highest = span_of(clauses["range"])
            stat.highest = MAX_NUMBER if highest is None else highest
        if "words" in clauses:
            stat.type, stat.choices = WORD, tuple(dict.fromkeys(map(self.names.word, clauses["words"])))
        if held := clauses.get("holds") or clauses.get("list"):
            stat.kind = self.names.kind(held[0])
            stat.type = type_of(stat.kind)
        stat.type = FLAG if "yes_or_no" in clauses else DICE if "dice" in clauses else stat.type
        if "most" in clauses and stat.role != "list":
            raise Mistake(f"A stat's range is written “0 to 5”. For something to spend, write: pool {title}, up to …")
        if stat.awarded and stat.type != NUMBER:
            raise Mistake("Only a number can be awarded.")
        if "never_below" in clauses:
            if stat.type != NUMBER or stat.key == "hp":
                raise Mistake("Only a stat that is a number can be “never below 0”.")
            self.names.totals[stat.key] = Rule(stat.title, stat.line, self._total_of(stat, is_floored=True))
        self._formula(stat, "start", clauses.get("usually"))
        self._formula(stat, "most", clauses.get("most"))
        self._label(stat.title, stat.also)

    def _label(self, title: str, also: tuple[str, ...] = ()) -> None:
        try:
            label = Label(title, also=also)
            Form(*self._labels, label)
        except ValueError as error:
            raise Mistake(f"A sheet could not give {title}: {error}") from None
        self._labels.append(label)

    def pool(self, title: str, parsed: Parsed) -> None:
        clauses = Clauses(parsed, "A pool", "start", "most", "also", "lasts", "recovers", "described")
        if fold(title) in map(fold, HEALTH_NAMES):
            raise Mistake("Hit points have a line of their own, such as: health 20")
        pool = self._new(title, "pool")
        if "most" in clauses:
            limit = self._worked_out(f"Max {pool.title}", clauses["most"][0])
            self._when_all_is_declared(lambda: setattr(pool, "most", Scope(self.names).call(limit, Local(ME)).node))
        self._formula(pool, "start", clauses.get("start"))
        pool.also, pool.about = clauses.texts("also"), clauses.about
        self._label(pool.title, pool.also)
        self._between_fights(pool, clauses)

    def note(self, title: str, parsed: Parsed) -> None:
        clauses = Clauses(parsed, "A note", "start", "holds", "lasts", "forgotten")
        note = self._new(title, "note")
        note.lowest = -MAX_NUMBER
        if "holds" in clauses:
            note.kind = self.names.kind(clauses["holds"][0], ("fighter",))
            note.type, note.kind = type_of(note.kind), "" if note.kind == "fighter" else note.kind
        elif "start" in clauses:
            note.type = _LITERALS.get(clauses["start"][0].data, NUMBER)
        self._formula(note, "start", clauses.get("start"))
        self._between_fights(note, clauses)
        if "forgotten" in clauses:
            self.book.forgettable.append(note.key)
            calm = Values(Scope(self.names, calm="“forgotten when”"))
            self._when_all_is_declared(lambda: setattr(note, "forgotten", calm.flag(clauses["forgotten"][0])))

    def number(self, title: str, parsed: Parsed) -> None:
        rule = self._worked_out(title, parsed)
        self._label(rule.title)

        def check() -> None:
            self.book.numbers[rule.title] = Scope(self.names).call(rule, Local(ME)).node

        self._when_all_is_declared(check)

    def _worked_out(self, title: str, parsed: Parsed) -> Rule:
        def build(scope: Scope) -> Body:
            scope = replace(scope, calm="a number")
            value = Values(scope).number(parsed)
            kept = references.stored(scope, Local(ME), self.names.bonuses[rule])
            plain = summed([value, kept])
            labelled = replace(value, node=Apply("labelled", (plain.node, Constant(title), Local(ME))))
            return (answering(scope, summed([labelled, *self._added(title, scope)])),)

        title = _titled(title)
        rule = Rule(title, self.names.faults.line, build)
        self._consult(title, parsed)
        self.names.declare(title, rule)
        bonus = self.names.bonuses[rule] = self._kept(f"{title} Bonus", "bonus")
        bonus.lowest = -MAX_NUMBER
        return rule

    def _consult(self, title: str, parsed: Parsed) -> None:
        """The game's own sheets show the working behind its numbers."""

        def build(scope: Scope) -> Body:
            return (answering(scope, summed([Values(scope).number(parsed), *self._added(title, scope)])),)

        def check() -> None:
            procedure, _ = checked(self.names, Rule(title, self.names.faults.line, build))
            self.book.consulted[title] = procedure, 0

        if self.book.sheets_as_in:
            self._when_all_is_declared(check)

    def health(self, formula: Any, parsed: Parsed) -> None:
        clauses = Clauses(parsed, "Health", "called", "fights_on", "follows", "lasts", "recovers")
        is_the_stat = formula.data == "name" and fold(formula.children[0]) in map(fold, HEALTH_NAMES)
        if is_the_stat and self.book.health and not clauses:
            return
        health = self._health(str(clauses["called"][0]) if "called" in clauses else "HP", clauses)
        health.follows = "follows" in clauses
        self._formula(health, "most", [formula])
        self._label(health.title, health.also)

    def _health(self, title: str, clauses: Clauses) -> Variable:
        if self.book.health:
            raise Mistake(
                f"Hit points are declared on line {self.book.health.line} already. Keep one of the two lines."
            )
        title = _titled(title)
        titles = list({fold(each): each for each in (title, *HEALTH_NAMES)}.values())
        hp, most = self._own("hp", title, lowest=-MAX_NUMBER), self._own("max_hp", f"Max {title}", lowest=1)
        for other in titles[1:]:
            self.names.declare(other, hp)
            self.names.declare(f"Max {other}", most)
        self.book.fights_on = "fights_on" in clauses
        line = self.names.faults.line
        health = self.book.health = Variable(
            key="hp", title=title, role="stat", line=line, also=(*titles[1:],), lowest=1
        )
        self._between_fights(health, clauses)
        self._when_all_is_declared(lambda: self._add_to_health(titles))
        return health

    def _add_to_health(self, titles: list[str]) -> None:
        scope = Scope(self.names, calm="a number")
        added = [term for title in titles for term in self._added(f"Max {title}", scope)]
        self.book.more_health = summed([constant(0), *added]).node

    def _between_fights(self, variable: Variable, clauses: Clauses) -> None:
        variable.lasts = "lasts" in clauses or "recovers" in clauses
        if variable.lasts and variable.type != NUMBER:
            raise Mistake("Only a number can last from fight to fight.")
        if "recovers" in clauses:
            amount, period = clauses["recovers"]
            if period not in _HOURS:
                raise Mistake("Write “recovers 5 an hour”, “a day” or “a week”.")
            variable.recovery_hours = _HOURS[period]
            self._formula(variable, "recovery", [amount])

    def add_to(self, typed: str, addition: Addition) -> None:
        """Make what an entry adds part of every reading of a stat or a number."""
        meaning = self.names.find(typed)
        if isinstance(meaning, Variable) and meaning.role == "stat" and meaning.type == NUMBER:
            self.names.totals.setdefault(meaning.key, Rule(meaning.title, meaning.line, self._total_of(meaning)))
        elif meaning is not self.book.variables.get("max_hp") and not (
            isinstance(meaning, Rule) and meaning in self.names.bonuses
        ):
            limit = f" Add to Max {typed}." if fold(f"Max {typed}") in self.names.meanings else ""
            raise Mistake(f"An entry can add to a stat or a worked-out number, and {typed} is neither.{limit}")
        self.additions.setdefault(fold(typed), []).append(addition)

    def _total_of(self, stat: Variable, *, is_floored: bool = False) -> Callable[[Scope], Body]:
        def build(scope: Scope) -> Body:
            terms = [references.stored(scope, Local(ME), stat), *self._added(stat.title, scope)]
            whole = summed(terms)
            return (answering(scope, Typed(Apply("max", (whole.node, Constant(0))), NUMBER) if is_floored else whole),)

        return build

    def _added(self, title: str, scope: Scope) -> list[Typed]:
        return [addition(scope) for addition in self.additions.get(fold(title), [])]

    def _new(self, title: str, role: Literal["stat", "list", "pool", "note"]) -> Variable:
        title = _titled(title)
        if fold(title) in self.names.meanings:
            self.names.declare(title, self.names.meanings[fold(title)])  # It refuses, and says where the other is.
        variable = self._kept(title, role)
        self.names.declare(title, variable)
        return variable

    def _kept(self, title: str, role: Literal["stat", "list", "pool", "note", "bonus"]) -> Variable:
        key = key_of(title)
        if key in _KEPT_BY_OVERSEER or key in self.book.variables or not key.isidentifier():
            raise Mistake(
                f"Every fighter has a “{fold(title)}” already. Choose another name, or add a word to this one."
            )
        if sum(each.role != "own" for each in self.book.variables.values()) >= MAX_VARIABLES:
            raise Mistake(f"That is past the limit of {MAX_VARIABLES} stats, pools, notes and numbers.")
        variable = self.book.variables[key] = Variable(key=key, title=title, role=role, line=self.names.faults.line)
        return variable

    def _formula(self, variable: Variable, part: Literal["start", "most", "recovery"], given: list[Any] | None) -> None:
        def check(parsed: Parsed) -> Value:
            scope = Scope(self.names, calm="a sheet's number")
            like = references.stored(scope, Local(ME), variable) if part == "start" else constant(0)
            return as_type(scope, Values(scope).any(parsed), like, variable.title).node

        if given:
            self._when_all_is_declared(lambda: setattr(variable, part, check(given[0])))

    def _when_all_is_declared(self, work: Callable[[], None]) -> None:
        self.later.append((self.names.faults.line, work))


def _titled(title: str) -> str:
    if not _TITLE.fullmatch(title):
        name = _TITLE.match(title)
        advice = f"If its name is {name[0]}, put a comma after that." if name else "Spell it in letters."
        raise Mistake(f"“{title}” cannot be a name, which has only letters and spaces. {advice}")
    return title[0].upper() + title[1:]
