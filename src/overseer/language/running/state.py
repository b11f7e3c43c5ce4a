"""What is kept of a fight that is played by a rulebook."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from msgspec import Struct, defstruct

from overseer import engine
from overseer.engine.orders import LAST_CHOSE
from overseer.language.book import STATUS, Book, Variable
from overseer.language.tree import BLANKS
from overseer.text.phrasing import counted


class Holding(Struct, omit_defaults=True):
    """An entry that a fighter has. It may wear off after some of the holder's own `turns`, or some `rounds`.

    turn_of: for rounds, the fighter as whose turn comes each is over. With no name, that is as a round opens.
    is_new: whether it was given in the holder's present turn, which does not count.
    entry: its name, if it is kept under another because the fighter has two of that name.
    fields: those that a catalogue states or that rules have set, by their folded names. Dice are kept as a formula.
    """

    kind: str
    count: int = 1
    turns: int = 0
    rounds: int = 0
    turn_of: str = ""
    is_new: bool = False
    entry: str = ""
    fields: dict[str, int | bool | str] = {}


class Fighter(engine.Fighter, kw_only=True):
    """Each rulebook has a subclass, with a field for each of its variables.

    rules: what plays by the rulebook.
    waits: for each order with a cooldown, how many of the fighter's turns must end before it is open again.
    used: how often each order with a number of uses has been given.
    borrowed: for each note, the other fighters whose numbers it holds.
    shown: each worked-out number that has a field for the game master to set, as it was last worked out.
    counted_hp: what the formula for hit points last came to, if they follow it.
    turns_ahead: how many turns have been taken early, and are yet to be sat out.
    tie_rolls: what has been thrown in the roll-off at each speed.
    """

    book: ClassVar[Book]
    rules: ClassVar["Consulted"]

    actions: int = 1
    action: str = "none"
    benched: bool = False
    beaten: bool = False
    killed: bool = False
    begun: bool = False
    has: dict[str, Holding] = {}
    waits: dict[str, int] = {}
    used: dict[str, int] = {}
    borrowed: dict[str, tuple[str, ...]] = {}
    shown: dict[str, int] = {}
    counted_hp: int = 0
    turns_taken: int = 0
    turns_ahead: int = 0
    tie_rolls: dict[int, list[int]] = {}

    @property
    def active(self) -> bool:
        return self.standing and not self.benched

    def marks(self) -> list[str]:
        statuses = [name for name, held in self.has.items() if held.kind == STATUS]
        return [*statuses, "on the bench"] if self.benched and self.standing else statuses

    def figures(self) -> list[str]:
        figures = []
        for name, held in self.has.items():
            is_counted = self.book.kinds[held.kind].counted and (held.kind != STATUS or held.count > 1)
            time = counted(held.turns, "turn") if held.turns else counted(held.rounds, "round") if held.rounds else ""
            if is_counted or time:
                figures.append((f"{name} {held.count}" if is_counted else name) + (time and f" for {time}"))
        return figures

    def things(self) -> list[str]:
        book = self.book
        own = (held.entry or key for key, held in self.has.items() if book.is_named_in_orders(held.kind))
        shared = (name for name, entry in book.entries.items() if entry.kind in book.open_to_all)
        return list(dict.fromkeys([*own, *shared]))

    def _reading(self, key: str) -> int:
        if key.startswith(LAST_CHOSE):
            return key == LAST_CHOSE + self.action
        return key in self.has if self.book.is_a_status(key) else super()._reading(key)

    def _statuses(self) -> dict[str, bool]:
        return {name: name in self.has for name in self.book.statuses}

    def _give_status(self, name: str, rounds: int, fight: Any) -> None:
        count = self.has[name].count if name in self.has else 1
        self.has[name] = Holding(STATUS, count, rounds=rounds and rounds + (not fight.in_round), turn_of=fight.acting)

    def _end_status(self, name: str) -> None:
        del self.has[name]

    def _turns_in_first_round(self, fight: Any) -> int:
        return self.rules.turns_in_first_round(fight, self)

    def _refit(self, before: Any, after: Any, fight: Any) -> None:
        self.rules.refit(fight, self, before, after)


F = TypeVar("F", bound=Fighter)


class Fight(engine.Fight[F], kw_only=True):
    """order: the order of turns, if it is rolled only once or is told whenever it changes.
    last_side: the side that last had a turn in this round, if the sides take it in turns.
    early: whoever takes a turn next, out of order.
    ties: who acts at each speed, while the roll-offs are being thrown.
    preparing: those for whom “when the order is set” is yet to be run.
    """

    in_round: bool = False
    in_turn: bool = False
    order: list[str] = []
    last_side: int = 0
    early: str = ""
    ties: dict[int, list[str]] = {}
    preparing: list[str] = []

    def settle(self, fighter: F) -> None:
        fighter.rules.settle(self, fighter)

    def _marks(self, fighter: F) -> list[str]:
        return [*fighter.rules.marks(self, fighter), *fighter.marks()]

    def _out_of_use(self, fighter: F) -> list[str]:
        return fighter.rules.out_of_use(self, fighter) if fighter.book.works else []


class Consulted(Protocol):
    """What the state asks of the rules that play by it."""

    def settle(self, fight: Fight[Any], fighter: Fighter) -> None: ...

    def marks(self, fight: Fight[Any], fighter: Fighter) -> list[str]: ...

    def out_of_use(self, fight: Fight[Any], fighter: Fighter) -> list[str]: ...

    def turns_in_first_round(self, fight: Fight[Any], fighter: Fighter) -> int: ...

    def refit(self, fight: Fight[Any], fighter: Fighter, before: Fighter, after: Fighter) -> None: ...

    def ready_fighter(self, name: str, rulings: dict[str, str]) -> Fighter: ...

    def fight_of(self, fighter: Fighter, rulings: dict[str, str] | None = None) -> Fight[Any]: ...


class OwnWord(str):
    """A word from a fighter's sheet or notes, which is as secret as their numbers."""

    owner: str

    @staticmethod
    def of(owner: str, word: str) -> "OwnWord":
        made = OwnWord(word)
        made.owner = owner
        return made

    @staticmethod
    def resting_on(words: str, *sources: object) -> str:
        """Words that were made from these values, and are as secret as the first that is anyone's."""
        owners = [owner for source in sources for owner in owners_of(source)]
        return OwnWord.of(owners[0], words) if owners else words


