"""Several fighters choose in secret."""

import re

import msgspec
import pytest

from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.fights.catching_up import Choices, look_over
from overseer.service.fights.exchange import export_fight
from tests.asking.toys import awaited, hands, move_house, nudged, shown, verdict
from tests.playing import text_of
from tests.sparing import sampled

pytestmark = pytest.mark.stakes

CHOICES = ["rock", "paper", "bribe 2 Bob", "pass"]
PLAIN = lab.Assumptions([lab.Tactics("plain")])
PAGE = "Post by Bob » Mon Jan 04, 2027 1:00 pm\nBob: rock\n\nPost by Cy » Mon Jan 04, 2027 2:00 pm\nCy: rock\n"


def all_that_others_get(bout):
    """With the fight's own name, id and dice taken out."""
    fights, name = bout.fights, bout.name
    got = [bout.reply, bout.result.data, text_of(fights.overview().document).partition(name)[2].split("\n")[0].split()]
    for viewer in ("", "Bob"):
        got += [shown(bout, viewer), shown(bout, viewer, log=True), bout.seen_by(viewer, log=True)]
        got += [export_fight(fights, name, viewer)]
    for ask in (lab.fight_odds, lab.advise):
        got.append(attempt(lambda ask=ask: text_of(ask(fights, name, "Bob", count=3, seed=1, assumed=PLAIN).document)))
    for post in ("Bob: rock\nCy: rock", "Bob: rock\nCy: paper, bribe 9 Ann", "Bob: bribe 9 Ann", "Bob: maybe rock?"):
        got.append(attempt(lambda post=post: text_of(fights.post(name, post, viewer="Bob", dry_run=True).for_viewer)))
    got.append(
        repr(look_over(fights, name, PAGE + PAGE.replace("Jan 04", "Jan 05").replace("rock", "paper"), Choices()))
    )
    text = re.sub(rf"{name}|[0-9a-f-]{{36,}}", "", msgspec.json.encode(got).decode())
    return text.split("\\n")


def attempt(asking):
    try:
        return asking()
    except Refusal as refusal:
        return str(refusal)


WAYS = {
    "tidily": lambda choice: hands().post(f"Ann: {choice}"),
    "with story": lambda choice: hands().post(f"She thinks hard of {choice}.", f"**{choice}**", posted_as="Ann"),
    "with a box of story": lambda choice: hands().post(choice, posted_as="Ann", story=f"It is {choice}!"),
    "in doubt": lambda choice: hands().post(f"{choice}"),
    "not understood": lambda choice: hands().post(f"Note: my heart says{choice}", posted_as="Ann"),
    "on second thoughts": lambda choice: hands().post("Ann: rock").post(f"Ann: {choice}"),
    "ahead": lambda choice: hands().post(f"Ann: next {choice}"),
    "before it is asked": lambda choice: hands(toss="yes").post(f"Ann: {choice}"),
    "and then asked": lambda choice: hands(toss="yes").post(f"Ann: {choice}").post("Ann: rolled 3"),
    "after another answer": lambda choice: hands(toss="yes").post(f"Ann: rolled 3, {choice}"),
    "before an edit": lambda choice: hands().post(f"Ann: {choice}").post("GM: set Ann coins 1"),
    "before leaving": lambda choice: hands().post(f"Ann: {choice}").post("GM: remove Ann"),
    "before an undo": lambda choice: hands().post(f"Ann: {choice}").post("Ann: scissors").undo(),
    "while hidden": lambda choice: hands("Hidden: yes").post(f"Ann: {choice}"),
}


@pytest.mark.parametrize("way", sampled(WAYS, 4))
def test_nothing_that_others_can_get_depends_on_the_choice(way):
    first, *rest = (all_that_others_get(WAYS[way](choice)) for choice in CHOICES)
    for other in rest:
        assert other == first


@pytest.mark.slow
def test_a_search_for_the_best_play_does_not_see_the_choice():
    bouts = [hands().post(f"Ann: {choice}") for choice in CHOICES[:2]]
    rock, paper = (lab.advise(bout.fights, bout.name, "Bob", count=3, seed=1).data["options"] for bout in bouts)
    assert rock == paper


def test_the_comparison_would_notice_a_choice_that_was_opened():
    rock, paper = (hands().post(f"Ann: {choice}", "Bob: rock", "Cy: rock") for choice in CHOICES[:2])
    assert all_that_others_get(rock) != all_that_others_get(paper)


def test_choices_come_in_any_order_and_may_change_until_all_are_in():
    bout = hands()
    assert awaited(bout) == ["Ann", "Bob", "Cy"]
    assert "stakes" not in bout.json["waiting"][0]
    bout.post("Cy: rock").post("Ann: scissors").post("Ann: paper")
    assert awaited(bout) == ["Bob"]
    assert bout.reply.startswith("Ann has chosen in secret.")
    assert "Chosen so far: Ann and Cy." in bout.reply
    assert "Held for Ann: paper." in shown(bout, "Ann")
    move_house(bout).post("Bob: rock")
    assert "Ann chose “paper”.\nBob chose “rock”.\nCy chose “rock”." in bout.reply
    assert [bout[name].points for name in awaited(bout)] == [1, 0, 0]
    assert verdict(bout)["rules_replayed"]


