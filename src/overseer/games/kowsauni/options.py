"""What a Kowsauni fighter may do, and why not."""

from overseer.engine import PASS, Action, Verb
from overseer.games.kowsauni.state import Fight, Fighter

ATTACK = Verb("attack", target="", also=("basic attack",))
OFFENCE = Verb("offence", "stance", also=("offense", "offensive", "offensively", "dice on offence", "dice on offense"))
DEFENCE = Verb(
    "defence",
    "stance",
    also=("defense", "defensive", "defensively", "defend", "guard", "dice on defence", "dice on defense"),
)
VERBS = [ATTACK, OFFENCE, DEFENCE]


def actions(fight: Fight, fighter: Fighter) -> list[Action]:
    attacks = [ATTACK(foe.name) for foe in fight.foes(fighter)]
    return [action for action in [*attacks, PASS()] if not objection(fight, fighter, action)]


def objection(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    if action.verb is ATTACK and action.target and fight[action.target].out_of_reach:
        return f"{action.target} is out of reach, and a basic attack is melee."
    if action.verb in (OFFENCE, DEFENCE) and fighter.stance:
        return f"{fighter.name} has put this round's roll on {fighter.stance}."
    return None
