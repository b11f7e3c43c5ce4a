from tests.games.kowsauni.heroes import charged, duel, hero
from tests.playing import checked


def storm(mental_power, **lists):
    return charged(duel(f"Mental Power {mental_power}", specialty="Stormcalling", powers="Lightning", **lists), 4)


def test_mental_power_must_reach_the_cost():
    assert "needs Mental Power 4" in storm(3).refusal("Ash: use Lightning")
    assert storm(4).post("Ash: use Lightning, rolled 1")["Ash"].mp == 0


def test_a_discount_does_not_lower_the_bar():
    assert "needs Mental Power 4" in storm(3, abilities="Clarity").refusal("Ash: use Lightning")


def test_the_sheet_warns_of_a_power_beyond_its_owner():
    assert "until Mental Power reaches 3" in checked("kowsauni", "Life 1\nPowers: Mend").sheet.warnings[0]


def test_it_sets_the_strength_of_a_power_outside_combat():
    lists = {"specialty": "Telekinesis", "powers": "Lift"}
    assert checked("kowsauni", hero("Ash", "Mental Power 4", **lists)).character.sums["Lift"] == "strength 80"
    bout = duel("Mental Power 4", **lists)
    assert bout.waiting.options == ["attack Birch", "pass"]
    assert (bout.post("Ash: use Lift").waiting.fighter, bout["Ash"].mp) == ("GM", 0)
