"""Ties in the order of turns that are settled by throwing dice, again and again until they differ.

A fighter's throws at one speed are the leading digits of one number, so to compare them is to compare those numbers.
"""

from functools import partial

from overseer.lab.native.running import rolls, script, turn_order
from overseer.lab.native.running.cells import Thrown, Turn
from overseer.lab.native.running.groups import members
from overseer.lab.native.running.handful import Handful
from overseer.lab.native.running.numbers import total
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, most, pick, quotient, same
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.lists import (
    Few,
    Listing,
    Many,
    count,
    filtered,
    folded,
    for_each,
    mapped,
    ranked,
    room_in,
    stored,
)
from overseer.lab.native.writing.values import Flag, Number, Symbol, is_known, narrowed, not_
from overseer.language.limits import MAX_RESULT
from overseer.language.running.roll_offs import MOST_THROWS


def begin(scene: Scene) -> None:
    """Find who acts at each speed. Rolls that are kept are thrown afresh when someone new ties."""
    code, order = scene.code, scene.book.order
    (key,) = order.keys
    assert key
    turns = turn_order.turns_of(scene, members(scene, "fighter"))
    by_speed = ranked(
        code, mapped(code, turns, lambda turn: ((turn_order.rank(scene, key, turn),), turn[0]), room_in(turns))
    )
    ties = mapped(code, by_speed, lambda pair: Turn(pair[1], *pair[0]), room_in(by_speed))
    are_kept = scene.formula(order.rolls_are_kept, None)
    speeds = {keys for (keys, _), _ in by_speed.candidates} if isinstance(by_speed, Few) else ()
    if len(speeds) == room_in(by_speed) and is_known(are_kept):
        return turn_order.set_to(scene, mapped(code, ties, lambda turn: turn.fighter, room_in(ties)))

    def throw_afresh_if_new(turn: Turn) -> None:
        def is_of_this_tie(old: Thrown) -> Flag:
            is_still_in = partial(count, code, ties, partial(same, Turn(old.fighter, turn.speed)))
            return code.when(same(old.speed, turn.speed), lambda: is_still_in() > 0, lambda: False)

        is_new = not_(are_kept) | (_place(scene, turn) >= scene.thrown.length)
        code.when(is_new, lambda: scene.thrown.remove_each(is_of_this_tie))

    if not code.is_rehearsing:
        scene.thrown.allow(Thrown((None, *scene.seats), *[range(-MAX_RESULT, 2**60 + 1)] * 3))
    if are_kept is False:
        scene.thrown.clear()
    code.when(scene.thrown.length > 0, lambda: for_each(code, ties, throw_afresh_if_new, unrolled=1))
    scene.ties.fill(ties)
    return turn_order.note_standing(scene, are_kept)


def throw_off(scene: Scene) -> None:
    """Throw all the dice that are owed, and set the round's order. The interpreter takes a step for each."""
    code, ties, order = scene.code, scene.ties, Many(scene.code, scene.ties.room)
    while scene.script:
        script.next_answer(scene)  # An edit, since a throw would have ended the step.
    script.go_live(scene)

    def settle_fastest(end: Label) -> None:
        def take_next(is_slower: Label) -> None:
            code.leave_unless(ties.length > 0, is_slower)
            code.leave_unless(same(ties.at(ties.length - 1).speed, speed), is_slower)
            fighter = narrowed(ties.pop().fighter, tuple(scene.seats))
            tied.append(fighter, scene.standing(fighter))

        code.leave_unless(ties.length > 0, end)
        speed, tied = ties.at(ties.length - 1).speed, Many(code, ties.room)
        code.loop(take_next, [tied.length])
        code.when(tied.length.get() > 1, lambda: settle(tied, speed), lambda: for_each(code, tied, order.append))
        tied.length.last()

    def settle(tied: Many, speed: Number) -> None:
        places = stored(code, mapped(code, tied, lambda fighter: _place_made(scene, Turn(fighter, speed))))
        code.loop(partial(_throw_those_owed, scene, places))
        thrown = mapped(code, places, scene.thrown.at)
        by_rolls = ranked(code, mapped(code, thrown, lambda each: ((each.rolls,), each.fighter)))
        for_each(code, by_rolls, lambda pair: order.append(narrowed(pair[1], tuple(scene.seats))))
        code.when(same(scene.thrown.at(places.at(0)).rolls, 0), lambda: scene.thrown.remove_each(_is_empty))

    code.loop(settle_fastest, [order.length])
    turn_order.set_to(scene, order)


