import pytest

from tests.games.kowsauni.heroes import hero
from tests.playing import Bout


def carrying(equip, items, packed, powers="Switch"):
    sheet = f"Name: Ash\nLife 5, Speed 5, Equip {equip}\nPowers: {powers}\nItems: Backpack, {items}\nPacked: {packed}"
    return Bout("kowsauni", sheet + "\nEarned Chips: 999", hero("Birch"))


def test_switch_takes_the_action_and_a_point():
    bout = carrying(4, "Knife", "Riot Shield").post("Ash: switch Riot Shield")
    assert (bout["Ash"].physical_power, bout["Ash"].defense, bout["Ash"].ap, bout.waiting.fighter) == (1, 2, 0, "Birch")


def test_the_last_item_listed_makes_room():
    bout = carrying(4, "Knife, Circlet", "Riot Shield").post("Ash: switch Riot Shield")
    assert "In use: Backpack, Knife and Riot Shield. Packed: Circlet." in bout.reply
    assert bout["Ash"].mental_power == 0


def test_of_two_alike_the_first_makes_room():
    bout = carrying(5, "Knife, Circlet, Knife", "Jetpack").post("Ash: switch Jetpack")
    assert "In use: Backpack, Circlet, Knife and Jetpack. Packed: Knife." in bout.reply


def test_an_item_in_use_can_be_put_away():
    assert carrying(2, "Knife", "Medkit").post("Ash: switch Knife")["Ash"].physical_power == 0


@pytest.mark.parametrize(
    ("gear", "item", "reason"),
    [
        ((2, "Knife", "Riot Shield"), "Riot Shield", "Equip is 2"),
        ((5, "Plate Armor", "Frost Axe, Knife"), "Knife", "room for 6"),
        ((2, "Knife", "Medkit"), "Backpack", "cannot be packed"),
        ((2, "Knife", "Medkit"), "Switch", "not an item"),
        ((2, "Knife", "Medkit", "Brace"), "Medkit", "does not own the Switch power"),
    ],
)
def test_a_switch_that_breaks_a_rule_is_refused(gear, item, reason):
    assert reason in carrying(*gear).refusal(f"Ash: switch {item}")


def test_switch_must_be_paid_for():
    assert "costs 1 AP" in carrying(1, "Earplugs", "Medkit").post("GM: set Ash ap 0").refusal("Ash: switch Medkit")
