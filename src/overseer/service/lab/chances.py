"""The odds of a fight: how it ends, who falls, and how long it takes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from overseer.engine import Status
from overseer.engine.orders import by_precedence
from overseer.lab.simulation import check_count, play, search, seed_of
from overseer.lab.solving import solve_each
from overseer.lab.staging import Assumptions, Stage, from_sheets, sides_in
from overseer.lab.trial import Answer, Tally, Unsolved, margin
from overseer.lab.workers import Progress, Workers
from overseer.markup import GAP, Bar, Block, Grid, Heading, Paragraph
from overseer.referee.play.admission import SheetText
from overseer.referee.play.sides import FEWEST_SIDES
from overseer.referee.reading.items import spoken
from overseer.service.fights.playing import Fights
from overseer.service.lab.found import ORDERS_FOUND, PLAIN_OTHERWISE, cap_warning, gain_note, lists_of, told
from overseer.service.lab.live import from_here, live
from overseer.service.lab.wording import give_or_take, interpreted_because, note, tactics_assumed, workings
from overseer.service.result import Result
from overseer.service.rulebooks import Rules, warnings_by_name
from overseer.text.phrasing import counted, listed, percent, shortened

if TYPE_CHECKING:
    from overseer.lab.search.finding import Found

USUAL = Assumptions()
_WITHOUT_A_WINNER = ("draw", "escaped", "avoided", "undecided")
_PICKED_ON_FIRST = (
    "Much depends on who is picked on. Nobody makes a pact, and of equally weak foes the first listed is chosen."
)


def odds(
    rules: Rules,
    sides: Sequence[Sequence[SheetText]],
    *,
    exact: bool = False,
    fights: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    assumed: Assumptions = USUAL,
    processes: bool = False,
) -> Result:
    """Whoever gives the sheets knows their numbers, so nothing is withheld but a hidden fighter's orders."""
    checked = [[rules.check(sheet) for sheet in side] for side in sides]
    stage = from_sheets(rules.game, rules.rulebook.rulings, checked, assumed)
    with Workers(progress, processes=processes) as workers:
        result = _odds(f"Odds in {rules.game.title}", stage, exact, fights, seed, workers)
    warnings = [
        f"{name} is hidden, and these odds hint at the numbers. Keep them from players." for name in stage.hidden
    ]
    of_sheets = warnings_by_name(sheet for side in checked for sheet in side)
    return replace(result, warnings=[*result.warnings, *warnings, *rules.doubts, *of_sheets])


def fight_odds(
    fights: Fights,
    name: str,
    viewer: str = "",
    *,
    count: int | None = None,
    progress: Progress | None = None,
    exact: bool = False,
    seed: int | None = None,
    assumed: Assumptions = USUAL,
    processes: bool = False,
) -> Result:
    """The odds from a stored fight's open question on."""
    title, *_, stage = live(fights, name, viewer, assumed)
    with Workers(progress, processes=processes) as workers:
        return from_here(_odds(f"Odds in {title}, from here on", stage, exact, count, seed, workers), stage)


def _odds(title: str, stage: Stage, exact: bool, fights: int | None, seed: int | None, workers: Workers) -> Result:
    check_count(fights)
    seed, warnings, answer = seed_of(seed), [], None
    (found,) = search([stage.bout], seed, workers)
    if exact:
        try:
            answer = solve_each(found.trials() if found else [(1, stage.trial)], workers)
        except Unsolved as reason:
            warnings.append(f"These odds are simulated, not exact, because {reason}.")
    if not answer:
        (played,) = play([stage.bout], [found], fights, seed, workers)
        answer = Answer(played.tallies[0], played.why_interpreted)
    (tally, why_interpreted), gain = answer, found.gain if found else None
    data = _json(stage, tally, found)
    tactics, cap = stage.tactics.values(), stage.trial.rounds
    data |= workings(tally.fights, seed, cap, tactics, why_interpreted, workers.seconds, gain)
    data["search_seed"] = seed if found else None
    method = f"From {counted(tally.fights, 'simulated fight')}, with seed {seed}. Margins are for 95% confidence."
    exactly = f"These odds are exact for the orders found with seed {seed}." if found else "These odds are exact."
    document = [
        Heading(title),
        _outcomes(stage, tally),
        GAP,
        _fates(data["fighters"]),
        GAP,
        *_length(stage, tally),
        *cap_warning(tally.share("undecided"), cap, stage.searching),
        *_orders(data["fighters"]),
        note(f"{method if tally.fights else exactly} {tactics_assumed(stage.tactics)}"),
        *gain_note([] if gain is None else [gain]),
        *([note(_PICKED_ON_FIRST)] if len(_taken_sides(stage)) > FEWEST_SIDES else []),
        *interpreted_because(why_interpreted, searched=bool(found)),
    ]
    return Result(document, data, warnings=warnings)


