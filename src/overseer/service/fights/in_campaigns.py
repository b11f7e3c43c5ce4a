"""What a campaign asks of its fights, as characters enter them and as their endings change."""

from collections.abc import Sequence
from datetime import datetime

from overseer.engine import RulesInForce
from overseer.engine.catalogue import without_written
from overseer.referee.play.admission import Checked, SheetText
from overseer.referee.record.entries import Row
from overseer.referee.record.inputs import Origin, Refit
from overseer.referee.referee import Referee
from overseer.refusal import Refusal
from overseer.service.characters import settling
from overseer.service.characters.roster import Roster
from overseer.store import StoredFight


def admitted(
    fight: StoredFight, last: Row, referee: Referee, sheets: Sequence[SheetText]
) -> tuple[list[Checked], list[str]]:
    """Newcomers' sheets, and what to say of them. Each brings any of the campaign's entries that the fight lacks."""
    if not fight.campaign:
        return [referee.check(last, sheet) for sheet in sheets], []
    roster = Roster.of(fight.connection, fight.campaign, referee.now)
    nobody = Origin("", {}, roster.rules.rulebook.catalogue)
    checked = [referee.check(last, sheet._replace(origin=sheet.origin or nobody)) for sheet in sheets]
    if _is_behind(fight, last, roster.rules.game._text, roster.rules.rulebook):
        behind = f"{fight.name} is played by earlier rules than the campaign's, until you revise it."
        for refusal in filter(None, (each.refusal for each in checked)):
            raise Refusal(f"{refusal}\n{behind}")
        roster.warnings.append(behind)
    settling.check_entering(roster, checked, fight.setup.uuid)
    return checked, roster.warnings


def append(fight: StoredFight, last: Row, rows: Sequence[Row], now: datetime) -> list[str]:
    """Store rows that may change a finished fight, and so undo its settlement. The answer is what to say of that."""
    warnings: list[str] = []
    if fight.campaign:
        entries = [fight.row(row.entry.voids).entry if row.entry.voids else row.entry for row in rows]
        if last.entry.board.outcome and any(entry.inputs for entry in entries):
            roster = Roster.of(fight.connection, fight.campaign, now)
            settling.unsettle(roster, fight)
            warnings += roster.warnings
        warnings += [
            f"{made.fighter}'s stored sheet keeps that change. To take it back there too, undo it for the character."
            for entry in entries
            for made in entry.inputs
            if isinstance(made, Refit)
        ]
    fight.append(*rows)
    return warnings


def _is_behind(fight: StoredFight, last: Row, rulebook: str | None, in_force: RulesInForce) -> bool:
    ours, theirs = without_written(fight.setup.catalogue_at(last.entry)), without_written(in_force.catalogue)
    return ours != theirs or (fight.setup.game_at(last.entry)._text or "").split() != (rulebook or "").split()
