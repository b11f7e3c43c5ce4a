import pytest

from overseer.games.isadoln import GAME
from overseer.refusal import Refusal
from tests.playing import checked, downtime


def spent(sheet, *changes):
    ash = downtime("isadoln", sheet)
    return GAME.campaign.spend(ash, changes), checked("isadoln", ash.sheet.printed()).legal()


@pytest.mark.parametrize(("xp", "points", "left"), [(100, 1, 0), (250, 2, 50)])
def test_100_xp_buy_a_point(xp, points, left):
    _, after = spent(f"STR 10\nXP: {xp}", ("dex", points))
    assert (after.character.values["dexterity"], after.character.values["xp"]) == (points, left)


@pytest.mark.parametrize(
    ("xp", "changes", "reason"),
    [
        (99, [("dex", 1)], "costs 100 XP"),
        (250, [("dex", 2), ("luck", 1)], "costs 300 XP"),
        (500, [("str", 1), ("strength", 1)], "no attribute passes 20"),
        (500, [("dex", 1), ("str", -1)], "only raises"),
        (500, [("level", 1)], "does not name one attribute"),
    ],
)
def test_a_refused_purchase_keeps_the_xp(xp, changes, reason):
    ash = downtime("isadoln", f"STR 19\nXP: {xp}")
    with pytest.raises(Refusal, match=reason):
        GAME.campaign.spend(ash, changes)
    assert ash.sheet.numbers == {"strength": 19, "xp": xp}


def test_a_new_level_lifts_the_limits_and_the_stated_totals():
    said, after = spent("STR 19\nXP: 100\nLevel: 1\nAVD: 1", ("CON", 1))
    assert "level 2: dodges roll 1d40, weapons may come to 20 and armor to 200" in said
    assert (after.character.values["level"], after.sheet.warnings) == (2, [])


def test_awards_go_to_the_sheets_xp():
    assert GAME.form[GAME.campaign.awards["XP"]].title == "XP"
