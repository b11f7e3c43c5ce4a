import pytest

from tests.games.kowsauni.heroes import duel, lost


@pytest.mark.parametrize(("power", "defense", "damage"), [(8, 5, 3), (5, 5, 0), (5, 8, 0)])
def test_without_the_roll_only_the_lead_over_defense_hurts(power, defense, damage):
    bout = duel(f"PP {power}, CD 4", f"DEF {defense}").post("Ash: rolled 7, defence, attack")
    assert lost(bout) == damage


@pytest.mark.parametrize(("power", "damage"), [(8, 10), (5, 7)])
def test_the_roll_adds_to_the_lead(power, damage):
    assert lost(duel(f"PP {power}, CD 4", "DEF 5").post("Ash: rolled 7, offence, attack")) == damage


@pytest.mark.parametrize(("defense", "roll", "damage"), [(6, 7, 5), (8, 6, 0), (8, 7, 1), (8, 2, 0)])
def test_a_greater_defense_counts_twice_and_damage_stops_at_zero(defense, roll, damage):
    assert lost(duel("PP 5, CD 4", f"DEF {defense}").post(f"Ash: rolled {roll}, offence, attack")) == damage


def test_the_reply_shows_the_working():
    reply = duel("PP 5, CD 4", "DEF 6").post("Ash: rolled 7, offence, attack").reply
    assert "5 PP − 6 DEF − 1 as the gap counts twice + 7 roll" in reply


def test_a_turn_has_one_action():
    assert "one action" in duel("PP 1", abilities="Special Attack").refusal("Ash: attack, special attack")
