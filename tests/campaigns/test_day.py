import pytest

from overseer.refusal import Refusal
from overseer.service.campaigns import Deed
from tests.campaigns.forum import said
from tests.playing import text_of


def test_the_day_puts_the_most_urgent_first_however_many_fights_there_are(marches):
    assert "Nothing is waiting for you" in said(marches.gm.day())
    for number in range(22):
        marches.fight(f"a quiet one {number}", "ilse / Rat")
    marches.fight("younger", "ilse / torvald", deadline="2h")
    marches.fight("zenith", "ilse / Rat", deadline="1h")
    marches.fight("soon", "ilse / torvald", deadline="9h")
    marches.fight("over", "Ash / Rat", "GM: end draw")
    marches.player("Ann").as_player().ask(Deed("drop", "Ash", "Sword"))
    marches.wait(hours=3)
    day = marches.gm.day()
    assert (marches.waiting("overdue"), marches.waiting("due_next")) == (["zenith", "younger"], ["soon"])
    assert day.data["counts"] == {"overdue": 2, "your_move": 22, "requests": 1, "unsettled": 1, "characters": 0}
    places = [text_of(day.document).index(each) for each in ("Overdue", "Your move", "And 2 more", "approved", "Ready")]
    assert places == sorted(places)
    pages = [marches.member.fights(page=page).data for page in (1, 2)]
    assert [(len(each["fights"]), each["more"]) for each in pages] == [(20, True), (6, False)]


@pytest.fixture
def timed(found):
    """A fight with 30 hours left of 48."""
    forum = found("isadoln", deadline="48h")
    forum.fight("ford", "ilse / torvald")
    forum.wait(hours=18)
    return forum


def hours_left(forum):
    due = forum.member.fights().data["fights"][0]["due"]
    return due and (due - forum.now).total_seconds() / 3_600


@pytest.mark.parametrize(
    ("wish", "now", "next_time"), [("72h", 72, 72), ("+1d", 54, 48), ("none", None, None), ("pause", None, None)]
)
def test_a_deadline_is_changed_after_the_start(timed, wish, now, next_time):
    timed.fights.retime("ford", wish)
    assert hours_left(timed) == now
    timed.fights.post("ford", "Torvald: fight")
    assert hours_left(timed) == next_time
    assert timed.is_replayed("ford")
    for _ in range(2):
        timed.fights.undo("ford", "a slip")
    assert hours_left(timed) == 48


def test_a_paused_deadline_keeps_the_time_that_was_left(timed):
    timed.gm.fights.pause_all("of the holidays")
    timed.wait(days=20)
    timed.fights.post("ford", "Snow falls on the ford.")
    assert (timed.fights.nudge().data["nudged"], timed.waiting("overdue")) == ([], [])
    timed.gm.fights.resume_all()
    assert hours_left(timed) == 30
    timed.fights.retime("ford", "pause")
    timed.fights.post("ford", "Torvald: fight")
    timed.fights.retime("ford", "resume")
    assert hours_left(timed) == 48


def test_a_first_deadline_publishes_the_anchor_of_the_dice_that_a_nudge_would_use(timed):
    assert "anchor" not in said(timed.fight("mill", "ilse / torvald", deadline="none"))
    for wish, cause in [("pause", "has no deadline"), ("soon", "not a length of time")]:
        with pytest.raises(Refusal, match=cause):
            timed.fights.retime("mill", wish)
    assert "Keep this anchor" in said(timed.fights.retime("mill", "1h"))
    timed.wait(hours=2)
    assert [each["name"] for each in timed.fights.nudge().data["nudged"]] == ["mill"]
