"""The true best reply in a small duel, by value iteration over every state that the interpreter can reach.

Side 1 may do anything, knowing all that has happened. Side 2 keeps to its orders. No code of the search is used.
"""

from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from overseer.engine import Withdrawn
from overseer.engine.orders import decide
from overseer.engine.walk import walk
from overseer.lab.native.running.features import Features
from overseer.referee.play.leeway import worth_trying
from overseer.referee.play.replay import Replay

MOST_SAVED = 4
"""Kowsauni's AP and MP grow without end. Nothing here costs as much, so more is taken to be no better."""
SCRATCH = {"offence": 0, "stance": "none", "guarded": 0, "last_wound": 0, "caught": 0, "affected": False}
"""What Kowsauni and CORPS leave on a fighter after a turn, and never read again."""


class Choice:
    """A point in a step. Each answer leads to further choices, and to states or results, with their chances."""

    def __init__(self):
        self.answers = defaultdict(lambda: (defaultdict(Choice), defaultdict(float)))

    def values(self, worth):
        """Each is weighted by the chance of coming here."""
        return {
            answer: sum(it.value(worth) for it in choices.values()) + sum(worth[it] * ends[it] for it in ends)
            for answer, (choices, ends) in self.answers.items()
        }

    def value(self, worth):
        return max(self.values(worth).values())

    def ends(self):
        for choices, ends in self.answers.values():
            yield from ends
            for choice in choices.values():
                yield from choice.ends()


class Duel:
    """`worth` has side 1's best chance of winning from each state, and from each result, which is 1 or 0.

    If it is not `free`, side 1 keeps to its orders too. The value must then be the exact odds, which checks all this.
    """

    def __init__(self, trial, *, free=True):
        self.game, self.trial, self.free = trial.game, trial, free
        self.last_round = max(Features(self.game._rules.book).last_round, 1)
        self.opening = self.step(trial.state, trial.script)
        steps, waiting = {}, deque(self.opening.ends())
        while waiting:
            if isinstance(state := waiting.popleft(), bytes) and state not in steps:
                steps[state] = self.step(state)
                waiting += steps[state].ends()
        self.worth = dict.fromkeys(steps, 0.0) | {True: 1.0, False: 0.0}
        change = 1
        while change > 1e-5:
            change = 0
            for state in reversed(steps):
                before, self.worth[state] = self.worth[state], steps[state].value(self.worth)
                change = max(change, self.worth[state] - before)

    @property
    def value(self):
        return self.opening.value(self.worth)

    def answers(self, trial):
        """The best chance after each answer to the question that this trial's script leaves open."""
        ((choices, _),) = self.step(trial.state, trial.script).answers.values()
        (choice,) = choices.values()
        return choice.values(self.worth)

    def step(self, state, script=()):
        """It is walked once for each series of answers, with any beyond those taken to be the first."""
        root, waiting = Choice(), [()]
        while waiting:
            given, widths = waiting.pop(), {}
            for chance, (trail, end) in walk(partial(self._branch, state, script, given), 1_000_000):
                if len(trail) < len(given) or any(at >= width for at, (*_, width) in zip(given, trail, strict=False)):
                    continue
                choices, ends = root.answers[None]
                for depth, (seen, answer, width) in enumerate(trail):
                    choices, ends = choices[seen].answers[answer]
                    widths[depth] = max(widths.get(depth, 0), width)
                ends[end] += chance
            for depth in range(len(given), len(widths)):
                waiting += [(*given, *[0] * (depth - len(given)), at) for at in range(1, widths[depth])]
        return root

    def _branch(self, state, script, given, walker):
        fight, trail = self.game.load(msgspec.Raw(state)), []

        def answer(fighter, options):
            if fighter.side == 2 or not self.free:
                return decide(self.trial.orders[fighter.name], fight, fighter, options)
            options = [each for each in worth_trying(options) if not each.verb.aside]
            at = min(given[len(trail)] if len(trail) < len(given) else 0, len(options) - 1)
            is_an_action = options[0].spends_the_turn or options[0].verb.free
            seen = msgspec.json.encode(fight), None if is_an_action else walker.last_roll()
            trail.append((seen, str(options[at]), len(options)))
            return options[at]

        walker.answer = answer
        with suppress(Withdrawn):
            Replay(self.game, fight, deque(script), 0, walker).play()
        return trail, _end(fight, self.last_round)


def _end(fight, last_round):
    """The clock is turned back to the last round that the rules can tell from the next."""
    if fight.outcome:
        return (fight.outcome.kind, fight.outcome.side) == ("win", 1)
    past = max(fight.round - last_round, 0)
    fight.round -= past
    rolls = sorted(getattr(fighter, "initiative_rolled", 0) for fighter in fight.fighters)
    for fighter in fight.fighters:
        fighter.effects = [replace(effect, until=effect.until - past) for effect in fighter.effects]
        fighter.borrowed = {}
        if hasattr(fighter, "ap"):
            fighter.ap, fighter.mp = min(fighter.ap, MOST_SAVED if fighter.has else 0), 0
        if all(rolls):
            fighter.initiative_rolled = 1 + rolls.index(fighter.initiative_rolled)
        for key, blank in SCRATCH.items():
            if type(getattr(fighter, key, None)) is type(blank):
                setattr(fighter, key, blank)
    return msgspec.json.encode(fight)
