"""The state of a fight, and what the engine works out from it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from overseer.engine.fighter import Fighter, Status

MAX_FIGHTERS = 40

F = TypeVar("F", bound=Fighter)
_STANDING = Status.STANDING  # Looking a member up on its enum is slow.


class Phase(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    HALTED = "halted"


@dataclass(frozen=True)
class Outcome:
    """`side` is the one that won, or else the one that left. There is none in a draw, or if several sides left."""

    kind: Literal["win", "escaped", "avoided", "draw"]
    side: int | None = None


class Fight(Struct, Generic[F], kw_only=True):
    """A game may subclass this with whatever else it keeps. Fighters are referred to by name."""

    rulings: dict[str, str]
    fighters: list[F] = []
    round: int = 0
    to_act: list[str] = []
    acting: str = ""
    phase: Phase = Phase.GATHERING
    verdict: Outcome | None = None

    def __getitem__(self, name: str) -> F:
        for fighter in self.fighters:
            if fighter.name == name:
                return fighter
        raise KeyError(name)

    def standing(self) -> list[F]:
        return [fighter for fighter in self.fighters if fighter.standing]

    def foes(self, of: Fighter) -> list[F]:
        return [fighter for fighter in self.fighters if fighter.side != of.side and fighter.standing]

    def allies(self, of: Fighter) -> list[F]:
        """Those standing on the fighter's side, the fighter among them."""
        return [fighter for fighter in self.fighters if fighter.side == of.side and fighter.standing]

    def settle(self, fighter: F) -> None:
        """Bring what follows from a fighter's numbers up to date, after anything has changed them.

        An override must leave the status of a fighter who has `left` as it is.
        """
        if fighter.hp <= 0:
            fighter.hp = 0
            if fighter.standing:
                fighter.status = Status.DOWN
        elif not fighter.standing and not fighter.left:
            fighter.status = _STANDING

    def _marks(self, fighter: F) -> list[str]:
        """A rulebook's marks may rest on more than the fighter."""
        return fighter.marks()

    def _out_of_use(self, fighter: F) -> list[str]:
        """What the fighter has, but gets nothing from for now, as a packed item."""
        return []

    @property
    def outcome(self) -> Outcome | None:
        if self.verdict or not self.fighters:
            return self.verdict
        first, last = self.fighters[0], self.fighters[-1]
        # The lab asks after every turn, and two foes on their feet are the quickest no.
        if (first.status is last.status is _STANDING and first.side != last.side) or self.phase is Phase.GATHERING:
            return None
        sides = {fighter.side for fighter in self.fighters if fighter.standing}
        if len(sides) != 1:
            return None if sides else Outcome("draw")
        (winners,) = sides
        others = [f for f in self.fighters if f.side != winners and f.status is not Status.REMOVED]
        gone = {fighter.side for fighter in others}
        side = gone.pop() if len(gone) == 1 else None
        match list({fighter.status for fighter in others}):
            case [Status.FLED]:
                return Outcome("escaped", side)
            case [Status.AVOIDED]:
                return Outcome("avoided", side)
        return Outcome("win", winners)
