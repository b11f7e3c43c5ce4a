"""The three outcomes of a post that is not tidy: played, suggested, or story."""

import pytest

from tests.fighters import ASH, BIRCH, CEDAR, brawler, duel
from tests.playing import Bout, text_of

PROSE = "Ash swings his sword at Birch's head, roaring about the bridge."


def melee(**options):
    """Ash against Birch and Cedar, with Ash to act."""
    return Bout("isadoln", ASH, [BIRCH, CEDAR], **options).post("Birch: fight", "Cedar: fight")


def heroes():
    """Vex, who has powers and the points for them, is asked for a stance."""
    vex = brawler("Vex", speed=9, dice=5, more="Powers: Heavy Blow, Acid Flask\nAbilities: Transformation")
    return Bout("kowsauni", vex, [brawler("Ox", speed=2), brawler("Old Tom")]).post("GM: set Vex ap 4", "Vex: rolled 7")


def outcome(bout, text, speaker):
    """The orders that were played, and the one that is suggested."""
    bout.post(text, posted_as=speaker)
    played = [line.removeprefix(f"» {speaker}: ") for line in bout.reply.splitlines() if line.startswith("»")]
    return "".join(played) or None, bout.result.data["suggested"]


@pytest.mark.parametrize(
    ("post", "orders"),
    [
        ("He grins, and the planks creak under his boots.\n\n[b]Ash attacks Cedar[/b]", "attack Cedar"),
        ("Action: Attack\nTarget: Cedar\nUsing luck?: Yes\nHP: 100", "attack Cedar with luck"),
        ("Steel rings. ((OOC: swinging at Cedar, no luck))", "attack Cedar"),
        ("[spoiler=Moves]Cedar is my target. Lucky attack.[/spoiler]", "attack Cedar with luck"),
        ("Sorry for the delay, work has been dreadful all week. Attacking Ceder!", "attack Cedar"),
        ("Sword vs. Cedar: 1d20 + 9 ⇒ (14) + 9 = 23", "attack Cedar, rolled 14+9"),
        ("~~attack Birch~~ attack Ced (if she is down, Birch instead)", "attack Cedar"),
        ("Ash: attack Cedar\nI'm using my luck roll on this one.", "attack Cedar with luck"),
        ("Ash: attack Cedar\nwith luck", "attack Cedar with luck"),
        ("Ash: attack Cedar\nHe never had much luck with bridges, or with running away.", "attack Cedar"),
        ("Sorry about last round, here is my move:\nAsh: attack Cedar", "attack Cedar"),
        ("[s]oops\nAsh: attack Cedar\nShe shouts: attack Birch, boys\nNever mind the rain.", "attack Cedar"),
        ("Ash: attack Cedar\nI need 15 on a d20. He rolled 2 times in the mud.", "attack Cedar"),
        ("Ash: attack Cedar\nLuck: -\nLuck [ ]\n☐ Luck", "attack Cedar"),
        ("Attacking Cedar. Next round I'll escape.", "attack Cedar"),
    ],
)
def test_a_move_that_is_set_apart_is_played(post, orders):
    assert outcome(melee(), post, "Ash") == (orders, None)


@pytest.mark.parametrize(
    ("post", "orders"),
    [
        ("Combat Dice: Defense\nActivating: nothing\nAction: Heavy Blow\nTarget: Ox", "defence, use Heavy Blow on Ox"),
        ("Acid flask on Tom (3 AP), dice to offense", "offence, use Acid Flask on Old Tom"),
        ("**Offence / Transformation ON / attack Ox**", "offence, activate Transformation, attack Ox"),
        ('Offense. Vex attacks Ox with "Heavy Blow"', "offence, use Heavy Blow on Ox"),
    ],
)
def test_a_power_needs_no_verb(post, orders):
    assert outcome(heroes(), post, "Vex") == (orders, None)


