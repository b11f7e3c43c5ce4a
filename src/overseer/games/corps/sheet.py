"""Working out a CORPS sheet: the fighter that it describes, and each number with its sum."""

from functools import partial
from typing import Any

from overseer.engine import Catalogue, Character, Sheet, Sum, look_up
from overseer.engine.catalogue import E
from overseer.games.corps.attributes import ATTRIBUTES, FORMULA_STATS, HIGHEST_FOR_NPC, LOWEST_FOR_NPC, titled
from overseer.games.corps.form import FORM
from overseer.games.corps.gear import Armor, Shield, Weapon
from overseer.games.corps.kit import Carried
from overseer.games.corps.shield_line import ShieldLine
from overseer.games.corps.skills import STANDARD_ROLL, Skill, read_ranks
from overseer.games.corps.spells import Knack, Spell
from overseer.language.own_sheets import Draft, Held, answered
from overseer.text.phrasing import counted, listed, shortened

UNARMED, UNARMORED = "Unarmed", "None"
DEFENSES = ("active_defense", "passive_defense", "ranged_defense", "unarmed_defense")
WITH_INTUITION = ("initiative", "fortitude", "reflex", "will")
DEFENSE_LINE = "AD:{active_defense} RD:{ranged_defense} UD:{unarmed_defense} PD:{passive_defense}"


def read(draft: Draft) -> Character[Any]:
    sheet, fighter = draft.sheet, draft.fighter
    carried = _fill_in(draft)
    _check_hands(sheet, carried)
    numbers, sums = _numbers(draft)
    load = _load(sheet, carried, numbers["carrying"])
    ranks = read_ranks(sheet, draft.catalogue)
    draft.check()
    if draft.is_bare:
        return Character(fighter)
    stats = {key: draft.named(key) for key in FORMULA_STATS}
    checks = {skill: stats[f"{skill.attribute}_bonus"] + ranks.get(skill, 0) for skill in draft.catalogue.all(Skill)}
    values: dict[str, int | str | None] = {
        **stats,
        **numbers,
        "weapon_skill": fighter.weapon_skill,
        "unarmed_skill": fighter.unarmed_skill,
        "load": load.total,
    }
    for skill, check in checks.items():
        values.setdefault(skill.key, check)
    sums |= {
        "Load": f"{load.working} = {load.total} lb",
        "Defenses": DEFENSE_LINE.format(**numbers),
        **answered({carried.weapon.name: partial(_weapon_line, draft)}),
        **answered({spell.name: partial(_spell_line, draft, spell) for spell in draft.held("spell")}),
        **{skill.name: f"{STANDARD_ROLL}{checks[skill]:+}" for skill in ranks},
    }
    return Character(fighter, values, sums)


def _fill_in(draft: Draft) -> Carried:
    sheet, catalogue = draft.sheet, draft.catalogue
    if missing := [titled(attribute) for attribute in ATTRIBUTES if attribute not in sheet.numbers]:
        sheet.problems.append(f"The sheet lacks {listed(missing)}. All eight attributes are required.")
    fists = catalogue.find(Weapon, UNARMED)
    assert fists, "A game master can replace an entry, but cannot remove one"
    line = ShieldLine.on(sheet)
    shield = look_up(sheet, catalogue, Shield, line.name)
    for key in ATTRIBUTES:
        draft.give(**{key: sheet.number(key, *((LOWEST_FOR_NPC, HIGHEST_FOR_NPC) if sheet.npc else draft.span(key)))})
    armor = _in_use(sheet, catalogue, Armor, "armor", UNARMORED)
    weapon = _in_use(sheet, catalogue, Weapon, "weapon", UNARMED)
    draft.give(
        trained_shield=line.trained and not line.packed,
        weapon_skill=sheet.number("weapon_skill"),
        unarmed_skill=sheet.number("unarmed_skill"),
        hit_bonus=sheet.numbers.get("hit_bonus", 0),
    )
    spells, knacks = _known(sheet, catalogue, Spell), _known(sheet, catalogue, Knack)
    carried = Carried(armor, weapon, fists, None if line.packed else shield, spells, knacks)
    draft.give(**carried.put_in(draft.kit))
    draft.fill_in(lambda by_the_rules: max(sheet.numbers.get("hp", by_the_rules.total), 1))
    return carried


