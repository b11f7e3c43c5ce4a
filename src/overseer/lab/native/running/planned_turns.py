"""Turns whose action is chosen before they start: by whoever posts first, or by everyone together."""

from contextlib import nullcontext
from functools import partial
from typing import Any

from overseer.engine import Withdrawn
from overseer.lab.native.running import table, turns
from overseer.lab.native.running.cells import BENCHED, IN_TURN, SKIPS
from overseer.lab.native.running.events import all_at_once
from overseer.lab.native.running.groups import fighters, members
from overseer.lab.native.running.menus import PASSING, Choice
from overseer.lab.native.running.outcome import is_decided, is_over
from overseer.lab.native.running.scene import WINNER, Scene
from overseer.lab.native.running.turn_order import in_order
from overseer.lab.native.writing.arithmetic import differs, pick, same
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.lists import (
    FEW,
    Few,
    Listing,
    Many,
    filtered,
    folded,
    for_each,
    mapped,
    member_at,
    stored,
)
from overseer.lab.native.writing.values import Flag, Symbol, is_known, narrowed, not_
from overseer.language.book import TURN_ENDS


def whoever_posts(scene: Scene) -> None:
    """Those who have nothing to choose have their turns first."""
    code, offer_to, waiting = scene.code, partial(turns.offer_of_actions, scene), _waiting(scene)
    idle = member_at(code, filtered(code, waiting, lambda each: not_(_is_asked(scene, each))), 0)
    first, given = idle, None
    if idle is None:
        first, given = table.first_to_answer(scene, waiting, offer_to)
    elif not is_known(idle):
        first = code.when(same(idle, None), lambda: table.first_to_answer(scene, waiting, offer_to)[0], lambda: idle)
    scene.interrupt(Withdrawn, same(first, None))

    def play(fighter: Symbol) -> None:
        offer = offer_to(fighter)
        ask, no_choice = partial(table.chosen_by, scene, offer), partial(offer.padded, table.NO_CHOICE)
        choice = offer.padded(given) if given else code.when(same(idle, None), ask, no_choice)
        scene.to_act.discard(fighter)
        code.when(scene.active(fighter), partial(turns.start_turn, scene, fighter))
        offer.as_chosen(choice, partial(_act_as_planned, scene, fighter))
        goes_on = turns.can_act(scene, fighter) | is_decided(scene) | scene.book.handles(TURN_ENDS)
        code.when(scene.read(IN_TURN) & not_(goes_on), partial(turns.end_turn, scene, fighter))

    scene.as_each(first, play)


def everyone_chooses(scene: Scene) -> None:
    """The turns are then played out in their order. All the choices are known before the first."""
    code, order, offer_to = scene.code, scene.book.order, partial(turns.offer_of_actions, scene)
    active = filtered(code, _waiting(scene), scene.active)
    asked = filtered(code, active, partial(_is_asked, scene))
    chosen = table.choose_sealed(scene, asked, offer_to) if order.secret else _chosen_openly(scene, asked)
    scene.to_act.clear()

    def choice_of(fighter: Symbol) -> Any:
        nothing = offer_to(fighter).padded(table.NO_CHOICE)
        return folded(code, chosen, nothing, lambda found, pair: pick(same(pair[0], fighter), pair[1], found))

    def take_turn(fighter: Symbol) -> None:
        goes_on = scene.active(fighter) & not_(is_over(scene)) & (order.at_once or same(scene.read(WINNER), 0))
        code.when(goes_on, lambda: scene.as_each(fighter, lambda one: _whole_turn(scene, one, choice_of(one))))

    if scene.book.reads_action:
        for_each(code, active, lambda each: turns.note_action(scene, offer_to(each), choice_of(each)))
    with all_at_once(scene) if order.at_once else nullcontext():
        turn_takers = in_order(scene, filtered(code, active, scene.standing))
        are_known = isinstance(turn_takers, Few) and all(is_known(each) for each, _ in turn_takers.candidates)
        for_each(code, turn_takers, take_turn, unrolled=FEW if are_known else 1)


def _is_asked(scene: Scene, fighter: Symbol) -> Flag:
    return turns.can_act(scene, fighter) & same(scene.read(SKIPS, fighter), 0)


def _waiting(scene: Scene) -> Listing:
    """Those who are yet to act, who in these games are in the order of their seats."""
    return fighters(scene, lambda each: scene.to_act.count(partial(same, each)) > 0)


def _chosen_openly(scene: Scene, asked: Listing) -> Listing:
    code, offer_to = scene.code, partial(turns.offer_of_actions, scene)
    if not scene.opening:
        return mapped(code, asked, lambda each: (each, table.chosen_by(scene, offer_to(each))), unrolled=2)
    chosen, waiting = Many(code, len(scene.seats)), stored(code, asked)

    def hear_next(end: Label) -> None:
        first, given = table.first_to_answer(scene, waiting, offer_to)
        code.leave_if(same(first, None), end)
        offer = offer_to(first := narrowed(first, tuple(scene.seats)))
        chosen.append((first, offer.padded(given) if given else table.chosen_by(scene, offer)))
        waiting.keep(partial(differs, first))

    code.loop(hear_next)
    return chosen


def _whole_turn(scene: Scene, fighter: Symbol, planned: Choice) -> None:
    def act_again(end: Label) -> None:
        scene.code.leave_unless(turns.can_act(scene, fighter) & not_(is_over(scene)), end)
        turns.act(scene, fighter)

    turns.start_turn(scene, fighter)
    turns.offer_of_actions(scene, fighter).as_chosen(planned, partial(_act_as_planned, scene, fighter))
    scene.code.when(turns.can_act(scene, fighter), lambda: scene.code.loop(act_again))
    turns.end_turn(scene, fighter)


def _act_as_planned(scene: Scene, fighter: Symbol, choice: Choice) -> None:
    """What was open when it was chosen may be no longer. An action at a foe now on the bench finds their relief."""
    code, offer = scene.code, turns.offer_of_actions(scene, fighter)
    with offer.frame, code.block() as end:
        code.leave_unless(turns.can_act(scene, fighter), end)
        is_benched = scene.read(BENCHED, choice.target)
        if is_benched is not False:
            relief = member_at(code, members(scene, "ally", choice.target), 0)
            is_relieved = is_benched & differs(scene.side(choice.target), scene.side(fighter)) & differs(relief, None)
            relieved = choice._replace(target=narrowed(relief, tuple(scene.seats)), others=(None,) * len(choice.others))
            choice = pick(is_relieved, relieved, choice)
        is_open = choice.form == PASSING or offer.is_still_open(choice)
        code.when(is_open, partial(turns.act, scene, fighter, choice), partial(turns.spend_actions, scene, fighter, 1))
