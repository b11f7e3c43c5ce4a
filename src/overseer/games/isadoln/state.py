"""An Isadoln fight and its fighters."""

from overseer import engine
from overseer.engine import Dice, Roll, Status

D20 = Dice(1, 20)
D6 = Dice(1, 6)
CHALLENGERS = 1
HIT_POINTS = 100
DEAD_AT = -10


def dodge_die(level: int) -> int:
    return 20 + 10 * max(1, min(level, 5))


class Fighter(engine.Fighter):
    level: int
    strength: int
    dexterity: int
    luck: int
    weapon: int
    weapon_uses_dexterity: bool
    armor: int
    blessed_armor: int
    hp_raised: bool = False  # By agreement, for a longer battle.
    luck_used: bool = False
    asked_to_avoid: bool = False
    may_avoid: bool = False
    moves_owed: list[str] = []  # Dodges and pursuits, charged to the next turn.
    turns_taken_early: int = 0

    @property
    def moves_gone(self) -> int:
        """How many of the next turn's moves are spent."""
        return len(self.moves_owed)

    def attack_roll(self) -> Roll:
        if self.weapon_uses_dexterity:
            return Roll("the attack", D20, weapon=self.weapon, DEX=self.dexterity)
        return Roll("the attack", D20, weapon=self.weapon, STR=self.strength)

    def dodge_roll(self) -> Roll:
        return Roll("the dodge", Dice(1, dodge_die(self.level)), DEX=self.dexterity)

    def luck_roll(self) -> Roll:
        return Roll("luck", D6, LCK=self.luck)

    def avoidance_roll(self) -> Roll:
        return Roll("avoidance", D20, AVD=self.level)

    def marks(self) -> list[str]:
        return ["luck used"] if self.luck_used else []


class Fight(engine.Fight[Fighter]):
    """`caught` names a pursuer and the runner whom they have just stopped.

    The fighter now acting began the turn with `moves_spent`, and may attack only their `quarry` if they have one.
    """

    last_side: int = 0
    moves_spent: list[str] = []
    caught: tuple[str, str] | None = None
    quarry: str = ""

    def escape_roll(self, fighter: Fighter, purpose: str) -> Roll:
        return Roll(purpose, D20, ESC=fighter.dexterity if self.rulings["escape_bonus"] == "dex" else fighter.level)

    def settle(self, fighter: Fighter) -> None:
        if fighter.left:
            return
        if fighter.hp <= DEAD_AT:
            fighter.status = Status.DEAD
        else:
            fighter.status = Status.STANDING if fighter.hp > 0 else Status.DOWN
