import pytest

from tests.games.kowsauni.heroes import duel, hero
from tests.playing import Bout


def tied(**rulings):
    return duel("Speed 5", "Speed 5", rulings=rulings)


def test_a_tied_d10_is_rolled_again():
    bout = tied().post("Ash: rolled 6", "Birch: rolled 6", "Ash: rolled 2", "Birch: rolled 9")
    assert (bout.waiting.fighter, bout.waiting.kind) == ("Birch", "choice")


@pytest.mark.parametrize(("ruling", "asked"), [("once", ("Birch", "choice")), ("each-round", ("Ash", "roll"))])
def test_the_ruling_on_how_often_a_tie_is_rolled(ruling, asked):
    bout = tied(speed_ties=ruling).post("Ash: rolled 2", "Birch: rolled 9, pass", "Ash: pass")
    assert (bout.waiting.fighter, bout.waiting.kind) == asked


def test_only_those_still_tied_roll_again():
    bout = Bout("kowsauni", hero("Ash"), [hero("Bo"), hero("Cy")])
    bout.post("Ash: rolled 9", "Bo: rolled 4", "Cy: rolled 4", "Bo: rolled 1", "Cy: rolled 10")
    assert "Order of turns: Ash, Cy, Bo." in bout.reply


def test_a_tie_that_outlasts_ten_more_throws_goes_to_the_order_listed():
    bout = tied().post(*["Ash: rolled 6", "Birch: rolled 6"] * 10)
    assert bout.waiting.kind == "roll"
    assert "Order of turns: Ash, Birch." in bout.post("Ash: rolled 6", "Birch: rolled 6").reply


def test_more_fighters_than_the_die_has_faces():
    bout = Bout("kowsauni", hero("Ash"), [hero("Rat")] * 10)
    bout.post("Ash: rolled 10", *(f"Rat {face}: rolled {face}" for face in range(1, 11)))
    assert "Order of turns: Rat 10, Ash, Rat 9, Rat 8" in bout.post("Ash: rolled 1", "Rat 10: rolled 2").reply


def test_an_extra_turn_ties_with_speed_zero():
    bout = duel("Speed 10").post("Ash: rolled 9", "Birch: rolled 2", "Ash: pass", "Ash: pass")
    assert (bout.waiting.fighter, bout["Ash"].ap, bout["Birch"].ap) == ("Birch", 1, 1)


def test_a_newcomer_reopens_the_tie():
    bout = tied().post("Ash: rolled 9", "Birch: rolled 2").join(hero("Cy", "Speed 5"), 2)
    bout.post("Ash: pass", "Birch: pass", "Ash: rolled 1", "Birch: rolled 2", "Cy: rolled 3")
    assert "Order of turns: Cy, Birch, Ash." in bout.reply
