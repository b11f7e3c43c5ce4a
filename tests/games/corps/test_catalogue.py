import pytest

from overseer.refusal import Refusal
from tests.games.corps.sheets import begun, dummies, mage, sheet
from tests.playing import problems, rules, values

SPELL = '[spells.Hex]\nmagic = "high"\n'


def test_a_game_master_writes_a_spell_with_a_formula():
    hexed = SPELL + 'cost = 2\ndamage = "1d4 + 2*presence_bonus + 1"'
    bout = begun(mage("Hex"), dummies("Tom"), catalogue=hexed).post("Mage: cast Hex, rolled 12, rolled 3")
    assert (bout["Tom"].hp, bout["Mage"].power_points) == (40 - 3 - 4 - 1 - 3, 20)


def test_a_weapon_with_no_dice_needs_no_roll_for_damage():
    bout = begun(sheet("Ann", "Weapon: Pin"), dummies("Tom"), catalogue='[weapons.Pin]\nkind = "agile"\ndamage = "2"')
    assert bout.post("Ann: attack, rolled 12")["Tom"].hp == 38


def test_a_game_master_replaces_and_adds_entries():
    house = '[armor.Plate]\nvalue = 8\n[knacks.Blur]\npenalty = 0\n[skills.Sailing]\nattribute = "quickness"'
    numbers = values("corps", sheet("Ann", "Armor: Plate", "Knacks: Blur", "Skills: Sailing 3", quickness=14), house)
    assert (numbers["ranged_defense"], numbers["sailing"]) == (22, 5)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[armor.Mail]\nvalue = 3\nquickness_divisor = 0", "[armor.Mail], quickness_divisor: It must be 1 or more."),
        ("[shields.Lid]\nweight = -1", "[shields.Lid], weight: It must be 0 or more."),
        ('[weapons.Axe]\nkind = "light"\ndamage = "1d6"', "[weapons.Axe], kind:"),
        ('[weapons.Axe]\nkind = "heavy"\ndamage = "1d6 + 1d4"', "[weapons.Axe], damage: It can add only one set"),
        (SPELL + "cost = -1\nstun = 1", "[spells.Hex], cost: It must be 0 or more."),
        (SPELL + "cost = 1\nstun = 101", "[spells.Hex], stun: It must be from 0 to 100 rounds."),
        (SPELL + 'cost = 1\nstun = 1\nsave = "luck"', "[spells.Hex], save:"),
        (SPELL + 'cost = 1\nstun = 1\nshape = "cone"', "[spells.Hex], shape:"),
        (SPELL + 'cost = 1\nstun = 1\nhealing = "1d6"', "[spells.Hex], healing: A spell that heals can have no"),
        (SPELL + 'cost = 1\nhealing = "1d6 + luck"', "[spells.Hex], healing: “luck” is not a stat"),
        ("[knacks.Blur]\npenalty = -1", "[knacks.Blur], penalty:"),
        ('[skills.Sailing]\nattribute = "luck"', "[skills.Sailing], attribute:"),
        ('[skills.Lore-2]\nattribute = "reasoning"', "[skills.Lore-2], name: It is written in rolls"),
        ('[skills.Discipline]\nattribute = "presence"', "name: A sheet would read “Discipline” as Self Discipline."),
    ],
)
def test_a_fault_is_named_by_file_entry_and_field(text, fault):
    with pytest.raises(Refusal, match=r"^house\.toml, ") as refused:
        _ = rules("corps", text).rulebook
    assert fault in str(refused.value)


def test_a_sheet_names_only_what_the_catalogue_has():
    assert problems("corps", mage("Firebalt")) == "“Firebalt” is not in the catalogue's spells. Did you mean Firebolt?"
