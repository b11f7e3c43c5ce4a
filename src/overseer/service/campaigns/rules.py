"""Changing a campaign's rules, and their history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from overseer.markup import GAP, Block, Heading, Paragraph, Span
from overseer.referee.record.campaigns import Edition, GivenRules
from overseer.referee.show.replies import moment
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import PAGE, Campaign, section
from overseer.service.campaigns.rule_changes import Built, RuleChange, built, differences, file_name
from overseer.service.characters.roster import Kept, Roster
from overseer.service.refusals import Stale
from overseer.service.result import Result
from overseer.store.appearances import Stage
from overseer.store.campaign_fights import CampaignFights
from overseer.store.campaigns import StoredCampaign
from overseer.store.characters import is_installed
from overseer.text.phrasing import as_reason, counted, listed
from overseer.text.words import fold


@dataclass(frozen=True)
class CampaignRules:
    campaign: Campaign

    def given(self) -> GivenRules:
        """The files and choices as they were given, to be edited and given again."""
        with self.campaign.opened() as (campaign, _):
            return campaign.editions.latest(1)[0].given

    def given_before(self) -> GivenRules | None:
        """For the edition before this one, if there was any."""
        with self.campaign.opened() as (campaign, _):
            _, *earlier = campaign.editions.latest(2)
        return earlier[0].given if earlier else None

    def change(
        self,
        change: RuleChange,
        because: str = "",
        *,
        anyway: bool = False,
        dry_run: bool = False,
        after: int | None = None,
    ) -> Result:
        """If anyone would become illegal, the result names them and has a `refusal`, unless it is made `anyway`.

        `after` is the edition that was looked at.
        """
        with self.campaign.opened() as (campaign, roster):
            in_force, latest = campaign.rules, campaign.editions.latest(1)[0]
            start = latest if change.back_to is None else campaign.editions.numbered(change.back_to)
            old = Built(latest.given, roster.rules.game, in_force.rulebook, in_force.used_up, [])
        if start is None:
            raise Refusal(f"There is no edition {change.back_to}. The rules have had {latest.number}.")
        with _naming_the_files_that_stay(start.given, change):
            new = built(start.given, change)
        told = _checked_differences(old, new)
        with self.campaign.opened(writing=not dry_run) as (campaign, roster):
            if campaign.rules.edition != latest.number or after not in (None, latest.number):
                raise Stale("The rules have changed since that was shown, so nothing was done. Look again.")
            edition = Edition(
                number=latest.number + 1, at=roster.now, because=as_reason(because), told=told, given=new.given
            )
            trial = _Trial(campaign, roster, new, edition)
            if not dry_run and (anyway or not trial.illegal):
                trial.adopt()
            return trial.result(dry_run=dry_run)


def history(campaign: StoredCampaign) -> Result:
    editions = campaign.editions.all()
    document: list[Block] = [Heading(f"The rules of {campaign.name}")]
    for edition in editions:
        because = f", because {edition.because}" if edition.because else ""
        label = Span(f"Edition {edition.number}, {moment(edition.at)}{because}:", "strong")
        document += [GAP, Paragraph.of(label), *map(Paragraph.of, edition.told)]
    listing = [
        {"edition": each.number, "at": each.at, "because": each.because, "changes": each.told} for each in editions
    ]
    return Result(document, {"name": campaign.name, "history": listing})


@contextmanager
def _naming_the_files_that_stay(given: GivenRules, change: RuleChange) -> Iterator[None]:
    """A file that has been renamed clashes with its old self."""
    try:
        yield
    except Refusal as refusal:
        going = {fold(file_name(name)) for name in (*dict(change.house_rules), *change.forgotten)}
        if not (change.house_rules and (staying := [name for name in given.house_rules if fold(name) not in going])):
            raise
        raise Refusal(
            f"{refusal}\nThe campaign still has {listed(staying)} too. To replace a file, give the same name."
        ) from None


def _checked_differences(old: Built, new: Built) -> list[str]:
    if (old.game.id, is_installed(old.game)) != (new.game.id, is_installed(new.game)):
        raise Refusal(f"This campaign is in {old.game.title}, and those rules are for another game, {new.game.title}.")
    if not (told := differences(old, new)):
        raise Refusal("The rules say that already, so nothing was changed.")
    return told


class _Trial:
    """Every character under the new rules. `illegal` has the problems that each would have, and has not now."""

    def __init__(self, campaign: StoredCampaign, roster: Roster, new: Built, edition: Edition) -> None:
        self.campaign, self.new, self.edition, self.is_adopted = campaign, new, edition, False
        self.roster = Roster(roster.connection, campaign.under(new.in_force(edition.number)), roster.now)
        self.characters: list[Kept] = list(map(self.roster.kept, self.roster.table.all()))
        before = {each.uuid: each.glance for each in roster.table.listing()}
        self.illegal: dict[str, list[str]] = {}
        self.altered: list[str] = []
        for kept in self.characters:
            checked, was = kept.career.checked(), before[kept.uuid]
            if problems := [each for each in checked.sheet.problems if each not in was.problems]:
                self.illegal[kept.name] = problems
            elif any(checked.character.values.get(key, value) != value for key, value in was.values.items()):
                self.altered.append(kept.name)

    def adopt(self) -> None:
        self.campaign.changed(rules=self.new.in_force(self.edition.number)).editions.keep(self.edition)
        for kept in self.characters:
            self.roster.take_stock(kept)
        self.is_adopted = True

    def result(self, *, dry_run: bool) -> Result:
        name, fights = self.campaign.name, CampaignFights(self.campaign.connection, self.campaign.uuid)
        running = fights.count(Stage.GAME_MASTERS_MOVE, Stage.PLAYERS_MOVE)
        title = f"Edition {self.edition.number} of the rules of {name}" if self.is_adopted else "What would change"
        document: list[Block] = [Heading(title), *map(Paragraph.of, self.edition.told)]
        data = {
            "name": name,
            "adopted": self.is_adopted,
            "edition": self.edition.number if self.is_adopted else self.campaign.rules.edition,
            "changes": self.edition.told,
            "illegal": [{"name": name, "problems": problems} for name, problems in self.illegal.items()],
            "altered": self.altered,
            "running": running,
        }
        refusal = "" if self.is_adopted or dry_run else self._refusal()
        return Result(document, data, private=self._findings(), warnings=self.new.warnings, refusal=refusal)

    def _findings(self) -> list[Block]:
        """They may give a hidden character's numbers, or a monster's name."""
        if not self.characters:
            return []
        illegal = [
            Paragraph.of(Span(f"{name}:", "strong"), f" {' '.join(problems)}")
            for name, problems in self.illegal.items()
        ]
        verdict = "" if illegal else ", and nobody becomes illegal"
        names = listed([*self.altered[:PAGE], *([f"{len(self.altered) - PAGE:,} more"] if self.altered[PAGE:] else [])])
        title = "Illegal, until you correct their sheets" if self.is_adopted else "Who would become illegal"
        return [
            Paragraph.of(f"Checked against {counted(len(self.characters), 'character')}{verdict}."),
            *(
                [
                    Paragraph.of(
                        f"The numbers change for {names}. Anyone who is hurt keeps the hit points that they have left."
                    )
                ]
                if self.altered
                else []
            ),
            *section(title, illegal),
        ]

    def _refusal(self) -> str:
        names = listed([*list(self.illegal)[:PAGE], *(["others"] if len(self.illegal) > PAGE else [])])
        return (
            f"Nothing was changed, since {names} would become illegal. Correct them first, or make the change anyway."
        )
