"""Everything that enters a fight from outside its rules: answers, and edits made while it is paused."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from overseer.dice import Dice
from overseer.engine import (
    Action,
    Catalogue,
    Condition,
    Event,
    Fight,
    Fighter,
    Form,
    Health,
    Roll,
    Secret,
    Sheet,
    Status,
    StatusChanged,
    Table,
    affect,
    settle,
)
from overseer.engine.fight import Outcome, Phase
from overseer.engine.fighter import EachRound
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import TurnAbandoned
from overseer.engine.lingering import put_on, take_off
from overseer.referee.record.log import Term, mentioning
from overseer.refusal import Refusal
from overseer.text.phrasing import as_text, counted, listed


class Edited(Event):
    __kind__ = "Edited"
    wording = "The game master {what}{figure}{reason}."
    what: str
    figure: Secret
    reason: Term


class GameMasterRolled(Event):
    __kind__ = "GameMasterRolled"
    wording = "The game master rolls {roll}{for_all}."
    roll: Secret
    for_all: str


class Joined(Event):
    __kind__ = "Joined"
    wording = "{fighter} joins side {side}."
    fighter: str
    side: int


class HealthChanged(Event):
    __kind__ = "HealthChanged"
    wording = "{fighter}: {health}."
    fighter: str
    health: Health


class _Input(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="input", tag=str.lower):
    fighter: str = ""


class Chosen(_Input, frozen=True):
    """`amount` and `others` are in the phrase too."""

    phrase: str
    amount: int = 0
    others: tuple[str, ...] = ()

    @staticmethod
    def of(fighter: str, action: Action) -> "Chosen":
        return Chosen(str(action), action.amount, action.others, fighter=fighter)

    def among(self, options: Sequence[Action]) -> Action | None:
        for option in options:
            if self.phrase.startswith(option.verb.word):
                action = option.taken(options, self.amount, self.others)
                if action and str(action) == self.phrase:
                    return action
        return None


class Answered(_Input, frozen=True):
    """The game master's answer to a question that the rules put."""

    answer: str


class Thrown(_Input, frozen=True):
    """`faces` may hold just the total of a reported roll. Our own rolls have their `link` of the chain."""

    dice: str
    faces: tuple[int, ...]
    number: int = 0
    link: str = ""


class Withheld(_Input, frozen=True):
    """Stands in a view for an input that holds a hidden number. A roll keeps its link."""

    number: int = 0
    link: str = ""


class Edit(_Input, frozen=True, kw_only=True):
    because: str = ""

    @property
    def concerns(self) -> tuple[str, ...]:
        return (self.fighter,)

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        raise NotImplementedError

    def tell(self, table: Table, fight: Fight[Any], what: str, figure: str = "") -> None:
        reason = mentioning(self.because and f", because {self.because}", [each.name for each in fight.fighters], "")
        table.say(
            Edited(what, Secret(self.fighter, figure, ""), replace(reason, about=(*self.concerns, *reason.about)))
        )


class Origin(Struct, frozen=True):
    """The stored character whom a fighter is, their condition, and any catalogue entries of their own.

    `character` is empty for a fighter who brings entries, and has nobody to carry wounds back to.
    """

    character: str
    condition: Condition
    catalogue: Catalogue


class AsRead(Struct, frozen=True, omit_defaults=True):
    """What the reader took from a sheet's text, kept because a later reader may take something else."""

    numbers: dict[str, int] = {}
    texts: dict[str, str] = {}
    lists: dict[str, list[str]] = {}
    flags: dict[str, bool] = {}
    notes: list[str] = []
    condition: dict[str, int] = {}

    @staticmethod
    def of(sheet: Sheet) -> "AsRead":
        return deepcopy(AsRead(sheet.numbers, sheet.texts, sheet.lists, sheet.flags, sheet.notes, sheet.condition))

    def sheet(self, form: Form) -> Sheet:
        return Sheet(form, **deepcopy(asdict(self)))


class Reread(_Input, frozen=True):
    """A fighter's sheet, as it was taken under the rulebook `before` a revision and the one `after` it."""

    before: AsRead
    after: AsRead


