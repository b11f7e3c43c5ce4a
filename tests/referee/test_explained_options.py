"""Each option says what it costs and does, and each power that is not open says why."""

import re

import pytest

from overseer.engine.explanations import explain_entry
from overseer.engine.registry import game_ids
from overseer.service.rulebooks import ready_characters
from overseer.service.rules_page import rules_page
from overseer.shelf import starters
from tests.fighters import ASH, BIRCH, brawler, duel
from tests.playing import Bout, rules, text_of

pytestmark = pytest.mark.stakes

MAGE = brawler("Ash", speed=9, more="Mental Power: 4\nPowers: Mind Spike, Mend, Brace\nAbilities: Second Wind, Flight")
TOY = """game Toy
stat Rank, 0 to 5, about "How senior one is."
health 10
pool Mana, from 3, about "It pays for hexes."
action "hex" a foe, costs 2 Mana, cooldown 2
    damage target by 1 as "ice"
    if 1d4 is 4
        give target Slow for 2 turns
action "command"
    require Rank > 2, or "{me} is too junior."
    heal me by 1
action "pray", about "Ask for help."
    summon Imp
status Slow
    when my turn starts
        set Actions to 0
character Imp: Rank 0
"""


def moves(bout, viewer=""):
    return {move["name"]: move for move in bout.seen_by(viewer)["waiting"][0]["moves"]}


def facts(bout):
    return {option: its for move in moves(bout).values() for option, its in move["options"].items()}


def test_a_rulebooks_own_lines_give_the_cost_and_the_effect():
    bout = Bout(TOY, "Name: Ash\nRank: 1", "Name: Bo\nRank: 1")
    assert facts(bout)["hex Bo"] == [
        "costs 2 Mana",
        "100% to hit",
        "deals 1",
        "marks Bo “Slow for 2 turns” (25% of the time)",
    ]
    assert facts(bout)["pray"] == ["summons Imp"]
    assert moves(bout)["pray"]["about"] == "Ask for help."
    assert moves(bout)["hex"]["about"] == (
        "The target takes 1 ice damage. If 1d4 is 4, the target gets Slow for 2 turns. Once used, it cannot be used in "
        "your next 2 turns. Slow: When their turn starts, they have no action."
    )
    assert "• Mana: It pays for hexes." in bout.reply


def test_a_move_that_the_sheet_rules_out_is_not_listed_and_one_that_may_open_is():
    bout = Bout(TOY, "Name: Ash\nRank: 1", "Name: Bo\nRank: 1").post("GM: set Ash mana 1")
    assert {name: move["barred"] for name, move in moves(bout).items()} == {
        "pray": None,
        "pass": None,
        "hex": "It costs 2 Mana, and Ash has 1.",
    }


def test_powers_that_must_be_saved_for_are_shown_with_why():
    bout = Bout("kowsauni", MAGE, brawler("Bo"))
    assert "• use Mind Spike — not now. Mind Spike costs 2 MP, and Ash has 1." in bout.reply
    assert not {"activate Flight", "special attack", "switch"} & moves(bout).keys()


def test_healing_effects_and_free_actions_have_figures():
    bout = Bout("kowsauni", MAGE, brawler("Bo")).post("GM: set Ash mp 5; set Ash ap 2; set Ash hp 1")
    assert facts(bout)["use Mend on Ash"] == ["costs 3 MP", "heals Ash by 11.0 on average"]
    assert facts(bout)["use Brace on Ash"] == ["costs 2 AP", "gives Ash +8 Defense for 2 rounds"]
    assert facts(bout)["activate Second Wind"] == ["heals Ash by 10.5 on average"]


def test_a_choice_before_the_action_tells_only_what_it_does_itself():
    bout = Bout("kowsauni", brawler("Ash", speed=9, dice=2), brawler("Bo")).post("Ash: rolled 5")
    assert facts(bout) == {"offence": ["gives Ash 5 Offence"], "defence": ["gives Ash 5 Guard"]}
    assert "stops that much physical damage" in bout.reply


