"""An Isadoln sheet: attributes, the level that they make, and the gear that the level allows."""

from functools import partial
from typing import Any

from overseer.engine import Character, Form, Label, Sheet, Sum, Takes
from overseer.games.isadoln.gear import Score, score_of, uses_dexterity
from overseer.language.own_sheets import Draft, answered
from overseer.text.patterns import regex
from overseer.text.phrasing import counted, shortened
from overseer.text.words import MAX_NUMBER, fold

USUAL_HIT_POINTS = 100

ATTRIBUTES = [
    Label("Strength", also=("STR",), hint="0 to 20; added to melee attacks"),
    Label("Dexterity", also=("DEX",), hint="0 to 20; added to dodges and ranged attacks"),
    Label("Constitution", also=("CON",)),
    Label("Intelligence", also=("INT",)),
    Label("Charisma", also=("CHA",)),
    Label("Fortitude", also=("FOR",)),
    Label("Perception", also=("PER",)),
    Label("Luck", also=("LCK", "LUK"), hint="0 to 20; added to one luck roll in each battle"),
]
FORM = Form(
    *ATTRIBUTES,
    Label("Weapon", Takes.LIST, ("Weapons", "Equipped Weapon", "Weapon Score", "WPN"), "Sword 4, or Bow 6 (ranged)"),
    Label("Armor", Takes.LIST, ("Armors", "Equipped Armor", "Armor Score"), "Mail 14, or Mail 14+3b if blessed"),
    Label("Packed", Takes.LIST, ("Inventory",), "gear that is carried, and cannot be used in a battle"),
    Label("XP", Takes.NUMBER, ("EXP", "Experience", "Experience Points")),
    Label("Level", Takes.TOTAL, ("Lvl", "Lv")),
    Label("HP", Takes.TOTAL, ("Hit Points", "Health"), pool=True),
    Label("AVD", Takes.TOTAL, ("Avoidance",)),
)
_NOT_IN_USE = regex(
    r"\b(packed|stowed|unequipped|spare|not (equipped|worn|in use)|in (\w+ )?(pack|backpack|bag|inventory))\b"
)


def read(draft: Draft) -> Character[Any]:
    sheet, fighter = draft.sheet, draft.fighter
    attributes = {
        label.key: sheet.number(label.key, *(() if sheet.npc else draft.span(label.key))) for label in ATTRIBUTES
    }
    weapon, armor = _equipped(sheet, "weapon"), _equipped(sheet, "armor")
    draft.give(**attributes, weapon=weapon.total, blessed_weapon=weapon.blessed)
    draft.give(armor=armor.ordinary, blessed_armor=armor.blessed)
    reached = draft.number("Level Reached")
    draft.give(level=sheet.stated("level", reached, lowest=1) if sheet.npc else sheet.compare("level", reached))
    draft.give(hp_raised=int(draft.rulings.get("hit_points", 0)) > USUAL_HIT_POINTS)
    draft.fill_in(partial(_hit_points, sheet, is_raised=fighter.hp_raised))
    draft.give(weapon_uses_dexterity=_attacks_with_dexterity(sheet))
    sheet.compare("avd", fighter.level)
    xp = sheet.number("xp")
    draft.check()
    if draft.is_bare:
        return Character(fighter)
    values = {
        **attributes,
        "hp": fighter.hp,
        "level": fighter.level,
        "dodge_die": draft.number("Dodge Die"),
        "weapon": weapon.total,
        "armor": armor.ordinary,
        "blessed_armor": armor.blessed,
        "xp": xp,
    }
    sums = {
        "Level": lambda: f"{fighter.level}, with {draft.number('Attribute Points')} attribute points",
        "Hit points": lambda: fighter.hp,
        "Attack": lambda: draft.roll("Attack Roll", None),
        "Dodge": lambda: draft.roll("Dodge Roll"),
        "Avoidance": lambda: draft.roll("Avoidance Roll", None),
        "Luck": lambda: f"{draft.roll('Luck Roll', None)}, once a battle",
        "Weapons": lambda: f"{weapon}, of {draft.number('Weapon Limit')} allowed",
        "Armor": lambda: f"{armor}, of {draft.number('Armor Limit')} allowed",
    }
    return Character(fighter, values, answered(sums), "" if sheet.npc else _left(draft, weapon, armor))


def _hit_points(sheet: Sheet, by_the_rules: Sum, *, is_raised: bool) -> int:
    agreed = by_the_rules.total
    if not sheet.npc:
        return sheet.compare("hp", agreed)
    hp = sheet.stated("hp", agreed, lowest=1)
    if is_raised and hp != agreed:
        sheet.problems.append(f"HP is {hp}, but when hit points are raised to {agreed}, everyone must start equal.")
    return hp


def _equipped(sheet: Sheet, key: str) -> Score:
    scores = [_score(sheet, piece) for piece in sheet.lists.get(key, ())]
    return Score(sum(score.ordinary for score in scores), sum(score.blessed for score in scores))


def _score(sheet: Sheet, piece: str) -> Score:
    score = score_of(piece)
    if score is None:
        sheet.problems.append(
            f"“{shortened(piece)}” needs one score, from 0 to the limit of {MAX_NUMBER:,}. "
            "Write it as in “Sword 4”, or “Mail 14+3b” with blessed points."
        )
        return Score()
    if _NOT_IN_USE.search(fold(piece)):
        sheet.problems.append(f"“{shortened(piece)}” is listed as equipped. If it is not, put it under Packed.")
    if "blessed" in fold(piece) and not score.blessed:
        sheet.warnings.append(f"“{shortened(piece)}” counts as ordinary. Write blessed points as in 14+3b.")
    return score


def _attacks_with_dexterity(sheet: Sheet) -> bool:
    first, *others = map(uses_dexterity, sheet.lists.get("weapon") or [""])
    if any(other != first for other in others):
        attribute = "DEX" if first else "STR"
        sheet.warnings.append(f"The weapons use both STR and DEX. Attacks add {attribute}, as the first does.")
    return first


def _left(draft: Draft, weapon: Score, armor: Score) -> str:
    lacking = draft.number("Points In A Level") - draft.number("Attribute Points")
    if lacking > 0:
        return f"{counted(lacking, 'attribute point')} left to reach level 1"
    weapons, armors = draft.number("Weapon Limit") - weapon.ordinary, draft.number("Armor Limit") - armor.ordinary
    return f"{weapons} weapon and {armors} armor points left at level {draft.fighter.level}"
