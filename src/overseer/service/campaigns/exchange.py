"""A whole campaign as one JSON file. docs/format.md describes it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, count
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from overseer.markup import Paragraph
from overseer.referee.record.archive import MAX_LENGTH, OF_A_CAMPAIGN, VERSION, refusing_damage
from overseer.referee.record.board import GM
from overseer.referee.record.campaigns import Advance, Edition, Encounter, Request, Settings
from overseer.referee.record.changes import Change
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import campaign_name, heading_of
from overseer.service.campaigns.rule_changes import RuleChange, built
from overseer.service.campaigns.settings import SettingsChange
from overseer.service.characters.roster import Roster, player_name
from overseer.service.fights.exchange import Backup, export_of
from overseer.service.fights.opening import MAX_NAME, fight_name
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.store import Database, FightTable
from overseer.store.appearances import Stage
from overseer.store.campaign_fights import CampaignFights
from overseer.store.campaigns import CampaignTable, StoredCampaign
from overseer.store.members import MemberTable
from overseer.text.phrasing import counted, shortened
from overseer.text.words import one_line

_Uuid = Annotated[str, Meta(pattern=r"\A[0-9a-f-]{36}\Z")]


class _Header(Struct, frozen=True):
    format: str
    version: int


class _Member(Struct, frozen=True, omit_defaults=True):
    name: str
    digest: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")] | None = None
    account: Annotated[int, Meta(ge=0, lt=2**63 - 1)] | None = None


class _Character(Struct, frozen=True, omit_defaults=True):
    uuid: _Uuid
    name: str
    history: Annotated[list[Change], Meta(min_length=1)]
    monster: bool = False


class _File(_Header, frozen=True):
    """Each of the `fights` is its game master's export."""

    name: str
    uuid: _Uuid
    settings: Settings
    editions: Annotated[list[Edition], Meta(min_length=1)]
    calendar: list[Advance]
    members: list[_Member]
    characters: list[_Character]
    encounters: list[Encounter]
    requests: list[Request]
    fights: list[Raw]


def exported(campaign: StoredCampaign, roster: Roster) -> str:
    connection = campaign.connection
    listed = CampaignFights(connection, campaign.uuid).at(*Stage)
    fights = filter(None, (FightTable(connection).with_uuid(each.uuid) for each in listed))
    file = _File(
        format=OF_A_CAMPAIGN,
        version=VERSION,
        name=campaign.name,
        uuid=campaign.uuid,
        settings=campaign.settings,
        editions=campaign.editions.all(),
        calendar=campaign.advances.all(),
        members=[_Member(m.name, m.digest, m.account) for m in MemberTable(connection).of_campaign(campaign.uuid)],
        characters=[_Character(each.uuid, each.name, each.history(), each.is_monster) for each in roster.table.all()],
        encounters=campaign.encounters.all(),
        requests=campaign.requests.all(),
        fights=[Raw(export_of(fight, GM)) for fight in fights],
    )
    written = msgspec.json.encode(file)
    if len(written) >= MAX_LENGTH:
        raise Refusal("That campaign is past the limit of what can be imported. Back up the whole database instead.")
    return written.decode()


def imported(database: Database, text: str, name: str, now: datetime) -> Result:
    """All of it, or nothing. The rules are made afresh from their files, and each character is read under them."""
    file = _read(text)
    first = built(file.editions[-1].given, RuleChange())
    in_force = first.in_force(len(file.editions))
    rules = Rules.kept(in_force.game, in_force.source, in_force.rulebook)
    currencies = SettingsChange(file.settings.currencies).made_to(Settings(), rules).currencies
    settings = msgspec.structs.replace(file.settings, currencies=currencies)
    backups = [_backup(each, in_force.game) for each in file.fights]
    hours = sum(each.hours for each in file.calendar if not each.is_undone)
    with database.transaction(writing=True) as connection:
        campaign = CampaignTable(connection).create(
            file.uuid, campaign_name(name or file.name), settings, in_force, hours
        )
        roster = Roster(connection, campaign, now)
        _restore_records(campaign, file)
        for backup in backups:
            _restore_fight(campaign, roster, backup)
        for character in file.characters:
            _restore_character(roster, character)
        _release_the_deleted(campaign, roster)
    characters, fights = counted(len(file.characters), "character"), counted(len(backups), "fight")
    told = f"Imported {campaign.name}, with {characters} and {fights}."
    data = heading_of(campaign) | {"characters": len(file.characters), "fights": len(backups)}
    return Result([Paragraph.of(told)], data, warnings=roster.warnings)


