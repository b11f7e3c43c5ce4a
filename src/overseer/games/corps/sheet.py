"""A CORPS sheet: eight attributes, gear from the catalogue, and the house numbers."""

from overseer.engine import Character, Form, Label, Rulebook, Sheet, Takes
from overseer.engine.sheet.entries import one_entry
from overseer.engine.words import fold, listed, shortened
from overseer.games.corps.gear import Armor, Weapon
from overseer.games.corps.rules import attack_roll, damage_roll
from overseer.games.corps.state import ATTRIBUTES, Fight, Fighter

LOWEST, HIGHEST, HIGHEST_FOR_NPC = 9, 22, 100

FORM = Form(
    Label("Strength", also=("STR",)),
    Label("Constitution", also=("CON",)),
    Label("Agility", also=("AGI", "AGL")),
    Label("Quickness", also=("QUI", "QCK", "QU")),
    Label("Reasoning", also=("REA", "RSN")),
    Label("Presence", also=("PRE", "PRS")),
    Label("Self Discipline", also=("SD",)),
    Label("Intuition", also=("INT",)),
    Label("Armor", Takes.LIST),
    Label("Weapon", Takes.LIST, ("Weapons", "Equipped Weapon")),
    Label("Weapon Skill", Takes.NUMBER),
    Label("Unarmed Skill", Takes.NUMBER),
    Label("Hit Bonus", Takes.NUMBER, ("Attack Bonus", "To Hit")),
    Label("Shield", Takes.TEXT),
    Label("HP", Takes.NUMBER, ("Hit Points", "Health")),
    Label("Power Points", Takes.NUMBER, ("PP", "Mana")),
    Label("Active Defense", Takes.NUMBER, ("AD", "Melee Defense")),
    Label("Ranged Defense", Takes.NUMBER, ("RD", "Range Defense")),
    Label("Unarmed Defense", Takes.NUMBER, ("UD",)),
    Label("Passive Defense", Takes.NUMBER, ("PD",)),
    Label("Initiative", Takes.NUMBER, ("Init",)),
    Label("Fortitude", Takes.NUMBER, ("Fort", "Fortitude Save")),
    Label("Reflex", Takes.NUMBER, ("Ref", "Reflex Save")),
    Label("Will", Takes.NUMBER, ("Will Save",)),
    Label("Speed", Takes.NUMBER),
    Label("Carrying", Takes.NUMBER, ("Carry", "Carrying Capacity")),
)


def read(sheet: Sheet, rulebook: Rulebook) -> Character[Fighter]:
    attributes = _attributes(sheet)
    weapon = one_entry(sheet, rulebook.catalogue, Weapon, "weapon", "Unarmed")
    fighter = Fighter(
        name=sheet.name,
        hp=1,
        max_hp=1,
        **attributes,  # type: ignore[arg-type]  # The eight attributes, by name.
        armor=one_entry(sheet, rulebook.catalogue, Armor, "armor", "None"),
        weapon=weapon,
        fists=one_entry(sheet, rulebook.catalogue, Weapon, "", "Unarmed"),
        weapon_skill=sheet.number("weapon_skill"),
        unarmed_skill=sheet.number("unarmed_skill"),
        hit_bonus=sheet.numbers.get("hit_bonus", 0),
        trained_shield=_trained_shield(sheet, weapon),
    )
    fight = Fight(rulings=rulebook.rulings)
    house = _house_numbers(sheet, fight, fighter)
    fighter.hp = fighter.max_hp = house["hp"]
    fighter.power_points = house["power_points"]
    sums = {"Hit points": str(house["hp"]), "Power points": str(house["power_points"])}
    for number, formula in fight.formulas(fighter):
        ours = fighter.by_formula[number] = formula.total
        value = sheet.stated(number, ours) if number.endswith("defense") else sheet.numbers.get(number, ours)
        setattr(fighter, number, value)
        sums[FORM[number].title] = f"{formula.working} = {value}" if value == ours else f"{value}, as stated"
    sums["Attack"] = str(attack_roll(fight, fighter, weapon))
    sums["Damage"] = f"{damage_roll(fight, fighter, weapon)}, with the {weapon.name.lower()}"
    values = {
        **attributes,
        **{f"{attribute}_bonus": fight.bonus(fighter, attribute) for attribute in ATTRIBUTES},
        **house,
        **{number: getattr(fighter, number) for number in (*fighter.by_formula, "weapon_skill", "unarmed_skill")},
    }
    return Character(fighter, values, sums)


def _attributes(sheet: Sheet) -> dict[str, int]:
    if missing := [FORM[key].title for key in ATTRIBUTES if key not in sheet.numbers]:
        sheet.problems.append(f"The sheet lacks {listed(missing)}. All eight attributes are required.")
    span = (1, HIGHEST_FOR_NPC) if sheet.npc else (LOWEST, HIGHEST)
    return {key: sheet.number(key, *span) for key in ATTRIBUTES}


def _trained_shield(sheet: Sheet, weapon: Weapon) -> bool:
    shield = fold(sheet.texts.get("shield", ""))
    if shield not in ("", "trained", "untrained"):
        sheet.problems.append(f"Shield must be “trained” or “untrained”, not “{shortened(shield)}”.")
    elif shield and (weapon.two_handed or weapon.ranged):
        sheet.problems.append(f"A {weapon.name} takes both hands, which rules out a shield.")
    return shield == "trained"


def _house_numbers(sheet: Sheet, fight: Fight, fighter: Fighter) -> dict[str, int]:
    """The text names what each depends on, but gives no formula. A sheet may state any of them."""
    discipline = fight.bonus(fighter, "self_discipline")
    magic = fight.bonus(fighter, "reasoning") + fight.bonus(fighter, "presence")
    ours = {
        "hp": max(18 + 2 * fight.bonus(fighter, "constitution") + discipline // 2, 1),
        "power_points": max(20 + 2 * discipline + magic // 2, 0),
        "speed": 7 if fighter.quickness >= 18 else 6,
        "carrying": 10 * fighter.strength,
    }
    return {key: sheet.number(key, int(key == "hp")) if key in sheet.numbers else ours[key] for key in ours}
