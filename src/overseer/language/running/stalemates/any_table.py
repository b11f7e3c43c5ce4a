"""A table at which every roll and every answer is possible."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from overseer import engine
from overseer.dice import Dice
from overseer.engine import Action, Roll, Sum, Table
from overseer.engine.table import Asks
from overseer.language.running.stalemates.unknowns import Fork


class AnyTable(Table):
    """Nobody gives an answer that is one of the `ways_out`.

    attacker: whose action is being played, if a choice is then a reaction to it.
    unguarded: those who could have given the first answer to it, and did not.
    """

    def __init__(self, fork: Fork, ways_out: Collection[str]) -> None:
        self._fork, self._ways_out = fork, ways_out
        self.attacker: engine.Fighter | None = None
        self.unguarded: set[str] = set()

    def _only_counts(self) -> bool:
        return True

    def throw(self, fighter: engine.Fighter, roll: Roll, dice: Dice) -> Sum:
        return self._fork.unknown(dice.lowest, dice.highest) + sum(roll.modifiers.values())

    def ask(self, fighter: engine.Fighter, options: Sequence[Action]) -> Action:
        staying = [option for option in options if option.verb.word not in self._ways_out] or options
        chosen = self._fork.pick(staying)
        if self.attacker and self.attacker.side != fighter.side and chosen.verb is not staying[0].verb:
            self.unguarded.add(fighter.name)
        return self.in_full(chosen, options)

    def choose_sealed(self, asks: Asks) -> dict[str, Action]:
        self.attacker = None
        return super().choose_sealed(asks)

    def in_full(self, option: Action, options: Sequence[Action]) -> Action:
        """With any amount, and any further targets."""
        others: list[str] = []
        while len(others) + 1 < option.most_targets:
            left = [name for name in option.other_targets(options) if name not in others]
            if not (another := self._fork.pick(["", *left])):
                break
            others.append(another)
        amount = self._fork.pick(range(option.amount, 0, -1)) if option.amount else 0
        return replace(option, amount=amount, others=tuple(others))
