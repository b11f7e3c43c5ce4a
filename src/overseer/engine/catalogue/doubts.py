"""Warning of catalogue entries that are accepted, and may not mean what they seem to."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from overseer.engine.catalogue.entries import Catalogue, Entry
from overseer.engine.catalogue.reader import MOST_FAULTS, catalogue_of, stated_in
from overseer.engine.catalogue.reader import Stated as Stated
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

TO_HOUSE_RULES = "What a catalogue cannot say, house rules can: see --rules, and the cookbook."


class Doubt(NamedTuple):
    """`needs_house_rules` is whether no catalogue could say what seems to be meant."""

    field: str
    reason: str
    needs_house_rules: bool = True


Doubter = Callable[[Stated, Catalogue], Iterable[Doubt]]

_PROMISES = {
    r"counter.?attack\w*|riposte\w*|retaliat\w+|(strikes?|hits?) back|when (hit|struck|attacked)": "answer a blow",
    r"summon\w*": "bring in a fighter",
    r"reviv\w+|resurrect\w*": "raise the fallen",
    r"life.?(drain|steal)\w*|drains? life|vampiric": "heal by the damage that it deals",
    r"regenerat\w+|over time|(damage|health|hp|hit points?|heals?|burns?)( \d+)? (each|every|per) (round|turn)": (
        "hurt or heal each round"
    ),
}


def doubts_in(
    kinds: Sequence[type[Entry]],
    shipped: Sequence[tuple[str, str]],
    files: Sequence[tuple[str, str]],
    written: Catalogue,
    doubter: Doubter,
) -> list[str]:
    """Of the game master's `files`. `written` are the rulebook's entries, and `doubter` knows the game's fields."""
    stated, replaced = list(stated_in(kinds, files)), list(stated_in(kinds, shipped))
    return doubts_of(stated, catalogue_of(kinds, [*replaced, *stated]), written, doubter, replaced)


def doubts_of(
    stated: Iterable[Stated], catalogue: Catalogue, written: Catalogue, doubter: Doubter, theirs: Iterable[Stated] = ()
) -> list[str]:
    """`theirs` are the game's own entries, where one of the same name replaces them whole."""
    own = {(each.entry.section, fold(each.entry.name)): each for each in theirs}
    catalogue |= written
    warnings = []
    for each in stated:
        entry = each.entry
        if fold(entry.name) in written.sections.get(entry.section, {}):
            warnings.append(f"{each.where} is not used, since the rules have an entry of that name.")
            continue
        replaced = own.get((entry.section, fold(entry.name)))
        doubts = [*doubter(each, catalogue), *_promises(entry), *_names(entry, catalogue), *_losses(each, replaced)]
        warnings += [_worded(each, doubt) for doubt in doubts]
    more = len(warnings) - MOST_FAULTS
    return warnings if more <= 0 else [*warnings[:MOST_FAULTS], f"The catalogue has {more:,} more such warnings."]


def describes(entry: Entry, pattern: str) -> str:
    """The words of the entry's name or description that fit, if any do."""
    found = re.search(rf"\b(?:{pattern})\b", f"{entry.name}. {entry.about}", re.IGNORECASE)
    return found[0] if found else ""


def _worded(stated: Stated, doubt: Doubt) -> str:
    where = f"{stated.where}, {doubt.field}" if doubt.field else stated.where
    return f"{where}: {doubt.reason} {TO_HOUSE_RULES if doubt.needs_house_rules else ''}".rstrip()


def _promises(entry: Entry) -> Iterator[Doubt]:
    for pattern, deed in _PROMISES.items():
        if words := describes(entry, pattern):
            yield Doubt("", f"It says “{shortened(words)}”, but only its fields are played, and none can {deed}.")


def _names(entry: Entry, catalogue: Catalogue) -> Iterator[Doubt]:
    for name in entry.also:
        found = catalogue.find(type(entry), name)
        if found and fold(found.name) != fold(entry.name):
            reason = f"On a sheet, “{shortened(name)}” means {found.name}. Choose another name."
            yield Doubt("also", reason, needs_house_rules=False)


def _losses(stated: Stated, replaced: Stated | None) -> Iterator[Doubt]:
    """An entry that only restates some of the game's fields looks as if it kept the others."""
    if replaced and (given := stated.given - {"about", "also"}) < (had := replaced.given - {"about", "also"}):
        lost = listed(sorted(had - given))
        reason = f"It replaces the game's own entry whole, so it has lost {lost}. State every field that it is to have."
        yield Doubt("", reason, needs_house_rules=False)
