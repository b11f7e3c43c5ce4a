import pytest

from tests.games.corps.sheets import sheet
from tests.playing import problems, values


@pytest.mark.parametrize(("score", "bonus"), [(9, -1), (10, 0), (11, 0), (12, 1), (14, 2), (22, 6)])
def test_a_bonus_is_half_of_the_score_less_ten(score, bonus):
    assert values("corps", sheet("Ann", agility=score))["agility_bonus"] == bonus


@pytest.mark.parametrize(("score", "bonus"), [(9, -3), (14, 2), (22, 10)])
def test_the_linear_ruling_takes_twelve_from_the_score(score, bonus):
    assert values("corps", sheet("Ann", agility=score), bonus="linear")["agility_bonus"] == bonus


@pytest.mark.parametrize("score", [8, 23])
def test_a_score_runs_from_9_to_22(score):
    assert problems("corps", sheet("Ann", presence=score)) == f"Presence is {score}, and must be from 9 to 22."


def test_an_npc_may_have_from_1_to_100():
    assert values("corps", sheet("Titan", "NPC: yes", strength=100, reasoning=1))["strength_bonus"] == 45
    assert "from 1 to 100" in problems("corps", sheet("Titan", "NPC: yes", strength=101))


def test_all_eight_are_required():
    assert "lacks Self Discipline and Intuition" in problems("corps", "Name: Ann\nSTR 9 CON 9 AGI 9 QUI 9 REA 9 PRE 9")
