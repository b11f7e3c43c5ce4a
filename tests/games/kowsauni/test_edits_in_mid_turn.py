import pytest

from tests.games.kowsauni.heroes import charged, duel, hero, lost
from tests.playing import Bout


@pytest.mark.parametrize(("removed", "first"), [("Ash", "Cy"), ("Cy", "Ash")])
def test_removing_a_party_to_a_tie_leaves_no_die_to_roll(removed, first):
    bout = Bout("kowsauni", [hero("Ash", "Speed 5"), hero("Bo", "Speed 1")], [hero("Cy", "Speed 5"), hero("Di")])
    bout.post("Ash: rolled 6", f"GM: remove {removed}")
    assert (bout.waiting.fighter, bout.waiting.kind) == (first, "choice")


def mid_roll():
    ash = hero("Ash", "Mental Power 5, Speed 9", powers="Mind Spike")
    return charged(Bout("kowsauni", ash, [hero("Bo", "Speed 1"), hero("Cy")])).post("Ash: use Mind Spike on Bo")


def test_a_fighter_whose_target_is_removed_pays_nothing_and_chooses_again():
    bout = mid_roll().post("GM: remove Bo")
    assert (bout.waiting.options, bout["Ash"].mp) == (["attack Cy", "use Mind Spike on Cy", "pass"], 9)
    bout.post("Ash: use Mind Spike on Cy, rolled 2")
    assert (lost(bout, "Bo"), lost(bout, "Cy"), bout["Ash"].mp) == (0, 7, 7)


def test_removing_the_user_ends_the_turn():
    bout = mid_roll().join(hero("Di"), 1).post("GM: remove Ash")
    assert (bout.waiting.fighter, lost(bout, "Bo")) == ("Bo", 0)


def test_an_awaited_roll_uses_the_edited_numbers():
    bout = mid_roll().post("GM: set Ash mental power 8, set Ash mp 0", "Ash: rolled 2")
    assert (lost(bout, "Bo"), bout["Ash"].mp) == (10, 0)


def test_undo_brings_back_an_effect_a_use_and_a_fallen_fighter():
    bout = duel("PP 10", "Life 1", specialty="Telekinesis", abilities="Force Skin").post(
        "Ash: activate Force Skin, pass"
    )
    before = bout.json["fighters"]
    bout.post("Birch: pass", "Ash: attack").undo()
    assert (bout.json["fighters"], bout.outcome) == (before, None)
