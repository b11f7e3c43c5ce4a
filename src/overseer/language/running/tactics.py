"""How a rulebook's fighters play when nobody gives their orders."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from overseer.engine import PASS, Action, Tactic, Verb, always
from overseer.engine.orders import Order, Phrase, When
from overseer.language.book import Book
from overseer.language.running.state import Fighter
from overseer.language.tree import Aim, Do, Option, parts
from overseer.text.words import fold

_HEALING_FIELDS = frozenset({"heal", "healing"})


class _Use(NamedTuple):
    action: Action
    option: Option
    aim: Aim | None
    spends: bool

    @property
    def names_a_target(self) -> bool:
        return self.aim is not None and self.aim.is_named

    @property
    def is_at_a_foe(self) -> bool:
        return self.aim is not None and self.aim.group in ("foe", "each foe")

    @property
    def is_for_the_fallen(self) -> bool:
        return self.aim is not None and self.aim.group == "fallen ally"


def tactics_of(book: Book, verbs: Mapping[str, Verb]) -> dict[str, Tactic]:
    """Where a rulebook's own tactic has nothing that fits, it plays plainly."""
    plain, verbs = _plain(book, verbs), {**verbs, PASS.word: PASS}
    tactics: dict[str, Tactic] = {"plain": plain}
    for name, preferences in book.tactics.items():
        actions = (verbs[each.word](thing=each.thing, manner=each.manner, amount=each.amount) for each in preferences)
        own = (always(action, when=each.when) for action, each in zip(actions, preferences, strict=True))
        tactics[name] = [*(order for orders in own for order in orders), *plain]
    return tactics


def at_a_deadline(book: Book, verbs: Mapping[str, Verb]) -> Tactic:
    """As `plain`, but with nothing that has a cost or a number of uses. In a choice, the last option."""
    uses = list(_uses(book, verbs))
    foremost = [each for each in uses if each.is_at_a_foe] or uses[:1]
    return always(*_costless(foremost), PASS, *_costless(uses))


def trying_what_is_added(book: Book, original: Book, verbs: Mapping[str, Verb], fighter: Fighter) -> Tactic:
    """Nothing says what the entries and actions of house rules are worth, so each is simply tried.

    An attack is made whenever it can be, and anything else once. An action that `plain` lists is left to that.
    """
    placed = {*original.words, *(each.word for each in book.tactics.get("plain", ()))}
    orders: list[Order] = []
    for use in _uses(book, verbs, with_free=True):
        verb, entry = use.action.verb, book.entries.get(use.action.thing)
        if entry and entry.name in fighter.has and (entry.use.body or use.option.body):
            is_an_attack, heals = use.is_at_a_foe, _heals(entry.use) or not _HEALING_FIELDS.isdisjoint(entry.given)
        elif not verb.thing and verb.word not in placed:
            is_an_attack, heals = use.is_at_a_foe and bool(verb.stake), _heals(use.option)
        else:
            continue
        waits = heals and not use.is_at_a_foe and not use.is_for_the_fallen
        when = When("hp", "below", fighter.max_hp // 2) if waits else None
        phrase = replace(Phrase.of(use.action), pick="weakest" if use.names_a_target else "")
        orders.append(Order(phrase, when, once=not is_an_attack))
    return orders


def left_to_plain(plain: Tactic, original: Book, verbs: Mapping[str, Verb]) -> Tactic:
    """What it would do sooner than pass, and its answers to the choices that house rules add."""
    sooner = takewhile(lambda order: order.phrase.verb != PASS.word, plain)
    answers = {word for word, verb in verbs.items() if verb.answers != PASS.answers and word not in original.words}
    return [*sooner, *(order for order in plain if order.phrase.verb in answers)]


def _heals(option: Option) -> bool:
    return any(isinstance(part, Do) and part.deed == "heal" for part in parts(option.body))


def _plain(book: Book, verbs: Mapping[str, Verb]) -> Tactic:
    """The first action that is aimed at a foe, or else the first that is open. In a choice, the first option."""
    actions = (use.action for use in sorted(_uses(book, verbs), key=lambda use: not use.is_at_a_foe))
    answers = (verb for verb in verbs.values() if verb.answers != PASS.answers)
    choices = (verb(thing=thing) for verb in answers for thing in ([*book.entries, ""] if verb.thing else [""]))
    return always(*actions, *choices)


def _uses(book: Book, verbs: Mapping[str, Verb], *, with_free: bool = False) -> Iterator[_Use]:
    """With no entry named, an action stands for any that a fighter has, so it spends if any of them does."""
    for option in (option for option in book.actions if with_free or not option.free):
        entries = (entry for entry in book.entries.values() if option.kind and book.is_a(entry.kind, option.kind))
        uses = {entry.name: entry.use for entry in entries}
        for word in option.words:
            for thing, use in {**uses, "": option}.items():
                aim, limited = option.aim_with(use), (option, *([use] if thing else uses.values()))
                spends = any(part.uses or any(cost.title != "Actions" for cost in part.costs) for part in limited)
                yield _Use(verbs[fold(word)](thing=thing), option, aim, spends)


def _costless(uses: Iterable[_Use]) -> list[Action]:
    return [use.action for use in uses if not use.spends]
