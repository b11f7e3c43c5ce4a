"""A Kowsauni fight and its fighters."""

from dataclasses import dataclass, field

from overseer import engine
from overseer.dice import Dice
from overseer.games.kowsauni.combat_dice import combat_dice

HEALTH_PER_LIFE = 10
MAX_SPEED = 200


@dataclass(kw_only=True, eq=False)
class Fighter(engine.Fighter):
    physical_power: int
    defense: int
    combat_dice: int
    mental_power: int
    life: int
    speed: int
    life_counted: int  # The Life that max_hp reflects.
    ap: int = 0
    mp: int = 0
    guard: int = 0
    offence: int = 0
    stance: str = ""  # The use to which this round's roll was put.
    last_round: int = 0  # The last round in which the fighter had a turn.
    out_of_reach: bool = False
    tie_rolls: dict[int, list[int]] = field(default_factory=dict)

    def marks(self) -> list[str]:
        return ["out of reach"] if self.out_of_reach else []


@dataclass(kw_only=True)
class Fight(engine.Fight[Fighter]):
    """While ties are being rolled, `slots` holds who acts at each speed; then they become `to_act`."""

    fighters: list[Fighter] = field(default_factory=list)
    slots: dict[int, list[str]] = field(default_factory=dict)
    to_declare: list[str] = field(default_factory=list)
    declared_at_opening: bool = False

    def dice(self, fighter: Fighter) -> Dice | None:
        return combat_dice(fighter.combat_dice, self.rulings["dice_19"])

    def settle(self, fighter: Fighter) -> None:
        fighter.max_hp += HEALTH_PER_LIFE * (fighter.life - fighter.life_counted)
        fighter.life_counted = fighter.life
        fighter.hp = min(fighter.hp, fighter.max_hp)
        super().settle(fighter)
