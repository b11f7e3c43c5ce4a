"""What rides on each option: exact chances, from walking the rest of the turn under the real rules."""

from collections import deque
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import astuple

from overseer.engine import Action, Fight, Fighter
from overseer.engine.actions import ACTION, on_show
from overseer.engine.game import stored
from overseer.engine.orders import decide
from overseer.engine.question import Question
from overseer.engine.walk import TooManyBranches, Walker, walk
from overseer.referee.play.replay import Replay
from overseer.referee.play.turn_loop import MAX_STEPS, TurnLoop
from overseer.referee.record.board import Fact, Stakes
from overseer.referee.record.inputs import Chosen, Input
from overseer.referee.show.changes import Changes, Comparing, Turnout, worded
from overseer.referee.show.harm import Blows, Harm, Results, means
from overseer.referee.show.rolls import own_rolls
from overseer.refusal import Refusal
from overseer.text.phrasing import listed

MAX_BRANCHES = 300
MAX_BRANCHES_IN_ALL = 1_200
MAX_WORK = 6_000  # Branches times fighters, since each branch copies everyone.


class Weighed(NamedTuple):
    """An option `leads_on` if its chooser has yet to act. Its `changes` are then those that are made before that.

    One that reaches several has its `endings`: each way that the fight could then stand, with its chance.
    """

    stakes: Stakes
    changes: tuple[Fact, ...] = ()
    leads_on: bool = False
    endings: tuple[tuple[float, bytes], ...] = ()


class _Branch(NamedTuple):
    """If it `leads_on`, its `blows` and `changes` are those before the chooser acts."""

    results: Results
    blows: Blows
    changes: Changes
    leads_on: bool
    fight: Fight[Any]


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
        harm = Harm(self.play.game, self.play.fight, question.fighter)
        return {option: self._of(comparing, harm, option) for option in options}

    def _of(self, comparing: Comparing, harm: Harm, option: Action) -> Weighed:
        limit = min(MAX_BRANCHES, self._branches)
        script = [*self.play.position.inputs, Chosen.of(comparing.chooser, option)]
        try:
            branches = walk(partial(self._branch, comparing, harm, option, script), limit)
        except _TouchesHidden:
            return Weighed({}, own_rolls(self.play, script, comparing.chooser, self.hidden))
        except (TooManyBranches, Refusal):
            self._branches -= limit
            return Weighed({}, (Fact("note", "too many things could happen for its odds to be shown"),))
        self._branches -= len(branches)
        aims = (option.verb.stake, "damage" if self._is_a_blow(comparing.chooser, option) else "")
        results = means([(chance, it.results) for chance, it in branches])
        stakes = {name: mean for name, mean in results.items() if mean or name in aims}
        return _told(harm, option, stakes, branches)

    def _is_a_blow(self, chooser: str, option: Action) -> bool:
        """Whether it is worth telling that it deals nothing."""
        fight, verb = self.play.fight, option.verb
        is_at_a_foe = bool(option.target) and fight[option.target].side != fight[chooser].side
        return is_at_a_foe and verb._hurts and verb.stake in ("", "hit")

    def _branch(
        self, comparing: Comparing, harm: Harm, option: Action, script: Sequence[Input], walker: Walker
    ) -> _Branch:
        if self._steps <= 0:
            raise TooManyBranches
        game, position, chooser = self.play.game, self.play.position, comparing.chooser
        fight = game.load(position.state)
        before_acting: list[tuple[Blows, Changes]] = []

        def changes(touched: Collection[str]) -> Changes:
            found = comparing.changes(fight, option.target, touched)
            return found | comparing.in_vain(walker.deeds) | comparing.causes(walker)

        def answer(fighter: Fighter, options: Sequence[Action]) -> Action:
            if self.hidden:
                walker.involved.update(option.target for option in on_show(options))
            if fighter.name == chooser and options[-1].verb.answers == ACTION:
                before_acting.append((Blows.between(self.play.fight, fight, walker.deeds), changes(_touched(walker))))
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
        blows = Blows.between(self.play.fight, fight, walker.deeds)
        results = {} if option.verb.free else _success(walker, chooser, option) | harm.in_all(blows)
        if before_acting:
            return _Branch(results, *before_acting[0], leads_on=True, fight=fight)
        return _Branch(results, blows, changes(touched), leads_on=False, fight=fight)


def _told(harm: Harm, option: Action, stakes: Stakes, branches: Sequence[tuple[float, _Branch]]) -> Weighed:
    """Harm is told fighter by fighter where the stakes would lump several together, or are not shown."""
    blows, leads_on = [(chance, it.blows) for chance, it in branches], all(it.leads_on for _, it in branches)
    changes = worded([Turnout(chance, it.changes, it.leads_on or not it.fight.outcome) for chance, it in branches])
    if reached := harm.reached(option, blows, {change.of for _, it in branches for change in it.changes}):
        facts = (Fact("reach", f"reaches {listed(reached)}"), *harm.to_each(blows), *changes)
        return Weighed(stakes, facts, leads_on, tuple((chance, bytes(stored(it.fight))) for chance, it in branches))
    wounds = harm.to_each(blows) if leads_on or option.verb.free else harm.beside_the_stakes(option, blows)
    return Weighed(stakes, (*wounds, *changes), leads_on)


def _touched(walker: Walker) -> set[str]:
    """Every name that came up on a branch, among other words."""
    return walker.involved | {value for event in walker.events for value in astuple(event) if isinstance(value, str)}


def _success(walker: Walker, chooser: str, option: Action) -> Results:
    stake = option.verb.stake
    return {stake: chooser in [astuple(event)[0] for event in walker.events if event.stake == stake]} if stake else {}
