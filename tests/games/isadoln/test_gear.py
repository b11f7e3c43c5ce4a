import pytest

from tests.playing import checked, problems, values


@pytest.mark.parametrize(
    ("written", "ordinary", "blessed"),
    [
        ("0", 0, 0),
        ("100+5b", 100, 5),
        ("Mail 14 + 3B", 14, 3),
        ("Mail 14 + 3 blessed", 14, 3),
        ("Mail (14+3b)", 14, 3),
        ("Mail 14 (+3b)", 14, 3),
        ("17 (14+3b)", 14, 3),
        ("Charm 500b", 0, 500),
        ("Mail +14 (forged in 1204)", 14, 0),
        ("Hide 5, Mail 14+3b, Ward 2b", 19, 5),
        ("Mail 14 and Helm 4", 18, 0),
        ("Mail 14\nArmor: Helm 4", 18, 0),
    ],
)
def test_how_a_score_is_written(written, ordinary, blessed):
    read = values("isadoln", f"STR 20\nArmor: {written}")
    assert (read["armor"], read["blessed_armor"]) == (ordinary, blessed)


@pytest.mark.parametrize(
    "written",
    ["Mail", "Mail -4", "Mail 2.5", "Mail 1d6", "2 Bracers 4", "17 (3b)", "17, of which 3 are blessed", "9" * 30],
)
def test_a_piece_without_one_clear_score_is_refused(written):
    assert "needs one score" in problems("isadoln", f"STR 10\nArmor: {written}")


def test_the_weapon_limit_is_on_the_sum_of_ordinary_points():
    assert values("isadoln", "STR 10\nWeapon: Sword 6+40b, Dagger 4\nPacked: Axe 50")["weapon"] == 50
    assert "comes to 11" in problems("isadoln", "STR 10\nWeapon: Sword 6, Dagger 5")


def test_mixed_weapons_use_the_first_ones_attribute():
    read = checked("isadoln", "STR 3, DEX 7\nWeapon: Bow 4 (ranged), Club 2")
    assert read.character.sums["Attack"] == "1d20 + 6 weapon + 7 DEX"
    assert "both STR and DEX" in read.sheet.warnings[0]


def test_a_blessing_without_points_gets_a_warning():
    assert "counts as ordinary" in checked("isadoln", "STR 10\nWeapon: Blessed sword 4").sheet.warnings[0]


def test_a_piece_marked_as_packed_is_not_counted_as_equipped():
    assert "put it under Packed" in problems("isadoln", "STR 10\nWeapon: Sword 4, Bow 6 (packed)")
