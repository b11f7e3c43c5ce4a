"""All that only a campaign's game master may do."""

from dataclasses import replace

from overseer.markup import GAP, Heading, Paragraph, Span
from overseer.referee.record.board import GM
from overseer.refusal import Refusal
from overseer.service.campaigns.calendar import Calendar
from overseer.service.campaigns.campaign import Campaign, heading_of
from overseer.service.campaigns.day import day_of
from overseer.service.campaigns.encounters import Encounters
from overseer.service.campaigns.fights import Fighting
from overseer.service.campaigns.players import Players
from overseer.service.campaigns.requests import Requests
from overseer.service.campaigns.rules import CampaignRules
from overseer.service.campaigns.settings import SettingsChange, facts_of
from overseer.service.characters.keeping import Characters
from overseer.service.result import Result
from overseer.store.appearances import Stage
from overseer.store.campaign_fights import CampaignFights
from overseer.text.phrasing import counted, listed


class GameMaster:
    """With a `viewer` other than GM, what is said of characters leaves out hidden numbers, and so can be pasted."""

    def __init__(self, campaign: Campaign, viewer: str | None = GM) -> None:
        self._campaign, self._viewer = campaign, viewer
        self.rules = CampaignRules(campaign)
        self.players = Players(campaign)
        self.characters = self.characters_after(None)
        self.fights = Fighting(campaign, self.characters)
        self.encounters = Encounters(campaign, self.fights)
        self.requests = Requests(campaign, viewer)
        self.calendar = Calendar(campaign, viewer)

    def characters_after(self, change: int | None) -> Characters:
        """A character is changed only if that is still the number of their latest change."""
        campaign = self._campaign
        return Characters(campaign.database, self._viewer, change, campaign.uuid, campaign.clock)

    def day(self) -> Result:
        with self._campaign.opened() as (campaign, roster):
            return day_of(campaign, roster)

    def bring_fights_up_to(self, changed: Result, because: str = "") -> Result:
        """What came of a change of rules, once any that was adopted has reached every running fight too."""
        if not (changed.data["adopted"] and changed.data["running"]):
            return changed
        revised = self.fights.revise_all(because)
        document, warnings = [*changed.document, GAP, *revised.document], [*changed.warnings, *revised.warnings]
        return replace(changed, document=document, data=changed.data | revised.data, warnings=warnings)

    def set(self, change: SettingsChange) -> Result:
        with self._campaign.opened(writing=True) as (campaign, roster):
            settings = change.made_to(campaign.settings, roster.rules)
            retired = set(campaign.settings.currencies) - set(settings.currencies)
            if retired and (
                rich := [each.name for each in roster.table.listing() if retired & each.glance.purse.keys()]
            ):
                raise Refusal(f"There is still some {listed(sorted(retired), 'or')} with {listed(rich[:20])}.")
            campaign, facts = campaign.changed(settings=settings), facts_of(settings, roster.rules)
        told = (Paragraph.of(Span(f"{label}:", "strong"), f" {fact}.") for label, fact in facts.items())
        return Result([Heading(campaign.name), *told], heading_of(campaign))

    def export(self) -> str:
        """The whole campaign as one file, with its hidden numbers and the dice to come."""
        from overseer.service.campaigns.exchange import exported  # Slow to import.

        with self._campaign.opened() as (campaign, roster):
            return exported(campaign, roster)

    def delete(self) -> Result:
        with self._campaign.opened(writing=True) as (campaign, roster):
            fights, characters = CampaignFights(campaign.connection, campaign.uuid).count(*Stage), roster.table.count()
            campaign.delete()
        told = f"Deleted {campaign.name}, with {counted(characters, 'character')} and {counted(fights, 'fight')}."
        return Result([Paragraph.of(told)], {"deleted": campaign.name})
