"""What anyone in a campaign may see and do, and the way from there to a player's or the game master's part."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from overseer.markup import Block, Heading, Paragraph
from overseer.referee.play.admission import SheetText
from overseer.referee.record.board import GM
from overseer.refusal import Refusal
from overseer.service.campaigns import fights, players, requests, rules
from overseer.service.campaigns.calendar import calendar_of
from overseer.service.campaigns.campaign import PAGE, Campaign, date_at, heading_of, paged, section
from overseer.service.campaigns.game_master import GameMaster
from overseer.service.campaigns.requests import Asking, public_character
from overseer.service.campaigns.settings import facts_of
from overseer.service.characters import presenting
from overseer.service.characters.keeping import sheet_to_fight_with
from overseer.service.characters.presenting import Presenter
from overseer.service.characters.roster import Kept, Roster
from overseer.service.refusals import Forbidden
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.service.rules_page import rules_page
from overseer.store.appearances import Stage
from overseer.store.campaign_fights import CampaignFights
from overseer.store.characters import Among
from overseer.store.members import MemberTable, StoredMember
from overseer.text.phrasing import listed
from overseer.text.words import fold, one_line

MOST_ANSWERED = 5


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    VISITOR = "visitor"


class Member:
    """`player` is a player's name, and is empty for the game master and for a visitor, who has no `id` either.

    To all but the game master, monsters and hidden characters are not there at all. `name` is the campaign's.
    """

    def __init__(self, campaign: Campaign, name: str, stored: StoredMember | None) -> None:
        self._campaign, self.uuid, self.name = campaign, campaign.uuid, name
        self.role = Role.VISITOR if stored is None else Role.GM if stored.name == GM else Role.PLAYER
        self.id = stored.id if stored else ""
        self.player = stored.name if stored and self.role is Role.PLAYER else ""
        self.viewer = GM if self.role is Role.GM else ""

    def as_game_master(self, viewer: str | None = GM) -> GameMaster:
        if self.role is not Role.GM:
            raise Forbidden("Only the game master can do that.")
        return GameMaster(self._campaign, viewer)

    def as_player(self) -> Asking:
        if self.role is not Role.PLAYER:
            raise Forbidden(f"Only one of the players in {self.name} can do that.")
        return Asking(self._campaign, self.player)

    def enrol(self, name: str, account: int) -> "Member":
        """A visitor on a Discord server becomes a player, under a name that nobody has."""
        with self._campaign.opened(writing=True) as (campaign, roster):
            table = MemberTable(campaign.connection)
            if self.role is not Role.VISITOR or table.with_account(self.uuid, account):
                raise Refusal(f"You are in {self.name} already.")
            member = players.enrol(campaign, roster, name)
            table.change(member, account=account)
        return Member(self._campaign, self.name, member)

    def take_account(self, account: int) -> None:
        """This member is that Discord user from now on."""
        players.Players(self._campaign).tie_account(self.player or GM, account)

    def heading(self) -> dict[str, Any]:
        with self._campaign.opened() as (campaign, _):
            return heading_of(campaign)

    def home(self) -> Result:
        """A player's own characters, fights and requests. Fights that wait for them come first, soonest due first."""
        with self._campaign.opened() as (campaign, roster):
            characters, own, asked = [], [], []
            if self.player:
                characters = Presenter(roster, "").rows(roster.table.listing(Among(self.player, public=True)))
                own = CampaignFights(campaign.connection, self.uuid).of_player(self.player)
                latest = campaign.requests.of_player(self.player, PAGE + MOST_ANSWERED)
                answered = [each for each in latest if each.state != "waiting"][:MOST_ANSWERED]
                asked = [*campaign.requests.waiting(player=self.player), *answered]
        rows = sorted((_own_fight(fights.row_of(fight, roster.now), names) for fight, names in own), key=_urgency)
        yours = [presenting.grid(characters)] if characters else [Paragraph.of("You have none yet. Send in a sheet.")]
        document: list[Block] = [
            Heading(f"{campaign.name}, {date_at(campaign.hours)}{self.player and f', for {self.player}'}"),
            *section("Your turn", fights.grid_of([row for row in rows if row["your_turn"]])),
            *section("Your characters", yours if self.player else []),
            *section("Your other fights", fights.grid_of([row for row in rows if not row["your_turn"]])),
            *section("Your requests", [block for each in asked for block in requests.blocks_of(each)]),
        ]
        data = {"characters": characters, "fights": rows, "requests": list(map(requests.row_of, asked))}
        return Result(document, heading_of(campaign) | {"role": self.role, "player": self.player} | data)

    def names(self) -> list[str]:
        """Whom this member may name for a fight or a change."""
        if self.role is Role.GM:
            return [name for names in self.as_game_master().fights.names().values() for name in names]
        with self._campaign.opened() as (_, roster):
            return roster.table.names(Among(self.player, public=True)) if self.player else []

    def characters(self, search: str = "", page: int = 1, *, monsters: bool = False) -> Result:
        """A page of the roster, by name, or else of the monsters."""
        among = Among(monsters=monsters, public=self.role is not Role.GM, search=one_line(search))
        with self._campaign.opened() as (_, roster):
            found, more = paged(lambda skip, most: roster.table.listing(among, skip, most), page)
            rows = Presenter(roster, self.viewer).rows(found)
        block = presenting.grid(rows) if rows else Paragraph.of("There is nobody to show.")
        return Result([block], {"characters": rows, "more": more})

    def character(self, name: str) -> Result:
        with self._campaign.opened() as (_, roster):
            return Presenter(roster, self.viewer).shown(self._seen(roster, name))

    def history(self, name: str) -> Result:
        """Only of one's own, since the reasons in it may be private."""
        with self._campaign.opened() as (_, roster):
            return Presenter(roster, self.viewer).history(self._own(roster, name))

    def sheet_of(self, name: str) -> SheetText:
        """One's own character, wounds and all, to `join` a fight with."""
        with self._campaign.opened() as (_, roster):
            return sheet_to_fight_with(self._own(roster, name).stored)

    def fights(self, search: str = "", page: int = 1) -> Result:
        """A page of all the fights: those running, those to be settled, and then the rest."""
        with self._campaign.opened() as (campaign, roster):
            table, search = CampaignFights(campaign.connection, self.uuid), one_line(search)
            found, more = paged(lambda skip, most: table.at(*Stage, search=search, skip=skip, most=most), page)
        rows = [fights.row_of(each, roster.now) for each in found]
        return Result(
            fights.grid_of(rows) or [Paragraph.of("There is no fight to show.")], {"fights": rows, "more": more}
        )

    def fight(self, name_or_uuid: str) -> str:
        """The UUID of one of the campaign's fights. Anyone may watch it, and a player has the seats in their name."""
        return fights.uuid_in(self._campaign, name_or_uuid)

    def rules(self) -> Rules:
        """For checking and building sheets. They are also what stores a character or a fight in the campaign."""
        with self._campaign.opened() as (_, roster):
            return roster.rules

    def rules_page(self) -> Result:
        with self._campaign.opened() as (campaign, roster):
            rules, used_up = roster.rules, campaign.rules.used_up
        facts = {"Game": rules.game.title, **facts_of(campaign.settings, rules)}
        facts |= {"Gone once a fight uses it up": listed(used_up)} if used_up else {}
        page = rules_page(rules, f"The rules of {campaign.name}, edition {campaign.rules.edition}", facts)
        return replace(page, data=heading_of(campaign) | page.data | {"used_up": used_up})

    def rules_history(self) -> Result:
        with self._campaign.opened() as (campaign, _):
            return rules.history(campaign)

    def calendar(self) -> Result:
        with self._campaign.opened() as (campaign, _):
            return calendar_of(campaign)

    def _seen(self, roster: Roster, name: str) -> Kept:
        return roster.open(name) if self.role is Role.GM else public_character(roster, name)

    def _own(self, roster: Roster, name: str) -> Kept:
        kept = self._seen(roster, name)
        player = kept.career.checked().sheet.texts.get("player", "")
        if self.role is not Role.GM and not (self.player and fold(player) == fold(self.player)):
            raise Forbidden(f"{kept.name} is not one of your characters.")
        return kept


def _own_fight(row: dict[str, Any], fighters: list[str]) -> dict[str, Any]:
    return row | {"fighters": fighters, "your_turn": any(name in row["waiting"] for name in fighters)}


def _urgency(row: dict[str, Any]) -> tuple[bool, float, str]:
    return not row["your_turn"], row["due"].timestamp() if row["due"] else float("inf"), fold(row["name"])