def test_a_blow_that_deals_nothing_says_so():
    assert "attack Bo — deals 0" in Bout("kowsauni", brawler("Ash", speed=9), brawler("Bo", more="Defense: 9")).reply


def test_against_a_hidden_fighter_the_rules_speak_and_no_figure_does():
    def against(defense):
        ogre = brawler("Ogre", more=f"Defense: {defense}\nNPC: yes\nHidden: yes")
        return moves(Bout("kowsauni", MAGE, ogre).post("GM: set Ash mp 5"), "Ash")

    assert (seen := against(0)) == against(9)
    assert seen["use Mind Spike"]["options"] == {
        "use Mind Spike on Ogre": ["costs 2 MP", "rolls 1d4 + 4 Mental Power for Mind Spike"]
    }
    assert "Mental Power + 1d4" in seen["use Mind Spike"]["about"]


def test_against_a_hidden_fighter_ones_own_rolls_are_given_whether_or_not_they_could_hit():
    def against(armor):
        ogre = f"Name: Ogre\nNPC: yes\nHidden: yes\nAgility {armor}"
        return facts(Bout("d20", "Name: Ash\nStrength 3\nWeapon: Sword", ogre).post("Ash: rolled 20\nOgre: rolled 1"))

    assert against(0) == against(18)
    assert against(0)["attack Ogre"] == ["rolls 1d20 + 3 Strength for the attack", "rolls 1d8 for Damage"]


@pytest.mark.parametrize(("game", "word"), [("powers", "Mana"), ("fudge-stress", "Fate"), ("five-or-six", "costs")])
def test_what_a_foe_may_choose_to_spend_and_what_is_no_cost_are_not_told_as_such(game, word):
    bout = Bout(game, *(sheet.text for sheet in list(ready_characters(rules(game).game).values())[:2]), dice="own")
    told = [fact for its in facts(bout).values() for fact in its]
    assert told
    assert not [fact for fact in told if word in fact and (word == "costs" or re.search(r"\w loses", fact))]


def test_the_rules_page_has_what_is_needed_to_make_a_character():
    page = " ".join(text_of(rules_page(rules("d20")).document).split())
    for told in (
        "Your full HP is 10 + 3 × your Toughness",
        "Your Defense is 10 + your Agility",
        "Your points for Strength, Agility and Toughness come to 8",
        "Each weapon or protection costs its price",
        "A sheet may list it only if your Strength is at least 3",
        "Your Defense changes by +4 for 1 round",
        "pass: Do nothing",
    ):
        assert told in page


def test_a_hidden_fighters_own_moves_are_the_game_masters_to_see():
    bout = Bout("kowsauni", f"{MAGE}\nNPC: yes\nHidden: yes", brawler("Bo"))
    assert "Mind Spike" not in str(bout.seen_by("Bo")) + bout.reply
    assert "use Mind Spike" in moves(bout, "GM")


def test_a_save_is_not_said_to_bring_on_the_stun_that_it_avoids():
    corps = rules("corps")
    assert "stuns for 2 rounds, a Will save avoids it; the stunned lose their turns" in str(
        explain_entry(corps.game, corps.rulebook.catalogue, "Daze")
    )


def test_the_opening_post_has_rulings_in_words_and_a_key():
    reply = Bout("kowsauni", brawler("Ash"), brawler("Bo"), extra_turn_dice="once").reply
    assert "Extra turn dice: The offence roll joins only the round's first attack." in reply
    assert "• CD: Combat Dice." in reply


def test_a_preview_that_stops_at_a_die_shows_no_score_sheet_from_before():
    bout = Bout("isadoln", ASH, BIRCH, dice="own").post("GM: damage Birch 5\nBirch: avoid", dry_run=True)
    assert "100/100" not in bout.reply.replace("95/100", "")
    assert "100/100" in duel().post("Ash: pass", dry_run=True).reply


@pytest.mark.parametrize("game", [*game_ids()[:3], *starters()])
def test_every_order_of_every_game_is_explained_on_its_rules_page(game):
    page, played = text_of(rules_page(rules(game)).document), rules(game).game
    assert ready_characters(played)
    for verb in (verb for verb in played.verbs if not verb.thing):
        assert played._explanations[verb.word].does
        assert played._explanations[verb.word].does in " ".join(page.split())


