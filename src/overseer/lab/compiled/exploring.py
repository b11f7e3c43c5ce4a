"""Every state that a duel can reach, found by walking each turn of its kernel through all that the dice can do."""

import numpy as np

from overseer.engine.kernel.compiling import driver, inlined
from overseer.engine.kernel.layout import NO_ROUNDS, WALKING, Record, Words
from overseer.lab.compiled.drivers import OVER, STATUSES, Chances, Places, Play

ENDINGS = 64
"""Nodes below this are a duel's endings, numbered by their statuses. The states follow."""

MOST_TOTALS = 2_048
KINDS_OF_DICE = 32


@driver
def explore(
    play: Play,
    heads: Record,
    state: Words,
    base: Words,
    idle: Words,
    live: Places,
    lives: int,
    states: Words,
    known: int,
    salts: Words,
    slots: Places,
    first_edge: Words,
    targets: Places,
    weights: Chances,
    latest_edge: Words,
    dice: Words,
    at_most: Chances,
) -> int:
    """Go on from the `known` first states, for the number of nodes, or 0 if any array runs out.

    Most words of a state never change. So a row of `states` has only the `live` ones, as their difference in bits
    from `base`, and a word is struck off the mask `idle` when it is first seen to change.

    An edge's weights are its chance, and its chance times the rounds and the posts that it takes.
    `slots` is a hash table of the states, under random `salts`, with room at its end for all to overflow.
    `at_most` holds the distribution of each kind of `dice` met.
    """
    head, edges, node = heads[0], 0, ENDINGS
    head.mode, head.last_round = WALKING, NO_ROUNDS
    while node < known:
        first_edge[node] = edges
        _restore(state, base, live, lives, states, node)
        depth = 1 - state[OVER]
        while depth:
            _restore(state, base, live, lives, states, node)
            head.thrown = head.round = head.posts = head.last_roll = 0
            play(heads.ctypes.data)
            chance = 1.0
            for at in range(head.thrown):
                chance *= _chance(head, head.throws[at], dice, at_most)
            lives = _wakened(state, base, idle, live, lives)
            if head.unfit or known == len(states) or lives > states.shape[1] or edges == len(targets):
                return 0
            if chance > 0:
                target = state[STATUSES]
                if not state[OVER]:
                    target = _numbered(state, base, live[:lives], states, known, salts, slots)
                known += target == known
                if latest_edge[target] <= first_edge[node]:
                    targets[edges] = target
                    edges += 1
                    latest_edge[target] = edges
                edge = latest_edge[target] - 1
                weights[edge, 0] += chance
                weights[edge, 1] += chance * head.round
                weights[edge, 2] += chance * head.posts
            depth = _next_branch(head)
        node += 1
    first_edge[node] = edges
    return node


@inlined
def _next_branch(head: Record) -> int:
    """Count on, as an odometer does. It is back at 0 after the last branch."""
    depth = head.thrown
    while depth:
        noted = head.throws[depth - 1]
        noted.branch += 1
        if noted.branch <= (1 if noted.low <= noted.high else noted.count * (noted.sides - 1)):
            break
        noted.branch = 0
        depth -= 1
    return int(depth)


@inlined
def _chance(head: Record, noted: Record, dice: Words, at_most: Chances) -> float:
    highest, kind = noted.count * noted.sides, 0
    while kind < KINDS_OF_DICE and dice[kind] not in (0, highest << 8 | noted.count):
        kind += 1
    if kind == KINDS_OF_DICE or highest >= MOST_TOTALS:
        head.unfit = 1
        return 0.0
    if not dice[kind]:
        dice[kind] = highest << 8 | noted.count
        for total in range(highest + 1):
            at_most[kind, total] = 1.0
        for thrown in range(1, noted.count + 1):
            for total in range(thrown * noted.sides - 1, -1, -1):
                ways = 0.0
                for face in range(1, min(noted.sides, total) + 1):
                    ways += at_most[kind, total - face]
                at_most[kind, total] = ways / noted.sides
    total_shown = noted.count + noted.branch
    low, high = (noted.low, noted.high) if noted.low <= noted.high else (total_shown, total_shown)
    within = at_most[kind, min(max(high, 0), highest)] - at_most[kind, min(max(low - 1, 0), highest)]
    return float(1 - within if noted.low <= noted.high and noted.branch else within)


@inlined
def _restore(state: Words, base: Words, live: Places, lives: int, states: Words, node: int) -> None:
    for at in range(lives):
        state[live[at]] = base[live[at]] ^ states[node, at]


@inlined
def _wakened(state: Words, base: Words, idle: Words, live: Places, lives: int) -> int:
    """Add to the live words any that have just changed, and give their number."""
    stirred = 0
    for at in range(len(state)):
        stirred |= (state[at] ^ base[at]) & idle[at]
    for at in range(len(state) if stirred else 0):
        if idle[at] and state[at] != base[at]:
            idle[at], live[lives] = 0, at
            lives += 1
    return lives


@inlined
def _numbered(state: Words, base: Words, live: Places, states: Words, new: int, salts: Words, slots: Places) -> int:
    """The state's node. It is written in the free row `new`, which is its node if it has not been met."""
    mixed, row = np.uint64(0), states[new]
    for at in range(len(live)):
        row[at] = state[live[at]] ^ base[live[at]]
        mixed += np.uint64(row[at]) * np.uint64(salts[at])
    slot = np.int64(mixed >> np.uint64(32)) * (len(slots) - len(states)) >> 32
    while slots[slot]:
        met, at = states[slots[slot]], 0
        while at < len(live) and met[at] == row[at]:
            at += 1
        if at == len(live):
            return int(slots[slot])
        slot += 1
    slots[slot] = new
    return new
