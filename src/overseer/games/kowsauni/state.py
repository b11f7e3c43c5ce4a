"""A Kowsauni fight and its fighters."""

from dataclasses import dataclass

from overseer import engine
from overseer.engine import Dice
from overseer.games.kowsauni.combat_dice import combat_dice
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.stats import STATS, Keyword, Stat
from overseer.games.kowsauni.traits import Ability, Item, Trait

HEALTH_PER_LIFE = 10
MAX_LIFE = 10_000
MAX_SPEED = 200


@dataclass(frozen=True)
class SpecialAttack:
    """A special attack as its owner designed it."""

    name: str
    damage: str
    rank: int
    ranged: bool
    keywords: tuple[Keyword, ...]


class Fighter(engine.Fighter):
    """The stats include passive bonuses and timed effects."""

    physical_power: int
    defense: int
    combat_dice: int
    mental_power: int
    life: int
    equip: int
    speed: int
    life_counted: int  # The Life that max_hp reflects.
    abilities: list[Ability] = []
    special_attack: SpecialAttack | None = None
    powers: list[Power] = []
    items: list[Item] = []
    packed: list[Item] = []
    ap: int = 0
    mp: int = 0
    guard: int = 0
    offence: int = 0
    stance: str = ""  # The use to which this round's roll was put.
    last_round: int = 0  # The last round in which the fighter had a turn.
    out_of_reach: bool = False
    tie_rolls: dict[int, list[int]] = {}
    activations: dict[str, int] = {}
    activated_this_turn: list[str] = []

    @property
    def traits(self) -> list[Trait]:
        """The abilities and items that are at work. A packed item does nothing."""
        return [*self.abilities, *self.items]

    @property
    def scores(self) -> dict[str, int]:
        return {stat: self.score(stat) for stat in STATS}

    @property
    def switch(self) -> Power | None:
        return next((power for power in self.powers if power.switches), None)

    def score(self, stat: Stat) -> int:
        """A stat as the rules use it: one that has been pushed below 0 counts as 0."""
        value: int = getattr(self, stat)
        return value if value > 0 else 0

    def power(self, name: str) -> Power | None:
        return next((power for power in self.powers if power.name == name), None)

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if trait.name == name), None)

    def commands(self, power: Power) -> bool:
        """A mental power needs as much Mental Power as its full MP cost."""
        return not power.mental or self.score("mental_power") >= power.cost

    def cost(self, power: Power) -> int:
        discount = sum(trait.mp_discount if power.mental else trait.ap_discount for trait in self.traits)
        return max(power.cost - discount, 0)

    def uses_left(self, trait: Trait) -> int:
        copies = sum(each.name == trait.name for each in (*self.traits, *self.packed))
        return trait.uses * copies - self.activations.get(trait.name, 0)

    def reaches(self, target: "Fighter", *, ranged: bool) -> bool:
        return ranged or not target.out_of_reach or target is self or any(trait.flies for trait in self.traits)

    def add_bonus(self, trait: Trait, times: int = 1) -> None:
        for stat, change in trait.bonus.items():
            setattr(self, stat, getattr(self, stat) + times * change)

    def marks(self) -> list[str]:
        return ["out of reach"] if self.out_of_reach else []

    def things(self) -> list[str]:
        return list(dict.fromkeys(thing.name for thing in (*self.powers, *self.traits, *self.packed)))


class Fight(engine.Fight[Fighter]):
    """While ties are being rolled, `slots` holds who acts at each speed; then they become the round's `order`."""

    slots: dict[int, list[str]] = {}
    order: list[str] = []
    to_declare: list[str] = []
    declared_at_opening: bool = False

    def dice(self, fighter: Fighter) -> Dice | None:
        return combat_dice(fighter.combat_dice, self.rulings["dice_19"])

    def within_reach(self, user: Fighter, power: Power) -> list[Fighter]:
        """Everyone on whom the power could fall."""
        aimed_at = self.foes(user) if power.hostile else self.allies(user) if power.target == "ally" else [user]
        return [target for target in aimed_at if user.reaches(target, ranged=power.ranged)]

    def settle(self, fighter: Fighter) -> None:
        if fighter.life != fighter.life_counted:
            life = max(fighter.life, 1)
            fighter.max_hp = max(fighter.max_hp + HEALTH_PER_LIFE * (life - fighter.life_counted), 1)
            fighter.life_counted = life
        fighter.hp = min(fighter.hp, fighter.max_hp)
        super().settle(fighter)
