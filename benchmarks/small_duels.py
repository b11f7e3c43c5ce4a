"""Duels that are small enough to solve whole, and in which side 1 has something to get right."""

from overseer.lab.staging import Assumptions, from_sheets
from overseer.lab.tactics import Tactics
from overseer.referee.play.admission import SheetText
from overseer.service.rulebooks import Rules


def scores(**given):
    """For CORPS. The rest are 10."""
    attributes = "Strength, Constitution, Agility, Quickness, Reasoning, Presence, Self Discipline, Intuition"
    return ", ".join(f"{each} {given.get(each, 10)}" for each in attributes.split(", "))


DUELS = {
    "Kowsauni, a heavy blow": (
        "kowsauni",
        "Power 2, Defense 1, Combat Dice 1, Life 1, Speed 2, HP 12\nPowers: Heavy Blow",
        "Power 2, Defense 1, Combat Dice 1, Life 2, Speed 1, HP 18",
    ),
    "Kowsauni, a healer": (
        "kowsauni",
        "Power 1, Defense 1, Combat Dice 1, Life 1, Speed 1, HP 12\nPowers: First Aid",
        "Power 4, Defense 1, Combat Dice 1, Life 1, Speed 2, HP 12",
    ),
    "Isadoln, luck": (
        "isadoln",
        "STR 3, DEX 4, LCK 4, HP 12\nWeapon: Knife 2",
        "STR 4, DEX 3, HP 12\nWeapon: Club 2",
    ),
    "CORPS, a wrestler": (
        "corps",
        f"{scores(Strength=16, Quickness=14)}, HP 11\nUnarmed Skill: 2\nWeapon: Dagger",
        f"{scores(Strength=12, Agility=14)}, HP 11\nWeapon: Longsword\nArmor: Chain",
    ),
    "CORPS, a caster": (
        "corps",
        f"{scores(Reasoning=16, Quickness=14)}, HP 7, Power Points 2\nWeapon: Staff\nSpells: Firebolt, Daze, Mend",
        f"{scores(Strength=12, Agility=12)}, HP 8\nWeapon: Longsword",
    ),
    "Guild Sparring": ("guild-sparring", "HP 7, Magic 6", "HP 9, Magic 0"),
    "Five Or Six": ("five-or-six", "HP 4\nWeapon: Spear", "HP 4\nTraining: master\nWeapon: Sword"),
    "Powers": ("powers", "Might 1, Spirit 0, Speed 2, HP 9\nPowers: Stunning Blow", "Might 2, Spirit 0, Speed 0, HP 9"),
}


def sheets(title):
    game, *stats = DUELS[title]
    named = zip(("Ash", "Birch"), stats, strict=True)
    return Rules(game), [[SheetText(f"Name: {name}\nNPC: yes\n{its}")] for name, its in named]


def staged(title, tactic):
    """Side 2 plays plainly."""
    rules, sides = sheets(title)
    checked = [[rules.check(sheet) for sheet in side] for side in sides]
    return from_sheets(rules.game, rules.rulebook.rulings, checked, Assumptions([Tactics(tactic), Tactics("plain")]))
