"""Time in the story, which passes for everyone at once."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from overseer.markup import Block, Heading, Paragraph, Span
from overseer.referee.record.campaigns import Advance
from overseer.referee.show.replies import moment
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import PAGE, Campaign, date_at, heading_of
from overseer.service.characters import in_fights
from overseer.service.characters.deeds import mend
from overseer.service.characters.presenting import Presenter
from overseer.service.characters.roster import Kept, Pending, Roster
from overseer.service.durations import hours_in
from overseer.service.refusals import Stale
from overseer.service.result import Result
from overseer.store.appearances import Stage
from overseer.store.campaign_fights import CampaignFights
from overseer.store.campaigns import StoredCampaign
from overseer.store.characters import Among
from overseer.text.phrasing import as_reason, listed


@dataclass(frozen=True)
class Calendar:
    """`viewer` is as for `Characters`. `after` is the campaign's `hours` as they were shown."""

    campaign: Campaign
    viewer: str | None

    def advance(self, time: str, because: str = "", *, dry_run: bool = False, after: int | None = None) -> Result:
        """Everyone who is hurt rests, as their game has it. No time passes for those in a running fight."""
        hours, reason = hours_in(time), as_reason(because)
        with self.campaign.opened(writing=not dry_run) as (campaign, roster):
            _check_fresh(campaign, after)
            _check_settled(campaign, roster)
            pending, to = _rests(roster, hours, reason), campaign.hours + hours
            if dry_run:
                rested = [Kept(kept.stored, kept.career.after(change)) for kept, change in pending]
                return self._told(campaign, roster, f"Dry run: it would be {date_at(to)}", rested)
            rests = {kept.uuid: change.number for kept, change in pending}
            number = campaign.advances.next_number()
            campaign.advances.keep(
                Advance(number=number, at=roster.now, hours=hours, to=to, because=reason, rests=rests)
            )
            title = f"It is now {date_at(to)} in {campaign.name}"
            return self._told(campaign.changed(hours=to), roster, title, list(map(roster.keep, pending)))

    def take_back(self, because: str, *, after: int | None = None) -> Result:
        """Undo the last advance that stands, for everyone."""
        if not (reason := as_reason(because)):
            raise Refusal("An undo stays in the history, and needs its reason. Say why.")
        with self.campaign.opened(writing=True) as (campaign, roster):
            _check_fresh(campaign, after)
            last = next((each for each in reversed(campaign.advances.all()) if not each.is_undone), None)
            if last is None:
                raise Refusal("The calendar is at its start, so there is nothing to take back.")
            undone = [roster.keep(each) for kept in _still_rested(roster, last) for each in roster.undone(kept, reason)]
            campaign.advances.keep(replace(last, is_undone=True))
            campaign = campaign.changed(hours=last.to - last.hours)
            return self._told(campaign, roster, f"It is {date_at(campaign.hours)} again in {campaign.name}", undone)

    def _told(self, campaign: StoredCampaign, roster: Roster, title: str, changed: list[Kept]) -> Result:
        """It is for pasting, so a hidden character is not so much as named."""
        presenter = Presenter(roster, self.viewer)
        result = presenter.changed([kept for kept in changed if not presenter.hides(kept)], **heading_of(campaign))
        return Result([Heading(title), *result.document], result.data, warnings=result.warnings)


def calendar_of(campaign: StoredCampaign) -> Result:
    """The latest advances."""
    advances = campaign.advances.latest(PAGE)
    document: list[Block] = [Heading(f"It is {date_at(campaign.hours)} in {campaign.name}")]
    for each in advances:
        because = f", because {each.because}" if each.because else ""
        undone = Span(" Taken back." if each.is_undone else "", "quiet")
        document.append(
            Paragraph.of(Span(f"{moment(each.at)}:", "strong"), f" On to {date_at(each.to)}{because}.", undone)
        )
    listing = [
        {
            "at": each.at,
            "hours": each.hours,
            "date": date_at(each.to),
            "because": each.because,
            "undone": each.is_undone,
        }
        for each in advances
    ]
    return Result(document, heading_of(campaign) | {"advances": listing})


def _check_fresh(campaign: StoredCampaign, after: int | None) -> None:
    if after not in (None, campaign.hours):
        raise Stale(f"The calendar has moved since that was shown, to {date_at(campaign.hours)}. Nothing was done.")


def _check_settled(campaign: StoredCampaign, roster: Roster) -> None:
    """Wounds that have not been carried over would miss the rest."""
    unsettled = CampaignFights(campaign.connection, campaign.uuid).at(Stage.UNSETTLED, most=PAGE)
    if unsettled and roster.rules.game.campaign._wounds_last:
        raise Refusal(
            f"Settle {listed(each.name for each in unsettled)} first, so that time passes for those wounds too."
        )


def _rests(roster: Roster, hours: int, because: str) -> list[Pending]:
    hurt = [each for each in roster.table.listing(Among(monsters=False)) if each.glance.is_hurt]
    engagements, pending = roster.appearances.engagements([each.uuid for each in hurt]), []
    for each in hurt:
        if engagements[each.uuid]:
            roster.warnings.append(
                f"{in_fights.told(each.name, engagements[each.uuid][0])}, so no time passes for them."
            )
        elif kept := roster.with_uuid(each.uuid):
            with suppress(Refusal):  # The dead do not rest.
                rest = partial(mend, kept.career.game, "rest", hours)
                pending.append(Pending(kept, kept.career.changed(rest, roster.now, because, mends=("rest", hours))))
    return pending


def _still_rested(roster: Roster, advance: Advance) -> list[Kept]:
    found = filter(None, map(roster.with_uuid, advance.rests))
    rested = [kept for kept in found if advance.rests[kept.uuid] not in kept.career.undone_by()]
    if moved := [kept.name for kept in rested if kept.career.last.last_standing != advance.rests[kept.uuid]]:
        raise Refusal(f"There have been changes since then to {listed(moved)}. Undo those first.")
    return rested