def owners_of(value: object) -> tuple[str, ...]:
    return value.owners if isinstance(value, engine.Sum) else (value.owner,) if isinstance(value, OwnWord) else ()


class Held(NamedTuple):
    """An entry as a value, with the fighter whose fields and count are meant, and what they keep it under."""

    holder: Fighter | None
    key: str

    @property
    def holding(self) -> Holding | None:
        return self.holder.has.get(self.key) if self.holder else None

    @property
    def stated(self) -> Mapping[str, Any]:
        """The fields that it has from a catalogue, or that rules have set."""
        holding = self.holding
        return holding.fields if holding else {}

    @property
    def name(self) -> str:
        holding = self.holding
        return (holding and holding.entry) or self.key


def fighter_class(book: Book, rules: Consulted, shown: Iterable[str]) -> Any:
    """Each of the `shown` numbers has a field, though it is worked out."""
    kept = [each for each in book.variables.values() if each.role not in ("own", "list")]
    fields = [*((each.key, type(blank_of(each)), blank_of(each)) for each in kept), *((key, int, 0) for key in shown)]
    return defstruct("Fighter", fields, bases=(Fighter,), namespace={"book": book, "rules": rules}, kw_only=True)


def fight_class(fighter: Any) -> Any:
    fields: Any = [("fighters", list[fighter], [])]
    return defstruct("Fight", fields, bases=(Fight,), kw_only=True)


def blank_of(variable: Variable) -> int | str:
    """A fighter, an entry or dice are kept as their name."""
    return BLANKS.get(variable.type, "")
