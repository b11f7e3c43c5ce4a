"""Questions about every build that a budget allows: which are best, and how many cannot win at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from overseer.engine import Label, Takes
from overseer.engine.sheet import read_sheet
from overseer.engine.words import counted, listed, shortened
from overseer.lab.builds import legal_builds
from overseer.lab.charts import Bars
from overseer.lab.kernels import PREPARING, compiling
from overseer.lab.simulation import seed_of
from overseer.lab.tactics import PLAIN, Tactics
from overseer.lab.trial import margin
from overseer.lab.workers import Progress, Workers
from overseer.markup import GAP, Bar, Grid, Heading
from overseer.referee.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.lab.study import USUAL_METHOD, Method, Study
from overseer.service.lab.wording import give_or_take, interpreted_because, note, percent
from overseer.service.rulebooks import Rules

if TYPE_CHECKING:
    from overseer.lab.rosters import Roster
    from overseer.lab.tournament import Place, Tournament

MAX_REPEATS = 100_000
MAX_TOP = 100
PAIRINGS_LOOKED_AT = 5_000
SAMPLE_BY_KERNEL, SAMPLE_BY_RULES = 500, 30


@dataclass(frozen=True)
class Spending:
    """`points` to share among `stats`, on a sheet that also says `rest`. What is left out is the game's usual."""

    points: int | None = None
    stats: Sequence[str] = ()
    rest: SheetText | None = None


USUAL_SPENDING = Spending()


