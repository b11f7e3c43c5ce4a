"""The stats and keywords that catalogue entries can name."""

from collections.abc import Mapping
from typing import Literal, get_args

Stat = Literal["physical_power", "defense", "combat_dice", "mental_power", "speed"]
Keyword = Literal["Fire", "Water", "Ice", "Electric", "Wind", "Acid", "Sonic", "Poison", "Psychic"]

STATS: tuple[Stat, ...] = get_args(Stat)
KEYWORDS: tuple[Keyword, ...] = get_args(Keyword)

TITLES: dict[str, str] = {stat: stat.replace("_", " ").title() for stat in STATS}


def changed(changes: Mapping[Stat, int]) -> str:
    """Such as "+2 Defense, -1 Speed"."""
    return ", ".join(f"{change:+} {TITLES[stat]}" for stat, change in changes.items())
