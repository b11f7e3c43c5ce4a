"""Two versions of a game, side by side."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import hypot
from typing import NamedTuple

import msgspec

from overseer.lab.charts import Bars
from overseer.lab.simulation import seed_of
from overseer.lab.workers import Progress
from overseer.markup import GAP, Block, Grid, Heading, Paragraph
from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.lab.pairings import differ
from overseer.service.lab.report.findings import Finding, findings
from overseer.service.lab.report.page import ONLY_DUELS, figure, section
from overseer.service.lab.report.survey import MOVE, PACE, STAT, THING, WINS, Measure, Survey
from overseer.service.lab.report.things import Thing, things_in
from overseer.service.lab.study import USUAL_METHOD, Method, Study
from overseer.service.lab.wording import change, note
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import listed
from overseer.text.words import fold

FEW_THINGS = 20
"""With more than these, only those are weighed that a changed part of the rules names, or whose entry differs."""

_TITLES = {
    WINS: "How often each beats the others",
    THING: "How often each beats a twin who lacks it",
    STAT: "What one more point adds to the chance of beating a twin",
    MOVE: "How often each move is made, when it is open",
    PACE: "How fights go",
}
_NOT_ALL_WEIGHED = "Of the powers and other things, only those that the change names were weighed. A report weighs all."
_NEVER_MET = (
    "These characters' own duels are the same under both versions, since they never meet what was changed. "
    "To see what it does to who beats whom, give sheets that it bears on."
)


class _Pair(NamedTuple):
    """Either may be missing from its version."""

    of: str
    name: str
    old: Measure | None
    new: Measure | None

    @property
    def change(self) -> float | None:
        return self.new.value - self.old.value if self.old and self.new else None

    @property
    def margin(self) -> float:
        return hypot(*(each.margin for each in (self.old, self.new) if each))

    @property
    def is_clear(self) -> bool:
        return self.change is None or abs(self.change) > self.margin

    @property
    def is_a_chance(self) -> bool:
        return all(each.is_a_chance for each in (self.old, self.new) if each)

    def cells(self) -> list[str]:
        figures = [figure(each) if each else "" for each in (self.old, self.new)]
        if self.change is None:
            return [self.name, *figures, "", "only in the new" if self.new else "only in the old"]
        amount = change(self.change) if self.is_a_chance else f"{self.change:+z.1f}"
        return [self.name, *figures, amount, ("up" if self.change > 0 else "down") if self.is_clear else ""]

    def row(self) -> dict[str, object]:
        old, new = (each and each.value for each in (self.old, self.new))
        figures = {"old": old, "new": new, "change": self.change, "margin": self.margin, "clear": self.is_clear}
        return {"of": self.of, "name": self.name, **figures}


def compare(
    old: Rules,
    new: Rules,
    sheets: Sequence[SheetText] = (),
    *,
    method: Method = USUAL_METHOD,
    progress: Progress | None = None,
) -> Study:
    """With no sheets, each version has its own ready characters. Both have the same dice."""
    if (old.game._text, old.game.id, old.rulebook) == (new.game._text, new.game.id, new.rulebook):
        raise Refusal("The two versions are the same, so there is nothing to compare.")
    method, wanted = replace(method, seed=seed_of(method.seed)), _worth_weighing(old, new)
    before, after = (Survey(rules, sheets, method, progress, wanted) for rules in (old, new))
    olds, news = ({(it.of, it.name): it for it in survey.measures()} for survey in (before, after))
    pairs = [_Pair(*key, olds.get(key), news.get(key)) for key in news | olds]
    unchanged = {pair.name for pair in pairs if not pair.is_clear}
    was, now = findings(before), findings(after)
    mended, broken = list(_only_in(was, now, unchanged)), list(_only_in(now, was, unchanged))
    is_met = before.table.names != after.table.names or differ(before.duels.scores, after.duels.scores)
    duels = before.duels + after.duels
    document = [
        Heading(f"What the change did to {new.game.title}"),
        *([] if is_met else [Paragraph.of(_NEVER_MET)]),
        *([] if any(pair.is_clear for pair in pairs) else [Paragraph.of("Nothing changed by more than its margin.")]),
        *_told("What looked broken before, and no longer does", mended, "The old report said: "),
        *_told("What looks broken now, and did not before", broken),
        *_tables(pairs),
        GAP,
        note("“Up” and “down” mark the changes that are too large to be luck."),
        *([note(_NOT_ALL_WEIGHED)] if len(after.things) < len(things_in(new)) else []),
        ONLY_DUELS,
        *duels.notes(),
    ]
    data = {
        "met": is_met,
        "mended": [each._asdict() for each in mended],
        "broken": [each._asdict() for each in broken],
        "rows": [pair.row() for pair in pairs],
    }
    warnings = list(dict.fromkeys([*duels.warnings(old, before.cast), *duels.warnings(new, after.cast)]))
    how = (before.all_duels + after.all_duels).workings()
    return Study(document, data | how, warnings=warnings, charts=list(_charts(pairs)))


def _worth_weighing(old: Rules, new: Rules) -> Callable[[Thing], bool]:
    """A part of a rulebook is a line and those that are indented under it."""
    if len(things_in(new)) <= FEW_THINGS:
        return lambda _: True
    olds, news = (set(re.split(r"\n(?=\S)", rules.game._text or "")) for rules in (old, new))
    changed = fold(" ".join([*olds ^ news, *(name for name, _ in _entries(old) ^ _entries(new))]))
    return lambda thing: fold(thing.name) in changed


def _entries(rules: Rules) -> set[tuple[str, bytes]]:
    sections = rules.rulebook.catalogue.sections.values()
    return {(entry["name"], msgspec.json.encode(entry)) for entries in sections for entry in entries.values()}


def _only_in(found: Sequence[Finding], others: Sequence[Finding], unchanged: set[str]) -> Iterator[Finding]:
    """A figure that is `unchanged`, but for luck, may yet have crossed the line that a finding draws."""
    for finding in found:
        alike = [each for each in others if each.kind == finding.kind]
        shared = unchanged.union(*(each.about for each in alike))
        own = [name for name in finding.about if name not in shared]
        if own and own != finding.about:
            yield Finding(finding.kind, own, f"{finding.text} The versions differ only as to {listed(own)}.")
        elif own or not (finding.about or alike):
            yield finding


def _told(title: str, found: Sequence[Finding], opening: str = "") -> list[Block]:
    return section(title, *(Paragraph.of(opening + each.text) for each in found)) if found else []


def _tables(pairs: Sequence[_Pair]) -> Iterator[Block]:
    for of, title in _TITLES.items():
        if rows := [pair.cells() for pair in pairs if pair.of == of]:
            yield from section(title, Grid(["", "Old", "New", "Change", ""], rows))


def _charts(pairs: Sequence[_Pair]) -> Iterator[Bars]:
    for of, title in _TITLES.items():
        if its := [pair for pair in pairs if pair.of == of and pair.change is not None and pair.is_a_chance]:
            names, changes, margins = zip(*((it.name, it.change or 0, it.margin) for it in its), strict=True)
            yield Bars(title, "Change", names, changes, margins)
