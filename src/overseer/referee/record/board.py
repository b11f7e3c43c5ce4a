"""The score sheet and the open question, kept with each entry so that showing a fight needs no replay."""

from typing import Literal

from msgspec import Struct

from overseer.engine import Status
from overseer.engine.fight import Outcome
from overseer.engine.orders import Phrase
from overseer.engine.question import Asked
from overseer.engine.sums import NO_PURPOSE
from overseer.referee.record.log import Line
from overseer.text.phrasing import listed

GM = "GM"

Stakes = dict[str, int | float]
"""The chance of each result by name, and the mean of `damage` and `damage_taken`. An `int` is certain."""


def for_what(purpose: str) -> str:
    """What to say after a roll."""
    return "" if purpose == NO_PURPOSE else f" for {purpose}"


class Score(Struct, frozen=True, omit_defaults=True):
    """One fighter's line. In a view that may not see the fighter's numbers, each is None."""

    name: str
    side: int
    status: Status
    hp: int | None
    max_hp: int | None
    health: str
    numbers: dict[str, int | bool | None]
    marks: tuple[str, ...]
    effects: tuple[str, ...]
    figures: tuple[str, ...] = ()

    @property
    def notes(self) -> list[str]:
        """The marks and the figures. A figure stands in for a mark that it starts with."""
        figures = [f"{figure} ".replace(",", " ") for figure in self.figures]
        unfigured = (mark for mark in self.marks if not any(figure.startswith(f"{mark} ") for figure in figures))
        return [*unfigured, *self.figures]


class Leeway(Struct, frozen=True, omit_defaults=True):
    """What an option leaves to the chooser: an amount up to `most`, and up to `more` targets from among `others`.

    It is `shown` in a list of options, and a form makes the order from its `phrase`.
    """

    shown: str
    phrase: Phrase
    most: int = 0
    more: int = 0
    others: tuple[str, ...] = ()


FactKind = Literal["loss", "roll", "mark", "reach", "harm", "change", "note"]


class Fact(Struct, frozen=True, array_like=True):
    """Something that comes of an option. A `loss` is the chooser's own, and its `words` say only how much of what.

    An option with a `reach` falls on several, and its facts give the harm to each.
    """

    kind: FactKind
    words: str


class Move(Struct, frozen=True, omit_defaults=True):
    """The options that differ only in their target, amount or manner, or else a move that is `barred`, and why.

    ways: what comes of each option, by the words that follow the move's name in it.
    repeats: the ways that come to just the same as an earlier one, as with a spell on a whole side.
    leads_on: whether the chooser then has yet to act, so that its stakes are those of whatever `plain` does next.
    """

    verb: str
    thing: str = ""
    ways: dict[str, tuple[Fact, ...]] = {}
    leads_on: bool = False
    barred: str = ""
    repeats: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.verb} {self.thing}".strip()

    def option(self, way: str) -> str:
        return f"{self.name} {way}".strip()


class Awaited(Struct, frozen=True, omit_defaults=True):
    """An open question. If the fighter is hidden, so are the options `from_sheet`, which name its powers and
    gear, the `moves`, the `sum` of a roll with its modifiers, and dice that are not `common` to everyone.

    `purpose` is what a roll is for, or else the question that is put to the game master. `each_die` is
    whether a roll's total will not do.
    """

    fighter: str
    kind: Literal["choice", "roll"]
    options: tuple[str, ...] = ()
    from_sheet: tuple[str, ...] = ()
    stakes: dict[str, Stakes] = {}
    dice: str | None = None
    sum: str | None = None
    purpose: str = ""
    common: bool = False
    asked: Asked = Asked.ALONE
    leeway: dict[str, Leeway] = {}
    each_die: bool = False
    moves: tuple[Move, ...] = ()

    @property
    def roll(self) -> str:
        """What follows the word "roll" in asking for one."""
        dice, faces = f" {self.dice}" if self.dice else "", ", and give the face of each die"
        return dice + for_what(self.purpose) + (faces if self.each_die else "")

    def shown(self, option: str) -> str:
        return self.leeway[option].shown if option in self.leeway else option


class Board(Struct, frozen=True, omit_defaults=True):
    """`columns` gives the heading of each number that the score sheet shows, and `health` that of hit points.

    Those who have `chosen` in secret are not waited for, and may yet choose otherwise.
    """

    round: int
    gathering: bool
    outcome: Outcome | None
    rulings: dict[str, str]
    columns: dict[str, str]
    scores: tuple[Score, ...]
    turn_so_far: tuple[Line, ...]
    waiting: tuple[Awaited, ...]
    warnings: tuple[str, ...]
    chosen: tuple[Awaited, ...] = ()
    health: str = "HP"

    @property
    def awaited(self) -> list[str]:
        return [each.fighter for each in self.waiting]

    @property
    def open_questions(self) -> tuple[Awaited, ...]:
        return self.waiting + self.chosen

    def leeway_in(self, fighter: str, option: str) -> Leeway | None:
        return next((it.leeway.get(option) for it in self.open_questions if it.fighter == fighter), None)

    @property
    def whom(self) -> str:
        """Those who are waited for, in words."""
        return listed(self.awaited, "or" if any(each.asked is Asked.FIRST for each in self.waiting) else "and")
