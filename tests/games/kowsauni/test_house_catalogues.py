import pytest

from overseer.engine import Refusal
from tests.games.kowsauni.heroes import duel, lost
from tests.playing import checked

POWER = '[powers.Zap]\nkind = "mental"\ncost = 1\nprice = 0\n'
ABILITY = "[abilities.Zap]\ncp = 1\n"


def test_a_game_master_replaces_an_entry():
    bout = duel("PP 2", abilities="Fury", catalogue="[abilities.Fury]\ncp = 15\nextra_attacks = 2")
    assert lost(bout.post("Ash: attack")) == 6


@pytest.mark.parametrize(
    ("toml", "field"),
    [
        (POWER + 'damage = "2*luck"', "damage"),
        (POWER + 'damage = "1d6 + 1d8"', "damage"),
        (POWER + 'damage = "9999999d999999999"', "damage"),
        (POWER + "damage = \"__import__('os')\"", "damage"),
        (POWER + 'damage = "rank"', "damage"),
        (POWER + 'damage = "3"\ntarget = "self"', "target"),
        (POWER + 'heal = "3"', "target"),
        (POWER + 'heal = "1d0"\ntarget = "ally"', "heal"),
        (POWER + 'damage = "3"\nwith_roll = true', "with_roll"),
        (POWER + 'damage = "3"\nswitches = true', "switches"),
        (POWER + 'strength = "1d6"', "strength"),
        (POWER + 'keywords = ["Holy"]', "keywords"),
        (POWER + "special = true", "special"),
        (POWER + "changes = { defense = 1 }", "rounds"),
        (POWER + "rounds = 2", "rounds"),
        (POWER + "changes = { life = 1 }\nrounds = 1", "changes.life"),
        (POWER.replace("cost = 1", "cost = -1"), "cost"),
        (ABILITY + "uses = 0", "uses"),
        (ABILITY + "ap_income = -1", "ap_income"),
        (ABILITY + "extra_attacks = 99", "extra_attacks"),
        (ABILITY + "ranged_cp = 1", "ranged_cp"),
        (ABILITY + 'damage = "luck"', "damage"),
        ("[items.Zap]\nprice = 1", "equip"),
        ("[items.Zap]\nprice = 1\nequip = -1", "equip"),
    ],
)
def test_a_fault_names_the_file_the_entry_and_the_field(toml, field):
    with pytest.raises(Refusal, match=rf"house\.toml, \[\w+\.Zap\], {field}"):
        checked("kowsauni", "Life 1", toml)
