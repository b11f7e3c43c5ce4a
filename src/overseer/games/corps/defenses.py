"""Which of the four defenses an attack meets."""

from typing import Literal, NamedTuple

from overseer.games.corps.state import Fighter

Shape = Literal["melee", "close-in", "ranged", "area", "line", "blast"]


class Defense(NamedTuple):
    value: int
    title: str


def passive(target: Fighter) -> Defense:
    return Defense(target.passive_defense, "Passive Defense")


def defense(target: Fighter, shape: Shape) -> Defense:
    """A close-in attack is one between two fighters in a grapple."""
    active = Defense(target.active_defense, "Active Defense")
    ranged = Defense(target.ranged_defense, "Ranged Defense")
    unarmed = Defense(target.unarmed_defense, "Unarmed Defense")
    best_active = Defense(max(active, ranged, unarmed).value, "best active defense")
    if target.stunned and target.grappling:
        return min(passive(target), unarmed)
    if target.stunned or target.careless:
        return passive(target)
    in_the_open = {
        "melee": active,
        "close-in": unarmed,
        "ranged": ranged,
        "area": max(active, passive(target)) if target.trained_shield else passive(target),
        "blast": best_active,
    }["area" if shape == "line" else shape]
    return max(best_active, in_the_open, key=lambda each: each.value) if sheltered(target, shape) else in_the_open


def sheltered(target: Fighter, shape: Shape) -> bool:
    return target.cover and shape in ("ranged", "area", "line")
