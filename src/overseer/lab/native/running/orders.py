"""Following orders, as `engine.orders` and `lab.interpreter.Players` do. Only what an order names is looked at."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from overseer.engine.orders import Order
from overseer.lab.native.running.cells import HP
from overseer.lab.native.running.conditions import happens, holds
from overseer.lab.native.running.menus import Choice, Form
from overseer.lab.native.running.offers import Offer
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.tactics import TIMES_LEFT, Once, Wish
from overseer.lab.native.writing.arithmetic import differs, every, pick, same, some
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.lists import (
    Few,
    Listing,
    count,
    filtered,
    folded,
    is_ahead,
    is_any,
    length,
    mapped,
    member_at,
    ranked,
    room_in,
)
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Number, Symbol, narrowed, not_

Take = Callable[[Choice], None]
"""It is given a choice of a known form, and play leaves by it."""


class _Best(NamedTuple):
    keys: tuple[Number, ...]
    form: Symbol = None
    target: Symbol = None
    amount: Number = 0


def follow(offer: Offer, wishes: Sequence[Wish], take: Take) -> None:
    """Play goes on from here only if none of them fits."""
    scene, code = offer.scene, offer.code
    for wish in wishes:
        order, phrase = wish.order, wish.order.phrase
        forms = [
            form
            for form in offer.forms
            if (form.word, form.manner) == (phrase.verb, phrase.manner) and phrase.thing in ("", form.thing)
        ]
        if not forms:
            continue
        with code.block() as next_order:
            if order.when and not _turns_on_the_target(order):
                code.leave_unless(holds(scene, order.when, offer.chooser), next_order)
            taking = take
            if order.once:
                once = tabulated(partial(Once, wish=wish), offer.chooser)
                code.leave_unless(scene.read(TIMES_LEFT, once) > 0, next_order)
                taking = partial(_spend, scene, once, take)
            taking = partial(_take_if_followed, scene, order, offer.chooser, next_order, taking)
            fitting = {form: _taken(offer, form, wish) for form in forms}
            for target in filter(None, wish.targets):
                aimed = {form: _at(offer, choices, target) for form, choices in fitting.items()}
                with code.block() as not_on_offer:
                    code.leave_unless(some(map(is_any, aimed.values())), not_on_offer)
                    _take_if_meant(offer, wish, aimed, taking)
                    code.jump(next_order)
            if phrase.pick or not wish.targets:
                _take_if_meant(offer, wish, fitting, taking)


def take_last(offer: Offer, take: Take) -> None:
    """The option that does least. Play goes on from here only if none is open."""
    for word in dict.fromkeys(form.word for form in offer.forms[::-1]):
        forms = [form for form in offer.forms if form.word == word]
        if len(forms) == 1 or not (forms[0].aim or any(form.thing for form in forms)):
            for form in forms[::-1]:
                _take_best(offer, {form: offer.open(form)}, lambda _, choice: (_number(choice.target),), take)
        else:
            _take_best(offer, {form: offer.open(form) for form in forms}, partial(_place_in_list, offer), take)


def _place_in_list(offer: Offer, form: Form, choice: Choice) -> tuple[Number, ...]:
    return *offer.place_of(form), _number(choice.target), offer.forms.index(form)


def _number(seat: Symbol) -> Number:
    return tabulated(lambda each: each.number if each else 0, seat)


def _turns_on_the_target(order: Order) -> bool:
    return order.when is not None and any(test.whose for test in order.when.tests)


def _take_if_followed(
    scene: Scene, order: Order, fighter: Symbol, otherwise: Label, take: Take, choice: Choice
) -> None:
    if order.when and _turns_on_the_target(order):
        scene.code.leave_unless(holds(scene, order.when, fighter, choice.target), otherwise)
    scene.code.leave_unless(happens(scene, order.chance), otherwise)
    take(choice)


def _spend(scene: Scene, once: Symbol, take: Take, choice: Choice) -> None:
    scene.write(TIMES_LEFT, once, narrowed(scene.read(TIMES_LEFT, once) - 1, range(2**20)))
    take(choice)


def _at(offer: Offer, choices: Listing, target: Symbol) -> Listing:
    at_them = filtered(offer.code, choices, lambda choice: same(choice.target, target))
    return mapped(offer.code, at_them, lambda choice: choice._replace(target=target))


def _taken(offer: Offer, form: Form, wish: Wish) -> Listing:
    """Those on offer that go by the phrase's words, and allow its amount and its further targets."""
    code, choices, phrase, others = offer.code, offer.open(form), wish.order.phrase, wish.others
    if form.thing != phrase.thing and offer.option(form).unlisted:
        choices = filtered(code, choices, lambda choice: not_(offer.is_unlisted(choice)))
    if not phrase.amount and not others:
        return choices
    if phrase.amount < 0 or None in others or len(set(others)) < len(others):
        return Few(())

    def is_on_offer(target: Symbol) -> Flag:
        return count(code, choices, lambda each: same(each.target, target)) > 0

    def allows(choice: Choice) -> Flag:
        are_others = every([*map(is_on_offer, others), *(differs(choice.target, other) for other in others)])
        return (phrase.amount <= choice.amount) & are_others & (not others or len(others) < offer.most_targets(choice))

    return filtered(code, choices, allows)


