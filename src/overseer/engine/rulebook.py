"""What a sheet is read under, and what it comes to."""

from dataclasses import dataclass
from typing import Generic

from overseer.engine.catalogue import Catalogue
from overseer.engine.fight import F


@dataclass(frozen=True)
class Rulebook:
    rulings: dict[str, str]
    catalogue: Catalogue


@dataclass(frozen=True)
class Character(Generic[F]):
    """A fresh fighter, every number by name, and the working behind the derived ones.

    `left` tells someone who is building the character what remains to spend: "12 points and 400 chips left".
    """

    fighter: F
    values: dict[str, int | str | None]
    sums: dict[str, str]
    left: str = ""
