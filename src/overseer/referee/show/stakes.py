"""What rides on each option: exact chances, from walking the rest of the turn under the real rules."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import astuple

from overseer.engine import Action, Fight, Fighter, Status
from overseer.engine.actions import ACTION, on_show
from overseer.engine.game import AnyGame
from overseer.engine.orders import decide
from overseer.engine.question import Question
from overseer.engine.walk import TooManyBranches, Walker, walk
from overseer.referee.play.replay import Replay
from overseer.referee.play.turn_loop import MAX_STEPS, TurnLoop
from overseer.referee.record.board import Fact, Stakes
from overseer.referee.record.inputs import Chosen, Input
from overseer.referee.show.changes import Change, Changes, Comparing, worded
from overseer.referee.show.rolls import own_rolls
from overseer.refusal import Refusal

MAX_BRANCHES = 300
MAX_BRANCHES_IN_ALL = 1_200
MAX_WORK = 6_000  # Branches times fighters, since each branch copies everyone.

_FALLEN = (Status.DOWN, Status.DEAD)


class Weighed(NamedTuple):
    """An option `leads_on` if its chooser has yet to act. Its `changes` are then those that are made before that."""

    stakes: Stakes
    changes: tuple[Fact, ...] = ()
    leads_on: bool = False


class _Branch(NamedTuple):
    """`wounds` has the hit points that each foe who was struck has lost."""

    results: dict[str, int]
    wounds: dict[str, int]
    changes: Changes
    leads_on: bool
    ends_the_fight: bool


class _TouchesHidden(Exception):
    """The option involves a hidden fighter, whose numbers its stakes would give away."""


class Weighing:
    """The stakes of one board's questions, within one budget of branches and of the rules' own steps."""

    def __init__(self, play: TurnLoop, hidden: Collection[str]) -> None:
        self.play, self.hidden = play, hidden
        self._branches = min(MAX_BRANCHES_IN_ALL, MAX_WORK // len(play.fight.fighters))
        self._steps = MAX_STEPS
        self._listed: dict[int, Sequence[Action]] = {}

    def weighed(self, question: Question) -> dict[Action, Weighed]:
        """Later questions in the turn are answered by `plain`, never by private orders.

        A sealed choice is not weighed, since it rests on the others. Free actions come last, if the budget lasts.
        """
        options = sorted([] if question.sealed else on_show(question.options), key=lambda option: option.verb.free)
        comparing = Comparing(self.play.game, self.play.fight, question.fighter, self.hidden)
        return {option: self._of(comparing, option) for option in options}

    def _of(self, comparing: Comparing, option: Action) -> Weighed:
        limit = min(MAX_BRANCHES, self._branches)
        script = [*self.play.position.inputs, Chosen.of(comparing.chooser, option)]
        try:
            branches = walk(partial(self._branch, comparing, option, script), limit)
        except _TouchesHidden:
            return Weighed({}, own_rolls(self.play, script, comparing.chooser, self.hidden))
        except (TooManyBranches, Refusal):
            self._branches -= limit
            return Weighed({}, (Fact("note", "too many things could happen for its odds to be shown"),))
        self._branches -= len(branches)
        means = {name: _mean(name, branches) for name in branches[0][1].results}
        aims = (option.verb.stake, "damage" if self._is_a_blow(comparing.chooser, option) else "")
        stakes = {name: mean for name, mean in means.items() if mean or name in aims}
        # The end of a fight may clear everyone's pools, which is no cost of the blow that ends it.
        going_on = [(chance, it.changes) for chance, it in branches if not it.ends_the_fight]
        leads_on = all(it.leads_on for _, it in branches)
        return Weighed(stakes, (*(() if leads_on else _on_foes(option, branches)), *worded(going_on)), leads_on)

    def _is_a_blow(self, chooser: str, option: Action) -> bool:
        """Whether it is worth telling that it deals nothing."""
        fight, verb = self.play.fight, option.verb
        is_at_a_foe = bool(option.target) and fight[option.target].side != fight[chooser].side
        return is_at_a_foe and verb._hurts and verb.stake in ("", "hit")

    def _branch(self, comparing: Comparing, option: Action, script: Sequence[Input], walker: Walker) -> _Branch:
        if self._steps <= 0:
            raise TooManyBranches
        game, position, chooser = self.play.game, self.play.position, comparing.chooser
        fight = game.load(position.state)
        before_acting: list[Changes] = []

        def changes(touched: Collection[str]) -> Changes:
            healed = [name for deed, name in sorted(walker.deeds) if deed == "heal"]
            return comparing.changes(fight, option.target, touched) | comparing.in_vain(healed)

        def answer(fighter: Fighter, options: Sequence[Action]) -> Action:
            if self.hidden:
                walker.involved.update(option.target for option in on_show(options))
            if fighter.name == chooser and options[-1].verb.answers == ACTION:
                before_acting.append(changes(_touched(walker)))
                if option.verb.free:
                    return options[-1]
            return decide(game.tactic["plain"], fight, fighter, options)

        walker.answer = answer
        replay = Replay(game, fight, deque(script), position.told, walker)
        replay.listed = self._listed
        replay.play()
        self._steps -= replay.steps
        touched = _touched(walker)
        if not {chooser, option.target, *touched}.isdisjoint(self.hidden):
            raise _TouchesHidden
        harm = _harm(game, self.play.fight, fight, chooser)
        results = {} if option.verb.free else _success(walker, chooser, option) | harm
        foes = self.play.fight.foes(self.play.fight[chooser])
        wounds = {foe.name: foe.hp - fight[foe.name].hp for foe in foes if ("damage", foe.name) in walker.deeds}
        if before_acting:
            return _Branch(results, wounds, before_acting[0], leads_on=True, ends_the_fight=False)
        return _Branch(results, wounds, changes(touched), False, bool(fight.outcome))


def _on_foes(option: Action, branches: Sequence[tuple[float, _Branch]]) -> tuple[Fact, ...]:
    """What the stakes leave unsaid: that a power's blow does no harm, or whom it hurts if not just one foe."""
    wounds = [(chance, it.wounds) for chance, it in branches]
    struck = {name for _, its in wounds for name in its}
    if option.thing and struck and not any(lost > 0 for _, its in wounds for lost in its.values()):
        return (Fact("change", "deals 0"),)
    may_backfire = option.thing and any(it.results.get("damage_taken") for _, it in branches)
    if len(struck) < 2 and not may_backfire:
        return ()
    surely = {name for name in struck if all(its.get(name, 0) > 0 for _, its in wounds)}

    def hurt(name: str, lost: int) -> tuple[Change, int]:
        return (Change(f"hurts {name} by "), lost) if name in surely else (Change(f"hurts {name}"), 0)

    return worded([(chance, dict(hurt(*it) for it in its.items() if it[1] > 0)) for chance, its in wounds])


def _touched(walker: Walker) -> set[str]:
    """Every name that came up on a branch, among other words."""
    return walker.involved | {value for event in walker.events for value in astuple(event) if isinstance(value, str)}


def _success(walker: Walker, chooser: str, option: Action) -> dict[str, int]:
    stake = option.verb.stake
    return {stake: chooser in [astuple(event)[0] for event in walker.events if event.stake == stake]} if stake else {}


def _mean(result: str, branches: Sequence[tuple[float, _Branch]]) -> int | float:
    outcomes = [(chance, branch.results[result]) for chance, branch in branches]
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
