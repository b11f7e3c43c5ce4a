"""Orders that say how much, or name several targets."""

import re

import pytest

from overseer.refusal import Refusal
from tests.asking.toys import ANN, BOB, CY, melee, move_house, shown, verdict


def vigor(bout):
    return bout["Bob"].hp, bout["Cy"].hp


@pytest.mark.stakes
def test_options_are_not_listed_for_each_amount_or_combination():
    bout = melee()
    assert [each for each in bout.waiting.options if "Bob" in each] == ["strike Bob", "blast 3 at Bob", "cleave Bob"]
    assert bout.waiting.leeway["cleave Bob"] == {"most": 0, "more": 1, "others": ["Cy"]}
    assert "◦ blast 1–3 at Bob — for “blast 3 at Bob”, costs 3 Mana, deals 3" in bout.reply
    assert "◦ cleave Bob (and up to 1 more)" in bout.reply


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("blast 2 at Bob", (7, 5)),
        ("blasts Bob for 2", (7, 5)),
        ("blast two Bob", (7, 5)),
        ("blast at Bob with 2", (7, 5)),
        ("blast Bob 2", (7, 5)),
        ("blast 1 at weakest", (9, 4)),
        ("cleave Bob", (8, 5)),
        ("cleave Bob and Cy", (8, 4)),
        ("cleave cy & bob", (8, 4)),
        ("cleave Bob, Cy.", (8, 4)),
        ("cleave weakest", (8, 4)),
    ],
)
def test_a_tidy_order(order, left):
    bout = melee().post(f"Ann: {order}")
    assert vigor(bout) == left
    assert verdict(bout)["rules_replayed"]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("blast at Bob", "Say how much, from 1 to 3, as in “blast 3 at Bob”."),
        ("blast 4 at Bob", "The most is 3."),
        ("blast 0 at Bob", "An amount is 1 or more"),
        ("blast -2 at Bob", "An amount is 1 or more"),
        ("strike Bob and Cy", "That takes at most 1 target."),
        ("cleave Bob and me", "It cannot be aimed at Ann as well."),
        ("cleave Bob and Bob", "names Bob twice."),
    ],
)
def test_an_order_that_asks_too_much_or_says_too_little(order, why):
    assert why in melee().refusal(f"Ann: {order}")


@pytest.mark.parametrize(
    ("line", "played", "suggested"),
    [
        ("**blast 2 at Bob**", "blast 2 at Bob", None),
        ("[Action: blasting Bob for 2]", "blast 2 at Bob", None),
        ("**I cleave Bob and Cy**", "cleave Bob and Cy", None),
        ("**cleave Bob but not Cy**", "cleave Bob", None),
        ("**cleave Bob or Cy**", "", "cleave Bob"),
        ("**Blast Bob with 2 vigor left**", "", "blast 2 at Bob"),
        ("**cleave Bob and then glare at Cy**", "", "cleave Bob and Cy"),
        ("**cleave Bob and Cy with a mighty roar**", "", "cleave Bob and Cy"),
    ],
)
def test_a_loose_post_is_played_only_if_its_amount_and_targets_are_plain(line, played, suggested):
    bout = melee().post("The hall falls silent as she steps forward.", line, posted_as="Ann")
    assert re.findall("» Ann: (.*)", bout.reply) == [played] * bool(played)
    assert bout.result.data["suggested"] == suggested


@pytest.mark.parametrize("line", ["**blast Bob**", "**blast 1–3 at Bob**", "**blast 1.5 at Bob**", "blast 1-2 at Bob"])
def test_a_loose_post_with_no_one_amount_is_never_guessed_at(line):
    bout = melee()
    try:
        told = bout.post("The hall falls silent as she steps forward.", line, posted_as="Ann").reply
    except Refusal as refusal:
        told = str(refusal)
    assert (vigor(bout), bout.json["waiting"][0]["fighter"]) == ((9, 5), "Ann")
    assert "Say how much" in told or "blast 1–3 at Bob" in told


def test_a_number_after_a_shared_name_is_not_taken_for_an_amount():
    bout = melee(ANN, [BOB]).join(BOB, 2)
    assert "Say how much" in bout.refusal("Ann: blast Bob 2")
    assert bout.post("Ann: blast Bob 3").result.data["suggested"] == "Ann: blast 3 at Bob"
    assert bout.post("Ann: blast Bob 2 for 1")["Bob 2"].hp == 8


def test_an_amount_of_one_need_not_be_said():
    assert vigor(melee().post("GM: set Ann mana 1", "Ann: blast Bob")) == (8, 5)


def test_a_tactic_takes_the_most_and_as_many_as_it_may():
    bout = melee(f"{ANN}\nTactic: fiery")
    assert vigor(bout) == (9, 2)
    assert vigor(bout.post("Bob: pass", "Cy: pass")) == (8, 1)


def test_orders_ahead_keep_their_amounts_and_targets():
    bout = melee().post("Ann: pass, next blast 2 at Bob, next cleave Cy and Bob, always blast Cy")
    assert "An order that gives no amount takes the most that it may." in shown(bout, "Ann", log=True)
    move_house(bout).post(*["Bob: pass", "Cy: pass"] * 3)
    assert vigor(bout) == (6, 3)


def test_a_held_order_is_dropped_if_one_of_its_targets_falls():
    bout = melee(actions="2").post("GM: set Cy vigor 0", "Ann: strike Cy, cleave Bob and Cy").post("Ann: rolled 4")
    assert "Dropped for Ann: “cleave Bob and Cy”. Cy is out of the fight." in bout.reply


def test_a_hidden_fighters_most_is_withheld():
    bout = melee(f"{ANN.replace('Mana 3', 'Mana 47')}\nHidden: yes", [BOB, CY])
    assert "47" not in str(bout.seen_by()["waiting"]) + shown(bout) + bout.refusal("Ann: blast Bob")
