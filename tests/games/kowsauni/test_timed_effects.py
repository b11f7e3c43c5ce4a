from tests.games.kowsauni.heroes import charged, duel, hero, lost
from tests.playing import Bout


def test_an_effect_ends_as_its_users_turn_comes_round():
    bout = charged(duel(powers="Brace")).post("Ash: use Brace")
    defense = [bout.post(f"{name}: pass")["Ash"].defense for name in ("Birch", "Ash", "Birch")]
    assert defense == [8, 8, 0]


def test_effects_add_up():
    bout = charged(duel(powers="Brace")).post("Ash: use Brace", "Birch: pass", "Ash: use Brace on me")
    assert bout["Ash"].defense == 16


def test_a_stat_below_zero_counts_as_zero():
    assert lost(duel("PP 5").post("GM: effect Birch defense -3 for 1 round", "Ash: attack")) == 5


def test_an_effect_and_a_guard_last_through_the_turn_of_a_rival_in_speed():
    bout = duel("CD 4, Speed 5", "PP 9, Speed 5", specialty="Telekinesis", abilities="Force Skin")
    bout.post("Ash: rolled 2", "Birch: rolled 9, pass", "Ash: rolled 3, defence, activate Force Skin, pass")
    assert lost(bout.post("Birch: attack"), "Ash") == 9 - 4 - 3
    assert bout["Ash"].defense == 0


def test_an_effect_ends_though_its_user_has_left():
    bout = Bout("kowsauni", [hero("Ash", "Speed 9", powers="Rally"), hero("Bo", "Speed 1")], hero("Cy"))
    charged(bout).post("Ash: use Rally on Bo", "GM: remove Ash", *["Bo: pass", "Cy: pass"] * 4)
    assert bout["Bo"].physical_power == 6
    assert bout.post("Bo: pass", "Cy: pass")["Bo"].physical_power == 0
