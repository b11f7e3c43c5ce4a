"""Checking what can be ordered: an action, an answer to a choice, a manner, or the use of an entry."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from msgspec import structs

from overseer.engine.actions import ACTION, PASS
from overseer.engine.sums import NO_PURPOSE
from overseer.language.book import Entry, Variable, Word
from overseer.language.checking.arithmetic import negated
from overseer.language.checking.clauses import Clauses
from overseer.language.checking.names import Names, Typed, type_of
from overseer.language.checking.scope import Scope
from overseer.language.checking.values import GROUPS, Values, group_of
from overseer.language.faults import Mistake
from overseer.language.limits import MAX_ORDERS, MAX_TARGETS
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import (
    FIGHTER,
    NUMBER,
    WORD,
    Aim,
    Answer,
    Apply,
    Ask,
    Body,
    Choose,
    Chosen,
    Constant,
    Cost,
    Do,
    Each,
    Local,
    Option,
    Read,
    Requirement,
    Say,
    Store,
    Wording,
    parts,
)
from overseer.text.words import IN_EVERY_GAME, fold

HIT = "hit"
USE_IN_ACTIONS = "“use” goes under an action, or in a rule that only actions use, or it could go on for ever."
LIMITS = ("costs", "cooldown", "uses")

_OF_AN_ACTION = ("free", "aside", "again", "unlisted", "ranked")

CheckBody = Callable[[Scope, Sequence[Line]], Body]


def requirement(scope: Scope, test: Any, reason: str | None, written: str) -> Requirement:
    """With no reason, the rulebook's own words are given."""
    values = Values(replace(scope, calm="a requirement"))
    wording = values.wording(reason) if reason else Wording((f"The rules require that {written.rstrip('.')}.",))
    return Requirement(values.flag(test), wording)


def order_word(typed: str) -> str:
    word = fold(typed)
    if not word.replace(" ", "").isalpha():
        raise Mistake(f"Players could not give “{typed}” as an order. Write it with only letters and spaces.")
    if word in IN_EVERY_GAME or word in (PASS.word, *PASS.also):
        raise Mistake(f"“{word}” means something in every game's posts already. Choose another word, or add one to it.")
    return word


