"""A fight as cells. Fighters are known by their seats, and times count down, so that the clock is not needed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from operator import mul
from typing import Any, NamedTuple

from msgspec import Struct

from overseer.engine import Status
from overseer.engine.fighter import Lingering
from overseer.lab.native.running.handful import NO_DICE, Handful
from overseer.lab.native.writing.queues import Queue, length_of
from overseer.lab.native.writing.state import Cell, Column
from overseer.lab.native.writing.values import Number, Symbol
from overseer.language.book import Book, Variable
from overseer.language.running import handful
from overseer.language.running.state import Fight, Fighter
from overseer.language.tree import BLANKS, DICE, FIGHTER


class Seat(Struct, frozen=True, cache_hash=True):
    number: int


class Held(Struct, frozen=True, cache_hash=True):
    """An entry as a value, by what its holder keeps it under."""

    holder: Seat | None
    key: str


class Field(Struct, frozen=True):
    """Of one holder's copy of an entry. It is kept in the one of the `FIELDS` that is for its `sort`."""

    entry: Held | None
    key: str
    sort: str


class Stat(Struct, frozen=True):
    holder: Seat
    key: str


class Toll(Struct, frozen=True):
    """Damage or healing each round. `copy` tells like ones apart."""

    holder: Seat
    lingering: Lingering
    copy: int


class Effect(NamedTuple):
    """`left` is how many more rounds must open before it can end."""

    stat: Symbol = None
    change: Number = 0
    left: Number = 0
    turn_of: Symbol = None


class Turn(NamedTuple):
    """One of a round's turns, while its place is being settled."""

    fighter: Symbol = None
    speed: Number = 0


class Thrown(NamedTuple):
    """Someone's throws in the roll-off at a speed, as the leading digits of `rolls`. The last counts in `unit`s."""

    fighter: Symbol = None
    speed: Number = 0
    rolls: Number = 0
    unit: Number = 0


class Digits(NamedTuple):
    """How a roll-off's throws are kept: each is below the `base`, and one word has room for so many `places`."""

    base: int
    places: int

    @property
    def first_unit(self) -> int:
        return int(self.base**self.places)


class Stored(Column):
    """A part of the fight as it is stored. The other columns are the scene's, or the players'."""


# The fight's own. Names with spaces in them cannot be a rulebook's variables.
SEATED = Stored("the seats taken", 0)
ROUND = Stored("the round", 0)
HAS_OPENED = Stored("a round has opened", False)
IN_ROUND, IN_TURN = Stored("in a round", False), Stored("in a turn", False)
ACTING = Stored("who is acting")
VERDICT = Stored("the verdict")
TO_ACT = Stored("who is to act")
"""A queue, with the next last."""
LAST_SIDE, EARLY = Stored("the side that last acted", 0), Stored("who goes early")
TIES = Stored("the turns to settle", Turn())
"""A queue, with the fastest last."""
THROWN = Stored("the roll-offs", Thrown())
"""A queue."""
HAVE_FOES, HAS_NEWCOMERS = Stored("two sides stand", False), Stored("someone has not begun", False)
EFFECTS = Stored("the effects", Effect())
"""A queue, in order of seats."""
RULING = Stored("the ruling", "")

# By seat. A seat that nobody has taken has no status.
STATUS = Stored("status")
HP, MAX_HP, SIDE = Stored("hp", 0), Stored("max_hp", 0), Stored("side", 0)
SKIPS, ACTIONS, ACTION = Stored("skips", 0), Stored("actions", 0), Stored("action", "none")
BENCHED, BEATEN = Stored("benched", False), Stored("beaten", False)
KILLED, BEGUN = Stored("killed", False), Stored("begun", False)
PLACE_IN_ORDER = Stored("place in the order", 0)
TURNS_TAKEN, TURNS_AHEAD = Stored("turns_taken", 0), Stored("turns_ahead", 0)
ENDS_EFFECTS = Stored("effects end as the turn opens", False)
COUNTED_HP, PREPARING = Stored("counted_hp", 0), Stored("is preparing", False)
_OWN = (HP, MAX_HP, COUNTED_HP, SIDE, SKIPS, ACTIONS, ACTION, BENCHED, BEATEN, KILLED, BEGUN, TURNS_TAKEN, TURNS_AHEAD)

# By `Held`. What is not held has no kind.
KIND, COUNT, PLACE = Stored("kind held"), Stored("number held", 0), Stored("place among holdings", 0)
TURNS, ROUNDS = Stored("turns left", 0), Stored("rounds left", 0)
TURN_OF, IS_NEW = Stored("given in the turn of"), Stored("newly given", False)
WAITS, USED = Stored("turns to wait", 0), Stored("times used", 0)

# By `Field`.
IS_STATED = Stored("is stated", False)
FIELDS = {type(blank).__name__: Stored(f"a field of {type_}", blank) for type_, blank in BLANKS.items()}

# By `Toll`.
LINGERS, TOLLS_LEFT = Stored("it lingers", False), Stored("tolls left", 0)

ENDING = (STATUS, SIDE, VERDICT)
"""The columns that say how a fight has ended."""
COURSE = (
    *(IN_ROUND, IN_TURN, ACTING, LAST_SIDE, EARLY, PREPARING, TURNS_TAKEN, TURNS_AHEAD, ACTIONS, BEGUN, HAS_NEWCOMERS),
    *(TO_ACT, length_of(TO_ACT), length_of(TIES)),
)
"""The columns that say where in the round play is."""

