"""What is kept of a fight: how it was set up, and one entry and one state for each post."""

from collections.abc import Collection, Mapping
from datetime import datetime
from enum import StrEnum
from hashlib import sha256
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from overseer.engine import Catalogue, RulesInForce
from overseer.engine.game import AnyGame
from overseer.engine.orders import Order, Phrase
from overseer.referee.record.board import Board
from overseer.referee.record.deal import Cut, Deal
from overseer.referee.record.inputs import Input
from overseer.referee.record.log import Line, Term
from overseer.referee.record.position import Position
from overseer.referee.record.reported import Reported
from overseer.shelf import game_of

MAX_DEADLINE_DAYS = 365

Seconds = Annotated[int, Meta(ge=0, le=MAX_DEADLINE_DAYS * 86_400)]

_NO_ORDERS_IN_FORMAT_1 = sha256(b"[]").hexdigest()


class DiceSource(StrEnum):
    OWN = "own"
    REPORTED = "reported"


class Clock(Struct, frozen=True, omit_defaults=True):
    """A fight's deadline, once the game master has changed it.

    allowed: for each answer, or 0 for no deadline.
    left: while it is paused, what was left for the open question, unless another has been asked since.
    """

    allowed: Seconds
    paused: bool = False
    left: Seconds | None = None


class Setup(Struct, frozen=True, omit_defaults=True):
    """Fixed when the fight is made, but for further editions. `deadline` is in seconds.

    secret: the root of the dice.
    editions: the text of each rulebook that the fight has been played by. With none, its game is an installed one.
    later_catalogues: each that has taken the place of the first.
    """

    uuid: str
    game: str
    dice: DiceSource
    deadline: Annotated[int, Meta(gt=0, le=MAX_DEADLINE_DAYS * 86_400)] | None
    rulings: dict[str, str]
    catalogue: Catalogue
    secret: bytes = b""
    editions: tuple[str, ...] = ()
    later_catalogues: tuple[Catalogue, ...] = ()

    @staticmethod
    def of(
        uuid: str, game: AnyGame, rules: RulesInForce, dice: DiceSource, deadline: int | None, secret: bytes
    ) -> "Setup":
        editions = () if game._source is None else (game._source,)
        return Setup(uuid, game.id, dice, deadline, rules.rulings, rules.catalogue, secret, editions)

    def game_at(self, entry: "BareEntry | None" = None) -> AnyGame:
        """The game as an entry leaves it or, with none, as the fight opens."""
        return game_of(self.game, self.source_at(entry))

    def source_at(self, entry: "BareEntry | None") -> str | None:
        return self.editions[entry.edition if entry else 0] if self.editions else None

    @property
    def catalogues(self) -> tuple[Catalogue, ...]:
        return self.catalogue, *self.later_catalogues

    def catalogue_at(self, entry: "BareEntry | None") -> Catalogue:
        return self.catalogues[entry.catalogue if entry else 0]

    def clock_at(self, entry: "BareEntry | None") -> Clock:
        return (entry and entry.clock) or Clock(self.deadline or 0)


class Seat(Struct, omit_defaults=True):
    """What the referee keeps for one fighter.

    later: orders ahead that were left while the fighter was being asked, and are for the time after that.
    waived: the verbs of questions that did not arise.
    offered: the fighter's options in the sealed question that is open.
    secret: whether what is held or suggested may be a sealed choice.
    story: what came with such a choice, to be told when it is opened.
    """

    player: str
    npc: bool = False
    tactic: str = ""
    orders: list[Order] = []
    held: list[Phrase] = []
    held_rolls: list[Reported] = []
    waived: list[str] = []
    offered: list[str] = []
    secret: bool = False
    story: list[Term] = []
    later: list[Order] = []

    @property
    def all_orders(self) -> list[Order]:
        return self.orders + self.later

    def stop_waiting(self) -> None:
        self.orders, self.later = self.all_orders, []


class State(Struct):
    """All that is needed to play the next post.

    hidden: fighters whose numbers players may not see, in any entry.
    hidden_before: for a name that has passed from a hidden fighter to a newcomer, the entry in which it did.
    numbered: the highest number yet given to each name, as in Rat 3.
    last_standing: the entry that an undo would void, or 0 if only the opening stands.
    suggested: the tidy order that a fighter's post seemed to mean, until it is confirmed or the fight moves on.
    undos: how many there have been, so that a secret move which was left to chance is drawn afresh after one.
    """

    position: Position
    deal: Deal
    seats: dict[str, Seat]
    hidden: list[str]
    numbered: dict[str, int]
    last_standing: int = 0
    last_roll: int | None = None
    suggested: dict[str, str] = {}
    hidden_before: dict[str, int] = {}
    undos: int = 0

    def is_secret(self, name: str) -> bool:
        return name in self.seats and self.seats[name].secret

    def unseen_by(self, name: str, sides: Mapping[str, int]) -> list[str]:
        """The hidden fighters whose numbers this one must not act on: all but the allies who share its player."""

        def is_known(other: str) -> bool:
            own, theirs = self.seats[name], self.seats[other]
            return sides[other] == sides[name] and ((own.npc and theirs.npc) or own.player == theirs.player)

        return [each for each in self.hidden if each in sides and not is_known(each)]

    def keep_only(self, fighters: Collection[str]) -> None:
        """Unseat everyone else, and forget the orders that name them."""
        gone = self.seats.keys() - set(fighters)
        self.seats = {name: self.seats[name] for name in fighters}
        for seat in self.seats.values():
            seat.held = [phrase for phrase in seat.held if gone.isdisjoint(phrase.named)]
            seat.orders = [order for order in seat.orders if gone.isdisjoint(order.phrase.named)]
            seat.later = [order for order in seat.later if gone.isdisjoint(order.phrase.named)]

    def seat(self, name: str, seat: Seat, *, hidden: bool) -> None:
        """The name may have been a hidden fighter's, whose coming was undone."""
        self.seats[name] = seat
        self.hidden = [each for each in self.hidden if each != name]
        if hidden:
            self.hidden.append(name)


class BareEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entry without its board, which is large and seldom changes much. docs/format.md describes the fields."""

    number: int
    kind: Literal["opening", "post", "join", "nudge", "undo", "restart", "revision", "deadline"]
    at: datetime
    rules_version: int
    edition: int = 0
    catalogue: int = 0
    speaker: str = ""
    key: str = ""
    text: str = ""
    orders: str = ""
    inputs: tuple[Input, ...] = ()
    log: tuple[Line, ...] = ()
    anchors: tuple[str, ...] = ()
    cuts: tuple[Cut, ...] = ()
    voids: int = 0
    fresh_dice: bool = False
    due: datetime | None = None
    clock: Clock | None = None

    @property
    def has_orders(self) -> bool:
        """Format 1 kept a digest of a post's orders, even if there were none."""
        return self.orders not in ("", _NO_ORDERS_IN_FORMAT_1)

    def overdue(self, now: datetime) -> bool:
        return self.due is not None and self.due <= now

    def bare(self) -> "BareEntry":
        return BareEntry(**self._fields())

    def with_board(self, board: Board) -> "LogEntry":
        return LogEntry(**self._fields(), board=board)

    def _fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in BareEntry.__struct_fields__}


class LogEntry(BareEntry, frozen=True, kw_only=True, omit_defaults=True):
    """One row of the log. The opening is entry 0."""

    board: Board


class Row(Struct, frozen=True):
    entry: LogEntry
    state: State
