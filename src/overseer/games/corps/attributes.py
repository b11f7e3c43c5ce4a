"""The eight attributes."""

from typing import Literal, get_args

Attribute = Literal[
    "strength", "constitution", "agility", "quickness", "reasoning", "presence", "self_discipline", "intuition"
]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
FORMULA_STATS = (*ATTRIBUTES, *(f"{attribute}_bonus" for attribute in ATTRIBUTES))

LOWEST_FOR_NPC, HIGHEST_FOR_NPC = 1, 100


def titled(attribute: Attribute) -> str:
    return attribute.replace("_", " ").title()