def _is_empty(thrown: Thrown) -> Flag:
    """One who has two turns at a speed, and no rival, throws nothing."""
    return same(thrown.rolls, 0)


def _place(scene: Scene, turn: Turn) -> Number:
    """Of what they have thrown at that speed, if anything."""
    return scene.thrown.index(lambda it: same(it.fighter, turn.fighter) & same(it.speed, turn.speed))


def _place_made(scene: Scene, turn: Turn) -> Number:
    thrown, place = scene.thrown, _place(scene, turn)
    scene.code.when(place >= thrown.length, lambda: thrown.append(Thrown(*turn, 0, scene.setting.digits.first_unit)))
    return place


def _throw_those_owed(scene: Scene, places: Listing, end: Label) -> None:
    """A throw is owed while someone else has thrown all that the fighter has. Those who have thrown least go first."""
    code, at, digits = scene.code, scene.thrown.at, scene.setting.digits

    def is_owed(place: Number) -> Flag:
        def matches(other: Number) -> Flag:
            lead = at(other).rolls - own.rolls
            return differs(other, place) & (lead >= 0) & (lead < own.unit)

        own = at(place)
        return count(code, places, matches) > 0

    def throw_if_least(place: Number) -> None:
        code.when(same(at(place).unit, unit), lambda: _note(scene, place, _thrown_by(scene, at(place).fighter)))

    owing = filtered(code, places, is_owed)
    unit = folded(code, owing, 0, lambda so_far, place: most(so_far, at(place).unit), range(digits.first_unit + 1))
    code.give_up_if(digits.places < MOST_THROWS and same(unit, 1))
    code.leave_if(unit <= 1, end)
    if scene.dice.settles_roll_offs:
        _settle_a_pair(scene, owing, unit, end)
    for_each(code, owing, throw_if_least)


def _settle_a_pair(scene: Scene, owing: Listing, unit: Number, end: Label) -> None:
    """Only who has won matters to two who are alone in the fight, so their throws are noted as 2 and 1."""
    code, at, digits = scene.code, scene.thrown.at, scene.setting.digits
    assert isinstance(owing, Many)
    with code.block() as not_a_pair:
        code.leave_unless((len(scene.seats) == 2) & same(owing.length.get(), 2), not_a_pair)
        first, second = owing.at(0), owing.at(1)
        code.leave_unless(differs(first, second), not_a_pair)
        made = sum(pick(unit < digits.base**place, 1, 0) for place in range(1, digits.places + 1))
        first_wins = scene.dice.wins_roll_off(_dice_of(scene, at(first).fighter), MOST_THROWS - made)
        _note(scene, first, pick(first_wins, 2, 1))
        _note(scene, second, pick(first_wins, 1, 2))
        code.jump(end)


def _dice_of(scene: Scene, fighter: Symbol) -> Handful:
    assert scene.book.order.roll_off
    return Handful.of(scene.formula(scene.book.order.roll_off, narrowed(fighter, tuple(scene.seats))))


def _thrown_by(scene: Scene, fighter: Symbol) -> Number:
    fighter = narrowed(fighter, tuple(scene.seats))
    thrown = total(scene, rolls.thrown(scene, _dice_of(scene, fighter)._replace(plus=0), []))
    scene.code.give_up_if((thrown < 1) | (thrown >= scene.setting.digits.base))
    return narrowed(thrown, range(1, scene.setting.digits.base))


def _note(scene: Scene, place: Number, digit: Number) -> None:
    before, (base, _) = scene.thrown.at(place), scene.setting.digits
    within = range(scene.setting.digits.first_unit + 1)
    unit = quotient(narrowed(before.unit, within), base)
    scene.thrown.put(place, before._replace(rolls=narrowed(before.rolls + digit * unit, within), unit=unit))
