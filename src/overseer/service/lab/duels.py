"""Playing sheets against one another, with each as the challenger in half of the fights."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, hypot
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from overseer.engine.game import AnyGame
from overseer.lab.charts import Chart
from overseer.lab.simulation import Played, check_count, play, search, seed_of
from overseer.lab.staging import Assumptions, Stage, from_sheets
from overseer.lab.tactics import SENSIBLE
from overseer.lab.trial import Bout, Tally, Trial, margin
from overseer.lab.workers import Progress
from overseer.markup import GAP, Block, Heading
from overseer.referee.play.admission import Checked, SheetText
from overseer.refusal import Refusal
from overseer.service.lab.found import cap_warning, gain_note
from overseer.service.lab.study import Method, Study
from overseer.service.lab.wording import give_or_take, interpreted_because, note, tactics_assumed, workings
from overseer.service.rulebooks import Rules, ready_characters, warnings_by_name
from overseer.text.phrasing import counted, listed
from overseer.text.words import fold

if TYPE_CHECKING:
    from overseer.lab.search.finding import Found

MAX_SHEETS = 30
MOST_LEFT_TO_GAIN = 0.05
LEAST_DOUBT = 0.01
"""By about so much, two searches of one duel differ."""


class Duel(NamedTuple):
    """Duels of one `pairing` are to be compared, so get the same dice. Others are averaged, so must not.

    is_quick: whether a quick search will do, as it does for twins, who are even however they play.
    changes_places: whether the second is the challenger in half of the fights.
    """

    pairing: int
    rulings: Mapping[str, str]
    first: Checked
    second: Checked
    is_quick: bool = False
    changes_places: bool = True


class Score(NamedTuple):
    """A duel's result, for its first sheet. `names` are what its two are called in the fight."""

    names: Sequence[str]
    bout: Bout
    played: Played
    is_quick: bool

    @property
    def win(self) -> float:
        return fmean(tally.win(side) for tally, side in zip(self.played.tallies, (1, 2), strict=False))

    @property
    def loss(self) -> float:
        return fmean(tally.win(side) for tally, side in zip(self.played.tallies, (2, 1), strict=False))

    @property
    def lead(self) -> float:
        """The chance of winning, with a fight that neither wins counted as half."""
        return (1 + self.win - self.loss) / 2

    @property
    def tally(self) -> Tally:
        """Its side 1 is the challenger, whoever that is."""
        return Tally.of(self.played.tallies)

    @property
    def gain(self) -> float | None:
        return self.played.found.gain if self.played.found else None

    @property
    def doubt(self) -> float:
        """The margin of its `lead`, for the dice and for the search."""
        of_the_search = max(self.gain or 0, LEAST_DOUBT) if self.played.found else 0
        return hypot(margin(self.lead, self.tally.fights), of_the_search)

    def trials(self) -> list[tuple[float, Trial]]:
        """With the first sheet as the challenger, and any orders that were found. Each has its share of the fights."""
        return self.played.found.trials() if self.played.found else [(1, self.bout.trials[0])]

    def is_just_like(self, other: "Score") -> bool:
        """Whether the same dice gave the very same fights, so that whatever differs between them never came up."""
        return self.played.tallies == other.played.tallies


@dataclass(frozen=True)
class Duels:
    scores: Sequence[Score]
    tactics: Mapping[str, Sequence[str]]
    hidden: Sequence[str]
    seed: int
    round_cap: int
    seconds: float

    def __add__(self, other: "Duels") -> "Duels":
        return replace(self, scores=[*self.scores, *other.scores], seconds=self.seconds + other.seconds)

    @property
    def searching(self) -> list[str]:
        return [name for score in self.scores for name in score.bout.searching]

    @property
    def doubt(self) -> float:
        """What the search adds to the margin of a difference between two duels."""
        return max(fmean(self.gains or [0]), LEAST_DOUBT) if self.searching else 0

    @property
    def gains(self) -> list[float]:
        return [score.gain for score in self.scores if score.gain is not None and not score.is_quick]

    def notes(self) -> list[Block]:
        fights = max(score.tally.fights for score in self.scores)
        undecided = max(score.tally.share("undecided") for score in self.scores)
        assumed = tactics_assumed({name: listed(titles, "or") for name, titles in self.tactics.items()})
        return [
            *cap_warning(undecided, self.round_cap, self.searching),
            note(
                f"From {counted(fights, 'fight')} for each pairing, in which each is the challenger in half: "
                f"{give_or_take(margin(0.5, fights))} at most."
            ),
            note(f"Seed {self.seed}. {assumed}"),
            *gain_note(self.gains),
            *interpreted_because(self.scores[0].played.why_interpreted, searched=bool(self.searching)),
        ]

    def workings(self) -> dict[str, object]:
        fights, why = sum(score.tally.fights for score in self.scores), self.scores[0].played.why_interpreted
        tactics = (title for titles in self.tactics.values() for title in titles)
        gain = max(self.gains, default=None)
        return workings(fights, self.seed, self.round_cap, tactics, why, self.seconds, gain)

    def warnings(self, rules: Rules, given: Sequence[Checked]) -> list[str]:
        hidden = (f"{name} is hidden, and this hints at the numbers. Keep it from players." for name in self.hidden)
        return [*hidden, *rules.doubts, *warnings_by_name(given)]

    def study(
        self, rules: Rules, given: Sequence[Checked], blocks: Sequence[Block], data: dict[str, Any], chart: Chart
    ) -> Study:
        document = [Heading(chart.title), *blocks, GAP, *self.notes()]
        return Study(document, data | self.workings(), warnings=self.warnings(rules, given), charts=[chart])


