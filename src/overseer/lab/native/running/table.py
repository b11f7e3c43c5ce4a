"""Putting questions, as `engine.Table` does and, in the open step, as `Replay` does."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from overseer.engine import Action, Status, Withdrawn
from overseer.lab.native.running import script
from overseer.lab.native.running.cells import STATUS, Seat
from overseer.lab.native.running.listed_orders import follow_listed
from overseer.lab.native.running.menus import PASSING, Choice, Form
from overseer.lab.native.running.offers import Offer, with_room_for
from overseer.lab.native.running.orders import follow, take_last
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.tactics import ASKED, ORDERS, Listed
from overseer.lab.native.writing.arithmetic import differs, some
from overseer.lab.native.writing.blocks import Gone, Label
from overseer.lab.native.writing.lists import Listing, filtered, for_each, is_any, length, mapped, member_at
from overseer.lab.native.writing.state import POSTS
from overseer.lab.native.writing.values import Flag, Symbol, domain_of, not_
from overseer.referee.record.inputs import Chosen

OfferTo = Callable[[Symbol], Offer]
NO_CHOICE = Choice(None)


def choose(scene: Scene, offer: Offer, then: Callable[[Choice], Any], withdrawn: Label) -> Any:
    """`then` is written once for each form that may be chosen. With nothing to choose, play leaves by `withdrawn`."""
    code = scene.code
    while scene.script and scene.standing(offer.chooser) and is_a_choice(offer):
        if made := script.next_answer(scene):
            return then(_as_choice(offer, made))
        offer.ask_again()
    code.leave_unless(scene.standing(offer.chooser), withdrawn)
    ways: dict[Form, Label] = {}

    def take(choice: Choice) -> None:
        form = choice.form
        code.jump(ways.setdefault(form, code.block()), with_room_for(form.aim.most if form.aim else 1, choice))

    with suppress(Gone):
        code.when(is_a_choice(offer), partial(_ask, scene, offer, take))
        take_last(offer, take)
        code.jump(withdrawn)

    def taken(choice: Choice) -> Any:
        if choice.form.aim and not choice.form.aim.group.startswith(("fallen", "any")):
            scene.state.assume(STATUS, choice.target, Status.STANDING)
        return then(choice)

    return code.ways(ways.values(), taken)


def _ask(scene: Scene, offer: Offer, take: Callable[[Choice], None]) -> None:
    """A post is a run of questions to one fighter."""
    script.go_live(scene)
    scene.state.count(POSTS, differs(scene.read(ASKED), offer.chooser))
    scene.write(ASKED, None, offer.chooser)

    def obey(orders: Symbol) -> None:
        if isinstance(first := domain_of(orders)[0], Listed):
            follow_listed(offer, orders, take)
        elif first:
            follow(offer, first.wishes, take)

    scene.code.cases(scene.read(ORDERS, offer.chooser), obey, lambda it: Listed if isinstance(it, Listed) else it)


def is_a_choice(offer: Offer) -> Flag:
    """Counting stops at two, and starts with what is likeliest to be open. With fewer, it rests on the last option."""
    code, listed = offer.code, 0

    def decide_by(last: Choice) -> None:
        code.jump(found, (last.amount > 1) | ((listed > 0) & offer.is_unlisted(last)))

    with code.block() as found:
        for form in sorted(offer.forms, key=offer.effort):
            choices = filtered(code, offer.open(form), lambda choice: not_(offer.is_unlisted(choice)))
            code.leave_if((listed > 0) & is_any(choices), found, True)
            listed += length(choices)
            code.leave_if(listed > 1, found, True)
        if any(option.amount or option.unlisted for _, option in offer.options.values()):
            take_last(offer, decide_by)
        code.jump(found, False)
    return found.value


def chosen_by(scene: Scene, offer: Offer) -> Choice:
    """A choice to be acted on later."""
    with scene.code.block() as end:
        with scene.code.block() as withdrawn:
            scene.code.jump(end, choose(scene, offer, offer.padded, withdrawn))
        scene.code.jump(end, offer.padded(NO_CHOICE))
    choice: Choice = end.value
    return choice


def choose_sealed(scene: Scene, fighters: Listing, offer_to: OfferTo) -> Listing:
    """Each who is in the fight, with their choice."""
    code, given = scene.code, dict[Symbol, Choice]()
    while scene.script and (set(_asked(scene, fighters, offer_to)) - set(given)):
        if made := script.next_answer(scene):
            seat = _seat_of(scene, made.fighter)
            given[seat] = offer_to(seat).padded(_as_choice(offer_to(seat), made))
        else:
            given.clear()
    standing = filtered(code, fighters, scene.standing)
    if scene.opening:
        for_each(code, standing, lambda each: _withdraw_unless_offered(scene, offer_to(each)))
    return mapped(code, standing, lambda each: (each, given.get(each) or chosen_by(scene, offer_to(each))), unrolled=2)


def first_to_answer(scene: Scene, fighters: Listing, offer_to: OfferTo) -> tuple[Symbol, Choice | None]:
    """Nobody, if none of them stands. The choice comes too if it is in the script, and otherwise is yet to be made."""
    code = scene.code
    while True:
        standing = filtered(code, fighters, scene.standing)
        first = member_at(code, standing, 0)
        if scene.opening:
            first = member_at(code, filtered(code, standing, lambda it: not_(is_a_choice(offer_to(it)))), 0, first)
        if not scene.script or first is None or not is_a_choice(offer_to(first)):
            return first, None
        if made := script.next_answer(scene):
            seat = _seat_of(scene, made.fighter)
            return seat, _as_choice(offer_to(seat), made)


def _asked(scene: Scene, fighters: Listing, offer_to: OfferTo) -> list[Seat]:
    """In a rehearsal."""
    everyone: list[Seat] = []
    for_each(scene.code, fighters, everyone.append)
    return [each for each in everyone if scene.standing(each) and is_a_choice(offer_to(each))]


def _withdraw_unless_offered(scene: Scene, offer: Offer) -> None:
    if not offer.may_pass:
        scene.interrupt(Withdrawn, not_(some(is_any(offer.open(form)) for form in offer.forms)))


def _seat_of(scene: Scene, name: str) -> Seat | None:
    assert scene.opening
    return scene.opening.seat_of(name)


def _as_choice(offer: Offer, made: Chosen) -> Choice:
    """The interpreter has found it to be open."""
    opening, verbs = offer.scene.opening, offer.scene.setting.trial.game.verb
    assert opening
    for form in (each for each in offer.forms if each == PASSING or offer.has(each)):
        for target in opening.names if form.aim else [""]:
            if str(Action(verbs[form.word], target, form.thing, form.manner, made.amount, made.others)) == made.phrase:
                return Choice(form, opening.seat_of(target), made.amount, tuple(map(opening.seat_of, made.others)))
    raise AssertionError(made)
