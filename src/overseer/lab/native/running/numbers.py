"""Arithmetic on a rulebook's numbers, which may be `Rolled`. A result that is past the limit gives the fight up."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from overseer.lab.native.running.dice import Rolled
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import least, most, pick, same
from overseer.lab.native.writing.values import Flag, Number, narrowed, not_
from overseer.language.limits import MAX_RESULT


def total(scene: Scene, number: Any) -> Number:
    return settled(scene, number).total if isinstance(number, Rolled) else number


def settled(scene: Scene, number: Rolled) -> Rolled:
    if number.pending == 0:
        return number
    return number._replace(total=number.total + scene.dice.settled(number.pending), pending=0)


def checked(scene: Scene, number: Number) -> Number:
    scene.code.give_up_if((number > MAX_RESULT) | (number < -MAX_RESULT))
    return narrowed(number, range(-MAX_RESULT, MAX_RESULT + 1))


def added(scene: Scene, *terms: Any) -> Any:
    """No more than one throw is left open."""
    if not any(isinstance(term, Rolled) for term in terms):
        return checked(scene, sum(terms))
    last_open = next((term for term in terms[::-1] if Rolled.of(term).pending != 0), None)
    place = max((place for place, term in enumerate(terms) if term is last_open), default=None)
    parts = [term if at == place else settled(scene, Rolled.of(term)) for at, term in enumerate(terms)]
    whole, natural = checked(scene, sum(part.total for part in parts)), sum(part.natural for part in parts)
    return Rolled(whole, checked(scene, natural), *scene.dice.pooled(parts), last_open.pending if last_open else 0)


def negated(scene: Scene, number: Any) -> Any:
    if not isinstance(number, Rolled):
        return -number
    number = settled(scene, number)
    return number._replace(total=-number.total, natural=-number.natural)


def natural(scene: Scene, number: Any) -> Rolled:
    rolled = Rolled.of(number)
    return rolled._replace(total=rolled.natural)


def extreme(scene: Scene, *numbers: Any, is_highest: bool) -> Any:
    """The first of those that tie, with its dice."""
    if not (scene.reads_dice and any(isinstance(number, Rolled) for number in numbers)):
        return reduce(most if is_highest else least, [total(scene, number) for number in numbers])
    best, *others = map(Rolled.of, numbers)
    for other in others:
        best = pick(other.total > best.total if is_highest else other.total < best.total, other, best)
    return best


def on_totals(work: Callable[..., Number]) -> Callable[..., Number]:
    return lambda scene, *numbers: checked(scene, work(*(total(scene, number) for number in numbers)))


def reaches(scene: Scene, left: Any, right: Any, lead: int = 0) -> Flag:
    """Whether the first is ahead by that much or more."""
    if Rolled.of(left).pending != 0:
        return scene.dice.reaches(left.pending, total(scene, right) + lead - left.total)
    if Rolled.of(right).pending != 0:
        return not_(reaches(scene, right, left, 1 - lead))
    one, other = total(scene, left), total(scene, right)
    return one > other if lead == 1 else one >= other + lead


def equal(scene: Scene, left: Any, right: Any) -> Flag:
    if Rolled.of(left).pending == Rolled.of(right).pending == 0:
        return same(total(scene, left), total(scene, right))
    return scene.code.when(reaches(scene, left, right), lambda: reaches(scene, right, left), lambda: False)
