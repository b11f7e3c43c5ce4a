"""A change to a campaign's rules, what the rules then come to, and how they differ from before."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import NamedTuple

from msgspec.structs import replace

from overseer.engine import Catalogue, RulesInForce
from overseer.engine.catalogue import without_written
from overseer.engine.catalogue.doubts import doubts_of
from overseer.engine.catalogue.reader import amending, catalogue_of, stated_in
from overseer.engine.game import AnyGame
from overseer.engine.rulings import read_ruling, rulings_in_force
from overseer.language.faults import HOUSE_RULES, mend
from overseer.language.syntax.house_files import heading_of
from overseer.referee.record.campaigns import GivenRules, InForce
from overseer.referee.record.editions import amendments, changes
from overseer.referee.record.log import line_of
from overseer.referee.show.replies import sentence
from overseer.refusal import Refusal
from overseer.service.rulebooks import RulebookText, Rules, pointing_to_house_rules
from overseer.shelf import game_named, is_a_name
from overseer.text.phrasing import counted, listed, shortened
from overseer.text.words import fold, one_line

MAX_FILES = 50
MOST_LINES_TOLD = 40
HOUSE_FILE, CATALOGUE_FILE = "house.rules", "catalogue.toml"
"""What the files are called that are typed into a page."""

Files = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class RuleChange:
    """What is left out stays as it is. A file, given as (name, text), takes the place of any of the same name.

    game: a game's or a starter's name, or a rulebook.
    forgotten: the names of files that are to go.
    switched_off, switched_on: entries of the catalogue.
    used_up, restocked: things that stay gone once a fight has used them up, and things that come back.
    back_to: an earlier edition, to which all the rest is then applied.
    """

    game: str | RulebookText | None = None
    house_rules: Files = ()
    catalogues: Files = ()
    rulings: Sequence[str] = ()
    forgotten: Sequence[str] = ()
    house_content: bool | None = None
    switched_off: Sequence[str] = ()
    switched_on: Sequence[str] = ()
    used_up: Sequence[str] = ()
    restocked: Sequence[str] = ()
    back_to: int | None = None


class Built(NamedTuple):
    given: GivenRules
    game: AnyGame
    rulebook: RulesInForce
    used_up: list[str]
    warnings: list[str]

    def in_force(self, edition: int) -> InForce:
        return InForce(edition, self.game.id, self.game._source, self.rulebook, self.used_up)


def built(given: GivenRules, change: RuleChange) -> Built:
    """Refuses any mistake. What was said of a ruling or an entry that is no longer there is forgotten."""
    given = _with_files(given, change)
    rules = Rules(RulebookText(given.rulebook) if given.rulebook else given.game, (), (), [*given.house_rules.items()])
    warnings, game = rules.examined(), rules.game
    rulings = _rulings(game, given, change.rulings)
    whole = _catalogue(game, given, warnings)
    without = _switched_off(game, whole, given, change)
    sections = {
        section: {key: entry for key, entry in entries.items() if entry["name"] not in without}
        for section, entries in whole.sections.items()
    }
    rulebook = RulesInForce(game.default_rulings | rulings, Catalogue(sections) | game._listed)
    usual = {name: gone for each in game._inventories for name, gone in each.consumables(rulebook).items()}
    chosen = {name: gone for name, gone in given.used_up.items() if name in usual}
    for names, gone in ((change.used_up, True), (change.restocked, False)):
        chosen |= dict.fromkeys((_known(name, usual, "something that a fight can use up") for name in names), gone)
    if change.house_content is False and not game.entries:
        warnings.append(f"{game.title} has no catalogue, and so no house content to switch off.")
    given = replace(given, rulings=rulings, without=without, used_up=dict(chosen.items() - usual.items()))
    return Built(given, game, rulebook, [name for name, gone in (usual | chosen).items() if gone], warnings)


def differences(old: Built, new: Built) -> list[str]:
    """A sentence for each."""
    return [
        *_files_changed("house rules", old.given.house_rules, new.given.house_rules),
        *_lines_changed(old, new),
        *_files_changed("catalogue", old.given.catalogues, new.given.catalogues),
        *_house_content_changed(old.given, new.given),
        *amendments(old.rulebook.catalogue, new.rulebook.catalogue),
        *(
            f"The ruling {key} is now {value}."
            for key, value in new.rulebook.rulings.items()
            if value != old.rulebook.rulings.get(key, new.game.default_rulings[key])
        ),
        *(f"{name} now stays used up after a fight." for name in new.used_up if name not in old.used_up),
        *(f"{name} no longer stays used up." for name in old.used_up if name not in new.used_up),
    ]


def _with_files(given: GivenRules, change: RuleChange) -> GivenRules:
    game, house_rules = change.game, list(change.house_rules)
    if isinstance(game, RulebookText) and is_a_name(title := heading_of(game.text) or ""):
        house_rules.insert(0, (game.file or HOUSE_RULES, game.text))
        game = title
    if isinstance(game, RulebookText):
        given = replace(given, game="", rulebook=game.tidy)
    elif game:  # A starter is copied, so that a later Overseer cannot change it.
        named = game_named(game)
        given = replace(given, game="" if named._source else named.id, rulebook=named._source or "")
    kept = {fold(name): name for name in (*given.house_rules, *given.catalogues)}
    gone = [_known(file_name(name), kept.values(), "one of the campaign's files") for name in change.forgotten]
    return replace(
        given,
        house_rules=_merged(given.house_rules, gone, house_rules),
        catalogues=_merged(given.catalogues, gone, change.catalogues),
        house_content=given.house_content if change.house_content is None else change.house_content,
    )


def _merged(kept: dict[str, str], gone: Sequence[str], given: Files) -> dict[str, str]:
    """A file that is given again keeps its place in the order."""
    files = {fold(name): (name, text) for name, text in kept.items() if name not in gone}
    new = {fold(file_name(name)): (file_name(name), RulebookText(text).tidy) for name, text in given}
    if len(new) < len(given):
        raise Refusal("Two of those files have the same name, so one would replace the other. Rename one.")
    if len(files | new) > MAX_FILES:
        raise Refusal(f"That is past the limit of {MAX_FILES} files of one kind. Make them fewer and longer.")
    return dict((files | new).values())


def file_name(path: str) -> str:
    """Without its folder, in either kind of slash."""
    return shortened(PureWindowsPath(one_line(path)).name or "unnamed", 100)


def _rulings(game: AnyGame, given: GivenRules, typed: Sequence[str]) -> dict[str, str]:
    """Those that are not the default."""
    keys = {read_ruling(game.rulings, each)[0].key for each in typed}
    kept = [f"{key}={value}" for key, value in given.rulings.items() if key in game.default_rulings.keys() - keys]
    in_force = rulings_in_force(game.rulings, [*kept, *typed])
    return {key: value for key, value in in_force.items() if value != game.default_rulings[key]}


def _origins(game: AnyGame, part: str) -> list[str]:
    return [name for _, text in game.shipped("origins.toml") for name in tomllib.loads(text).get(part, ())]


def _catalogue(game: AnyGame, given: GivenRules, warnings: list[str]) -> Catalogue:
    """The campaign's entries change only the fields that they give. House content that is off lends them none."""
    shipped = list(stated_in(game.entries, game.shipped("catalogue.toml")))
    if not given.house_content:
        kept = [*_origins(game, "from_the_text"), *_origins(game, "needed")]
        shipped = [each for each in shipped if each.entry.name in kept]
    with pointing_to_house_rules(game):
        own = amending(game.entries, shipped, given.catalogues.items())
    catalogue = catalogue_of(game.entries, [*shipped, *own])
    if game._doubts:
        latest = {(each.entry.section, each.entry.name): each for each in own}
        warnings += doubts_of(latest.values(), catalogue, game._listed, game._doubts)
    return catalogue


