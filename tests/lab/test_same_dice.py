"""The interpreter says what a rulebook means. Given the same dice, machine code must play the very same fight."""

import re
from array import array
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import starmap
from random import Random

import pytest

from overseer.engine import Dice, Kind
from overseer.engine.orders import Order, Phrase, When
from overseer.lab import interpreter
from overseer.lab.native.compiling import compiled
from overseer.lab.native.running import cells, fights
from overseer.lab.native.running.dice import GENERATOR
from overseer.lab.native.running.setting import Plan, Setting, Start
from overseer.lab.native.simulation import Native
from overseer.lab.native.writing.functions import PAST_A_LIMIT
from overseer.lab.native.writing.state import POSTS, ROUNDS
from overseer.lab.native.writing.values import ANY_NUMBER
from overseer.lab.staging import Assumptions, from_row
from overseer.language import game_from
from overseer.referee.play.admission import SheetText, check
from overseer.referee.record.entries import DiceSource, Setup
from overseer.referee.referee import Posted, Referee
from overseer.refusal import Refusal
from overseer.service.rulebooks import Rules, ready_characters
from overseer.testing.random_edits import random_answer, random_edit
from tests.games.test_cookbook import RECIPES
from tests.lab.random_rulebooks import rulebook
from tests.language.rulebooks import EVERY_RULEBOOK
from tests.sparing import sampled

FIGHTS, ROUNDS_EACH = 4, 6
SIZES = [[1, 1]] * 4 + [[1, 2], [2, 2], [3, 1], [1, 1, 1]]
TOLLS = ["damage {} 1d4 each round for 2 rounds", "heal {} 2 each round", "give {} Dazed for 1 round"]
SHEETS = {
    "kowsauni": (
        "Power 3-9, Defense 0-5, Combat Dice 0-7, Mental Power 3-7, Life 2-6, Equip 4-6, Speed 7-11",
        {"Abilities": "ability", "Powers": "power", "Items": "item"},
    ),
    "corps": ("STR 8-18, CON 8-18, AGI 14, QUI 8-18, REA 16, PRE 14, SD 14, INT 10\nWeapon: Maul", {"Spells": "spell"}),
    "isadoln": ("STR 0-9, DEX 0-9, LCK 4\nWeapon: Axe 5-30\nArmor: Hides 10+2b", {"Techniques": "technique"}),
}
USUAL = {"Powers": ["Switch"], "Items": ["Backpack", "Medkit", "Medkit"]}
COMPARED = {cells.STATUS, cells.HP, cells.MAX_HP, cells.SIDE, cells.VERDICT, cells.COUNT, cells.USED, cells.TURNS}


def random_order(rng, game, fight, fighter):
    verb, names = rng.choice(list(game.verb.values())), [each.name for each in fight.fighters]
    is_aimed = verb.target is not None
    phrase = Phrase(
        verb.word,
        rng.choice(["", *fighter.things() * 3]) if verb.thing else "",
        tuple(rng.sample(names, rng.choice([0, 0, 0, 1, 2]))) if is_aimed else (),
        rng.choice(["", "weakest", "weakest", "strongest"]) if is_aimed else "",
        rng.choice(["", "", *game.manners]),
        rng.choice([0, 0, 1, 2]) if verb.amount else 0,
        tuple(rng.sample(names, 1)) if is_aimed and rng.random() < 0.1 else (),
    )
    number = rng.choice(["hp", "roll", *game.tested])
    whose = "" if number == "roll" else rng.choice(["", "foe", "ally"])
    when = When(number, rng.choice(["below", "above"]), rng.randint(0, 20 if number == "hp" else 5), whose)
    if game.tested.get(number) is Kind.FLAG:
        when = When.having(number, whose, has=rng.random() < 0.5)
    return Order(phrase, rng.choice([None, when]), once=rng.random() < 0.25)


def random_post(rng, game, board):
    awaited = board.waiting[0]
    if rng.random() < 0.1:
        return f"GM: {rng.choice(TOLLS).format(rng.choice(board.scores).name)}"
    if rng.random() < 0.25:
        return random_edit(rng, game, board)
    if not awaited.dice:
        return random_answer(rng, board)
    dice = Dice.read(awaited.dice)
    return f"{awaited.fighter}: rolled {' '.join(map(str, dice.thrown(lambda: rng.choice(dice.faces))))}"


def random_trial(rng, game, sheets=None):
    """Some way into a fight that a game master has meddled with, under random rulings and orders."""
    rules = game.rulebook([f"{each.key}={rng.choice(list(each.readings))}" for each in game.rulings])
    cast = [check(game, rules, sheet) for sheet in sheets or map(SheetText, game.ready.values())]
    sizes = [1, 1] if game.duels_only else rng.choice(SIZES)[: game.most_sides]
    referee = Referee(Setup.of("", game, rules, DiceSource.REPORTED, None, bytes(32)), datetime.now(UTC))
    row = referee.open([rng.choices(cast, k=size) for size in sizes])
    for _ in range(rng.choice([0, 3, 6, 12])):
        with suppress(Refusal):
            following = referee.post(row, Posted(random_post(rng, game, row.entry.board)))
            row = row if following.entry.board.outcome else following
    stage = from_row(game, row, Assumptions(rounds=ROUNDS_EACH))
    orders = {
        each.name: [random_order(rng, game, stage.fight, each) for _ in range(rng.choice([0, 3, 8]))]
        + list(stage.trial.orders[each.name])
        for each in stage.fight.fighters
    }
    return replace(stage.trial, orders=orders)


