"""How good the tactic `best` is, and what it costs: python benchmarks/search.py [PART...]

The parts are replies, secrets, costs, commands, tables and parties. It exits with 1 if a target is missed.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple
from unittest.mock import patch

import lab_baselines
import numpy as np
import secret_moves
import small_duels
from secret_moves import LAST_MOVES, MOVES, NONE, POINTS
from true_replies import Duel

from overseer.engine.orders import LAST_CHOSE
from overseer.lab.arenas import compiled as arenas
from overseer.lab.backend import Compiled
from overseer.lab.search.contest import Goal
from overseer.lab.search.finding import Search, find
from overseer.lab.search.replies import Reply
from overseer.lab.solving import solve
from overseer.lab.staging import Assumptions, from_sheets
from overseer.lab.tactics import Tactics
from overseer.lab.workers import Workers
from overseer.service import lab
from overseer.service.fights.playing import Fights
from overseer.service.lab.duels import cast_of
from overseer.service.lab.live import live
from overseer.service.lab.pairings import Matchups
from overseer.service.rulebooks import Rules, ready_characters

GAMES = {"kowsauni": "Kowsauni", "isadoln": "Isadoln", "corps": "CORPS"}
REPLYING = Assumptions([Tactics("best"), Tactics("plain")])
POSITIONS = 15
SEEDS = (1, 2, 3)
LEADS = [(0, 0), (3, 0), (2, 5), (8, 6)]


class Row(NamedTuple):
    work: str
    measured: float
    target: float | None = None
    remark: str = ""

    @property
    def is_met(self) -> bool:
        return self.target is None or self.measured <= self.target

    def __str__(self) -> str:
        verdict = ["", ""] if self.target is None else [f"{self.target:g}", "yes" if self.is_met else "NO"]
        return f"| {' | '.join([self.work, f'{self.measured:z.1f}', *verdict, self.remark])} |"


@contextmanager
def fresh_fights() -> Iterator[Fights]:
    with TemporaryDirectory() as folder:
        yield Fights.at(str(Path(folder, "fights.db")))


def replies() -> Iterator[Row]:
    """In percentage points of winning."""
    gaps, regrets = [], []
    for title in small_duels.DUELS:
        plain = small_duels.staged(title, "plain").trial
        plainly, duel = solve(plain, Workers()).tally.win(1), Duel(plain)
        assert abs(Duel(plain, free=False).value - plainly) < 1e-3
        founds = (find(small_duels.staged(title, "best").bout, seed) for seed in range(3))
        wins = fmean(found.simulator(0).play(1, range(400_000)).win(1) for found in founds)
        gaps.append(100 * (duel.value - wins))
        regrets += advice(title, duel)
        yield Row(f"A reply's shortfall: {title}", gaps[-1], None, f"plain {plainly:.1%}, true best {duel.value:.1%}")
    yield Row("A reply's shortfall, on average", fmean(gaps), 2)
    advised, at_random = zip(*regrets, strict=True)
    remark = f"{len(advised)} choices; at worst {max(advised):.1f}; choosing at random loses {fmean(at_random):.1f}"
    yield Row("What advice loses, on average", fmean(advised), 1.5, remark)


def advice(title: str, duel: Duel) -> Iterator[tuple[float, float]]:
    """What it loses, and what a random choice would, at the questions that come up as side 1 follows it."""
    rules, (own, (foe,)) = small_duels.sheets(title)
    with fresh_fights() as fights:
        number, is_over = 0, True
        for _ in range(POSITIONS):
            while is_over:
                number += 1
                sides = [own, [foe._replace(text=f"{foe.text}\nTactic: plain")]]
                is_over = not fights.new(str(number), rules, sides).data["waiting"]
            true = duel.answers(live(fights, str(number), "", REPLYING)[-1].trial)
            advised = lab.advise(fights, str(number), seed=1, assumed=REPLYING).data["options"][0]["option"]
            best = max(true.values())
            yield 100 * (best - true[advised]), 100 * (best - fmean(true.values()))
            is_over = not fights.post(str(number), f"Ash: {advised}").data["waiting"]


def secrets() -> Iterator[Row]:
    rules, truth = Rules("secret-moves"), secret_moves.Equilibrium()
    sides, errors, regrets = [[sheet] for sheet in ready_characters(rules.game).values()], [], []
    for own, theirs in LEADS:
        with fresh_fights() as fights:
            fights.new("duel", rules, sides)
            fights.post("duel", f"GM: set Ilse points {own}; set Bo points {theirs}")
            odds, options = lab.fight_odds(fights, "duel", seed=1).data, lab.advise(fights, "duel", "Ilse", seed=1).data
        at, shares = POINTS.index((own, theirs)), {each["option"]: each["share"] for each in options["options"]}
        value = truth.values[1][NONE, NONE, at]
        errors.append(100 * abs(odds["win"][0] + odds["draw"] / 2 - value))
        regrets.append(100 * (value - min(np.array(list(map(shares.get, MOVES))) @ truth.tables[1][at])))
    chances = chances_in(find(staged(rules, [0], [1], Assumptions()).bout, 1).lists_of("Ilse")[0][1])
    yield Row("Secret moves: the error in the odds, on average", fmean(errors), 2)
    yield Row("Secret moves: what the orders lose to the equilibrium", 100 * (0.5 - truth.score_of(chances)), 2)
    yield Row("Secret moves: what advice loses to a foe who knows it", fmean(regrets), 1.5)
    least = secret_moves.least_score_of(chances)
    yield Row("Secret moves: what the orders lose to a perfect foe who knows them", 100 * (0.5 - least))


def chances_in(orders) -> np.ndarray:
    """Of each move, by both last moves. Any chance that the orders leave goes to the first move that is open."""
    chances = np.zeros((NONE + 1, NONE + 1, NONE))
    for own, theirs in LAST_MOVES:
        last, left = {"": own, "foe": theirs}, 1.0
        for order in orders:
            tests, move = order.when.tests if order.when else (), MOVES.index(order.phrase.verb)
            moves = [(MOVES.index(test.number.removeprefix(LAST_CHOSE)), last[test.whose]) for test in tests]
            if move != own and all(wanted == made for wanted, made in moves):
                chances[own, theirs, move] += left * order.chance / 100
                left -= left * order.chance / 100
        chances[own, theirs, 1 if own == 0 else 0] += left
    return chances


def staged(rules: Rules, first: list[int], second: list[int], assumed: Assumptions):
    cast = cast_of(rules, ())
    return from_sheets(rules.game, rules.rulebook.rulings, [[cast[at] for at in it] for it in (first, second)], assumed)


def in_loops(work, clock=process_time) -> tuple[float, object]:
    """The time that it takes, as fights of the hand loop, which is timed just before and just after."""

    def timed(work) -> tuple[float, object]:
        began, result = clock(), work()
        return clock() - began, result

    (before, _), (seconds, result), (after, _) = (timed(it) for it in (loop, work, loop))
    return seconds / fmean([before, after]) * 50_000, result


def loop() -> None:
    lab_baselines.loop(50_000)


def costs() -> Iterator[Row]:
    """Scouting and compiling are counted."""
    for game, title in GAMES.items():
        bouts = [staged(Rules(game), [at], [(at + 1) % 6], REPLYING).bout for at in range(6)]
        find(bouts[0], 0)
        fights = [in_loops(lambda bout=bout: find(bout, 1))[0] / 1000 for bout in bouts]
        yield Row(f"One reply in {title}, in thousands of loops", fmean(fights), 300, f"at most {max(fights):.0f}")


def fresh_gains(found, seed: int) -> Iterator[float]:
    """For each side, by a whole search with another seed. It may start from the orders that were found."""
    search = Search(found.bout, seed, Compiled(Workers()))
    for team, effort in enumerate(search.efforts):
        reply, own = Reply(search.contest, Goal(team), found.mixtures, effort), found.mixtures[team]
        fresh, *others = reply.scores([reply.best([*own]), *own], 40_000)
        yield 100 * max(fresh - np.dot(others, list(own.values())), 0)


@contextmanager
def compiling_timed() -> Iterator[list[float]]:
    seconds, arena = [], arenas._Compiled

    def timed(*given):
        began, made = process_time(), arena(*given)
        seconds.append(process_time() - began)
        return made

    with patch.object(arenas, "_Compiled", timed):
        yield seconds


def commands() -> Iterator[Row]:
    for game, title in GAMES.items():
        command = [sys.executable, "-m", "overseer", "balance", "matchups", "--game", game, "--seed", "1"]
        fights, _ = in_loops(partial(subprocess.run, command, capture_output=True, check=True), perf_counter)
        yield Row(f"The {title} table: the whole command, in millions of loops", fights / 1e6, 15)


def tables() -> Iterator[Row]:
    for game, title in GAMES.items():
        rules, costs, made, gains = Rules(game), [], [], []
        for seed in SEEDS:
            began = process_time()
            with compiling_timed() as compiling:
                fights, table = in_loops(partial(Matchups, rules, cast_of(rules, ()), lab.Method(seed=seed), None))
            costs.append(np.array([1 - sum(compiling) / (process_time() - began), 1]) * fights / 1e6)
            founds = (score.played.found for (a, b), score in table.scores.items() if a != b)
            gains.append([gain for found in founds for gain in fresh_gains(found, seed + len(SEEDS))])
            made.append(np.array([100 * score.lead for (a, b), score in table.scores.items() if a != b]))
        each, large = ", ".join(f"{fmean(its):.1f}" for its in gains), np.mean(np.array(gains) >= 2)
        remark = f"by seed, {each}; at worst {np.max(gains):.1f}; {large:.0%} of sides gain 2 or more"
        yield Row(f"The {title} table: what a fresh search gains, on average", np.mean(gains), 2, remark)
        gaps = [abs(one - other) for one, other in combinations(made, 2)]
        yield Row("How far a pairing moves with another seed", np.mean(gaps), None, f"at worst {np.max(gaps):.1f}")
        searching, in_all = np.mean(costs, 0)
        yield Row("Its processor time, in millions of loops", in_all, None, f"{searching:.1f} without compiling")


def parties() -> Iterator[Row]:
    for game, title in GAMES.items():
        stage = staged(Rules(game), [0, 2, 4], [1, 3, 5], Assumptions())
        fights, found = in_loops(lambda stage=stage: find(stage.bout, 1))
        yield Row(f"Three a side in {title}, in millions of loops", fights / 1e6)
        yield Row("What a fresh search gains on it, at most", max(fresh_gains(found, 2)))


def main() -> int:
    parts = {part.__name__: part for part in (replies, secrets, costs, commands, tables, parties)}
    print("| Work | Measured | At most | Met | |\n|---|--:|--:|---|---|")
    missed = False
    for name in sys.argv[1:] or parts:
        for row in parts[name]():
            print(row, flush=True)
            missed |= not row.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
