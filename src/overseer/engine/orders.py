"""Orders that are matched against a question's options: said now, left ahead, or kept as a tactic."""

from collections.abc import Callable, Container, Iterable, Sequence
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from overseer.engine.actions import Action, Verb
from overseer.engine.fight import Fight
from overseer.engine.fighter import Fighter

Pick = Literal["", "weakest", "strongest"]
Comparison = Literal["below", "above"]
Whose = Literal["", "foe", "ally"]
Happens = Callable[[int], bool]
"""Whether something with that chance in a hundred happens this time."""

CERTAIN = 100
WEAKEST = "weakest"
MAX_TESTS = 2
LAST_CHOSE = "last chose "
"""With an action's word after it, this is tested as a status is."""


class Phrase(Struct, frozen=True, cache_hash=True):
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
            return [replace(best, others=tuple(others[: best.most_targets - 1]))]
        return fitting

    def as_action(self, verb: Verb) -> Action:
        target = " or ".join(filter(None, [*self.targets, self.pick]))
        return Action(verb, target, self.thing, self.manner, self.amount, self.others)


class When(Struct, frozen=True, cache_hash=True):
    """A test of a fighter's number, or of `roll`: the dice last thrown in the turn. A status is 1 while it is had.

    whose: a foe or an ally is the order's target, if that is one, and otherwise the weakest who stands.
    also: another test that must hold.
    """

    number: str
    side: Comparison
    bound: int
    whose: Whose = ""
    also: "When | None" = None

    @staticmethod
    def having(status: str, whose: Whose = "", *, has: bool = True) -> "When":
        return When(status, "above", 0, whose) if has else When(status, "below", 1, whose)

    @property
    def tests(self) -> "tuple[When, ...]":
        return (replace(self, also=None), *self.also.tests) if self.also else (self,)

    def holds(
        self, fight: Fight[Any], fighter: Fighter, action: Action, roll: int | None, unseen: Container[str] = ()
    ) -> bool:
        """Of those who are `unseen`, only statuses can be told."""
        value = self.reading(fight, fighter, action.target, roll, unseen)
        if value is None or not (value < self.bound if self.side == "below" else value > self.bound):
            return False
        return not self.also or self.also.holds(fight, fighter, action, roll, unseen)

    def reading(
        self, fight: Fight[Any], fighter: Fighter, target: str, roll: int | None, unseen: Container[str] = ()
    ) -> int | None:
        if self.number == "roll":
            return roll
        if not (subject := self._subject(fight, fighter, target)):
            return None
        value = subject._reading(self.number)
        return value if isinstance(value, bool) or subject.name not in unseen else None

    def _subject(self, fight: Fight[Any], fighter: Fighter, target: str) -> Fighter | None:
        if not self.whose:
            return fighter
        is_an_ally = self.whose == "ally"
        if target and (fight[target].side == fighter.side) == is_an_ally:
            return fight[target]  # type: ignore[no-any-return]
        those: list[Fighter] = fight.allies(fighter) if is_an_ally else fight.foes(fighter)
        return min(those, key=lambda each: each.hp, default=None)


class Order(Struct, frozen=True, cache_hash=True):
    """Each time that it fits, it is followed with this `chance` in a hundred."""

    phrase: Phrase
    when: When | None = None
    once: bool = False
    chance: int = CERTAIN

    @property
    def precedence(self) -> tuple[bool, bool]:
        """Once-only orders first, then conditions, then the rest."""
        return not self.once, self.when is None

    def is_followed(self, happens: Happens) -> bool:
        return self.chance == CERTAIN or happens(self.chance)


Tactic = Sequence[Order]

BEST = "best"
"""The tactic that no game writes down, since the lab searches for it."""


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
    return sorted(orders, key=attrgetter("precedence"))


def never(_: int) -> bool:
    """For where there is nothing to throw."""
    return False


def follow(
    orders: Iterable[Order],
    fight: Fight[Any],
    fighter: Fighter,
    options: Sequence[Action],
    roll: int | None,
    unseen: Container[str] = (),
    happens: Happens = never,
) -> tuple[Order, Action] | None:
    """The first order that fits, with its action."""
    for order in by_precedence(orders):
        meant = order.phrase.among(options, fight)
        holds = len(meant) == 1 and (not order.when or order.when.holds(fight, fighter, meant[0], roll, unseen))
        if holds and order.is_followed(happens):
            return order, meant[0]
    return None


def decide(
    tactic: Tactic, fight: Fight[Any], fighter: Fighter, options: Sequence[Action], roll: int | None = None
) -> Action:
    """A tactic always has an answer: where none of its orders fits, the option that does least."""
    followed = follow(tactic, fight, fighter, options, roll)
    return followed[1] if followed else options[-1]