def compared_in(book):
    return {*COMPARED, ROUNDS, POSTS, *book.variables}


def write(scene):
    for column in (GENERATOR, ROUNDS, POSTS):
        scene.state.allow((column, None), ANY_NUMBER)
    with scene.code.function("opening"):
        fights.play_open_step(scene)
    with scene.code.function("fight"):
        fights.play_on(scene, compared_in(scene.book))


def by_machine_code(program, number):
    """Every cell as the fight leaves it, or else why it was given up."""
    words = array("Q", program.start.tobytes())
    words[program.cells.index((GENERATOR, None))] = interpreter.first_state(0, number)
    for name in ("opening", "fight"):
        if why := program.function(name)(words.buffer_info()[0], None):
            return why
    return program.layout.read(array("q", words.tobytes()))


def assert_alike(trial):
    """The answer is how many fights were compared."""
    plan, compared = Plan(trial), 0
    program = compiled(plan, write, optimised=False)
    for number in range(FIGHTS):
        while isinstance(found := by_machine_code(program, number), int) and found != PAST_A_LIMIT:
            program = compiled(plan := plan.roomier(found), write, optimised=False)
        try:
            players, rounds = interpreter.play(trial, 0, number)
        except Refusal:
            continue
        assert found != PAST_A_LIMIT
        setting = Setting(replace(plan, starts=[Start(players.fight, {})]))
        wanted = setting.starts[1] | {(ROUNDS, None): rounds, (POSTS, None): players.posts}
        for cell in {*wanted, *found}:
            if cell[0] in compared_in(setting.book):
                assert found.get(cell, cell[0].blank) == wanted.get(cell, cell[0].blank), (number, cell)
        compared += 1
    return compared


@pytest.mark.parametrize("seed", sampled(range(8), 2))
def test_a_random_rulebook(seed):
    rng = Random(seed)
    assert assert_alike(random_trial(rng, game_from(rulebook(rng))))


@pytest.mark.parametrize("number", sampled(range(len(EVERY_RULEBOOK)), 3))
def test_every_starter_and_recipe(number):
    assert assert_alike(random_trial(Random(number), game_from(EVERY_RULEBOOK[number]))) == FIGHTS


@pytest.mark.parametrize("seed", sampled(range(3), 3))
@pytest.mark.parametrize("game_id", ["kowsauni", "isadoln", "corps"])
def test_our_games(game_id, seed):
    game = Rules(game_id).game
    assert assert_alike(random_trial(Random(seed), game, ready_characters(game).values())) == FIGHTS


def cooked(rng, game_id):
    """The game with all its recipes, and sheets that list anything in them or in its catalogue."""
    rules = Rules(game_id, house_rules=[("", "\n".join(RECIPES[game_id].values()))])
    book, sections = rules.game._rules.book, rules.rulebook.catalogue.sections

    def listed(heading, kind):
        written = [name for name, entry in book.entries.items() if entry.kind == kind]
        others = [entry["name"] for entry in sections.get(heading.lower(), {}).values() if not entry.get("specialty")]
        others = [name for name in others if name != "Special Attack"]
        names = [rng.choice(written), *rng.sample(others, min(len(others), 1)), *USUAL.get(heading, ())]
        return f"{heading}: {', '.join(dict.fromkeys(names) if kind != 'item' else names)}"

    def sheet():
        numbers, lists = SHEETS[game_id]
        numbers = re.sub(r"(\d+)-(\d+)", lambda span: str(rng.randint(int(span[1]), int(span[2]))), numbers)
        return SheetText("\n".join(["Name: Foe\nNPC: yes", numbers, *starmap(listed, lists.items())]))

    return rules.game, [sheet(), sheet()]


@pytest.mark.parametrize("game_id", RECIPES)
def test_our_games_with_house_rules(game_id):
    rng = Random(1)
    assert assert_alike(random_trial(rng, *cooked(rng, game_id))) == FIGHTS


@pytest.mark.parametrize("name", sampled(["isadoln", "ranked-moves", "secret-moves"], 3))
def test_trials_that_share_a_program(name):
    game = Rules(name).game
    trials = [random_trial(Random(seed), game, ready_characters(game).values()) for seed in range(3)]
    for trial, native in zip(trials, Native.sharing(trials), strict=True):
        assert native.simulate(1, range(FIGHTS)) == interpreter.simulate(trial, 1, range(FIGHTS))
