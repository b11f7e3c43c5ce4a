"""Which of the four defenses an attack meets."""

from typing import Literal, NamedTuple

from overseer.engine import Secret
from overseer.games.corps.spells import Shape
from overseer.games.corps.state import Fighter


class Defense(NamedTuple):
    value: int
    title: str

    def shown(self, owner: Fighter) -> Secret:
        return Secret(owner.name, f"{self.title} {self.value}", self.title)


def defense(target: Fighter, shape: Shape | Literal["close-in"]) -> Defense:
    """A close-in attack is one between the two fighters in a grapple."""
    if target.stunned or target.careless:
        return off_guard(target)
    if shape == "melee":
        return active(target)
    if shape == "close-in":
        return Defense(target.unarmed_defense, "Unarmed Defense")
    if shape == "blast":
        return best_active(target)
    in_the_open = Defense(target.ranged_defense, "Ranged Defense") if shape == "ranged" else _against_area(target)
    return _better(best_active(target), in_the_open) if target.cover else in_the_open


def active(target: Fighter) -> Defense:
    return Defense(target.active_defense, "Active Defense")


def passive(target: Fighter) -> Defense:
    return Defense(target.passive_defense, "Passive Defense")


def best_active(target: Fighter) -> Defense:
    return Defense(max(target.active_defense, target.ranged_defense, target.unarmed_defense), "best active defense")


def off_guard(target: Fighter) -> Defense:
    # Armor counts for nothing in a grapple, so Passive Defense alone would make a held knight safer for a stun.
    if target.grappling:
        return Defense(min(target.passive_defense, target.unarmed_defense), "the lower of Passive and Unarmed Defense")
    return passive(target)


def _against_area(target: Fighter) -> Defense:
    return _better(active(target), passive(target)) if target.trained_shield else passive(target)


def _better(*defenses: Defense) -> Defense:
    return max(defenses, key=lambda each: each.value)