def _read(text: str) -> _File:
    with refusing_damage():
        header = msgspec.json.decode(text, type=_Header)
        if header.format != OF_A_CAMPAIGN:
            raise Refusal("That is not the export of a campaign. One fight's export is imported by itself.")
        if header.version > VERSION:
            raise Refusal(
                f"That export is in format {header.version}, and this Overseer reads up to {VERSION}. Upgrade it."
            )
        file = msgspec.json.decode(text, type=_File)
    parts: dict[str, Sequence[Edition | Advance | Request]]
    parts = {"rules": file.editions, "calendar": file.calendar, "requests": file.requests}
    for part, records in parts.items():
        if [each.number for each in records] != list(range(1, len(records) + 1)):
            raise _damaged(f"a part of its {part} is missing")
    if not all(0 < each.hours <= each.to < 2**40 for each in file.calendar):
        raise _damaged("its calendar runs backward")
    if len({each.uuid for each in file.characters}) < len(file.characters):
        raise _damaged("it has a character twice")
    return file


def _backup(written: Raw, game: str) -> Backup:
    try:
        backup = Backup.read(bytes(written).decode())
    except Refusal as refusal:
        named = re.search(r'"name":\s*"([^"]*)"', bytes(written)[:1_000].decode(errors="replace"))
        raise Refusal(f"In the fight {shortened(one_line(named[1])) if named else 'with no name'}: {refusal}") from None
    if backup.archive.setup.game != game:
        raise _damaged(f"its fight {shortened(backup.archive.name)} is in another game")
    return backup


def _restore_records(campaign: StoredCampaign, file: _File) -> None:
    for edition in file.editions:
        campaign.editions.keep(edition)
    for advance in file.calendar:
        campaign.advances.keep(advance)
    for encounter in file.encounters:
        campaign.encounters.keep(msgspec.structs.replace(encounter, name=one_line(encounter.name)))
    members = MemberTable(campaign.connection)
    members.enrol(campaign.uuid, GM)
    for each in file.members:
        member = members.enrol(campaign.uuid, GM if each.name == GM else player_name(each.name))
        members.change(member, digest=each.digest, account=each.account)
    for request in file.requests:
        campaign.requests.keep(request)
    for player in {each.player for each in file.requests} - {each.name for each in file.members}:
        if not members.named(campaign.uuid, player):
            campaign.requests.disown(player)


def _restore_fight(campaign: StoredCampaign, roster: Roster, backup: Backup) -> None:
    """Fights' names are shared by the whole database."""
    table, wanted = FightTable(campaign.connection), fight_name(backup.archive.name)
    numbered = (f"{wanted[: MAX_NAME - 10]} {number}" for number in count(2))
    name = next(name for name in chain([wanted], numbered) if not table.namesake(name))
    backup.store(table, name, campaign.uuid)
    roster.warnings += [f"In {name}: {warning}" for warning in backup.audit.warnings]
    if name != wanted:
        roster.warnings.append(f"There was a fight called {wanted} here already, so the campaign's is now {name}.")


def _restore_character(roster: Roster, character: _Character) -> None:
    history, name = character.history, one_line(character.name)
    is_in_order = all(
        change.number == number and 0 <= change.voids < max(number, 1) and 0 <= change.last_standing <= number
        for number, change in enumerate(history)
    )
    if not (name and is_in_order):
        raise _damaged(f"the history of {shortened(name)} is out of order")
    with _blaming(name):
        kept = roster.restore(character.uuid, name, roster.rules, history, monster=character.monster)
    for fight in filter(None, (change.settles for change in kept.career.standing())):
        roster.appearances.mark(fight, kept.uuid, unsettled=False)


def _release_the_deleted(campaign: StoredCampaign, roster: Roster) -> None:
    """One who has been deleted was settled first, so no fight waits for them."""
    fights = CampaignFights(campaign.connection, campaign.uuid).at(*Stage)
    for fight in (each for each in fights if each.stage is not Stage.OVER):
        for character in roster.appearances.characters_in(fight.uuid, unsettled=True):
            if not roster.table.with_uuid(character):
                roster.appearances.mark(fight.uuid, character, unsettled=False)


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """The file is anyone's, so a sheet or a condition in it can break a game's own code."""
    try:
        yield
    except (LookupError, TypeError, ValueError, ArithmeticError):
        raise _damaged(f"the rules cannot read {shortened(name)}") from None


def _damaged(how: str) -> Refusal:
    return Refusal(f"That export is damaged: {how}. Export the campaign again.")