SeatOf = Callable[[str], Seat | None]


def seats_in(fight: Fight[Any]) -> SeatOf:
    return {fighter.name: Seat(number) for number, fighter in enumerate(fight.fighters)}.get


def column_of(variable: Variable) -> Column:
    return _column(variable.key, variable.type)


@lru_cache(maxsize=1024)
def _column(key: str, type_: str) -> Column:
    return Stored(key, NO_DICE if type_ == DICE else BLANKS.get(type_))


def cells_of(book: Book, fight: Fight[Any], seat_of: SeatOf, digits: Digits) -> dict[Cell, Any]:
    cells: dict[Cell, Any] = {
        (SEATED, None): len(fight.fighters),
        (ROUND, None): fight.round,
        (HAS_OPENED, None): bool(fight.round),
        (IN_ROUND, None): fight.in_round,
        (IN_TURN, None): fight.in_turn,
        (ACTING, None): seat_of(fight.acting),
        (VERDICT, None): fight.verdict,
        (HAS_NEWCOMERS, None): not all(fighter.begun for fighter in fight.fighters),
        (LAST_SIDE, None): fight.last_side,
        (EARLY, None): seat_of(fight.early),
        (HAVE_FOES, None): len({fighter.side for fighter in fight.standing()}) > 1,
    }
    cells |= {(RULING, key): reading for key, reading in fight.rulings.items()}
    cells |= {(PREPARING, seat_of(name)): True for name in fight.preparing}
    if book.order.kept:
        cells |= {(PLACE_IN_ORDER, seat_of(name)): place for place, name in enumerate(fight.order, 1)}
    ties = [Turn(seat_of(name), speed) for speed, names in fight.ties.items() for name in names]
    cells |= Queue.cells(TIES, ties[::-1])
    cells |= Queue.cells(TO_ACT, [] if ties else [seat_of(name) for name in reversed(fight.to_act)])
    cells |= Queue.cells(THROWN, list(_thrown(fight, digits)))
    effects = []
    for number, fighter in enumerate(fight.fighters):
        cells |= cells_of_fighter(book, fighter, Seat(number), seat_of)
        for effect in fighter.effects:
            stat = Stat(Seat(number), effect.stat)
            effects.append(Effect(stat, effect.change, effect.until - fight.round, seat_of(effect.turn_of)))
    cells |= {(ENDS_EFFECTS, effect.turn_of): True for effect in effects if effect.left <= 0 and effect.turn_of}
    return in_parts([*cells.items(), *Queue.cells(EFFECTS, effects)])


def cells_of_fighter(book: Book, fighter: Fighter, seat: Seat, seat_of: SeatOf) -> Iterator[tuple[Cell, Any]]:
    yield (STATUS, seat), Status(fighter.status)
    for column in _OWN:
        yield (column, seat), getattr(fighter, column)
    for variable in book.variables.values():
        if variable.role not in ("own", "list"):
            yield (column_of(variable), seat), _as_value(variable, getattr(fighter, variable.key), seat, seat_of)
    for place, (name, held) in enumerate(fighter.has.items(), 1):
        holding = held.kind, held.count, place, held.turns, held.rounds, seat_of(held.turn_of), held.is_new
        for column, value in zip((KIND, COUNT, PLACE, TURNS, ROUNDS, TURN_OF, IS_NEW), holding, strict=True):
            yield (column, Held(seat, name)), value
        for key, value in held.fields.items():
            field = Field(Held(seat, name), key, type(value).__name__)
            yield (IS_STATED, field), True
            yield (FIELDS[field.sort], field), value
    for column, limits in ((WAITS, fighter.waits), (USED, fighter.used)):
        for name, number in limits.items():
            yield (column, Held(seat, name)), number
    timeless = [replace(each, rounds=None if each.rounds is None else 0) for each in fighter.lingering]
    for place, lingering in enumerate(fighter.lingering):
        if lingering.each_round:
            toll = Toll(seat, timeless[place], timeless[:place].count(timeless[place]))
            yield (LINGERS, toll), True
            yield (TOLLS_LEFT, toll), lingering.rounds or 0


def _thrown(fight: Fight[Any], digits: Digits) -> Iterator[Thrown]:
    for number, fighter in enumerate(fight.fighters):
        for speed, rolls in fighter.tie_rolls.items():
            units = [digits.first_unit // digits.base ** (place + 1) for place in range(len(rolls))]
            yield Thrown(Seat(number), speed, sum(map(mul, rolls, units)), units[-1])


def _as_value(variable: Variable, kept: Any, seat: Seat, seat_of: SeatOf) -> Any:
    if variable.type in BLANKS:
        return kept
    if variable.type == DICE:
        return Handful.like(*handful.Handful.read(kept)) if kept else NO_DICE  # type: ignore[arg-type]
    return seat_of(kept) if variable.type == FIGHTER else Held(seat, kept) if kept else None


def in_parts(cells: Iterable[tuple[Cell, Any]]) -> dict[Cell, Any]:
    """Records are kept part by part."""
    parts: dict[Cell, Any] = {}
    for (column, key), value in cells:
        if isinstance(column.blank, tuple):
            parts |= {(part, key): its for part, its in zip(column.parts, value, strict=True)}
        else:
            parts[column, key] = value
    return parts