def _in_use(sheet: Sheet, catalogue: Catalogue, kind: type[E], key: str, default: str) -> E:
    typed = sheet.lists.get(key) or [default]
    if len(typed) > 1:
        sheet.problems.append(f"{FORM[key].title} lists {shortened(listed(typed))}. Name only the one in use.")
    if "skill" in typed[0].casefold():
        sheet.warnings.append(f"The skill in “{shortened(typed[0])}” is not read. Give Weapon Skill a line of its own.")
    entry = look_up(sheet, catalogue, kind, typed[0]) or catalogue.find(kind, default)
    assert entry, f"{default} is missing from the game's own catalogue"
    return entry


def _known(sheet: Sheet, catalogue: Catalogue, kind: type[E]) -> list[E]:
    entries = (look_up(sheet, catalogue, kind, typed) for typed in sheet.lists.get(kind.section, ()))
    return list(dict.fromkeys(filter(None, entries)))


def _check_hands(sheet: Sheet, carried: Carried) -> None:
    if carried.shield and carried.weapon.two_handed and not sheet.npc:
        sheet.problems.append(f"The {carried.weapon.name} takes both hands, which rules out a shield.")
    if sheet.numbers.get("weapon_skill", 0) > 0 and carried.weapon == carried.fists:
        sheet.warnings.append("Weapon Skill counts only with a weapon in hand. Empty hands use Unarmed Skill.")


def _numbers(draft: Draft) -> tuple[dict[str, int], dict[str, str]]:
    """Give the fighter each derived number, or the sheet's figure for it, and return them with their working."""
    sheet, fighter = draft.sheet, draft.fighter
    formulas = {"hp": draft.health(), "power_points": draft.start("power_points")}
    formulas |= {key: draft.sum(FORM[key].title) for key in ("speed", "carrying")}
    numbers = {}
    for key, formula in formulas.items():
        lowest = 1 if key == "hp" else 0
        numbers[key] = sheet.number(key, lowest) if key in sheet.numbers else max(formula.total, lowest)
    for key, left in sheet.condition.items():
        if left < 0:
            sheet.problems.append(f"{sheet.form[key].title} has {left} left, and cannot fall below 0.")
    fighter.power_points = numbers["power_points"]
    for key in ("speed", "carrying"):
        draft.give(**{f"{key}_bonus": numbers[key] - formulas[key].total})
    for key in (*DEFENSES, *WITH_INTUITION):  # In turn, since Ranged Defense follows from those before it.
        formulas[key] = draft.sum(FORM[key].title)
        ours = formulas[key].total
        # Only the defenses' formulas are the author's, so only a departure from those earns a warning.
        numbers[key] = sheet.stated(key, ours) if key in DEFENSES else sheet.numbers.get(key, ours)
        draft.give(**{f"{key}_bonus": numbers[key] - ours})
    return numbers, {FORM[key].title: _working(sheet, key, formulas[key], numbers[key]) for key in numbers}


def _working(sheet: Sheet, key: str, formula: Sum, value: int) -> str:
    if value != formula.total:
        return f"{value}, as stated" if key in sheet.numbers else f"{value}, the least allowed"
    working = formula.working.removesuffix(" base")
    return f"{working} = {value}" if " + " in working or " − " in working else working


def _load(sheet: Sheet, carried: Carried, carrying: int) -> Sum:
    shield = carried.shield.weight if carried.shield else 0
    other = sheet.number("other_load")
    load = Sum(sheet.name, armor=carried.armor.weight, weapon=carried.weapon.weight, shield=shield, other=other)
    if load.total > carrying and not sheet.npc:
        sheet.warnings.append(f"{sheet.name} is overloaded, with {load.total} lb, and can carry {carrying}.")
    return load


def _weapon_line(draft: Draft) -> str:
    weapon = Held(draft.fighter, draft.fighter.weapon)
    return f"{draft.roll('Weapon Roll', weapon, None)} to hit; {draft.roll('Damage Roll', weapon, None)} damage"


def _spell_line(draft: Draft, spell: Held) -> str:
    stated = spell.stated
    if not stated:
        return "as the house rules say"
    parts = [f"{stated['shape']}, {counted(stated['cost'], 'power point')}"]
    if stated["save"] != "none":
        parts.append(f"{stated['save']} save against {draft.number('Difficulty', spell)}")
    elif "healing" not in stated:
        parts.append(f"{draft.roll('Spell Roll', spell, None)} to hit")
    if stated.keys() & {"damage", "healing"}:
        potency = draft.roll("Potency Roll", spell, None)
        parts.append(f"{potency} {potency.purpose}")
    if stated["stun"]:
        parts.append(f"stuns for {counted(stated['stun'], 'round')}")
    return "; ".join(parts)
