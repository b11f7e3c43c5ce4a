"""Starting campaigns, finding them, and knowing who is asking."""

import uuid
from collections.abc import Callable
from datetime import datetime

from overseer.markup import Grid, Heading, Paragraph, Span
from overseer.referee.record.board import GM
from overseer.referee.record.campaigns import Edition, GivenRules, Settings
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import Campaign, campaign_name, heading_of
from overseer.service.campaigns.members import Member
from overseer.service.campaigns.players import member_named
from overseer.service.campaigns.rule_changes import RuleChange, built, differences
from overseer.service.campaigns.settings import SettingsChange, facts_of
from overseer.service.durations import utc_now
from overseer.service.link_secrets import digest
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.store import Database
from overseer.store.campaigns import CampaignTable, StoredCampaign
from overseer.store.members import MemberTable, StoredMember
from overseer.text.words import one_line

USUAL_SETTINGS = SettingsChange()


class Campaigns:
    """`opened_by`, `on_server` and `with_account` are for anyone. The rest are for whoever holds the database."""

    def __init__(self, database: Database, clock: Callable[[], datetime] = utc_now) -> None:
        self.database, self.clock = database, clock

    @staticmethod
    def at(location: str | None) -> "Campaigns":
        return Campaigns(Database(location))

    def create(self, name: str, rules: RuleChange, settings: SettingsChange = USUAL_SETTINGS) -> Result:
        if not rules.game or rules.back_to is not None:
            raise Refusal("A campaign starts from a game or a rulebook. Say which.")
        name, first = campaign_name(name), built(GivenRules(), rules)
        plain = built(GivenRules(first.given.game, first.given.rulebook), RuleChange())
        told = [f"The campaign begins, in {first.game.title}.", *differences(plain, first)]
        in_force = first.in_force(1)
        kept = Rules.kept(in_force.game, in_force.source, in_force.rulebook)
        chosen = settings.made_to(Settings(), kept)
        with self.database.transaction(writing=True) as connection:
            campaign = CampaignTable(connection).create(str(uuid.uuid4()), name, chosen, in_force)
            campaign.editions.keep(Edition(number=1, at=self.clock(), because="", told=told, given=first.given))
            MemberTable(connection).enrol(campaign.uuid, GM)
        facts = (
            Paragraph.of(Span(f"{label}:", "strong"), f" {fact}.") for label, fact in facts_of(chosen, kept).items()
        )
        return Result([Heading(name), *map(Paragraph.of, told), *facts], heading_of(campaign), warnings=first.warnings)

    def import_file(self, text: str, name: str = "") -> Result:
        """From `GameMaster.export`. Every fight is verified first."""
        from overseer.service.campaigns.exchange import imported  # Slow to import.

        return imported(self.database, text, name, self.clock())

    def overview(self) -> Result:
        with self.database.transaction() as connection:
            rows = list(map(heading_of, CampaignTable(connection).all()))
        grid = Grid(["Campaign", "Game", "Calendar"], [[row["name"], row["game"], row["date"]] for row in rows])
        return Result([grid if rows else Paragraph.of("No campaign has been started yet.")], {"campaigns": rows})

    def named(self, name: str, member: str = GM) -> Member:
        """As its game master, or as one of its players."""
        with self.database.transaction() as connection:
            campaign = CampaignTable(connection).open(one_line(name))
            return self._member(campaign, member_named(campaign, member))

    def with_uuid(self, uuid: str) -> Member:
        """As its game master."""
        with Campaign(self.database, one_line(uuid) or "none", self.clock).opened() as (campaign, _):
            return self._member(campaign, member_named(campaign, GM))

    def opened_by(self, secret: str) -> Member | None:
        """Whoever has the link with this secret."""
        with self.database.transaction() as connection:
            member = MemberTable(connection).with_digest(digest(secret))
            campaign = CampaignTable(connection).with_uuid(member.campaign) if member else None
        return self._member(campaign, member) if campaign else None

    def on_server(self, server: int, account: int) -> Member | None:
        """A Discord user, in any campaign that the server is tied to."""
        with self.database.transaction() as connection:
            uuid = CampaignTable(connection).of_server(server)
        return self.with_account(uuid, account) if uuid else None

    def with_account(self, uuid: str, account: int) -> Member:
        """A Discord user. One who is not known in the campaign is a visitor."""
        with Campaign(self.database, uuid, self.clock).opened() as (campaign, _):
            return self._member(campaign, MemberTable(campaign.connection).with_account(uuid, account))

    def _member(self, campaign: StoredCampaign, member: StoredMember | None) -> Member:
        return Member(Campaign(self.database, campaign.uuid, self.clock), campaign.name, member)
