"""What more of a stat is worth."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import hypot
from statistics import fmean
from typing import Any, NamedTuple

from overseer.engine import Label, Sheet, Takes
from overseer.lab.charts import Bars
from overseer.lab.ranking.builds import with_numbers
from overseer.lab.simulation import seed_of
from overseer.lab.trial import margin
from overseer.lab.workers import Progress
from overseer.markup import Grid
from overseer.referee.play.admission import Checked, SheetText
from overseer.refusal import Refusal
from overseer.service.lab.budgets import stats_called
from overseer.service.lab.duels import Duel, Duels, Score, cast_of, names_of, play_duels
from overseer.service.lab.pairings import differ
from overseer.service.lab.study import USUAL_METHOD, Method, Study
from overseer.service.lab.wording import change, give_or_take
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import counted, listed, percent

MAX_EXTRA = 100
FURTHER = (1, 2, 4)
"""So many more points again are tried in turn, while a stat has changed nothing at all."""


class Raised(NamedTuple):
    """The duels with so many `extra` points in a stat, and whether they went any differently."""

    extra: int
    scores: Sequence[Score]
    matters: bool


class Raises:
    """One sheet's duels against some foes, as it is and with each stat raised. One at its limit is left out.

    With `only`, just those stats are raised, and by no more than the `extra` points.
    """

    def __init__(
        self,
        rules: Rules,
        own: Checked,
        foes: Sequence[Checked],
        extra: int,
        method: Method,
        progress: Progress | None,
        duel: Callable[..., Duel] = Duel,
        only: Sequence[Label] = (),
    ) -> None:
        method, rulings = replace(method, seed=seed_of(method.seed)), rules.rulebook.rulings
        self.raised: dict[Label, Raised] = {}
        played: list[Duels] = []
        idle = list(only) or stats_called(rules, ())
        for points in (extra, *(extra + more for more in FURTHER if not only)):
            sheets = {label: raised(rules, own, label.key, points) for label in idle}
            legal = {label: sheet for label, sheet in sheets.items() if not sheet.refusal}
            if played and not legal:
                break
            tried = [*legal.values()] if played else [replace(own), *legal.values()]
            duels = [duel(at, rulings, each, foe) for each in tried for at, foe in enumerate(foes)]
            played.append(play_duels(rules.game, duels, method, progress))
            method = replace(method, fights=played[0].scores[0].tally.fights)
            self.before = played[0].scores[: len(foes)]
            after = played[-1].scores[len(duels) - len(legal) * len(foes) :]
            for at, label in enumerate(legal):
                scores = after[at * len(foes) : (at + 1) * len(foes)]
                self.raised[label] = Raised(points, scores, differ(self.before, scores))
            idle = [label for label in legal if not self.raised[label].matters]
        self.duels = sum(played[1:], played[0])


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
    against, stats = cast_of(rules, foes, least=1) if foes else [own], stats_called(rules, ())
    if all(raised(rules, own, label.key, extra).refusal for label in stats):
        raise Refusal(f"No stat of {own.sheet.name} can take {more}.")
    raises = Raises(rules, own, against, extra, method, progress)
    before = fmean(score.win for score in raises.before)
    rows = {label: _row(label, it, extra, before, raises.duels.doubt) for label, it in raises.raised.items()}
    rows = dict(sorted(rows.items(), key=lambda pair: (-pair[1]["win"], -(pair[1]["then"] or 0))))
    shown = [
        [
            label.title,
            percent(row["win"]),
            change(row["change"]),
            give_or_take(row["margin"]),
            _verdict(row, raises.raised[label]),
        ]
        for label, row in rows.items()
    ]
    shown += [[label.title, "", "", "", "at its limit"] for label in stats if label not in rows]
    foe = listed(names_of(against)) if foes else "a twin"
    title = f"{more.capitalize()} for {own.sheet.name}, who wins {percent(before)} against {foe}"
    changes, margins = ([row[key] for row in rows.values()] for key in ("change", "margin"))
    chart = Bars(title, "Change in the chance of winning", [label.title for label in rows], changes, margins)
    grid = Grid(["Stat", "Wins", "Change", "Margin", ""], shown)
    return raises.duels.study(rules, [own, *against], [grid], {"win": before, "rows": [*rows.values()]}, chart)


def _row(label: Label, it: Raised, extra: int, before: float, of_the_search: float) -> dict[str, Any]:
    after, fights = fmean(score.win for score in it.scores), sum(score.tally.fights for score in it.scores)
    win, took_more = after if it.extra == extra else before, it.matters and it.extra > extra
    doubt = hypot(margin(win, fights), margin(before, fights), of_the_search)
    return {
        "stat": label.key,
        "win": win,
        "change": win - before,
        "margin": doubt,
        "worse": win - before < -doubt,
        "takes": it.extra if it.matters else None,
        "then": after - before if took_more else None,
    }


def _verdict(row: dict[str, Any], it: Raised) -> str:
    if not it.matters:
        return f"these duels never use it, even with {counted(it.extra, 'more point')}"
    if row["then"] is not None:
        return f"nothing changes with so few: {it.extra} points give {change(row['then'])}"
    return "MORE IS WORSE" if row["worse"] else "" if row["change"] > row["margin"] else "no clear change"


def raised(rules: Rules, own: Checked, stat: str, extra: int) -> Checked:
    return unbudgeted(rules, own, with_numbers(own.sheet, {stat: own.sheet.numbers.get(stat, 0) + extra}))


def unbudgeted(rules: Rules, own: Checked, sheet: Sheet) -> Checked:
    """A changed copy of a sheet, checked as an NPC's is."""
    sheet.condition = own.sheet.condition
    if not sheet.npc:  # An NPC's stated totals stand, and a character's must follow the change.
        totals = [label.key for label in sheet.form.labels if label.takes is Takes.TOTAL]
        sheet.numbers = {key: number for key, number in sheet.numbers.items() if key not in totals}
        sheet.numbers |= {key: whole for key in sheet.condition if isinstance(whole := own.character.values[key], int)}
    sheet.flags["npc"] = True
    return rules.check(SheetText(sheet.printed(), origin=own.origin))
