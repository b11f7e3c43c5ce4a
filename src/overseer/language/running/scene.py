"""One step of a fight in play: the table, what has yet to be told, and how much work has been done."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from msgspec.structs import astuple

from overseer.engine import Event, Secret, Sum, Table, Verb
from overseer.language.book import Book
from overseer.language.limits import MAX_STEPS
from overseer.language.running.numbers import Number, PastALimit
from overseer.language.running.rolls import Rolls
from overseer.language.running.state import Fight, Fighter
from overseer.language.tree import Body, Value

Frame = list[Any]
Answered = tuple[Any] | None
"""What some lines come to: None if they ran to their end, or else the answer with which they stopped."""


class Scene(ABC):
    """`Interpreter` supplies the abstract methods, through which everything else runs the rulebook's lines.

    is_trusted: whether the rulebook is an installed one. Its work then has no limit, and its lines name everyone
        whose numbers bear on them.
    together: whether things are happening at once, so that nobody falls until they all have.
    reactions: how many events of damage are being run, one within another.
    falling: those whose events of falling are being run.
    is_muted: whether changes go untold, as under `quietly`.
    has_told: whether anything has been told of the action in play, beyond its rolls, choices and costs.
    looked_at: the fighters whose numbers have been read.
    winners: the sides that have been said to win.
    """

    def __init__(
        self, book: Book, verbs: Mapping[str, Verb], table: Table, fight: Fight[Any], *, is_trusted: bool
    ) -> None:
        self.book, self.verbs, self.table, self.fight = book, verbs, table, fight
        self.is_trusted = is_trusted
        self.line = self.steps = self.reactions = 0
        self.together = self.is_muted = self.has_told = False
        self.falling: set[str] = set()
        self.winners: set[int] = set()
        self.rolls = Rolls()
        self.looked_at: set[str] = set()
        self._is_quiet = False

    @abstractmethod
    def value(self, node: Value, frame: Frame) -> Any: ...

    @abstractmethod
    def run(self, body: Body, frame: Frame) -> Answered: ...

    @abstractmethod
    def change_health(self, fighter: Fighter, change: Number) -> None: ...

    @abstractmethod
    def update_status(self, fighter: Fighter) -> None: ...

    @property
    def is_quiet(self) -> bool:
        """Whether the table only counts outcomes. Numbers then go without their working, which is most of the work."""
        self._is_quiet = self._is_quiet or self.table._only_counts()
        return self._is_quiet

    def frame(self, *first: object) -> Frame:
        return [*first, *[None] * self.book.slots]

    def formula(self, node: Value, fighter: Fighter | None) -> Any:
        return self.value(node, self.frame(fighter, None))

    def is_turn_of(self, fighter: Fighter) -> bool:
        """In a game with no turns, a round counts as everyone's."""
        return (self.fight.in_turn and self.fight.acting == fighter.name) or not self.book.has_turns

    def work(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS and not self.is_trusted:
            most = MAX_STEPS * max(len(self.fight.fighters) // 4, 1)
            if self.steps > most:
                raise PastALimit(f"takes one turn past the limit of {most:,} steps")

    def tell(self, event: Event) -> None:
        """Rolls that have not been told go first, unless this event shows them itself."""
        if self.rolls.untold:
            fields = (field.text if isinstance(field, Secret) else field for field in astuple(event))
            self.rolls.forget(field for field in fields if isinstance(field, Sum))
            self.tell_rolls(quiet_ones_too=False)
        self.work(20)
        self.table.say(event)
        self.has_told = True

    def tell_of_change(self, event: Event) -> None:
        if not self.is_muted:
            self.tell(event)

    def tell_rolls(self, *, quiet_ones_too: bool = True) -> None:
        for event in self.rolls.told(quiet_ones_too=quiet_ones_too):
            self.table.say(event)
