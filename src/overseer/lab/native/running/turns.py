"""One fighter's turn: its start, each of its actions, and its end."""

from functools import partial

from overseer.engine import Withdrawn
from overseer.engine.interruptions import TurnAbandoned
from overseer.lab.native.running import cells, table, timed
from overseer.lab.native.running.cells import ACTIONS, TURNS_TAKEN
from overseer.lab.native.running.countdowns import count_down_rounds, count_down_turns
from overseer.lab.native.running.events import fire, is_handled
from overseer.lab.native.running.menus import PASSING, Choice
from overseer.lab.native.running.offers import Offer
from overseer.lab.native.running.outcome import is_decided
from overseer.lab.native.running.scene import CutShort, Scene
from overseer.lab.native.writing.arithmetic import least, same
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Symbol, narrowed, not_
from overseer.language.book import PASSES, TURN_COMES, TURN_ENDS, TURN_STARTS
from overseer.language.limits import MAX_RESULT


def take_turn(scene: Scene, is_new: Flag, fighter: Symbol) -> None:
    """Or go on with it, if it is not new."""
    code = scene.code
    with code.block() as end:
        with code.block() as has_started:
            code.leave_unless(is_new, has_started)
            code.leave_unless(scene.active(fighter), end)
            start_turn(scene, fighter)
        scene.state.assume(cells.IN_TURN, None, True)
        scene.state.assume(cells.ACTING, None, fighter)
        _play_on(scene, fighter, end)


def _play_on(scene: Scene, fighter: Symbol, end: Label) -> None:
    """Any free actions, and one more. The turn's end is a step of its own only if the rulebook has lines for it."""
    code = scene.code

    def one_action(has_acted: Label) -> None:
        code.leave_unless(can_act(scene, fighter), is_spent)
        scene.interrupt(CutShort, is_decided(scene))
        scene.state.assume(ACTIONS, fighter, narrowed(scene.read(ACTIONS, fighter), range(1, MAX_RESULT)))
        with code.block() as again:
            act(scene, fighter, again=again)
            code.jump(has_acted)

    with code.block() as is_spent:
        code.loop(one_action)
        code.leave_if(can_act(scene, fighter), end)
    scene.interrupt(CutShort, is_decided(scene))
    if not scene.book.handles(TURN_ENDS):
        end_turn(scene, fighter)


def start_turn(scene: Scene, fighter: Symbol) -> None:
    """For one who is active."""
    code = scene.code
    scene.write(cells.IN_TURN, None, True)
    scene.write(cells.ACTING, None, fighter)
    with code.block() as end:
        with scene.suppress(TurnAbandoned) as lost:
            fire(scene, TURN_COMES, fighter)
            is_taken = timed.open_turn(scene, fighter)
            count_down_rounds(scene, fighter, lambda: same(scene.read(TURNS_TAKEN, fighter), 0))
            code.leave_unless(is_taken, lost)
            fire(scene, TURN_STARTS, fighter)
            code.jump(end)
        scene.write(ACTIONS, fighter, 0)


def end_turn(scene: Scene, fighter: Symbol) -> None:
    scene.write(ACTIONS, fighter, 1)
    if is_handled(scene, TURN_ENDS, fighter):
        with scene.suppress(TurnAbandoned):
            scene.code.when(scene.standing(fighter), partial(fire, scene, TURN_ENDS, fighter))
    count_down_turns(scene, fighter)
    scene.add_one(TURNS_TAKEN, fighter)
    scene.write(cells.IN_TURN, None, False)


def can_act(scene: Scene, fighter: Symbol) -> Flag:
    return scene.active(fighter) & (scene.read(ACTIONS, fighter) > 0)


def offer_of_actions(scene: Scene, fighter: Symbol) -> Offer:
    return Offer(scene, scene.book.actions, fighter, scene.frame(fighter, None))


def act(scene: Scene, fighter: Symbol, planned: Choice | None = None, again: Label | None = None) -> None:
    """An action takes one of the turn's actions, unless it is free or its cost is in Actions.

    Play leaves by `again` if it was free, or was called off and is to be chosen again.
    """
    code, offer = scene.code, offer_of_actions(scene, fighter)
    code.put_on_account()
    with offer.frame, scene.suppress(Withdrawn) as end:
        carry_out = partial(_carry_out, offer, again or end)
        with scene.suppress(TurnAbandoned):
            carry_out(planned) if planned else table.choose(scene, offer, carry_out, end)
            code.jump(end)
        scene.write(ACTIONS, fighter, 0)


def _carry_out(offer: Offer, again: Label, choice: Choice) -> None:
    scene, code, fighter, form = offer.scene, offer.code, offer.chooser, choice.form
    note_action(scene, offer, choice)
    if form == PASSING:
        scene.write(ACTIONS, fighter, 0)
        return fire(scene, PASSES, fighter)
    taken = int(not offer.is_free(form) and not offer.costs(form, "Actions"))
    spend_actions(scene, fighter, taken)
    with code.block() as done:
        with scene.suppress(Withdrawn):
            with scene.stoppable():
                offer.carry_out(choice)
            code.jump(done)
        if offer.option(form).again:
            spend_actions(scene, fighter, -taken)
            code.jump(again)
    return code.leave_if(offer.is_free(form), again)


def spend_actions(scene: Scene, fighter: Symbol, actions: int) -> None:
    if actions:
        left = narrowed(scene.read(ACTIONS, fighter), range(max(actions, 0), MAX_RESULT))
        scene.write(ACTIONS, fighter, least(left - actions, MAX_RESULT - 1))


def note_action(scene: Scene, offer: Offer, choice: Choice) -> None:
    if scene.book.reads_action:
        word = tabulated(lambda form: offer.spelled(form or PASSING), choice.form)
        is_free = tabulated(lambda form: offer.is_free(form or PASSING), choice.form)
        scene.code.when(not_(is_free), lambda: scene.write(cells.ACTION, offer.chooser, word))
