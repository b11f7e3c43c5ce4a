"""Mapping a duel with the interpreter, which walks every turn of every state."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import msgspec
import numpy as np

from overseer.engine import Fight, Withdrawn
from overseer.engine.orders import Order
from overseer.engine.walk import TooManyBranches, Walker, walk
from overseer.lab.exact.chain import Graph, tally_of
from overseer.lab.exact.closure import WIDTH
from overseer.lab.interpreter import Players, finish_open_turn
from overseer.lab.loops import ints
from overseer.lab.native.running.features import Features
from overseer.lab.trial import Ending, Tally, Trial, Unsolved
from overseer.lab.workers import Progress
from overseer.refusal import Refusal

MAX_BRANCHES = 100_000
LATER = 1_001


class _State(NamedTuple):
    """A fight, who was last asked, and the orders that remain.

    Its clock is turned back to the last round that its rulebook can tell from the next or, in a plug-in, to round 1.
    """

    fight: bytes
    asked: str
    orders: tuple[tuple[Order, ...], ...]


_Step = tuple[_State | Ending, int, int]


def solve(trial: Trial, progress: Progress) -> Tally:
    opening = _State(trial.state, "", tuple(map(tuple, trial.orders.values())))
    nodes: list[_State | Ending] = [opening]
    numbers: dict[_State | Ending, int] = {}
    first_edge, targets, weights, walked = [0], [], [], 0
    for number, node in enumerate(nodes):
        progress(walked, MAX_BRANCHES, "Solving the duel")
        steps = [] if isinstance(node, Ending) else _steps(trial, node, number == 0, MAX_BRANCHES - walked)
        walked += len(steps)
        edges: dict[_State | Ending, Any] = defaultdict(partial(np.zeros, WIDTH))
        for chance, (target, rounds, posts) in steps:
            edges[target] += chance, chance * rounds, chance * posts
        for target, weight in edges.items():
            if numbers.setdefault(target, len(nodes)) == len(nodes):
                nodes.append(target)
            targets.append(numbers[target])
            weights.append(weight)
        first_edge.append(len(targets))
    graph = Graph(
        nodes=len(nodes),
        first_edge=np.array(first_edge),
        offset=ints(len(nodes)),
        targets=np.array(targets),
        weights=np.array(weights),
    )
    endings = {number: node for number, node in enumerate(nodes) if isinstance(node, Ending)}
    return tally_of(graph, endings)


def _steps(trial: Trial, state: _State, opening: bool, most: int) -> list[tuple[float, _Step]]:
    """Turning the clock back is sound only if the turn would go the same way in a far later round."""
    in_doubt = not trial.game._rules and not opening
    try:
        steps = walk(partial(_step, trial, state, opening, 0), most)
        if in_doubt and steps != walk(partial(_step, trial, state, opening, LATER), most):
            raise Unsolved("the rules keep count of the rounds")
    except (TooManyBranches, Refusal):
        raise Unsolved(f"the duel is past the limit of {MAX_BRANCHES:,} branches for interpreted rules") from None
    return steps


def _step(trial: Trial, state: _State, opening: bool, later: int, walker: Walker) -> _Step:
    fight = trial.game.load(msgspec.Raw(state.fight))
    _wind(fight, later if fight.round else 0)
    remaining = dict(zip(trial.orders, state.orders, strict=True))
    players, before = Players(fight, remaining, state.asked, trial.orders_for_newcomer), fight.round
    players.sit_at(walker, trial.last_roll if opening else None)
    if opening:
        finish_open_turn(trial, fight, walker)
    else:
        with suppress(Withdrawn):
            trial.game.turn(walker, fight)
    rounds = fight.round - before
    if fight.outcome:
        return Ending.of(fight), rounds, players.posts
    _wind(fight, min(_last_round(trial.game._rules) - fight.round, 0))
    orders = tuple(map(tuple, players.orders.values()))
    return _State(msgspec.json.encode(fight), players.asked, orders), rounds, players.posts


@lru_cache(maxsize=1)
def _last_round(rules: Any) -> int:
    return max(Features(rules.book).last_round, 1) if rules else 1


def _wind(fight: Fight[Any], rounds: int) -> None:
    fight.round += rounds
    for fighter in fight.fighters:
        fighter.effects = [replace(effect, until=effect.until + rounds) for effect in fighter.effects]
