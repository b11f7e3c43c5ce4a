"""Sensible orders for the lab."""

from typing import Any

from overseer.engine import Tactic
from overseer.engine.orders import Order, Phrase, When
from overseer.language.own_sheets import Consultation

LUCKY_ATTACK = Order(Phrase("attack", pick="weakest", manner="luck"))
ATTACK = Order(Phrase("attack", pick="weakest"))
FIGHT, DODGE, TAKE_IT, PURSUE = (Order(Phrase(word)) for word in ("fight", "dodge", "take it", "pursue"))


def sensible(fight: Any, fighter: Any) -> Tactic:
    """Luck goes on the first attack, where it adds damage and cannot be lost with its owner.

    A second dodge takes the move that an attack needs, so one who dodged two foes would never strike back.
    """
    moves = Consultation(fight, fighter).number("Moves In A Turn")
    if len(fight.foes(fighter)) < moves or fight.rulings.get("dodge_cost") == "free":
        return [LUCKY_ATTACK, ATTACK, FIGHT, DODGE, PURSUE]
    dodge_once = Order(DODGE.phrase, When("moves_owed", "below", moves - 1))
    return [LUCKY_ATTACK, dodge_once, ATTACK, FIGHT, TAKE_IT, PURSUE]
