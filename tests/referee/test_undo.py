import re

import pytest

from overseer.refusal import Refusal
from tests.fighters import ASH, BIRCH, CEDAR, brawler, duel
from tests.playing import Bout


def state(bout):
    return {key: bout.json[key] for key in ("fighters", "waiting", "round", "outcome", "rulings")}


def link(bout):
    return re.search(r"Link for roll (\d+): (\w+)", bout.reply).groups()


def test_fresh_dice_move_on_to_unseen_links():
    bout = duel(dice="own").post("Ash: attack with luck").undo(fresh_dice=True).post("Ash: attack")
    assert link(bout)[0] == "3"


def test_undo_can_be_repeated_back_to_the_opening():
    bout = Bout("isadoln", ASH, BIRCH)
    states = [state(bout), state(bout.post("Birch: fight")), state(bout.join(CEDAR, 2))]
    bout.post("GM: ruling lethal=no").undo().post("Ash: pass")
    assert [state(bout.undo()) for _ in states] == states[::-1]
    with pytest.raises(Refusal, match="nothing to undo"):
        bout.undo()


def test_an_undo_and_its_reason_stay_in_the_log():
    log = duel().post("Ash: pass").undo("the wrong thread").seen_by(log=True)["log"]
    assert [entry["undone"] for entry in log] == [False, False, True, False]
    assert log[3]["lines"] == ["Entry 2 is undone, because the wrong thread."]


def test_a_cut_outlives_an_undo_and_never_touches_a_link_already_seen():
    bout = duel(dice="own")
    first = bout.post("Ash: attack").reply
    assert "from roll 2 on" in bout.undo().post("Birch: cut walnut").reply
    assert "already cut" in bout.undo().refusal("Birch: cut pear")
    assert bout.post("Ash: attack").reply == first


def test_only_players_cut():
    assert "only players cut" in Bout("isadoln", ASH, f"{BIRCH}\nNPC: yes", dice="own").refusal("Birch: cut pear")


def test_no_number_is_given_twice():
    rat = brawler("Rat", speed=0)
    bout = Bout("kowsauni", brawler("Vex", speed=9), [brawler("Rat", speed=1), brawler("Rat", speed=2)])
    bout.join(rat, 2).undo().join(rat, 2)
    assert [fighter["name"] for fighter in bout.json["fighters"]] == ["Vex", "Rat 1", "Rat 2", "Rat 4"]


def test_nobody_is_renamed_when_a_namesake_joins():
    bout = duel().join(BIRCH, 2)
    assert [fighter["name"] for fighter in bout.json["fighters"]] == ["Ash", "Birch", "Birch 2"]


def test_an_id_is_applied_once_until_its_post_is_undone():
    bout = duel()
    first = bout.post("Ash: pass", key="p7").reply
    bout.post("Birch: pass")
    assert bout.post("Ash sighs.\n[b]ash:[/b] I pass", key="p7").reply == first
    assert (bout.round, bout.waiting.fighter) == (2, "Ash")
    assert "p7" in bout.refusal("Ash: attack", key="p7")
    assert bout.undo().undo().post("Ash: attack", key="p7").waiting.kind == "roll"
