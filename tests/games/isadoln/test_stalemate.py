import pytest

from tests.games.isadoln.duels import duel, sheet


def stuck(*edits, rulings=None, **stats):
    """Whether two like fighters are warned. Unarmed, their best blow is 20, or 26 with luck."""
    bout = duel(sheet("Ash", **stats), sheet("Birch", **stats), **(rulings or {}))
    return bool((bout.post(*edits) if edits else bout).warnings)


@pytest.mark.parametrize(("armor", "warned"), [("0+19b", False), ("0+20b", True)])
def test_blessed_armor_that_turns_every_ordinary_blow(armor, warned):
    assert stuck(Armor=armor) == warned


@pytest.mark.parametrize(("armor", "warned"), [("0+20b", False), ("1+20b", True)])
def test_one_lucky_blow_counts_only_if_it_could_finish_the_fight(armor, warned):
    assert stuck("GM: set Birch hp 6", Armor=armor) == warned


@pytest.mark.parametrize(("armor", "warned"), [(26, False), (27, True)])
def test_armor_as_a_threshold_that_no_blow_reaches(armor, warned):
    assert stuck(Armor=armor, rulings={"armor": "threshold"}) == warned


@pytest.mark.parametrize(
    ("dexterity", "ruling", "warned"), [(8, "at-least", False), (9, "at-least", True), (19, "within-10", False)]
)
def test_dodges_that_cannot_fail(dexterity, ruling, warned):
    assert stuck(DEX=dexterity, rulings={"dodge": ruling}) == warned
