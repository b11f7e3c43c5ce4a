"""Catalogues: a game's gear and powers as TOML, which a game master can add to or replace."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import msgspec

from overseer.dice import Formula
from overseer.engine.words import MAX_NUMBER, fold, listed, printable, shortened
from overseer.refusal import Refusal

MAX_ENTRIES = 2_000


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
        by_other_name = (entry for entry in entries.values() if wanted in map(fold, entry["also"]))
        found = entries.get(wanted) or next(by_other_name, None)
        return msgspec.convert(found, kind) if found else None


def read_catalogue(kinds: Iterable[type[Entry]], files: Iterable[tuple[str, str]]) -> Catalogue:
    """Merge files, given as (name, text). A later entry replaces an earlier one of the same name."""
    by_section = {kind.section: kind for kind in kinds}
    sections: dict[str, dict[str, dict[str, Any]]] = {section: {} for section in by_section}
    for file, text in files:
        for section, entries in _sections(file, text, by_section).items():
            for name, fields in entries.items():
                entry = _entry(f"{file}, [{section}.{shortened(name)}]", by_section[section], name, fields)
                sections[section][fold(name)] = msgspec.to_builtins(entry)
    return Catalogue(sections)


def beyond(catalogue: Catalogue, other: Catalogue) -> Catalogue:
    """The entries whose names the other lacks."""
    return Catalogue(
        {
            section: {name: entry for name, entry in entries.items() if name not in other.sections.get(section, {})}
            for section, entries in catalogue.sections.items()
        }
    )


def formula_faults(field: str, text: str, stats: Iterable[str] = ()) -> list[tuple[str, str]]:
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


def _sections(file: str, text: str, known: Mapping[str, object]) -> dict[str, dict[str, Any]]:
    try:
        sections = tomllib.loads(printable(text))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{file} is not valid TOML: {error}.") from None
    for section, entries in sections.items():
        if section not in known or not isinstance(entries, dict):
            tables = listed((f"[{section}.NAME]" for section in known), "or")
            raise Refusal(f"{file}: “{shortened(section)}” is not a section of entries. This game reads {tables}.")
        if len(entries) > MAX_ENTRIES:
            raise Refusal(f"{file}: [{section}] is past the limit of {MAX_ENTRIES:,} entries.")
    return sections


def _entry(where: str, kind: type[Entry], name: str, fields: object) -> Entry:
    from pydantic import TypeAdapter, ValidationError  # Slow to import, and posting never needs it.

    if not isinstance(fields, dict):
        raise Refusal(f"{where} must be a table of fields, under a heading of its own.")
    try:
        entry = TypeAdapter(kind).validate_python({**fields, "name": name}, extra="forbid")
    except ValidationError as error:
        faults = [
            (".".join(map(str, fault["loc"])), _PLAINER.get(fault["type"], f"{fault['msg']}."))
            for fault in error.errors()
        ]
    else:
        faults = [*_oversized(fields), *entry.faults()]
    if faults:
        raise Refusal("\n".join(f"{where}, {field}: {reason}" for field, reason in faults))
    return entry


_PLAINER = {"unexpected_keyword_argument": "There is no such field.", "missing": "This field is required."}


def _oversized(fields: Mapping[str, object]) -> Iterable[tuple[str, str]]:
    for field, value in fields.items():
        if isinstance(value, dict):
            yield from ((f"{field}.{inner}", reason) for inner, reason in _oversized(value))
        elif isinstance(value, int | float) and abs(value) > MAX_NUMBER:
            yield field, f"It is past the limit of {MAX_NUMBER:,}."
