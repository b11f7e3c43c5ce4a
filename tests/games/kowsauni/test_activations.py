import pytest

from tests.games.kowsauni.heroes import duel, lost
from tests.playing import values


@pytest.mark.parametrize("line", ["activate Transformation, attack", "attack, activate Transformation"])
def test_an_activation_comes_before_the_action_and_does_not_spend_it(line):
    assert lost(duel("PP 2", abilities="Transformation").post(f"Ash: {line}")) == 5


def test_an_action_waits_for_the_activations_roll():
    bout = duel("PP 2", items="Medkit").post("GM: damage Ash 9", "Ash: activate Medkit, attack", "Ash: rolled 5")
    assert (lost(bout, "Ash"), lost(bout)) == (4, 2)


def test_each_is_activated_once_a_turn_until_its_uses_are_gone():
    bout = duel(specialty="Telekinesis", abilities="Force Skin").post("Ash: activate Force Skin")
    assert "already said “activate Force Skin” this turn" in bout.refusal("Ash: activate Force Skin")
    bout.post(*["Ash: pass", "Birch: pass", "Ash: activate Force Skin"] * 2, "Ash: pass", "Birch: pass")
    assert "no uses left" in bout.refusal("Ash: activate Force Skin")


def test_each_copy_of_an_item_has_its_own_uses():
    bout = duel(items="Stimulant, Stimulant").post("Ash: activate Stimulant, pass", "Birch: pass")
    assert bout.post("Ash: activate Stimulant")["Ash"].physical_power == 8


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("activate Fury", "passive"),
        ("activate Special Attack", "Say 'special attack'"),
        ("use Medkit", "Say “activate Medkit”"),
    ],
)
def test_the_wrong_verb_is_put_right(order, reason):
    assert reason in duel(abilities="Fury, Special Attack", items="Medkit").refusal(f"Ash: {order}")


def test_a_role_play_ability_costs_points_and_does_nothing_in_a_fight():
    assert values("kowsauni", "Life 1\nAbilities: Telepathy")["points_spent"] == 2
    assert duel(abilities="Telepathy").waiting.options == ["attack Birch", "pass"]
