"""A campaign's fights: starting them, listing them, and doing one thing to them all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from overseer.markup import GAP, Block, Grid, Paragraph
from overseer.referee.record.entries import DiceSource
from overseer.referee.show import replies
from overseer.refusal import Refusal
from overseer.service.campaigns.campaign import Campaign
from overseer.service.characters.casting import Casting, Side
from overseer.service.characters.keeping import Characters
from overseer.service.characters.roster import PARTY
from overseer.service.fights import presenting
from overseer.service.fights.deadlines import NO_DEADLINE
from overseer.service.fights.one_fight import OneFight
from overseer.service.fights.opening import Opening, opening_of
from overseer.service.fights.playing import Fights
from overseer.service.fights.revising import follow_campaign
from overseer.service.refusals import Gone, Repeated, Unavailable
from overseer.service.result import Result
from overseer.service.rulebooks import Rules, ready_characters
from overseer.store import FightTable
from overseer.store.appearances import Stage
from overseer.store.campaign_fights import CampaignFights, StagedFight
from overseer.store.characters import Among
from overseer.text.words import fold, one_line

RUNNING = (Stage.GAME_MASTERS_MOVE, Stage.PLAYERS_MOVE)

_STAGES = {
    Stage.GAME_MASTERS_MOVE: "game master's move",
    Stage.PLAYERS_MOVE: "player's move",
    Stage.UNSETTLED: "unsettled",
    Stage.OVER: "over",
}


@dataclass(frozen=True)
class Fighting:
    """Once a fight has started it is played like any other. A `fight` here is its name or its UUID."""

    campaign: Campaign
    characters: Characters

    def casting(self) -> Casting:
        """Turns names into sheets, for a side or for `join`."""
        return Casting(self._rules(), lambda: self.characters)

    def opening(
        self, sides: Sequence[Side], dice: DiceSource | None = None, deadline: str = "", surprise: int | None = None
    ) -> Opening:
        """The `dice` and `deadline` are the campaign's unless they are given. With no sides, the fight gathers."""
        with self.campaign.opened() as (campaign, roster):
            rules, usual = roster.rules, campaign.settings
        lineup = Casting(rules, lambda: self.characters).lineup(sides, surprise)
        deadline = deadline or (f"{usual.deadline}s" if usual.deadline else "")
        allowed = "" if fold(deadline) in NO_DEADLINE else deadline
        opening = opening_of(rules, lineup.sides, dice or usual.dice, allowed, lineup.surprise, roster.now)
        return opening._replace(warnings=[*opening.warnings, *lineup.warnings])

    def start(
        self,
        name: str,
        sides: Sequence[Side],
        *,
        dice: DiceSource | None = None,
        deadline: str = "",
        surprise: int | None = None,
        viewer: str = "",
    ) -> Result:
        return self._fights.begin(name, self.opening(sides, dice, deadline, surprise), viewer)

    def names(self) -> dict[str, list[str]]:
        """All that a side can be made of, by kind."""
        with self.campaign.opened() as (campaign, roster):
            return {
                "Groups": [PARTY, *(each.name for each in campaign.encounters.all())],
                "Characters": roster.table.names(Among(monsters=False)),
                "Monsters": roster.table.names(Among(monsters=True)),
            }

    def ready_names(self) -> list[str]:
        """The game's own characters, who can fight too."""
        rules = self._rules()
        return [rules.check(sheet).sheet.name for sheet in ready_characters(rules.game).values()]

    def one(self, fight: str) -> OneFight:
        return OneFight(self._fights, uuid_in(self.campaign, fight))

    def revise(self, fight: str, because: str = "", viewer: str = "") -> Result:
        """Bring a running fight up to the campaign's rules."""
        return follow_campaign(self.one(fight), "", because, viewer)

    def revise_all(self, because: str = "") -> Result:
        return self._each(RUNNING, lambda fight: self.revise(fight.uuid, because), "No running fight needed revising.")

    def settle_all(self) -> Result:
        return self._each([Stage.UNSETTLED], lambda fight: self.characters.settle(fight.name), "Nothing was settled.")

    def pause_all(self, because: str = "") -> Result:
        return self._retime_all("pause", because, lambda fight: fight.latest.due is not None, "No deadline is running.")

    def resume_all(self, because: str = "") -> Result:
        return self._retime_all("resume", because, _is_paused, "No deadline is paused.")

    @property
    def _fights(self) -> Fights:
        return Fights(self.campaign.database, self.campaign.clock)

    def _rules(self) -> Rules:
        with self.campaign.opened() as (_, roster):
            return roster.rules

    def _retime_all(self, wish: str, because: str, applies: Callable[[StagedFight], bool], nothing: str) -> Result:
        def retime(fight: StagedFight) -> Result | None:
            return self.one(fight.uuid).retime("", wish, because) if applies(fight) else None

        return self._each(RUNNING, retime, nothing)

    def _each(self, stages: Sequence[Stage], do: Callable[[StagedFight], Result | None], nothing: str) -> Result:
        """In a transaction for each fight, so that one which is refused holds up no other."""
        with self.campaign.opened() as (campaign, _):
            fights = CampaignFights(campaign.connection, campaign.uuid).at(*stages)
        done, warnings = list[Result](), list[str]()
        for fight in fights:
            try:
                done += filter(None, [do(fight)])
            except Repeated:
                continue
            except Unavailable:
                raise
            except Refusal as refusal:
                warnings.append(f"In {fight.name}: {refusal}")
        document: list[Block] = [block for each in done for block in (GAP, *each.document)][1:]
        warnings += [warning for each in done for warning in each.warnings]
        return Result(document or [Paragraph.of(nothing)], {"fights": [each.data for each in done]}, warnings=warnings)


def uuid_in(campaign: Campaign, fight: str) -> str:
    with campaign.opened() as (stored, _):
        table = FightTable(stored.connection)
        found = table.with_uuid(one_line(fight)) or table.named(one_line(fight))
    if not found or found.campaign != campaign.uuid:
        raise Gone(f"There is no such fight in {stored.name}. It may have been deleted.")
    return found.setup.uuid


def row_of(fight: StagedFight, now: datetime) -> dict[str, Any]:
    """Only what anyone may see."""
    entry, board = fight.latest, fight.latest.board
    state = "Gathering fighters" if board.gathering else "Stopped, until the game master lets it go on"
    if board.waiting or board.outcome:
        state = presenting.progress(entry, now)
    return {
        "name": fight.name,
        "uuid": fight.uuid,
        "stage": _STAGES[fight.stage],
        "state": f"{state} It is waiting to be settled." if fight.stage is Stage.UNSETTLED else state,
        "round": board.round,
        "outcome": replies.outcome(board) or None,
        "waiting": board.awaited,
        "due": entry.due,
        "overdue": entry.overdue(now),
        "paused": _is_paused(fight),
    }


def grid_of(rows: Sequence[dict[str, Any]]) -> list[Block]:
    return [Grid(["Fight", "Round", "State"], [[r["name"], str(r["round"]), r["state"]] for r in rows])] if rows else []


def _is_paused(fight: StagedFight) -> bool:
    return fight.stage.is_running and bool(fight.latest.clock and fight.latest.clock.paused)
