"""Who beats whom, and what a ruling changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product
from statistics import fmean
from typing import Any

from overseer.engine.rulings import read_ruling
from overseer.lab.charts import Squares
from overseer.lab.simulation import seed_of
from overseer.lab.trial import margin
from overseer.lab.workers import Progress
from overseer.markup import GAP, Block, Grid, Paragraph
from overseer.referee.play.admission import Checked, SheetText
from overseer.refusal import Refusal
from overseer.service.lab.duels import Duel, Score, cast_of, names_of, play_duels
from overseer.service.lab.found import ORDERS_FOUND, PLAIN_OTHERWISE, lists_of, told
from overseer.service.lab.study import USUAL_METHOD, Method, Study
from overseer.service.lab.wording import change
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import percent
from overseer.text.words import fold

Row = dict[str, Any]


class Matchups:
    """Every sheet against every other and, with `twins`, against itself. With two tactics, the row has the first."""

    def __init__(
        self, rules: Rules, cast: Sequence[Checked], method: Method, progress: Progress | None, *, twins: bool = True
    ) -> None:
        self.cast, self.names, seats = cast, names_of(cast), range(len(cast))
        both_ways = product(seats, repeat=2) if method.against else combinations_with_replacement(seats, 2)
        pairs = [(a, b) for a, b in both_ways if twins or a != b]
        self._twins_are_even, rulings = not method.against, rules.rulebook.rulings
        duels = [
            Duel(at, rulings, cast[a], cast[b], a == b and self._twins_are_even) for at, (a, b) in enumerate(pairs)
        ]
        self.duels = play_duels(rules.game, duels, method, progress)
        self.scores = dict(zip(pairs, self.duels.scores, strict=True))
        self.rows = {pair: self._row(*pair) for pair in product(seats, repeat=2) if twins or pair[0] != pair[1]}

    def mean(self, seat: int, of: str = "win") -> float:
        """Against the others."""
        return fmean(row[of] for (a, b), row in self.rows.items() if a == seat != b)

    def chart(self, title: str) -> Squares:
        seats = range(len(self.names))

        def table(of: str) -> list[list[float]]:
            return [[*(self.rows[a, b][of] for b in seats), self.mean(a, of)] for a in seats]

        wins, losses = table("win"), table("loss")
        no_winner = [[1 - win - losses[a][b] for b, win in enumerate(wins[a])] for a in seats]
        return Squares(title, self.names, [*self.names, "Mean"], wins, no_winner)

    def grid(self) -> Grid:
        chart = self.chart("")
        return Grid(
            ["", *chart.columns],
            [[name, *map(percent, row)] for name, row in zip(self.names, chart.values, strict=True)],
        )

    def orders(self) -> Iterator[Block]:
        """A fighter's likeliest orders are told once for all the foes against whom they are the same."""
        foes: dict[tuple[str, str], list[Row]] = {}
        for (a, b), row in self.rows.items():
            if row["lists"] and a != b and not self.cast[a].hidden:
                foes.setdefault((row["fighter"], repr(row["lists"][0])), []).append(row)
        if foes:
            yield from (GAP, ORDERS_FOUND)
            for (name, _), rows in foes.items():
                yield from told(f"{name}, against {' or '.join(row['foe'] for row in rows)}", rows[0]["lists"][:1])
            yield PLAIN_OTHERWISE

    def _row(self, a: int, b: int) -> Row:
        is_turned = (a, b) not in self.scores
        score = self.scores[(b, a) if is_turned else (a, b)]
        win, loss = (score.loss, score.win) if is_turned else (score.win, score.loss)
        if a == b and self._twins_are_even:
            win = loss = (win + loss) / 2
        tally, found = score.tally, score.played.found
        rounds, posts = tally.length() or (None, None)
        return {
            "fighter": self.names[a],
            "foe": self.names[b],
            "win": win,
            "loss": loss,
            "fights": tally.fights,
            "rounds": rounds,
            "margin": margin(win, tally.fights),
            "posts": posts,
            "undecided": tally.share("undecided"),
            "gain": score.gain,
            "lists": None if self.cast[a].hidden else lists_of(found, score.names[is_turned]),
        }


def matchups(
    rules: Rules, sheets: Sequence[SheetText] = (), *, method: Method = USUAL_METHOD, progress: Progress | None = None
) -> Study:
    table = Matchups(rules, cast_of(rules, sheets), method, progress)
    chart = table.chart(f"{rules.game.title} matchups: how often the row beats the column")
    return table.duels.study(
        rules, table.cast, [table.grid(), *table.orders()], {"rows": [*table.rows.values()]}, chart
    )


def compare_rulings(
    rules: Rules,
    ruling: str,
    sheets: Sequence[SheetText] = (),
    *,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    """Each sheet's chance against the others, under the reading in force and every other of `KEY`, or `KEY=VALUE`."""
    key, readings = _readings(rules, ruling)
    given, method = cast_of(rules, sheets), replace(method, seed=seed_of(method.seed))
    tables = []
    for reading in readings:
        rulings = rules.rulebook.rulings | {key: reading}
        its = replace(rules, rulings=[f"{key}={value}" for key, value in rulings.items()])
        tables.append(Matchups(its, cast_of(its, sheets), method, progress, twins=False))
    names, duels = tables[0].names, sum((table.duels for table in tables[1:]), tables[0].duels)
    wins = [[table.mean(seat) for table in tables] for seat in range(len(names))]
    fights = duels.scores[0].tally.fights * (len(names) - 1)
    rows = [
        {"fighter": name, "reading": reading, "win": win, "margin": margin(min(win, 1), fights)}
        for name, own in zip(names, wins, strict=True)
        for reading, win in zip(readings, own, strict=True)
    ]
    changes = ["Change"] if len(readings) == 2 else []
    shown = [
        [name, *map(percent, own), *(change(own[1] - own[0]) for _ in changes)]
        for name, own in zip(names, wins, strict=True)
    ]
    is_met = any(differ(tables[0].duels.scores, table.duels.scores) for table in tables[1:])
    why_not = Paragraph.of(
        "Nothing changes, because these duels never meet this ruling: the same dice gave the same fights under each "
        "reading. Give sheets that it bears on or, if it is about parties, ask for their odds under each."
    )
    blocks: list[Block] = [Grid(["", *readings, *changes], shown)]
    if not is_met:
        blocks += GAP, why_not
    chart = Squares(f"The ruling {key}: how often each beats the others", names, readings, wins)
    return duels.study(rules, given, blocks, {"ruling": key, "met": is_met, "rows": rows}, chart)


def differ(some: Sequence[Score], others: Sequence[Score]) -> bool:
    return not all(one.is_just_like(other) for one, other in zip(some, others, strict=True))


def _readings(rules: Rules, ruling: str) -> tuple[str, list[str]]:
    """The one in force comes first."""
    found = next((each for each in rules.game.rulings if each.key == re.sub("[- ]", "_", fold(ruling))), None)
    if found is None:
        found, value = read_ruling(rules.game.rulings, ruling)
        others = [value]
    else:
        others = list(found.readings)
    readings = list(dict.fromkeys([rules.rulebook.rulings[found.key], *others]))
    if len(readings) < 2:
        raise Refusal(f"Give a value that is not in force, as in {found.key}=VALUE. It can be {found.allowed}.")
    return found.key, readings
