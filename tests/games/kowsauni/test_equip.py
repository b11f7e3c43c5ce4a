from tests.games.kowsauni.heroes import duel
from tests.playing import problems, values


def test_items_costing_three_and_one_need_four_equip():
    assert values("kowsauni", "Life 1, Equip 4\nItems: Frost Axe, Knife")["equip_used"] == 4
    assert "take 4 Equip, and Equip is 3" in problems("kowsauni", "Life 1, Equip 3\nItems: Frost Axe, Knife")


def test_a_backpack_holds_six():
    sheet = "Life 1, Equip 1\nItems: Backpack\nPacked: Shock Maul, "
    assert values("kowsauni", sheet + "Circlet")["equip_packed"] == 6
    assert "take 7 Equip, and there is room for 6" in problems("kowsauni", sheet + "Frost Axe")


def test_two_backpacks_hold_twelve():
    assert not problems("kowsauni", "Life 1, Equip 2\nItems: Backpack, Backpack\nPacked: Shock Maul, Plate Armor")


def test_packs_do_not_nest():
    assert "cannot be packed" in problems("kowsauni", "Life 1, Equip 1\nItems: Backpack\nPacked: Backpack")


def test_packing_needs_a_backpack():
    assert "no Backpack" in problems("kowsauni", "Life 1\nPacked: Medkit")


def test_a_packed_item_does_nothing():
    bout = duel(items="Backpack", packed="Knife, Medkit")
    assert bout["Ash"].physical_power == 0
    assert "Medkit is packed" in bout.refusal("Ash: activate Medkit")


def test_gear_changes_the_dice_and_the_turns():
    read = values("kowsauni", "Life 1, CD 2, Speed 8, Equip 4\nItems: Gauntlets, Winged Boots")
    assert (read["combat_dice"], read["dice"], read["turns"]) == (2, "1d12", 2)
