"""The course of a fight. The engine asks for one step at a time, and a step has at most one action that is not free."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from functools import partial

from overseer.engine import PASS, Action, Outcome, Withdrawn, open_round
from overseer.engine.interruptions import TurnAbandoned
from overseer.engine.table import Asks
from overseer.language.book import (
    BEFORE_A_ROUND,
    FIGHT_ENDS,
    FIGHT_STARTS,
    ONCE_A_ROUND,
    ORDER_IS_SET,
    ROUND_ENDS,
    ROUND_OPENS,
    ROUND_STARTS,
    Handler,
)
from overseer.language.running import roll_offs, turns
from overseer.language.running.changes import store
from overseer.language.running.evaluator import Evaluator
from overseer.language.running.events import all_at_once, fire, settle
from overseer.language.running.groups import members
from overseer.language.running.state import Fighter
from overseer.language.running.turn_order import in_order, next_to_act


def play_step(scene: Evaluator) -> None:
    with suppress(Withdrawn, TurnAbandoned):
        _step(scene)
    if not scene.is_trusted:
        scene.table._looked_at(scene.looked_at)
    settle(scene, scene.fight.fighters)
    if not scene.is_trusted and scene.book.falls_rest_on_others:  # Only then can this step fell a bystander.
        scene.table._looked_at(scene.looked_at)
    scene.tell_rolls()
    if scene.winners:
        scene.fight.verdict = Outcome("draw") if len(scene.winners) > 1 else Outcome("win", min(scene.winners))
    if scene.book.handles(FIGHT_ENDS) and scene.fight.outcome:
        with suppress(TurnAbandoned):
            _for_the_table(scene, FIGHT_ENDS)
        scene.tell_rolls()
    if not scene.is_trusted:
        scene.table.count_steps(scene.steps)


def _step(scene: Evaluator) -> None:
    fight, order = scene.fight, scene.book.order
    if order.sides_in_turn:
        fight.to_act = [name for name in fight.to_act if fight[name].standing]
    if (newcomers := _seat_newcomers(scene)) and scene.book.handles(FIGHT_STARTS):
        _for_each(scene, newcomers, FIGHT_STARTS)
    elif relief := _relief(scene):
        store(scene, relief, scene.book.variables["benched"], value=False)
    elif fight.in_turn and turns.can_act(fight[fight.acting]):
        turns.play_on(scene, fight[fight.acting])
    elif fight.in_turn:
        turns.end_turn(scene, fight[fight.acting])
    elif fight.ties:
        roll_offs.throw_next(scene)
    elif fight.preparing:
        _prepare(scene)
    elif fight.early:
        fighter, fight.early = fight[fight.early], ""
        fighter.turns_ahead += 1
        turns.take_turn(scene, fighter)
    elif fight.to_act and (order.secret or order.at_once):
        _everyone_chooses(scene)
    elif fight.to_act and order.by_posting:
        _whoever_posts(scene)
    elif fight.to_act:
        _next_turn(scene)
    else:
        _between_rounds(scene)


def _seat_newcomers(scene: Evaluator) -> list[Fighter]:
    most, newcomers = scene.book.active, [each for each in scene.fight.fighters if not each.begun]
    for fighter in newcomers:
        ahead = [each for each in members(scene.fight, "other ally", fighter) if each.begun]
        fighter.begun, fighter.benched = True, most is not None and len(ahead) >= most
    return newcomers


def _next_turn(scene: Evaluator) -> None:
    """One who has taken a turn early sits it out when it comes."""
    fighter = next_to_act(scene)
    if fighter.turns_ahead:
        fighter.turns_ahead -= 1
    else:
        turns.take_turn(scene, fighter)


def _prepare(scene: Evaluator) -> None:
    fight = scene.fight
    name = min(fight.preparing, key=(fight.to_act + fight.preparing).index)
    fight.preparing.remove(name)
    for handler in _due(scene, ORDER_IS_SET, fight[name]):
        _run(scene, handler, fight[name])


def _between_rounds(scene: Evaluator) -> None:
    fight, book = scene.fight, scene.book
    fight.acting = ""
    if fight.in_round:
        _close_round(scene)
        if book.handles(ONCE_A_ROUND, ROUND_ENDS) or not book.has_turns:
            return
    for fighter in members(fight, "fighter") if book.handles(BEFORE_A_ROUND) else ():
        if handler := next(_due(scene, BEFORE_A_ROUND, fighter), None):
            _run(scene, handler, fighter)
            return
    _open_round(scene)


def _due(scene: Evaluator, event: str, fighter: Fighter) -> Iterator[Handler]:
    """For an event that is a step of its own."""
    handlers = (each for each in scene.book.handlers.get("", ()) if each.event == event and fighter.active)
    return (each for each in handlers if each.test is None or scene.formula(each.test, fighter))


def _run(scene: Evaluator, handler: Handler, fighter: Fighter) -> None:
    scene.run(scene.book.procedures[handler.procedure].body, scene.frame(fighter, None))


def _relief(scene: Evaluator) -> Fighter | None:
    """The first on the bench of a side that is short."""
    reserves = (each for each in scene.fight.fighters if each.benched and each.standing)
    return next((each for each in reserves if len(members(scene.fight, "ally", each)) < (scene.book.active or 1)), None)


def _open_round(scene: Evaluator) -> None:
    fight, order = scene.fight, scene.book.order
    fight.last_side = 0
    for fighter in fight.fighters:
        fighter.turns_taken = 0
    open_round(scene.table, fight, [])
    fight.in_round = True
    for name in ("", *(each.name for each in fight.fighters if not each.active or not scene.book.has_turns)):
        turns.count_down_rounds(scene, name)
    _for_the_table(scene, ROUND_OPENS)
    _for_each(scene, members(fight, "fighter"), ROUND_STARTS)
    if not scene.book.has_turns or fight.outcome:
        return
    fighters = members(fight, "fighter")
    fight.preparing = [each.name for each in fighters if any(_due(scene, ORDER_IS_SET, each))]
    if order.roll_off:
        roll_offs.begin(scene, fighters)
    else:
        fight.to_act = [
            each.name for each in (fighters if order.secret or order.at_once else in_order(scene, fighters))
        ]


def _close_round(scene: Evaluator) -> None:
    scene.fight.in_round = False
    _for_the_table(scene, ONCE_A_ROUND)
    if not scene.fight.outcome and not scene.winners:
        _for_each(scene, members(scene.fight, "fighter"), ROUND_ENDS)
    if not scene.book.has_turns:
        for fighter in scene.fight.fighters:
            turns.count_down_turns(scene, fighter)


def _for_the_table(scene: Evaluator, event: str) -> None:
    """It is run just once, as the first who is standing or, if nobody is, the first who joined."""
    _for_each(scene, (members(scene.fight, "fighter") or scene.fight.fighters)[:1], event)


def _for_each(scene: Evaluator, fighters: list[Fighter], event: str) -> None:
    if not scene.book.handles(event):
        return
    with all_at_once(scene):
        for fighter in fighters:
            fire(scene, event, fighter)


def _asks(scene: Evaluator, fighters: list[Fighter]) -> Asks:
    return [(each, partial(turns.open_actions, scene, each)) for each in fighters if _is_asked(each)]


def _is_asked(fighter: Fighter) -> bool:
    return turns.can_act(fighter) and not fighter.skips


def _whoever_posts(scene: Evaluator) -> None:
    """Those who have nothing to choose have their turns first."""
    fight = scene.fight
    waiting = [fight[name] for name in fight.to_act]
    idle = next((each for each in waiting if not _is_asked(each)), None)
    first, action = (idle, None) if idle else scene.table.choose_first(_asks(scene, waiting))
    fight.to_act.remove(first.name)
    turns.start_turn(scene, fight[first.name])
    if action:
        turns.act_as_planned(scene, fight[first.name], action)
    if fight.in_turn:
        turns.end_if_spent(scene, fight[first.name])


def _everyone_chooses(scene: Evaluator) -> None:
    """The turns are then played out in their order. All the choices are known before the first."""
    fight, order = scene.fight, scene.book.order
    fighters = [fight[name] for name in fight.to_act if fight[name].active]
    asks = _asks(scene, fighters)
    chosen = scene.table.choose_sealed(asks) if order.secret else _chosen_openly(scene, asks)
    fight.to_act = []
    for fighter in fighters:
        turns.note_action(scene, fighter, chosen.get(fighter.name, PASS()))
    with all_at_once(scene) if order.at_once else nullcontext():
        for fighter in in_order(scene, [each for each in fighters if each.standing]):
            if fighter.active and not fight.outcome and (order.at_once or not scene.winners):
                _whole_turn(scene, fighter, chosen.get(fighter.name))


def _chosen_openly(scene: Evaluator, asks: Asks) -> dict[str, Action]:
    chosen: dict[str, Action] = {}
    with suppress(Withdrawn):
        while waiting := [(fighter, options) for fighter, options in asks if fighter.name not in chosen]:
            first, action = scene.table.choose_first(waiting)
            chosen[first.name] = action
    return chosen


def _whole_turn(scene: Evaluator, fighter: Fighter, planned: Action | None) -> None:
    turns.start_turn(scene, fighter)
    if planned:
        turns.act_as_planned(scene, fighter, planned)
    while turns.can_act(fighter) and not scene.fight.outcome:
        scene.work(100)
        turns.act(scene, fighter)
    turns.end_turn(scene, fighter)
