"""What an Isadoln fighter may do, and why not."""

from overseer.engine import PASS, Action, Verb
from overseer.games.isadoln.state import Fight, Fighter

LUCK = "luck"
MOVES_IN_A_TURN = 2
HP_TO_ESCAPE = 5

ATTACK = Verb("attack", target="", also=("strike",), stake="hit")
ESCAPE = Verb("escape", also=("flee", "run away"), stake="escape")
MOVE = Verb("move", aside=True)
AVOID = Verb("avoid", "avoidance", also=("avoid the fight",), stake="avoid")
FIGHT = Verb("fight", "avoidance")
DODGE = Verb("dodge", "dodge", also=("block", "dodge it"), stake="dodge")
TAKE_IT = Verb("take it", "dodge", also=("take the hit", "take the blow"))
PURSUE = Verb("pursue", "pursuit", also=("chase",), stake="catch")
LET_GO = Verb("let go", "pursuit", also=("let him go", "let her go", "let them go", "let it go"))
VERBS = [ATTACK, ESCAPE, MOVE, AVOID, FIGHT, DODGE, TAKE_IT, PURSUE, LET_GO]


def actions(fight: Fight, fighter: Fighter) -> list[Action]:
    attacks = [ATTACK(foe.name) for foe in fight.foes(fighter)]
    return _open(fight, fighter, [*attacks, ESCAPE(), AVOID(), PASS()])


def reactions(fight: Fight, fighter: Fighter) -> list[Action]:
    return _open(fight, fighter, [DODGE(), TAKE_IT()])


def pursuits(fight: Fight, fighter: Fighter, runner: Fighter) -> list[Action]:
    return _open(fight, fighter, [PURSUE(), LET_GO()]) if runner.standing else [LET_GO()]


def _open(fight: Fight, fighter: Fighter, candidates: list[Action]) -> list[Action]:
    plain = [action for action in candidates if not objection(fight, fighter, action)]
    lucky = () if fighter.luck_used else (ATTACK, ESCAPE, DODGE, PURSUE)
    return [
        option
        for action in plain
        for option in ([action, action._replace(manner=LUCK)] if action.verb in lucky else [action])
    ]


def objection(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    verb, name = action.verb, fighter.name
    if action.manner:
        if verb is AVOID:
            return "Luck cannot be added to an avoidance roll."
        if verb not in (ATTACK, ESCAPE, DODGE, PURSUE):
            return f"Luck is added to a roll, and “{verb.word}” has none."
        if fighter.luck_used:
            return f"{name} has used this battle's one luck roll."
    if verb is PURSUE or (verb is DODGE and fight.rulings["dodge_cost"] == "move"):
        spent = fighter.dodges + fighter.pursuits >= MOVES_IN_A_TURN
        return f"{name} has spent both moves of the next turn, so cannot {verb.word}." if spent else None
    if verb is AVOID and fight.round and not (fighter.may_avoid and fight.rulings["avoid_until"] == "own-attack"):
        return f"The chance for {name} to avoid this fight has passed."
    return _on_own_turn(fight, fighter, action) if verb in (ATTACK, ESCAPE, AVOID) else None


def _on_own_turn(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    name = fighter.name
    if fight.dodges + fight.pursuits >= MOVES_IN_A_TURN:
        return f"{name} has spent both moves of this turn."
    if fight.quarry and action.target != fight.quarry:
        return f"{name} has caught {fight.quarry}, and can use the rest of the turn only against them."
    if action.verb is ESCAPE and fighter.hp < HP_TO_ESCAPE:
        return f"{name} has {fighter.hp} hit points and needs {HP_TO_ESCAPE} to escape."
    if action.verb is ESCAPE and fight.dodges + fight.pursuits and fight.rulings["escape_after_dodge"] == "no":
        return f"An escape takes the whole turn, and {name} spent a move on a {'dodge' if fight.dodges else 'pursuit'}."
    return None