class Join(Edit, frozen=True):
    side: int
    sheet: str
    state: msgspec.Raw
    title: str
    origin: Origin | None = None
    as_read: AsRead | None = None

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        fighter = game.load_fighter(self.state)
        fighter.name, fighter.side = self.fighter, self.side
        fight.fighters.append(fighter)
        if fight.phase is not Phase.GATHERING:
            table.say(Joined(self.fighter, self.side))


class Refit(Edit, frozen=True):
    """Something has come onto the fighter's sheet or off it. The states are what it makes, `before` and `after`."""

    before: msgspec.Raw
    after: msgspec.Raw
    change: str

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        self.tell(table, fight, f"changes what {self.fighter} carries", f": {self.change}")
        fight[self.fighter]._refit(game.load_fighter(self.before), game.load_fighter(self.after), fight)


class Surprise(Edit, frozen=True):
    """Everyone who is not on this side loses their turns of the first round."""

    side: int

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        if all(fighter.side != self.side for fighter in fight.fighters):
            raise Refusal(f"Nobody is on side {self.side}, so it can surprise nobody.")
        self.tell(table, fight, f"gives side {self.side} a surprise round")
        for fighter in fight.fighters:
            if fighter.side != self.side:
                fighter.skips += fighter._turns_in_first_round(fight)


class Set(Edit, frozen=True):
    field: str
    value: int | bool

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        fighter = fight[self.fighter]
        before = getattr(fighter, self.field)
        setattr(fighter, self.field, self.value)
        if self.field == "max_hp":
            fighter.hp = min(fighter.hp, fighter.max_hp)
        else:
            fighter.max_hp = max(fighter.max_hp, fighter.hp)
        change = f" from {as_text(before)} to {as_text(self.value)}"
        self.tell(table, fight, f"sets {self.fighter}'s {game.called(self.field)}", change)
        settle(table, fight, fighter)


class _OnSeveral(Edit, frozen=True, kw_only=True):
    """It is for the `others` too, all at once."""

    others: tuple[str, ...] = ()

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.fighter, *self.others

    def fighters(self, fight: Fight[Any]) -> list[Fighter]:
        return [each for each in fight.fighters if each.name in self.concerns]

    def names(self, fight: Fight[Any]) -> str:
        return listed(each.name for each in self.fighters(fight))


class _HealthChange(_OnSeveral, frozen=True):
    """With a `roll`, the amount is what is added to it."""

    amount: int
    roll: Thrown | None = None

    def change(self, table: Table, game: AnyGame, fight: Fight[Any], does: str, sign: int) -> None:
        total = self.amount
        if thrown := self.roll:
            roll = Roll("", Dice.read(thrown.dice), **{"": self.amount})
            rolled = roll.showing(thrown.fighter, thrown.faces, reported=not thrown.link).floored()
            table.say(
                GameMasterRolled(Secret(self.fighter, rolled, "in secret"), ", once for all" if self.others else "")
            )
            total = rolled.total
        self.tell(table, fight, f"{does} {self.names(fight)}", f" for {total}")
        before = [(fighter, fighter.status) for fighter in self.fighters(fight)]
        for fighter, _ in before:
            fighter.hp = min(fighter.hp + sign * total, fighter.max_hp)
        for fighter, status in before:
            fight.settle(fighter)
            table.say(HealthChanged(fighter.name, Health.of(fighter, game.health, settled=True)))
            if fighter.status is not status:
                table.say(StatusChanged.of(fighter))


class Damage(_HealthChange, frozen=True):
    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        self.change(table, game, fight, "damages", -1)


class Heal(_HealthChange, frozen=True):
    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        for fighter in self.fighters(fight):
            check_can_be_healed(game, fighter)
        self.change(table, game, fight, "heals", 1)


class Give(_OnSeveral, frozen=True):
    """A status of the game's own, if it has one of that name. With no `rounds` it lasts until it is cured."""

    name: str
    rounds: int | None = None
    each_round: EachRound | None = None

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        toll, time = self.each_round, f" for {counted(self.rounds, 'round')}" if self.rounds else " until it is removed"
        figure = f": {toll}{time}" if toll else time
        self.tell(table, fight, f"puts {self.name or 'an effect'} on {self.names(fight)}", figure)
        for fighter in self.fighters(fight):
            if self.name in fighter._statuses():
                fighter._give_status(self.name, self.rounds or 0, fight)
            else:
                put_on(fight, fighter, self.name, self.rounds, toll)
            settle(table, fight, fighter)


