"""Numbers for which the text names the attributes, but gives no formula."""

from overseer.engine import Sum
from overseer.games.corps.state import Fight, Fighter

FAST_FROM = 18


def house_numbers(fight: Fight, fighter: Fighter) -> dict[str, Sum]:
    """They are scaled to the author's own fighter at nortain.blogspot.com/2013/10/meet-nuuk-destroyer.html."""
    name = fighter.name
    constitution = fight.bonus(fighter, "constitution")
    discipline = fight.bonus(fighter, "self_discipline")
    magic = fight.bonus(fighter, "reasoning") + fight.bonus(fighter, "presence")
    return {
        "hp": Sum(name, base=18, Constitution=2 * constitution, Self_Discipline=discipline // 2),
        "power_points": Sum(name, base=20, Self_Discipline=2 * discipline, Reasoning_and_Presence=magic // 2),
        "speed": Sum(name, base=6, Quickness=int(fighter.quickness >= FAST_FROM)),
        "carrying": Sum(name, lb_for_Strength=10 * fighter.strength),
    }
