"""The stored characters of one campaign, or those who are in none, for the length of one transaction."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from overseer.engine.sheet import read_sheet
from overseer.referee.play.admission import Checked, SheetText, work_out
from overseer.referee.play.career import Career
from overseer.referee.reading.change_requests import things_in
from overseer.referee.record.board import GM
from overseer.referee.record.changes import Change
from overseer.refusal import Refusal
from overseer.service.characters import in_fights
from overseer.service.refusals import Gone
from overseer.service.rulebooks import Rules
from overseer.shelf import game_of
from overseer.store import CharacterTable, Database, StoredCharacter
from overseer.store.appearances import AppearanceTable, Engagement
from overseer.store.campaigns import CampaignTable, StoredCampaign
from overseer.store.characters import Among, ListedCharacter
from overseer.store.members import MemberTable
from overseer.text.phrasing import listed, shortened
from overseer.text.words import FOR_THE_GM, fold, one_line

if TYPE_CHECKING:
    from overseer.store.database import Connection

PARTY = "party"
MAX_PLAYER = 60


@dataclass(frozen=True)
class Kept:
    stored: StoredCharacter
    career: Career

    @property
    def name(self) -> str:
        return self.stored.name

    @property
    def uuid(self) -> str:
        return self.stored.uuid


class Pending(NamedTuple):
    """A change that has been worked out, and is not yet stored."""

    whose: Kept
    change: Change


class Roster:
    """`warnings` gathers what is to be said beside whatever is done."""

    def __init__(self, connection: "Connection", campaign: StoredCampaign | None, now: datetime) -> None:
        self.connection, self.campaign, self.now = connection, campaign, now
        self.table, self.appearances = CharacterTable(connection, campaign), AppearanceTable(connection)
        self.warnings: list[str] = []

    @staticmethod
    def of(connection: "Connection", campaign: str, now: datetime, *, locked: bool = False) -> "Roster":
        """`campaign` is a UUID, or is empty."""
        stored = CampaignTable(connection).with_uuid(campaign, locked=locked) if campaign else None
        if campaign and not stored:
            raise Gone("There is no such campaign. It may have been deleted.")
        return Roster(connection, stored, now)

    @staticmethod
    @contextmanager
    def opened(database: Database, campaign: str, now: datetime, *, writing: bool = False) -> Iterator["Roster"]:
        with database.transaction(writing=writing) as connection:
            yield Roster.of(connection, campaign, now, locked=writing)

    @cached_property
    def rules(self) -> Rules:
        """The campaign's."""
        assert self.campaign
        in_force = self.campaign.rules
        return Rules.of_campaign(self.campaign.uuid, in_force.game, in_force.source, in_force.rulebook)

    @property
    def currencies(self) -> Sequence[str]:
        return self.campaign.settings.currencies if self.campaign else ()

    def kept(self, stored: StoredCharacter) -> Kept:
        game = game_of(stored.game, stored.source)
        return Kept(stored, Career(game, stored.rulebook, stored.history(), forgiving=bool(self.campaign)))

    def open(self, name: str) -> Kept:
        return self.kept(self.table.open(one_line(name)))

    def with_uuid(self, uuid: str) -> Kept | None:
        stored = self.table.with_uuid(uuid)
        return self.kept(stored) if stored else None

    def several(self, typed: str) -> list[Kept]:
        """One name, names parted by commas, or the party."""
        if self.table.named(one_line(typed)) or not one_line(typed):
            return [self.open(typed)]
        is_the_party = fold(typed) == PARTY
        if is_the_party and not self.campaign:
            raise Refusal("Only a campaign has a party. Say which, with --campaign.")
        names = [each.name for each in self.party()] if is_the_party else things_in(typed)
        return list({each.uuid: each for each in map(self.open, names)}.values())

    def party(self) -> list[ListedCharacter]:
        """The players' characters."""
        party = [each for each in self.table.listing(Among(public=True)) if not each.glance.is_npc]
        if not party:
            raise Refusal("The party is empty: the campaign has no players' characters yet.")
        return party

    def engagements(self, kept: Kept) -> list[Engagement]:
        return self.appearances.engagements([kept.uuid])[kept.uuid] if self.campaign else []

    def admitted(self, rules: Rules, typed: SheetText, *, monster: bool = False) -> Checked:
        """A sheet that could be added. A monster is the game master's, so no budget holds it."""
        sheet = read_sheet(rules.game.form, typed.text, one_line(typed.title))
        if monster:
            sheet.flags["npc"] = True
        checked = work_out(rules.game, rules.rulebook, sheet, typed._replace(origin=None)).legal()
        self.check_free(sheet.name)
        if self.campaign and "player" in sheet.texts:
            player_name(sheet.texts["player"], rules)
        return checked

    def add(self, rules: Rules, checked: Checked, *, monster: bool = False, earlier: Sequence[Change] = ()) -> Kept:
        """One who is copied into a campaign brings their `earlier` history, which cannot be undone there."""
        sheet = checked.sheet
        told, unhurt = f"{sheet.name} is added.", replace(sheet, condition={}).printed()
        first = Change(number=len(earlier), at=self.now, told=told, sheet=unhurt, condition=sheet.condition)
        if earlier:
            carried = {name: getattr(earlier[-1], name) for name in ("condition", "purse", "belongings")}
            first = msgspec.structs.replace(first, **carried)
        return self.restore(str(uuid.uuid4()), sheet.name, rules, [*earlier, first], monster=monster)

    def restore(self, uuid: str, name: str, rules: Rules, history: list[Change], *, monster: bool) -> Kept:
        stored = self.table.create(uuid, name, rules.game, rules.rulebook, history, monster=monster)
        return self.take_stock(Kept(stored, Career(rules.game, rules.rulebook, history, bool(self.campaign))))

    def check_free(self, name: str) -> None:
        self.table.check_free(name)
        if self.campaign and (fold(name) == PARTY or self.campaign.encounters.named(name)):
            raise Refusal(f"“{name}” already stands for a group of fighters in this campaign. Choose another name.")

    def warn_of_namesakes(self, sheets: Sequence[Checked]) -> None:
        """Outside a campaign, one who has the name of a campaign's character was probably meant to be them."""
        for name in () if self.campaign else dict.fromkeys(each.sheet.name for each in sheets if not each.sheet.npc):
            if found := CampaignTable(self.connection).having_character([name]):
                self.warnings.append(
                    f"This {name} is not the one in the campaign {listed(found.values(), 'or')}, and has neither "
                    "their wounds nor its rules. For that one, use --campaign in place of --game."
                )

    def check(self, pending: Pending) -> Pending:
        """Whether the change can be made while the character is where they are."""
        kept, change = pending
        if change.condition != kept.career.last.condition:
            if kept.stored.is_monster:
                raise Refusal(f"{kept.name} is a monster, and so is fresh in each fight.")
            for engagement in self.engagements(kept):
                where = in_fights.told(kept.name, engagement)
                raise Refusal(f"{where}, so their health cannot change here. {in_fights.advice(engagement)}")
        if self.campaign and change.moves_things:
            for engagement in self.engagements(kept):
                in_fights.check_not_used_up(self.campaign, engagement, kept.career, change, self.now)
        return pending

    def keep(self, pending: Pending) -> Kept:
        (before, change), stored = pending, pending.whose.stored
        stored.append(change)
        career = before.career.after(change)
        if (name := career.checked().sheet.name) != stored.name:
            if fold(name) != fold(stored.name):
                self.check_free(name)
            stored = stored.renamed(name)
        if self.campaign:
            self._tell_fights(self.campaign, before, change)
        return self.take_stock(Kept(stored, career))

    def take_stock(self, kept: Kept) -> Kept:
        """Keep what a campaign's lists need. Whoever a sheet names as its player is one of the campaign's."""
        if self.campaign:
            kept.stored.keep_glance(glance := kept.career.glance())
            if glance.player:
                MemberTable(self.connection).enrol(self.campaign.uuid, player_name(glance.player))
        return kept

    def undone(self, kept: Kept, because: str) -> list[Pending]:
        """A gift or a sale is undone for both."""
        pending = [self._undone(kept, because)]
        link = kept.career.history[pending[0].change.voids].partner
        if link and (partner := self.with_uuid(link[0])):
            if partner.career.last.last_standing != link[1]:
                raise Refusal(f"That change was shared with {partner.name}, who has changed since. Undo that first.")
            pending.append(self._undone(partner, because))
        return pending

    def _undone(self, kept: Kept, because: str) -> Pending:
        change = kept.career.undone(self.now, because)
        voided = kept.career.history[change.voids]
        if voided.settles and kept.career.game.campaign._wounds_last:
            for engagement in self.engagements(kept):
                raise Refusal(f"{in_fights.told(kept.name, engagement)}, so an earlier fight cannot be unsettled.")
        return self.check(Pending(kept, msgspec.structs.replace(change, moves_things=voided.moves_things)))

    def _tell_fights(self, campaign: StoredCampaign, before: Kept, change: Change) -> None:
        if change.settles:
            self.appearances.mark(change.settles, before.uuid, unsettled=False)
        elif change.voids and (fight := before.career.history[change.voids].settles):
            self.appearances.mark(fight, before.uuid, unsettled=True)
        elif change.sheet != before.career.last.sheet:
            for engagement in (each for each in self.engagements(before) if each.is_running):
                self.warnings += in_fights.pass_on(campaign, engagement, before.career, change, self.now)


def player_name(typed: str, rules: Rules | None = None) -> str:
    """With `rules`, it must also read back whole from a sheet's Player line."""
    name = one_line(typed)
    if not 0 < len(name) <= MAX_PLAYER or fold(name) in FOR_THE_GM:
        raise Refusal(f"A player needs a name other than {GM}, within the limit of {MAX_PLAYER} characters.")
    if rules and read_sheet(rules.game.form, f"Player: {name}", "Anyone").texts.get("player") != name:
        raise Refusal(
            f"“{shortened(name)}” cannot be a player's name, since a sheet would not keep it. Use fewer marks."
        )
    return name
