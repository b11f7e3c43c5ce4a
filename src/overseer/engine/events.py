"""What the rules report. An event is data; its wording is a template over its fields."""

from typing import ClassVar, dataclass_transform

from msgspec import Struct

from overseer.engine.fighter import Fighter, Status
from overseer.engine.sums import Sum


@dataclass_transform(frozen_default=True)
class Event(Struct, frozen=True):
    """A subclass gives its `wording`, and annotates its fields. They are text, a `Sum`, a `Health` or a `Secret`,
    and bare numbers only if anyone may see them. An event with a `stake` has whoever succeeded as its first field."""

    wording: ClassVar[str]
    stake: ClassVar[str] = ""


class Secret(Struct, frozen=True):
    """Something that holds a fighter's numbers, with what players read instead if the fighter is hidden."""

    owner: str
    text: str | int | Sum
    instead: str = "?"


class Health(Struct, frozen=True):
    """A fighter's hit points at one moment. Players read a hidden fighter's as its `band`."""

    owner: str
    hp: int
    max_hp: int

    @staticmethod
    def of(fighter: Fighter) -> "Health":
        return Health(fighter.name, fighter.hp, fighter.max_hp)

    @property
    def band(self) -> str:
        if self.hp <= 0:
            return "out"
        if self.hp >= self.max_hp:
            return "unhurt"
        return ("near defeat", "badly hurt", "hurt", "scratched")[4 * self.hp // self.max_hp]


class RoundOpened(Event):
    wording = "Round {number}"
    number: int


class Passed(Event):
    wording = "{fighter} passes."
    fighter: str


class Skipped(Event):
    wording = "{fighter}'s turn is skipped."
    fighter: str


class EffectEnded(Event):
    wording = "{effect} on {fighter} wears off."
    fighter: str
    effect: Secret


class StatusChanged(Event):
    wording = "{fighter} {status}."
    fighter: str
    status: str

    @staticmethod
    def of(fighter: Fighter) -> "StatusChanged":
        return StatusChanged(fighter.name, _STATUSES[fighter.status])


_STATUSES = {
    Status.STANDING: "is back in the fight",
    Status.DOWN: "is down",
    Status.DEAD: "is dead",
    Status.FLED: "gets away",
    Status.AVOIDED: "avoids the fight",
    Status.CONCEDED: "concedes",
    Status.REMOVED: "is out of the fight",
}
