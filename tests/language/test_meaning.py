"""Lines that could be taken in two ways, and what becomes of a fight when something happens in the middle of them."""

import pytest

from overseer.language import cache, examine
from overseer.language.tree import parts
from tests.language.test_playing import HEAD, HIT, bout, up
from tests.playing import Bout, checked

WET_AND_COLD = "status Wet\nstatus Cold\nstat Undead, Demon, yes or no\n"


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("target has Wet or Cold", True),
        ("target is Cold and Wet", False),
        ("target is a foe and target is not an ally", True),
        ("I am a foe", False),
        ("target is Undead or Demon", True),
        ("target's Might is 1 or 2 or 3", True),
        ("target's Might is 1 or 2 or I have Cold", False),
    ],
)
def test_or_and_and_ask_the_same_of_each_thing_named(test, holds):
    hit = f'action "hit" a foe\n    give me Wet\n    give target Cold\n    if {test}\n        I win\n'
    assert bool(bout(WET_AND_COLD + hit, "Ash", "Bo\nDemon: yes\nMight 3").post("Ash: hit Bo").outcome) == holds


def test_an_entry_that_nobody_is_said_to_have_is_refused():
    assert (
        "Say who has it" in examine(f"{HEAD}{WET_AND_COLD}{HIT}    if target has no Wet or Cold\n        stop").refusal
    )


def test_a_die_that_is_asked_about_twice_is_thrown_once():
    hit = 'action "hit" a foe\n    if 1d6 is 1 or 6\n        I win\n'
    assert bout(hit).post("Ash: hit Bo, rolled 6").outcome == ("win", 1)


def test_the_checked_rulebook_grows_no_faster_than_its_text():
    value = "Might"
    for _ in range(6):
        value = f"(1 if {value} is 1 or 2 or 3 or 4 otherwise 0)"
    text = f'{HEAD}action "hit" a foe\n    damage target by {value}\n'
    assert examine(text).game
    assert len(list(parts(cache.recall(text)))) < len(text)


def test_a_sheets_numbers_may_be_declared_in_any_order():
    rulebook = "game G\nhealth 10 + Grit\npool Grit, up to Nerve\npool Nerve, up to Wit\nstat Wit, usually Age + 1\n"
    assert checked(rulebook + "stat Age, usually 4", "").character.fighter.hp == 15
    assert "rests on itself" in examine(rulebook + "stat Age, usually Grit").refusal


def test_what_is_on_the_sheet_outlasts_being_given_for_a_time():
    wings = 'kind gift\nstat Gifts, a list of gifts\ngift Wings\n    adds 2 to Might\naction "soar"\n'
    wings += '    give me Wings for 1 round\naction "hit" a foe\n    damage target by Might\n'
    fight = bout(wings, "Ash\nGifts: Wings", "Bo").post("Ash: soar", "Bo: soar", "Ash: hit Bo", "Bo: hit Ash")
    assert (fight["Ash"].hp, fight["Bo"].hp) == (10, 8)


@pytest.mark.parametrize("order", ["by 1d6, then by seat", "at random"])
def test_sealed_actions_outlast_the_removal_of_someone_who_owes_a_roll(order):
    fight = bout(f"{HIT}order in secret, {order}", "Ash", "Bo", "Cy")
    fight.post("Ash: pass").post("Bo: hit Cy").post("Cy: hit Bo").post("GM: remove Ash")
    while fight.waiting.kind == "roll":
        fight.post(f"{up(fight)}: rolled 1")
    assert (fight["Bo"].hp, fight["Cy"].hp) == (7, 7)


def test_one_choosers_stop_does_not_cost_the_next_their_choice():
    blast = 'action "blast"\n  each foe chooses\n    "duck"\n      stop\n    "stand"\n      damage foe by 1\n  I win\n'
    fight = bout(blast, "Ash", "Bo", "Cy").post("Ash: blast", "Bo: duck", "Cy: stand")
    assert (fight["Cy"].hp, fight.outcome) == (9, None)


def test_the_first_to_win_wins_unless_all_act_at_once():
    for order, outcome in (("by Might, then by seat", ("win", 2)), ("all at once", ("draw", None))):
        fight = bout(f'action "grab"\n    I win\norder in secret, {order}', "Ash", "Bo\nMight 1")
        assert fight.post("Ash: grab").post("Bo: grab").outcome == outcome


def test_damage_once_a_round_is_nobodys_blow():
    rules = HIT + "once a round\n    damage each fighter by 1\nbefore I deal damage\n    add 3 to harm\n"
    fight = bout(rules).post("Ash: pass", "Bo: pass")
    assert (fight["Ash"].hp, fight["Bo"].hp) == (9, 9)


