"""The long work that a job can be given. Each function takes its `progress` last."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.campaigns.encounters import Encounters
from overseer.service.fights import exchange
from overseer.service.result import Result
from overseer.service.rulebooks import Rules, ready_character
from overseer.service.web.jobs import Work
from overseer.service.web.table import Sitting
from overseer.service.web.workshop import Bench

AboutAFight = Literal["odds", "advice"]
OfBalance = Literal["report", "matchups", "worth", "ruling", "builds", "stalemates"]
AtTheBench = Literal["odds", "report", "comparison"]
Sides = Sequence[Sequence[SheetText]]


def verify(export: str, anchor: str, progress: lab.Progress) -> Result:
    progress(0, 0, "Checking every die and sum")
    return exchange.verify_export(export, anchor)


def odds(rules: Rules, sides: Sides, exact: bool, progress: lab.Progress) -> Result:
    return lab.odds(rules, sides, exact=exact, progress=progress)


def balance(
    question: OfBalance, rules: Rules, sides: Sides, ruling: str, points: int | None, progress: lab.Progress
) -> Result:
    """`ruling` is the one to compare, and `points` the budget of a build, if it is not the game's usual."""
    first, others = sides[0], [sheet for side in sides[1:] for sheet in side]
    match question:
        case "report":
            return lab.report(rules, [*first, *others], progress=progress)
        case "matchups":
            return lab.matchups(rules, [*first, *others], progress=progress)
        case "ruling":
            return lab.compare_rulings(rules, ruling, [*first, *others], progress=progress)
        case "builds":
            return lab.rank_builds(rules, lab.Spending(points), progress=progress)
        case "stalemates":
            return lab.stalemates(rules, lab.Spending(points), progress=progress)
        case "worth" if len(first) == 1:
            return lab.worth(rules, first[0], others, progress=progress)
    raise Refusal("Put one fighter on side 1, to be given the extra point.")


def at_the_bench(
    question: AtTheBench, bench: Bench, before: Bench, names: Sequence[str], progress: lab.Progress
) -> Result:
    """`before` is the version to compare with, and `names` are the ready characters whose odds are wanted."""
    rules = bench.rules
    if question == "odds":
        return lab.odds(rules, [[ready_character(rules.game, name)] for name in names], progress=progress)
    if question == "report":
        return lab.report(rules, progress=progress)
    return lab.compare(before.rules, rules, progress=progress)


def encounter_odds(encounters: Encounters, name: str, progress: lab.Progress) -> Result:
    return encounters.odds(name, progress=progress)


def about(table: Sitting, question: AboutAFight) -> Work:
    return partial(_about, table, question)


def _about(table: Sitting, question: AboutAFight, progress: lab.Progress) -> Result:
    ask = lab.advise if question == "advice" else lab.fight_odds
    return ask(table.fights, table.name, table.viewer, progress=progress)
