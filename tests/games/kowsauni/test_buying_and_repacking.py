import pytest

from overseer.engine import Refusal
from overseer.games.kowsauni import GAME
from tests.playing import checked, downtime


def lists(time):
    return checked("kowsauni", time.sheet.printed()).legal().sheet.lists


def test_a_new_item_goes_wherever_there_is_room():
    time = downtime("kowsauni", "Life 1, Equip 1\nEarned Chips: 100")
    told = GAME.campaign.buy(time, ["backpack", "shock maul", "plate armour", "brace"])
    assert lists(time) == {
        "powers": ["Brace"],
        "items": ["Backpack"],
        "packed": ["Shock Maul"],
        "spare_items": ["Plate Armor"],
    }
    assert told.endswith("for 1050 chips.")


@pytest.mark.parametrize(
    ("things", "reason"), [(["Medkit"] * 3, "costs 900 chips, and Ash has 850"), (["Fury"], "powers and items")]
)
def test_a_purchase_that_breaks_a_rule_is_refused(things, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.campaign.buy(downtime("kowsauni", "Name: Ash\nLife 1\nPowers: Brace"), things)


def test_repacking_needs_no_switch():
    time = downtime("kowsauni", "Life 1, Equip 3\nItems: Backpack, Circlet\nPacked: Riot Shield")
    assert GAME.campaign.equip(time, ["riot shield"], ["circlet"]) == "Riot Shield is in use and Circlet is packed."
    assert lists(time) == {"items": ["Backpack", "Riot Shield"], "packed": ["Circlet"]}


def test_without_a_backpack_what_comes_off_is_spare():
    time = downtime("kowsauni", "Life 1, Equip 1\nItems: Knife\nSpare Items: Jetpack")
    GAME.campaign.equip(time, ["Jetpack"], ["Knife"])
    assert lists(time) == {"items": ["Jetpack"], "spare_items": ["Knife"]}


def test_only_what_is_owned_can_be_taken_up():
    with pytest.raises(Refusal, match="not among the items packed or spare"):
        GAME.campaign.equip(downtime("kowsauni", "Life 1"), ["Knife"], [])
