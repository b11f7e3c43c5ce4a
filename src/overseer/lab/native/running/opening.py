"""One trial as it is handed over: who sits where, and what has been said, thrown and edited in its open step."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from overseer.dice import Dice
from overseer.engine import Action, Fighter, Roll, Sum, Table
from overseer.engine.game import stored
from overseer.engine.interruptions import Waiting
from overseer.lab.native.running.cells import seats_in
from overseer.lab.trial import Trial
from overseer.language.running.state import Fight
from overseer.referee.play.replay import Replay
from overseer.referee.record.inputs import Edit, Input


class Opening:
    """The open step began with the fight `before`, and its script leads to the fight `paused`.

    edited: the fight after each of the script's edits.
    names: of everyone who has been seated by then.
    """

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.before = self.paused = cast("Fight[Any]", trial.fight())
        self.edited: list[Fight[Any]] = []
        if trial.script:
            self.paused = trial.game.load(stored(self.before))
            with suppress(Waiting):
                _Rehearsal(self).play()
        self.names = [fighter.name for fighter in self.paused.fighters]
        self.seat_of = seats_in(self.paused)

    @property
    def fights(self) -> list[Fight[Any]]:
        return [self.before, *self.edited, self.paused] if self.trial.script else [self.paused]


class _Unanswered(Table):
    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        raise Waiting

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        raise Waiting


class _Rehearsal(Replay):
    """Plays the open step as far as its script goes, and keeps a copy of the fight after each edit."""

    def __init__(self, opening: Opening) -> None:
        super().__init__(opening.trial.game, opening.paused, deque[Input](opening.trial.script), 0, _Unanswered())
        self._copies = opening.edited

    def edit(self) -> bool:
        if not (self.script and isinstance(self.script[0], Edit)):
            return False
        try:
            return super().edit()
        finally:
            self._copies.append(self.game.load(stored(self.fight)))
