"""Stored characters, and what happens to them between fights."""

import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from overseer.engine import BetweenFights, Condition, Downtime, Fighter
from overseer.engine.catalogue import read_catalogue
from overseer.engine.game import AnyGame
from overseer.engine.registry import game_ids
from overseer.engine.sheet import read_sheet
from overseer.markup import GAP, Block, Grid, Heading, Paragraph, Span
from overseer.referee.play.admission import Checked, SheetText
from overseer.referee.play.career import Career
from overseer.referee.reading.change_requests import changes_in, things_in
from overseer.referee.record.board import GM
from overseer.referee.record.changes import Change
from overseer.referee.record.inputs import Join, Origin
from overseer.referee.referee import Referee
from overseer.referee.show.replies import moment
from overseer.refusal import Refusal
from overseer.service.durations import HOUR, seconds_in, utc_now
from overseer.service.refusals import Stale
from overseer.service.result import Result
from overseer.service.rulebooks import Rules, catalogue_doubts, ready_characters, sheet_blocks, sheet_warnings
from overseer.shelf import game_of, house_rules_in
from overseer.store import CharacterTable, Database, FightTable, StoredCharacter
from overseer.text.phrasing import as_reason, listed
from overseer.text.words import MAX_NUMBER, fold, one_line

MAX_REST_DAYS = 36_500

Files = Sequence[tuple[str, str]]
Make = Callable[[BetweenFights[Any], Downtime[Any]], str]


