"""Catalogues: a game's gear and powers as TOML, which a game master can add to or replace."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import msgspec

from overseer.dice import Formula
from overseer.engine.words import fold, listed, printable, shortened
from overseer.refusal import Refusal

MAX_ENTRIES = 2_000
MAX_NUMBER = 100_000


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One table of a catalogue, such as `[weapons.Dagger]`. A game subclasses this for each section."""

    section: ClassVar[str]

    name: str
    about: str = ""
    also: tuple[str, ...] = ()

    def summary(self) -> str:
        """Its numbers, in a line."""
        return ""

    def faults(self) -> Iterable[tuple[str, str]]:
        """Each field that is of the right type yet makes no sense, with the reason."""
        return ()


E = TypeVar("E", bound=Entry)


@dataclass(frozen=True)
class Catalogue:
    """Entries as plain data, by section and then by folded name. A fight keeps its own copy."""

    sections: dict[str, dict[str, dict[str, Any]]]

    def __or__(self, other: "Catalogue") -> "Catalogue":
        """Both catalogues' entries. Where they share a name, the second's."""
        names = self.sections | other.sections
        return Catalogue({name: self.sections.get(name, {}) | other.sections.get(name, {}) for name in names})

    def __sub__(self, other: "Catalogue") -> "Catalogue":
        """The entries whose names the other lacks."""
        return Catalogue(
            {
                section: {name: entry for name, entry in entries.items() if name not in other.sections.get(section, {})}
                for section, entries in self.sections.items()
            }
        )

    def all(self, kind: type[E]) -> list[E]:
        return [msgspec.convert(entry, kind) for entry in self.sections.get(kind.section, {}).values()]

    def find(self, kind: type[E], name: str) -> E | None:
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


def formula_faults(field: str, text: str, stats: Iterable[str] = ()) -> list[tuple[str, str]]:
    """What is wrong with a formula that the rules will throw as one roll."""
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
