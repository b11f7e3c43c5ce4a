"""Who plays in a campaign, and how each is known: by a link, or by a Discord account."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from overseer.markup import Grid, Paragraph
from overseer.referee.record.board import GM
from overseer.referee.record.changes import Deed
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import Campaign, paged
from overseer.service.characters.deeds import worked_out
from overseer.service.characters.roster import Roster, player_name
from overseer.service.link_secrets import digest, new_secret, tag_of
from overseer.service.result import Result
from overseer.store.campaign_fights import CampaignFights
from overseer.store.campaigns import CampaignTable, StoredCampaign
from overseer.store.characters import Among
from overseer.store.links import LinkTable
from overseer.store.members import MemberTable, StoredMember
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold, one_line

MAX_PLAYERS = 2_000


@dataclass(frozen=True)
class Players:
    """A character is played by whoever its sheet's Player line names. Where a `name` may be GM, that is said."""

    campaign: Campaign

    def listing(self, page: int | None = None) -> Result:
        """Everyone, or one page."""
        with self.campaign.opened() as (campaign, roster):
            members = MemberTable(campaign.connection).of_campaign(campaign.uuid)
            theirs = roster.table.names_by_player()
        enrolled = [each for each in members if each.name != GM]
        shown, more = paged(lambda skip, most: enrolled[skip : skip + most], page) if page else (enrolled, False)
        rows = [_row(each) | {"characters": theirs.get(fold(each.name), [])} for each in shown]
        cells = [[str(row["name"]), ", ".join(row["characters"]), "yes" if row["has_link"] else ""] for row in rows]
        block = Grid(["Player", "Characters", "Link"], cells) if rows else Paragraph.of("There are no players yet.")
        game_master = next(_row(each) for each in members if each.name == GM)
        return Result([block], {"players": rows, "game_master": game_master, "more": more})

    def add(self, name: str) -> Result:
        with self.campaign.opened(writing=True) as (campaign, roster):
            member = enrol(campaign, roster, name)
        return Result([Paragraph.of(f"{member.name} is a player in {campaign.name}.")], _row(member))

    def remove(self, name: str) -> Result:
        """Their link stops working, their requests are withdrawn, and their characters stay with no player."""
        with self.campaign.opened(writing=True) as (campaign, roster):
            member = member_named(campaign, player_name(name))
            fights = CampaignFights(campaign.connection, campaign.uuid).of_player(member.name)
            if running := [fight.name for fight, _ in fights if fight.stage.is_running]:
                raise Refusal(
                    f"{member.name} is playing in {listed(running)}. To shut them out now, replace their link."
                )
            for each in roster.table.listing(Among(player=member.name)):
                for pending in worked_out(roster, Deed("assign", each.name, because=f"{member.name} has left")):
                    roster.keep(pending)
            for request in campaign.requests.waiting(player=member.name):
                campaign.requests.keep(replace(request, state="withdrawn"))
            campaign.requests.disown(member.name)
            _shut_out(campaign, member)
            MemberTable(campaign.connection).delete(member)
        return Result(
            [Paragraph.of(f"{member.name} is no longer a player in {campaign.name}.")], {"deleted": member.name}
        )

    def invite(self, name: str) -> Result:
        """A new `secret` for a player's link, or for GM's. It is known only now.

        Any earlier one stops working, and so does whatever could have been got with it.
        """
        secret = new_secret()
        with self.campaign.opened(writing=True) as (campaign, _):
            member = member_named(campaign, name)
            if member.digest:
                _shut_out(campaign, member)
            MemberTable(campaign.connection).change(member, digest=digest(secret))
        return Result([], _row(member._replace(digest=digest(secret))) | {"secret": secret})

    def tie_account(self, name: str, account: int | None) -> None:
        """Say which Discord account is a player's, or GM's. It is then nobody else's here."""
        with self.campaign.opened(writing=True) as (campaign, _):
            table, member = MemberTable(campaign.connection), member_named(campaign, name)
            if account is not None and (holder := table.with_account(campaign.uuid, account)):
                if holder.name == GM and member.name != GM:
                    raise Refusal("That is the game master's account. Hand the campaign to another account first.")
                table.change(holder, account=None)
            table.change(member, account=account)

    def tie_server(self, server: int, game_master: int) -> None:
        """In place of any campaign that the Discord server had."""
        self.tie_account(GM, game_master)
        with self.campaign.opened(writing=True) as (campaign, _):
            campaign.tie(server)

    def untie_server(self, server: int) -> None:
        with self.campaign.opened(writing=True) as (campaign, _):
            if (table := CampaignTable(campaign.connection)).of_server(server) == campaign.uuid:
                table.untie(server)


def enrol(campaign: StoredCampaign, roster: Roster, typed: str) -> StoredMember:
    """Someone new."""
    table, name = MemberTable(campaign.connection), player_name(typed, roster.rules)
    if taken := table.named(campaign.uuid, name):
        raise Refusal(f"There is already a player called {taken.name}.")
    if (namesake := roster.table.named(name)) and not roster.kept(namesake).career.glance().player:
        raise Refusal(f"{namesake.name} is a character with no player. Assign them one, or choose another name.")
    if seated := CampaignFights(campaign.connection, campaign.uuid).of_player(name):
        raise Refusal(f"Someone called {name} is fighting in {seated[0][0].name}. Choose another name.")
    if len(table.of_campaign(campaign.uuid)) > MAX_PLAYERS:
        raise Refusal(f"That is past the limit of {MAX_PLAYERS:,} players.")
    return table.enrol(campaign.uuid, name)


def member_named(campaign: StoredCampaign, name: str) -> StoredMember:
    table = MemberTable(campaign.connection)
    if member := table.named(campaign.uuid, one_line(name)):
        return member
    names = [each.name for each in table.of_campaign(campaign.uuid) if each.name != GM][:20]
    advice = f"The players include {listed(names)}." if names else "There are none yet."
    raise Refusal(f"There is no player called “{shortened(name)}” in {campaign.name}. {advice}")


def _shut_out(campaign: StoredCampaign, member: StoredMember) -> None:
    """A game master can make anyone's link to one fight."""
    MemberTable(campaign.connection).change(member, account=None)
    LinkTable(campaign.connection).drop_in_campaign(campaign.uuid, None if member.name == GM else fold(member.name))


def _row(member: StoredMember) -> dict[str, Any]:
    link = {"has_link": bool(member.digest), "tag": tag_of(member.digest)}
    return {"id": member.id, "name": member.name, **link, "account": member.account}
