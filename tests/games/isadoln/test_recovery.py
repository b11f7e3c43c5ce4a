import pytest

from overseer.games.isadoln import GAME
from overseer.refusal import Refusal
from tests.games.isadoln.duels import ASH
from tests.playing import checked, downtime

CAMPAIGN = GAME.campaign
DAY = 24


def fighter(sheet=ASH, **rulings):
    return checked("isadoln", sheet, **rulings).character.fighter


@pytest.mark.parametrize(
    ("hp", "hours", "state"),
    [
        (0, 9 * DAY, "-9/100 HP, unconscious and losing 1 a day, cannot travel"),
        (0, 10 * DAY, "-10/100 HP, dead"),
        (0, 900 * DAY, "-10/100 HP, dead"),
        (1, 23, "1/100 HP, stable, cannot travel"),
        (1, 4 * DAY, "9/100 HP, stable, cannot travel"),
        (8, DAY, "10/100 HP, can travel"),
        (1, 5 * DAY, "11/100 HP, can travel"),
        (1, 49 * DAY, "99/100 HP, can travel"),
        (1, 50 * DAY, "100/100 HP, can travel"),
    ],
)
def test_what_time_does_to_a_wound(hp, hours, state):
    ash = downtime("isadoln", ASH, hp=hp)
    CAMPAIGN.rest(ash, hours)
    assert CAMPAIGN.state(ash) == state


def test_the_history_gives_the_day_of_death():
    assert CAMPAIGN.rest(downtime("isadoln", ASH, hp=-7), 30 * DAY) == "Died untended after 3 days."


def test_part_days_add_up():
    ash = downtime("isadoln", ASH, hp=1)
    CAMPAIGN.rest(ash, 23)
    CAMPAIGN.rest(ash, 1)
    assert ash.condition == {"hp": 3}


@pytest.mark.parametrize(("amount", "healed", "next_day"), [(4, 0, -1), (5, 1, 3)])
def test_healing_stabilises_at_1(amount, healed, next_day):
    ash = downtime("isadoln", ASH, hp=-4)
    CAMPAIGN.heal(ash, amount)
    assert ash.condition == {"hp": healed}
    CAMPAIGN.rest(ash, DAY)
    assert ash.condition == {"hp": next_day}


def test_hours_spent_dying_do_not_count_toward_recovery():
    ash = downtime("isadoln", ASH, hp=0, hours=23)
    CAMPAIGN.heal(ash, 1)
    assert ash.condition == {"hp": 1}


def test_healing_stops_at_full_health():
    ash = downtime("isadoln", ASH, hp=90, hours=5)
    CAMPAIGN.heal(ash, 50)
    assert ash.condition == {}


@pytest.mark.parametrize("change", [CAMPAIGN.heal, CAMPAIGN.rest])
def test_the_dead_neither_heal_nor_bleed(change):
    with pytest.raises(Refusal, match="dead"):
        change(downtime("isadoln", ASH, hp=-10), 48)


@pytest.mark.parametrize(("ended_on", "condition"), [(180, {}), (100, {}), (42, {"hp": 42}), (-50, {"hp": -50})])
def test_only_hit_points_up_to_100_outlast_a_fight(ended_on, condition):
    ash, fought = downtime("isadoln", f"{ASH}\nArmor: 17"), fighter(hit_points=200)
    fought.hp, fought.armor = ended_on, 0
    CAMPAIGN.settle(ash, fought)
    assert (ash.condition, ash.sheet.lists["armor"]) == (condition, ["17"])


def test_settling_another_fight_does_not_raise_the_dead():
    ash = downtime("isadoln", ASH, hp=-12)
    CAMPAIGN.settle(ash, fighter())
    assert ash.condition == {"hp": -12}


@pytest.mark.parametrize(("sheet", "most"), [(ASH, 100), (f"{ASH}\nNPC: yes\nHP: 300", 300)])
def test_wounds_are_carried_into_the_next_fight(sheet, most):
    ash = fighter(sheet)
    CAMPAIGN.enter(ash, {"hp": 1})
    assert (ash.hp, ash.max_hp) == (1, most)


@pytest.mark.parametrize(("hp", "agreed", "reason"), [(0, 100, "unconscious"), (-10, 100, "dead"), (99, 200, "equal")])
def test_who_cannot_start_a_fight(hp, agreed, reason):
    with pytest.raises(Refusal, match=reason):
        CAMPAIGN.enter(fighter(hit_points=agreed), {"hp": hp})
