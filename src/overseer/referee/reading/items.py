"""The things that a line of orders can say, beyond phrases, orders ahead and edits."""

from dataclasses import dataclass, field

from overseer.dice import Dice
from overseer.engine import Roll
from overseer.engine.game import AnyGame
from overseer.engine.orders import Order, Phrase
from overseer.referee.inputs import Edit


@dataclass(frozen=True)
class Reported:
    """A roll made elsewhere: its faces or their total and, if they were stated, its dice and modifier."""

    faces: tuple[int, ...]
    dice: str = ""
    modifier: int | None = None

    def fault(self, roll: Roll, dice: Dice) -> str | None:
        """Why this cannot be that roll."""
        ours = sum(roll.modifiers.values())
        if self.dice and self.dice != str(dice):
            return f"That roll was made on {self.dice}, and {roll.purpose} takes {dice}."
        if len(self.faces) == 1 and not dice.lowest <= self.faces[0] <= dice.highest:
            return f"{dice} shows {dice.lowest} to {dice.highest}. Report the dice alone, without what is added."
        if len(self.faces) > 1 and (len(self.faces) != dice.count or not all(1 <= f <= dice.sides for f in self.faces)):
            return f"{dice} cannot show those faces."
        if self.modifier not in (None, ours):
            return f"That adds {self.modifier}, but {roll.purpose} adds {ours}: it is {roll}."
        return None

    def __str__(self) -> str:
        return f"rolled {' '.join(map(str, self.faces))}" + ("" if self.modifier is None else f"{self.modifier:+}")


@dataclass(frozen=True)
class CutWith:
    word: str


@dataclass(frozen=True)
class Reveal:
    fighter: str


@dataclass(frozen=True)
class Concede:
    pass


@dataclass(frozen=True)
class ClearOrders:
    pass


Item = Phrase | Reported | Order | CutWith | Concede | ClearOrders | Reveal | Edit


@dataclass
class Speech:
    """What one speaker says before another does. A pasted roll with no speaker is for whoever owes one."""

    speaker: str
    items: list[Item] = field(default_factory=list)


def spoken(game: AnyGame, item: Phrase | Reported | Order) -> str:
    """The item as a post would say it."""
    match item:
        case Phrase():
            return str(item.as_action(game.verb[item.verb]))
        case Order(phrase, when, once):
            opening = "next " if once else "" if when else "always "
            return opening + spoken(game, phrase) + (f" when {when}" if when else "")
    return str(item)