class Cure(_OnSeveral, frozen=True):
    name: str

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        self.tell(table, fight, f"ends {self.name} on {self.names(fight)}")
        for fighter in self.fighters(fight):
            if fighter._statuses().get(self.name):
                fighter._end_status(self.name)
            take_off(fighter, self.name)
            settle(table, fight, fighter)


class Affect(Edit, frozen=True):
    stat: str
    change: int
    rounds: int

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        figure = f": {self.change:+} {self.stat.replace('_', ' ')} for {counted(self.rounds, 'round')}"
        self.tell(table, fight, f"puts an effect on {self.fighter}", figure)
        affect(table, fight, fight[self.fighter], self.stat, self.change, self.rounds)


class Skip(Edit, frozen=True):
    now: bool = False

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        self.tell(table, fight, f"skips {self.fighter}'s {'' if self.now else 'next '}turn")
        if self.now:
            raise TurnAbandoned
        fight[self.fighter].skips += 1


class Leave(Edit, frozen=True):
    status: Literal["conceded", "removed"]

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        fighter = fight[self.fighter]
        if fighter.status is Status.REMOVED:
            raise Refusal(f"{self.fighter} has already been removed.")
        fighter.status = Status(self.status)
        fight.settle(fighter)
        if fighter.status is Status.REMOVED:
            self.tell(table, fight, f"removes {self.fighter}")
        else:
            table.say(StatusChanged.of(fighter))


class Move(Edit, frozen=True):
    side: int

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        fighter = fight[self.fighter]
        fighter.side = self.side
        self.tell(table, fight, f"moves {self.fighter} to side {self.side}")
        settle(table, fight, fighter)


class Rule(Edit, frozen=True):
    key: str
    value: str

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        fight.rulings[self.key] = self.value
        self.tell(table, fight, f"rules {self.key}={self.value}")
        for fighter in fight.fighters:
            settle(table, fight, fighter)


class Continue(Edit, frozen=True):
    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        if fight.phase is Phase.PLAYING and not fight.verdict:
            raise Refusal("The game master has not stopped this fight, so there is nothing to continue.")
        if fight.phase is not Phase.GATHERING:
            self.tell(table, fight, "lets the fight go on")
        elif len({fighter.side for fighter in fight.standing()}) < 2:
            raise Refusal("The fight cannot begin until there is someone on each side.")
        fight.phase, fight.verdict = Phase.PLAYING, None


class End(Edit, frozen=True):
    side: int | None = None

    def apply(self, table: Table, game: AnyGame, fight: Fight[Any]) -> None:
        fight.verdict = Outcome("win", self.side) if self.side else Outcome("draw")
        self.tell(table, fight, f"ends the fight as {f'a win for side {self.side}' if self.side else 'a draw'}")


def check_can_be_healed(game: AnyGame, fighter: Fighter) -> None:
    if fighter.status is Status.DEAD:
        raise Refusal(f"{fighter.name} is dead, and cannot be healed. To overrule that, set their {game.called('hp')}.")


Input = (
    Chosen
    | Answered
    | Thrown
    | Withheld
    | Reread
    | Join
    | Refit
    | Surprise
    | Set
    | Damage
    | Heal
    | Give
    | Cure
    | Affect
    | Skip
    | Leave
    | Move
    | Rule
    | Continue
    | End
)


def throws_in(inputs: Iterable[Input]) -> Iterator[Thrown]:
    """The rules' throws and the game master's, in order."""
    return (made for made in rolls_and_stand_ins(inputs) if isinstance(made, Thrown))


def rolls_and_stand_ins(inputs: Iterable[Input]) -> Iterator[Thrown | Withheld]:
    for made in inputs:
        if isinstance(made, Thrown | Withheld):
            yield made
        elif isinstance(made, Damage | Heal) and made.roll:
            yield made.roll