def play_duels(game: AnyGame, duels: Sequence[Duel], method: Method, progress: Progress | None) -> Duels:
    """A sheet that meets itself, with the same tactic, need not change places."""
    cast = {each.sheet.name: each for duel in duels for each in (duel.first, duel.second)}
    assumed = replace(method.assumed, cast=[each.character.fighter for each in cast.values()])
    check_count(method.fights)
    seed = seed_of(method.seed)
    with method.workers(progress) as workers:
        staged = [list(_stages(game, duel, assumed)) for duel in duels]
        bouts = [_bout(duel, stages) for duel, stages in zip(duels, staged, strict=True)]
        each_way = method.fights and ceil(method.fights / max(map(len, staged)))
        founds = search(bouts, seed, workers)
        again = [at for at, found in enumerate(founds) if _is_unsettled(duels[at], found)]
        for at in again:
            bouts[at] = _bout(duels[at]._replace(is_quick=False), staged[at])
        for at, found in zip(again, search([bouts[at] for at in again], seed, workers), strict=True):
            founds[at] = found
        played = play(bouts, founds, each_way, seed, workers)
    tactics: dict[str, dict[str, None]] = {}
    for duel, stages in zip(duels, staged, strict=True):
        for sheet, title in zip((duel.first, duel.second), stages[0].tactics.values(), strict=True):
            tactics.setdefault(sheet.sheet.name, {})[title] = None
    return Duels(
        list(map(Score, (list(stages[0].tactics) for stages in staged), bouts, played, (it.is_quick for it in duels))),
        {name: list(titles) for name, titles in tactics.items()},
        [name for name, each in cast.items() if each.hidden],
        seed,
        method.rounds,
        workers.seconds,
    )


def _is_unsettled(duel: Duel, found: "Found | None") -> bool:
    """Whether a quick search has left too much to gain. Twins are even all the same."""
    return duel.is_quick and duel.first is not duel.second and bool(found and (found.gain or 0) > MOST_LEFT_TO_GAIN)


def _stages(game: AnyGame, duel: Duel, assumed: Assumptions) -> Iterator[Stage]:
    first, second = duel.first, duel.second
    if fold(first.sheet.name) == fold(second.sheet.name):  # Each must keep their name when they change places.
        first, second = _numbered(first, 1), _numbered(second, 2)
    there = from_sheets(game, duel.rulings, [[first], [second]], assumed)
    yield there
    are_twins = duel.first is duel.second and not assumed.tactics[1:]
    if duel.changes_places and not (are_twins and there.searching):
        yield from_sheets(game, duel.rulings, [[second], [first]], replace(assumed, tactics=assumed.tactics[::-1]))


def _bout(duel: Duel, stages: Sequence[Stage]) -> Bout:
    """Where it matters not who challenges, the two halves would be the same fights if they had the same dice."""
    trials = [replace(stage.trial, dice=2 * duel.pairing + half) for half, stage in enumerate(stages)]
    return Bout(trials, dict.fromkeys(stages[0].searching, SENSIBLE) if duel.is_quick else stages[0].searching)


def _numbered(checked: Checked, number: int) -> Checked:
    sheet = checked.sheet
    return replace(checked, sheet=replace(sheet, texts=sheet.texts | {"name": f"{sheet.name} {number}"}))


def cast_of(rules: Rules, sheets: Sequence[SheetText], least: int = 2) -> list[Checked]:
    """With no sheets, the game's ready characters."""
    sheets = sheets or list(ready_characters(rules.game).values())
    if len(sheets) < least:
        raise Refusal(f"Give at least {counted(least, 'sheet')}, to duel one another.")
    if len(sheets) > MAX_SHEETS:
        raise Refusal(f"That is past the limit of {MAX_SHEETS} sheets.")
    return [rules.check(sheet).legal() for sheet in sheets]


def names_of(cast: Sequence[Checked]) -> list[str]:
    names = [each.sheet.name for each in cast]
    shared = Counter(names)
    return [f"{name} {names[: at + 1].count(name)}" if shared[name] > 1 else name for at, name in enumerate(names)]
