from itertools import product

import pytest

from overseer.referee.show.harm import at_stake
from tests.fighters import ASH, BIRCH, duel
from tests.playing import Bout

pytestmark = pytest.mark.stakes


def test_an_attacks_stakes_match_brute_force():
    stakes = duel().post("GM: set Birch hp 12").waiting.stakes["attack Birch with luck"]
    throws = list(product(range(1, 21), range(1, 7), range(1, 31)))
    hits = [blow for d20, d6, d30 in throws if abs((blow := d20 + 9 + d6 + 5) - (d30 + 6)) > 10]
    assert stakes == pytest.approx(
        {
            "hit": len(hits) / len(throws),
            "knock out": sum(blow >= 12 for blow in hits) / len(throws),
            "kill": sum(blow >= 22 for blow in hits) / len(throws),
            "damage": sum(hits) / len(throws),
        }
    )


def test_the_reply_shows_what_a_reaction_risks():
    bout = duel().post("GM: set Birch hp 12", "Ash: attack, rolled 20")
    assert "dodge — 60% to dodge, 40% to die" in bout.reply
    assert "take it — 100% to die, takes 29" in bout.reply


def test_stakes_ignore_private_orders_and_the_fights_own_dice():
    plain = duel().waiting.stakes
    assert duel(dice="own").post("Birch: always take it, always let go").waiting.stakes == plain


def test_a_chance_of_nothing_is_still_shown():
    bout = Bout("isadoln", ASH, f"{BIRCH}\nNPC: yes\nLevel: 30").post("Birch: fight")
    assert bout.waiting.stakes["escape"] == {"escape": 0}


def test_stakes_are_left_out_past_the_limit_on_branches():
    bout = Bout("isadoln", ASH, [BIRCH] * 20).post(*(f"Birch {number}: fight" for number in range(1, 21)))
    assert "attack Birch 1" in bout.waiting.stakes
    assert "attack Birch 20" in bout.waiting.options
    assert "attack Birch 20" not in bout.waiting.stakes


def test_a_mean_that_happens_to_be_whole_is_not_told_as_certain():
    assert told({"damage": 7.0, "damage_taken": 3}) == ["deals 7.0 on average", "takes 3"]


def test_a_knock_out_is_not_told_as_if_it_were_apart_from_a_death():
    assert told({"knock out": 0.5, "kill": 0.2}) == ["50% to knock out or kill", "20% to kill"]
    assert told({"knock out": 0.2, "kill": 0.2}) == ["20% to kill"]


def told(stakes):
    return [fact.words for fact in at_stake(stakes)]
