"""Posting order, the game master's question, and turns of two actions."""

import pytest

from overseer.api import new_fight
from tests.asking.toys import ANN, BOB, CY, awaited, melee, move_house, nudged, verdict


@pytest.mark.stakes
def test_whoever_posts_first_goes_first():
    bout = melee(order="posting")
    assert awaited(bout) == ["Ann", "Bob", "Cy"]
    assert bout.json["waiting"][2]["stakes"]["strike Ann"] == {"damage": 2.5}
    assert awaited(bout.post("Cy: cleave Ann")) == ["Ann", "Bob"]
    assert "out of turn" in bout.refusal("Cy: cleave Ann")
    assert awaited(bout.post("Bob: strike Ann")) == ["Bob"]
    assert "Held for Ann" in bout.post("Ann: cleave Cy").reply
    assert (move_house(bout).post("Bob: rolled 2").round, bout["Ann"].hp, bout["Cy"].hp) == (2, 6, 4)
    assert awaited(bout.undo().undo().undo()) == ["Ann", "Bob"]
    assert verdict(bout)["rules_replayed"]


def test_a_tactic_is_always_first():
    bout = melee(ANN, [BOB, f"{CY}\nTactic: fiery"], order="posting")
    assert (awaited(bout), bout["Ann"].hp) == (["Ann", "Bob"], 8)


def test_the_game_master_may_skip_or_remove_any_who_could_go():
    bout = melee(order="posting").post("GM: skip Bob")
    assert awaited(bout) == ["Ann", "Cy"]
    assert awaited(bout.post("GM: remove Cy")) == ["Ann"]
    assert verdict(bout.post("Ann: pass"))["rules_replayed"]


def test_a_nudge_answers_for_the_first_of_them():
    bout = melee(order="posting", dice="own", deadline="1h")
    assert "Ann missed the deadline" in nudged(bout)
    assert awaited(bout) == ["Bob", "Cy"]


@pytest.mark.parametrize(
    ("post", "posted_as", "vigor"),
    [("GM: yes", "", 4), ("Yes!", "GM", 4), ("GM: Only just.", "", 9), ("GM: yes, because it is oak", "", 4)],
)
def test_the_game_master_answers_what_the_rules_ask(post, posted_as, vigor):
    bout = melee(deadline="1h").post("Ann: swing")
    assert "GM is asked: Does the chandelier hold? Answer yes, only just or no." in bout.reply
    assert vars(bout.waiting) == {
        "fighter": "GM",
        "kind": "choice",
        "options": ["yes", "only just", "no"],
        "question": "Does the chandelier hold?",
    }
    move_house(bout).post(post, posted_as=posted_as)
    assert "Does the chandelier hold? The game master answers" in bout.reply
    assert (bout["Bob"].hp, awaited(bout)) == (vigor, ["Bob"])
    assert verdict(bout)["rules_replayed"]


def test_the_question_outlasts_edits_story_and_players():
    bout = melee().post("Ann: swing").post("GM: damage Bob 1").post("GM: yes and no, the crowd murmurs")
    assert "cannot give orders for GM" in bout.refusal("GM: yes", posted_as="Ann")
    assert "Held for Bob" in bout.post("Bob: cleave Ann").reply
    assert "not being asked" in bout.refusal("GM: no", "GM: yes")
    assert awaited(bout.post("GM: no")) == ["Cy"]
    assert awaited(bout.undo()) == ["GM"]
    assert verdict(bout)["rules_replayed"]


def test_a_second_action_waits_for_the_first_to_be_over():
    bout = melee(actions="2").post("Ann: strike Bob, cleave Cy")
    assert "Held for Ann until it can be played: cleave Cy." in bout.reply
    bout.post("Ann: rolled 3")
    assert (bout["Bob"].hp, bout["Cy"].hp, awaited(bout)) == (6, 4, ["Bob"])


def test_there_is_no_room_for_an_action_beyond_the_turns_own():
    assert "A turn has one action." in melee().refusal("Ann: strike Bob, cleave Cy")
    assert "no more actions" in melee(actions="2").refusal("Ann: strike Bob, cleave Cy, cleave Bob")
    assert "when it is asked for" in melee(actions="2").refusal("Ann: swing, strike Cy, rolled 2")


def test_a_script_is_told_who_is_asked_and_how():
    fight = new_fight("melee", ["ann"], ["bob"], rulings={"order": "posting"})
    assert [(each.fighter, each.asked) for each in fight.standings().waiting] == [("Ann", "first"), ("Bob", "first")]
    fight.post("Bob: swing")
    assert [(each.fighter, each.question) for each in fight.standings().waiting] == [
        ("GM", "Does the chandelier hold?")
    ]
