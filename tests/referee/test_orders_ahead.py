import pytest

from tests.fighters import ASH, BIRCH, brawler, duel
from tests.playing import Bout, text_of


def three_way(**options):
    foes = [brawler("Mara", 0, life=3, speed=2), brawler("Marek", 0, life=1)]
    return Bout("kowsauni", brawler("Vex", 10, speed=9, **options), foes)


def test_with_standing_reactions_a_duel_takes_one_post_for_each_attack_or_escape():
    for attempt in range(5):
        bout = Bout("isadoln", ASH, BIRCH, dice="own")
        bout.post("Ash: always dodge, always pursue", "Birch: always dodge, always pursue, fight")
        while bout.waiting:
            assert bout.waiting.options[0].startswith("attack")
            flees = attempt % 2 and "escape" in bout.waiting.options
            bout.post(f"{bout.waiting.fighter}: {'escape' if flees else 'attack'}")
        assert bout.outcome


@pytest.mark.parametrize(("pick", "hurt"), [("weakest", "Marek"), ("strongest", "Mara")])
def test_weakest_and_strongest_go_by_hit_points(pick, hurt):
    bout = three_way().post(f"Vex: always attack {pick}")
    assert [each["name"] for each in bout.json["fighters"] if each["hp"] < each["max_hp"]] == [hurt]


def test_next_is_used_once_and_falls_back_to_its_second_target():
    bout = three_way().post("Vex: attack Marek, next attack Marek or Mara").post("Mara: pass").post("Mara: pass")
    assert (bout["Mara"].hp, bout.waiting.fighter, bout["Vex"].orders) == (20, "Vex", [])


def test_next_comes_first_then_conditions_then_always():
    bout = duel().post("Birch: always pass, always dodge, take it when hp above 95, next dodge with luck")
    bout.post("Ash: attack, rolled 1", "Birch: rolled 1, rolled 1")
    assert bout["Birch"].luck_used
    assert bout.post("Ash: attack, rolled 1")["Birch"].hp == 90
    assert bout.post("Ash: attack, rolled 1").waiting.dice == "1d30"


@pytest.mark.parametrize(("roll", "guard"), [(8, 8), (9, 0)])
def test_a_condition_can_look_at_the_roll(roll, guard):
    bout = three_way(dice=4).post("Vex: offence when roll above 8, always defence").post(f"Vex: rolled {roll}")
    assert bout["Vex"].guard == guard


def test_a_new_standing_order_replaces_the_old_and_clearing_removes_all():
    bout = duel().post("Birch: always dodge, always pursue").post("Birch: always take it")
    assert bout["Birch"].orders == ["always pursue", "always take it"]
    assert bout.post("Birch: clear orders, next pass")["Birch"].orders == ["next pass"]


def test_what_is_said_now_outranks_an_order_ahead():
    assert duel().post("Ash: always attack, escape").reply.count("roll 1d20 for the escape") == 1


def test_orders_ahead_are_seen_only_by_their_player_and_the_game_master():
    bout = Bout("isadoln", [f"{ASH}\nPlayer: Ann", "Name: Elm\nSTR 10\nPlayer: Ann"], BIRCH)
    bout.post("Ash: escape when hp below 37", viewer="Ash")
    assert "below 37" not in bout.reply
    for viewer, sees in {"": False, "Birch": False, "Ash": True, "Elm": True, "GM": True}.items():
        shown = bout.fights.show(bout.name, viewer, log=True)
        assert ("below 37" in str(shown.data)) == sees
        assert ("below 37" in text_of(shown.private)) == sees
        assert "below 37" not in text_of(shown.document)


def test_a_fighter_with_a_tactic_plays_itself():
    bout = Bout("kowsauni", brawler("Vex", speed=9), brawler("Ox", 4, more="Tactic: plain")).post("Vex: pass")
    assert (bout["Vex"].hp, bout.round, bout.waiting.fighter) == (26, 2, "Vex")


def test_one_post_runs_at_most_fifty_rounds():
    bout = duel().post("Ash: always pass", "Birch: always pass")
    assert (bout.round, bout.waiting.fighter, bout.waiting.options[0]) == (50, "GM", "continue")
    assert "waiting for the game master" in bout.refusal("Ash: attack")
    assert bout.post("GM: continue").round == 100
    assert bout.post("GM: end side 2").outcome == ("win", 2)