def _json(stage: Stage, tally: Tally, found: "Found | None") -> dict[str, Any]:
    trial = found.trials()[0][1] if found else stage.trial
    wins = [tally.win(side) for side in sides_in(stage.fight)]
    others = {kind: tally.share(kind) for kind in _WITHOUT_A_WINNER}
    rounds, posts = tally.length() or (None, None)
    fighters = [
        {
            "name": fighter.name,
            "side": fighter.side,
            "falls": tally.fate(seat, Status.DOWN, Status.DEAD),
            "dies": tally.fate(seat, Status.DEAD),
            "tactic": stage.tactics[fighter.name],
            "orders": None
            if fighter.name in stage.hidden
            else [spoken(trial.game, order) for order in by_precedence(trial.orders[fighter.name])],
            "lists": None if fighter.name in stage.hidden else lists_of(found, fighter.name),
        }
        for seat, fighter in enumerate(stage.fight.fighters)
    ]
    return {
        "method": "simulated" if tally.fights else "exact",
        "win": wins,
        **others,
        "margin": max(margin(chance, tally.fights) for chance in (*wins, *others.values())),
        "rounds": rounds,
        "posts": posts,
        "fighters": fighters,
    }


def _orders(fighters: Sequence[dict[str, Any]]) -> list[Block]:
    lines = [line for each in fighters for line in told(each["name"], each["lists"] or [])]
    return [GAP, ORDERS_FOUND, *lines, PLAIN_OTHERWISE, GAP] if lines else []


def _taken_sides(stage: Stage) -> list[int]:
    return sorted({fighter.side for fighter in stage.fight.fighters})


def _outcomes(stage: Stage, tally: Tally) -> Grid:
    chances, sides = {}, _taken_sides(stage)
    for side in sides:
        names = listed(fighter.name for fighter in stage.fight.fighters if fighter.side == side)
        chances[f"Side {side} wins: {shortened(names, 40)}"] = tally.win(side)
    cap = counted(stage.trial.rounds, "more round" if stage.fight.round else "round")
    without_a_winner = {
        "draw": "A draw",
        "escaped": "A side escapes" if len(sides) == FEWEST_SIDES else "Every side but one escapes",
        "avoided": "The fight is avoided",
        "undecided": f"Undecided after {cap}" if tally.fights else "It never ends",
    }
    for kind, outcome in without_a_winner.items():
        if chance := tally.share(kind):
            chances[outcome] = chance
    if not tally.fights:
        return Grid(["Outcome", "Chance"], [[name, Bar(percent(each, 4), each)] for name, each in chances.items()])
    rows: list[list[str | Bar]] = [
        [name, Bar(percent(each), each), give_or_take(margin(each, tally.fights))] for name, each in chances.items()
    ]
    return Grid(["Outcome", "Chance", "Margin"], rows)


def _fates(fighters: Sequence[dict[str, Any]]) -> Grid:
    fates = ["falls", "dies"] if any(fighter["dies"] for fighter in fighters) else ["falls"]
    rows = [[each["name"], str(each["side"]), *(percent(each[fate]) for fate in fates)] for each in fighters]
    return Grid(["Fighter", "Side", *map(str.title, fates)], rows)


def _length(stage: Stage, tally: Tally) -> list[Block]:
    if not (length := tally.length()):
        return []
    rounds, posts = length
    subject = "A fight that ends" if tally.share("undecided") else "The fight"
    more = "more " if stage.fight.round else ""
    return [Paragraph.of(f"{subject} takes {rounds:.1f} {more}rounds and {posts:.1f} {more}posts, on average.")]