class OptionChecker:
    """Checks one option. `chooser` is how the rulebook writes whoever chooses it, if that is not `me`."""

    def __init__(self, outer: Scope, line: Line, check_body: CheckBody, chooser: str = "") -> None:
        self.names, self.line, self.check_body = outer.names, line, check_body
        self.scope = outer.inner()
        self.slot = self.scope.option = self.scope.reserve(len(Chosen))
        self.chooser, self.chooser_as_written = Local(self.slot + Chosen.CHOOSER), chooser
        if chooser:
            self.scope.roller, self.scope.doubt = self.chooser, chooser
        self.option = Option(line=line.number, words=(), slot=self.slot)
        self.preposition: str | None = None

    def order(self, parsed: Parsed, answers: str) -> Option:
        """An action or, if it `answers` another question, an option of a choice."""
        texts, objects, more = parsed.children
        allowed = ("also", *LIMITS, "manners", "chance", "described", *(_OF_AN_ACTION if answers == ACTION else ()))
        clauses = Clauses(more, "An action" if answers == ACTION else "An option", *allowed)
        orders = [order_word(text) for text in texts.children]
        self._words(orders, clauses.texts("manners"))
        for preposition, thing in zip(objects.children[::2], objects.children[1::2], strict=True):
            self._object(preposition, thing)
        takes_the_entrys_aim = bool(self.option.kind) and answers == ACTION  # In a choice, `target` stays as it was.
        if takes_the_entrys_aim:
            self._know_targets()
        routine = self.scope.routine
        self.scope.stake = fold(clauses["chance"][0]) if "chance" in clauses else "success"
        before = copy(routine)  # What is found from here on is this option's own.
        routine.hurts_others, routine.tells_of_harm, routine.speaks, routine.stakes = False, False, False, set()
        self._lines(clauses, [*(self.names.for_every_action if answers == ACTION else ()), *self.line.below])
        self._set(needs_target=takes_the_entrys_aim and "target" in routine.used, again="again" in clauses)
        self._listing(clauses)
        if self.option.kind:
            only_names_it = self.option.body[-1:] and isinstance(self.option.body[-1], Answer)
            self._set(entry_runs="within" if routine.uses_entries else "never" if only_names_it else "after")
        self._offer(orders, answers, clauses, self._stake(is_named="chance" in clauses))
        routine.hurts_others |= before.hurts_others
        routine.tells_of_harm |= before.tells_of_harm
        routine.speaks, routine.stakes = before.speaks, before.stakes
        return self.option

    def _listing(self, clauses: Clauses) -> None:
        calm = Values(replace(self.scope, calm="how an action is listed"))
        if "ranked" in clauses and (self.option.aim or not self.option.kind):
            raise Mistake("“ranked by” puts an action's entries in order, so it goes with an entry and no target.")
        self._set(
            unlisted=calm.flag(clauses["unlisted"][0]) if "unlisted" in clauses else None,
            rank=calm.number(clauses["ranked"][0]).node if "ranked" in clauses else None,
        )

    def _words(self, orders: list[str], manners: Sequence[str]) -> None:
        self._set(words=tuple(map(self.names.word, orders)), manners=tuple(map(self._manner, manners)))
        self.scope.purpose = NO_PURPOSE if orders[1:] else f"“{orders[0]}”"
        if orders[1:]:
            self._know("choice", Chosen.WORD, WORD, self.option.words)
        if manners:
            words = tuple(map(self.names.word, self.option.manners))
            given = Apply("spelled", (Local(self.slot + Chosen.MANNER), *map(Constant, words)))
            self.scope.known["manner"] = Typed(given, WORD, words=(*words, "none"))

    def _stake(self, *, is_named: bool) -> str:
        """What the odds beside the option call its success, if it can have one."""
        stake, aim = self.scope.stake, self.option.aim
        is_marked = stake in self.scope.routine.stakes
        if is_named and not is_marked and stake != HIT:
            raise Mistake(f"Nothing marks the chance to {stake}. Put the line “succeed” where it is done.")
        if is_named or is_marked:
            return stake
        can_hit = self.scope.routine.hurts_others and not self.scope.routine.tells_of_harm
        return HIT if can_hit and aim and aim.group == "foe" else ""

    def use_of_entry(self, clauses: Clauses, lines: Sequence[Line], name: str) -> Option:
        self.scope.purpose = name
        self._know_targets()
        if any(
            action.amount and action.kind and self.names.book.is_a(self.scope.kind, action.kind)
            for action in self.names.book.actions
        ):
            self._know("amount", Chosen.AMOUNT, NUMBER)
        if "aimed" in clauses:
            self.aim_in(clauses)
        self._lines(clauses, lines)
        if self.scope.routine.uses_entries:
            raise Mistake(USE_IN_ACTIONS)
        self._set(needs_target="target" in self.scope.routine.used)
        return self.option

    def aim_in(self, clauses: Clauses) -> Aim:
        self._object(*clauses["aimed"])
        if not self.option.aim:
            raise Mistake("An entry is used “on a foe”, “on an ally”, “on up to 3 foes”, “on each foe” or “on myself”.")
        return self.option.aim

    def manner(self, clauses: Clauses) -> Option:
        self._lines(clauses, self.line.below)
        return self.option

    def _set(self, **fields: Any) -> None:
        self.option = structs.replace(self.option, **fields)

    def _know(self, name: str, part: Chosen, type_: str, words: tuple[str, ...] = ()) -> None:
        self.scope.known[name] = Typed(Local(self.slot + part), type_, words=words)

    def _know_targets(self) -> None:
        self._know("target", Chosen.TARGET, FIGHTER)
        self.scope.known["targets"] = Typed(Apply("how many", (Local(self.slot + Chosen.TARGETS),)), NUMBER)

    def _manner(self, text: str) -> str:
        manner = order_word(text)
        self.names.book.manners.setdefault(manner, Option(line=self.line.number, words=(), slot=self.slot))
        return manner

    def _object(self, preposition: str | None, thing: Any) -> None:
        """One of the things that follow the order's word: an entry, an amount or a target."""
        match thing.data, thing.children:
            case "amount", [pool, most]:
                return self._amount(pool, most)
            case "myself", _:
                return self._aim(preposition, Aim("me"))
            case "everyone", [typed] if self.scope.kind and not self.option.words:
                return self._aim(preposition, Aim(f"each {self.names.kind(typed, ('foe', 'ally'))}"))
            case "everyone", _:
                raise Mistake("An order at everyone names no target. Under it, write: for each foe")
            case "several", [count, which, typed]:
                most = int(count)
            case "one", [which, typed]:
                most = 1
            case _, [typed]:
                which, most = None, 1
        name = self.names.kind({"enemy": "foe", "target": "foe", "opponent": "foe"}.get(typed, typed), GROUPS)
        if name in GROUPS and thing.data == "any_entry":
            raise Mistake(f"Write “a {name}” or, to take in those who are down, “a standing or fallen {name}”.")
        if name in GROUPS:
            return self._aim(preposition, Aim(group_of(name, which), most))
        if self.option.kind or which or most != 1:
            raise Mistake(f"An order can name just one entry, as in “{type_of(name)}”.")
        self._set(kind=name, any_entry=thing.data == "any_entry")
        if self.option.any_entry:
            self.names.book.open_to_all.append(name)
        return self._know(name, Chosen.ENTRY, type_of(name))

    def _aim(self, preposition: str | None, aim: Aim) -> None:
        if self.option.aim:
            raise Mistake("An order has one kind of target. For several, write “up to 3 foes”.")
        if not 1 <= aim.most <= MAX_TARGETS:
            raise Mistake(f"An order can name 1 to {MAX_TARGETS} targets. To reach everyone, write “for each foe”.")
        self.preposition = str(preposition or "")
        self._set(aim=aim)
        self._know_targets()

    def _amount(self, pool: str | None, most: Any) -> None:
        if not pool and not most:
            raise Mistake("Say how much it can be: “an amount of Mana” spends Mana, and “an amount up to 5” nothing.")
        limits = [self._own(most, "an amount's limit").node] if most else []
        if pool:
            cost = self._cost(pool, Typed(Local(self.slot + Chosen.AMOUNT), NUMBER))
            limits.append(cost.stock)
            self._set(costs=(cost,))
        self._set(amount=Apply("min", tuple(limits)))

    def _own(self, parsed: Parsed, what: str) -> Typed:
        """A number in the option's first line, whose bare names are the chooser's."""
        return Values(replace(self.scope, owner=self.chooser, doubt="", calm=what)).number(parsed)

    def _cost(self, name: str, amount: Typed) -> Cost:
        stock = self.names.find(name, f"Declare it with a line such as: pool {name}, up to 10")
        at, taken = self.line.number, negated(amount).node
        if isinstance(stock, Entry) and self.names.book.kinds[stock.kind].counted:
            entry = Apply("entry", (self.chooser, Constant(stock.name)))
            return Cost(stock.name, amount.node, Apply("count", (entry,)), Do(at, "add to entry", (entry, taken)))
        if not isinstance(stock, Variable) or stock.type != NUMBER or stock.role == "list":
            raise Mistake(f"{name} cannot be spent. A cost is in a pool, in Health or in a counted entry.")
        stock.changes = True
        payment = Store(at, self.chooser, stock.key, taken, adding=True)
        return Cost(stock.title, amount.node, Read(self.chooser, stock.key), payment)

    def _lines(self, clauses: Clauses, lines: Sequence[Line]) -> None:
        costs, requirements = [], []
        for amount, name in clauses.every("costs"):
            with self.names.faults.at(self.line.number):
                costs.append(self._cost(name, _not_below_0(self._own(amount, "a cost"))))
        first = next((at for at, line in enumerate(lines) if not line.text.lower().startswith("require")), len(lines))
        for line in lines[:first]:
            with self.names.faults.at(line.number):
                test, reason = self.names.parse(line, "statement").children
                requirements.append(requirement(self.scope, test, reason, line.text.partition(" ")[2]))
        if self.option.amount:
            self._know("amount", Chosen.AMOUNT, NUMBER)
        body = self.check_body(self.scope, lines[first:])
        self._set(
            requirements=tuple(requirements),
            costs=(*self.option.costs, *costs),
            body=body,
            runs_once=any(
                isinstance(part, Each) and part.of == Local(self.slot + Chosen.TARGETS) for part in parts(body)
            ),
            speaks=self.scope.routine.speaks or self._speaks(body),
            free="free" in clauses,
            cooldown=self._own(clauses["cooldown"][0], "a cooldown").node if "cooldown" in clauses else None,
            uses=Constant(int(clauses["uses"][0])) if "uses" in clauses else None,
        )

    def _speaks(self, body: Body) -> bool:
        """Whether a `say` is sure to be reached, and names any target."""
        target = Local(self.slot + Chosen.TARGET)
        for statement in body:
            if isinstance(statement, Say) and (not self.option.aim or target in parts(statement)):
                return True
            if any(isinstance(part, Answer | Choose | Ask) for part in parts(statement)):
                return False
        return False

    def _offer(self, orders: list[str], answers: str, clauses: Clauses, stake: str) -> None:
        option, also = self.option, tuple(map(order_word, clauses.texts("also")))
        if also and orders[1:]:
            raise Mistake("“also” gives other words for one order, and this line has several. Give each its own line.")
        is_aimed = option.aim is not None and option.aim.is_named
        target = (self.preposition or "on") if option.kind else self.preposition if is_aimed else None
        for order in orders:
            word = Word(word=order, answers=answers, also=also, target=target, free=option.free, stake=stake)
            word.thing, word.amount = bool(option.kind), option.amount is not None
            word.aside, word._hurts = "aside" in clauses, self.scope.routine.hurts_others or bool(option.kind)
            _add_word(self.names, word)
            self.names.explain(order, self.line, self.chooser_as_written)


