"""What is kept of a fight that is played by a rulebook."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, TypeVar

from msgspec import Struct, defstruct

from overseer import engine
from overseer.language.book import STATUS, Book, Variable
from overseer.language.tree import BLANKS
from overseer.text.phrasing import counted


class Holding(Struct, omit_defaults=True):
    """An entry that a fighter has. It may wear off after some of the holder's own `turns`, or some `rounds`.

    turn_of: for rounds, the fighter as whose turn comes each is over. With no name, that is as a round opens.
    is_new: whether it was given in the holder's present turn, which does not count.
    """

    kind: str
    count: int = 1
    turns: int = 0
    rounds: int = 0
    turn_of: str = ""
    is_new: bool = False


class Fighter(engine.Fighter, kw_only=True):
    """Each rulebook has a subclass, with a field for each of its variables.

    ready_sheets: the ready characters that have been read so far, which is slow.
    waits: for each order with a cooldown, how many of the fighter's turns must end before it is open again.
    used: how often each order with a number of uses has been given.
    borrowed: for each note, the other fighters whose numbers it holds.
    """

    book: ClassVar[Book]
    ready_sheets: ClassVar[dict[str, engine.Sheet]]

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
        own = (name for name, held in self.has.items() if held.kind != STATUS)
        shared = (name for name, entry in self.book.entries.items() if entry.kind in self.book.open_to_all)
        return list(dict.fromkeys([*own, *shared]))

    def _statuses(self) -> dict[str, bool]:
        return {name: name in self.has for name, entry in self.book.entries.items() if entry.kind == STATUS}

    def _give_status(self, name: str, rounds: int, fight: Any) -> None:
        count = self.has[name].count if name in self.has else 1
        self.has[name] = Holding(STATUS, count, rounds=rounds and rounds + (not fight.in_round), turn_of=fight.acting)

    def _end_status(self, name: str) -> None:
        del self.has[name]


F = TypeVar("F", bound=Fighter)


class Fight(engine.Fight[F], kw_only=True):
    """`order` is the order of turns, if it is rolled only once."""

    in_round: bool = False
    in_turn: bool = False
    order: list[str] = []


class OwnWord(str):
    """A word from a fighter's sheet or notes, which is as secret as their numbers."""

    owner: str

    @staticmethod
    def of(owner: Fighter, word: str) -> "OwnWord":
        made = OwnWord(word)
        made.owner = owner.name
        return made


class Held(NamedTuple):
    """An entry as a value, with the fighter whose fields and count are meant."""

    holder: Fighter | None
    name: str


def fighter_class(book: Book) -> Any:
    kept = [each for each in book.variables.values() if each.role not in ("own", "list")]
    fields = [(each.key, type(_blank(each)), _blank(each)) for each in kept]
    return defstruct("Fighter", fields, bases=(Fighter,), namespace={"book": book, "ready_sheets": {}}, kw_only=True)


def fight_class(fighter: Any, settle: Callable[[Any, Any], None]) -> Any:
    fields: Any = [("fighters", list[fighter], [])]
    return defstruct("Fight", fields, bases=(Fight,), namespace={"settle": settle}, kw_only=True)


def _blank(variable: Variable) -> int | str:
    """A fighter, an entry or dice are kept as their name."""
    return BLANKS.get(variable.type, "")
