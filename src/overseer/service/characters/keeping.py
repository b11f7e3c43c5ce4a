"""Stored characters, and what happens to them between fights."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import datetime

from msgspec import structs

from overseer.engine.catalogue import read_catalogue
from overseer.engine.game import AnyGame, stored
from overseer.engine.registry import game_ids
from overseer.engine.sheet import read_sheet
from overseer.markup import Paragraph
from overseer.referee.play.admission import Checked, SheetText
from overseer.referee.reading.change_requests import things_in
from overseer.referee.record.changes import Deed
from overseer.referee.record.inputs import Origin
from overseer.refusal import Refusal
from overseer.service.characters import in_fights, presenting, settling
from overseer.service.characters.deeds import worked_out
from overseer.service.characters.presenting import Presenter
from overseer.service.characters.roster import Kept, Pending, Roster
from overseer.service.durations import utc_now
from overseer.service.refusals import Repeated, Stale
from overseer.service.result import Result
from overseer.service.rulebooks import Rules, catalogue_doubts, ready_characters, sheet_warnings
from overseer.shelf import game_of, house_rules_in
from overseer.store import Database, FightTable, StoredCharacter
from overseer.store.campaigns import CampaignTable
from overseer.text.phrasing import as_reason, listed, shortened
from overseer.text.words import fold, one_line

Files = Sequence[tuple[str, str]]


class Characters:
    """Those of the `campaign` with this UUID, who all follow its rules, or else those who are in none.

    Outside a campaign, a character keeps its own copy of the rulebook, rulings and catalogue. `catalogues` add to that
    copy, and `house_rules` take the place of its own.

    Of a hidden character only the name and game are shown, unless `viewer` is GM. With `after`, a change is made
    only if that is still the number of the latest.
    """

    def __init__(
        self,
        database: Database,
        viewer: str | None = None,
        after: int | None = None,
        campaign: str = "",
        clock: Callable[[], datetime] = utc_now,
    ) -> None:
        self.database, self.viewer, self.after, self.campaign, self.clock = database, viewer, after, campaign, clock

    @staticmethod
    def at(location: str | None, viewer: str | None = None) -> "Characters":
        return Characters(Database(location), viewer)

    def wherever(self, typed: str) -> "Characters":
        """These or, if only one campaign has anyone of that name, that campaign's. Of several, the first counts."""
        names = [one_line(typed), *things_in(typed, optional=True)[:1]]
        with self._opened() as roster:
            if self.campaign or any(map(roster.table.named, names)):
                return self
            found = CampaignTable(roster.connection).having_character(names)
        if len(found) > 1:
            raise Refusal(f"There is a {names[-1]} in {listed(found.values())}. Say which, with --campaign.")
        return Characters(self.database, self.viewer, self.after, next(iter(found), ""), self.clock)

    def add(self, rules: Rules, typed: SheetText, *, monster: bool = False) -> Result:
        """Into the campaign whose rules these are, if they are a campaign's."""
        doubts = rules.examined()
        with self._opened(rules, writing=True) as roster:
            rules = roster.rules if roster.campaign else rules
            checked = roster.admitted(rules, typed, monster=monster)
            roster.warn_of_namesakes([checked])
            return self._added(roster, roster.add(rules, checked, monster=monster), checked, doubts)

    def copy_in(self, name: str, player: str = "", *, monster: bool = False) -> Result | None:
        """Copy a character who is in no campaign into this one, with their history. None if there is no such."""
        with self._opened(writing=True) as roster:
            outside = Roster(roster.connection, None, roster.now)
            found = outside.table.named(one_line(name))
            if not (roster.campaign and found and found.is_of(roster.rules.game)):
                return None
            career, monster = outside.kept(found).career, monster or found.is_monster
            checked = roster.admitted(roster.rules, SheetText(career.last.sheet, player=player), monster=monster)
            notes = [f"This is a copy. The {found.name} who is in no campaign stays, and can be deleted."]
            if not monster and stored(checked.character.fighter) != stored(career.checked().character.fighter):
                notes.append(f"The campaign's rules give {found.name} other numbers than those stored with them did.")
            kept = roster.add(roster.rules, checked, monster=monster, earlier=() if monster else career.history)
            return self._added(roster, kept, checked, notes)

    def overview(self, game: AnyGame | None = None) -> Result:
        """Everyone, or those of one game."""
        with self._opened() as roster:
            presenter = Presenter(roster, self.viewer)
            if roster.campaign:
                rows = presenter.rows(roster.table.listing())
            else:
                rows = [
                    presenter.data(roster.kept(each))
                    if each.source or each.game in game_ids()
                    else presenting.bare(each.name, each.game, "the game is not installed")
                    for each in roster.table.all()
                    if game is None or each.is_of(game)
                ]
            others = [] if roster.campaign else [each.name for each in CampaignTable(roster.connection).all()]
        grid = presenting.grid(rows, "Player" if self.campaign else "Game")
        none = "No character has been added outside a campaign." if others else "No character has been added yet."
        warnings = [f"For the characters of {listed(others, 'or')}, add --campaign."] if others else []
        return Result([grid if rows else Paragraph.of(none)], {"characters": rows}, warnings=warnings)

    def show(self, name: str) -> Result:
        with self._opened() as roster:
            return Presenter(roster, self.viewer).shown(roster.open(name))

    def history(self, name: str) -> Result:
        with self._opened() as roster:
            return Presenter(roster, self.viewer).history(roster.open(name))

    def delete(self, name: str) -> Result:
        with self._opened(writing=True) as roster:
            character = roster.table.open(one_line(name))
            for engagement in roster.appearances.engagements([character.uuid])[character.uuid]:
                raise Refusal(f"{in_fights.told(character.name, engagement)}. {in_fights.advice(engagement)}")
            character.delete()
        return Result([Paragraph.of(f"Deleted {character.name}, with their history.")], {"deleted": character.name})

    def rules_of(self, name: str) -> Rules:
        with self._opened() as roster:
            character = roster.table.open(one_line(name))
            return roster.rules if roster.campaign else _rules_of(character)

    def check_free(self, name: str) -> None:
        with self._opened() as roster:
            roster.check_free(one_line(name))

    def sheet_of(self, name: str, rules: Rules) -> SheetText | None:
        """The stored character of that name or else the ready one, as a sheet that knows where it is from."""
        played = rules.game
        ready = ready_characters(played).get(fold(name))
        # Once a ready character is stored, their short name must not bring back the unwounded original.
        names = [one_line(name), read_sheet(played.form, ready.text).name] if ready else [one_line(name)]
        with self._opened(rules) as roster:
            for character in filter(None, map(roster.table.named, names)):
                if roster.campaign:
                    return sheet_to_fight_with(character)
                if character.is_of(played):
                    _check_house_rules(character, rules, sheet := sheet_to_fight_with(character))
                    return sheet
                if not ready:
                    theirs, ours = _called(character.game, character.source), _called(played.id, played._source)
                    raise Refusal(f"{character.name} is a character for {theirs}, not for {ours}.")
            if not (ready or roster.campaign) and (found := CampaignTable(roster.connection).having_character(names)):
                raise Refusal(f"{names[0]} is in the campaign {listed(found.values())}. Give it with --campaign.")
        return ready

    def do(self, deed: Deed, catalogues: Files = (), house_rules: Files = (), key: str = "") -> Result:
        """One character is then shown whole. Of several, there is a line for each. A `key` serves only once."""
        with self._opened(writing=True) as roster:
            if catalogues or house_rules:
                _change_own_rules(roster, roster.open(deed.character), catalogues, house_rules)
            pending = worked_out(roster, deed)
            if key and any(change.key == key for each in pending for change in each.whose.career.history):
                raise Repeated("That has been done already, so nothing was done again.")
            return self._kept(roster, [Pending(whose, structs.replace(it, key=key)) for whose, it in pending])

    def award(self, name: str, amount: int, unit: str = "", because: str = "") -> Result:
        return self.do(Deed("award", name, unit, amount, because=because))

    def spend(
        self, name: str, changes: str, because: str = "", catalogues: Files = (), house_rules: Files = ()
    ) -> Result:
        return self.do(Deed("spend", name, changes, because=because), catalogues, house_rules)

    def buy(self, name: str, things: str, because: str = "", catalogues: Files = (), house_rules: Files = ()) -> Result:
        return self.do(Deed("buy", name, things, because=because), catalogues, house_rules)

    def equip(
        self,
        name: str,
        take_up: str,
        pack: str = "",
        because: str = "",
        catalogues: Files = (),
        house_rules: Files = (),
    ) -> Result:
        return self.do(Deed("equip", name, take_up, pack=pack, because=because), catalogues, house_rules)

    def heal(self, name: str, amount: int, because: str = "") -> Result:
        return self.do(Deed("heal", name, amount=amount, because=because))

    def rest(self, name: str, duration: str, because: str = "") -> Result:
        return self.do(Deed("rest", name, duration, because=because))

    def undo(self, name: str, because: str) -> Result:
        if not one_line(because):
            raise Refusal("An undo stays in the history, and needs its reason. Say why.")
        with self._opened(writing=True) as roster:
            return self._kept(roster, roster.undone(roster.open(name), as_reason(because)))

    def settle(self, fight_name: str) -> Result:
        """A fight knows its campaign, so that need not be given."""
        with self.database.transaction(writing=True) as connection:
            table, name = FightTable(connection), one_line(fight_name)
            if self.campaign and not ((found := table.named(name)) and found.campaign == self.campaign):
                raise Refusal(f"{shortened(name)} is not one of this campaign's fights.")
            fight = table.open(name, locked=True)
            roster = Roster.of(connection, fight.campaign, self.clock())
            return Presenter(roster, self.viewer).changed(settling.settle(roster, fight), fight=fight.name)

    def _opened(self, rules: Rules | None = None, *, writing: bool = False) -> AbstractContextManager[Roster]:
        campaign = self.campaign or (rules.campaign if rules else "")
        return Roster.opened(self.database, campaign, self.clock(), writing=writing)

    def _added(self, roster: Roster, kept: Kept, checked: Checked, warnings: Sequence[str]) -> Result:
        presenter = Presenter(roster, self.viewer)
        roster.warnings += [*warnings, *sheet_warnings(checked, withheld=presenter.hides(kept))]
        return presenter.shown(kept, changed=True)

    def _kept(self, roster: Roster, pending: Sequence[Pending]) -> Result:
        if self.after not in (None, pending[0].whose.career.last.number):
            raise Stale("The character has changed since this page was shown, so nothing was done. Reload it.")
        presenter, changed = Presenter(roster, self.viewer), list(map(roster.keep, pending))
        return presenter.changed(changed) if changed[1:] else presenter.shown(changed[0], changed=True)