class Characters:
    """A character keeps its own copy of the rulebook, rulings and catalogue. `catalogues` add to that copy,
    and `house_rules` take the place of its own.

    Of a hidden character only the name and game are shown, unless `viewer` is GM. With `after`, a change is made
    only if that is still the number of the latest.
    """

    def __init__(self, database: Database, viewer: str | None = None, after: int | None = None) -> None:
        self.database, self.viewer, self.after = database, viewer, after

    @staticmethod
    def at(location: str | None, viewer: str | None = None) -> "Characters":
        return Characters(Database(location), viewer)

    def add(self, rules: Rules, typed: SheetText) -> Result:
        doubts, checked = rules.examined(), rules.check(typed).legal()
        sheet = checked.sheet
        told, unhurt = f"{sheet.name} is added.", replace(sheet, condition={}).printed()
        first = Change(number=0, at=utc_now(), told=told, sheet=unhurt, condition=sheet.condition)
        with self.database.transaction(writing=True) as connection:
            table = CharacterTable(connection)
            stored = table.create(str(uuid.uuid4()), sheet.name, rules.game, rules.rulebook, first)
            warnings = sheet_warnings(checked, withheld=self._hides(_career(stored)))
            return replace(self._shown(stored, first), warnings=[*doubts, *warnings])

    def overview(self, game: AnyGame | None = None) -> Result:
        """Everyone, or those of one game."""
        with self.database.transaction() as connection:
            listing = [
                self._shown(stored).data
                if stored.source or stored.game in game_ids()
                else _bare(stored, "the game is not installed")
                for stored in CharacterTable(connection).all()
                if game is None or stored.is_of(game)
            ]
        rows = [[each["name"], each["game"], each["state"]] for each in listing]
        nothing = Paragraph.of("No character has been added yet.")
        return Result([Grid(["Character", "Game", "State"], rows) if rows else nothing], {"characters": listing})

    def show(self, name: str) -> Result:
        with self.database.transaction() as connection:
            return self._shown(CharacterTable(connection).open(one_line(name)))

    def history(self, name: str) -> Result:
        with self.database.transaction() as connection:
            stored = CharacterTable(connection).open(one_line(name))
            career = _career(stored)
        if self._hides(career):
            return Result([_hidden(stored)], {"name": stored.name, "history": None})
        undone_by = career.undone_by()
        document: list[Block] = [Heading(f"{stored.name}'s history")]
        for change in career.history:
            undone = f" Undone by change {undone_by[change.number]}." if change.number in undone_by else ""
            label = Span(f"Change {change.number}, {moment(change.at)}:", "strong")
            document.append(Paragraph.of(label, f" {_told(change)}", Span(undone, "quiet")))
        history = [
            {"change": each.number, "at": each.at, "text": _told(each), "undone": each.number in undone_by}
            for each in career.history
        ]
        return Result(document, {"name": stored.name, "history": history})

    def delete(self, name: str) -> Result:
        with self.database.transaction(writing=True) as connection:
            stored = CharacterTable(connection).open(one_line(name))
            stored.delete()
        return Result([Paragraph.of(f"Deleted {stored.name}, with their history.")], {"deleted": stored.name})

    def rules_of(self, name: str) -> Rules:
        with self.database.transaction() as connection:
            stored = CharacterTable(connection).open(one_line(name))
        return _rules_of(stored)

    def check_free(self, name: str) -> None:
        with self.database.transaction() as connection:
            CharacterTable(connection).check_free(one_line(name))

    def sheet_of(self, name: str, rules: Rules) -> SheetText | None:
        """The stored character of that name or else the ready one, as a sheet that knows where it is from."""
        played = rules.game
        ready = ready_characters(played).get(fold(name))
        # Once a ready character is stored, their short name must not bring back the unwounded original.
        names = [one_line(name), read_sheet(played.form, ready.text).name] if ready else [one_line(name)]
        with self.database.transaction() as connection:
            for stored in filter(None, map(CharacterTable(connection).named, names)):
                if stored.is_of(played):
                    last = stored.history()[-1]
                    origin = Origin(stored.uuid, last.condition, stored.rulebook.catalogue)
                    sheet = SheetText(last.sheet, stored.name, origin, printed=True)
                    _check_house_rules(stored, rules, sheet)
                    return sheet
                if not ready:
                    theirs, ours = _called(stored.game, stored.source), _called(played.id, played._source)
                    raise Refusal(f"{stored.name} is a character for {theirs}, not for {ours}.")
        return ready

    def award(self, name: str, amount: int, unit: str = "", because: str = "") -> Result:
        return self._change(name, because, lambda campaign, downtime: _award(campaign, downtime, amount, unit))

    def spend(
        self, name: str, changes: str, because: str = "", catalogues: Files = (), house_rules: Files = ()
    ) -> Result:
        wanted = changes_in(changes)
        return self._change(
            name, because, lambda campaign, downtime: campaign.spend(downtime, wanted), catalogues, house_rules
        )

    def buy(self, name: str, things: str, because: str = "", catalogues: Files = (), house_rules: Files = ()) -> Result:
        wanted = things_in(things)
        return self._change(
            name, because, lambda campaign, downtime: campaign.buy(downtime, wanted), catalogues, house_rules
        )

    def equip(
        self,
        name: str,
        take_up: str,
        pack: str = "",
        because: str = "",
        catalogues: Files = (),
        house_rules: Files = (),
    ) -> Result:
        packed = things_in(pack, optional=True)
        moves = things_in(take_up, optional=bool(packed)), packed
        return self._change(
            name, because, lambda campaign, downtime: campaign.equip(downtime, *moves), catalogues, house_rules
        )

    def heal(self, name: str, amount: int, because: str = "") -> Result:
        return self._change(name, because, lambda campaign, downtime: campaign.heal(downtime, _amount(amount)))

    def rest(self, name: str, duration: str, because: str = "") -> Result:
        typed = one_line(duration)
        hours, over = divmod(seconds_in(f"{typed}d" if typed.isdecimal() else typed, MAX_REST_DAYS), HOUR)
        if over:
            raise Refusal("Rest is counted in whole hours. Give a time such as 8h or 3d.")
        return self._change(name, because, lambda campaign, downtime: campaign.rest(downtime, hours))

    def undo(self, name: str, because: str) -> Result:
        if not one_line(because):
            raise Refusal("An undo stays in the history, and needs its reason. Say why.")
        with self.database.transaction(writing=True) as connection:
            stored = self._current(CharacterTable(connection).open(one_line(name)))
            stored.append(change := _career(stored).undone(utc_now(), as_reason(because)))
            return self._shown(stored, change)

    def settle(self, fight_name: str) -> Result:
        """Carry a finished fight's wounds to the stored characters who were in it, once."""
        with self.database.transaction(writing=True) as connection:
            fight = FightTable(connection).open(one_line(fight_name))
            rows = fight.rows()
            if not rows[-1].entry.board.outcome:
                raise Refusal(
                    f"{fight.name} is not over, so it cannot be settled. Play it out, or post “GM: end draw”."
                )
            joins = {made.fighter: made for row in rows for made in row.entry.inputs if isinstance(made, Join)}
            fighters = Referee(fight.setup, utc_now()).fighters(rows[-1])
            joined = [fighter for fighter in fighters if fighter.name in joins and not fighter.summoned_by]
            origins = {fighter: origin for fighter in joined if (origin := joins[fighter.name].origin)}
            copies = Counter(origin.character for origin in origins.values())
            settled, warnings = [], []
            for fighter, origin in origins.items():
                stored = CharacterTable(connection).with_uuid(origin.character)
                if stored is None or copies[origin.character] > 1:
                    reason = "is one of several copies of a character" if stored else "is no longer stored"
                    warnings.append(f"{fighter.name} {reason}, so nothing is carried over.")
                elif (career := _career(stored)).has_settled(fight.setup.uuid):
                    warnings.append(f"{fight.name} has already been settled for {stored.name}.")
                else:
                    if career.last.condition != origin.condition:
                        warnings.append(
                            f"{stored.name}'s condition changed during the fight. The fight's result stands."
                        )
                    settled.append(self._settle(stored, career, fighter, fight.name, fight.setup.uuid))
            if not settled:
                raise Refusal(" ".join(warnings) or f"Nobody in {fight.name} joined it as a stored character.")
        document = [block for each in settled for block in each.document]
        return Result(document, {"fight": fight.name, "characters": [each.data for each in settled]}, warnings=warnings)

    def _settle(self, stored: StoredCharacter, career: Career, fighter: Fighter, name: str, fight: str) -> Result:
        def make(downtime: Downtime[Any]) -> str:
            return f"Settled {name}. {career.game.campaign.settle(downtime, fighter)}"

        stored.append(change := career.changed(make, utc_now(), "", settles=fight))
        told = f"Settled {name}." if self._hides(career) else change.told
        return replace(self._shown(stored), document=[Paragraph.of(Span(f"{stored.name}:", "strong"), f" {told}")])

    def _change(self, name: str, because: str, make: Make, catalogues: Files = (), house_rules: Files = ()) -> Result:
        with self.database.transaction(writing=True) as connection:
            stored = self._current(CharacterTable(connection).open(one_line(name)))
            if house_rules:
                stored = _under(stored, house_rules)
            doubts = catalogue_doubts(game_of(stored.game, stored.source), catalogues)
            if catalogues:
                added = read_catalogue(game_of(stored.game, stored.source).entries, catalogues)
                stored = replace(stored, rulebook=replace(stored.rulebook, catalogue=stored.rulebook.catalogue | added))
            if house_rules or catalogues:
                stored.keep_rules()
            career = _career(stored)
            change = career.changed(
                lambda downtime: make(career.game.campaign, downtime), utc_now(), as_reason(because)
            )
            stored.append(change)
            return replace(self._shown(stored, change), warnings=doubts)

    def _current(self, stored: StoredCharacter) -> StoredCharacter:
        if self.after is not None and self.after != stored.history()[-1].number:
            raise Stale("The character has changed since this page was shown, so nothing was done. Reload it.")
        return stored

    def _shown(self, stored: StoredCharacter, change: Change | None = None) -> Result:
        career = _career(stored)
        if self._hides(career):
            done = [Paragraph.of(f"That is now in {stored.name}'s history.")] if change else []
            return Result([*done, _hidden(stored)], _bare(stored, "hidden"))
        checked, state = career.checked(), career.game.campaign.state(career.downtime())
        values, last = checked.character.values, career.last
        numbers = {"hp": last.condition.get("hp", values.get("hp")), "values": values, "sheet": last.sheet}
        told: list[Block] = [Paragraph.of(_told(change)), GAP] if change else []
        heading = Heading(f"{stored.name}, of {career.game.title}: {state}")
        return Result(
            [*told, heading, *sheet_blocks(_wounded(checked, last.condition))], _bare(stored, state) | numbers
        )

    def _hides(self, career: Career) -> bool:
        return self.viewer != GM and career.checked().hidden


