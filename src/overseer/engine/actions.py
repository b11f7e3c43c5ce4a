"""What a fighter can choose to do, and the words for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from overseer.text.words import fold

ACTION = "action"


@dataclass(frozen=True, eq=False)
class Verb:
    """A word that players give as an order.

    answers: the question that it belongs to. `ACTION` is the choice of what to do with one's turn.
    also: other spellings.
    target: None if it takes no target, or else the word that goes before one ("on", "at" or nothing).
    thing: whether it names a power, spell or item.
    free: whether it leaves the turn's action unspent, so is done before it.
    aside: whether it is only narration. It is logged beside an action; alone, it is a pass.
    stake: what success is called, such as "hit". An event with the same `stake` marks the success.
    amount: whether it says how much, as in "bid 5".
    about: what it does, in a sentence or two, for a player who has not read the rules.
    _hurts: whether it may deal damage to another. Only a rulebook can tell that it never does.
    """

    word: str
    answers: str = ACTION
    also: tuple[str, ...] = ()
    target: str | None = None
    thing: bool = False
    free: bool = False
    aside: bool = False
    stake: str = ""
    amount: bool = False
    about: str = ""
    _hurts: bool = True

    def __post_init__(self) -> None:
        if isinstance(self.also, str):
            raise ValueError(f"`also` must be a tuple of words. Write ({self.also!r},), with the comma.")
        for word in (self.word, *self.also):
            if word != fold(word) or not word.replace(" ", "").isalpha():
                raise ValueError(f"{word!r} cannot be a verb. Write it in lower case, with only letters and spaces.")

    def __call__(
        self, target: str = "", *, thing: str = "", manner: str = "", amount: int = 0, most_targets: int = 1
    ) -> "Action":
        return Action(self, target, thing, manner, amount, (), most_targets)


class Action(Struct, frozen=True):
    """On offer, `amount` is the most allowed. Once chosen it is from 1 to that, and `others` has any further
    targets, up to `most_targets` in all.

    An option that is `_unlisted` is shown nowhere, and is taken only by an order that names it. It never comes last.
    """

    verb: Verb
    target: str = ""
    thing: str = ""
    manner: str = ""
    amount: int = 0
    others: tuple[str, ...] = ()
    most_targets: int = 1
    _unlisted: bool = False

    def __str__(self) -> str:
        """The phrase that a post may say."""
        return self.worded(str(self.amount or ""))

    def worded(self, amount: str) -> str:
        targets = self.target and f"{self.verb.target} {' and '.join([self.target, *self.others])}".strip()
        parts = [self.verb.word, self.thing, amount, targets, self.manner and f"with {self.manner}"]
        return " ".join(filter(None, parts))

    @property
    def spends_the_turn(self) -> bool:
        return self.verb.answers == ACTION and not self.verb.free

    def goes_by(self, thing: str) -> bool:
        """Whether an order that names this power or item, or names none, could mean it."""
        return thing == self.thing or not (thing or self._unlisted)

    def other_targets(self, options: Sequence["Action"]) -> list[str]:
        """Those at whom the same is on offer."""
        alike = (
            each for each in options if (each.verb, each.thing, each.manner) == (self.verb, self.thing, self.manner)
        )
        return [each.target for each in alike if each.target not in ("", self.target)]

    def taken(self, options: Sequence["Action"], amount: int, others: tuple[str, ...]) -> "Action | None":
        """This option with that amount, or else the most, and those further targets. None if it does not allow them."""
        if not 0 <= amount <= self.amount or len(others) >= self.most_targets:
            return None
        if others and len(set(others).intersection(self.other_targets(options))) < len(others):
            return None
        return replace(self, amount=amount or self.amount, others=others)


def unlisted(option: Action) -> Action:
    return replace(option, _unlisted=True)


def on_show(options: Sequence[Action]) -> list[Action]:
    return [option for option in options if not option._unlisted]


def is_a_choice(options: Sequence[Action]) -> bool:
    """If it is not, the last option is taken unasked."""
    return options[-1].amount > 1 or any(not option._unlisted for option in options[:-1])


PASS = Verb("pass", also=("do nothing", "end turn"))