def test_orders_ahead_have_a_limit():
    assert "limit of 150" in duel().refusal("Birch: " + "next pass, " * 151)


@pytest.mark.parametrize(
    ("order", "warning"),
    [
        ("pass when hp below 1", "nobody is asked with hp below 1"),
        ("pass when hp above 30", "Mara never has hp above 30"),
        ("next attack Marek", "is aimed at no foe"),
        ("next attack Ox", "its target is out of the fight"),
        ("always attack", "fits only while there is one foe"),
        ("next attack Ox or Vex, pass when hp below 2, pass when hp above 29, always attack weakest", ""),
    ],
)
def test_an_order_that_cannot_fit_is_kept_with_a_warning(order, warning):
    foes = [brawler("Vex", speed=9), brawler("Ox", speed=8), brawler("Elk", speed=7)]
    bout = Bout("kowsauni", foes, [brawler("Mara", speed=2), brawler("Marek")]).post("GM: remove Ox")
    bout.post(f"Mara: {order}", viewer="Mara")
    assert bout["Mara"].orders
    assert warning in text_of(bout.result.private)
    assert ("not all of them can fit" in bout.reply) == bool(warning)
    assert order not in bout.reply


def told(bout, viewer):
    return text_of(bout.fights.show(bout.name, viewer, log=True).for_viewer)


def test_an_order_that_can_never_be_followed_replaces_nothing():
    bout = three_way().post("Mara: always attack Vex").post("Mara: always special attack weakest")
    assert bout["Mara"].orders == ["always special attack weakest", "always attack Vex"]
    assert "can never be followed, so it replaces nothing. Mara has put no character points" in told(bout, "Mara")
    assert bout.post("Vex: pass").waiting.fighter == "Marek"


def test_orders_say_what_they_leave_open():
    bout = duel().post("Birch: always dodge, next pursue")
    assert "still asked, should it come up: what to do with a turn; “pursue” or “let go”" in told(bout, "Birch")


@pytest.mark.parametrize(("rulings", "clashes"), [({}, True), ({"escape_after_dodge": "yes"}, False)])
def test_an_order_that_another_would_bar_is_pointed_out(rulings, clashes):
    bout = duel(**rulings).post("Birch: always dodge, always attack, escape when hp below 20")
    warning = "“escape when hp below 20” cannot be followed after “always dodge”. An escape takes the whole turn"
    assert (warning in told(bout, "Birch")) is clashes


def test_one_order_can_be_cleared():
    bout = duel().post("Birch: always dodge, take it when hp above 95, next dodge with luck")
    assert bout.post("Birch: clear order take it when hp above 95")["Birch"].orders == [
        "always dodge",
        "next dodge with luck",
    ]
    assert "no such order" in bout.refusal("Birch: clear order always pursue")


def test_an_order_for_next_time_does_not_answer_the_question_that_is_open():
    bout = three_way().post("Vex: next attack Mara", not_now=True).post("Mara: Mara yawns.")
    assert (bout["Mara"].hp, bout["Vex"].orders) == (30, ["next attack Mara"])
    assert bout.post("Vex: attack Marek").post("Mara: pass")["Mara"].hp == 20


def test_one_of_two_like_orders_that_wait_for_next_time_is_removed():
    bout = duel()
    for _ in range(2):
        bout.fights.post(bout.name, "Ash: next attack Birch", not_now=True)
    bout.fights.post(bout.name, "Ash: clear order next attack Birch", not_now=True)
    assert bout.seen_by("Ash")["fighters"][0]["orders"] == ["next attack Birch"]


def test_no_note_on_orders_comes_of_playing_a_hidden_foes_turn():
    def note(more):
        bout = Bout("isadoln", ASH, f"{BIRCH}\n{more}").post("Birch: fight")
        return str(bout.post("Ash: always dodge, escape when hp below 20").seen_by("Ash", log=True)["log"])

    assert ["cannot be followed after" in note(more) for more in ("", "NPC: yes\nHidden: yes")] == [True, False]
