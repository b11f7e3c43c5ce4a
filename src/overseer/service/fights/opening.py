"""A new fight: worked out first, and then stored."""

import secrets
import uuid
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from overseer.engine.fight import MAX_FIGHTERS
from overseer.referee.play.admission import Checked, SheetText
from overseer.referee.play.sides import check_sides
from overseer.referee.record.entries import MAX_DEADLINE_DAYS, DiceSource, Row, Setup
from overseer.refusal import Refusal
from overseer.service.characters.roster import Roster
from overseer.service.characters.settling import check_entering
from overseer.service.durations import seconds_in
from overseer.service.refereeing import referee_for
from overseer.service.rulebooks import Rules
from overseer.store import FightTable, StoredFight
from overseer.text.words import one_line

MAX_NAME = 80


class Opening(NamedTuple):
    """`campaign` is the UUID of any that it is to go into."""

    setup: Setup
    row: Row
    sheets: Sequence[Checked]
    campaign: str
    warnings: Sequence[str]

    def store(self, roster: Roster, name: str) -> StoredFight:
        if roster.campaign:
            check_entering(roster, self.sheets)
        return FightTable(roster.connection).create(fight_name(name), self.setup, [self.row], self.campaign)


def opening_of(
    rules: Rules, sides: Sequence[Sequence[SheetText]], dice: DiceSource, deadline: str, surprise: int, now: datetime
) -> Opening:
    warnings = rules.examined()
    if sides:
        check_sides(rules.game, sides)
    if sum(map(len, sides)) > MAX_FIGHTERS:
        raise Refusal(f"That is past the limit of {MAX_FIGHTERS} fighters in a fight.")
    setup = new_setup(rules, dice, deadline)
    checked = [[rules.check(sheet) for sheet in side] for side in sides]
    row = referee_for(setup, now.astimezone(UTC)).open(checked, surprise)
    return Opening(setup, row, [sheet for side in checked for sheet in side], rules.campaign, warnings)


def new_setup(rules: Rules, dice: DiceSource = DiceSource.OWN, deadline: str = "") -> Setup:
    seconds = seconds_in(deadline, MAX_DEADLINE_DAYS) if deadline else None
    return Setup.of(str(uuid.uuid4()), rules.game, rules.rulebook, dice, seconds, secrets.token_bytes(32))


def fight_name(typed: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A fight needs a name, within the limit of {MAX_NAME} characters.")
    return name
