"""A CORPS fight and its fighters, with the numbers that follow from their attributes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from overseer import engine
from overseer.dice import Dice
from overseer.engine import Sum
from overseer.engine.words import counted
from overseer.games.corps.gear import Armor, Weapon

STANDARD_ROLL = Dice(2, 12)
BASE_DEFENSE = 12
ATTRIBUTES = [
    "strength",
    "constitution",
    "agility",
    "quickness",
    "reasoning",
    "presence",
    "self_discipline",
    "intuition",
]


def bonus(score: int, ruling: str) -> int:
    return (score - 10) // 2 if ruling == "half" else score - 12


@dataclass(kw_only=True, eq=False)
class Fighter(engine.Fighter):
    strength: int
    constitution: int
    agility: int
    quickness: int
    reasoning: int
    presence: int
    self_discipline: int
    intuition: int
    armor: Armor
    weapon: Weapon
    fists: Weapon
    weapon_skill: int
    unarmed_skill: int
    trained_shield: bool
    hit_bonus: int = 0
    power_points: int = 0
    # Each of these is its formula plus whatever the sheet, an effect or the game master has changed.
    active_defense: int = 0
    passive_defense: int = 0
    ranged_defense: int = 0
    unarmed_defense: int = 0
    initiative: int = 0
    fortitude: int = 0
    reflex: int = 0
    will: int = 0
    by_formula: dict[str, int] = field(default_factory=dict)
    initiative_rolled: int | None = None
    stunned: int = 0
    cover: bool = False
    careless: bool = False
    grappling: str = ""
    holder: bool = False

    def marks(self) -> list[str]:
        situations = {
            f"stunned for {counted(self.stunned, 'round')}": self.stunned,
            "in cover": self.cover,
            "careless": self.careless,
            f"{'holding' if self.holder else 'held by'} {self.grappling}": self.grappling,
        }
        return [mark for mark, applies in situations.items() if applies]


@dataclass(kw_only=True)
class Fight(engine.Fight[Fighter]):
    fighters: list[Fighter] = field(default_factory=list)

    def bonus(self, fighter: Fighter, attribute: str) -> int:
        return bonus(getattr(fighter, attribute), self.rulings["bonus"])

    def formulas(self, fighter: Fighter) -> Iterator[tuple[str, Sum]]:
        """Each derived number. They come one at a time, since Ranged Defense follows from those before it."""
        name, armor = fighter.name, fighter.armor.value
        quickness = self.bonus(fighter, "quickness") // fighter.armor.quickness_divisor
        passive_quickness = quickness // 2 if self.rulings["passive_quickness"] == "half" else 0
        strength = fighter.strength if self.rulings["half_strength"] == "score" else self.bonus(fighter, "strength")
        skill = fighter.unarmed_skill if fighter.weapon == fighter.fists else fighter.weapon_skill
        base = Sum.of(name, base=BASE_DEFENSE)
        yield "active_defense", base + Sum.of(name, armor=armor, Quickness=quickness, skill=skill)
        yield "passive_defense", base + Sum.of(name, armor=armor, Quickness=passive_quickness)
        shield = max(fighter.active_defense - fighter.passive_defense, 0) * fighter.trained_shield
        yield "ranged_defense", Sum.of(name, Passive_Defense=fighter.passive_defense, shield=shield)
        unarmed = Sum.of(name, Quickness=quickness, half_Strength=strength // 2, skill=fighter.unarmed_skill)
        yield "unarmed_defense", base + unarmed
        for number, attribute in _WITH_INTUITION.items():
            terms = {each.title(): self.bonus(fighter, each) for each in (attribute, "intuition")}
            yield number, Sum.of(name, **terms)

    def settle(self, fighter: Fighter) -> None:
        super().settle(fighter)
        for number, formula in self.formulas(fighter):
            setattr(fighter, number, getattr(fighter, number) + formula.total - fighter.by_formula.get(number, 0))
            fighter.by_formula[number] = formula.total
        if not fighter.standing:
            self.release(fighter)

    def release(self, fighter: Fighter) -> None:
        if fighter.grappling:
            self[fighter.grappling].grappling = fighter.grappling = ""


# House numbers: the text names these attributes but gives no weights.
_WITH_INTUITION = {
    "initiative": "quickness",
    "fortitude": "constitution",
    "reflex": "quickness",
    "will": "self_discipline",
}