@pytest.mark.parametrize(
    ("post", "suggested"),
    [
        (PROSE, "attack Birch"),
        ("He grins, and then he attacks Birch.", "attack Birch"),
        ("He grins.\n**Attack Birch**\n**Attack Cedar**", "attack Cedar"),
        ("Ash: attack Birch\nOops, I meant Cedar", "attack Cedar"),
        ("Attack Birch\n*Cedar", "attack Cedar"),
        ("Attack Birch\nLuck: used", "attack Birch with luck"),
        ("Flee, Birch!", "escape"),
        ("Is this legal?\nattack Birch", "attack Birch"),
        ("Attack Birch if she is still standing", "attack Birch"),
        ("**Attack Birch**\n\nEDIT: hang on, checking something with the GM", "attack Birch"),
        (
            "He calls on his luck, as he did that bitter winter at the ford, and grins wide.\nAsh: attack Birch",
            "attack Birch with luck",
        ),
        ("Attacking Birch, and I'll always dodge", "attack Birch, always dodge"),
    ],
)
def test_a_move_that_is_told_or_in_doubt_is_only_suggested(post, suggested):
    bout = melee()
    before = bout.json["fighters"], bout.json["waiting"]
    assert outcome(bout, post, "Ash") == (None, suggested)
    assert (bout.json["fighters"], bout.json["waiting"]) == before
    assert f"Ash seems to mean “{suggested}”" in bout.reply
    assert bout.post(suggested, posted_as="Ash").waiting.dice == "1d20"


@pytest.mark.parametrize(
    "post",
    [
        "Next round I'm going to attack Birch.",
        "Can I attack Birch from here?",
        "Last round: attacked Birch",
        '"Attack Birch!" he hears someone shout.',
        "Ash does NOT attack Birch.",
        "I could escape and attack Birch",
        "Cedar attacks Birch",
        "[s]\nAsh: attack Birch\n[/s]\nOne moment.",
        "a̶t̶t̶a̶c̶k̶ ̶B̶i̶r̶c̶h̶ one moment",
        "((my plan for next round:\nAsh: attack Birch\nthanks!))",
        "[ooc]\nAsh: attack Birch\nwould be fun\n[/ooc]",
        "Attack: 1d20+9\nDodge: 1d30\nLuck: available",
        "Back on Monday.\n_________________\nAsh attacks Birch!",
        "Ash: Cut deep!",
        "OOC: thanks for running this",
        "OOC: nice attack Birch!",
        "Come on Birch, hit me",
        "**Ash is attacked by Birch**",
        "I stop attacking Birch",
    ],
)
def test_plans_questions_and_the_like_are_story(post):
    bout = melee()
    assert outcome(bout, post, "Ash") == (None, None)
    assert "changed nothing" in bout.reply
    assert "cuts the dice" not in bout.reply


@pytest.mark.parametrize(
    ("word", "speaker"),
    [("yes", "Ash"), ("Yes please, thanks for running this!", "Ash"), ("Ash: yes", ""), ("yes", "")],
)
def test_one_word_confirms_a_suggestion(word, speaker):
    bout = melee().post(PROSE, posted_as="Ash").post(word, posted_as=speaker)
    assert "» Ash: attack Birch" in bout.reply


def test_only_its_fighter_confirms_a_suggestion_and_only_until_the_fight_moves_on():
    bout = melee().post(PROSE, posted_as="Ash")
    assert "changed nothing" in bout.post("yes", posted_as="Birch").reply
    assert "cannot give orders for Ash" in bout.refusal("Ash: yes", posted_as="Birch")
    assert "changed nothing" in bout.post("GM: damage Birch 1").post("yes", posted_as="Ash").reply


def test_a_roll_waits_with_the_move_that_is_only_told():
    rolls = "Stealth: 1d20 ⇒ 3\n1d20 + 9 ⇒ (14) + 9 = 23"
    assert outcome(melee(), f"{PROSE}\n{rolls}", "Ash") == (None, "attack Birch, rolled 14")


