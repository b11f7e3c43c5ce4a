from tests.games.corps.sheets import begun, dummies, sheet
from tests.playing import Bout


def test_initiative_adds_quickness_and_intuition():
    bout = Bout("corps", sheet("Ann"), sheet("Tom", quickness=12, intuition=14))
    assert bout.post("Ann: rolled 12", "Tom: rolled 10").waiting.fighter == "Tom"


def test_a_tie_goes_to_the_higher_quickness_and_then_to_the_order_listed():
    bout = Bout("corps", dummies("Ann", "Bea"), sheet("Tom", quickness=11))
    assert "Order of turns: Tom, Ann, Bea." in bout.post("Ann: rolled 9", "Bea: rolled 9", "Tom: rolled 9").reply


def test_it_is_rolled_once_and_each_fighter_has_one_action_a_round():
    bout = begun(*dummies("Ann", "Tom")).post("Ann: pass", "Tom: pass")
    assert (bout.round, bout.waiting.fighter, bout.waiting.kind) == (2, "Ann", "choice")


def test_a_fighter_who_joins_rolls_when_the_round_ends():
    bout = begun(*dummies("Ann", "Tom")).join(sheet("Zed"), 2).post("Ann: pass", "Tom: pass")
    assert (bout.round, bout.waiting.fighter, bout.waiting.kind) == (1, "Zed", "roll")
    assert "Order of turns: Ann, Zed, Tom." in bout.post("Zed: rolled 22").reply


def test_the_order_is_told_though_the_last_to_roll_is_removed():
    bout = Bout("corps", sheet("Ann"), dummies("Tom", "Zed")).post("Ann: rolled 9", "Tom: rolled 12")
    assert "Order of turns: Tom, Ann." in bout.post("GM: remove Zed").reply
