"""A Kowsauni sheet: stats and abilities bought with character points, and powers and items bought with chips."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from overseer.dice import Formula
from overseer.engine import Character, Form, Label, Sheet, Sum, Takes
from overseer.games.kowsauni import gear
from overseer.games.kowsauni.purchases import Purchases, read_purchases
from overseer.games.kowsauni.stats import STATS, changed
from overseer.language.own_sheets import Draft, answered
from overseer.text.phrasing import counted

USUAL_HEALTH_PER_LIFE = 10

STAT_LABELS = [
    Label("Physical Power", also=("PP", "Power", "Pow", "Attack", "ATK"), hint="set against a foe's Defense"),
    Label("Defense", also=("DEF",), hint="set against a foe's Physical Power"),
    Label("Combat Dice", also=("CD", "Combat Die"), hint="0 to 20: rolled each round, to attack or guard"),
    Label("Mental Power", also=("MEN",), hint="the strength of mental powers, and the dearest that you can use"),
    Label("Life", hint=f"at least 1: {USUAL_HEALTH_PER_LIFE} health a point"),
    Label("Equip", also=("EQP",), hint="how much gear you can use at once"),
    Label("Speed", also=("SPD", "Speed Rating"), hint="who acts first, with an extra turn for each 10"),
]
_KINDS_OF_POWER = (
    *("Action Powers", "Physical Action Powers", "Mental Action Powers", "Physical Powers", "Mental Powers"),
    *("Action Power", "Physical Action Power", "Mental Action Power"),
)
FORM = Form(
    *STAT_LABELS,
    Label("Specialty", Takes.LIST, hint="one at most", section="specialties", _takes_one=True),
    Label("Abilities", Takes.LIST, ("Ability",), "bought with points: Special Attack 2 (ranged, Fire)", "abilities"),
    Label("Powers", Takes.LIST, _KINDS_OF_POWER, "bought with chips", "powers"),
    Label("Items", Takes.LIST, ("Item", "Equipment", "Gear"), "bought with chips, and within Equip", "items"),
    Label("Packed", Takes.LIST, hint="items kept in a Backpack", section="items"),
    Label("Spare Items", Takes.LIST),
    Label("Earned CP", Takes.NUMBER),
    Label("Earned Chips", Takes.NUMBER),
    Label("Lost Chips", Takes.NUMBER),
    Label("HP", Takes.TOTAL, ("Health", "Hit Points"), pool=True),
    Label("Points Spent", Takes.TOTAL, ("CP Spent", "Total", "Total CP")),
    Label("Chips", Takes.TOTAL, ("Chips Left",)),
)
_TITLES = {label.key: label.title for label in STAT_LABELS}


def read(draft: Draft) -> Character[Any]:
    sheet, fighter = draft.sheet, draft.fighter
    if "life" not in sheet.numbers and not (sheet.npc and "hp" in sheet.numbers):
        sheet.problems.append("Life is left out, and must be at least 1.")
    stats = {key: sheet.number(key, *draft.span(key)) for key in _TITLES}
    bought = read_purchases(sheet, draft.catalogue)
    _fill_in(draft, stats, bought)
    spent, points, chips = fighter.points_spent, draft.number("Starting Points"), draft.number("Starting Chips")
    points, chips = points + fighter.earned_cp, chips + fighter.earned_chips - sheet.number("lost_chips")
    if not sheet.npc:
        sheet.compare("chips", chips - bought.chips)
        draft.check()
        sheet.problems += gear.overloads(stats["equip"], bought.items, bought.packed)
    _check_health(sheet)
    if draft.is_bare:
        return Character(fighter)
    sheet.warnings += _idle_purchases(draft, bought)
    dice = answered({"Combat Dice": lambda: draft.roll("Combat Roll").dice or "none"})
    turns = min(draft.number("Turns A Round"), 100)
    is_usual = fighter.hp == USUAL_HEALTH_PER_LIFE * fighter.life
    values = {
        **stats,
        "hp": fighter.hp,
        "dice": next((each for each in dice.values() if each != "none"), None),
        "turns": turns,
        "points_spent": spent,
        "points_left": None if sheet.npc else points - spent,
        "chips_spent": bought.chips,
        "chips_left": None if sheet.npc else chips - bought.chips,
        "equip_used": gear.load(bought.items),
        "equip_packed": gear.load(bought.packed),
    }
    sums = {
        "Points": f"{spent} spent" + ("" if sheet.npc else f" of {points}"),
        "Chips": f"{bought.chips} spent" + ("" if sheet.npc else f" of {chips}"),
        "Health": f"{fighter.hp}" + (f", from {USUAL_HEALTH_PER_LIFE} × {fighter.life} Life" if is_usual else ""),
        **dice,
        **answered({"Turns": partial(_turns, draft, turns)}),
        **dict(_sums_of_purchases(draft, stats, bought)),
    }
    unspent = f"{counted(points - spent, 'point')} and {counted(chips - bought.chips, 'chip')} left"
    return Character(fighter, values, sums, "" if sheet.npc else unspent)


def points_by_name(sheet: Sheet, bought: Purchases) -> dict[str, int]:
    """The character points in each stat and ability."""
    in_stats = {title: sheet.numbers.get(key, 0) for key, title in _TITLES.items()}
    return {each.ability.name: each.cp for each in bought.learned} | in_stats


def _fill_in(draft: Draft, stats: dict[str, int], bought: Purchases) -> None:
    sheet, carried = draft.sheet, bought.carried
    traits = (*carried.abilities, *carried.items)
    draft.give(**stats, **carried.put_in(draft.kit))
    draft.give(**{stat: stats[stat] + sum(trait.bonus.get(stat, 0) for trait in traits) for stat in STATS})
    draft.give(
        equip=max(stats["equip"], gear.load(bought.items + bought.packed)) if sheet.npc else stats["equip"],
        points_spent=sheet.compare("points_spent", sum(points_by_name(sheet, bought).values())),
        chips_spent=bought.chips + sheet.number("lost_chips"),
        earned_cp=sheet.number("earned_cp"),
        earned_chips=sheet.number("earned_chips"),
    )
    draft.fill_in(partial(_hit_points, sheet))


def _hit_points(sheet: Sheet, by_the_rules: Sum) -> int:
    if not (sheet.npc and "hp" in sheet.numbers):
        return sheet.compare("hp", by_the_rules.total)
    return sheet.stated("hp", by_the_rules.total, lowest=1) if "life" in sheet.numbers else sheet.number("hp", lowest=1)


def _check_health(sheet: Sheet) -> None:
    if "hp" in sheet.condition:
        left = sheet.condition["hp"]
        sheet.problems.append(
            f"HP is {left}/{sheet.numbers['hp']}, but in Kowsauni every fight starts at full health. Give HP as one "
            f"number. Once the fight has begun, the game master can post “GM: set {sheet.name} hp {left}”."
        )


def _idle_purchases(draft: Draft, bought: Purchases) -> Iterator[str]:
    for power, held in zip(bought.powers, draft.held("power"), strict=True):
        if not draft.value("Commands", held):
            yield f"{power.name} cannot be used until Mental Power reaches {power.cost}, its MP cost."
    if bought.packed and not any(power.switches for power in bought.powers):
        yield "Without the Switch power, packed items can be reached only between fights."


def _turns(draft: Draft, turns: int) -> str:
    speeds = (str(draft.number("Turn Speed", turn + 1)) for turn in range(turns))
    return f"{counted(turns, 'turn')} a round, at speed {', '.join(speeds)}"


def _sums_of_purchases(draft: Draft, stats: dict[str, int], bought: Purchases) -> Iterator[tuple[str, str]]:
    fighter = draft.fighter
    if bought.items:
        room = gear.room(bought.items)
        packed = f"; {gear.load(bought.packed)} packed of {room}" if room else ""
        yield "Equip", f"{gear.load(bought.items)} in use of {fighter.equip}{packed}"
    if bonuses := {stat: gain for stat in STATS if (gain := getattr(fighter, stat) - stats[stat])}:
        yield "Bonuses", changed(bonuses)
    for special in draft.held("design"):
        most = {special.name: lambda: f"{draft.roll('Special Roll', None).highest} special damage at most"}
        yield from answered(most).items()
    for power in (power for power in bought.powers if power.strength):
        yield power.name, f"strength {Formula.read(power.strength).modifier({key: draft.named(key) for key in STATS})}"
