"""One fighter's open question: what comes of each answer, if they go on as well as they can."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from overseer.engine import Action
from overseer.engine.orders import CERTAIN, Order, Phrase, When, follow
from overseer.engine.question import Asked, Question
from overseer.lab.arenas import Orders
from overseer.lab.backend import Backend, Simulator
from overseer.lab.loops import Floats
from overseer.lab.search.contest import Contest, Goal, Mixture, Scheme
from overseer.lab.search.finding import Search, simulator
from overseer.lab.search.matrix import equilibrium, in_proportion
from overseer.lab.search.replies import Effort, Reply
from overseer.lab.trial import Bout
from overseer.referee.record.inputs import Chosen

_ANSWERS_IN_FULL = 6
"""Each has the orders that follow fitted to it. If there are more, they share the work of so many."""
_RACES_TO_OUTGUESS = 100
_DRAWS = 2_000
_ALWAYS = When("hp", "above", -(2**31))


def _at_once(answer: Action) -> Order:
    """At the head of a list it comes before any other, since it has a condition."""
    return Order(Phrase.of(answer), _ALWAYS, once=True)


def beginning_with(answer: Action, orders: Sequence[Order]) -> Orders:
    """It takes the place of an order to do the same once, or the rest of that plan would come a turn late."""
    same = next((order for order in orders if order.once and order.phrase.fitting([answer])), None)
    return _at_once(answer), *(order for order in orders if order is not same)


class Lookahead:
    """`questions` are all that are open, and the `answers` are to that of the fighter with this `name`, who searches.

    An answer is played by putting it first in the fighter's list, as an order to be followed once.
    """

    def __init__(
        self,
        bout: Bout,
        questions: Sequence[Question],
        name: str,
        answers: Sequence[Action],
        seed: int,
        backend: Backend,
    ) -> None:
        self.name, self.answers = name, answers
        rivals = [each for each in questions if each.fighter != name]
        is_a_guess = questions[0].asked is Asked.SEALED and len(rivals) == 1 and rivals[0].fighter in bout.searching
        self._rival = rivals[0] if is_a_guess else None
        self._must_go_first = questions[0].asked is Asked.FIRST and questions[0].fighter != name
        heads = [_at_once(each) for each in (*answers, *(self._rival.options if self._rival else ()))]
        self.search = Search(bout, seed, backend, heads)
        self.found = self.search.found()
        self.contest = self.search.contest
        self.team = self.contest.team_of(name)
        self.mixtures = list(self.found.mixtures)
        self.chances = self._outguess(self._rival) if self._rival else None
        if self.chances is None and questions[0].sealed and rivals:
            self.chances = self._as_the_orders_have_it()

    def lines(self, survivor: str = "") -> list[Simulator]:
        """For each answer, with the orders that then do most to win or to keep the `survivor` standing."""
        goal, effort = Goal(self.team, survivor), self.search.efforts[self.team]
        known = list(self.found.mixtures[self.team])
        if survivor:
            known = [Reply(self.contest, goal, self.mixtures, effort).best(known), *known]
        share = min(_ANSWERS_IN_FULL / len(self.answers), 1)
        little = Effort(effort.work * share, effort.races // 2, restarts=0)
        lines = []
        for answer in self.answers:
            contest, head = self._after(answer)
            must_stay_mixed = self.chances is not None and not survivor
            scheme = known[0] if must_stay_mixed else Reply(contest, goal, self.mixtures, little, head).best(known)
            mixtures = [{head(scheme): 1.0} if at == self.team else it for at, it in enumerate(self.mixtures)]
            lines.append(simulator(contest.arenas[0], mixtures, self.found.chunk))
        return lines

    def best(self, scheme: Scheme) -> Action:
        """The answer that does most to win, with these orders after it."""
        goal, effort = Goal(self.team), self.search.efforts[self.team]
        if self._must_go_first:
            fights = self.contest.fights_for(4 * effort.work)
            return max(self.answers, key=lambda it: self._after(it)[0].scores(goal, [scheme], self.mixtures, fights)[0])
        headed = {self._head(self.name, answer, scheme): answer for answer in self.answers}
        return headed[Reply(self.contest, goal, self.mixtures, effort).leader(headed)]

    def _after(self, answer: Action) -> tuple[Contest, Callable[[Scheme], Scheme]]:
        """Where anyone may post first, the lab has the first listed do so, unless the script says otherwise."""
        if not self._must_go_first:
            return self.contest, partial(self._head, self.name, answer)
        trial = self.search.bout.trials[0]
        answered = replace(trial, script=(*trial.script, Chosen.of(self.name, answer)))
        return self.search.contest_for([answered]), lambda scheme: scheme

    def _head(self, name: str, answer: Action, scheme: Scheme) -> Scheme:
        team = self.contest.teams[self.contest.team_of(name)]
        return tuple(beginning_with(answer, its) if who == name else its for who, its in zip(team, scheme, strict=True))

    def _as_the_orders_have_it(self) -> Floats:
        """The chance of each answer. With several who choose at once, there is no table of two to solve."""
        trial, random = self.found.trials()[0][1], self.contest.random
        fight = trial.paused()
        situation = trial.orders[self.name], fight, fight[self.name], self.answers, trial.last_roll
        draws = (follow(*situation, happens=lambda chance: random.randrange(CERTAIN) < chance) for _ in range(_DRAWS))
        made = Counter(followed[1] for followed in draws if followed)
        return in_proportion(np.array([made[answer] for answer in self.answers], float))

    def _outguess(self, rival: Question) -> Floats | None:
        """The chance to give each answer, when one foe chooses at the same time. Theirs is put in their mixture."""
        if (other := self.contest.team_of(rival.fighter)) == self.team:
            return None
        own, theirs = (next(iter(self.mixtures[team])) for team in (self.team, other))
        rows = [self._head(self.name, answer, own) for answer in self.answers]
        columns = [self._head(rival.fighter, option, theirs) for option in rival.options]
        effort = self.search.efforts[self.team]
        fights = self.contest.fights_for(_RACES_TO_OUTGUESS * effort.work / len(rows) / len(columns))

        def against(column: Scheme) -> Floats:
            mixtures: list[Mixture] = [{column: 1} if at == other else it for at, it in enumerate(self.mixtures)]
            return self.contest.scores(Goal(self.team), rows, mixtures, fights)

        chances, their_chances = equilibrium(np.array(list(map(against, columns))).T)
        self.mixtures[other] = {it: float(chance) for it, chance in zip(columns, their_chances, strict=True) if chance}
        return chances