def rank_builds(
    rules: Rules,
    spending: Spending = USUAL_SPENDING,
    *,
    field: int | None = 100,
    top: int = 10,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    """Rank against a random `field` of the builds or, with None, by a full round robin."""
    if not 1 <= top <= MAX_TOP or (field is not None and field < 1):
        raise Refusal(f"The field needs 1 build or more, and the top can show from 1 to {MAX_TOP}.")

    def study(tournament: "Tournament") -> tuple[list["Place"], list[int], int]:
        if field is None:
            return tournament.round_robin(method.fights or 1), [], tournament.fights
        foes = tournament.sample(field)
        return tournament.against_field(foes, top, method.fights), foes.tolist(), tournament.fights

    seed = seed_of(method.seed)
    with method.workers(progress) as workers:
        labels, roster = roster_of(rules, spending, method, workers)
        from overseer.lab.tournament import hold

        (places, foes, fights), uncovered = hold(roster, seed, workers, study)
    keys, builds = [label.key for label in labels], roster.builds
    rows: list[dict[str, Any]] = [
        {"rank": rank, **dict(zip(keys, builds[build].points, strict=True))}
        | {"win": wins / played, "margin": margin(wins / played, played), "fights": played}
        for rank, (build, wins, played) in enumerate(places, 1)
    ]
    best, short = rows[:top], [_short(label) for label in labels]
    against = f"a random {len(foes):,} of them" if foes else "one another"
    title = f"The best of {counted(len(builds), f'{rules.game.title} build')}, against {against}"
    shown: list[list[str | Bar]] = [
        [*(str(row[key]) for key in ("rank", *keys)), Bar(percent(row["win"]), row["win"]), give_or_take(row["margin"])]
        for row in best
    ]
    document = [
        Heading(title),
        Grid(["Rank", *short, "Wins", "Margin"], shown),
        GAP,
        note(f"From {fights:,} fights, with seed {seed}. Tactics assumed: {roster.tactics.name}."),
        note(f"A fight that is undecided after {counted(method.rounds, 'round')} is a win for neither."),
        *interpreted_because([uncovered]),
    ]
    names = [", ".join(f"{name} {row[key]}" for name, key in zip(short, keys, strict=True)) for row in best]
    data = {"field": [dict(zip(keys, builds[foe].points, strict=True)) for foe in foes], "fights": fights, "rows": rows}
    return Study(
        document,
        {"tactics": roster.tactics.name, "seed": seed, "seconds": workers.seconds} | data,
        chart=Bars(title, "Fights won", names, [row["win"] for row in best], [row["margin"] for row in best]),
    )


def stalemates(
    rules: Rules,
    spending: Spending = USUAL_SPENDING,
    *,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    def study(tournament: "Tournament") -> tuple[int, int]:
        size = SAMPLE_BY_KERNEL if tournament.compiled else SAMPLE_BY_RULES
        rows, columns = tournament.sample(size, 1), tournament.sample(size, 2)
        wins, losses = tournament.play(rows, columns, method.fights or 1, 1, "Playing fights")
        return tournament.fights - int(wins.sum()) - losses, tournament.fights

    seed = seed_of(method.seed)
    with method.workers(progress) as workers:
        _, roster = roster_of(rules, spending, method, workers)
        from overseer.lab.tournament import hold

        numbers, draw = range(len(roster.builds)), Random(seed)
        mirrors = [(number, number) for number in numbers]
        pairings = [(draw.choice(numbers), draw.choice(numbers)) for _ in range(PAIRINGS_LOOKED_AT)]
        counts = {
            "Mirror matches that nobody can win": _harmless(roster, mirrors, workers),
            "Random pairings that nobody can win": _harmless(roster, pairings, workers),
        }
        counts[f"Random fights with no winner in {counted(method.rounds, 'round')}"], uncovered = hold(
            roster, seed, workers, study
        )
    rows = [{"stalemate": kind, "share": count / of, "count": count, "of": of} for kind, (count, of) in counts.items()]
    shares = [count / of for count, of in counts.values()]
    title = f"Stalemates among {counted(len(numbers), f'{rules.game.title} build')}"
    shown: list[list[str | Bar]] = [
        [kind, Bar(percent(count / of), count / of), f"{count:,} of {of:,}"] for kind, (count, of) in counts.items()
    ]
    document = [
        Heading(title),
        Grid(["", "Share", "Count"], shown),
        GAP,
        note("Nobody can win when the game's stalemate warning finds that neither could ever bring down the other."),
        note(f"Samples are drawn with seed {seed}. Tactics assumed: {roster.tactics.name}."),
        *interpreted_because([uncovered]),
    ]
    data = {"tactics": roster.tactics.name, "seed": seed, "seconds": workers.seconds, "rows": rows}
    return Study(document, data, chart=Bars(title, "Share", list(counts), shares, [0] * len(shares)))


def _harmless(roster: "Roster", pairings: Sequence[tuple[int, int]], workers: Workers) -> tuple[int, int]:
    count, can_hurt = 0, roster.game.can_hurt
    for done, pairing in enumerate(pairings):
        if not done % 500:
            workers.progress(done, len(pairings), "Looking for stalemates")
        fight = roster.fight(*pairing)
        first, second = fight.fighters
        count += not (can_hurt(fight, first, second) or (pairing[0] != pairing[1] and can_hurt(fight, second, first)))
    return count, len(pairings)


def roster_of(rules: Rules, spending: Spending, method: Method, workers: Workers) -> tuple[list[Label], "Roster"]:
    game, budget = rules.game, rules.game.budget
    if method.fights is not None and not 1 <= method.fights <= MAX_REPEATS:
        raise Refusal(f"The fights for each pairing must be from 1 to the limit of {MAX_REPEATS:,}.")
    points = budget.points if budget and spending.points is None else spending.points
    if points is None:
        raise Refusal(f"{game.title} has no usual budget. Say how many points there are to share.")
    labels = stats_called(rules, spending.stats or (budget.stats if budget else ()))
    rest = read_sheet(game.form, (spending.rest or SheetText(budget.rest if budget else "")).text, "Build")
    if rest.problems:
        raise Refusal("\n".join(["The sheet for the rest of each build cannot be read:", *rest.problems]))
    assumed, tactics = method.assumed, method.tactics or Tactics(PLAIN)
    builds = legal_builds(game, rules.rulebook, rest, [label.key for label in labels], points, workers.progress)
    assumed.check(game, [builds[0].fighter])
    with workers.starting_up(PREPARING), compiling:
        from overseer.lab.rosters import Roster
    return labels, Roster(game, rules.rulebook, builds, tactics, assumed.rounds)


def stats_called(rules: Rules, typed: Sequence[str]) -> list[Label]:
    """The stats that these words name or, with none, all of them."""
    form = rules.game.form
    stats = [label for label in form.labels if label.takes is Takes.STAT]
    for word in typed:
        if len(found := form.find(word)) != 1 or found[0] not in stats:
            raise Refusal(f"“{shortened(word)}” is not one stat. Choose from {listed(each.title for each in stats)}.")
    return list(dict.fromkeys(form.find(word)[0] for word in typed)) or stats


def _short(label: Label) -> str:
    return next((name for name in label.also if name.isupper()), label.title)
