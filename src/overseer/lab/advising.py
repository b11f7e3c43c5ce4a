"""What comes of each answer to an open question."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from overseer.engine import Action
from overseer.lab import SEARCHING
from overseer.lab.backend import Backend, on_the_quickest
from overseer.lab.simulation import check_count, search, shared, simulate, tallied
from overseer.lab.staging import Stage
from overseer.lab.trial import Tally
from overseer.lab.workers import Workers
from overseer.referee.record.inputs import Chosen

if TYPE_CHECKING:
    from overseer.lab.search.finding import Found


class Weighed(NamedTuple):
    """A tally for each answer, as the fighter then plays `to_win` and `to_survive`. One who keeps to given orders has
    the same for both.

    chances: how often to give each answer, if it must not be foreseen.
    """

    to_win: Sequence[Tally]
    to_survive: Sequence[Tally]
    chances: Sequence[float] | None
    found: "Found | None"
    why_interpreted: str = ""


def weigh(
    stage: Stage, name: str, answers: Sequence[Action], fights: int | None, seed: int, workers: Workers
) -> Weighed:
    def searched(backend: Backend) -> Weighed:
        with workers.starting_up(SEARCHING):
            from overseer.lab.search.looking_ahead import Lookahead

        ahead = Lookahead(stage.bout, stage.questions, name, answers, seed, backend)
        lines = [(stage.trial, line) for line in (*ahead.lines(), *ahead.lines(survivor=name))]
        count = fights or shared(backend.pace.fights, len(lines))
        tallies = tallied(lines, count, seed, workers, backend.is_native)
        chances = None if ahead.chances is None else ahead.chances.tolist()
        return Weighed(tallies[: len(answers)], tallies[len(answers) :], chances, ahead.found)

    check_count(fights)
    if name not in stage.searching:
        return _by_given_orders(stage, name, answers, fights, seed, workers)
    weighed, why = on_the_quickest(stage.trial.game, workers, searched, interpreted=stage.trial.interpreted)
    return weighed._replace(why_interpreted=why)


def _by_given_orders(
    stage: Stage, name: str, answers: Sequence[Action], fights: int | None, seed: int, workers: Workers
) -> Weighed:
    """Any others who search keep to their likeliest orders."""
    (found,) = search([stage.bout], seed, workers)
    trial = found.trials()[0][1] if found else stage.trial
    trials = [replace(trial, script=(*trial.script, Chosen.of(name, answer))) for answer in answers]
    tallies, whys = zip(*simulate(trials, fights, seed, workers), strict=True)
    return Weighed(tallies, tallies, None, found, whys[0])
