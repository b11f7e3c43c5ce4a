"""What a post costs: as a whole process, and late in a long fight. It exits with 1 if a target is missed."""

import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

import overseer
from overseer.service.fights.playing import Fights
from overseer.service.rulebooks import Rules, ready_characters

PROCESSES = 15
SAMPLES = 40
BASELINE = "import sqlalchemy, typer, rich.console"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(samples: int, *works: Callable[[], object]) -> list[float]:
    """The works take turns, so that whatever else the machine is doing falls on each alike."""
    times = [[seconds(work) for work in works] for _ in range(samples)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def start_duel(fights: Fights, name: str, game: str) -> Callable[[], str]:
    """Starts a duel that will not end, and returns what gives its next post: the first option offered."""
    rules = Rules(game)
    first, *_, last = ready_characters(rules.game).values()
    fighters = fights.new(name, rules, [[first], [last]]).data["fighters"]
    fights.post(name, "\n".join(f"GM: set {fighter['name']} hp 100000" for fighter in fighters))

    def next_post() -> str:
        (asked,) = fights.show(name).data["waiting"]
        return f"{asked['fighter']}: {next(option for option in asked['options'] if option != 'avoid')}"

    return next_post


def whole_process(fights: Fights, database: str, game: str) -> tuple[float, float]:
    next_post = start_duel(fights, game, game)
    command = [Path(sys.executable).with_name("overseer"), "post", game, "--db", database]
    run = partial(subprocess.run, check=True, capture_output=True)
    post, baseline = medians(
        PROCESSES, lambda: run([*command, next_post()]), lambda: run([sys.executable, "-c", BASELINE])
    )
    return post, baseline


def late_against_early(fights: Fights) -> tuple[float, float]:
    """The 40 posts from round 500 of one fight, against the first 40 of another."""
    old, young = (start_duel(fights, name, "isadoln") for name in ("old", "young"))
    while fights.show("old").data["round"] < 500:
        fights.post("old", old())
    turns = cycle([("old", old), ("young", young)])
    times = []
    for _ in range(2 * SAMPLES):
        name, next_post = next(turns)
        times.append(seconds(partial(fights.post, name, next_post())))
    return statistics.mean(times[::2]), statistics.mean(times[1::2])


def main() -> int:
    # An installed package has its bytecode, as the libraries in the baseline do. An editable one may not.
    compileall.compile_dir(Path(overseer.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        database = str(Path(folder, "overseer.db"))
        fights = Fights.at(database)
        rows = [
            (f"`overseer post` in {game}, against the bare imports", *whole_process(fights, database, game), 1.7)
            for game in ("d20", "powers", "type-chart")
        ]
        rows.append(("A post in round 500, against one at the start", *late_against_early(fights), 1.5))
    print("| Work | Time | Compared with | Ratio | Target |\n|---|---|---|---|---|")
    for work, ours, theirs, target in rows:
        print(f"| {work} | {ours * 1000:.0f} ms | {theirs * 1000:.0f} ms | {ours / theirs:.2f} | at most {target} |")
    return int(any(ours / theirs > target for _, ours, theirs, target in rows))


if __name__ == "__main__":
    sys.exit(main())
