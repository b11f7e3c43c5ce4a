"""What every game must do. It runs on each installed game, the toy plug-in among them."""

import random
import string
from collections import Counter

import msgspec
import pytest

from overseer.dice import Dice
from overseer.engine import Status, Table
from overseer.engine.fight import Phase
from overseer.engine.orders import decide
from overseer.engine.walk import walk
from overseer.referee.admission import SheetText
from overseer.referee.log import line_of
from overseer.referee.reading.post import PostReader
from overseer.referee.referee import Referee
from overseer.referee.replies import sentence
from overseer.service.rulebooks import Rules
from tests.conformance.randomly import GAMES, NOW, random_rules, random_sides, seeded_setup, sheets_of

pytestmark = pytest.mark.parametrize("game_id", GAMES)


class Inspector(Table):
    """Answers at random, and checks each question and event as it passes."""

    def __init__(self, game, fight, rng):
        self.game, self.fight, self.rng = game, fight, rng
        self.reader = PostReader(game, fight.fighters)
        self.seen = Counter()

    def throw(self, fighter, roll, dice):
        assert isinstance(dice, Dice)
        assert roll.purpose
        self.seen["rolls"] += 1
        return roll.showing(fighter.name, [self.rng.randint(1, dice.sides) for _ in range(dice.count)])

    def ask(self, fighter, options):
        assert len({str(option) for option in options}) == len(options)
        for option in options:
            (speech,) = self.reader.read(f"{fighter.name}: {option}").speeches
            assert speech.items[0].among(options, self.fight) == [option]
            assert self.game.objection(self.fight, fighter, option) is None
        for tactic in self.game.tactic.values():
            assert decide(tactic, self.fight, fighter, options) in options
        self.seen["choices"] += 1
        return self.rng.choice(options[: self.rng.randint(1, len(options))])

    def say(self, event):
        blanks = {name for _, name, _, _ in string.Formatter().parse(event.wording) if name}
        assert blanks <= set(event.__struct_fields__)
        assert sentence(line_of(event))
        self.seen["events"] += 1


def started(rules, sides):
    fight = rules.game.fight(rulings=dict(rules.rulebook.rulings), phase=Phase.PLAYING)
    for side, sheets in enumerate(sides, 1):
        for sheet in sheets:
            fighter = rules.check(sheet).legal().character.fighter
            fighter.name, fighter.side = f"{fighter.name} {len(fight.fighters) + 1}", side
            fight.fighters.append(fighter)
    return fight


def test_a_game_keeps_the_contract_through_whole_fights(game_id):
    finished, seen = 0, Counter()
    for seed in range(6):
        rng = random.Random(seed)
        rules = random_rules(rng, game_id)
        game = rules.game
        # The engine does not assume two sides.
        fight = started(rules, random_sides(rng, game) + [sheets_of(game)[:1]] * (seed == 0))
        names = [fighter.name for fighter in fight.fighters]
        while not fight.outcome and fight.round < 40:
            before = fight.round
            game.turn(table := Inspector(game, fight, rng), fight)
            seen += table.seen
            state = msgspec.json.encode(fight)
            fight = game.load(msgspec.Raw(state))
            assert msgspec.json.encode(fight) == state
            assert fight.round - before in (0, 1)
            assert [fighter.name for fighter in fight.fighters] == names
            assert all(f.hp <= f.max_hp and (f.hp > 0 or f.status is not Status.STANDING) for f in fight.fighters)
        finished += bool(fight.outcome)
    assert finished >= 3
    assert seen.keys() == {"rolls", "choices", "events"}


def test_the_chances_of_a_turns_branches_add_up_to_one(game_id):
    rules = Rules(game_id)
    game, rng = rules.game, random.Random(1)
    fight = started(rules, [sheets_of(game)[:1], sheets_of(game)[-1:]])
    for _ in range(6):
        state = msgspec.Raw(msgspec.json.encode(fight))

        def play(walker, state=state):
            copy = game.load(state)
            walker.answer = lambda fighter, options: decide(game.tactic["plain"], copy, fighter, options)
            game.turn(walker, copy)

        assert sum(chance for chance, _ in walk(play, 10_000)) == pytest.approx(1)
        game.turn(Inspector(game, fight, rng), fight)
        if fight.outcome:
            break


def test_every_field_is_an_attribute_and_every_ruling_has_a_meaning(game_id):
    rules = Rules(game_id)
    fighter = rules.check(sheets_of(rules.game)[0]).character.fighter
    assert all(isinstance(getattr(fighter, field.name), int) for field in rules.game.fields)
    assert all(meaning for ruling in rules.game.rulings for meaning in ruling.readings.values())


def test_a_printed_sheet_reads_back_as_the_same_character(game_id):
    rules = Rules(game_id)
    for sheet in sheets_of(rules.game):
        first = rules.check(sheet).legal()
        again = rules.check(SheetText(first.sheet.printed())).legal()
        assert again.character.values == first.character.values
        assert again.entering(rules.game) == first.entering(rules.game)


def test_fighters_with_a_tactic_play_a_fight_by_themselves(game_id):
    rules = Rules(game_id)
    sheets = sheets_of(rules.game)
    sides = [[rules.check(SheetText(f"{sheet.text}\nTactic: plain"))] for sheet in (sheets[0], sheets[-1])]
    row = Referee(seeded_setup(random.Random(1), rules), NOW).open(sides)
    assert row.entry.board.outcome.kind in ("win", "draw")