SWEEP = """game Sweep
stat Hide, 0 to 9
health 10
pool Mana, from 3
stat Spells, a list of spells
kind spell
action "cast" a spell, costs 2 Mana
    for each foe
        if 1d4 > foe's Hide
            damage foe by 2
    if 1d2 is 1
        damage me by 10
action "hurl" a spell at a foe
    damage target by 3 - target's Hide
spell Gale
"""


def test_a_power_says_whom_it_hurts_what_it_costs_one_who_falls_and_when_its_blow_does_nothing():
    bout = Bout(
        SWEEP, ["Name: Ash\nHide 0\nSpells: Gale", "Name: Di\nHide 0"], ["Name: Bo\nHide 1", "Name: Cy\nHide 3"]
    )
    told = {option: its for option, its in facts(bout).items() if "Gale" in option}
    assert told["cast Gale"] == [
        "costs 2 Mana",
        "reaches Ash, Bo and Cy",
        "Ash (50% to be hurt, 50% to be knocked out, takes 5.0 on average)",
        "Bo (75% to be hurt, takes 1.5 on average)",
        "Cy (25% to be hurt, takes 0.5 on average)",
    ]
    assert [its[-1] for option, its in told.items() if option.endswith("Cy")] == ["deals 0"]


def test_a_switch_says_what_comes_into_use_and_what_is_put_away():
    sable = ready_characters(rules("kowsauni").game)["sable"].text
    bout = Bout("kowsauni", sable, brawler("Bo", speed=9)).post("Bo: pass")
    told = facts(bout.post("Sable: rolled 3, offence"))
    assert told["switch Riot Shield"][:3] == ["costs 1 AP", "starts using Riot Shield", "puts away Flame Sword"]
    assert told["switch Flame Sword"] == ["costs 1 AP", "puts away Flame Sword", "lowers Sable's PP by 2"]
    assert "While it is in use: +2 Physical Power" in moves(bout)["switch Flame Sword"]["about"]
    assert "switch Backpack" not in moves(bout)


def test_a_spell_on_a_whole_side_is_offered_once_though_it_may_be_aimed_at_any_of_them():
    maelis, bob, odo = (ready_characters(rules("corps").game)[name].text for name in ("maelis", "bob", "odo"))
    bout = Bout("corps", maelis, [bob, odo]).post("Maelis: rolled 12 12\nBob: rolled 1 1\nOdo: rolled 1 2")
    assert (bout.reply.count("cast Hailstorm at"), bout.reply.count("cast Lightning at")) == (1, 2)
    assert facts(bout)["cast Hailstorm at Odo"] == facts(bout)["cast Hailstorm at Bob the Knight"]


def against_two(more):
    foes = ["Name: Bo\nRank: 1", "Name: Cy\nRank: 5"]
    return Bout(f"{TOY}{more}", "Name: Ash\nRank: 1", foes)


@pytest.mark.parametrize("aimed", ['if 1d6 > target\'s Rank\n        succeed "Down."', "set Rival to target"])
def test_a_move_that_reaches_several_is_offered_at_each_if_the_target_matters(aimed):
    trip = f'note Rival, from nobody\naction "trip" a foe, chance "trip"\n    damage each foe by 1\n    {aimed}\n'
    reply = against_two(trip + '    if Rank is 0\n        succeed "Down."').reply
    assert ("trip Bo" in reply, "trip Cy" in reply, "17% to trip" in reply) == (True, True, "1d6" in aimed)


@pytest.mark.parametrize(
    ("does", "told"),
    [
        ("for each foe\n        foe is beaten", "Cy (100% to be knocked out)"),
        ("heal target by 3\n    damage me by 3\n    heal me by 3", "heals Bo by 3"),
    ],
)
def test_a_fall_is_told_with_no_damage_and_healing_is_never_told_as_harm(does, told):
    found = facts(against_two(f'action "rite" a foe\n    {does}').post("GM: damage Bo 5"))["rite Bo"]
    assert told in found
    assert not [fact for fact in found if "-3" in fact or "heals nothing" in fact]