def test_a_post_with_no_speaker_is_only_suggested_for_whoever_is_up():
    assert melee().post("**Ash attacks Cedar**").result.data["suggested"] == "Ash: attack Cedar"


def test_a_stance_that_is_only_told_is_not_left_out():
    post = "Vex stays on the defensive, circling among the crates and ropes.\n\n**Attack Ox**"
    assert outcome(heroes(), post, "Vex") == (None, "defence, attack Ox")


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        (
            "She laughs.\n**Offence, use Fireball on Ox**",
            "“Offence, use Fireball on Ox” is not understood, at “Fireball”",
        ),
        ("Vex: offence, use Havvie Bluh on Ox", "Did you mean Heavy Blow?"),
        ("Combat Dice: Offense\nAction: Fireball\nTarget: Ox", "at “Fireball”"),
        ("Activating: Invisibility\nCombat Dice: Offense\nAction: Attack\nTarget: Ox", "at “Invisibility”"),
        ("Offence\n**Fireball on Ox**", "Vex has Heavy Blow"),
        ("She laughs.\n**Offence, attack Zed**", "The fighters are Vex, Ox and Old Tom"),
        ("She laughs.\n**Offence, special attack on Ox**", "no character points into a special attack"),
    ],
)
def test_a_refusal_names_the_line_and_the_nearest_power_or_name(post, cause):
    assert cause in heroes().refusal(post, posted_as="Vex")


def test_a_power_that_cannot_be_afforded_is_refused_and_not_taken_for_a_plain_attack():
    bout = heroes().post("GM: set Vex ap 0")
    assert "Heavy Blow costs" in bout.refusal("Offence, attacking Ox with my Heavy Blow", posted_as="Vex")


def test_a_plug_in_is_read_by_its_own_words():
    bout = Bout("tug", "Name: Ann\nHeft 3", "Name: Bo\nHeft 3")
    up = bout.waiting.fighter
    assert outcome(bout, "The rope burns her palms raw.\n\n**Digging in**", up) == ("dig in", None)


@pytest.mark.parametrize("story", [">_< That hurt", "*sighs*", "#1 fan of this bridge", "[i]Ouch[/i], 5'10\" of pain"])
def test_story_is_kept_as_typed(story):
    bout = duel().post(story)
    assert bout.seen_by(log=True)["log"][-1]["lines"][0] == story


@pytest.mark.parametrize("reason", ['she drank the "Elixir"', "of *that* (ooc: sorry)", "'twas #1"])
def test_a_reason_is_kept_as_typed(reason):
    assert f"because {reason}." in duel().post(f"GM: heal Birch 5 because {reason}").reply


def test_a_reveal_keeps_its_reason():
    bout = Bout("isadoln", ASH, f"{BIRCH}\nHidden: yes").post("GM: reveal Birch because the mask slips")
    assert "reveals Birch's numbers, because the mask slips." in bout.reply


@pytest.mark.parametrize("name", ["#1 Fan", "1. Guard"])
def test_a_name_may_start_like_a_bullet(name):
    bout = Bout("isadoln", ASH, f"Name: {name}\nDEX 10").post(f"{name}: fight, always dodge .", f"Ash: attack {name}")
    assert (bout[name].orders, bout.waiting.dice) == (["always dodge"], "1d20")


def test_a_hidden_fighters_loose_orders_give_no_number_away():
    bout = Bout("isadoln", f"{ASH}\nHidden: yes", BIRCH).post("Birch: fight")
    bout.post("Sword at Birch: 1d20 + 9 ⇒ (14) + 9 = 23\nHP 97/100", posted_as="Ash")
    public = text_of(bout.fights.show(bout.name, log=True).document)
    assert "Ash attacks Birch" in public
    assert not any(number in public for number in ("+ 9", "97"))


