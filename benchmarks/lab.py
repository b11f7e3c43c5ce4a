"""The lab's targets, beside the released commit, as a table of ratios from one run: python benchmarks/lab.py

It exits with 1 if a target is missed.
"""

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import lab_baselines as scripts
from versions import HERE, Version, current, released

TURNS = 5
GAMES = {"kowsauni": "Kowsauni", "isadoln": "Isadoln", "corps": "CORPS"}
DUELS = {"kowsauni": scripts.KOWSAUNI, "isadoln": scripts.ISADOLN}
PAIRS = {"kowsauni": ("vex", "brakka"), "isadoln": ("torvald", "ilse"), "corps": ("bob", "wren")}
RULEBOOKS = HERE.parent / "src/overseer/games"
BARE_IMPORTS = "import sqlalchemy, typer, rich.console"

Stopwatch = Callable[..., dict]


class Row(NamedTuple):
    """An aim below its target makes both of them upper limits."""

    work: str
    measured: str
    before: float | None
    now: float
    target: float
    aim: float

    @property
    def is_met(self) -> bool:
        return self.now >= self.target if self.aim > self.target else self.now <= self.target

    def __str__(self) -> str:
        ratios = [_ratio(self.before) if self.before else "", _ratio(self.now)]
        target = f"{'at least' if self.aim > self.target else 'at most'} {self.target:,}"
        cells = [self.work, self.measured, *ratios, target, f"{self.aim:,}", "yes" if self.is_met else "NO"]
        return f"| {' | '.join(cells)} |"


def _ratio(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2f}"


def medians(*measures: Callable[[], float], turns: int = TURNS) -> list[float]:
    """The measures take turns, so that a drift in the machine's speed falls on each alike."""
    taken = [[measure() for measure in measures] for _ in range(turns)]
    return [median(column) for column in zip(*taken, strict=True)]