def _switched_off(game: AnyGame, whole: Catalogue, given: GivenRules, change: RuleChange) -> tuple[str, ...]:
    names = [entry["name"] for entries in without_written(whole).sections.values() for entry in entries.values()]
    back = [_known(name, given.without, "switched off by name") for name in change.switched_on]
    off = [_known(name, names, "in the catalogue") for name in change.switched_off]
    if needed := [name for name in off if name in _origins(game, "needed")]:
        raise Refusal(f"No sheet can be read without {listed(needed)}, so that cannot be switched off.")
    return tuple(name for name in dict.fromkeys([*given.without, *off]) if name in names and name not in back)


def _known(typed: str, names: Iterable[str], what: str) -> str:
    known = {fold(name): name for name in names}
    if fold(typed) not in known:
        advice = mend(typed, known.values()) if known else "Nothing is."
        raise Refusal(f"“{shortened(typed)}” is not {what}. {advice}")
    return known[fold(typed)]


def _files_changed(kind: str, old: dict[str, str], new: dict[str, str]) -> Iterator[str]:
    for name in old | new:
        if old.get(name) != new.get(name):
            what = "added" if name not in old else "changed" if name in new else "dropped"
            yield f"The {kind} file {name} is {what}."


def _lines_changed(old: Built, new: Built) -> Iterator[str]:
    """Each file's lines are numbered as its editor numbers them."""
    if old.given.rulebook != new.given.rulebook:
        yield "The rulebook is changed."
    files = [
        (old.given.house_rules[name], text)
        for name, text in new.given.house_rules.items()
        if name in old.given.house_rules
    ]
    lines = [line for pair in ((old.given.rulebook, new.given.rulebook), *files) for line in changes(*pair)]
    yield from (sentence(line_of(line)) for line in lines[:MOST_LINES_TOLD])
    if lines[MOST_LINES_TOLD:]:
        yield f"And {counted(len(lines) - MOST_LINES_TOLD, 'more line')}."


def _house_content_changed(old: GivenRules, new: GivenRules) -> Iterator[str]:
    if old.house_content != new.house_content:
        yield f"Overseer's house content is switched {'on' if new.house_content else 'off'}."
