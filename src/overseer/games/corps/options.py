"""What a CORPS fighter may do, and why not."""

from overseer.engine import PASS, Action, Verb
from overseer.games.corps.state import Fight, Fighter

ATTACK = Verb("attack", target="", also=("shoot", "strike"), stake="hit")
GRAPPLE = Verb("grapple", target="", stake="grapple")
BREAK_FREE = Verb("break free", also=("let go",), stake="break free")
TAKE_COVER = Verb("take cover")
FLEE = Verb("flee", also=("escape", "run away"), stake="escape")
VERBS = [ATTACK, GRAPPLE, BREAK_FREE, TAKE_COVER, FLEE]


def actions(fight: Fight, fighter: Fighter) -> list[Action]:
    aimed = [verb(foe.name) for verb in (ATTACK, GRAPPLE) for foe in fight.foes(fighter)]
    candidates = [*aimed, BREAK_FREE(), TAKE_COVER(), FLEE()]
    return [*(action for action in candidates if not objection(fight, fighter, action)), PASS()]


def objection(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    name, verb = fighter.name, action.verb
    if fighter.stunned:
        return f"{name} is stunned."
    if fighter.grappling:
        close_in = verb in (BREAK_FREE, PASS) or (verb is ATTACK and action.target in ("", fighter.grappling))
        return None if close_in else f"{name} is in a grapple with {fighter.grappling}."
    if verb is BREAK_FREE:
        return f"{name} is not in a grapple."
    if verb is GRAPPLE and action.target and fight[action.target].grappling:
        return f"{action.target} is already in a grapple."
    if verb is TAKE_COVER and fighter.cover:
        return f"{name} is already in cover."
    return None
