from tests.games.kowsauni.heroes import duel, hero, lost
from tests.playing import Bout


def test_a_guard_is_one_pool_for_every_attacker():
    foes = [hero("Bo", "PP 4, Speed 3"), hero("Cy", "PP 5, Speed 2"), hero("Di", "PP 3, Speed 1")]
    bout = Bout("kowsauni", hero("Ash", "CD 4, Speed 9"), foes).post("Ash: rolled 7, defence, pass")
    assert [bout.post(f"{foe}: attack")["Ash"].hp for foe in ("Bo", "Cy", "Di")] == [100, 98, 95]


def test_a_guard_lasts_until_its_owners_next_turn():
    bout = duel("PP 10", "CD 4").post("Ash: attack", "Birch: rolled 7, defence, pass")
    assert lost(bout) == 10
    assert lost(bout.post("Ash: attack")) == 10 + 3


def test_what_is_left_of_a_guard_is_lost():
    bout = duel("CD 4").post("Ash: rolled 7, defence, pass", "Birch: pass", "Ash: rolled 2, defence")
    assert bout["Ash"].guard == 2


def test_an_extra_turn_does_not_refill_it():
    bout = duel("CD 4, Speed 10", "PP 4, Speed 3").post("Ash: rolled 7, defence, pass", "Birch: attack")
    assert (bout.waiting.fighter, bout.waiting.kind, bout["Ash"].guard) == ("Ash", "choice", 3)


def test_a_harmless_blow_does_not_refill_it():
    bout = duel("PP 1, Speed 20", "DEF 9, Speed 1").post("GM: set Birch guard 7", "Ash: attack")
    assert bout["Birch"].guard == 7


def test_a_skipped_turn_does_not_prolong_it():
    bout = duel("CD 4").post("Ash: rolled 7, defence, pass", "GM: skip Ash", "Birch: pass")
    assert (bout.round, bout.waiting.fighter, bout["Ash"].guard, bout["Ash"].ap) == (2, "Birch", 0, 2)


def test_the_ruling_that_everyone_declares_as_the_round_opens():
    bout = duel("PP 4, CD 4", "CD 4", rulings={"guard": "round"})
    bout.post("Ash: rolled 1, offence", "Birch: rolled 7, defence", "Ash: attack")
    assert (lost(bout), bout["Birch"].guard, bout["Birch"].ap) == (0, 2, 1)
    bout.post("Birch: defence, pass")
    assert (bout.round, bout["Birch"].guard, bout["Birch"].ap, bout["Ash"].offence) == (2, 0, 1, 0)
