import pytest

from tests.games.kowsauni.heroes import charged, duel


def points(bout):
    return bout["Ash"].ap, bout["Ash"].mp


def test_points_arrive_on_the_first_turn_only():
    bout = duel("Speed 10", "Speed 3").post("Ash: pass", "Birch: pass")
    assert (bout.round, bout.waiting.fighter, points(bout)) == (1, "Ash", (1, 1))


@pytest.mark.parametrize(("speed", "a_round"), [(0, ["Birch", "Ash"]), (20, ["Ash", "Ash", "Birch", "Ash"])])
def test_a_power_costing_three_waits_for_round_three(speed, a_round):
    bout = duel(f"Speed {speed}", "Speed 3", powers="Whirlwind")
    for name in a_round * 2 + a_round[: a_round.index("Ash")]:
        assert "use Whirlwind" not in bout.waiting.options
        bout.post(f"{name}: pass")
    assert bout.round == 3
    bout.post("GM: set Birch speed 1", "Ash: use Whirlwind")
    assert bout["Ash"].ap == 0


@pytest.mark.parametrize(("ability", "earned"), [("Adrenaline", (4, 2)), ("Deep Focus", (2, 4))])
def test_an_ability_raises_the_income(ability, earned):
    assert points(duel(abilities=ability).post("Ash: pass", "Birch: pass")) == earned


@pytest.mark.parametrize(("ability", "ap_left", "mp_left"), [("Efficiency", 8, 6), ("Clarity", 7, 7)])
def test_an_ability_cuts_the_cost(ability, ap_left, mp_left):
    def after(power):
        return charged(duel("Mental Power 3", abilities=ability, powers=power)).post(f"Ash: use {power}")["Ash"]

    assert (after("Heavy Blow").ap, after("Shriek").mp) == (ap_left, mp_left)


def test_a_cost_stops_at_zero():
    bout = duel(abilities="Ease", powers="Venom Dart", catalogue="[abilities.Ease]\ncp = 1\nap_discount = 5")
    assert points(bout.post("Ash: use Venom Dart")) == (1, 1)


def test_points_return_to_zero_after_the_battle():
    bout = charged(duel("PP 10", "Life 1")).post("Ash: attack")
    assert (bout.outcome, points(bout)) == (("win", 1), (0, 0))
