"""The names that a rulebook declares, as far as can be told before it is parsed."""

import re

from overseer.language.syntax import forms
from overseer.language.syntax.outline import Line
from overseer.text.patterns import regex
from overseer.text.words import fold

HEALTH_NAMES = ("Health", "HP", "Hit Points")

_TITLED = ("stat", "stats", "pool", "note", "number", "rule", "table", "grid", "ruling", "character", "kind")
_DECLARED = regex(r'(\w+)\s+([^,=(:"]+)')
_FURTHER = regex(r", *([A-Z][^\d,:\"]*)(?=,|$)")
_LET = regex(r"[Ll]et (?:the )?(\w+(?: \w+)+) *=")  # A name of one word needs no knowing beforehand.
_FIELD = regex(r"(?:^|, *)([^\W\d][\w' ]*):")


def titles_on(line: Line) -> set[str]:
    """Folded, and with the names that come with them, such as Max Mana."""
    found = _DECLARED.match(line.text)
    first = found[1].lower() if found else ""
    titles = [found[2]] if found and (first in _TITLED or first not in forms.DECLARATIONS) else []
    if first.startswith("stat"):
        titles += _FURTHER.findall(line.text)
    if re.match(r"health|hp\b", line.text.lower()) or any(fold(title) in map(fold, HEALTH_NAMES) for title in titles):
        titles += [*HEALTH_NAMES, *re.findall(r'called "([^"]*)"', line.text)]
    return {name for title in map(fold, titles) for name in (title, f"max {title}")}


def names_in(lines: list[Line]) -> set[str]:
    kinds = [line for line in lines if line.text.lower().startswith("kind ")]
    declaring = {*_TITLED, "health", "status", *(title for kind in kinds for title in titles_on(kind))} - {"kind"}
    titled = (line for line in lines if line.text.split()[0].lower() in declaring)
    fields = (field for kind in kinds for line in (kind, *kind.below) for field in _FIELD.findall(line.text))
    lets = (found[1] for top in lines for line in top.everything_below() if (found := _LET.match(line.text)))
    return {*(title for line in titled for title in titles_on(line)), *map(fold, [*fields, *lets])}
