"""All that is measured about one version of a game. Each part is played when it is first asked for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from math import hypot
from statistics import fmean
from typing import NamedTuple

from overseer.engine import Label
from overseer.lab.simulation import seed_of
from overseer.lab.trial import Tally, margin
from overseer.lab.watching import Habits, watch
from overseer.lab.workers import WORTH_A_PROCESS, Chunk, Progress
from overseer.referee.play.admission import Checked, SheetText
from overseer.refusal import Refusal
from overseer.service.lab.budgets import harmless_mirrors
from overseer.service.lab.duels import Duel, Duels, Score, cast_of, play_duels
from overseer.service.lab.pairings import Matchups
from overseer.service.lab.report.things import Rivalry, Thing, Weighing, things_in
from overseer.service.lab.stats import Raises
from overseer.service.lab.study import Method
from overseer.service.rulebooks import Rules

MOST_CHARACTERS = 10
MOST_THINGS = 200
TWINS_WATCHED, OTHERS_WATCHED = 800, 400
LEAST_SEEN = 30
RAISED_ON = 2

WINS, THING, STAT, MOVE, PACE = "wins", "thing", "stat", "move", "pace"
FIRST_MOVER, CHALLENGER = "Whoever acts first wins", "The challenger wins"
UNDECIDED, POSTS, ROUNDS = "Fights that never end", "Posts in a fight", "Rounds in a fight"


class Measure(NamedTuple):
    """Each `value` is a chance, but for `POSTS` and `ROUNDS`."""

    of: str
    name: str
    value: float
    margin: float

    @property
    def is_a_chance(self) -> bool:
        return self.of != PACE or self.name not in (POSTS, ROUNDS)


class PointWorth(NamedTuple):
    """What a point adds to the chance of beating a twin. It `takes` so many to change anything, or None."""

    gain: float
    doubt: float
    takes: int | None


class Survey:
    """Of the game's things, only those that are `wanted` are weighed. NPCs are left out of the ready characters."""

    def __init__(
        self,
        rules: Rules,
        sheets: Sequence[SheetText],
        method: Method,
        progress: Progress | None,
        wanted: Callable[[Thing], bool] = lambda _: True,
    ) -> None:
        if method.against:
            raise Refusal("A report has everyone play alike, so give one tactic.")
        self.rules, self.method, self.progress = rules, replace(method, seed=seed_of(method.seed)), progress
        cast = cast_of(rules, sheets, least=1)
        self.cast = cast if sheets else [each for each in cast if not each.sheet.npc] or cast
        self.things = list(filter(wanted, things_in(rules)))
        self._further: list[Duels] = []
        if len(self.cast) > MOST_CHARACTERS:
            raise Refusal(f"A report takes up to {MOST_CHARACTERS} characters. Name the sheets that it should use.")
        if len(self.things) > MOST_THINGS:
            raise Refusal(f"This game is past a report's limit of {MOST_THINGS} powers and other things.")

    @cached_property
    def table(self) -> Matchups:
        return Matchups(self.rules, self.cast, self.method, self.progress)

    @cached_property
    def weighing(self) -> Weighing:
        return Weighing(self.rules, self.cast, self.things, self._play)

    @cached_property
    def unrivalled(self) -> dict[Thing, Rivalry]:
        return {rivalry.best.thing: rivalry for rivalry in self.weighing.unrivalled()}

    @cached_property
    def stats(self) -> dict[Label, PointWorth]:
        """Each on the character who gains most by it, of those whose twins' fights are most often decided. The rest
        are tried only with stats that have done nothing so far, as a caster's does for a knight."""
        seats = sorted(range(len(self.cast)), key=lambda seat: round(self.table.rows[seat, seat]["undecided"], 1))
        worths = [pair for seat in seats[:RAISED_ON] for pair in self._raised(self.cast[seat], 1)]
        for seat in seats[RAISED_ON:]:
            if idle := [label for label, it in _best_of(worths).items() if it.takes is None]:
                worths += self._raised(self.cast[seat], 2, idle)
        return dict(sorted(_best_of(worths).items(), key=lambda pair: -pair[1].gain))

    @cached_property
    def habits(self) -> Habits:
        """Only between twins does it show what acting first is worth."""
        twins, others = self._watched(self._twins, TWINS_WATCHED), self._watched(self._others, OTHERS_WATCHED)
        return replace(twins + others, first_mover=twins.first_mover)

    @cached_property
    def harmless_builds(self) -> float | None:
        """The share of the legal builds that could never bring down a twin, if that can be told."""
        with suppress(Refusal):  # There may be too many to list, or no usual budget.
            return harmless_mirrors(self.rules, self.method, self.progress)
        return None

    @property
    def duels(self) -> Duels:
        return self.table.duels

    @property
    def all_duels(self) -> Duels:
        """With those for things and stats, as far as they have been played."""
        return sum(self._further, self.duels)

    def characters(self) -> list[Measure]:
        """Against the others, with a fight that neither wins counted as half. The strongest is first."""
        doubt = hypot(margin(0.5, self.duels.scores[0].tally.fights), self.duels.doubt)
        leads = (
            Measure(WINS, name, (1 + self.table.mean(seat) - self.table.mean(seat, "loss")) / 2, doubt)
            for seat, name in enumerate(self.table.names if self._others else ())
        )
        return sorted(leads, key=lambda it: -it.value)

    def moves(self) -> list[Measure]:
        """How often each is made, of the times that it is open."""
        habits = self.habits
        shares = {move: habits.made[move] / times for move, times in habits.offered.items() if times >= LEAST_SEEN}
        # A fight's choices are much alike, so they tell far less than so many that were each drawn afresh.
        moves = (Measure(MOVE, move, it, margin(it, habits.offered[move] // 10 + 1)) for move, it in shares.items())
        return sorted(moves, key=lambda it: -it.value)

    def pace(self) -> dict[str, Measure]:
        return {each.name: each for each in self._pace()}

    def measures(self) -> list[Measure]:
        return [
            *self.characters(),
            *(Measure(THING, it.thing.name, it.lead, it.doubt) for it in self.weighing.worths),
            *(Measure(STAT, label.title, it.gain, it.doubt) for label, it in self.stats.items()),
            *self.moves(),
            *self._pace(),
        ]

    def _pace(self) -> Iterator[Measure]:
        first, doubt = self.habits.first_mover, self.duels.doubt
        if (fights := first.total()) >= LEAST_SEEN:
            yield Measure(PACE, FIRST_MOVER, first[True] / fights, margin(first[True] / fights, fights))
        twins, everyone = (Tally.of(it.tally for it in some) for some in (self._twins, self.duels.scores))
        if decided := twins.win(1) + twins.win(2):
            share = twins.win(1) / decided
            yield Measure(PACE, CHALLENGER, share, hypot(margin(share, round(decided * twins.fights)), 2 * doubt))
        undecided = fmean(score.tally.share("undecided") for score in self.duels.scores)
        yield Measure(PACE, UNDECIDED, undecided, hypot(margin(undecided, everyone.fights), doubt))
        if length := everyone.length():
            for name, mean in zip((ROUNDS, POSTS), length, strict=True):
                yield Measure(PACE, name, mean, mean * 3 * doubt + mean / everyone.fights**0.5)

    @cached_property
    def _quick_duel(self) -> Callable[..., Duel]:
        """Where the challenger has no edge, half of the compiling is saved."""
        edge = self.pace().get(CHALLENGER)
        return partial(Duel, is_quick=True, changes_places=not edge or abs(edge.value - 0.5) > edge.margin)

    def _raised(self, own: Checked, extra: int, only: Sequence[Label] = ()) -> Iterator[tuple[Label, PointWorth]]:
        raises = Raises(self.rules, own, [own], extra, self.method, self.progress, self._quick_duel, only)
        self._further.append(raises.duels)
        for label, (points, (score,), matters) in raises.raised.items():
            gain = (score.lead - 0.5) / points if matters else 0
            yield label, PointWorth(gain, score.doubt / points, points if matters else None)

    def _play(self, pairs: Sequence[Sequence[Checked]]) -> Sequence[Score]:
        duels = [self._quick_duel(0, self.rules.rulebook.rulings, *pair) for pair in pairs]
        if not duels:
            return []
        self._further.append(played := play_duels(self.rules.game, duels, self.method, self.progress))
        return played.scores

    @property
    def _twins(self) -> list[Score]:
        return [score for (a, b), score in self.table.scores.items() if a == b]

    @property
    def _others(self) -> list[Score]:
        return [score for (a, b), score in self.table.scores.items() if a != b]

    def _watched(self, scores: Sequence[Score], fights: int) -> Habits:
        trials = [(share / len(scores), trial) for score in scores for share, trial in score.trials()]
        chunks = [
            Chunk(count, partial(watch, trial, seed_of(self.method.seed) + at, count))
            for at, (share, trial) in enumerate(trials)
            if (count := round(share * fights))
        ]
        with self.method.workers(self.progress) as workers:
            return sum(workers.run(chunks, max(fights, WORTH_A_PROCESS), "Watching fights", native=False), Habits())


def _best_of(worths: Sequence[tuple[Label, PointWorth]]) -> dict[Label, PointWorth]:
    return dict(sorted(worths, key=lambda pair: (pair[1].takes is not None, pair[1].gain - pair[1].doubt)))
