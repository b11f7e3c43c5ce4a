import pytest

from overseer.refusal import Refusal
from tests.games.isadoln.duels import BIRCH, duel, strike
from tests.playing import problems, values


@pytest.mark.parametrize(
    ("total", "hp", "status"),
    [(9, 1, "standing"), (10, 0, "down"), (19, -9, "down"), (20, -10, "dead"), (60, -50, "dead")],
)
def test_unconscious_at_0_and_dead_at_minus_10(total, hp, status):
    bout = duel().post("GM: set Birch hp 10")
    birch = strike(bout, total)
    assert (birch.hp, birch.status, bout.outcome) == (hp, status, None if hp > 0 else ("win", 1))


def test_in_a_fight_that_is_not_lethal_a_blow_stops_at_0():
    birch = strike(duel(lethal="no").post("GM: set Birch hp 10"), 60)
    assert (birch.hp, birch.status) == (0, "down")


def test_the_dead_cannot_be_healed():
    assert "dead" in duel().post("GM: damage Birch 110").refusal("GM: heal Birch 50")


def test_raised_hit_points_are_the_same_for_all():
    bout = duel(hit_points=250)
    assert (bout["Ash"].hp, bout["Birch"].hp) == (250, 250)


def test_hit_points_cannot_be_lowered():
    with pytest.raises(Refusal, match="from 100"):
        duel(hit_points=99)


def test_an_npc_may_state_hit_points_unless_they_are_raised_for_all():
    ogre = f"{BIRCH}\nNPC: yes\nHP: 300"
    assert values("isadoln", ogre)["hp"] == 300
    assert "must start equal" in problems("isadoln", ogre, hit_points=200)
