"""What each answer to a fight's open question does for the chance of winning."""

from dataclasses import replace
from math import hypot
from typing import Any

from overseer.engine import Status
from overseer.engine.game import AnyGame
from overseer.lab.simulation import seed_of, simulate
from overseer.lab.staging import Assumptions
from overseer.lab.trial import margin
from overseer.lab.workers import Progress, Workers
from overseer.markup import GAP, Bar, Grid, Heading
from overseer.referee.play.leeway import order_within
from overseer.referee.record.board import GM, Awaited
from overseer.referee.record.inputs import Chosen
from overseer.refusal import Refusal
from overseer.service.fights.playing import Fights
from overseer.service.lab.chances import USUAL
from overseer.service.lab.live import from_here, live
from overseer.service.lab.wording import give_or_take, interpreted_because, note, percent, tactics_assumed, workings
from overseer.service.result import Result
from overseer.text.phrasing import counted

_AMOUNTS = 5
_NOT_EVERY_AMOUNT = f"Only {_AMOUNTS} amounts of an order are tried, so one between them may do better."


def advise(
    fights: Fights,
    name: str,
    viewer: str = "",
    *,
    count: int | None = None,
    progress: Progress | None = None,
    seed: int | None = None,
    assumed: Assumptions = USUAL,
    processes: bool = False,
) -> Result:
    """`count` fights are played after each option, with the lab's dice and never the fight's."""
    title, view, board, stage = live(fights, name, viewer, assumed)
    asked = next((each for each in board.open_questions if view.plays(each.fighter)), board.waiting[0])
    trial, seed = stage.trial, seed_of(seed)
    if asked.fighter == GM or asked.kind != "choice":
        awaited = "the game master" if asked.fighter == GM else f"{asked.fighter} to roll"
        raise Refusal(f"The fight is waiting for {awaited}, so there is no choice to advise on. Ask for its odds.")
    tried = [choice for option in asked.options for choice in _choices(view.game, asked, option)]
    trials = [replace(trial, script=(*trial.script, choice)) for choice in tried]
    with Workers(progress, processes=processes) as workers:
        answers = simulate(trials, count, seed, workers)
    fighter = stage.fight[asked.fighter]
    options: list[dict[str, Any]] = [
        {
            "option": choice.phrase,
            "win": tally.win(fighter.side),
            "margin": margin(tally.win(fighter.side), tally.fights),
            "falls": tally.fate(stage.fight.fighters.index(fighter), Status.DOWN, Status.DEAD),
            "fights": tally.fights,
        }
        for choice, (tally, _) in zip(tried, answers, strict=True)
    ]
    options.sort(key=lambda option: -option["win"])
    for option in options:
        option["best"] = options[0]["win"] - option["win"] <= hypot(options[0]["margin"], option["margin"])
    (each, why_interpreted), *_ = answers
    document = [
        Heading(f"Advice for {fighter.name} in {title}"),
        _table(options),
        GAP,
        note(f"From {counted(each.fights, 'simulated fight')} after each option, with seed {seed}."),
        note(tactics_assumed(stage.tactics)),
        *([note(_NOT_EVERY_AMOUNT)] if any(x.most > _AMOUNTS for x in asked.leeway.values()) else []),
        *interpreted_because(why_interpreted),
    ]
    data = {"name": title, "fighter": fighter.name, "options": options}
    how = workings(
        each.fights * len(options), seed, trial.rounds, stage.tactics.values(), why_interpreted, workers.seconds
    )
    return from_here(Result(document, data | how), stage)


def _choices(game: AnyGame, asked: Awaited, option: str) -> list[Chosen]:
    """The option as it stands or, if it takes an amount, with a few that are spread from the most to the least."""
    leeway = asked.leeway.get(option)
    if not (leeway and leeway.most):
        return [Chosen(option, fighter=asked.fighter)]
    amounts = {1 + round(step * (leeway.most - 1) / (_AMOUNTS - 1)) for step in range(_AMOUNTS)}
    return [Chosen(order_within(game, leeway, each, ()), each, fighter=asked.fighter) for each in sorted(amounts)[::-1]]


def _table(options: list[dict[str, Any]]) -> Grid:
    verdict = "tied for best" if sum(option["best"] for option in options) > 1 else "best"
    rows = [
        [
            option["option"],
            Bar(percent(option["win"]), option["win"]),
            give_or_take(option["margin"]),
            percent(option["falls"]),
            verdict if option["best"] else "",
        ]
        for option in options
    ]
    return Grid(["Option", "Side wins", "Margin", "Falls", ""], rows)