def _career(stored: StoredCharacter) -> Career:
    return Career(game_of(stored.game, stored.source), stored.rulebook, stored.history())


def _rules_of(stored: StoredCharacter) -> Rules:
    return Rules.kept(stored.game, stored.source, stored.rulebook)


def _under(stored: StoredCharacter, house_rules: Files) -> StoredCharacter:
    rules = _rules_of(stored).changed_to(None, house_rules)
    rules.examined()
    game, chosen = rules.game, stored.rulebook.rulings.items() - _career(stored).game.default_rulings.items()
    rulings = game.rulebook(f"{key}={value}" for key, value in sorted(chosen) if key in game.default_rulings).rulings
    return replace(stored, source=game._source, rulebook=replace(stored.rulebook, rulings=rulings))


def _check_house_rules(stored: StoredCharacter, rules: Rules, sheet: SheetText) -> None:
    """A sheet that is legal as it was stored may rest on house rules that these rules lack."""
    own = house_rules_in(stored.source)
    if own and own not in house_rules_in(rules.game._source) and (refusal := rules.check(sheet).refusal):
        raise Refusal(
            f"{stored.name} was stored with house rules that are not in force here. Give the same ones with --rules "
            f"or, in a fight that has begun, bring them in with “revise”. Without them, {refusal}"
        )


