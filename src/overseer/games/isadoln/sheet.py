"""An Isadoln sheet: attributes, the level that they make, and the gear that the level allows."""

import re
from typing import NamedTuple

from overseer.engine import Character, Form, Label, Rulebook, Sheet, Takes
from overseer.engine.game import MAX_NUMBER
from overseer.engine.words import fold, shortened
from overseer.games.isadoln.rules import written
from overseer.games.isadoln.state import Fighter, dodge_die

HIGHEST_ATTRIBUTE = 20
POINTS_IN_A_LEVEL = 10

ATTRIBUTES = [
    Label("Strength", also=("STR",)),
    Label("Dexterity", also=("DEX",)),
    Label("Constitution", also=("CON",)),
    Label("Intelligence", also=("INT",)),
    Label("Charisma", also=("CHA",)),
    Label("Fortitude", also=("FOR",)),
    Label("Perception", also=("PER",)),
    Label("Luck", also=("LCK", "LUK")),
]
FORM = Form(
    *ATTRIBUTES,
    Label("Weapon", Takes.LIST, ("Weapons", "Equipped Weapon", "Weapon Score", "WPN")),
    Label("Armor", Takes.LIST, ("Armors", "Equipped Armor", "Armor Score")),
    Label("Packed", Takes.LIST),
    Label("XP", Takes.NUMBER, ("EXP", "Experience", "Experience Points")),
    Label("Level", Takes.TOTAL, ("Lvl", "Lv")),
    Label("HP", Takes.TOTAL, ("Hit Points", "Health")),
    Label("AVD", Takes.TOTAL, ("Avoidance",)),
)

_SCORE = re.compile(r"(?<![\w.])(-?\d{1,9}) ?(b\b|blessed\b)?(?![\w.])")


class Gear(NamedTuple):
    ordinary: int
    blessed: int
    dexterity: bool


def armor_limit(level: int) -> int:
    return 100 * min(level, 4)


def weapon_limit(level: int) -> int:
    return 10 * min(level, 5)


def read(sheet: Sheet, rulebook: Rulebook) -> Character[Fighter]:
    highest = None if sheet.npc else HIGHEST_ATTRIBUTE
    attributes = {label.key: sheet.number(label.key, 0, highest) for label in ATTRIBUTES}
    points = sum(attributes.values())
    level = _level(sheet, points)
    weapon, armor = _equipped(sheet, "weapon"), _equipped(sheet, "armor")
    for title, gear, limit in (("Weapons", weapon, weapon_limit(level)), ("Armor", armor, armor_limit(level))):
        if gear.ordinary > limit and not sheet.npc:
            sheet.problems.append(
                f"{title}: {gear.ordinary} is over the limit of {limit} at level {level}. "
                "Only blessed points may pass it; move the rest to Packed."
            )
    agreed = int(rulebook.rulings["hit_points"])
    hp = sheet.stated("hp", agreed, lowest=1) if sheet.npc else sheet.compare("hp", agreed)
    fighter = Fighter(
        name=sheet.name,
        hp=hp,
        max_hp=hp,
        level=level,
        strength=attributes["strength"],
        dexterity=attributes["dexterity"],
        luck=attributes["luck"],
        weapon=weapon.ordinary + weapon.blessed,
        weapon_uses_dexterity=weapon.dexterity,
        armor=armor.ordinary,
        blessed_armor=armor.blessed,
    )
    sheet.compare("avd", level)
    return Character(
        fighter,
        values={
            **attributes,
            "hp": hp,
            "level": level,
            "dodge_die": dodge_die(level),
            "weapon": fighter.weapon,
            "armor": armor.ordinary,
            "blessed_armor": armor.blessed,
            "xp": sheet.number("xp"),
        },
        sums={
            "Level": f"{level}, with {points} attribute points",
            "Hit points": str(hp),
            "Attack": str(fighter.attack_roll()),
            "Dodge": str(fighter.dodge_roll()),
            "Avoidance": str(fighter.avoidance_roll()),
            "Luck": f"{fighter.luck_roll()}, once a battle",
            "Weapons": f"{written(weapon.ordinary, weapon.blessed)}, of {weapon_limit(level)} allowed",
            "Armor": f"{written(armor.ordinary, armor.blessed)}, of {armor_limit(level)} allowed",
        },
    )


def _level(sheet: Sheet, points: int) -> int:
    level = max(points // POINTS_IN_A_LEVEL, 1)
    if sheet.npc:
        return sheet.stated("level", level, lowest=1)
    if points < POINTS_IN_A_LEVEL:
        sheet.problems.append(f"The attributes add up to {points}, and level 1 needs {POINTS_IN_A_LEVEL}.")
    return sheet.compare("level", level)


def _equipped(sheet: Sheet, key: str) -> Gear:
    pieces = [read_gear(sheet, entry) for entry in sheet.lists.get(key, ())]
    dexterity = bool(pieces) and pieces[0].dexterity
    if key == "weapon" and any(piece.dexterity != dexterity for piece in pieces):
        sheet.warnings.append(
            f"The weapons use both STR and DEX. Attacks add {'DEX' if dexterity else 'STR'}, as the first does."
        )
    return Gear(sum(piece.ordinary for piece in pieces), sum(piece.blessed for piece in pieces), dexterity)


def read_gear(sheet: Sheet, entry: str) -> Gear:
    """A line such as `Rapier 7+2b (DEX)`. Numbers in brackets count only where there are none outside."""
    text = fold(entry)
    outside = re.sub(r"\([^()]*\)", "", text)
    scored = outside if re.search(r"\d", outside) else text
    scores = [(int(number), bool(blessed)) for number, blessed in _SCORE.findall(scored)]
    ordinary = [number for number, blessed in scores if not blessed]
    blessed = [number for number, blessed in scores if blessed]
    clear = len(scores) == len(re.findall(r"\d+", scored)) and (len(ordinary) <= 1 or "+" in scored)
    if not scores or not clear or not all(0 <= number <= MAX_NUMBER for number, _ in scores):
        sheet.problems.append(
            f"“{shortened(entry)}” needs one score, from 0 to the limit of {MAX_NUMBER:,}. "
            "Write it as in “Sword 4”, or “Mail 14+3b” with blessed points."
        )
        return Gear(0, 0, dexterity=False)
    if "blessed" in text and not blessed:
        sheet.warnings.append(f"“{shortened(entry)}” counts as ordinary. Write blessed points as in 14+3b.")
    return Gear(sum(ordinary), sum(blessed), bool(re.search(r"\b(dex|dexterity|ranged)\b", text)))
