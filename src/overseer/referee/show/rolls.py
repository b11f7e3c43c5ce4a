"""The dice that an option has its chooser throw, for when its stakes would give a hidden fighter's numbers away."""

from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from overseer.dice import Dice
from overseer.engine import Action, Fight, Fighter, Roll, Sum, Table
from overseer.engine.game import AnyGame, stored
from overseer.engine.interruptions import Waiting
from overseer.referee.play.replay import Replay
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.record.board import Fact, for_what
from overseer.referee.record.inputs import Input
from overseer.refusal import Refusal

MOST_ROLLS = 3
MAX_STEPS = 20


def own_rolls(play: TurnLoop, script: Sequence[Input], chooser: str, hidden: Collection[str]) -> tuple[Fact, ...]:
    """The `script` ends with the option. From there on, the hidden have the chooser's numbers for their own."""
    game, position, table = play.game, play.position, _Lucky(chooser)
    with suppress(Waiting, Refusal):
        _WithStandIns(game, game.load(position.state), deque(script), position.told, table, hidden).play()
    return tuple(dict.fromkeys(table.rolls))[:MOST_ROLLS]


class _Lucky(Table):
    """Everything goes the chooser's way, so that a roll to hit leads on to the roll for damage."""

    def __init__(self, chooser: str) -> None:
        self.chooser = chooser
        self.rolls: list[Fact] = []
        self._steps = 0

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        self._step()
        if fighter.name != self.chooser:
            return roll.showing(fighter.name, [min(dice.faces)] * dice.count)
        self.rolls.append(Fact("roll", f"rolls {roll}{for_what(roll.purpose)}"))
        return roll.showing(fighter.name, [max(dice.faces) - dice.explode] * dice.count)

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        self._step()
        if fighter.name == self.chooser:
            raise Waiting
        return options[-1]

    def _step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise Waiting


class _WithStandIns(Replay):
    def __init__(
        self, game: AnyGame, fight: Fight[Any], script: deque[Input], told: int, then: _Lucky, hidden: Collection[str]
    ) -> None:
        super().__init__(game, fight, script, told, then)
        self._model, self._hidden = then.chooser, set(hidden) - {then.chooser}

    def _noted(self, name: str, action: Action) -> Action:
        if not self.script:
            for fighter in (each for each in self.fight.fighters if each.name in self._hidden):
                model = self.game.load(stored(self.fight))[self._model]
                for field in set(model.__struct_fields__) - {"name", "side", "status"}:
                    setattr(fighter, field, getattr(model, field))
            self._hidden.clear()
        return super()._noted(name, action)
