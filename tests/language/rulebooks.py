"""The rulebooks that ship or are in the manual, and playing one at random."""

import re
from importlib.resources import files
from pathlib import Path

from overseer.engine import Table
from overseer.engine.game import stored
from overseer.referee.play.admission import SheetText, check
from overseer.referee.record.log import line_of
from overseer.testing.scripted import begun

DOCS = Path(__file__).parents[2] / "docs"
STARTERS = {
    file.name.removesuffix(".rules"): file.read_text("utf-8")
    for file in sorted(files("overseer.games").joinpath("starters").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".rules")
}


def blocks(page):
    return re.findall(r"```rules\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


BASE, *RECIPES = blocks("rulebook-cookbook.md")
EVERY_RULEBOOK = [*STARTERS.values(), *(f"{recipe}\n{BASE}" for recipe in RECIPES)]


class RandomTable(Table):
    def __init__(self, rng):
        self.rng, self.lines = rng, []

    def say(self, event):
        self.lines.append(line_of(event))

    def throw(self, fighter, roll, dice):
        return roll.showing(fighter.name, dice.thrown(lambda: self.rng.choice(dice.faces)))

    def ask(self, fighter, options):
        option = self.rng.choice(options)
        return option.taken(options, 0, tuple(option.other_targets(options)[: option.most_targets - 1]))

    def ask_game_master(self, question, answers):
        return self.rng.choice(answers)


def play_at_random(game, rng, steps=40, table=RandomTable):
    """Between steps the fight is stored and loaded again, as it is between posts."""
    rules = game.rulebook()
    cast = [each for sheet in game.ready.values() if not (each := check(game, rules, SheetText(sheet))).refusal]
    table = table(rng)
    if cast:
        sides = [rng.choices(cast, k=1 if game.duels_only else rng.randint(1, 2)) for _ in range(2)]
        fight = begun(game, rules.rulings, sides)
        for _ in range(steps):
            if not fight.outcome:
                game.turn(table, fight)
                fight = game.load(stored(fight))
    return table.lines
