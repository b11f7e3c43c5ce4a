"""What is kept of a stored character: one change after another."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from overseer.engine import Condition

Mending = Literal["heal", "damage", "rest"]
DeedKind = Literal[
    "award", "pay", "heal", "damage", "rest", "spend", "equip", "loot", "drop", "use", "buy", "give", "sell", "correct",
    "amend", "assign",
]  # fmt: skip


class Change(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One row of a character's history, with the whole character as it left them. The first is change 0.

    purse, belongings: money and things that have no place on the game's sheet.
    settles: the UUID of the fight whose wounds this carries over, and `used_up` what that fight took off the sheet.
    hour: where the campaign's calendar stood at such a settlement.
    mends: the healing, damage or hours of rest, so that they can be applied again to a corrected settlement.
    moves_things: whether a fight that is running is told of it.
    partner: for a gift or a sale, the other character's UUID and the number of their change.
    last_standing: the change that an undo would void next, or 0 if only the first stands.
    key: that of the form which made it, so that sending the form again changes nothing.
    """

    number: int
    at: datetime
    told: str
    because: str = ""
    sheet: str
    condition: Condition
    purse: dict[str, int] = {}
    belongings: dict[str, int] = {}
    settles: str = ""
    hour: int = 0
    used_up: dict[str, int] = {}
    mends: tuple[Mending, int] | None = None
    moves_things: bool = False
    partner: tuple[str, int] | None = None
    voids: int = 0
    last_standing: int = 0
    key: str = ""


class Deed(Struct, frozen=True, omit_defaults=True):
    """A change as someone asks for it. `character` may name several, or `party`, for the kinds marked *.

    | `kind` | Takes |
    |---|---|
    | `award`*, `pay`* | `amount`, and its unit in `what` |
    | `heal`*, `damage`* | `amount` |
    | `rest`* | A length of time in `what` |
    | `spend` | Changes such as "speed +2" in `what` |
    | `equip` | Things to take up in `what`, and to `pack` |
    | `loot`*, `drop`*, `use`* | Things in `what`, such as "2 Medkit, 30 gold" |
    | `buy` | Things, and any `price` in place of the game's |
    | `give` | Things, `to` another character |
    | `sell` | Things and a `price`, and any buyer in `to` |
    | `correct`, `amend` | A whole sheet, or only the lines that change, in `what` |
    | `assign` | A player's name in `what`, or nothing for none |
    """

    kind: DeedKind
    character: str
    what: str = ""
    amount: int = 0
    price: str = ""
    pack: str = ""
    to: str = ""
    because: str = ""


class Glance(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the rules make of a character now. A campaign keeps it, so that a list reads no sheet.

    problems: why the sheet is not legal.
    is_hurt: whether they carry anything that rest might change.
    is_sinking: whether a day's rest would leave them worse.
    """

    state: str
    hp: int | None
    values: dict[str, int | str | None]
    sheet: str
    player: str
    purse: dict[str, int]
    belongings: dict[str, int]
    problems: list[str]
    is_hidden: bool
    is_npc: bool
    is_hurt: bool
    is_sinking: bool
    can_fight: bool
