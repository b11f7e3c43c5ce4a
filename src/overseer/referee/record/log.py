"""The log. An event is stored as its wording and its terms, so it reads the same whatever later becomes of the game."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict, replace

from overseer.engine import Event, Health, Secret, Sum
from overseer.text.patterns import regex
from overseer.text.words import fold, printable

BLANK = regex(r"\{(\w+)\}")


class Term(Struct, frozen=True, omit_defaults=True):
    """One blank of a line's wording.

    working: the sum behind a total.
    about: the fighters whose numbers it holds.
    instead: what is shown if one of them is hidden. Without it the total is shown, but not its working.
    private: whether it is only for those fighters' players and the game master, hidden or not.
    """

    text: str
    working: str = ""
    about: tuple[str, ...] = ()
    instead: str | None = None
    private: bool = False


class Line(Struct, frozen=True, omit_defaults=True):
    """A `remark` is the referee's own word. The other lines follow from the inputs, so a replay repeats them.

    A remark that could give a sealed choice away is `only_for` one fighter's player, and the game master.
    """

    kind: str
    wording: str
    terms: dict[str, Term]
    remark: bool = False
    only_for: str = ""

    def tells(self, *events: type[Event]) -> bool:
        """Whether the line is of one of those events. A game's event is no remark, whatever its kind."""
        return any((self.kind, self.remark) == (event.__kind__, issubclass(event, Remark)) for event in events)


class Remark(Event):
    """What the referee says on its own account, and a replay does not repeat."""


class Private(Secret, frozen=True):
    """A player's orders ahead, which other players never see."""


def mentioning(text: str, fighters: Iterable[str], instead: str) -> Term:
    """Free text, which may hold the numbers of any fighter whom it names, by any part of the name."""
    if not re.search(r"\d", text):
        return Term(text, instead=instead)
    words = set(re.findall(r"\w+", fold(text)))
    named = (name for name in fighters if words & set(re.findall(r"[^\W\d]+", fold(name))) - {"the", "of"})
    return Term(text, about=tuple(named), instead=instead)


def line_of(event: Event) -> Line:
    terms = {name: _term(value) for name, value in asdict(event).items()}
    return Line(event.__kind__, event.wording, terms, isinstance(event, Remark))


def _term(value: object) -> Term:
    match value:
        case Term():
            return value
        case Sum():
            return Term(str(value.total), value.working, value.owners)
        case Health():
            return Term(f"{value.hp}/{value.max_hp} {value.unit}", "", (value.owner,), value.band)
        case Secret():
            told = _term(value.text)
            about = tuple(dict.fromkeys((value.owner, *told.about)))
            return replace(told, about=about, instead=value.instead, private=isinstance(value, Private))
        case str() | int() | float():
            return Term(printable(str(value)))
    # Anything else, such as a fighter, would be printed with every number in it.
    raise TypeError(f"An event cannot hold a {type(value).__name__}. Give a name, a Sum, a Health or a Secret.")
