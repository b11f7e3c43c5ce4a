"""Carrying wounds into a fight and out of it, so that none is lost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from overseer.engine import Fighter
from overseer.engine.game import AnyGame
from overseer.referee.play.admission import Checked
from overseer.referee.play.career import Estate
from overseer.referee.record.changes import Change, Mending
from overseer.referee.record.entries import Row
from overseer.referee.record.inputs import Join, Origin
from overseer.refusal import Refusal
from overseer.service.characters import in_fights
from overseer.service.characters.deeds import mend
from overseer.service.characters.goods import Goods, Lot, told
from overseer.service.characters.roster import Kept, Pending, Roster
from overseer.service.refereeing import referee_for
from overseer.service.refusals import Stale
from overseer.store import StoredFight
from overseer.text.phrasing import listed, shortened


def check_entering(roster: Roster, sheets: Iterable[Checked], fight: str = "") -> None:
    """In a campaign, nobody enters a fight while another has yet to hand back their wounds. `fight` is its UUID."""
    entering, refusals = set[str](), list[str]()
    for checked in sheets:
        name, origin = checked.sheet.name, checked.origin
        if not (origin and origin.character):
            if (namesake := roster.table.named(name)) and not namesake.is_monster:
                refusals.append(f"{namesake.name} is stored in this campaign. Give that name in place of the sheet.")
            continue
        kept = roster.with_uuid(origin.character)
        if kept is None or kept.career.last.condition != origin.condition:
            raise Stale(f"{name} has just changed, so nothing was done. Try again.")
        engagements = roster.engagements(kept)
        if kept.uuid in entering or any(each.fight == fight for each in engagements):
            refusals.append(f"{name} cannot be in one fight twice. For copies, add the sheet as a monster.")
        elif engagements and _has_something_to_lose(roster, kept):
            refusals.append(f"{in_fights.told(name, engagements[0])}. {in_fights.advice(engagements[0])}")
        elif engagements:
            roster.warnings.append(f"{in_fights.told(name, engagements[0])}. Nothing lasts from one fight to the next.")
        entering.add(kept.uuid)
    if refusals:
        raise Refusal("\n".join(dict.fromkeys(refusals)))


def settle(roster: Roster, fight: StoredFight) -> list[Kept]:
    """Carry a finished fight's wounds to the stored characters who were in it, once."""
    rows = fight.rows()
    if not rows[-1].entry.board.outcome:
        raise Refusal(f"{fight.name} is not over, so it cannot be settled. Play it out, or post “GM: end draw”.")
    origins = dict(_stored_fighters(roster, fight, rows))
    copies = Counter(origin.character for origin in origins.values())
    settled, passed_over = [], []
    for fighter, origin in origins.items():
        kept = roster.with_uuid(origin.character)
        if kept is None or copies[origin.character] > 1:
            reason = "is one of several copies of a character" if kept else "is no longer stored"
            passed_over.append(f"{fighter.name} {reason}, so nothing is carried over.")
        elif kept.career.settlement_of(fight.setup.uuid):
            passed_over.append(f"{fight.name} has already been settled for {kept.name}.")
        else:
            if kept.career.last.condition != origin.condition:
                passed_over.append(f"{kept.name}'s condition changed during the fight. The fight's result stands.")
            settled.append(roster.keep(Pending(kept, _settlement(roster, kept, fight, rows, fighter))))
    if not settled:
        raise Refusal(" ".join(passed_over) or f"Nobody in {fight.name} joined it as a stored character.")
    roster.warnings += passed_over
    return settled


def unsettle(roster: Roster, fight: StoredFight) -> None:
    """Take back a campaign's settlement of a fight whose ending is about to change. Awards made since then stay."""
    uuids = roster.appearances.characters_in(fight.setup.uuid, unsettled=False)
    names = []
    for kept in filter(None, map(roster.with_uuid, uuids)):
        if settlement := kept.career.settlement_of(fight.setup.uuid):
            _check_is_latest(roster, kept, settlement, fight.name)
            change = replace(_taken_back(roster, kept, settlement, fight.name), mends=_missed(roster, kept, settlement))
            names.append(roster.keep(Pending(kept, change)).name)
    if names:
        roster.warnings.append(
            f"The settlement of {fight.name} is undone for {listed(names)}. Settle it again when it is over, and "
            "any rest, healing or damage since then will be applied again."
        )


def abandon(roster: Roster, fight: StoredFight, *, discard_wounds: bool) -> None:
    """Before a campaign's fight is deleted. What was taken back with a settlement of it is applied again."""
    uuids = roster.appearances.characters_in(fight.setup.uuid, unsettled=True)
    owed = [kept for kept in filter(None, map(roster.with_uuid, uuids)) if _has_something_to_lose(roster, kept)]
    if owed and not discard_wounds and any(row.entry.inputs for row in fight.rows()[1:]):
        raise Refusal(
            f"{fight.name} has not been settled, so whatever it did to {listed(kept.name for kept in owed)} would be "
            "lost. End it and settle it first, or say that its wounds are to be discarded."
        )
    for kept in owed:
        if since := _mendings_since(kept, fight.setup.uuid):
            make = partial(_mend_again, kept.career.game, since)
            roster.keep(Pending(kept, kept.career.changed(make, roster.now, f"{fight.name} is deleted", anyway=True)))


