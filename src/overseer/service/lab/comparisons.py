"""Questions about given sheets: who beats whom, what one more point is worth, and what a ruling changes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement
from math import hypot
from statistics import fmean
from typing import Any, NamedTuple

from overseer.engine import Takes
from overseer.engine.rulings import read_ruling
from overseer.lab.charts import Bars, Chart, Squares
from overseer.lab.ranking.builds import with_numbers
from overseer.lab.simulation import check_count, seed_of, simulate
from overseer.lab.staging import from_sheets
from overseer.lab.trial import Tally, margin
from overseer.lab.workers import Progress
from overseer.markup import GAP, Grid, Heading
from overseer.referee.play.admission import Checked, SheetText
from overseer.refusal import Refusal
from overseer.service.lab.budgets import stats_called
from overseer.service.lab.study import USUAL_METHOD, Method, Study
from overseer.service.lab.wording import change, give_or_take, interpreted_because, note, percent, workings
from overseer.service.rulebooks import Rules, ready_characters, warnings_by_name
from overseer.text.phrasing import counted, listed
from overseer.text.words import fold

MAX_SHEETS = 30
MAX_EXTRA = 100


class Duel(NamedTuple):
    """Duels of one `pairing` are to be compared, so get the same dice. Others are averaged, so must not."""

    pairing: int
    rulings: Mapping[str, str]
    first: Checked
    second: Checked


class Score(NamedTuple):
    """A duel's result, over as many fights with each as the challenger."""

    win: float
    loss: float
    fights: int
    rounds: float | None


@dataclass(frozen=True)
class _Played:
    scores: list[Score]
    tactics: list[str]
    why_interpreted: str
    hidden: list[str]
    seed: int
    round_cap: int
    seconds: float

    def study(self, rules: Rules, given: Sequence[Checked], grid: Grid, data: dict[str, Any], chart: Chart) -> Study:
        fights = self.scores[0].fights
        document = [
            Heading(chart.title),
            grid,
            GAP,
            note(
                f"From {counted(fights, 'fight')} for each pairing, in which each is the challenger in half: "
                f"{give_or_take(margin(0.5, fights))} at most."
            ),
            note(f"Seed {self.seed}. Tactics assumed: {listed(self.tactics)}."),
            *interpreted_because(self.why_interpreted),
        ]
        how = workings(
            fights * len(self.scores), self.seed, self.round_cap, self.tactics, self.why_interpreted, self.seconds
        )
        warnings = [f"{name} is hidden, and this hints at the numbers. Keep it from players." for name in self.hidden]
        return Study(document, data | how, warnings=[*warnings, *rules.doubts, *warnings_by_name(given)], chart=chart)


def matchups(
    rules: Rules, sheets: Sequence[SheetText] = (), *, method: Method = USUAL_METHOD, progress: Progress | None = None
) -> Study:
    """With no sheets, the game's ready characters."""
    cast = _cast(rules, sheets)
    names, pairs = _names(cast), list(combinations_with_replacement(range(len(cast)), 2))
    duels = [Duel(at, rules.rulebook.rulings, cast[a], cast[b]) for at, (a, b) in enumerate(pairs)]
    played = _play(rules, duels, method, progress)
    scores = dict(zip(pairs, played.scores, strict=True))
    for (a, b), score in list(scores.items()):
        either = (score.win + score.loss) / 2
        scores[b, a] = (
            score._replace(win=either, loss=either) if a == b else score._replace(win=score.loss, loss=score.win)
        )
    seats = range(len(cast))
    wins = [[scores[a, b].win for b in seats] for a in seats]
    means = [fmean(wins[a][b] for b in seats if b != a) for a in seats]
    rows = [
        {"fighter": names[a], "foe": names[b], **score._asdict(), "margin": margin(score.win, score.fights)}
        for (a, b), score in sorted(scores.items())
    ]
    table = [[*wins[a], means[a]] for a in seats]
    grid = Grid(["", *names, "Mean"], [[names[a], *map(percent, table[a])] for a in seats])
    title = f"{rules.game.title} matchups: how often the row beats the column"
    return played.study(rules, cast, grid, {"rows": rows}, Squares(title, names, [*names, "Mean"], table))


