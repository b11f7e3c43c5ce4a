"""Checking a catalogue's files against what the game declares."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from overseer.engine.catalogue.entries import Catalogue, Entry
from overseer.engine.catalogue.spelling import as_declared, declared
from overseer.engine.catalogue.toml import read_toml
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened
from overseer.text.words import MAX_NUMBER, fold

MAX_ENTRIES = 2_000
MAX_NAME = 60
MOST_FAULTS = 20

_PLAINER = {"unexpected_keyword_argument": "There is no such field.", "missing": "This field is required."}


class Unsayable(Refusal):
    """An entry has a field, or a mix of fields, that its section does not."""


class Stated(NamedTuple):
    """An entry as a file has it. `fields` are those that were not left out, as they were written."""

    where: str
    entry: Entry
    fields: dict[str, Any]

    @property
    def given(self) -> frozenset[str]:
        return frozenset(self.fields)


def read_catalogue(kinds: Iterable[type[Entry]], files: Iterable[tuple[str, str]]) -> Catalogue:
    """Merge files, given as (name, text). An entry replaces one of the same name in an earlier file."""
    kinds = list(kinds)
    return catalogue_of(kinds, stated_in(kinds, files))


def catalogue_of(kinds: Iterable[type[Entry]], stated: Iterable[Stated]) -> Catalogue:
    sections: dict[str, dict[str, dict[str, Any]]] = {kind.section: {} for kind in kinds}
    for _, entry, _ in stated:
        sections[entry.section][fold(entry.name)] = msgspec.to_builtins(entry)
    return Catalogue(sections)


def stated_in(kinds: Iterable[type[Entry]], files: Iterable[tuple[str, str]]) -> Iterator[Stated]:
    by_section = {kind.section: kind for kind in kinds}
    for file, text in files:
        yield from _read_file(file, text, by_section, {})


def amending(kinds: Iterable[type[Entry]], earlier: Sequence[Stated], files: Iterable[tuple[str, str]]) -> list[Stated]:
    """The files' entries. One that goes by any name of an earlier entry changes only the fields that it gives."""
    by_section, stated = {kind.section: kind for kind in kinds}, list[Stated]()
    for file, text in files:
        so_far = [*earlier, *stated]
        known = {(each.entry.section, fold(name)): each for each in so_far for name in each.entry.also}
        known |= {(each.entry.section, fold(each.entry.name)): each for each in so_far}
        stated += _read_file(file, text, by_section, known)
    return stated


def _read_file(
    file: str, text: str, kinds: Mapping[str, type[Entry]], amended: Mapping[tuple[str, str], Stated]
) -> Iterator[Stated]:
    names: dict[str, set[str]] = {section: set() for section in kinds}
    for typed, tables in read_toml(file, text).items():
        section = declared(typed, kinds)
        if section not in kinds or not isinstance(tables, dict):
            headings = listed((f"[{section}.NAME]" for section in kinds), "or")
            reads = f"This game reads {headings}." if kinds else "This game has no catalogue."
            raise Unsayable(f"{file}: “{shortened(typed)}” is not a section of entries. {reads}")
        if len(names[section]) + len(tables) > MAX_ENTRIES:
            raise Refusal(f"{file}: [{section}] is past the limit of {MAX_ENTRIES:,} entries.")
        validated, known = _validator(kinds[section]), [field.name for field in dataclasses.fields(kinds[section])]
        for name, fields in tables.items():
            where = f"{file}, [{section}.{shortened(name)}]"
            if isinstance(fields, dict) and (base := amended.get((section, fold(name)))):
                kept = base.given - {declared(field, known) for field in fields}
                name, fields = base.entry.name, {field: base.fields[field] for field in sorted(kept)} | fields
            entry = _entry(where, validated, name, fields)
            if fold(entry.name) in names[section]:
                raise Refusal(f"{where} is given twice, since case and accents do not count. Keep one.")
            names[section].add(fold(entry.name))
            yield Stated(where, entry, {declared(field, known): value for field, value in fields.items()})


def _validator(kind: type[Entry]) -> Callable[[dict[str, Any]], Entry]:
    from pydantic import TypeAdapter  # Slow to import, and posting never needs it.

    adapter, shape = TypeAdapter(kind), inspect.type_info(kind)
    return lambda fields: adapter.validate_python(as_declared(fields, shape), extra="forbid")


def _entry(where: str, validated: Callable[[dict[str, Any]], Entry], name: str, fields: object) -> Entry:
    from pydantic import ValidationError

    if not isinstance(fields, dict):
        raise Refusal(f"{where} must be a table of fields, under a heading of its own.")
    if not re.fullmatch(r"[^,;|]*\w[^,;|]*", name[:MAX_NAME]) or len(name) > MAX_NAME:
        raise Refusal(f"{where} cannot be listed on a sheet. A name has 1 to {MAX_NAME} letters, and no , ; or |.")
    if fields.get("name", name) != name:
        raise Refusal(f"{where}, name: An entry's name is in its heading. Give other names under “also”.")
    try:
        entry = validated({**fields, "name": name})
    except ValidationError as error:
        faults = [
            (".".join(map(str, fault["loc"])), _PLAINER.get(fault["type"], f"{fault['msg']}."))
            for fault in error.errors()
        ]
    else:
        faults = [*_oversized("", msgspec.to_builtins(entry))] or [*entry.faults()]
    if faults:
        raise Unsayable("\n".join(f"{where}, {shortened(field)}: {reason}" for field, reason in faults[:MOST_FAULTS]))
    return entry


def _oversized(field: str, value: object) -> Iterable[tuple[str, str]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _oversized(f"{field}.{key}".removeprefix("."), inner)
    elif isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        yield field, f"It is past the limit of {MAX_NUMBER:,}."
