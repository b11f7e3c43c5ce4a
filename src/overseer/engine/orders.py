"""Orders that are matched against a question's options: said now, left ahead, or kept as a tactic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from msgspec import structs

from overseer.engine.actions import Action, Verb
from overseer.engine.fight import Fight
from overseer.engine.fighter import Fighter

Pick = Literal["", "weakest", "strongest"]
Comparison = Literal["below", "above"]


@dataclass(frozen=True)
class Phrase:
    """An action as a player words it. `targets` are tried in turn and then `pick`; with neither, any serves.

    `others` are further targets, and a `pick` takes as many as it may. With no `amount`, the most is meant.
    """

    verb: str
    thing: str = ""
    targets: tuple[str, ...] = ()
    pick: Pick = ""
    manner: str = ""
    amount: int = 0
    others: tuple[str, ...] = ()

    @staticmethod
    def of(action: Action) -> "Phrase":
        targets = (action.target,) if action.target else ()
        return Phrase(action.verb.word, action.thing, targets, "", action.manner, action.amount, action.others)

    @property
    def named(self) -> tuple[str, ...]:
        return self.targets + self.others

    def among(self, options: Sequence[Action], fight: Fight[Any]) -> list[Action]:
        """The options that this could mean. It is an answer only if there is exactly one."""
        return self.picked(self.fitting(options), fight)

    def fitting(self, options: Sequence[Action]) -> list[Action]:
        """The options that the words fit, however the fight stands."""
        fitting = [
            option
            for option in options
            if option.verb.word == self.verb and option.manner == self.manner and option.goes_by(self.thing)
        ]
        if self.amount or self.others:
            fitting = [action for option in fitting if (action := option.taken(options, self.amount, self.others))]
        for target in self.targets:
            if aimed := [option for option in fitting if option.target == target]:
                return aimed
        return fitting if self.pick or not self.targets else []

    def picked(self, fitting: list[Action], fight: Fight[Any]) -> list[Action]:
        if self.pick and len(fitting) > 1 and all(option.target for option in fitting):
            extreme = min if self.pick == "weakest" else max
            best = extreme(fitting, key=lambda option: fight[option.target].hp)
            if best.most_targets == 1:
                return [best]
            others = sorted(best.other_targets(fitting), key=lambda name: fight[name].hp, reverse=extreme is max)
            return [structs.replace(best, others=tuple(others[: best.most_targets - 1]))]
        return fitting

    def as_action(self, verb: Verb) -> Action:
        target = " or ".join(filter(None, [*self.targets, self.pick]))
        return Action(verb, target, self.thing, self.manner, self.amount, self.others)


@dataclass(frozen=True)
class When:
    """A test of one of the fighter's own numbers, or of `roll`: the dice last thrown in the turn."""

    number: str
    side: Comparison
    bound: int

    def holds(self, fighter: Fighter, roll: int | None) -> bool:
        value = roll if self.number == "roll" else getattr(fighter, self.number)
        return value is not None and (value < self.bound if self.side == "below" else value > self.bound)

    def __str__(self) -> str:
        return f"{self.number.replace('_', ' ')} {self.side} {self.bound}"


@dataclass(frozen=True)
class Order:
    phrase: Phrase
    when: When | None = None
    once: bool = False


Tactic = Sequence[Order]


def always(*choices: Verb | Action, when: tuple[str, Comparison, int] | None = None) -> list[Order]:
    """The tactic of doing the first of these that is offered, to the weakest who can be its target.

    `when` tests one of the fighter's numbers, as in `("hp", "below", 10)`. Tactics join with `+`.
    """
    orders = []
    for choice in choices:
        action = choice() if isinstance(choice, Verb) else choice
        pick: Pick = "" if action.verb.target is None or action.target else "weakest"
        orders.append(Order(replace(Phrase.of(action), pick=pick), when and When(*when)))
    return orders


def once(choice: Action, when: tuple[str, Comparison, int] | None = None) -> list[Order]:
    """As `always`, but the order is spent once it is followed."""
    return [replace(order, once=True) for order in always(choice, when=when)]


def by_precedence(orders: Iterable[Order]) -> list[Order]:
    """Once-only orders first, then conditions, then the rest."""
    return sorted(orders, key=lambda order: (not order.once, order.when is None))


def follow(
    orders: Iterable[Order], fight: Fight[Any], fighter: Fighter, options: Sequence[Action], roll: int | None
) -> tuple[Order, Action] | None:
    """The first order that fits, with its action."""
    for order in by_precedence(orders):
        if order.when and not order.when.holds(fighter, roll):
            continue
        meant = order.phrase.among(options, fight)
        if len(meant) == 1:
            return order, meant[0]
    return None


def decide(
    tactic: Tactic, fight: Fight[Any], fighter: Fighter, options: Sequence[Action], roll: int | None = None
) -> Action:
    """A tactic always has an answer: where none of its orders fits, the option that does least."""
    followed = follow(tactic, fight, fighter, options, roll)
    return followed[1] if followed else options[-1]
