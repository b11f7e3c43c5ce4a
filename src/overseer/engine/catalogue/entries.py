"""A catalogue, and the entries that a game declares for it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import msgspec

from overseer.dice import Formula
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, punctuated
from overseer.text.words import fold

_IS_WRITTEN = "in the rulebook"


class Explanation(msgspec.Struct, frozen=True):
    """Of a move or an entry. Its `cost` is such as "2 Mana", and what it `does` is in sentences."""

    cost: str = ""
    does: str = ""

    def __str__(self) -> str:
        return f"Costs {self.cost}. {self.does}".strip() if self.cost else self.does


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One table of a catalogue, such as `[weapons.Dagger]`.

    A game subclasses this for each section, as a frozen, keyword-only dataclass. Its fields are the table's,
    and a file that breaks their types is refused.

    section: the first part of the table's heading.
    name: the second part.
    about: a line of description.
    also: other names by which a sheet may list it.
    """

    section: ClassVar[str]

    name: str
    about: str = ""
    also: tuple[str, ...] = ()

    def summary(self) -> str:
        """Its numbers in a line, for `overseer rules` and the character builder."""
        return ""

    def _explanation(self) -> Explanation:
        """For whoever has it already, and is choosing what to do."""
        return self._explained("", self.summary())

    def _explained(self, cost: str, numbers: str) -> Explanation:
        return Explanation(cost, " ".join(punctuated(each) for each in (self.about, numbers) if each))

    def _price(self) -> int | None:
        return getattr(self, "price", None)

    def faults(self) -> Iterable[tuple[str, str]]:
        """Each field that is of the right type yet makes no sense, as (field, reason). Any refuses the file."""
        return ()


E = TypeVar("E", bound=Entry)


@dataclass(frozen=True)
class Catalogue:
    """A game's entries, with the game master's. A fight keeps its own copy.

    `sections` is the form in which they are stored. A game asks through `all` and `find`.
    """

    sections: dict[str, dict[str, dict[str, Any]]]

    def __or__(self, other: "Catalogue") -> "Catalogue":
        """Both catalogues' entries. Where they share a name, the second's."""
        names = self.sections | other.sections
        return Catalogue({name: self.sections.get(name, {}) | other.sections.get(name, {}) for name in names})

    def all(self, kind: type[E]) -> list[E]:
        """Every entry in a section."""
        return [msgspec.convert(entry, kind) for entry in self.sections.get(kind.section, {}).values()]

    def find(self, kind: type[E], name: str) -> E | None:
        """The entry with this name or other name, whatever its case and accents."""
        entries, wanted = self.sections.get(kind.section, {}), fold(name)
        by_other_name = (entry for entry in entries.values() if wanted in map(fold, entry.get("also", ())))
        found = entries.get(wanted) or next(by_other_name, None)
        return msgspec.convert(found, kind) if found else None


def beyond(catalogue: Catalogue, other: Catalogue) -> Catalogue:
    """The entries whose names the other lacks."""
    return Catalogue(
        {
            section: {name: entry for name, entry in entries.items() if name not in other.sections.get(section, {})}
            for section, entries in catalogue.sections.items()
        }
    )


def as_written(entries: Iterable[Entry]) -> Catalogue:
    """Entries that only stand for those of a rulebook, so that sheets can name them."""
    sections: dict[str, dict[str, dict[str, Any]]] = {}
    for entry in entries:
        sections.setdefault(entry.section, {})[fold(entry.name)] = msgspec.to_builtins(entry) | {_IS_WRITTEN: True}
    return Catalogue(sections)


def without_written(catalogue: Catalogue) -> Catalogue:
    return Catalogue(
        {
            section: {name: entry for name, entry in entries.items() if _IS_WRITTEN not in entry}
            for section, entries in catalogue.sections.items()
        }
    )


def in_words(formula: str) -> str:
    """A catalogue's `2*mental_power + 1d8`, as a player would write it."""
    spaced = re.sub(r" *\* *", " × ", formula)
    return re.sub(r"\b[a-z_]{3,}\b", lambda stat: stat[0].replace("_", " ").title(), spaced)


def formula_faults(field: str, text: str, stats: Collection[str]) -> list[tuple[str, str]]:
    """For `Entry.faults`: what is wrong with a field that the rules will throw as one roll, using these stats."""
    try:
        formula = Formula.read(text)
    except Refusal as refusal:
        return [(field, str(refusal))]
    if unknown := [stat for stat in formula.stats if stat not in stats]:
        return [(field, f"“{unknown[0]}” is not a stat that it can use. It can use {listed(stats)}.")]
    if [times for times, part in formula.terms if part in formula.dice] not in ([], [1]):
        return [(field, "It can add only one set of dice, such as 2d6, and cannot multiply them.")]
    return []
