"""How a rulebook's fighters play when nobody gives their orders."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from overseer.engine import PASS, Action, Tactic, Verb, always
from overseer.language.book import Book
from overseer.language.tree import Aim
from overseer.text.words import fold


class _Use(NamedTuple):
    action: Action
    aim: Aim | None
    spends: bool

    @property
    def is_at_a_foe(self) -> bool:
        return self.aim is not None and self.aim.group in ("foe", "each foe")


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


def _plain(book: Book, verbs: Mapping[str, Verb]) -> Tactic:
    """The first action that is aimed at a foe, or else the first that is open. In a choice, the first option."""
    actions = (use.action for use in sorted(_uses(book, verbs), key=lambda use: not use.is_at_a_foe))
    answers = (verb for verb in verbs.values() if verb.answers != PASS.answers)
    choices = (verb(thing=thing) for verb in answers for thing in ([*book.entries, ""] if verb.thing else [""]))
    return always(*actions, *choices)


def _uses(book: Book, verbs: Mapping[str, Verb]) -> Iterator[_Use]:
    """With no entry named, an action stands for any that a fighter has, so it spends if any of them does."""
    for option in (option for option in book.actions if not option.free):
        entries = (entry for entry in book.entries.values() if option.kind and book.is_a(entry.kind, option.kind))
        uses = {entry.name: entry.use for entry in entries}
        for word in option.words:
            for thing, use in {**uses, "": option}.items():
                aim, limited = option.aim_with(use), (option, *([use] if thing else uses.values()))
                spends = any(part.uses or any(cost.title != "Actions" for cost in part.costs) for part in limited)
                yield _Use(verbs[fold(word)](thing=thing), aim, spends)


def _costless(uses: Iterable[_Use]) -> list[Action]:
    return [use.action for use in uses if not use.spends]
