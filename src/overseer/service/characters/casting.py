"""Turning a side's names into sheets: files, characters, `3 Rat` and, in a campaign, encounters and the party."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from overseer.engine.fight import MAX_FIGHTERS
from overseer.referee.play.admission import SheetText
from overseer.referee.reading.change_requests import counted_in
from overseer.refusal import Refusal
from overseer.service.characters.keeping import Characters
from overseer.service.characters.roster import PARTY, Roster
from overseer.service.rulebooks import Rules, ready_character
from overseer.text.phrasing import listed
from overseer.text.words import fold, one_line

Side = str | Sequence[str | SheetText]
"""Names parted by commas, or else a list of names and sheets."""


class Lineup(NamedTuple):
    """`surprise` is the side that has the first round to itself, or 0."""

    sides: list[list[SheetText]]
    surprise: int
    warnings: list[str]


class Casting:
    """`characters` is asked for only once a name has to be looked up. `file` reads one, if there is one so called."""

    def __init__(
        self, rules: Rules, characters: Callable[[], Characters], file: Callable[[str], SheetText | None] | None = None
    ) -> None:
        self.rules, self._open, self._file = rules, characters, file
        self.warnings: list[str] = []
        self._has_surprise = False

    def lineup(self, sides: Sequence[Side], surprise: int | None = None) -> Lineup:
        """Unless `surprise` is given, it goes to the first encounter that is saved with it."""
        cast, ambushers = [], []
        for number, side in enumerate(sides, 1):
            self._has_surprise = False
            cast.append(self.side(side))
            ambushers += [number] if self._has_surprise else []
        return Lineup(cast, next(iter(ambushers), 0) if surprise is None else surprise, self.warnings)

    def side(self, side: Side) -> list[SheetText]:
        if isinstance(side, str):
            whole = self._file(side) if self._file and "," in side else None
            return [whole] if whole else self.side([name.strip() for name in side.split(",") if name.strip()])
        sheets: list[SheetText] = []
        for each in side:
            sheets += [each] if isinstance(each, SheetText) else self._group(each) or self.copies(each)
        return sheets

    def copies(self, typed: str) -> list[SheetText]:
        """One name, with or without a count."""
        if sheet := self._found(typed):
            return [sheet]
        count, name = counted_in(one_line(typed))
        plurals = (name, name.removesuffix("s"), name.removesuffix("es"), name.removesuffix("ves") + "f")
        found = next(filter(None, map(self._found, dict.fromkeys(plurals))), None) if name != typed else None
        if not 0 < count <= MAX_FIGHTERS:
            raise Refusal(f"“{count} {name}” is past the limit of 1 to {MAX_FIGHTERS} fighters in a fight.")
        return [found or self.one(name)] * count

    def one(self, name: str) -> SheetText:
        sought = "file or character" if self._file else "character"
        return self._found(name) or ready_character(self.rules.game, name, sought)

    @cached_property
    def _characters(self) -> Characters:
        return self._open()

    def _found(self, name: str) -> SheetText | None:
        return (self._file and self._file(name)) or self._characters.sheet_of(name, self.rules)

    def _group(self, name: str) -> list[SheetText]:
        if not self.rules.campaign:
            return []
        with Roster.opened(self._characters.database, self.rules.campaign, self._characters.clock()) as roster:
            assert roster.campaign
            encounter = roster.campaign.encounters.named(one_line(name))
            party = roster.party() if fold(name) == PARTY else []
        if encounter:
            self._has_surprise |= encounter.has_surprise
            return [sheet for monsters in encounter.monsters for sheet in self.copies(monsters)]
        if len(party) > MAX_FIGHTERS:
            raise Refusal(f"The party is past the limit of {MAX_FIGHTERS} fighters in a fight. Name those who fight.")
        if unfit := [each.name for each in party if not each.glance.can_fight]:
            if len(unfit) == len(party):
                raise Refusal("Nobody in the party can fight.")
            self.warnings.append(f"The party is without {listed(unfit)}, who cannot fight.")
        return [self.one(each.name) for each in party if each.glance.can_fight]