def _stored_fighters(roster: Roster, fight: StoredFight, rows: Sequence[Row]) -> Iterator[tuple[Fighter, Origin]]:
    joins = {made.fighter: made for row in rows for made in row.entry.inputs if isinstance(made, Join)}
    for fighter in referee_for(fight.setup, roster.now).fighters(rows[-1]):
        origin = joins[fighter.name].origin if fighter.name in joins and not fighter.summoned_by else None
        if origin and origin.character:
            yield fighter, origin


def _has_something_to_lose(roster: Roster, kept: Kept) -> bool:
    game, fighter = kept.career.game, kept.career.checked().character.fighter
    used_up = roster.campaign.rules.used_up if roster.campaign else ()
    return game.campaign._wounds_last or any(name in used_up for name in in_fights.supplies(game, fighter))


def _settlement(roster: Roster, kept: Kept, fight: StoredFight, rows: Sequence[Row], fighter: Fighter) -> Change:
    game, taken = kept.career.game, Counter[str]()
    gone = in_fights.used_up(roster.campaign, fight.setup, rows, fighter) if roster.campaign else Counter()
    since = _mendings_since(kept, fight.setup.uuid) if roster.campaign else []

    def make(estate: Estate) -> str:
        said = [f"Settled {fight.name}.", game.campaign.settle(estate, fighter)]
        for name in gone.elements():
            taken[name] += any(inventory.lose(estate, name) for inventory in game._inventories)
        if +taken:
            said.append(f"Used up {told(Lot(count, name) for name, count in (+taken).items())}.")
        return " ".join([*said, _mend_again(game, since, estate)]).strip()

    change = kept.career.changed(make, roster.now, anyway=bool(roster.campaign), settles=fight.setup.uuid)
    return replace(change, used_up=dict(+taken), hour=roster.campaign.hours if roster.campaign else 0)


def _mend_again(game: AnyGame, mendings: Sequence[tuple[Mending, int]], estate: Estate) -> str:
    said = []
    for mending in mendings:
        with suppress(Refusal):  # They may now be dead, or unhurt.
            said.append(f"Then, as before: {mend(game, *mending, estate)}")
    return " ".join(said)


def _mendings_since(kept: Kept, fight: str) -> list[tuple[Mending, int]]:
    """What came after a settlement of this fight that has been taken back."""
    first = next((change.number for change in kept.career.history if change.settles == fight), None)
    return [] if first is None else [it.mends for it in kept.career.standing() if it.number > first and it.mends]


def _missed(roster: Roster, kept: Kept, settlement: Change) -> tuple[Mending, int] | None:
    """The calendar passes over one who is unhurt. The fight's new ending may leave them in need of that rest."""
    assert roster.campaign
    advances = [each for each in roster.campaign.advances.all() if each.to > settlement.hour and not each.is_undone]
    hours = sum(each.hours for each in advances if kept.uuid not in each.rests)
    return ("rest", hours) if hours else None


def _check_is_latest(roster: Roster, kept: Kept, settlement: Change, fight: str) -> None:
    if not (kept.career.game.campaign._wounds_last or settlement.used_up):
        return
    later = [
        f"“{shortened(each.told)}”"
        for each in kept.career.standing()
        if each.settles and each.number > settlement.number
    ]
    history = kept.career.history
    for each in kept.career.standing():
        is_by_hand = each.number > settlement.number and not (each.mends or each.settles or each.voids)
        if is_by_hand and each.condition != history[each.number - 1].condition:
            raise Refusal(
                f"{fight} has been settled, and {kept.name}'s health has since been set (“{shortened(each.told)}”). "
                "Undo that change first, or heal, damage or correct the character instead."
            )
    if later or (engagements := roster.engagements(kept)):
        where = f"has been settled after another ({later[-1]})" if later else f"has gone on to {engagements[0].name}"
        raise Refusal(
            f"{fight} has been settled, and {kept.name} {where}, so its ending can no longer change. "
            "Heal, damage or correct the character instead."
        )


def _taken_back(roster: Roster, kept: Kept, settlement: Change, fight: str) -> Change:
    career, because = kept.career, f"the ending of {fight} has changed"
    if career.last.last_standing == settlement.number:
        return career.undone(roster.now, because)

    def make(estate: Estate) -> str:
        estate.condition = dict(career.history[settlement.number - 1].condition)
        Goods(career.game, (), []).gain(estate, [Lot(count, name) for name, count in settlement.used_up.items()])
        return f"Change {settlement.number} is undone."

    return career.changed(make, roster.now, because, anyway=True, voids=settlement.number)