def _take_if_meant(offer: Offer, wish: Wish, fitting: dict[Form, Listing], take: Take) -> None:
    """As `Phrase.picked`: the only one that fits, or else the weakest or the strongest."""
    scene, code, phrase = offer.scene, offer.code, wish.order.phrase
    fitting = {form: choices for form, choices in fitting.items() if room_in(choices)}
    is_lone = sum(map(room_in, fitting.values())) <= 1
    picks = not is_lone and bool(phrase.pick)
    sign = -1 if phrase.pick == "weakest" else 1

    def rank(form: Form, choice: Choice) -> tuple[Number, ...]:
        place = [-each for each in offer.place_of(form)] if picks and len(fitting) > 1 else []
        return (sign * scene.read(HP, choice.target), *place) if picks else ()

    def complete(choice: Choice) -> None:
        others, aim = wish.others, choice.form.aim
        if picks and aim and aim.most > 1:
            picked = _further_targets(offer, choice, fitting[choice.form], sign)
            others = pick(several, picked, (*others, *[None] * len(picked))[: len(picked)]) if others else picked
        take(choice._replace(amount=phrase.amount or choice.amount, others=others))

    with code.block() as not_meant:
        untargeted = [is_any(choices) for form, choices in fitting.items() if not (picks and form.aim)]
        needs_count = not is_lone and (untargeted or wish.others)
        several = sum(map(length, fitting.values())) > 1 if needs_count else False
        code.leave_if(several & some(untargeted), not_meant)
        _take_best(offer, fitting, rank, complete)


def _take_best(offer: Offer, fitting: dict[Form, Listing], rank: Callable[..., Any], take: Take) -> None:
    """The first of those that rank highest, if there are any."""
    code, best = offer.code, None
    with code.block() as none:
        code.leave_unless(some(map(is_any, fitting.values())), none)
        for form, choices in fitting.items():
            if room_in(choices):
                best = _best_of(offer, choices, partial(rank, form), best)
        assert best
        code.cases(best[1].form, lambda form: take(_as_offered(offer, form, best[1], fitting[form])))


def _best_of(offer: Offer, choices: Listing, rank: Callable[[Choice], Any], best: Any) -> Any:
    """Whether any is on offer so far, and the best. Until one is, the first candidate stands in."""

    def entered(choice: Choice) -> _Best:
        return _Best(rank(choice), choice.form, choice.target, choice.amount)

    def fold(so_far: Any, choice: Choice) -> Any:
        has_any, leader = so_far
        entrant = entered(choice)
        return True, pick(not_(has_any) | is_ahead(entrant.keys, leader.keys), entrant, leader)

    first = choices.candidates[0][0] if isinstance(choices, Few) else choices.at(0)
    return folded(offer.code, choices, best or (False, entered(first)), fold)


def _as_offered(offer: Offer, form: Form, best: _Best, choices: Listing) -> Choice:
    """What was picked among several forms can be no other than one of this form's."""
    if not form.aim:
        return Choice(form, None, best.amount)
    if isinstance(choices, Few) and len(choices.candidates) == 1:
        return Choice(form, choices.candidates[0][0].target, best.amount)
    return Choice(form, narrowed(best.target, tuple(offer.scene.seats)), best.amount)


def _further_targets(offer: Offer, best: Choice, choices: Listing, sign: int) -> tuple[Symbol, ...]:
    scene, code, aim = offer.scene, offer.code, best.form.aim
    assert aim
    others = filtered(code, choices, lambda each: differs(each.target, best.target))
    in_order = ranked(code, mapped(code, others, lambda each: ((sign * scene.read(HP, each.target),), each.target)))
    targets, most = mapped(code, in_order, lambda pair: pair[1]), offer.most_targets(best)
    places = range(min(aim.most, room_in(choices)) - 1)
    return tuple(pick(place + 1 < most, member_at(code, targets, place), None) for place in places)
