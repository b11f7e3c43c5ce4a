import pytest

from tests.faults.sheets import sheet

pytestmark = pytest.mark.anyio


HUGE = {
    "9999999d999999999": "limit is 1 to 100 dice",
    "1d0": "limit is 1 to 1,000 sides",
    "+".join(["1d6"] * 600): "limit is 50 terms",
}
# No sheet takes dice, so each game says what it wants in their place.
ON_A_SHEET = {
    "corps": ("Longsword", "{}", "is not in the catalogue"),
    "isadoln": ("Sword 4", "Sword {}", "from 0 to the limit of 100,000"),
    "kowsauni": ("Combat Dice 4", "Combat Dice: {}", "one whole number"),
}
IN_A_CATALOGUE = {
    "corps": '[weapons.Pike]\nkind = "heavy"\ndamage = "{}"',
    "kowsauni": '[powers.Doom]\nkind = "physical"\ncost = 1\nprice = 1\ndamage = "{}"',
}


async def test_in_a_roll(table):
    for dice, limit in HUGE.items():
        assert limit in await table.roll(dice)
    assert not table.public


async def test_in_a_sheet(table, game):
    usual, changed, reason = ON_A_SHEET[game]
    for dice in HUGE:
        assert reason in await table.check(game, sheet(game, "Ash").replace(usual, changed.format(dice)))


@pytest.mark.parametrize("game", IN_A_CATALOGUE)
async def test_in_a_catalogue(table, game):
    for dice, limit in HUGE.items():
        sides = [[sheet(game, "Ash")]] * 2
        assert limit in await table.start(game, *sides, catalogue=IN_A_CATALOGUE[game].format(dice))
    assert table.fights.overview().data["fights"] == []