def test_a_post_that_is_edited_after_its_roll_plays_what_was_added():
    bout = Bout("kowsauni", brawler("Vex", speed=9, dice=5), brawler("Ox"))
    roll = "Vex rolled 3 4-sided dice: 3, 2, 4 Total: 9 (3-12)"
    bout.post(roll, posted_as="Vex", key="7").post(f"{roll}\n\nOffense, attacking Ox", posted_as="Vex", key="7")
    assert bout["Ox"].hp == 30 - 9 - 3
    entry = bout.json["entry"]
    bout.post(f"She grins.\n{roll}\n\nOffense, attacking Ox", posted_as="Vex", key="7")
    assert bout.json["entry"] == entry
    assert "with other orders" in bout.refusal(f"{roll}\n\nDefense, attacking Ox", posted_as="Vex", key="7")


def test_an_edit_that_comes_after_the_fighter_has_played_on_is_refused():
    bout = duel().post(PROSE, posted_as="Ash", key="7").post("yes", posted_as="Ash")
    assert "with other orders" in bout.refusal(f"{PROSE}\n**attack Birch**", posted_as="Ash", key="7")


def test_a_dry_run_lists_the_orders_past_its_first_die():
    reply = duel(dice="own").post("Ash: attack", "GM: heal Ash 50", "Birch: concede", dry_run=True).reply
    assert all(f"The post orders {orders}" in reply for orders in ("GM: heal Ash for 50", "Birch: concede"))


def test_a_yes_may_add_to_the_suggestion_and_a_second_thought_is_no_yes():
    assert outcome(melee().post(PROSE, posted_as="Ash"), "yes, with luck", "Ash") == ("attack Birch with luck", None)
    assert outcome(melee().post(PROSE, posted_as="Ash"), "Yes, I'm here, but not ready", "Ash") == (None, None)


def test_orders_ahead_never_go_into_a_suggestion():
    bout = melee()
    assert "30" not in bout.post(f"Ash: dodge when hp below 30\n{PROSE}", posted_as="Ash").reply.partition("\n\n")[0]
    assert "by themselves" in bout.refusal("Ash: always pursue, attack Birch\nOops, I meant Cedar", posted_as="Ash")


def test_a_manner_that_comes_after_its_move_is_refused():
    assert "comes too late" in duel().post("Ash: attack").refusal("I'm using my luck on this one", posted_as="Ash")


def test_a_post_in_doubt_that_could_not_be_played_says_why():
    assert "That adds 8, but the attack adds 9" in duel().post("attack, rolled 17 on 1d20+8", posted_as="Ash").reply


@pytest.mark.parametrize("label", ["EDIT:", "Edited to add:"])
def test_an_edit_may_say_that_it_is_one(label):
    bout, roll = Bout("kowsauni", brawler("Vex", speed=9, dice=5), brawler("Ox")), "Combat Dice: 3d4 = 9"
    bout.post(roll, posted_as="Vex", key="7").post(f"{roll}\n{label} offense, attack Ox", posted_as="Vex", key="7")
    assert bout["Ox"].hp == 30 - 9 - 3


@pytest.mark.parametrize(
    ("story", "played", "suggested"),
    [
        ("She swings at Ox and misses, then backs away.", "offence", None),
        ("I attack with all my might!", "offence", None),
        ("Attacking Ox", "offence, attack Ox", None),
        ("With a roar that shakes the old rafters she brings her Heavy Blow down on Ox.", None, "Heavy Blow on Ox"),
    ],
)
def test_story_beside_a_tidy_order_adds_only_a_move_that_it_spells_out(story, played, suggested):
    assert outcome(heroes(), f"Vex: offence\n{story}", "Vex") == (played, suggested and f"offence, use {suggested}")


@pytest.mark.parametrize("order", ["rolled 14", "always dodge"])
@pytest.mark.stakes
def test_story_does_not_hold_up_a_tidy_roll_or_an_order_ahead(order):
    bout = duel().post("Ash: attack")
    assert outcome(bout, f"Time to run.\nAsh: {order}", "Ash")[1] is None
    assert (bout.waiting.fighter, "escape" in bout.reply) == ("Birch" if "rolled" in order else "Ash", False)