def worth(
    rules: Rules,
    sheet: SheetText,
    foes: Sequence[SheetText] = (),
    *,
    extra: int = 1,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    """With no foes, against the sheet as it is. The `extra` points are free of any budget."""
    if not 1 <= extra <= MAX_EXTRA:
        raise Refusal(f"The extra points must be from 1 to the limit of {MAX_EXTRA}.")
    own, more = rules.check(sheet).legal(), "one more point" if extra == 1 else f"{extra} more points"
    against = _cast(rules, foes, least=1) if foes else [own]
    raised = {label: _raised(rules, own, sheet, label.key, extra) for label in stats_called(rules, ())}
    tried = {label: each for label, each in raised.items() if not each.refusal}
    if not tried:
        raise Refusal(f"No stat of {own.sheet.name} can take {more}.")
    rulings = rules.rulebook.rulings
    duels = [Duel(at, rulings, each, foe) for each in (own, *tried.values()) for at, foe in enumerate(against)]
    played = _play(rules, duels, method, progress)
    fights = played.scores[0].fights * len(against)
    before, *after = (
        fmean(score.win for score in played.scores[at : at + len(against)]) for at in range(0, len(duels), len(against))
    )
    rows: list[dict[str, Any]] = []
    shown = []
    for label, win in sorted(zip(tried, after, strict=True), key=lambda pair: -pair[1]):
        gain, doubt = win - before, hypot(margin(win, fights), margin(before, fights))
        rows.append({"stat": label.key, "win": win, "change": gain, "margin": doubt, "worse": gain < -doubt})
        verdict = "MORE IS WORSE" if gain < -doubt else "" if gain > doubt else "no clear change"
        shown.append([label.title, percent(win), change(gain), give_or_take(doubt), verdict])
    foe = listed(_names(against)) if foes else "a twin"
    title = f"{more.capitalize()} for {own.sheet.name}, who wins {percent(before)} against {foe}"
    changes, margins = ([row[key] for row in rows] for key in ("change", "margin"))
    chart = Bars(title, "Change in the chance of winning", [line[0] for line in shown], changes, margins)
    shown += [[label.title, "", "", "", "at its limit"] for label in raised if label not in tried]
    grid = Grid(["Stat", "Wins", "Change", "Margin", ""], shown)
    return played.study(rules, [own, *against], grid, {"win": before, "rows": rows}, chart)


def _raised(rules: Rules, own: Checked, typed: SheetText, stat: str, extra: int) -> Checked:
    sheet = with_numbers(own.sheet, {stat: own.sheet.numbers.get(stat, 0) + extra})
    sheet.condition = own.sheet.condition
    if not sheet.npc:  # An NPC's stated totals stand, and a character's must follow the new point.
        totals = [label.key for label in sheet.form.labels if label.takes is Takes.TOTAL]
        sheet.numbers = {key: number for key, number in sheet.numbers.items() if key not in totals}
        sheet.numbers |= {key: whole for key in sheet.condition if isinstance(whole := own.character.values[key], int)}
    sheet.flags["npc"] = True
    return rules.check(typed._replace(text=sheet.printed()))


def compare_rulings(
    rules: Rules,
    ruling: str,
    sheets: Sequence[SheetText] = (),
    *,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    """Each sheet's chance against the others, under the reading in force and every other of `KEY`, or `KEY=VALUE`."""
    found = next((each for each in rules.game.rulings if each.key == re.sub("[- ]", "_", fold(ruling))), None)
    if found is None:
        found, value = read_ruling(rules.game.rulings, ruling)
        others = [value]
    else:
        others = list(found.readings)
    readings = list(dict.fromkeys([rules.rulebook.rulings[found.key], *others]))
    if len(readings) < 2:
        raise Refusal(f"Give a value that is not in force, as in {found.key}=VALUE. It can be {found.allowed}.")
    given = _cast(rules, sheets)
    duels, names = [], _names(given)
    pairs = list(combinations(range(len(names)), 2))
    for reading in readings:
        rulings = rules.rulebook.rulings | {found.key: reading}
        cast = _cast(replace(rules, rulings=[f"{key}={value}" for key, value in rulings.items()]), sheets)
        duels += [Duel(at, rulings, cast[a], cast[b]) for at, (a, b) in enumerate(pairs)]
    played = _play(rules, duels, method, progress)
    scores = iter(played.scores)
    wins = [[0.0] * len(readings) for _ in names]
    for column in range(len(readings)):
        for (a, b), score in zip(pairs, scores, strict=False):
            wins[a][column] += score.win / (len(names) - 1)
            wins[b][column] += score.loss / (len(names) - 1)
    fights = played.scores[0].fights * (len(names) - 1)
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
    title = f"The ruling {found.key}: how often each beats the others"
    grid = Grid(["", *readings, *changes], shown)
    return played.study(rules, given, grid, {"ruling": found.key, "rows": rows}, Squares(title, names, readings, wins))


def _cast(rules: Rules, sheets: Sequence[SheetText], least: int = 2) -> list[Checked]:
    sheets = sheets or list(ready_characters(rules.game).values())
    if len(sheets) < least:
        raise Refusal(f"Give at least {least} sheets, to duel one another.")
    if len(sheets) > MAX_SHEETS:
        raise Refusal(f"That is past the limit of {MAX_SHEETS} sheets.")
    return [rules.check(sheet).legal() for sheet in sheets]


def _names(cast: Sequence[Checked]) -> list[str]:
    names = [each.sheet.name for each in cast]
    shared = Counter(names)
    return [f"{name} {names[: at + 1].count(name)}" if shared[name] > 1 else name for at, name in enumerate(names)]


def _play(rules: Rules, duels: Sequence[Duel], method: Method, progress: Progress | None) -> _Played:
    cast = {each.sheet.name: each for duel in duels for each in (duel.first, duel.second)}
    assumed = replace(method.assumed, cast=[each.character.fighter for each in cast.values()])
    check_count(method.fights)
    seed, each_way = seed_of(method.seed), method.fights and (method.fights + 1) // 2
    with method.workers(progress) as workers:
        stages = [
            from_sheets(rules.game, rulings, sides, assumed)
            for _, rulings, first, second in duels
            for sides in ([[first], [second]], [[second], [first]])
        ]
        # Where it matters not who challenges, the two halves would be the same fights if they had the same dice.
        trials = [replace(stage.trial, dice=2 * duels[at // 2].pairing + at % 2) for at, stage in enumerate(stages)]
        answers = simulate(trials, each_way, seed, workers)
    tallies = [answer.tally for answer in answers]
    return _Played(
        list(map(_score, tallies[::2], tallies[1::2])),
        list(dict.fromkeys(tactic for stage in stages for tactic in stage.tactics.values())),
        answers[0].why_interpreted,
        [name for name, each in cast.items() if each.hidden],
        seed,
        method.rounds,
        workers.seconds,
    )


def _score(there: Tally, back: Tally) -> Score:
    length = Tally.of([there, back]).length()
    wins = (there.win(1) + back.win(2)) / 2, (there.win(2) + back.win(1)) / 2
    return Score(*wins, there.fights + back.fights, length[0] if length else None)
