import pytest

from tests.games.corps.sheets import awaited, begun, dummies, hp, mage, sheet

TOM = sheet("Tom", "HP: 40", "Armor: Plate", constitution=12, quickness=14, self_discipline=16)


@pytest.mark.parametrize(
    ("spell", "cost", "save", "enough"),
    [("Blight", 4, "1 Fortitude", 13), ("Thorns", 6, "2 Reflex", 12), ("Daze", 6, "3 Will", 12)],
)
def test_a_save_must_reach_12_and_the_casters_bonus_and_then_stops_the_spell(spell, cost, save, enough):
    bout = begun(mage(spell), TOM).post(f"Mage: cast {spell}")
    assert (bout["Mage"].power_points, bout.waiting.fighter, awaited(bout)) == (22 - cost, "Tom", f"2d12 + {save}")
    assert "Tom fails the" in bout.post(f"Tom: rolled {enough - 1}").reply
    bout.undo().post(f"Tom: rolled {enough}")
    assert (bout["Tom"].hp, bout.waiting.fighter, bout.waiting.kind) == (40, "Tom", "choice")


def test_a_failed_save_takes_the_damage():
    bout = begun(mage("Blight"), TOM).post("Mage: cast Blight", "Tom: rolled 12")
    assert bout.waiting.dice == "2d6"
    assert bout.post("Mage: rolled 6")["Tom"].hp == 32


def test_each_target_saves_before_the_one_roll_for_damage():
    bout = begun(mage("Thorns"), dummies("Ann", "Bea", "Col"))
    bout.post("Mage: cast Thorns at Bea", "Ann: rolled 13", "Bea: rolled 14", "Col: rolled 2")
    assert bout.waiting.dice == "2d4"
    assert hp(bout.post("Mage: rolled 4"), "Ann", "Bea", "Col") == [34, 40, 34]
