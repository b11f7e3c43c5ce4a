"""Questions about every build that a budget allows: which are best, and how many cannot win at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from overseer.engine import Label, Sheet, Takes
from overseer.engine.orders import BEST
from overseer.engine.sheet import read_sheet
from overseer.engine.sheet.notes import warn_of_strays
from overseer.lab import FIELD
from overseer.lab.charts import Bars
from overseer.lab.ranking.builds import legal_builds
from overseer.lab.simulation import seed_of
from overseer.lab.tactics import PLAIN, Tactics
from overseer.lab.trial import margin
from overseer.lab.workers import Progress, Workers
from overseer.markup import GAP, Bar, Block, Grid, Heading
from overseer.referee.play.admission import SheetText
from overseer.referee.reading.items import spoken
from overseer.refusal import Refusal
from overseer.service.lab.found import told
from overseer.service.lab.study import USUAL_METHOD, Method, Study
from overseer.service.lab.wording import give_or_take, interpreted_because, note, workings
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import counted, listed, percent, shortened

if TYPE_CHECKING:
    from overseer.lab.ranking.roster import Roster
    from overseer.lab.tournament import Ranked, Tournament

MAX_REPEATS = 100_000
MAX_TOP = 100
PAIRINGS_LOOKED_AT = 5_000

_UNWINNABLE = "Nobody can win if, with the best of dice, neither could ever bring down the other."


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
    field: int | None = FIELD,
    top: int = 10,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    """Rank against a random `field` of the builds or, with None, by a full round robin."""
    if not 1 <= top <= MAX_TOP:
        raise Refusal(f"The top can show from 1 to the limit of {MAX_TOP} builds.")
    if field is not None and field < 1:
        raise Refusal("The field needs 1 build or more.")

    def study(tournament: "Tournament") -> tuple[list["Ranked"], list[int], int]:
        if field is None:
            return tournament.round_robin(method.fights or 1), [], tournament.fights
        foes = tournament.sample(field)
        return tournament.against_field(foes, top, method.fights), foes.tolist(), tournament.fights

    seed = seed_of(method.seed)
    with method.workers(progress) as workers:
        labels, roster = roster_of(rules, spending, method, workers)
        from overseer.lab.tournament import hold, with_orders_found

        roster = with_orders_found(roster, seed, workers)
        (places, foes, fights), why_interpreted = hold(roster, seed, workers, study)
    keys, short = [label.key for label in labels], [_short(label) for label in labels]
    builds = [dict(zip(keys, build.points, strict=True)) for build in roster.builds]
    rows: list[dict[str, Any]] = [
        {"rank": rank, "build": builds[at], "win": wins / of, "margin": margin(wins / of, of), "fights": of}
        for rank, (at, wins, of) in enumerate(places, 1)
    ]
    best = rows[:top]
    against = f"a random {len(foes):,} of them" if 0 < len(foes) < len(builds) else "one another"
    title = f"The best of {counted(len(builds), f'{rules.game.title} build')}, against {against}"
    shown: list[list[str | Bar]] = [
        [
            *map(str, (row["rank"], *row["build"].values())),
            Bar(percent(row["win"]), row["win"]),
            give_or_take(row["margin"]),
        ]
        for row in best
    ]
    document = [
        Heading(title),
        Grid(["Rank", *short, "Wins", "Margin"], shown),
        GAP,
        *_orders_shared(roster),
        _what_builds_have(rules, spending, labels, roster),
        note(f"From {counted(fights, 'fight')}, with seed {seed}. Tactics assumed: {roster.tactics.title}."),
        note(f"A fight that is undecided after {counted(method.rounds, 'round')} is a win for neither."),
        *interpreted_because(why_interpreted, searched=bool(roster.found)),
    ]
    data = {"rows": rows, "field": None if field is None else [builds[foe] for foe in foes]}
    how = workings(fights, seed, method.rounds, [roster.tactics.title], why_interpreted, workers.seconds)
    names = [", ".join(map("{} {}".format, short, row["build"].values())) for row in best]
    chart = Bars(title, "Fights won", names, [row["win"] for row in best], [row["margin"] for row in best])
    return Study(document, data | how, warnings=_warnings(rules, spending), charts=[chart])


def stalemates(
    rules: Rules,
    spending: Spending = USUAL_SPENDING,
    *,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    def study(tournament: "Tournament") -> tuple[int, int]:
        size = tournament.backend.pace.sample
        rows, columns = tournament.sample(size, 1), tournament.sample(size, 2)
        wins, losses = tournament.play(rows, columns, method.fights or 1, 1, "Playing fights")
        return tournament.fights - int(wins.sum()) - losses, tournament.fights

    seed = seed_of(method.seed)
    with method.workers(progress) as workers:
        labels, roster = roster_of(rules, spending, method, workers)
        from overseer.lab.tournament import hold, with_orders_found

        roster = with_orders_found(roster, seed, workers)
        numbers, draw, counts = range(len(roster.builds)), Random(seed), {}
        if rules.game.can_hurt:
            pairings = [(draw.choice(numbers), draw.choice(numbers)) for _ in range(PAIRINGS_LOOKED_AT)]
            counts["mirrors"] = _harmless(roster, [(number, number) for number in numbers], workers)
            counts["pairings"] = _harmless(roster, pairings, workers)
        counts["fights"], why_interpreted = hold(roster, seed, workers, study)
    kinds = {
        "mirrors": "Mirror matches that nobody can win",
        "pairings": "Random pairings that nobody can win",
        "fights": f"Random fights with no winner in {counted(method.rounds, 'round')}",
    }
    rows = [{"among": kind, "share": count / of, "count": count, "of": of} for kind, (count, of) in counts.items()]
    shown: list[list[str | Bar]] = [
        [kinds[kind], Bar(percent(count / of), count / of), f"{count:,} of {of:,}"]
        for kind, (count, of) in counts.items()
    ]
    title = f"Stalemates among {counted(len(numbers), f'{rules.game.title} build')}"
    document = [
        Heading(title),
        Grid(["", "Share", "Count"], shown),
        GAP,
        *_orders_shared(roster),
        _what_builds_have(rules, spending, labels, roster),
        *([note(_UNWINNABLE)] if rules.game.can_hurt else []),
        note(f"Samples are drawn with seed {seed}. Tactics assumed: {roster.tactics.title}."),
        *interpreted_because(why_interpreted, searched=bool(roster.found)),
    ]
    how = workings(counts["fights"][1], seed, method.rounds, [roster.tactics.title], why_interpreted, workers.seconds)
    shares = [count / of for count, of in counts.values()]
    chart = Bars(title, "Share", [kinds[kind] for kind in counts], shares, [0] * len(shares))
    return Study(document, {"rows": rows} | how, warnings=_warnings(rules, spending), charts=[chart])


def harmless_mirrors(rules: Rules, method: Method, progress: Progress | None) -> float | None:
    """Of a sample of the usual builds, if the game can tell."""
    if not rules.game.can_hurt:
        return None
    with method.workers(progress) as workers:
        _, roster = roster_of(rules, USUAL_SPENDING, Method(Tactics(PLAIN)), workers)
        numbers = range(len(roster.builds))
        sample = Random(method.seed).sample(numbers, min(len(numbers), PAIRINGS_LOOKED_AT))
        count, of = _harmless(roster, [(number, number) for number in sample], workers)
    return count / of


def _orders_shared(roster: "Roster") -> Iterator[Block]:
    for role, orders in zip(("The challenger", "The other"), roster.found, strict=False):
        yield from told(role, [{"share": 1, "orders": [spoken(roster.game, order) for order in orders]}])
    if roster.found:
        yield note("All builds share those orders, which were found for a few random pairings. Some could do better.")


def _what_builds_have(rules: Rules, spending: Spending, labels: Sequence[Label], roster: "Roster") -> Block:
    points, stats = counted(sum(roster.builds[0].points), "point"), listed(label.title for label in labels)
    usual = "; ".join(rules.game.budget.rest.splitlines()) if rules.game.budget else ""
    source = "from the sheet given" if spending.rest else usual
    rest = f" The rest is {source}." if source else ""
    freed = " If no player could have so many points, the limits on a sheet are set aside."
    return note(f"Each build shares {points} among {stats}.{rest}{freed if _is_a_what_if(rules, spending) else ''}")


def _is_a_what_if(rules: Rules, spending: Spending) -> bool:
    """Whether another budget than the usual one is asked about, with no sheet to make it legal."""
    budget = rules.game.budget
    return budget is not None and spending.points not in (None, budget.points) and not spending.rest


def _harmless(roster: "Roster", pairings: Sequence[tuple[int, int]], workers: Workers) -> tuple[int, int]:
    count, can_hurt = 0, roster.game.can_hurt
    assert can_hurt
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
    if method.against:
        raise Refusal("All builds play alike, so give one tactic.")
    points = budget.points if budget and spending.points is None else spending.points
    if points is None:
        raise Refusal(f"{game.title} has no usual budget. Say how many points there are to share.")
    labels = stats_called(rules, spending.stats or (budget.stats if budget else ()))
    rest = _rest(rules, spending)
    assumed, tactics = method.assumed, method.tactics or Tactics(BEST)
    keys = [label.key for label in labels]
    builds = legal_builds(game, rules.rulebook, rest, keys, points, workers, or_as_npcs=_is_a_what_if(rules, spending))
    assumed.check(game, [builds[0].fighter])
    with workers.starting_up("Preparing the lab"):
        from overseer.lab.ranking.roster import Roster
    return labels, Roster(game, rules.rulebook, builds, tactics, assumed.rounds)


def _rest(rules: Rules, spending: Spending) -> Sheet:
    budget = rules.game.budget
    rest = read_sheet(rules.game.form, (spending.rest or SheetText(budget.rest if budget else "")).text, "Build")
    if rest.problems:
        raise Refusal("\n".join(["The sheet for the rest of each build cannot be read:", *rest.problems]))
    return rest


def _warnings(rules: Rules, spending: Spending) -> list[str]:
    rest = _rest(rules, spending)
    warn_of_strays(rest, rules.rulebook.catalogue)
    wounds = ["Every build starts at full health."] if rest.condition else []
    return [*rules.doubts, *rest.warnings, *wounds]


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
