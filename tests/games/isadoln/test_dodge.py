import pytest

from tests.games.isadoln.duels import BIRCH, duel, melee, sheet


@pytest.mark.parametrize(
    ("ruling", "dodged"), [("within-10", [15, 25, 35]), ("at-least", [15, 25, 35, 36])], ids=["within-10", "at-least"]
)
@pytest.mark.parametrize("total", [14, 15, 25, 35, 36])
def test_dodging_an_attack_of_25(ruling, dodged, total):
    bout = duel(dodge=ruling).post("Ash: attack, rolled 16", f"Birch: dodge, rolled {total - 6}")
    assert bout["Birch"].hp == (100 if total in dodged else 75)


def test_a_dodge_spares_the_armor():
    bout = duel(birch=f"{BIRCH}\nArmor: 17").post("Ash: attack, rolled 16", "Birch: dodge, rolled 19")
    assert bout["Birch"].armor == 17


def test_a_dodge_only_answers_an_attack():
    assert "dodge" in duel().post("Ash: pass").refusal("Birch: dodge")


def twice_dodged(**rulings):
    """Birch has dodged two of three foes since last acting."""
    bout = melee("Ash Alder Aspen", "Birch", **rulings).post("Ash: pass", "Birch: pass")
    return bout.post(*(f"{name}: attack, rolled 1\nBirch: dodge, rolled 10" for name in ("Alder", "Aspen")))


def test_two_dodges_leave_no_third_dodge_and_no_attack():
    bout = twice_dodged().post("Ash: attack, rolled 1")
    assert "no move left to dodge" in bout.reply
    assert (bout["Birch"].hp, bout.waiting.fighter) == (90, "Alder")


def test_free_dodges_never_run_out():
    bout = twice_dodged(dodge_cost="free").post("Ash: attack, rolled 1", "Birch: dodge, rolled 10")
    assert {"attack Ash", "escape"} <= set(bout.waiting.options)


def percent_dodged(attacker, dodger, ruling):
    hit = duel(attacker, dodger, dodge=ruling).waiting.stakes["attack Birch"]["hit"]
    return pytest.approx(100 * (1 - hit), abs=0.0501)


@pytest.mark.parametrize(
    ("level", "within", "at_least"),
    [(1, 59.0, 65.0), (2, 42.8, 46.2), (3, 32.9, 35.0), (4, 26.2, 27.5), (5, 21.4, 22.1), (10, 26.1, 29.3)],
)
@pytest.mark.stakes
def test_the_chance_to_dodge_an_equal(level, within, at_least):
    ash = sheet("Ash", level, STR=min(4 * level, 20), Weapon=min(10 * level, 50))
    birch = sheet("Birch", level, DEX=min(3 * level, 20))
    assert [percent_dodged(ash, birch, ruling) for ruling in ("within-10", "at-least")] == [within, at_least]


@pytest.mark.parametrize(
    ("level", "within", "at_least"),
    [(1, 59.0, 65.0), (2, 52.4, 73.8), (3, 42.0, 79.0), (4, 35.0, 82.5), (5, 30.0, 85.0)],
)
@pytest.mark.stakes
def test_the_chance_to_dodge_a_weak_attacker(level, within, at_least):
    ash, birch = sheet("Ash", STR=4, Weapon=10), sheet("Birch", level, DEX=3)
    assert [percent_dodged(ash, birch, ruling) for ruling in ("within-10", "at-least")] == [within, at_least]


@pytest.mark.parametrize(("dexterity", "percent"), [(10, 64.8), (19, 50.0)])
@pytest.mark.stakes
def test_more_dex_can_make_a_dodge_less_likely(dexterity, percent):
    assert percent_dodged(sheet("Ash", STR=4, Weapon=10), sheet("Birch", DEX=dexterity), "within-10") == percent
