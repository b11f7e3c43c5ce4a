"""What every game's fighters have in common."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec import Struct


class Status(StrEnum):
    STANDING = "standing"
    DOWN = "down"
    DEAD = "dead"
    FLED = "fled"
    AVOIDED = "avoided"
    CONCEDED = "conceded"
    REMOVED = "removed"


# Looking a member up on its enum is slow, and these are wanted many times in every turn.
_STANDING = Status.STANDING
_PRESENT = (Status.STANDING, Status.DOWN, Status.DEAD)


@dataclass(frozen=True)
class Effect:
    """A change to a stat. It ends in round `until`, as `turn_of`'s turn opens or, with no name, the round."""

    stat: str
    change: int
    until: int
    turn_of: str = ""

    def __str__(self) -> str:
        return f"{self.change:+} {self.stat.replace('_', ' ')}"


@dataclass(frozen=True)
class EachRound:
    """Damage or healing of `dice`, if there are any, and `plus`. `unit` is what hit points are called."""

    heals: bool
    dice: str
    plus: int
    unit: str = "HP"

    @property
    def kind(self) -> str:
        return "healing" if self.heals else "damage"

    def __str__(self) -> str:
        return f"{dice_and_plus(self.dice, self.plus)} {self.kind} each round"


def dice_and_plus(dice: str, plus: int) -> str:
    return f"{dice}{plus:+}" if dice and plus else dice or str(plus)


@dataclass(frozen=True)
class Lingering:
    """A condition of the game master's making. It sees so many more `rounds` open or, with None, lasts until it is
    removed. After the last it ends as `turn_of`'s turn opens or, with no name, at once."""

    name: str
    rounds: int | None = None
    turn_of: str = ""
    each_round: EachRound | None = None

    @property
    def called(self) -> str:
        return self.each_round.kind if self.each_round and not self.name else self.name


class Fighter(Struct, kw_only=True, eq=False):
    """A game subclasses this and annotates its own numbers. Fighters keep their seats: leaving is a status."""

    name: str
    hp: int
    max_hp: int
    side: int = 0
    status: Status = Status.STANDING
    effects: list[Effect] = []
    skips: int = 0
    summoned_by: str = ""
    lingering: tuple[Lingering, ...] = ()

    @property
    def standing(self) -> bool:
        return self.status is _STANDING

    @property
    def left(self) -> bool:
        """Whether the fighter is out for a reason that healing would not undo."""
        return self.status not in _PRESENT

    def marks(self) -> list[str]:
        """Situations to note on the score sheet. Players see them even if the fighter is hidden."""
        return []

    def figures(self) -> list[str]:
        """Notes for the score sheet that hold numbers, so are withheld if the fighter is hidden."""
        return []

    def things(self) -> list[str]:
        """The names of the powers, spells and items that this fighter's orders may mention."""
        return []

    def _reading(self, key: str) -> int:
        """What a condition finds: one of the fighter's numbers, or whether they have a status."""
        number: int = getattr(self, key)
        return number

    def _statuses(self) -> dict[str, bool]:
        """The statuses that a rulebook has rules for, and whether the fighter has each."""
        return {}

    def _give_status(self, name: str, rounds: int, fight: Any) -> None:
        """Give one of those for so many rounds from this point of the fight or, with 0, until it is removed."""
        raise NotImplementedError

    def _end_status(self, name: str) -> None:
        raise NotImplementedError

    def _turns_in_first_round(self, fight: Any) -> int:
        return 1

    def _refit(self, before: Any, after: Any, fight: Any) -> None:
        """Change as a fresh fighter does, from `before` to `after`, when something comes onto their sheet or off it."""
        raise NotImplementedError
