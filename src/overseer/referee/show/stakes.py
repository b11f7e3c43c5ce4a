"""What rides on each option: exact chances, from walking the rest of the turn under the real rules."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from msgspec.structs import astuple

from overseer.engine import Action, Fight, Fighter, Status
from overseer.engine.actions import on_show
from overseer.engine.game import AnyGame
from overseer.engine.orders import decide
from overseer.engine.question import Question
from overseer.engine.walk import TooManyBranches, Walker, walk
from overseer.referee.play.replay import Replay
from overseer.referee.play.turn_loop import MAX_STEPS, TurnLoop
from overseer.referee.record.board import Stakes
from overseer.referee.record.inputs import Chosen, Input
from overseer.refusal import Refusal

MAX_BRANCHES = 300
MAX_BRANCHES_IN_ALL = 1_200
MAX_WORK = 6_000  # Branches times fighters, since each branch copies everyone.

_FALLEN = (Status.DOWN, Status.DEAD)


class _TouchesHidden(Exception):
    """The option involves a hidden fighter, whose numbers its stakes would give away."""


class Weighing:
    """The stakes of one board's questions, within one budget of branches and of the rules' own steps."""

    def __init__(self, play: TurnLoop, hidden: Collection[str]) -> None:
        self.play, self.hidden = play, hidden
        self._branches = min(MAX_BRANCHES_IN_ALL, MAX_WORK // len(play.fight.fighters))
        self._steps = MAX_STEPS
        self._listed: dict[int, Sequence[Action]] = {}

    def stakes(self, question: Question) -> dict[str, Stakes]:
        """Stakes by option. Later questions in the turn are answered by `plain`, never by private orders.

        A sealed choice has none, since they rest on the others. Nor has a free action, which would only show
        those of whatever `plain` does after it.
        """
        options = [option for option in on_show(question.options) if not (question.sealed or option.verb.free)]
        return {str(option): stakes for option in options if (stakes := self._of(question.fighter, option))}

    def _of(self, chooser: str, option: Action) -> Stakes:
        limit = min(MAX_BRANCHES, self._branches)
        script = [*self.play.position.inputs, Chosen.of(chooser, option)]
        try:
            branches = walk(partial(self._branch, chooser, option, script), limit)
        except _TouchesHidden:
            return {}
        except (TooManyBranches, Refusal):
            self._branches -= limit
            return {}
        self._branches -= len(branches)
        means = {name: _mean([(chance, results[name]) for chance, results in branches]) for name in branches[0][1]}
        return {name: mean for name, mean in means.items() if mean or name == option.verb.stake}

    def _branch(self, chooser: str, option: Action, script: Sequence[Input], walker: Walker) -> dict[str, int]:
        if self._steps <= 0:
            raise TooManyBranches
        game, position = self.play.game, self.play.position
        fight = game.load(position.state)

        def answer(fighter: Fighter, options: Sequence[Action]) -> Action:
            if self.hidden:
                walker.involved.update(option.target for option in on_show(options))
            return decide(game.tactic["plain"], fight, fighter, options)

        walker.answer = answer
        replay = Replay(game, fight, deque(script), position.told, walker)
        replay.listed = self._listed
        replay.play()
        self._steps -= replay.steps
        if self.hidden and not {chooser, option.target, *_touched(walker)}.isdisjoint(self.hidden):
            raise _TouchesHidden
        stake = option.verb.stake
        harm = _harm(game, self.play.fight, fight, chooser)
        if not stake:
            return harm
        return {stake: chooser in [astuple(event)[0] for event in walker.events if event.stake == stake]} | harm


def _touched(walker: Walker) -> set[str]:
    """Every name that came up on a branch, among other words."""
    return walker.involved | {value for event in walker.events for value in astuple(event) if isinstance(value, str)}


def _mean(outcomes: Sequence[tuple[float, int]]) -> int | float:
    values = {int(value) for _, value in outcomes}
    return values.pop() if len(values) == 1 else round(sum(chance * value for chance, value in outcomes), 12)


def _harm(game: AnyGame, before: Fight[Any], after: Fight[Any], chooser: str) -> dict[str, int]:
    was, now = before[chooser], after[chooser]
    knocked_out = killed = False
    damage = 0
    for foe in before.foes(was):
        struck = after[foe.name]
        knocked_out |= struck.status in _FALLEN
        killed |= struck.status is Status.DEAD
        damage += foe.hp - struck.hp
    falls: dict[str, int] = {
        "knock out": knocked_out,
        "kill": killed,
        "be knocked out": now.status in _FALLEN,
        "die": now.status is Status.DEAD,
    }
    wounds = {"damage": damage, "damage_taken": max(was.hp - now.hp, 0)}
    return falls | wounds if game.health else falls
