"""Every game passes the conformance check, and the check catches each way of breaking the contract."""

import random
from dataclasses import replace

import msgspec
import pytest
import skirmish

from overseer.engine import PASS, BetweenFights, Budget, Event, Field, Fight, Passed, Roll, Ruling, Status, Verb, always
from overseer.engine.orders import decide
from overseer.engine.registry import find_game
from overseer.engine.walk import walk
from overseer.testing import ScriptedFight, check_game
from overseer.testing.inspection import Inspector
from tests.conformance.randomly import GAMES, sheets_of
from tests.sparing import sampled

pytestmark = pytest.mark.stakes


def texts_of(game):
    return [sheet.text for sheet in sheets_of(game)]


@pytest.mark.parametrize("game_id", sampled(GAMES, 5))
def test_a_game_keeps_the_contract(game_id):
    check_game(game := find_game(game_id), texts_of(game))


@pytest.mark.parametrize("game_id", GAMES)
def test_three_sides_can_fight_and_the_chances_of_each_turn_add_up_to_one(game_id):
    game, rng = find_game(game_id), random.Random(1)
    sheets = texts_of(game)
    fight = ScriptedFight(game, sheets[:1], sheets[-1:], sheets[1:2]).state

    def play(walker):
        copy = game.load(msgspec.Raw(msgspec.json.encode(fight)))
        walker.answer = lambda fighter, options: decide(game.tactic["plain"], copy, fighter, options)
        game.turn(walker, copy)

    for turn in range(2_000):
        if fight.outcome:
            break
        if turn < 8 and game_id != "tug":  # A tug of war has too many branches with three rolling at once.
            assert sum(chance for chance, _ in walk(play, 10_000)) == pytest.approx(1)
        game.turn(Inspector(game, fight, rng), fight)
    assert len({fighter.side for fighter in fight.standing()}) < 2


class Miscounted(Event):
    wording = "{fighter} has {grit:+} grit."
    fighter: str
    grit: int


class Phased(Fight[skirmish.Duellist]):
    phase: str = "dawn"


class Forgiving(Fight[skirmish.Duellist]):
    def settle(self, fighter):
        fighter.status = Status.STANDING if fighter.hp > 0 else Status.DOWN


def and_then(mischief):
    def turn(table, fight):
        skirmish.turn(table, fight)
        if fight.standing():
            mischief(table, fight, fight.standing()[0])

    return {"turn": turn}


def roll_in_secret(table, fight, duellist):
    duellist.might = random.Random().randint(1, 5)


def forget_that_fighters_leave(table, fight):
    if any(fighter.left for fighter in fight.fighters):
        raise LookupError
    skirmish.turn(table, fight)


BREACHES = {
    "take all chance from the table": and_then(roll_in_secret),
    "Call `settle`": and_then(lambda table, fight, duellist: setattr(duellist, "hp", 0)),
    "more hit points than": and_then(lambda table, fight, duellist: setattr(duellist, "hp", 99)),
    "names and seats": and_then(lambda table, fight, duellist: fight.fighters.reverse()),
    "just a field's name": and_then(lambda table, fight, duellist: table.say(Miscounted(duellist.name, 1))),
    "that one alone": and_then(lambda table, fight, duellist: table.choose(duellist, lambda: [PASS(), PASS()])),
    "call `open_round`": {"turn": lambda table, fight: None},
    "was over in": {"turn": lambda table, fight: skirmish.open_round(table, fight, [])},
    "not in Game.verbs": {"verbs": [skirmish.STRIKE, skirmish.BREATHE]},
    "share a word": {"verbs": [*skirmish.GAME.verbs, Verb("attack")]},
    "Two verbs": {"verbs": [Verb("strike"), *skirmish.GAME.verbs]},
    "Write it as “berserk”": {"tactics": {"Berserk": always(skirmish.STRIKE)}},
    "must return None": {"objection": lambda *_: "No."},
    "must be a fighter's int": {"fields": [Field("wits")]},
    "has health already": {"fields": [Field("health")]},
    "has hp already": {"fields": [Field("hp")]},
    "explain each value": {"rulings": [Ruling("ties", {"parry": ""})]},
    "show a hidden fighter's hit": and_then(lambda table, fight, duellist: table.say(Passed(f"{duellist.hp} HP"))),
    "not a whole number": and_then(lambda table, fight, duellist: setattr(duellist, "hp", duellist.hp / 2)),
    "as a function": and_then(lambda table, fight, duellist: table.choose(duellist, [PASS()])),
    "Call a verb": and_then(lambda table, fight, duellist: table.choose(duellist, lambda: [PASS])),
    "takes Dice": and_then(lambda table, fight, duellist: table.roll(duellist, Roll("luck", "1d4"))),
    "every game's posts": {"verbs": [*skirmish.GAME.verbs, Verb("slash", also=("cut",))]},
    "No event has the stake": {"verbs": [*skirmish.GAME.verbs, Verb("trip", stake="trip")]},
    "Make each tactic": {"tactics": {"plain": [skirmish.STRIKE]}},
    "A tactic uses “trip”": {"sensible": lambda fight, duellist: always(Verb("trip"))},
    "not on the form": {"budget": Budget(5, ["wits"])},
    "not the class": {"campaign": BetweenFights},
    "has “phase” already": {"fight": Phased},
    "who has `left`": {"fight": Forgiving},
    "no ready characters": {"package": None},
    "No game called “melee”": {"id": "melee"},
}


@pytest.mark.parametrize("message", BREACHES)
def test_a_breach_is_named(message, monkeypatch):
    monkeypatch.setattr(skirmish, "GAME", replace(skirmish.GAME, **BREACHES[message]))
    with pytest.raises(AssertionError, match=message):
        check_game(skirmish.GAME)


def test_a_crash_after_an_edit_comes_with_the_posts_that_led_to_it(monkeypatch):
    monkeypatch.setattr(skirmish, "GAME", replace(skirmish.GAME, turn=forget_that_fighters_leave))
    with pytest.raises(LookupError, match=r"(?s)The posts were:.*GM: remove"):
        check_game(skirmish.GAME)
