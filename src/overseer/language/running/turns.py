"""One fighter's turn: its start, each of its actions, and its end."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from overseer.engine import PASS, Action, Passed, Withdrawn, open_turn
from overseer.engine.interruptions import TurnAbandoned
from overseer.language.book import PASSES, TURN_COMES, TURN_ENDS, TURN_STARTS, Book
from overseer.language.running.changes import remove
from overseer.language.running.events import fire
from overseer.language.running.groups import members
from overseer.language.running.offers import Offer
from overseer.language.running.scene import Scene
from overseer.language.running.state import Fighter, Held
from overseer.language.running.telling import Noted
from overseer.language.tree import ME, Choose, Local, Option, Requirement, parts
from overseer.text.words import fold


def take_turn(scene: Scene, fighter: Fighter) -> None:
    start_turn(scene, fighter)
    if scene.fight.in_turn:
        play_on(scene, fighter)


def play_on(scene: Scene, fighter: Fighter) -> None:
    """Any free actions, and one more."""
    while can_act(fighter) and not _is_over(scene) and not act(scene, fighter):
        scene.work(100)
    end_if_spent(scene, fighter)


def end_if_spent(scene: Scene, fighter: Fighter) -> None:
    """The turn's end is a step of its own only if the rulebook has lines for it."""
    if not (can_act(fighter) or _is_over(scene) or scene.book.handles(TURN_ENDS)):
        end_turn(scene, fighter)


def _is_over(scene: Scene) -> bool:
    return bool(scene.winners or scene.fight.outcome)


def start_turn(scene: Scene, fighter: Fighter) -> None:
    if not fighter.active:
        return
    scene.tell_rolls()
    scene.fight.in_turn, scene.fight.acting = True, fighter.name
    try:
        fire(scene, TURN_COMES, fighter)
        is_taken = open_turn(scene.table, scene.fight, fighter)
        if not fighter.turns_taken:
            count_down_rounds(scene, fighter.name)
        if not is_taken:
            raise TurnAbandoned
        fire(scene, TURN_STARTS, fighter)
    except TurnAbandoned:
        fighter.actions = 0
        return
    if fighter.active and fighter.actions <= 0:
        scene.table._tried_to("keep from acting", fighter.name)
        scene.tell(Noted(fighter.name, "cannot act this turn"))


def count_down_rounds(scene: Scene, turn_of: str) -> None:
    """A round has gone by for whatever was given in this fighter's turn or, with no name, outside any turn."""
    for fighter in scene.fight.fighters:
        for name, held in list(fighter.has.items()):
            if held.rounds and held.turn_of == turn_of:
                held.rounds -= 1
                if not held.rounds:
                    remove(scene, fighter, Held(fighter, name))


def end_turn(scene: Scene, fighter: Fighter) -> None:
    fighter.actions = 1
    if fighter.standing:
        with suppress(TurnAbandoned):
            fire(scene, TURN_ENDS, fighter)
    count_down_turns(scene, fighter)
    fighter.turns_taken += 1
    scene.fight.in_turn = False


def count_down_turns(scene: Scene, fighter: Fighter) -> None:
    fighter.waits = {name: turns - 1 for name, turns in fighter.waits.items() if turns > 1}
    for name, held in list(fighter.has.items()):
        if held.is_new:
            held.is_new = False
        elif held.turns == 1:
            remove(scene, fighter, Held(fighter, name))
        elif held.turns:
            held.turns -= 1


def can_act(fighter: Fighter) -> bool:
    return fighter.active and fighter.actions > 0


def offer_of_actions(scene: Scene, fighter: Fighter) -> Offer:
    return Offer(scene, scene.book.actions, fighter, scene.frame(fighter, None))


def answers_in(book: Book) -> list[Option]:
    """The options of every `choose`, with those of their requirements that can be tested outside its lines."""
    choices = (part for part in parts(book) if isinstance(part, Choose) and part.choosers.of == Local(ME))
    return [
        replace(option, costs=(), requirements=tuple(filter(_needs_only_me, option.requirements)))
        for choice in choices
        for option in choice.options
        if choice.choosers.group == "me" and not (option.aim or option.kind or option.amount)
    ]


def _needs_only_me(requirement: Requirement) -> bool:
    return all(part.slot == ME for part in parts(requirement) if isinstance(part, Local))


def open_actions(scene: Scene, fighter: Fighter) -> list[Action]:
    """With `no passing`, a fighter may still pass if nothing else would end the turn."""
    actions = offer_of_actions(scene, fighter).open()
    must_act = not scene.book.passing and not all(action.verb.free for action in actions)
    return actions if must_act else [*actions, PASS()]


def act(scene: Scene, fighter: Fighter, planned: Action | None = None) -> bool:
    """An action takes one of the turn's actions, unless it is free or its cost is in Actions.

    The answer is False if it was free, or was called off and is to be chosen again.
    """
    try:
        scene.tell_rolls()
        action = planned or scene.table.choose(fighter, partial(open_actions, scene, fighter))
        scene.looked_at.clear()  # What was read to list the options has no bearing on this one.
        note_action(scene, fighter, action)
        if action.verb is PASS:
            _pass(scene, fighter)
            return True
        return _carry_out(scene, fighter, action, was_sealed=bool(planned) and scene.book.order.secret)
    except TurnAbandoned:
        fighter.actions = 0
    except Withdrawn:
        pass
    return True


def _pass(scene: Scene, fighter: Fighter) -> None:
    fighter.actions, scene.has_told = 0, False
    fire(scene, PASSES, fighter)
    if scene.book.actions and not scene.has_told:
        scene.tell(Passed(fighter.name))


def _carry_out(scene: Scene, fighter: Fighter, action: Action, *, was_sealed: bool) -> bool:
    offer = offer_of_actions(scene, fighter)
    taken = not action.verb.free and not offer.costs(action, "Actions")
    fighter.actions -= taken
    try:
        offer.carry_out(action, was_sealed=was_sealed)
    except Withdrawn:
        if offer.options[action.verb.word][1].again:
            fighter.actions += taken
            return False
    return not action.verb.free


def note_action(scene: Scene, fighter: Fighter, action: Action) -> None:
    if scene.book.reads_action and not action.verb.free:
        words = (word for option in scene.book.actions for word in option.words)
        fighter.action = next((word for word in words if fold(word) == action.verb.word), action.verb.word)


def act_as_planned(scene: Scene, fighter: Fighter, action: Action) -> None:
    """What was open when it was chosen may be no longer. An action at a foe now on the bench finds their relief."""
    if not can_act(fighter):
        return
    if action.target and (target := scene.fight[action.target]).benched and target.side != fighter.side:
        relief = members(scene.fight, "ally", target)
        action = replace(action, target=relief[0].name, others=()) if relief else action
    if action.verb is PASS or offer_of_actions(scene, fighter).is_still_open(action):
        act(scene, fighter, action)
    else:
        fighter.actions -= 1
