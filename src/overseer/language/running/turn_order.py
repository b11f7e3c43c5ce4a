"""Who acts when."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple, cast

from overseer.engine import Withdrawn
from overseer.language.limits import MAX_PASSES
from overseer.language.running.evaluator import Evaluator
from overseer.language.running.numbers import total
from overseer.language.running.state import Fighter
from overseer.language.tree import Value


class Turn(NamedTuple):
    """`number` is which of the fighter's turns in the round it is, from 1."""

    fighter: Fighter
    number: int = 1

    def rank(self, scene: Evaluator, key: Value) -> int:
        return total(scene.value(key, scene.frame(self.fighter, None, self.number)))


def turns_of(scene: Evaluator, fighters: Sequence[Fighter]) -> list[Turn]:
    turns = scene.book.order.turns
    counts = (min(total(scene.formula(turns, each)), MAX_PASSES) if turns else 1 for each in fighters)
    return [Turn(each, number + 1) for each, count in zip(fighters, counts, strict=True) for number in range(count)]


def in_order(scene: Evaluator, fighters: Sequence[Fighter]) -> list[Fighter]:
    """If the order is rolled once, whoever comes into the fight later goes last."""
    order, fight = scene.book.order, scene.fight
    if not order.kept:
        return [turn.fighter for turn in _sorted(scene, turns_of(scene, fighters), order.keys)]
    newcomers = [Turn(each) for each in fighters if each.name not in fight.order]
    fight.order += [turn.fighter.name for turn in _sorted(scene, newcomers, order.keys)]
    return sorted(fighters, key=lambda each: fight.order.index(each.name))


def next_to_act(scene: Evaluator) -> Fighter:
    """Where the sides take it in turns, the lowest goes first, and each goes on while it has someone left."""
    fight = scene.fight
    if not scene.book.order.sides_in_turn:
        return cast("Fighter", fight[fight.to_act.pop(0)])
    waiting: list[Fighter] = [fight[name] for name in fight.to_act]
    fighter = min(waiting, key=lambda each: (each.side <= fight.last_side, each.side))
    fight.to_act.remove(fighter.name)
    fight.last_side = fighter.side
    return fighter


def _sorted(scene: Evaluator, turns: list[Turn], keys: Sequence[Value | None]) -> list[Turn]:
    """Highest first. A later key is worked out only for those who tie."""
    if len(turns) < 2 or not keys:
        return turns
    key, *later = keys
    if key is None:
        return _shuffled(scene, turns)
    ranks = dict.fromkeys(turns, 0)
    for turn in turns:
        with suppress(Withdrawn):  # Whoever is taken out while they owe the roll will have no turn.
            ranks[turn] = turn.rank(scene, key)
    ties = [list(tied) for _, tied in groupby(sorted(turns, key=lambda turn: -ranks[turn]), key=ranks.get)]
    return [turn for tied in ties for turn in _sorted(scene, tied, later)]


def _shuffled(scene: Evaluator, turns: list[Turn]) -> list[Turn]:
    shuffled = []
    while turns := [turn for turn in turns if turn.fighter.standing]:
        fighters = [turn.fighter for turn in turns]
        with suppress(Withdrawn):
            shuffled.append(turns.pop(scene.pick(fighters[0], fighters, "who goes next")))
    return shuffled
