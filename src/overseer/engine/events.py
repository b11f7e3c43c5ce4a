"""What the rules report. An event is data; its wording is a template over its fields."""

from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from overseer.engine.fighter import Fighter, Status


@dataclass_transform(frozen_default=True)
class Event:
    """Subclasses become frozen dataclasses. Fields are text, a `Sum` or a `Secret`, and bare numbers
    only if anyone may see them. An event with a `stake` has the fighter who succeeded as its first field."""

    wording: ClassVar[str]
    stake: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, repr=False, eq=False)(cls)


@dataclass(frozen=True)
class Secret:
    """Something that holds a fighter's numbers, with what players read instead if the fighter is hidden."""

    owner: str
    text: str | int
    instead: str = "?"


def health(fighter: Fighter) -> Secret:
    return Secret(fighter.name, f"{fighter.hp}/{fighter.max_hp} HP", fighter.band)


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
