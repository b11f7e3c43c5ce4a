import pytest

from tests.games.kowsauni.heroes import charged, duel, hero, lost
from tests.playing import Bout


def aloft(**lists):
    return charged(duel("PP 5", **lists)).post("GM: set Birch out_of_reach yes")


@pytest.mark.parametrize(
    "order", ["attack Birch", "attack", "special attack Birch", "use Haymaker on Birch", "use Whirlwind"]
)
def test_melee_cannot_reach(order):
    bout = aloft(abilities="Special Attack", powers="Haymaker, Whirlwind, Brace")
    assert "out of melee reach" in bout.refusal(f"Ash: {order}")


def test_ranged_attacks_can():
    assert lost(aloft(powers="Venom Dart").post("Ash: use Venom Dart")) == 5
    assert lost(aloft(abilities="Special Attack (ranged)").post("Ash: special attack")) == 2


@pytest.mark.parametrize("means", [{"abilities": "Flight"}, {"items": "Jetpack"}])
def test_a_flier_can(means):
    assert lost(aloft(**means).post("Ash: attack")) == 5


def test_a_fighter_with_nothing_to_reach_passes_unasked():
    bout = duel().post("GM: set Birch out_of_reach yes")
    assert "Ash passes" in bout.reply
    assert bout.waiting.options == ["attack Ash", "pass"]


def test_a_melee_power_on_all_foes_misses_those_out_of_reach():
    bout = Bout("kowsauni", hero("Ash", "PP 5, Speed 9", powers="Whirlwind"), [hero("Bo", "Speed 1"), hero("Cy")])
    charged(bout).post("GM: set Bo out_of_reach yes", "Ash: use Whirlwind")
    assert (lost(bout, "Bo"), lost(bout, "Cy")) == (0, 5)
