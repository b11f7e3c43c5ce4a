import pytest

from tests.games.isadoln.duels import duel, melee, sheet


@pytest.mark.parametrize(("face", "outcome"), [(14, None), (15, ("escaped", 1))])
def test_a_tie_goes_to_the_pursuer(face, outcome):
    assert duel().post(f"Ash: escape, rolled {face}", "Birch: pursue, rolled 14").outcome == outcome


@pytest.mark.stakes
def test_the_chance_to_escape_an_equal():
    assert duel().waiting.stakes["escape"]["escape"] == pytest.approx(19 / 40)


def test_a_runner_whom_nobody_pursues_is_away():
    assert duel().post("Ash: escape, rolled 1", "Birch: let go").outcome == ("escaped", 1)


def test_an_escape_needs_5_hit_points():
    assert "escape" in duel().post("GM: set Ash hp 5").waiting.options
    assert "has 4 hit points and needs 5" in duel().post("GM: set Ash hp 4").refusal("Ash: escape")


def test_raised_hit_points_do_not_raise_what_an_escape_needs():
    assert "escape" in duel(hit_points=500).post("GM: set Ash hp 5").waiting.options


@pytest.mark.parametrize(("ruling", "bonus"), [("level", 2), ("dex", 7)])
def test_what_an_escape_adds(ruling, bonus):
    bout = duel(sheet("Ash", level=2, DEX=7), escape_bonus=ruling).post("Ash: escape, rolled 10")
    assert f"1d20 + {bonus} ESC" in bout.reply


@pytest.mark.stakes
def test_only_luck_escapes_from_19_behind():
    stakes = duel(sheet("Ash"), sheet("Birch", DEX=19), escape_bonus="dex").waiting.stakes
    assert stakes["escape"]["escape"] == 0 < stakes["escape with luck"]["escape"]


@pytest.mark.parametrize(
    ("rulings", "allowed"), [({}, False), ({"escape_after_dodge": "yes"}, True), ({"dodge_cost": "free"}, True)]
)
def test_escaping_after_a_dodge(rulings, allowed):
    bout = duel(**rulings).post("Ash: attack, rolled 1", "Birch: dodge, rolled 4")
    assert "attack Ash" in bout.waiting.options
    assert ("escape" in bout.waiting.options) == allowed


def test_a_catch_and_its_attack_are_the_pursuers_turn_and_the_runner_may_try_again():
    bout = duel().post("Ash: pass", "Birch: escape, rolled 1", "Ash: pursue, rolled 20")
    assert bout.waiting.options == ["attack Birch", "attack Birch with luck", "pass"]
    bout.post("Ash: attack, rolled 1", "Birch: take it")
    assert (bout.round, bout.waiting.fighter, bout["Birch"].hp) == (2, "Birch", 90)
    assert "escape" in bout.waiting.options


def test_dodging_the_pursuer_is_charged_to_the_next_turn():
    bout = duel().post("Ash: pass", "Birch: escape, rolled 1", "Ash: pursue, rolled 20, attack, rolled 1")
    assert "Birch's last dodge counts as part" in bout.post("Birch: dodge, rolled 4").refusal("Birch: escape")


def test_a_runner_must_beat_every_pursuer():
    bout = melee("Ash", "Birch Beech").post("Ash: escape, rolled 10", "Birch: pursue, rolled 9")
    assert bout.post("Beech: pursue, rolled 10, pass")["Ash"].status == "standing"


def test_a_failed_pursuit_bars_an_escape_in_the_next_turn():
    bout = melee("Ash Alder", "Birch").post("Ash: escape, rolled 10", "Birch: pursue, rolled 9")
    assert "Birch's last pursuit counts as part" in bout.refusal("Birch: escape")


def test_a_pursuer_may_attack_only_the_runner():
    bout = melee("Ash Alder", "Birch").post("Ash: escape, rolled 1", "Birch: pursue, rolled 9")
    assert "has caught Ash" in bout.refusal("Birch: attack Alder")


def test_a_foe_with_no_move_left_cannot_pursue():
    bout = melee("Ash Alder Aspen", "Birch").post("Ash: pass", "Birch: pass")
    bout.post(*(f"{name}: attack, rolled 1\nBirch: dodge, rolled 10" for name in ("Alder", "Aspen")))
    assert "no move left to pursue" in bout.post("Ash: escape, rolled 1").reply
    assert bout["Ash"].status == "fled"