def test_the_latest_story_is_told_when_the_choices_are_opened():
    bout = hands().post("rock", posted_as="Ann", story="A fist.").post("paper", posted_as="Ann", story="A flat hand.")
    bout.post("", posted_as="Bob", story="I always pick rock.")
    assert "I always pick rock." in shown(bout, log=True)
    assert "hand." not in shown(bout, log=True)
    assert "Ann wrote: A flat hand." in bout.post("Bob: rock", "Cy: rock").reply
    assert "fist" not in shown(bout, log=True)


def test_a_suggestion_is_private_and_can_be_confirmed():
    bout = hands().post("paper")
    assert bout.result.data["suggested"] is None
    assert "Ann seems to mean “paper”" in shown(bout, "Ann", log=True)
    assert bout.post("yes", posted_as="Ann")["Ann"].held == ["paper"]


def test_the_last_to_choose_cannot_look_and_then_be_refused():
    bout = hands().post("Ann: rock", "Bob: rock").post("Cy: paper, bribe 9 Ann")
    assert bout["Cy"].points == 1
    assert "one sealed choice" in hands().refusal("Ann: rock, paper")


def test_a_refused_change_of_mind_keeps_the_choice():
    bout = hands().post("Ann: rock")
    assert "The most is 3." in bout.refusal("Ann: bribe 4 Bob")
    assert bout["Ann"].held == ["rock"]


def test_tactics_and_orders_ahead_count_as_chosen_and_are_spent_only_at_the_opening():
    bout = hands("", "Tactic: sharp").post("Ann: next paper").post("GM: set Cy points 0")
    assert (awaited(bout), bout["Ann"].orders) == (["Cy"], ["next paper"])
    assert "Ann chose “paper”.\nBob chose “scissors”." in bout.post("Cy: paper").reply
    assert awaited(bout) == ["Ann", "Cy"]


def test_undoing_the_opening_has_everyone_choose_again():
    bout = hands().post("Ann: rock").post("Bob: rock").post("Cy: paper")
    assert awaited(bout.undo()) == ["Ann", "Bob", "Cy"]
    assert awaited(bout.undo()) == ["Ann", "Bob", "Cy"]
    assert awaited(move_house(bout).post("Cy: rock")) == ["Ann", "Bob"]


def test_undoing_anything_else_keeps_what_is_still_secret():
    bout = hands().post("Ann: rock").post("Ann: paper").post("GM: set Bob points 1").undo().undo()
    assert (awaited(bout), bout["Ann"].held) == (["Bob", "Cy"], ["rock"])


def test_an_edit_sets_aside_just_the_choices_whose_options_it_changes():
    bout = hands().post("Ann: rock", "Bob: rock").post("GM: set Ann coins 1")
    assert "Ann's options have changed" in bout.reply
    assert awaited(bout) == ["Ann", "Cy"]
    assert verdict(bout.post("Ann: bribe Bob", "Cy: pass"))["rules_replayed"]
    assert bout["Bob"].coins == 4


def test_the_choices_are_opened_when_the_last_who_is_awaited_leaves():
    bout = hands().post("GM: set Ann coins 0; set Bob coins 0").post("Ann: paper", "Bob: rock").post("Cy: concede")
    assert (bout.round, bout["Ann"].points) == (2, 1)
    assert verdict(bout)["rules_replayed"]


def test_a_fight_that_is_ended_and_continued_keeps_its_choices():
    bout = hands().post("Ann: paper").post("GM: end draw")
    assert "paper" not in str(bout.seen_by()["fighters"])
    assert awaited(bout.post("GM: continue")) == ["Bob", "Cy"]


def test_a_skip_chooses_the_least_in_secret():
    bout = hands().post("GM: skip Bob")
    assert bout.reply.startswith("The game master chooses for Bob, in secret.")
    assert "Bob chose “pass”." in bout.post("Ann: rock", "Cy: rock").reply


def test_one_deadline_serves_everyone_and_a_nudge_answers_for_all_who_missed_it():
    bout = hands(deadline="12h")
    due = bout.waiting.due
    bout.now = bout.now.replace(hour=20)
    assert bout.post("Ann: paper").waiting.due == due
    assert "Waiting for Bob and Cy" in text_of(bout.fights.overview().document)
    reply = nudged(bout)
    assert reply.count("missed the deadline. By default: rock.") == 2
    assert (bout.round, bout["Ann"].points, awaited(bout)) == (2, 1, ["Ann", "Bob", "Cy"])


def test_advice_is_for_the_viewers_own_fighter():
    bout = hands().post("Ann: scissors")
    advice = lab.advise(bout.fights, bout.name, "Cy", count=2, seed=1).data
    assert advice["fighter"] == "Cy"


def test_the_game_master_enters_them_at_the_command_line(overseer):
    overseer("new", "duel", "--game", "hands", "--side", "ann", "--side", "bob")
    sealed = overseer("post", "duel", "Ann: bribe 2 Bob")
    assert "Ann has chosen in secret." in sealed.stdout
    assert "bribe 2" not in sealed.stdout + sealed.stderr
    assert "Ann chose “bribe 2 Bob”." in overseer("post", "duel", "Bob: rock").stdout