def _called(game_id: str, source: str | None) -> str:
    return game_id if source is None else f"the rulebook {game_id}"


def _wounded(checked: Checked, condition: Condition) -> Checked:
    """With `HP: 40/60` on the sheet, so that a copy of it carries the wounds."""
    sheet, values = checked.sheet, checked.character.values
    pools = [label.key for label in sheet.form.labels if label.pool and label.key in condition]
    full = {key: whole for key in pools if isinstance(whole := values.get(key), int) and condition[key] < whole}
    left = {key: condition[key] for key in full}
    return replace(checked, sheet=replace(sheet, numbers=sheet.numbers | full, condition=left))


def _bare(stored: StoredCharacter, state: str) -> dict[str, Any]:
    return {"name": stored.name, "game": stored.game, "state": state, "hp": None, "values": None, "sheet": None}


def _hidden(stored: StoredCharacter) -> Paragraph:
    return Paragraph.of(f"{stored.name} is hidden. To see their numbers, add --for GM.")


def _told(change: Change) -> str:
    return f"{change.told.removesuffix('.')}, because {change.because}." if change.because else change.told


def _amount(amount: int) -> int:
    if not 0 < amount <= MAX_NUMBER:
        raise Refusal(f"The amount must be within the limit of 1 to {MAX_NUMBER:,}. To take a change back, undo it.")
    return amount


def _award(campaign: BetweenFights[Any], downtime: Downtime[Any], amount: int, typed: str) -> str:
    if not campaign.awards:
        raise Refusal("This game has nothing to award.")
    units = [unit for unit in campaign.awards if fold(unit).startswith(fold(typed))]
    if len(units) != 1:
        raise Refusal(f"Say what is awarded: {listed(campaign.awards, 'or')}.")
    numbers, key = downtime.sheet.numbers, campaign.awards[units[0]]
    numbers[key] = numbers.get(key, 0) + _amount(amount)
    return f"{downtime.sheet.name} is awarded {amount:,} {units[0]}."
