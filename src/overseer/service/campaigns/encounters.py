"""Saved groups of monsters, and their odds against the party."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from overseer.engine.fight import MAX_FIGHTERS
from overseer.markup import Grid, Paragraph
from overseer.referee.reading.change_requests import things_in
from overseer.referee.record.campaigns import Encounter
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import Campaign
from overseer.service.campaigns.fights import Fighting
from overseer.service.characters.casting import Side
from overseer.service.characters.roster import PARTY
from overseer.service.result import Result
from overseer.store.campaigns import StoredCampaign
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold, one_line

if TYPE_CHECKING:
    from overseer.service.lab import Progress

MAX_NAME = 60
MAX_ENCOUNTERS = 1_000


@dataclass(frozen=True)
class Encounters:
    """An encounter's name serves wherever a side is given."""

    campaign: Campaign
    fighting: Fighting

    def save(self, name: str, monsters: str | Sequence[str], *, surprise: bool = False) -> Result:
        """In place of any of that name. With `surprise`, the monsters have the first round to themselves."""
        name, casting = one_line(name), self.fighting.casting()
        if not 0 < len(name) <= MAX_NAME or "," in name:
            raise Refusal(f"An encounter needs a name with no comma, within the limit of {MAX_NAME} characters.")
        typed = things_in(monsters) if isinstance(monsters, str) else list(map(one_line, monsters))
        if not 0 < sum(len(casting.copies(each)) for each in typed) < MAX_FIGHTERS:
            raise Refusal(f"An encounter has from 1 to the limit of {MAX_FIGHTERS - 1} fighters.")
        with self.campaign.opened(writing=True) as (campaign, roster):
            if fold(name) == PARTY or roster.table.named(name):
                raise Refusal(f"“{name}” is the name of someone who can fight. Choose another.")
            campaign.encounters.keep(encounter := Encounter(name, typed, surprise))
            if len(campaign.encounters.all()) > MAX_ENCOUNTERS:
                raise Refusal(f"That is past the limit of {MAX_ENCOUNTERS:,} encounters.")
        return Result([Paragraph.of(f"Saved {name}: {_told(encounter)}.")], _row(encounter))

    def delete(self, name: str) -> Result:
        with self.campaign.opened(writing=True) as (campaign, _):
            campaign.encounters.delete(name := _named(campaign, name).name)
        return Result([Paragraph.of(f"Deleted the encounter {name}.")], {"deleted": name})

    def listing(self) -> Result:
        with self.campaign.opened() as (campaign, _):
            encounters = campaign.encounters.all()
        grid = Grid(["Encounter", "Monsters"], [[each.name, _told(each)] for each in encounters])
        block = grid if encounters else Paragraph.of("No encounter has been saved yet.")
        return Result([block], {"encounters": list(map(_row, encounters))})

    def odds(self, name: str, party: Side = PARTY, *, progress: "Progress | None" = None, **how: Any) -> Result:
        """The lab's odds, with the party as side 1 and wounded as it is now. `how` is as for `lab.odds`."""
        from overseer.service import lab

        with self.campaign.opened() as (campaign, _):
            encounter = _named(campaign, name)
        casting = self.fighting.casting()
        lineup = casting.lineup([party, [encounter.name]])
        assumed = lab.Assumptions(surprise=lineup.surprise)
        odds = lab.odds(casting.rules, lineup.sides, progress=progress, assumed=assumed, **how)
        return replace(odds, data=_row(encounter) | odds.data, warnings=[*lineup.warnings, *odds.warnings])


def _named(campaign: StoredCampaign, name: str) -> Encounter:
    if encounter := campaign.encounters.named(one_line(name)):
        return encounter
    names = [each.name for each in campaign.encounters.all()][:20]
    advice = f"The encounters include {listed(names)}." if names else "None has been saved yet."
    raise Refusal(f"There is no encounter called “{shortened(name)}”. {advice}")


def _told(encounter: Encounter) -> str:
    return listed(encounter.monsters) + (", with a surprise round" if encounter.has_surprise else "")


def _row(encounter: Encounter) -> dict[str, Any]:
    return {"name": encounter.name, "monsters": encounter.monsters, "surprise": encounter.has_surprise}