def test_the_chance_of_a_side_effect_counts_the_times_that_the_fight_ends():
    doom = (
        'action "doom" a foe\n    if 1d2 is 1\n        target dies\n    otherwise\n        take 1 from target\'s Rank'
    )
    told = facts(Bout(TOY + doom, "Name: Ash\nRank: 1", "Name: Bo\nRank: 1"))["doom Bo"]
    assert "lowers Bo's Rank by 1 (50% of the time)" in told


def test_harm_is_told_where_it_is_done_freely_or_to_a_friend():
    more = 'action "spit" a foe, free\n    damage target by 2\naction "slap" an ally\n    damage target by 3'
    told = facts(Bout(TOY + more, ["Name: Ash\nRank: 1", "Name: Di\nRank: 1"], "Name: Bo\nRank: 1"))
    assert (told["spit Bo"], told["slap Di"][-1]) == (["Bo (takes 2)"], "Di (takes 3)")


def test_healing_that_would_be_wasted_says_so():
    bout = Bout(TOY, "Name: Ash\nRank: 3", "Name: Bo\nRank: 1")
    assert facts(bout)["command"] == ["heals nothing at full HP"]
    assert facts(bout.post("GM: damage Ash 2"))["command"] == ["heals Ash by 1"]


def test_an_amount_of_a_pool_is_told_as_a_cost():
    assert "blast AMOUNT at FIGHTER: Costs the amount in Mana." in text_of(rules_page(rules("powers")).document)


def test_a_requirement_is_told_without_its_refusal():
    assert moves(Bout(TOY, "Name: Ash\nRank: 3", "Name: Bo\nRank: 1"))["command"]["about"] == (
        "It can be done only if your Rank is above 2. You regain 1 HP."
    )


def test_the_rules_page_tells_a_named_rule_only_if_the_page_names_it():
    more = 'rule Inner = Rank\nrule Outer = Inner + 1\naction "poke" a foe\n    damage target by Outer\n'
    more += 'rule Aside = Rank\nbeaten when Aside > 9, about "Nobody is."'
    page = text_of(rules_page(rules(TOY + more)).document)
    assert [told in page for told in ("Outer is your Inner + 1", "Inner is your Rank", "Aside")] == [True, True, False]


def test_a_move_that_can_hurt_only_its_user_is_not_said_to_miss():
    dare = 'action "dare" a foe\n    if 1d4 > 1\n        give target Slow\n    otherwise\n        damage me by 4'
    assert facts(against_two(dare))["dare Bo"] == ["takes 1.0 on average", "marks Bo “Slow” (75% of the time)"]


THORNS = """kind trait
stat Traits, a list of traits
trait Thorns
    after I take damage as "ice"
        damage attacker by 2
trait Warding
    before an ally takes damage
        set harm to 0
action "slap" a foe
    damage target by 1
"""


def test_an_entry_that_a_move_would_set_off_is_named_unless_its_holder_is_hidden():
    told = facts(Bout(TOY + THORNS, "Name: Ash\nRank: 1", "Name: Bo\nRank: 1\nTraits: Thorns"))
    assert ("sets off Bo's Thorns" in told["hex Bo"], "sets off Bo's Thorns" in told["slap Bo"]) == (True, False)
    for hidden, is_named in (("no", True), ("yes", False)):
        foes = ["Name: Bo\nRank: 1", f"Name: Cy\nRank: 1\nHidden: {hidden}\nTraits: Warding"]
        assert ("Warding" in str(facts(Bout(TOY + THORNS, "Name: Ash\nRank: 1", foes)))) is is_named


def test_a_move_that_is_chosen_before_a_turn_that_will_be_lost_says_so():
    cats = "Name: Ash\nRank: warrior", "Name: Bo\nRank: warrior"
    bout = Bout("ranked-moves", *cats).post("Bo: use Head Butt on Ash").post("Bo: rolled 6")
    assert "is not played, since Ash cannot act this turn" in facts(bout)["use Swipe on Bo"]
