import pytest

from overseer.games.isadoln import GAME
from overseer.refusal import Refusal
from tests.playing import downtime, problems, values

CAMPAIGN = GAME.campaign
ILSE = "STR 10\nWeapon: Rapier 7\nArmor: 17\nPacked: Bow 6 (ranged), Old mail 20, Old boots 1"


def after(take_up=(), pack=(), sheet=ILSE):
    ilse = downtime("isadoln", sheet)
    CAMPAIGN.equip(ilse, take_up, pack)
    return ilse.sheet.printed()


def test_swapping_weapons():
    assert values("isadoln", after(["bow"], ["Rapier"]))["weapon"] == 6


@pytest.mark.parametrize("typed", ["armor: Mail", "Armour:old mail"])
def test_the_player_may_say_what_a_piece_is(typed):
    assert values("isadoln", after([typed]))["armor"] == 37


@pytest.mark.parametrize("typed", ["Rapier", "armor"])
def test_a_packed_piece_remembers_what_it_is(typed):
    packed = after(pack=[typed])
    assert values("isadoln", packed) != values("isadoln", ILSE)
    assert after([typed], sheet=packed) == downtime("isadoln", ILSE).sheet.printed()


@pytest.mark.parametrize(
    ("typed", "reason"), [("mail", "a weapon or armor"), ("old", "Say which"), ("Axe", "nothing packed called")]
)
def test_what_is_unclear_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        after([typed])


def test_the_limit_is_on_what_is_equipped_and_not_on_what_is_owned():
    ilse = downtime("isadoln", ILSE)
    CAMPAIGN.buy(ilse, ["weapon: Greatsword 40", "Rope"])
    assert ilse.sheet.lists["packed"][-2:] == ["Greatsword 40 (weapon)", "Rope"]
    assert "limit of 10" in problems("isadoln", after(["Greatsword"], sheet=ilse.sheet.printed()))


@pytest.mark.parametrize("thing", ["", "Sword 4, Dagger 2", "Ring 1 DEX 20", "Ring XP: 900"])
def test_a_purchase_must_be_one_piece(thing):
    with pytest.raises(Refusal, match="not one piece"):
        CAMPAIGN.buy(downtime("isadoln", ILSE), [thing])
