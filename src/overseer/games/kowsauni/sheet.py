"""A Kowsauni sheet: seven stats, bought with character points."""

from overseer.engine import Character, Form, Label, Rulebook, Sheet, Takes
from overseer.engine.words import counted
from overseer.games.kowsauni.combat_dice import MOST_POINTS, combat_dice
from overseer.games.kowsauni.state import HEALTH_PER_LIFE, MAX_SPEED, Fighter
from overseer.games.kowsauni.turn_order import slots

STARTING_POINTS = 30

STATS = [
    Label("Physical Power", also=("PP", "Power", "Pow", "Attack", "ATK")),
    Label("Defense", also=("DEF",)),
    Label("Combat Dice", also=("CD", "Combat Die")),
    Label("Mental Power", also=("MEN",)),
    Label("Life"),
    Label("Equip", also=("EQP",)),
    Label("Speed", also=("SPD", "Speed Rating")),
]
FORM = Form(
    *STATS,
    Label("Earned CP", Takes.NUMBER),
    Label("HP", Takes.TOTAL, ("Health", "Hit Points")),
    Label("Points Spent", Takes.TOTAL, ("CP Spent", "Total", "Total CP")),
)
_RANGES = {"combat_dice": (0, MOST_POINTS), "speed": (0, MAX_SPEED), "life": (1, 10_000)}


def read(sheet: Sheet, rulebook: Rulebook) -> Character[Fighter]:
    if "life" not in sheet.numbers:
        sheet.problems.append("Life is left out, and must be at least 1.")
    stats = {label.key: sheet.number(label.key, *_RANGES.get(label.key, (0,))) for label in STATS}
    spent = sheet.compare("points_spent", sum(sheet.numbers.get(key, 0) for key in stats))
    budget = STARTING_POINTS + sheet.number("earned_cp")
    if spent > budget and not sheet.npc:
        sheet.problems.append(f"The sheet spends {spent} character points, and has {budget}.")
    by_life = HEALTH_PER_LIFE * stats["life"]
    hp = sheet.stated("hp", by_life, lowest=1) if sheet.npc else sheet.compare("hp", by_life)
    dice = combat_dice(stats["combat_dice"], rulebook.rulings["dice_19"])
    turns = slots(stats["speed"], rulebook.rulings["extra_turn_speed"])
    fighter = Fighter(
        name=sheet.name,
        hp=hp,
        max_hp=hp,
        physical_power=stats["physical_power"],
        defense=stats["defense"],
        combat_dice=stats["combat_dice"],
        mental_power=stats["mental_power"],
        life=stats["life"],
        life_counted=stats["life"],
        speed=stats["speed"],
    )
    return Character(
        fighter,
        values={**stats, "hp": hp, "dice": str(dice) if dice else None, "points_spent": spent, "turns": len(turns)},
        sums={
            "Points": f"{spent} spent" + ("" if sheet.npc else f" of {budget}"),
            "Health": f"{hp}, from {HEALTH_PER_LIFE} × {stats['life']} Life" if hp == by_life else str(hp),
            "Combat Dice": str(dice or "none"),
            "Turns": f"{counted(len(turns), 'turn')} a round, at speed {', '.join(map(str, turns))}",
        },
    )