def seconds_for(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def rate(ask: Stopwatch, game: str, sides: list, tactic: str, fights: int) -> Callable[[], float]:
    return lambda: fights / ask(game=game, sides=sides, tactic=tactic, fights=fights)["seconds"]


def simulating(old: Stopwatch, new: Stopwatch) -> Iterator[Row]:
    for game, sheets in DUELS.items():
        duels = (rate(ask, game, [[sheet] for sheet in sheets], "plain", 2_000_000) for ask in (old, new))
        before, now, loop = medians(*duels, lambda: 40_000 / seconds_for(partial(scripts.loop, 40_000)))
        yield Row(f"Simulating the {GAMES[game]} duel, × the loop", f"{now:,.0f}/s", before / loop, now / loop, 40, 80)
    for game, title in GAMES.items():
        before, now = medians(*(rate(ask, game, [[0, 2, 4], [1, 3, 5]], "plain", 300_000) for ask in (old, new)))
        yield Row(f"Three a side in {title}, × the release", f"{now:,.0f}/s", 1, now / before, 0.9, 2)


def starters(old: Stopwatch, new: Stopwatch) -> Iterator[Row]:
    names = [file.stem for file in RULEBOOKS.glob("starters/*.rules")]
    duels = (rate(new, name, [[0], [1]], "plain", 1_000_000) for name in names)
    plug_in, *each = medians(rate(old, "skirmish", [[0], [1]], "plain", 15_000), *duels)
    rates = sorted(zip(each, names, strict=True))
    for which, (now, name) in {"slowest": rates[0], "median": rates[len(rates) // 2]}.items():
        work = f"The {which} starter's duel ({name}), × the release's plug-in"
        yield Row(work, f"{now:,.0f}/s", 1, now / plug_in, 500, 1_500)


def solving(old: Stopwatch, new: Stopwatch) -> Iterator[Row]:
    def solved(ask: Stopwatch, game: str, truth: float) -> float:
        answer = ask(game=game, sides=[[sheet] for sheet in DUELS[game]], tactic="plain", fights=0)
        assert abs(answer["win"][0] - truth) < 1e-11
        return answer["seconds"]

    for game, script, target in (("kowsauni", scripts.icepool_kowsauni, 2), ("isadoln", scripts.icepool_isadoln, 6)):
        solvers = [partial(solved, ask, game, script()) for ask in (old, new)]
        before, now, icepool = medians(*solvers, partial(seconds_for, script))
        work = f"Solving the {GAMES[game]} duel, × icepool"
        yield Row(work, f"{1000 * now:.1f} ms", icepool / before, icepool / now, target, 10)


def ranking(old: Version, new: Version) -> Iterator[Row]:
    words = "balance", "builds", "--game", "kowsauni", "--tactics", "plain", "--seed", "1", "--json"
    runs = [[version.overseer(*words) for version in (old, new)] for _ in range(2)]
    before, now = map(min, zip(*runs, strict=True))
    work = f"Ranking {len(json.loads(now.printed)['rows']):,} builds, × the release"
    yield Row(work, f"{now.seconds:.1f} s", 1, before.seconds / now.seconds, 1, 2)
    yield Row("Its memory, in MB", "", before.megabytes, now.megabytes, 400, 200)


def posting(version: Version, game: str) -> Callable[[], float]:
    """What times the first post of a duel, as often as it is called."""
    version.database.unlink(missing_ok=True)
    first, second = PAIRS[game]
    started = version.overseer("new", "duel", "--game", game, "--side", first, "--side", second, "--json")
    (asked,), unplayed = json.loads(started.printed)["waiting"], version.database.read_bytes()
    order = next(option for option in asked["options"] if option != "avoid")

    def post() -> float:
        version.database.write_bytes(unplayed)
        return version.overseer("post", "duel", f"{asked['fighter']}: {order}").seconds

    return post


def odds(version: Version, game: str, rules: str = "") -> float:
    first, second = PAIRS[game]
    words = "odds", "--game", rules or game, "--side", first, "--side", second, "--tactics", "plain", "--json"
    run = version.overseer(*words)
    assert not json.loads(run.printed)["interpreted"]
    return run.seconds


def commands(old: Version, new: Version, game: str) -> Iterator[Row]:
    """The release compiles for so long that its odds are timed only once."""
    title, edits, copy = GAMES[game], count(), new.folder / "edited.rules"

    def with_no_cache(version: Version) -> float:
        shutil.rmtree(version.cache, ignore_errors=True)
        return odds(version, game)

    def after_an_edit() -> float:
        copy.write_text(f"{(RULEBOOKS / game / f'{game}.rules').read_text()}\n# Edit {next(edits)}\n")
        return odds(new, game, str(copy))

    old_post, post, bare, cold, edited = medians(
        posting(old, game),
        posting(new, game),
        lambda: new.python("-c", BARE_IMPORTS).seconds,
        partial(with_no_cache, new),
        after_an_edit,
    )
    old_cold = odds(old, game) / old_post if game == next(iter(GAMES)) else None
    yield Row(f"`odds` in {title} with no cache, × `post`", f"{cold:.2f} s", old_cold, cold / post, 3, 2)
    yield Row(f"`odds` in {title} after an edit, × `post`", f"{edited:.2f} s", None, edited / post, 3, 2)
    yield Row(f"`post` in {title}, × the bare imports", f"{post:.2f} s", old_post / bare, post / bare, 1.7, 1.3)


def rows(old: Version, new: Version) -> Iterator[Row]:
    for game in GAMES:
        yield from commands(old, new, game)
    with old.stopwatch() as old_watch, new.stopwatch() as new_watch:
        for measured in (simulating, starters, solving):
            yield from measured(old_watch, new_watch)
    yield from ranking(old, new)


def main() -> int:
    print("| Work | Measured | Released | Now | Target | Aim | Met |\n|---|--:|--:|--:|---|--:|---|")
    missed = False
    with TemporaryDirectory() as folder:
        for row in rows(released(Path(folder, "released")), current(Path(folder, "current"))):
            print(row, flush=True)
            missed |= not row.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
