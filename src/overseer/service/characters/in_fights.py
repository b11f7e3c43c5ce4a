"""A campaign's character who is in a fight: what it has used up, and passing on what comes and goes meanwhile."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from overseer.engine import Fighter
from overseer.engine.game import AnyGame, stored
from overseer.referee.play.admission import SheetText
from overseer.referee.play.career import Career
from overseer.referee.record.changes import Change
from overseer.referee.record.entries import Row, Setup
from overseer.referee.record.inputs import Join, Origin, Refit
from overseer.refusal import Refusal
from overseer.service.refereeing import referee_for
from overseer.store import FightTable, StoredFight
from overseer.store.appearances import Engagement
from overseer.store.campaigns import StoredCampaign
from overseer.text.phrasing import listed


def told(name: str, engagement: Engagement) -> str:
    if engagement.is_running:
        return f"{name} is fighting in {engagement.name}"
    return f"{name} was in {engagement.name}, which is waiting to be settled"


def advice(engagement: Engagement) -> str:
    if engagement.is_running:
        return "Play that fight out, or end it with “GM: end draw”, and then settle it."
    return "Settle it first."


def supplies(game: AnyGame, fighter: Fighter) -> Counter[str]:
    return sum((inventory.supplies(fighter) for inventory in game._inventories), Counter[str]())


def used_up(campaign: StoredCampaign, setup: Setup, rows: Sequence[Row], fighter: Fighter) -> Counter[str]:
    """What the fighter came with or was handed, and has no longer."""
    undone, had = {row.entry.voids for row in rows if row.entry.voids}, Counter[str]()
    for entry in (row.entry for row in rows if row.entry.number not in undone):
        for made in (made for made in entry.inputs if made.fighter == fighter.name):
            game = setup.game_at(entry)
            if isinstance(made, Join):
                had = supplies(game, game.load_fighter(made.state))
            elif isinstance(made, Refit):
                had.update(supplies(game, game.load_fighter(made.after)))
                had.subtract(supplies(game, game.load_fighter(made.before)))
    gone = +had - supplies(setup.game_at(rows[-1].entry), fighter)
    return Counter({name: count for name, count in gone.items() if name in campaign.rules.used_up})


def check_not_used_up(
    campaign: StoredCampaign, engagement: Engagement, career: Career, change: Change, now: datetime
) -> None:
    """The sheet lists a thing until the fight is settled, so it could otherwise be used and then given away."""
    had, left = (supplies(career.game, each.checked().character.fighter) for each in (career, career.after(change)))
    if not (parted := [name for name in had - left if name in campaign.rules.used_up]):
        return
    fight = _fight(campaign, engagement)
    rows = fight.rows()
    fighter = next(each for each in referee_for(fight.setup, now).fighters(rows[-1]) if each.name == engagement.fighter)
    gone = used_up(campaign, fight.setup, rows, fighter)
    if short := [name for name in parted if left[name] < gone[name]]:
        raise Refusal(f"{engagement.fighter} has used up {listed(short)} in {fight.name}, and has too few left.")


def pass_on(
    campaign: StoredCampaign, engagement: Engagement, career: Career, change: Change, now: datetime
) -> list[str]:
    """Bring a change of things into a running fight. The answer is what to say of it."""
    fight = _fight(campaign, engagement, locked=True)
    referee, last = referee_for(fight.setup, now), fight.last()
    origin = Origin("", {}, campaign.rules.rulebook.catalogue)
    before, after = (
        referee.check(last, SheetText(each.sheet, origin=origin, printed=True)) for each in (career.last, change)
    )
    was, becomes = stored(before.character.fighter), stored(after.character.fighter)
    if not change.moves_things or len(after.sheet.problems) > len(before.sheet.problems):
        return [f"{told(engagement.fighter, engagement)}, where this changes nothing."]
    if was == becomes:
        return []
    what = change.told[0].lower() + change.told[1:].removesuffix(".")
    fight.append(referee.impose(last, [Refit(was, becomes, what, fighter=engagement.fighter, because=change.because)]))
    return [f"{told(engagement.fighter, engagement)}, so this is in that fight's log too."]


def _fight(campaign: StoredCampaign, engagement: Engagement, *, locked: bool = False) -> StoredFight:
    fight = FightTable(campaign.connection).with_uuid(engagement.fight, locked=locked)
    assert fight
    return fight
