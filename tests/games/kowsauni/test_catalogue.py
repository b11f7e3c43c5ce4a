import pytest

from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.traits import Ability, Item
from tests.games.kowsauni.heroes import charged, duel, hero, lost
from tests.playing import checked, rules

CATALOGUE = rules("kowsauni").rulebook.catalogue
STATS = ("physical_power", "defense", "combat_dice", "mental_power", "speed")

# Each entry, the dice that it rolls, and all that it then changes. Ash has Physical Power 6, Defense 5,
# Combat Dice 4 with 7 on offence, and Mental Power 8; Birch has Defense 3.
POWERS = {
    "Heavy Blow": (None, {"Birch hp": -14, "Ash ap": -2}),
    "Haymaker": (None, {"Birch hp": -19, "Ash ap": -4}),
    "Body Slam": (None, {"Birch hp": -11, "Ash ap": -3}),
    "Whirlwind": (None, {"Birch hp": -10, "Ash ap": -3}),
    "Venom Dart": (None, {"Birch hp": -10, "Ash ap": -1}),
    "Acid Flask": (None, {"Birch hp": -10, "Birch defense": -3, "Ash ap": -3}),
    "Brace": (None, {"Ash defense": 8, "Ash ap": -2}),
    "Rally": (None, {"Ash physical_power": 6, "Ash ap": -2}),
    "First Aid": ("7 on 2d6", {"Ash hp": 12, "Ash ap": -3}),
    "Flurry": (None, {"Birch hp": -14, "Ash ap": -3}),
    "Nerve Pinch": (None, {"Birch hp": -10, "Birch physical_power": -2, "Ash ap": -2}),
    "Mind Spike": ("3 on 1d4", {"Birch hp": -11, "Ash mp": -2}),
    "Frost Ray": ("4 on 1d6", {"Birch hp": -12, "Birch speed": -3, "Ash mp": -3}),
    "Shriek": (None, {"Birch hp": -8, "Ash mp": -3}),
    "Tidal Wave": ("10 on 3d6", {"Birch hp": -18, "Ash mp": -5}),
    "Mend": ("7 on 2d6", {"Ash hp": 15, "Ash mp": -3}),
    "Hurl": ("7 on 2d6", {"Birch hp": -15, "Ash mp": -3}),
    "Force Field": (None, {"Ash defense": 4, "Ash mp": -2}),
    "Firebolt": ("4 on 1d6", {"Birch hp": -12, "Ash mp": -2}),
    "Inferno": ("4 on 1d6", {"Birch hp": -20, "Ash mp": -6}),
    "Lightning": ("5 on 1d8", {"Birch hp": -21, "Ash mp": -4}),
    "Tailwind": (None, {"Ash speed": 10, "Ash mp": -3}),
}
TRIGGERED = {
    "Transformation": (None, {"Ash physical_power": 3, "Ash defense": 3}),
    "Second Wind": ("11 on 3d6", {"Ash hp": 11}),
    "Force Skin": (None, {"Ash defense": 4}),
    "Medkit": ("5 on 2d4", {"Ash hp": 5}),
    "Stimulant": (None, {"Ash physical_power": 4}),
}
BONUSES = {
    "Footwork": {"defense": 2, "speed": 2},
    "Knife": {"physical_power": 1},
    "Flame Sword": {"physical_power": 2},
    "Frost Axe": {"physical_power": 3},
    "Shock Maul": {"physical_power": 4},
    "Riot Shield": {"defense": 2},
    "Plate Armor": {"defense": 4},
    "Gauntlets": {"combat_dice": 2},
    "Circlet": {"mental_power": 2},
    "Winged Boots": {"speed": 2},
}
BOOSTS = [
    ("Venomous", "Poison", 2),
    ("Kindling", "Fire", 2),
    ("Storm Heart", "Electric", 2),
    ("Storm Heart", "Wind", 2),
]
BLOCKS = [
    ("Fireproof", "Fire", 4),
    ("Mind Shield", "Psychic", 4),
    ("Iron Stomach", "Poison", 3),
    ("Iron Stomach", "Acid", 3),
    ("Wetsuit", "Water", 3),
    ("Wetsuit", "Ice", 3),
    ("Wetsuit", "Electric", 3),
    ("Earplugs", "Sonic", 2),
]
TESTED_WITH_THEIR_RULE = [
    "Special Attack",
    "Fury",
    "Flight",
    "Telepathy",
    "Adrenaline",
    "Deep Focus",
    "Efficiency",
    "Clarity",
    "Switch",
    "Lift",
    "Backpack",
    "Jetpack",
]


def owning(name):
    entry = next(filter(None, (CATALOGUE.find(kind, name) for kind in (Ability, Power, Item))))
    return {entry.section: name, "specialty": getattr(entry, "specialty", "")}


def numbers(bout):
    fighters = bout.json["fighters"]
    # Birch's own points arrive as Ash's action ends.
    return {
        f"{f['name']} {key}": f[key] for f in fighters for key in ("hp", *STATS, *["ap", "mp"] * (f["name"] == "Ash"))
    }


@pytest.mark.parametrize("name", POWERS | TRIGGERED)
def test_what_using_an_entry_does(name):
    roll, changes = (POWERS | TRIGGERED)[name]
    bout = charged(duel("PP 6, DEF 5, CD 4, Mental Power 8", "DEF 3", **owning(name)))
    before = numbers(bout.post("GM: damage Ash 50", "Ash: rolled 7, offence"))
    bout.post(f"Ash: {'use' if name in POWERS else 'activate'} {name}" + (f", rolled {roll}" if roll else ""))
    assert {key: now - before[key] for key, now in numbers(bout).items() if now != before[key]} == changes


@pytest.mark.parametrize("name", BONUSES)
def test_a_passive_bonus(name):
    fighter = checked("kowsauni", hero("Ash", **owning(name))).legal().character.fighter
    assert {stat: score for stat in STATS if (score := getattr(fighter, stat))} == BONUSES[name]


@pytest.mark.parametrize(("name", "keyword", "boost"), BOOSTS)
def test_a_boost(name, keyword, boost):
    lists = owning(name) | {"abilities": f"{name}, Special Attack 5 ({keyword})"}
    assert lost(duel(**lists).post("Ash: special attack")) == 10 + boost


@pytest.mark.parametrize(("name", "keyword", "block"), BLOCKS)
def test_a_block(name, keyword, block):
    bout = duel(abilities=f"Special Attack 5 ({keyword})", theirs=owning(name))
    assert lost(bout.post("Ash: special attack")) == 10 - block


def test_every_entry_is_tested():
    tested = {*POWERS, *TRIGGERED, *BONUSES, *(row[0] for row in BOOSTS + BLOCKS), *TESTED_WITH_THEIR_RULE}
    assert tested == {entry.name for kind in (Ability, Power, Item) for entry in CATALOGUE.all(kind)}


@pytest.mark.parametrize(
    ("kind", "name", "summary"),
    [
        (
            Power,
            "Frost Ray",
            "250 chips, 3 MP; one foe, ranged, Ice; deals Mental Power + 1d6, which Defense does not stop; "
            "-3 Speed for 3 rounds",
        ),
        (Item, "Flame Sword", "200 chips, 2 Equip; +2 Physical Power; Fire on basic attacks"),
        (Ability, "Force Skin", "2 CP; Telekinesis only; 3 uses a fight: +4 Defense for 1 round"),
    ],
)
def test_an_entry_is_summed_up_in_a_line(kind, name, summary):
    assert CATALOGUE.find(kind, name).summary() == summary
