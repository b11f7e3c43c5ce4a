"""The tactics that the referee and the lab can play an Isadoln fighter by."""

from overseer.engine import Tactic, always
from overseer.games.isadoln.options import ATTACK, DODGE, FIGHT, LUCK, MOVES_IN_A_TURN, PURSUE, TAKE_IT
from overseer.games.isadoln.state import Fight, Fighter

PLAIN = always(ATTACK, FIGHT, DODGE, PURSUE)


def sensible(fight: Fight, fighter: Fighter) -> Tactic:
    """Luck goes on the first attack, where it adds damage and cannot be lost with its owner.

    A second dodge takes the move that an attack needs, so one who dodged two foes would never strike back.
    """
    lucky = always(ATTACK(manner=LUCK))
    if len(fight.foes(fighter)) < MOVES_IN_A_TURN or fight.rulings["dodge_cost"] == "free":
        return lucky + PLAIN
    dodge_once = always(DODGE, when=("moves_gone", "below", MOVES_IN_A_TURN - 1))
    return lucky + dodge_once + always(ATTACK, FIGHT, TAKE_IT, PURSUE)
