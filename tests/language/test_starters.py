"""The starters, and the figures that their sources publish or that follow from their rules."""

from collections import Counter
from itertools import product

import pytest

from overseer.engine.walk import walk
from overseer.language import examine, game_from
from overseer.referee.play.admission import SheetText, check
from overseer.testing.scripted import begun
from tests.language.rulebooks import STARTERS
from tests.playing import Bout


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_has_no_fault_and_no_doubt(name):
    report = examine(STARTERS[name])
    assert report.faults == []
    assert report.examples
    assert len(report.game.ready) >= 2


def chances(name, sheets, until, seen, orders=()):
    """The exact chance of each thing `seen` once `until` holds. Each choice is the first that starts with an order."""
    game = game_from(STARTERS[name])
    rules, found = game.rulebook(), Counter()
    sides = [[check(game, rules, SheetText(sheet)).legal() for sheet in side] for side in sheets]

    def play(walker):
        walker.answer = lambda _, options: next(each for each in options if str(each).startswith(tuple(orders)))
        fight = begun(game, rules.rulings, sides)
        while not until(fight) and not fight.outcome:
            game.turn(walker, fight)
        return seen(fight)

    for chance, result in walk(play, 200_000):
        found[result] += chance
    return found


@pytest.mark.stakes
def test_a_plain_attack_in_sparring_averages_six_tenths():
    bout = Bout(STARTERS["guild-sparring"], "Name: Wren\nHP 6\nMagic 0", "Name: Tam\nHP 8\nMagic 0")
    bout.post("Wren: rolled 20", "Tam: rolled 1")
    assert bout.waiting.stakes["attack Tam"] == {"hit": 0.5, "damage": 0.6}


def test_between_equals_in_a_morale_duel():
    equals = [["Name: A\nSkill 0\nForce 0\nBlunt: yes"], ["Name: B\nSkill 0\nForce 0\nBlunt: yes"]]
    rounds = chances(
        "morale-duel",
        equals,
        until=lambda fight: fight.round == 1 and not fight.in_round,
        seen=lambda fight: (60 - sum(fighter.hp for fighter in fight.fighters), bool(fight.outcome)),
    )
    level = rounds[0, False]
    assert level == pytest.approx(0.05)
    assert sum(chance for (_, over), chance in rounds.items() if over) == pytest.approx(0.005)
    assert sum(chance * harm for (harm, _), chance in rounds.items()) / (1 - level) == pytest.approx(6)


def test_each_clash_of_the_last_one_standing_is_even():
    """By symmetry, on a die small enough to go through: swapping the two throws swaps the winner."""
    for mine, theirs in product((1, 50, 100), repeat=2):
        if mine != theirs:
            bout = Bout(STARTERS["last-one-standing"], "Name: Ash", "Name: Birch").post("Ash: rolled 1")
            bout.post(f"Ash: rolled {mine}", f"Birch: rolled {theirs}")
            assert bout.outcome == ("win", 1 if mine > theirs else 2)


def test_a_total_of_28_loses_by_one_to_29():
    warrior = "Name: Fang\nStrength 18\nDexterity 18\nLuck 15\nWeapon Dice 4"
    bout = Bout(STARTERS["party-totals"], warrior, "Name: Orc\nRating 24\nHP 38\nNPC: yes")
    bout.post("Fang: rolled 1 1 5 6", "Orc: rolled 2 2 6")
    assert "+ 15 Adds = 28." in bout.reply
    assert "+ 19 Adds = 29." in bout.reply
    assert (bout["Fang"].hp, bout["Orc"].hp) == (10 - 1 - 1, 38 - 1)  # Each 6 is a point of spite.


@pytest.mark.parametrize(("dice", "alone", "helped"), [(3, 45, 65), (4, 19, 41), (5, 6, 23), (6, 1, 11)])
def test_three_dice_against_more_alone_and_with_a_helper(dice, alone, helped):
    foe, hero, helper = (
        f"Name: Foe\nCliches: Ogre {dice}\nNPC: yes",
        "Name: A\nCliches: Spy 3",
        "Name: B\nCliches: Cook 3",
    )
    for side, percent in (([hero], alone), ([helper, hero], helped)):
        exchange = chances(
            "dice-pool",
            [side, [foe]],
            until=lambda fight: fight.to_act[:1] == ["Foe"] and not fight.in_turn,
            seen=lambda fight: fight["Foe"].has["Ogre"].count,
            orders=["lend Cook", "use Spy"],
        )
        assert round(100 * exchange[dice - 1]) == percent


@pytest.mark.stakes
def test_four_fudge_dice_on_each_side():
    ways = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
    sheet = "Name: {}\nCareful 0\nClever 0\nFlashy 0\nForceful 0\nQuick {}\nSneaky 0"
    bout = Bout(STARTERS["fudge-stress"], sheet.format("Ash", 1), sheet.format("Bo", 0))
    ahead = sum(ways[mine] * ways[theirs] for mine, theirs in product(ways, repeat=2) if mine > theirs) / 81**2
    assert bout.waiting.stakes["attack Carefully at Bo"]["hit home"] == pytest.approx(ahead)


@pytest.mark.parametrize(("training", "percent"), [("untrained", 33.3), ("trained", 55.6), ("master", 70.4)])
@pytest.mark.stakes
def test_a_five_or_a_six_on_one_two_and_three_dice(training, percent):
    bout = Bout(STARTERS["five-or-six"], f"Name: Odo\nHP 6\nTraining: {training}\nWeapon: Spear", "Name: Fen\nHP 6")
    bout.post("Odo: rolled 12", "Fen: rolled 2")
    assert round(100 * bout.waiting.stakes["attack Fen"]["hit"], 1) == percent
