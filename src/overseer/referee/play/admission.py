"""Checking a sheet, and turning it into a fighter with a name of its own."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

import msgspec

from overseer.engine import Character, Label, RulesInForce, Sheet, Takes
from overseer.engine.catalogue import beyond
from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.game import AnyGame, stored
from overseer.engine.orders import BEST
from overseer.engine.sheet import read_printed, read_sheet
from overseer.referee.record.deal import Deal
from overseer.referee.record.entries import Seat, State
from overseer.referee.record.inputs import AsRead, Join, Origin
from overseer.referee.record.position import Position
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold, one_line, printable


class SheetText(NamedTuple):
    """A sheet as typed. `title`, such as its file's name, serves if it gives no name.

    `origin` is set for a stored character. `player` is whoever a front end knows to have sent the sheet,
    and outranks what it says. `printed` is whether Overseer wrote the text, so that it needs no guesswork.
    """

    text: str
    title: str = ""
    origin: Origin | None = None
    player: str = ""
    printed: bool = False


@dataclass(frozen=True)
class Checked:
    sheet: Sheet
    character: Character[Any]
    text: str
    origin: Origin | None
    as_read: AsRead

    @property
    def hidden(self) -> bool:
        return self.sheet.flags.get("hidden", False)

    @property
    def refusal(self) -> str:
        """Every problem at once, or nothing if the sheet is legal."""
        whose = f"{shortened(self.sheet.name)}'s sheet" if self.sheet.name else "The sheet"
        problems = [f"- {problem}" for problem in self.sheet.problems]
        return "\n".join([f"{whose} is not legal:", *problems]) if problems else ""

    def entering(self, game: AnyGame) -> msgspec.Raw:
        """The fighter as they enter a fight, with any wounds that they carry."""
        fighter = deepcopy(self.legal().character.fighter)
        if self.origin or self.sheet.condition:
            game.campaign.enter(fighter, (self.origin and self.origin.condition) or self.sheet.condition)
        return stored(fighter)

    def legal(self) -> "Checked":
        if self.refusal:
            raise Refusal(self.refusal)
        return self


def check(game: AnyGame, rulebook: RulesInForce, typed: SheetText) -> Checked:
    form, title = game.form, printable(typed.title)
    sheet = read_printed(form, typed.text) if typed.printed else read_sheet(form, typed.text, title)
    return work_out(game, rulebook, sheet, typed)


def work_out(game: AnyGame, rulebook: RulesInForce, sheet: Sheet, typed: SheetText) -> Checked:
    """What the rules make of a sheet that has been read."""
    from overseer.engine.sheet.notes import warn_of_strays  # Slow to import, and a post reads no sheet.

    as_read = AsRead.of(sheet)
    if typed.player:
        sheet.texts["player"] = one_line(typed.player)
    origin = typed.origin
    if origin:
        origin = Origin(origin.character, origin.condition, beyond(origin.catalogue, rulebook.catalogue))
        rulebook = replace(rulebook, catalogue=rulebook.catalogue | origin.catalogue)
    character = game.read(sheet, rulebook)
    stats = [label for label in game.form.labels if label.takes is Takes.STAT]
    if stats and not sheet.problems and not sheet.numbers:
        sheet.problems.append(f"It gives none of the stats: {listed(label.title for label in stats)}.")
    tactic = sheet.texts.get("tactic", "plain")
    if fold(tactic) not in (tactics := dict.fromkeys([*game.tactic, BEST])):
        sheet.problems.append(f"There is no tactic “{shortened(tactic)}”. Choose {listed(tactics, 'or')}.")
    warn_of_strays(sheet, rulebook.catalogue)
    sheet.problems[:] = dict.fromkeys(sheet.problems)
    return Checked(sheet, _filled_in(character, sheet, stats, game.health), printable(typed.text), origin, as_read)


def _filled_in(character: Character[Any], sheet: Sheet, stats: Sequence[Label], health: str) -> Character[Any]:
    hp = character.fighter.max_hp
    given = {label.key: sheet.numbers.get(label.key, getattr(character.fighter, label.key, 0)) for label in stats}
    values, sums = ({"hp": hp}, {health: str(hp)}) if health else ({}, {})
    return replace(character, values={**given, **values, **character.values}, sums=character.sums or sums)


def assemble(game: AnyGame, rulings: Mapping[str, str], sides: Sequence[Sequence[Checked]]) -> tuple[State, list[Join]]:
    """A new fight's state, and the edits that bring each side into it."""
    state = State(Position.of(game.fight(rulings=dict(rulings))), Deal(), seats={}, hidden=[], numbered={})
    return state, admit(game, state, [(side, sheet) for side, sheets in enumerate(sides, 1) for sheet in sheets])


def admit(game: AnyGame, state: State, arrivals: Sequence[tuple[int, Checked]]) -> list[Join]:
    """Give each (side, sheet) a seat, and return the edits that bring them into the fight."""
    if len(state.seats) + len(arrivals) > MAX_FIGHTERS:
        raise Refusal(f"That is past the limit of {MAX_FIGHTERS} fighters in a fight.")
    namesakes = Counter(fold(checked.legal().sheet.name) for _, checked in arrivals)
    joins = []
    for side, checked in arrivals:
        sheet = checked.sheet
        name = _own_name(state, sheet.name, shared=namesakes[fold(sheet.name)] > 1)
        npc = (sheet.npc or checked.hidden) and "player" not in sheet.texts
        seat = Seat(sheet.texts.get("player", name), npc, fold(sheet.texts.get("tactic", "")))
        state.seat(name, seat, hidden=checked.hidden)
        entering = checked.entering(game)
        joins.append(Join(side, checked.text, entering, sheet.name, checked.origin, checked.as_read, fighter=name))
    return joins


def _own_name(state: State, name: str, *, shared: bool) -> str:
    """Fighters of one name are numbered, and no number is given twice."""
    taken = set(map(fold, state.seats))
    stem, number = re.sub(r" \d{1,6}$", "", name), re.search(r" (\d{1,6})$", name)
    highest = state.numbered.get(fold(stem), int(fold(stem) in taken))
    if not shared and fold(name) not in taken and (number or not highest):
        if number:
            state.numbered[fold(stem)] = max(highest, int(number[1]))
        return name
    free = next(each for each in count(highest + 1) if fold(f"{stem} {each}") not in taken)  # A summons may have one.
    state.numbered[fold(stem)] = free
    return f"{stem} {free}"