def sheet_to_fight_with(character: StoredCharacter) -> SheetText:
    last = character.history()[-1]
    origin = Origin("" if character.is_monster else character.uuid, last.condition, character.rulebook.catalogue)
    return SheetText(last.sheet, character.name, origin, printed=True)


def _rules_of(character: StoredCharacter) -> Rules:
    return Rules.kept(character.game, character.source, character.rulebook)


def _change_own_rules(roster: Roster, kept: Kept, catalogues: Files, house_rules: Files) -> None:
    if roster.campaign:
        raise Refusal(f"{kept.name} follows the rules of {roster.campaign.name}. Change those, for everyone.")
    character = _under(kept, house_rules) if house_rules else kept.stored
    game, rulebook = game_of(character.game, character.source), character.rulebook
    roster.warnings += catalogue_doubts(game, catalogues)
    if catalogues:
        rulebook = replace(rulebook, catalogue=rulebook.catalogue | read_catalogue(game.entries, catalogues))
    replace(character, rulebook=rulebook).keep_rules()


def _under(kept: Kept, house_rules: Files) -> StoredCharacter:
    character = kept.stored
    rules = _rules_of(character).changed_to(None, house_rules)
    rules.examined()
    game, chosen = rules.game, character.rulebook.rulings.items() - kept.career.game.default_rulings.items()
    rulings = game.rulebook(f"{key}={value}" for key, value in sorted(chosen) if key in game.default_rulings).rulings
    return replace(character, source=game._source, rulebook=replace(character.rulebook, rulings=rulings))


def _check_house_rules(character: StoredCharacter, rules: Rules, sheet: SheetText) -> None:
    """A sheet that is legal as it was stored may rest on house rules that these rules lack."""
    own = house_rules_in(character.source)
    if own and own not in house_rules_in(rules.game._source) and (refusal := rules.check(sheet).refusal):
        raise Refusal(
            f"{character.name} was stored with house rules that are not in force here. Give the same ones with --rules "
            f"or, in a fight that has begun, bring them in with “revise”. Without them, {refusal}"
        )


def _called(game_id: str, source: str | None) -> str:
    return game_id if source is None else f"the rulebook {game_id}"
