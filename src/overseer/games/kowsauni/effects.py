"""What abilities, items and powers have in common: the table of things that they can do when used."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from overseer.engine import Entry
from overseer.engine.catalogue import formula_faults
from overseer.engine.catalogue.entries import in_words
from overseer.games.kowsauni.stats import STATS, Keyword, Stat, changed
from overseer.text.phrasing import counted, listed

Faults = Iterator[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Effects(Entry):
    """`heal` is a formula. `changes` to stats last for `rounds`."""

    keywords: tuple[Keyword, ...] = ()
    heal: str = ""
    changes: dict[Stat, int] = field(default_factory=dict)
    rounds: int = 0

    def summary(self) -> str:
        return "; ".join(self.features())

    def features(self) -> Iterator[str]:
        if self.heal:
            yield f"heals {in_words(self.heal)}"
        if self.changes:
            yield f"{changed(self.changes)} for {counted(self.rounds, 'round')}"

    def _keywords_told(self) -> Iterator[str]:
        if self.keywords:
            yield f"{listed(self.keywords, 'or')} matters only to abilities and items that boost or block it"

    def faults(self) -> Faults:
        if self.heal:
            yield from formula_faults("heal", self.heal, STATS)
        if self.changes and self.rounds < 1:
            yield "rounds", "Changes to stats must last 1 round or more."
        if self.rounds and not self.changes:
            yield "rounds", "It says how long changes last, and there are no changes."

    def below_zero(self, *fields: str) -> Faults:
        return ((name, "It must be 0 or more.") for name in fields if getattr(self, name) < 0)
