import pytest

from tests.games.corps.sheets import archer, begun, dummies, mage, sheet


@pytest.mark.parametrize(
    ("fighter", "name", "order", "kept"),
    [
        (sheet("Ann"), "Ann", "attack", False),
        (sheet("Ann"), "Ann", "grapple", False),
        (mage("Ember Touch"), "Mage", "cast Ember Touch", False),
        (mage("Firebolt"), "Mage", "cast Firebolt", True),
        (archer(), "Wren", "shoot", True),
    ],
)
def test_cover_lasts_until_a_melee_attack(fighter, name, order, kept):
    bout = begun(fighter, dummies("Tom")).post(f"{name}: take cover", "Tom: pass")
    assert bout[name].cover
    assert bout.post(f"{name}: {order}, rolled 2")[name].cover is kept


def test_cover_is_not_taken_twice():
    bout = begun(*dummies("Ann", "Tom")).post("Ann: take cover", "Tom: pass")
    assert "Ann is already in cover." in bout.refusal("Ann: take cover")
