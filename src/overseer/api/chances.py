"""Asking for odds from a script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from overseer.api.rules import Rulings, rules_of, sheets_of
from overseer.service import lab


@dataclass(frozen=True, kw_only=True)
class Fate:
    """The chances that a fighter ends the fight down or dead, and dead, and the tactic that was assumed."""

    falls: float
    dies: float
    tactic: str


@dataclass(frozen=True, kw_only=True)
class Odds:
    """`win` has each side's chance, in order. With `draw`, `escaped`, `avoided` and `undecided`, they add up to 1.

    method: "exact", or "simulated" over so many `fights`, with a 95% `margin` and the `seed` that repeats them.
    rounds, posts: the mean length of the fights that are decided, or None if none is.
    """

    method: Literal["exact", "simulated"]
    win: tuple[float, ...]
    draw: float
    escaped: float
    avoided: float
    undecided: float
    margin: float
    fights: int
    seed: int | None
    rounds: float | None
    posts: float | None
    fighters: Mapping[str, Fate]
    warnings: tuple[str, ...]


def odds(
    game: str,
    *sides: Sequence[str],
    exact: bool = False,
    fights: int | None = None,
    seed: int | None = None,
    tactic: str = "",
    rulings: Rulings | None = None,
    catalogues: Sequence[str] = (),
    house_rules: Sequence[str] = (),
) -> Odds:
    """How a fight between these sides, given as for `new_fight`, is likely to end.

    `exact` solves a duel; where it cannot, the odds are simulated and a warning says why. `tactic` is everyone's.
    """
    assumed = lab.Assumptions([lab.Tactics(tactic)] if tactic else [])
    rules = rules_of(game, rulings, catalogues, house_rules)
    result = lab.odds(rules, sheets_of(rules, sides), exact=exact, fights=fights, seed=seed, assumed=assumed)
    fates = {fighter["name"]: fighter for fighter in result.data["fighters"]}
    return msgspec.convert(result.data | {"fighters": fates, "warnings": result.warnings}, Odds)
