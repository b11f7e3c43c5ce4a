"""What is kept of a campaign, beside its characters and its fights."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from overseer.engine import RulesInForce
from overseer.referee.record.changes import Deed
from overseer.referee.record.entries import DiceSource, Seconds


class Settings(Struct, frozen=True, omit_defaults=True):
    """`dice` and `deadline` are for a fight that is not told otherwise."""

    currencies: tuple[str, ...] = ()
    dice: DiceSource = DiceSource.OWN
    deadline: Seconds = 0


class GivenRules(Struct, frozen=True, omit_defaults=True):
    """As the game master gave them. Files are kept by name, in their order.

    game: an installed game, unless there is a `rulebook`.
    without: the catalogue's entries that are switched off.
    used_up: whether a thing that a fight uses up stays so, where that is not as the game has it.
    """

    game: str = ""
    rulebook: str = ""
    house_rules: dict[str, str] = {}
    catalogues: dict[str, str] = {}
    rulings: dict[str, str] = {}
    house_content: bool = True
    without: tuple[str, ...] = ()
    used_up: dict[str, bool] = {}


class Edition(Struct, frozen=True, kw_only=True):
    """One row of the rules' history, with the whole of them as it left them. The first is edition 1."""

    number: int
    at: datetime
    because: str
    told: list[str]
    given: GivenRules


class InForce(Struct, frozen=True):
    """What the latest edition comes to. `source` is the rulebook with its house rules, unless it is installed."""

    edition: int
    game: str
    source: str | None
    rulebook: RulesInForce
    used_up: list[str]


class Advance(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One move of the calendar, `to` so many hours from its start. `rests` is each character's change, by UUID."""

    number: int
    at: datetime
    hours: int
    to: int
    because: str = ""
    rests: dict[str, int] = {}
    is_undone: bool = False


class Encounter(Struct, frozen=True, omit_defaults=True):
    """`monsters` are as typed, such as "3 Rat"."""

    name: str
    monsters: list[str]
    has_surprise: bool = False


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a player asks: a `deed` for the character with the UUID `whose`, or else that a new `sheet` be added.

    outcome: what it would do or, once it is approved, what it did.
    answer: the game master's reason.
    """

    number: int
    at: datetime
    player: str
    character: str
    asks: str
    outcome: str
    warnings: list[str] = []
    deed: Deed | None = None
    whose: str = ""
    sheet: str = ""
    state: Literal["waiting", "approved", "declined", "withdrawn"] = "waiting"
    answer: str = ""
