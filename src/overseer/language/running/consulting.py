"""Asking a rulebook's named rules from Python, so that a game's own sheets keep no second copy of any rule."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from overseer import engine
from overseer.dice import Dice
from overseer.engine import Action, Refusal, Roll, Status, Sum, Table
from overseer.language.running.groups import members
from overseer.language.running.numbers import as_sum, total
from overseer.language.running.state import Fight, Fighter, Held


class Unanswered(Refusal):
    """The rulebook has been changed so that it has no such answer."""


class _Blank(Table):
    """Every throw comes to 0, and is noted."""

    def __init__(self, *, only_counts: bool = False) -> None:
        self.thrown: list[tuple[Roll, Sum]] = []
        self.only_counts = only_counts

    def _only_counts(self) -> bool:
        return self.only_counts

    def roll(
        self, fighter: engine.Fighter, roll: Roll | Callable[[], Roll], against: engine.Fighter | None = None
    ) -> Sum:
        made = roll() if callable(roll) else roll
        self.thrown.append((made, Sum(fighter.name, **made.modifiers)))
        return self.thrown[-1][1]

    def throw(self, fighter: engine.Fighter, roll: Roll, dice: Dice) -> Sum:
        raise AssertionError

    def ask(self, fighter: engine.Fighter, options: Sequence[Action]) -> Action:
        raise Unanswered("A rule that a sheet rests on cannot put a choice to anyone.")


class Consultation:
    """What the rules say of one fighter, as a fight stands. One who has fallen is asked as if they stood."""

    def __init__(self, fight: Fight[Any], fighter: Fighter) -> None:
        self.fight = fight
        self.fighter: Any = fighter if fighter.standing else replace(fighter, status=Status.STANDING)

    @staticmethod
    def alone(fighter: Fighter, rulings: dict[str, str] | None = None) -> "Consultation":
        return Consultation(fighter.rules.fight_of(fighter, rulings), fighter)

    def held(self, kind: str) -> list[Held]:
        return members(self.fight, kind, self.fighter)

    def value(self, title: str, *given: object) -> Any:
        return self._answer(_Blank(only_counts=True), title, given)

    def number(self, title: str, *given: object) -> int:
        return total(self.value(title, *given))

    def sum(self, title: str, *given: object) -> Sum:
        """A number with its working, before any effect on it."""
        return as_sum(self._answer(_Blank(), title, given))

    def named(self, key: str) -> int:
        """A stat or a number as the rules see it now."""
        with self.fighter.rules.scene(self.fight, _Blank(only_counts=True)) as scene:
            return total(scene.formula(scene.book.named[key], self.fighter))

    def roll(self, title: str, *given: object) -> Roll:
        """The dice that a rule throws, and what it adds to them."""
        table = _Blank()
        whole = as_sum(self._answer(table, title, given))
        with_dice = [(roll, thrown) for roll, thrown in table.thrown if roll.dice]
        if with_dice[1:] or not all(whole.holds(thrown) for _, thrown in with_dice):
            raise Unanswered(f"{title} is more than one throw and what is added to it.")
        modifiers: dict[str, int] = {}
        for label, value in whole.terms:
            modifiers[label] = modifiers.get(label, 0) + value
        purpose = table.thrown[0][0].purpose if table.thrown else title
        return Roll(purpose, with_dice[0][0].dice if with_dice else None, **modifiers)

    def _answer(self, table: Table, title: str, given: Sequence[object]) -> Any:
        book = self.fighter.book
        procedure, parameters = book.consulted.get(title, (0, None))
        if parameters != len(given):
            raise Unanswered(f"The game's sheets ask for {title}, which this rulebook lacks. Keep it as it was named.")
        with self.fighter.rules.scene(self.fight, table) as scene:
            return scene.translator.procedure(procedure)(scene, scene.frame(self.fighter, None, *given))
