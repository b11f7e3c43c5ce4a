"""The tactics that the referee and the lab can play an Isadoln fighter by."""

from overseer.engine.orders import Order, Phrase, Tactic, always
from overseer.games.isadoln.options import ATTACK, DODGE, FIGHT, LUCK, PURSUE
from overseer.games.isadoln.state import Fight, Fighter

PLAIN = always(ATTACK, FIGHT, DODGE, PURSUE)


def sensible(fight: Fight, fighter: Fighter) -> Tactic:
    """Luck goes on the first attack, where it adds damage and cannot be lost with its owner."""
    return [Order(Phrase(ATTACK.word, pick="weakest", manner=LUCK)), *PLAIN]
