"""House rules in fights and on stored characters."""

import json

import pytest

from overseer import api
from overseer.referee.show.replies import MAX_QUOTED
from overseer.refusal import Refusal
from overseer.service.characters.keeping import Characters
from overseer.service.fights.exchange import export_fight, verify_export
from overseer.service.rulebooks import RulebookText, Rules, ready_character
from tests.playing import text_of

TOUGH = "house rules for D20\nreplace health 50\n"
DRAIN = "power Drain\n    damage target by 2\n    heal me by 2\n"
HOUSE = [("drain.rules", DRAIN)]


def most_health(fight):
    return fight.standings().fighters["Ilse"].max_hp


def test_a_running_fight_takes_up_house_rules_changes_them_and_drops_them():
    fight = api.new_fight("d20", ["ilse"], ["brakka"])
    assert "replace health 50" in fight.revise(house_rules=[TOUGH])
    assert most_health(fight) == 50
    fight.revise(TOUGH.replace("50", "60"))
    assert most_health(fight) == 60
    fight.revise(house_rules=[])
    assert most_health(fight) == 16
    fight.undo("they were better")
    assert most_health(fight) == 60
    assert len(json.loads(fight.export())["setup"]["editions"]) == 3
    verified = verify_export(fight.export())
    assert verified.data["rules_replayed"]
    assert "House rules" in text_of(verified.document)


def test_players_can_read_them(fights):
    def opened(name, house):
        rules = Rules("d20", house_rules=[("a private name", house)] if house else [])
        return fights.new(name, rules, [[ready_character(rules.game, "ilse")]] * 2)

    short = opened("short", TOUGH)
    assert short.data["house_rules"] == TOUGH.strip()
    assert f"House rules:\n{TOUGH}" in text_of(short.document)
    assert TOUGH in text_of(fights.show("short", log=True).document)
    assert "private name" not in export_fight(fights, "short", "GM")
    assert "House rules: 102 lines" in text_of(opened("long", TOUGH + "# More.\n" * MAX_QUOTED).document)
    assert "house_rules" not in opened("plain", "").data


def test_they_show_in_the_odds():
    feeble = "replace character Brakka: Strength 0, Agility 0, Toughness 0"
    odds = api.odds("d20", ["ilse"], ["brakka"], fights=100, seed=1, house_rules=[feeble])
    assert odds.win[0] > 0.95 > api.odds("d20", ["ilse"], ["brakka"], fights=100, seed=1).win[0]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (Rules("powers", house_rules=[("t.rules", TOUGH)]), "Line 1 of t.rules.*\n.*for D20, and the game is Powers"),
        (Rules("tug", house_rules=HOUSE), "written in Python"),
        (Rules(RulebookText("house rules for Tavern\nstat Luck")), "neither installed nor a starter"),
        (Rules(RulebookText("house rules\nstat Luck")), "name no game"),
    ],
)
def test_house_rules_that_have_no_rulebook_to_go_with_are_refused(rules, said, parlour):
    with pytest.raises(Refusal, match=said):
        rules.examined()


def test_a_stored_character_fights_under_house_rules_and_is_settled(fights):
    characters, plain, house = Characters(fights.database), Rules("powers"), Rules("powers", house_rules=HOUSE)
    characters.add(plain, ready_character(plain.game, "sable"))
    fights.new("yard", house, [[characters.sheet_of(name, house)] for name in ("sable", "garrick")])
    fights.post("yard", "GM: damage Sable 5; end draw")
    assert characters.settle("yard").data["characters"][0]["hp"] == 17


def test_a_character_keeps_the_house_rules_that_it_buys_from_and_needs_them_in_a_fight(fights):
    characters, plain = Characters(fights.database), Rules("powers")
    characters.add(plain, ready_character(plain.game, "sable"))
    characters.award("Sable", 20)
    with pytest.raises(Refusal, match="There is no “Drain”"):
        characters.buy("Sable", "Drain")
    characters.buy("Sable", "Drain", house_rules=HOUSE)
    assert "Drain" in characters.award("Sable", 1).data["sheet"]
    assert characters.sheet_of("Sable", Rules("powers", house_rules=[("", DRAIN.replace("2", "3"))])).origin
    with pytest.raises(Refusal, match=r"stored with house rules that are not in force(.|\n)*“Drain”"):
        characters.sheet_of("Sable", plain)


@pytest.mark.parametrize(
    ("game", "sides", "house", "number", "after"),
    [
        ("kowsauni", ("vex", "brakka"), "replace health 20 * Life", "max_hp", 120),
        ("isadoln", ("ilse", "pip"), "replace health 50 + 10 * Constitution", "max_hp", 70),
        ("corps", ("wren", "odo"), "replace rule Base Defense = 10", "active_defense", 16),
    ],
)
def test_a_fight_of_one_of_our_games_takes_up_house_rules_and_drops_them(game, sides, house, number, after):
    def first(fight):
        score = next(iter(fight.standings().fighters.values()))
        return {"max_hp": score.max_hp, **score.numbers}[number]

    def play_on(fight):
        for _ in range(2):
            asked = fight.standings().waiting[0]
            fight.post(f"{asked.fighter}: {asked.options[-1]}")

    fight = api.new_fight(game, *([name] for name in sides))
    before = first(fight)
    play_on(fight)
    assert house in fight.revise(house_rules=[house])
    assert first(fight) == after != before
    play_on(fight)
    fight.revise(house_rules=[])
    play_on(fight)
    assert first(fight) == before
    verified = verify_export(fight.export())
    assert verified.data["rules_replayed"]
    assert "as it is installed here" in text_of(verified.document)


@pytest.mark.parametrize(
    ("game", "sheet", "house"),
    [
        ("kowsauni", "PP 5, CD 2, Life 4\nPowers: Zap", "power Zap, Mental: yes\n    damage target by 20"),
        ("isadoln", "STR 10", 'action "smite" a foe\n    damage target by 60'),
        ("isadoln", "STR 10", 'action "pray", free\n    add 40 to Weapon'),
    ],
)
def test_the_search_tries_what_house_rules_add(game, sheet, house):
    sides = [f"Name: Ash\n{sheet}"], [f"Name: Bo\n{sheet}\nTactic: plain"]
    odds = api.odds(game, *sides, fights=30, seed=1, house_rules=[house])
    assert odds.win[0] > 0.9
