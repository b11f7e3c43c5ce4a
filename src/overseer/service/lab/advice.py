"""What each answer to a fight's open question does for winning, and for coming out of it alive."""

from collections.abc import Sequence
from math import hypot
from typing import Any

from overseer.engine import Fighter, Status
from overseer.engine.question import Question
from overseer.lab.advising import weigh
from overseer.lab.simulation import seed_of
from overseer.lab.staging import Assumptions, Stage
from overseer.lab.trial import Tally, margin
from overseer.lab.workers import Progress, Workers
from overseer.markup import GAP, Bar, Block, Grid, Heading, Paragraph, Span
from overseer.referee.play.leeway import AMOUNTS_TRIED, worth_trying
from overseer.referee.record.board import GM, Board
from overseer.referee.show.view import View
from overseer.refusal import Refusal
from overseer.service.fights.playing import Fights
from overseer.service.lab.chances import USUAL
from overseer.service.lab.found import cap_warning
from overseer.service.lab.live import from_here, live
from overseer.service.lab.wording import give_or_take, interpreted_because, note, tactics_assumed, workings
from overseer.service.result import Result
from overseer.text.phrasing import counted, listed, percent

Option = dict[str, Any]

_NOT_EVERY_AMOUNT = f"Only {AMOUNTS_TRIED} amounts of an order are tried, so one between them may do better."
_WORTH_TELLING = 0.02
"""How much safer cautious play must be, to have a table of its own."""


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
    question, seed = _asked(view, board, stage), seed_of(seed)
    answers, fighter = worth_trying(question.options), stage.fight[question.fighter]
    with Workers(progress, processes=processes) as workers:
        weighed = weigh(stage, fighter.name, answers, count, seed, workers)
    options: list[Option] = [
        {
            "option": str(answer),
            **_fates(stage, fighter, bold),
            "cautious": _fates(stage, fighter, cautious),
            "fights": bold.fights,
            "share": weighed.chances and weighed.chances[at],
        }
        for at, (answer, bold, cautious) in enumerate(zip(answers, weighed.to_win, weighed.to_survive, strict=True))
    ]
    _judge(options)
    each, advice = weighed.to_win[0].fights, _in_a_sentence(options)
    document = [
        Heading(f"Advice for {fighter.name} in {title}"),
        Paragraph.of(advice),
        GAP,
        *_tables(options),
        *cap_warning(max(tally.share("undecided") for tally in weighed.to_win), stage.trial.rounds, stage.searching),
        note(f"From {counted(each, 'simulated fight')} after each option, with seed {seed}."),
        note(tactics_assumed(stage.tactics)),
        *([note(_NOT_EVERY_AMOUNT)] if any(option.amount > AMOUNTS_TRIED for option in question.options) else []),
        *interpreted_because(weighed.why_interpreted, searched=bool(stage.searching)),
    ]
    data = {"name": title, "fighter": fighter.name, "advice": advice, "options": options}
    tactics, cap = stage.tactics.values(), stage.trial.rounds
    how = workings(each * len(options), seed, cap, tactics, weighed.why_interpreted, workers.seconds)
    return from_here(Result(document, data | how), stage)


def _asked(view: View, board: Board, stage: Stage) -> Question:
    """A player is advised only on their own choices. Anyone else is told of whoever is waited for."""
    asked = next((each for each in board.open_questions if view.plays(each.fighter)), board.waiting[0])
    if asked.fighter == GM or asked.kind != "choice":
        awaited = "the game master" if asked.fighter == GM else f"{asked.fighter} to roll"
        raise Refusal(f"The fight is waiting for {awaited}, so there is no choice to advise on. Ask for its odds.")
    if view.viewer in view.state.seats and not view.plays(asked.fighter):
        raise Refusal(
            f"The fight is waiting for {board.whom}, so {view.viewer} has no choice to make yet. Ask for its odds."
        )
    return next(question for question in stage.questions if question.fighter == asked.fighter)


def _fates(stage: Stage, fighter: Fighter, tally: Tally) -> dict[str, float]:
    seat, win = stage.fight.fighters.index(fighter), tally.win(fighter.side)
    return {
        "win": win,
        "margin": margin(win, tally.fights),
        "escapes": tally.fate(seat, Status.FLED, Status.AVOIDED),
        "falls": tally.fate(seat, Status.DOWN, Status.DEAD),
        "dies": tally.fate(seat, Status.DEAD),
    }


def _judge(options: list[Option]) -> None:
    """Sort them by winning. Any that is within the margins of the `best`, or of the `safest`, is called so too."""
    options.sort(key=lambda option: (-option["win"], option["falls"]))
    for option in options:  # A search for safety may do a little worse than the search for a win did.
        if option["falls"] < option["cautious"]["falls"]:
            option["cautious"] = {key: option[key] for key in option["cautious"]}
    least = min(option["cautious"]["falls"] for option in options)
    for option in options:
        falls, fights = option["cautious"]["falls"], option["fights"]
        option["best"] = options[0]["win"] - option["win"] <= hypot(options[0]["margin"], option["margin"])
        option["safest"] = falls - least <= hypot(margin(least, fights), margin(falls, fights))


def _in_a_sentence(options: Sequence[Option]) -> str:
    best = options[0]
    safest = next(option for option in options if option["safest"])
    bold, cautious = best["falls"], safest["cautious"]["falls"]
    if best["share"] is not None and (shares := [option for option in options if option["share"]])[1:]:
        mix = listed((f"“{it['option']}” {it['share']:.0%} of the time" for it in shares), "or")
        return f"A foe who guesses your move can beat it, so choose at random: {mix}."
    if all(option["best"] and option["safest"] for option in options):
        return f"It makes no clear difference what you choose here: you win {percent(best['win'], 0)} of the time."
    if best["win"] < best["margin"]:
        to_win = "No option was seen to win."
    else:
        to_win = f"To win, say “{best['option']}”: your side then wins {percent(best['win'], 0)} of the time."
    if bold - cautious < _WORTH_TELLING:
        return f"{to_win} Nothing else is much safer." if bold else to_win
    how = "keep to it and play safe afterwards" if safest is best else f"say “{safest['option']}”"
    return f"{to_win} To survive, {how}: you then fall {percent(cautious, 0)} of the time, not {percent(bold, 0)}."


def _tables(options: Sequence[Option]) -> list[Block]:
    if all(option["falls"] - option["cautious"]["falls"] < _WORTH_TELLING for option in options):
        return [_table(options, ("best", "safest")), GAP]
    cautious = sorted((option | option["cautious"] for option in options), key=lambda option: option["falls"])
    return [
        Paragraph.of(Span("If you then play to win", "strong")),
        _table(options, ("best",)),
        GAP,
        Paragraph.of(Span("If you then play to survive", "strong")),
        _table(cautious, ("safest",)),
        GAP,
    ]


def _table(options: Sequence[Option], verdicts: Sequence[str]) -> Grid:
    """A fate that nobody meets has no column, and a verdict that all share is left out."""
    fates = [fate for fate in ("escapes", "falls", "dies") if any(option[fate] for option in options)]
    telling = [verdict for verdict in verdicts if not all(option[verdict] for option in options)]
    rows = [
        [
            option["option"],
            Bar(percent(option["win"]), option["win"]),
            give_or_take(option["margin"]),
            *(percent(option[fate]) for fate in fates),
            f"choose {option['share']:.0%}" if option["share"] else " and ".join(it for it in telling if option[it]),
        ]
        for option in options
    ]
    return Grid(["Option", "Side wins", "Margin", *map(str.title, fates), ""], rows)
