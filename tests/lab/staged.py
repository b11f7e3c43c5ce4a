"""The reference duels, and trials of any sheets."""

from dataclasses import replace

from overseer.lab.staging import Assumptions, from_sheets
from overseer.lab.tactics import Tactics
from overseer.referee.play.admission import SheetText
from overseer.service.rulebooks import Rules

PLAIN = Assumptions([Tactics("plain")])
QUICK = Assumptions([Tactics("sensible")])
DUELS = {
    "kowsauni": (
        "Name: Ash\nPower 8, Defense 5, Combat Dice 5, Life 8, Speed 4",
        "Name: Birch\nPower 6, Defense 9, Combat Dice 4, Life 8, Speed 3",
    ),
    "isadoln": (
        "Name: Ash\nSTR 7, DEX 4\nWeapon: Sword 8\nArmor: Mail 40\nNPC: yes",
        "Name: Birch\nSTR 5, DEX 8\nWeapon: Sword 6\nArmor: Mail 60\nNPC: yes",
    ),
}
WINS = {"kowsauni": 0.055336174590, "isadoln": 0.550813882512}


def sides_of(*sides):
    """Each side is a sheet or a list of them, as text or as `SheetText`."""
    lists = [side if isinstance(side, list) else [side] for side in sides]
    return [[SheetText(sheet) if isinstance(sheet, str) else sheet for sheet in side] for side in lists]


def trial_of(rules, *sides, assumed=PLAIN, **changes):
    rules = Rules(rules) if isinstance(rules, str) else rules
    checked = [[rules.check(sheet) for sheet in side] for side in sides_of(*sides)]
    return replace(from_sheets(rules.game, rules.rulebook.rulings, checked, assumed).trial, **changes)
