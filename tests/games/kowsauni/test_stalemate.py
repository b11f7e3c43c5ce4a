from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from overseer.games.kowsauni import GAME
from tests.games.kowsauni.heroes import duel, lost
from tests.playing import checked


def stuck(ash="", birch="DEF 20", **lists):
    """Whether Ash, whom Birch cannot hurt, cannot hurt Birch either."""
    return "Stalemate" in duel(f"DEF 20, {ash}", birch, **lists).warnings


def test_mirror_builds_one_point_either_side_of_a_stalemate():
    assert "Stalemate" in duel("PP 5, DEF 11, CD 4", "PP 5, DEF 11, CD 4").warnings
    bout = duel("PP 5, DEF 10, CD 4", "PP 5, DEF 10, CD 4")
    assert not bout.warnings
    assert lost(bout.post("Ash: rolled 12, offence, attack")) == 2


def test_a_freak_roll_is_still_a_way_to_win():
    assert [stuck("CD 20", f"DEF {defense}") for defense in (27, 28)] == [False, True]


@pytest.mark.parametrize(
    ("ash", "lists"),
    [
        ("PP 0", {"abilities": "Special Attack"}),
        ("PP 12", {"powers": "Haymaker"}),
        ("Mental Power 3", {"powers": "Shriek"}),
        ("PP 18", {"abilities": "Transformation"}),
        ("PP 17", {"powers": "Rally"}),
        ("PP 18", {"powers": "Acid Flask"}),
        ("PP 20", {"abilities": "Venomous"}),
        ("PP 20", {"powers": "Switch", "items": "Backpack", "packed": "Knife"}),
    ],
)
def test_what_could_be_saved_for_or_brought_out_counts(ash, lists):
    assert stuck(ash)
    assert not stuck(ash, **lists)


@pytest.mark.parametrize(
    ("ash", "lists"),
    [
        ("Mental Power 2", {"powers": "Shriek"}),
        ("PP 11", {"powers": "Haymaker"}),
        ("PP 20", {"items": "Backpack", "packed": "Knife"}),
        ("PP 0", {"abilities": "Special Attack 2 (Fire)", "theirs": {"abilities": "Fireproof"}}),
    ],
)
def test_what_can_never_work_does_not(ash, lists):
    assert stuck(ash, **lists)


def test_a_defense_that_will_wear_off_is_no_stalemate():
    assert not duel("PP 5, DEF 20").post("GM: effect Birch defense +20 for 2 rounds").warnings


@pytest.mark.parametrize(
    ("lists", "warned"), [({}, True), ({"powers": "Venom Dart"}, False), ({"abilities": "Flight"}, False)]
)
def test_fighters_out_of_each_others_reach(lists, warned):
    bout = duel("PP 5, CD 1", "PP 5", **lists).post("GM: set Ash out_of_reach yes, set Birch out_of_reach yes")
    assert ("Stalemate" in bout.warnings) == warned


@pytest.mark.slow
def test_how_many_pairings_of_builds_are_stalemates():
    """Of every way to put all 30 points into Physical Power, Defense, Combat Dice and Life."""
    builds = [(pp, df, cd) for pp in range(30) for df in range(30 - pp) for cd in range(min(21, 30 - pp - df))]
    blank = checked("kowsauni", "Life 1").character.fighter

    def can_hurt(pp, cd, defense):
        attacker = replace(blank, name="Ash", side=1, physical_power=pp, combat_dice=cd)
        target = replace(blank, name="Birch", side=2, defense=defense)
        return GAME.can_hurt(GAME.fight(rulings=GAME.default_rulings, fighters=[attacker, target]), attacker, target)

    beaten = {}  # The most Defense that each can get past, which more Physical Power never lowers.
    for pp, cd in sorted({(pp, cd) for pp, _, cd in builds}):
        beaten[pp, cd] = beaten.get((pp - 1, cd), -1)
        while beaten[pp, cd] < 29 and can_hurt(pp, cd, beaten[pp, cd] + 1):
            beaten[pp, cd] += 1

    kinds = Counter((beaten[pp, cd], df) for pp, df, cd in builds)
    sides_hurt = Counter()
    for ((beats, defense), ours), ((they_beat, their_defense), theirs) in product(kinds.items(), repeat=2):
        sides_hurt[(beats >= their_defense) + (they_beat >= defense)] += ours * theirs / len(builds) ** 2
    dead_mirrors = sum(count for (beats, defense), count in kinds.items() if beats < defense) / len(builds)
    assert len(builds) == 4795
    assert [round(100 * share, 1) for share in (sides_hurt[0], sides_hurt[1], dead_mirrors)] == [9.5, 20.5, 24.7]
