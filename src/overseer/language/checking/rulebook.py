"""Checking a whole rulebook. Its lines may come in any order, so every name is declared before any is used."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from overseer.engine.actions import ACTION, PASS
from overseer.language.book import Book, Character, Mark
from overseer.language.checking import references, settings, tables
from overseer.language.checking.clauses import Clauses
from overseer.language.checking.dependencies import falls_rest_on_others, sort_variables
from overseer.language.checking.doubts import warn_of_doubts
from overseer.language.checking.entries import Entries
from overseer.language.checking.events import check_event
from overseer.language.checking.examples import check_example
from overseer.language.checking.names import Names, Ready, Rule
from overseer.language.checking.options import LIMITS, OptionChecker, order_word, requirement, settle_words
from overseer.language.checking.retelling.course import course
from overseer.language.checking.retelling.moves import explain_moves
from overseer.language.checking.retelling.terms import tell_the_terms
from overseer.language.checking.retelling.voice import Voice
from overseer.language.checking.scope import Scope, checked
from overseer.language.checking.statements import answering, body_of
from overseer.language.checking.values import Values
from overseer.language.checking.variables import Variables
from overseer.language.faults import Faults, Mistake
from overseer.language.limits import MAX_CHARACTERS
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed, Parser
from overseer.language.syntax.titles import names_in, titles_on
from overseer.language.tree import NUMBER, THIS, Body, Option, Value
from overseer.text.words import fold, key_of

_WITH_LINES_BELOW = ("kind", "entry", "rule", "table", "grid", "ruling", "action", "manner", "tactic", "character")
_WITH_OTHER_LINES = ("table", "grid", "ruling", "tactic", "character", "example")
_ONLY_ONCE = ("game", "sheets_as_in", "order", "bench")


def check_rulebook(lines: list[Line], faults: Faults) -> Book:
    """The book is whole only if there are no mistakes."""
    return _Rulebook(Names(Parser(names_in(lines)), faults)).check(lines)


class _Rulebook:
    def __init__(self, names: Names) -> None:
        self.names, self.book, self.faults = names, names.book, names.faults
        self.variables = Variables(names)
        self.entries = Entries(names, self.variables)
        self.parsed: dict[str, list[tuple[Line, Any]]] = defaultdict(list)
        self.rules: list[Rule] = []

    def check(self, lines: list[Line]) -> Book:
        for line in lines:
            self._on(line, partial(self._parse, line))
        if not any(line.text.lower().startswith("game") for line in lines):
            self.faults.error("A rulebook starts with the name of its game, as in: game Skirmish", 1)
        self._declare()
        self.entries.sort_lines()
        self._check()
        self._check_unused_rules()
        if self.book.sheets_as_in and not self.faults.mistakes:
            self._open_to_its_sheets()
        self._parse_what_was_passed_over(lines)
        if not self.faults.mistakes:
            sort_variables(self.names)
            self.book.falls_rest_on_others = falls_rest_on_others(self.book)
            self._retell()
            warn_of_doubts(self.names, {form: some[0][0].number for form, some in self.parsed.items() if some})
        return self.book

    def _retell(self) -> None:
        """Our own games' sheets show their own sums."""
        voice = Voice(self.names)
        explain_moves(voice)
        self.book.course = course(voice, self.parsed)
        if not self.book.sheets_as_in:
            tell_the_terms(voice, self.parsed)

    def _on(self, line: Line, work: Callable[[], object]) -> None:
        """Whatever a wrong line would have declared is not reported again as unknown."""
        mistakes = self.faults.mistakes
        with self.faults.at(line.number):
            work()
        if self.faults.mistakes > mistakes:
            titles = titles_on(line)
            self.names.broken.update(titles, (re.split(r" [\d-]", title)[0] for title in titles))

    def _parse(self, line: Line) -> None:
        parsed = self.names.parse(line, "declaration")
        if parsed.data in _ONLY_ONCE and self.parsed[parsed.data]:
            raise Mistake(f"Line {self.parsed[parsed.data][0][0].number} says this already. Make the two lines one.")
        self.parsed[parsed.data].append((line, parsed))
        if line.below and parsed.data not in (*_WITH_LINES_BELOW, "event", "example", "every_action"):
            self.faults.error(
                f"Nothing goes under line {line.number}. Move this line to the margin.", line.below[0].number
            )

    def _each(self, form: str, work: Callable[..., object]) -> None:
        """Do this for every line of a form, giving it the line and its parts."""
        for line, parsed in self.parsed[form]:
            self._on(line, partial(work, line, *parsed.children))

    def _declare(self) -> None:
        book, names, variables = self.book, self.names, self.variables
        book.duels_only, book.passing = bool(self.parsed["duels_only"]), not self.parsed["no_passing"]
        book.about = [parsed.children[0] for _, parsed in self.parsed["about"]]
        self._each("game", self._game)
        self._each("sheets_as_in", lambda _, title: setattr(book, "sheets_as_in", fold(title)))
        self._each("every_action", self._every_action)
        self._each("bench", lambda _, most: setattr(book, "active", max(int(most), 1)))
        self._each("kind", self.entries.declare_kind)
        self._each("entry", lambda line, word, title, more: self.entries.declare_entry(line, word, title, more))
        self._each("stat", lambda _, title, clauses: variables.stat(title, clauses))
        self._each("health", lambda _, formula, clauses: variables.health(formula, clauses))
        self._each("pool", lambda _, title, clauses: variables.pool(title, clauses))
        self._each("note", lambda _, title, clauses: variables.note(title, clauses))
        self._each("derived", lambda _, title, formula: variables.number(title, formula))
        self._each("rule", self._rule)
        self._each("table", lambda line, title: self._add_rule(tables.table(names, title, line)))
        self._each("grid", lambda line, title: self._add_rule(tables.grid(names, title, line)))
        self._each("ruling", partial(settings.declare_ruling, names))
        self._each("character", self._character)
        for line, parsed in self.parsed["manner"]:
            book.manners[fold(parsed.children[0])] = Option(line=line.number, words=(), slot=THIS + 1)
        words = [text for _, action in self.parsed["action"] for text in action.children[0].children[0].children]
        names.action_words = tuple(names.word(fold(word)) for word in [*words, *[PASS.word][: book.passing]])

    def _check(self) -> None:
        book, names = self.book, self.names
        for number, work in self.variables.later:
            with self.faults.at(number):
                work()
        self._each("beaten_when", partial(self._fate, book.beaten_when, "“beaten when”"))
        self._each("dead_when", partial(self._fate, book.dead_when, "“dead when”"))
        self._each("mark", self._mark)
        self._each("points", lambda _, points, *among: settings.check_budget(names, points, among))
        self._each("requirement", self._requirement)
        self._each("order", lambda _, *orderings: settings.check_order(names, orderings))
        self._each("action", self._action)
        self._each("manner", self._manner)
        self.entries.check()
        for line, parsed in self.parsed["event"]:
            self._on(line, partial(check_event, names, line, parsed))
        settle_words(names)
        if not self.faults.mistakes:  # Or an order that a tactic names may be missing.
            self._each("tactic", lambda line, name: settings.check_tactic(names, line, name))
        self._each("example", lambda line, title: check_example(names, line, title))

    def _check_unused_rules(self) -> None:
        is_sound = not self.faults.mistakes
        for rule in (rule for rule in [*self.rules, *self.names.totals.values()] if not rule.checked):
            with self.faults.at(rule.line):
                if is_sound and rule in self.rules:
                    self.faults.warn(f"Nothing uses {rule.title}.")
                if not rule.parameters:
                    checked(self.names, rule)

    def _open_to_its_sheets(self) -> None:
        """A game's own sheets consult its rules, and its catalogue's formulas name its numbers."""
        book, scope = self.book, Scope(self.names)
        for rule in self.rules:
            if made := next(iter(rule.checked.values()), None):
                book.consulted[rule.title] = made[0], len(rule.parameters)
        stats = [each.title for each in book.variables.values() if each.role == "stat" and each.type == NUMBER]
        book.named = {key_of(title): references.capitalised(scope, title).node for title in (*stats, *book.numbers)}

    def _parse_what_was_passed_over(self, lines: list[Line]) -> None:
        """The lines under one that is wrong, or in a rule that nothing uses, can still be parsed."""
        with_statements = (line for line in lines if not line.text.lower().startswith(_WITH_OTHER_LINES))
        for line in (each for top in with_statements for each in top.everything_below()):
            if line.number not in self.names.parsed:
                with self.faults.at(line.number):
                    self.names.parse(line, "option" if line.text.startswith('"') else "trait")

    def _calm(self, what: str) -> Values:
        return Values(Scope(self.names, calm=what))

    def _fate(self, tests: list[Value], what: str, _: Line, test: Parsed, _about: Any) -> None:
        tests.append(self._calm(what).flag(test))

    def _game(self, _: Line, title: str) -> None:
        if len(title) > 60 or not any(map(str.isalnum, title)):
            raise Mistake("A game's name has up to 60 letters, digits and spaces.")
        self.book.title = title

    def _add_rule(self, rule: Rule) -> None:
        rule.title = rule.title[0].upper() + rule.title[1:]
        self.names.declare(rule.title, rule)
        self.rules.append(rule)

    def _rule(self, line: Line, title: str, parameters: Any, formula: Any, _about: Any) -> None:
        def build(scope: Scope) -> Body:
            return (answering(scope, Values(scope).settled(formula)),) if formula else body_of(scope, line.below)

        if bool(formula) == bool(line.below):
            raise Mistake("A rule has either a sum after “=” or lines under it, and not both.")
        self._add_rule(Rule(title, line.number, build, tuple(map(str, parameters.children))))

    def _character(self, line: Line, title: str, rest: str | None) -> None:
        if len(self.book.characters) >= MAX_CHARACTERS:
            raise Mistake(
                f"That is past the limit of {MAX_CHARACTERS} characters. Others can have sheets of their own."
            )
        self.names.declare(title, Ready(title))
        sheet = [f"Name: {title}", rest or "", *(each.text for each in line.below)]
        self.book.characters[title] = Character(line.number, "\n".join(filter(None, sheet)))

    def _requirement(self, line: Line, test: Any, reason: str | None) -> None:
        self.book.requirements.append(requirement(Scope(self.names), test, reason, line.text.partition(" ")[2]))

    def _mark(self, _: Line, text: str, test: Parsed) -> None:
        calm = self._calm("a mark")
        self.book.marks.append(Mark(calm.wording(text), calm.flag(test)))

    def _every_action(self, line: Line) -> None:
        if not line.below or not all(each.text.lower().startswith("require") for each in line.below):
            raise Mistake("Under “every action” go the “require” lines that all actions have, and nothing else.")
        self.names.for_every_action += line.below

    def _action(self, line: Line, parsed: Parsed) -> None:
        """An aside is only narration, so is never on offer."""
        action = OptionChecker(Scope(self.names), line, body_of).order(parsed, ACTION)
        if not self.book.words[fold(action.words[0])].aside:
            self.book.actions.append(action)
        elif line.below:
            raise Mistake("An aside is only told, so nothing goes under it.")

    def _manner(self, line: Line, text: str, parsed: Parsed) -> None:
        checker = OptionChecker(Scope(self.names), line, body_of)
        manner, clauses = order_word(text), Clauses(parsed, "A manner", *LIMITS, "described")
        self.book.manners[manner] = checker.manner(clauses)
        self.names.explain(f"with {manner}", line)