def _not_below_0(cost: Typed) -> Typed:
    return cost if cost.span and cost.span[0] >= 0 else Typed(Apply("max", (cost.node, Constant(0))), NUMBER)


def _add_word(names: Names, word: Word) -> None:
    """One word may answer several choices and be an action too, so long as it is the same order in each."""
    words = names.book.words
    if sum(1 + len(each.also) for each in words.values()) >= MAX_ORDERS:
        raise Mistake(f"That is past the limit of {MAX_ORDERS} words for orders. Make some of them entries of a kind.")
    for spelling in (word.word, *word.also):
        other = next((each for each in words.values() if spelling in (each.word, *each.also)), None)
        if other is None:
            continue
        is_alike = (other.word, other.target, other.thing, other.amount) == (
            word.word,
            word.target,
            word.thing,
            word.amount,
        )
        if other.answers == word.answers == ACTION or not is_alike:
            raise Mistake(f"“{spelling}” is an order already, so a post could mean either. Choose another word.")
    if word.word not in words or words[word.word].answers == ACTION:
        words[word.word] = word


def settle_words(names: Names) -> None:
    """In a game with its own catalogue, an order that names an entry takes a target only if something aims it."""
    book = names.book
    for action in (each for each in book.actions if each.kind and book.sheets_as_in):
        uses = (entry.use for entry in book.entries.values() if book.is_a(entry.kind, action.kind))
        if not any(aim and aim.is_named for aim in map(action.aim_with, (action, *uses))):
            for word in action.words:
                book.words[fold(word)].target = None