def test_healing_brings_back_one_who_was_beaten():
    rules = 'action "trip" a foe\n    target is beaten\naction "lift" a fallen ally\n    heal target by 1\n'
    fight = Bout(HEAD + rules, "Name: Ash", ["Name: Bo", "Name: Cy"]).post("Ash: trip Bo", "Cy: lift Bo")
    assert fight["Bo"].status == "standing"


def test_the_fallen_can_be_finished_where_they_can_die():
    rules = 'dead when Health <= -5\naction "hit" a standing or fallen foe\n    damage target by 10\n'
    fight = Bout(HEAD + rules, "Name: Ash", ["Name: Bo", "Name: Cy"]).post("Ash: hit Bo", "Cy: pass", "Ash: hit Bo")
    assert fight["Bo"].status == "dead"


def test_armor_with_thorns_still_lessens_the_thorns_of_another():
    fight = bout(HIT + "before I take damage\n    take 1 from harm\n    damage attacker by 2\n").post("Ash: hit Bo")
    assert (fight["Ash"].hp, fight["Bo"].hp) == (9, 8)


def test_an_attacker_who_is_felled_first_deals_no_damage():
    hit = 'action "hit" a foe\n  target chooses\n    "counter"\n      damage me by 10\n    "take it"\n'
    assert bout(hit + "  damage target by 10\n").post("Ash: hit Bo", "Bo: counter").outcome == ("win", 2)


def test_a_cost_for_each_target_limits_the_targets():
    sweep = 'action "sweep" up to 3 foes, costs 2 * targets Mana\n    damage target by 1\n'
    fight = bout(sweep, "Ash", "Bo", "Cy")
    assert fight.refusal("Ash: sweep Bo and Cy")
    assert fight.post("Ash: sweep Bo")["Ash"].mana == 1


def test_a_cost_below_0_is_0():
    assert bout(HIT + 'action "rest", costs Might - 2 Mana').post("GM: set Ash mana 0", "Ash: rest")["Ash"].mana == 0


def test_setting_a_stat_ends_a_change_to_it():
    rules = "action \"hex\" a foe\n    change target's Might by 2 for 1 round\n    set target's Might to 0\n"
    assert bout(rules).post("Ash: hex Bo", "Bo: pass")["Bo"].might == 0


def test_whoever_is_brought_back_to_a_full_side_goes_to_the_bench():
    rules = (
        'bench all but 1\naction "hit" a foe\n  damage target by 10\naction "lift" a fallen ally\n  heal target by 1\n'
    )
    fight = Bout(HEAD + rules, "Name: Ash", ["Name: Bo", "Name: Cy"]).post("Ash: hit Bo", "Ash: pass", "Cy: lift Bo")
    assert fight.waiting.options == ["hit Cy", "pass"]


def test_the_usual_dice_of_an_empty_hand_are_thrown_by_its_owner():
    rules = "kind weapon\n    Damage: d4\nweapon Axe\nstat Weapon, a weapon\n"
    fight = bout(rules + 'action "hit" a foe\n    damage target by Weapon\'s Damage').post("Ash: pass", "Bo: hit Ash")
    assert (up(fight), fight.waiting.dice) == ("Bo", "1d4")


def test_the_dead_are_among_the_fallen_but_no_order_is_aimed_at_them():
    rules = 'action "slay" a foe\n    target dies\naction "lift" a fallen ally\n'
    rules += 'action "mourn"\n    require any(each fallen ally where ally is dead)\n'
    fight = Bout(HEAD + rules, "Name: Ash", ["Name: Bo", "Name: Cy"]).post("Ash: slay Bo")
    assert (fight["Bo"].status, fight.waiting.options) == ("dead", ["slay Ash", "mourn", "pass"])


def test_an_entry_has_an_amount_only_if_its_action_does():
    spells = 'kind spell\naction "cast" any spell{}\nspell Zap\n{}    damage target by amount\n'
    assert bout(spells.format(" an amount of Mana", "")).post("Ash: cast Zap 2 on Bo")["Bo"].hp == 8
    assert bout(spells.format("", "    let amount = 3\n")).post("Ash: cast Zap on Bo")["Bo"].hp == 7


def test_another_is_read_as_an_other_in_a_rule_and_left_alone_in_a_sentence():
    hail = 'action "hail" another ally\n    say "{me} hails another: {target}."\n'
    fight = Bout(HEAD + hail, ["Name: Ash", "Name: Cy"], "Name: Bo")
    assert fight.waiting.options == ["hail Cy", "pass"]
    assert "Ash hails another: Cy." in fight.post("Ash: hail Cy").reply
