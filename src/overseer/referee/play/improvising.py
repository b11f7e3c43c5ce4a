"""Turning what the game master improvises into an edit: finding whom it is for, and rolling its dice."""

from dataclasses import replace

from msgspec import structs

from overseer.dice import Dice
from overseer.engine import Fighter, Roll
from overseer.referee.play.live_table import LiveTable
from overseer.referee.reading.groups import Group
from overseer.referee.reading.items import Afflict, Harm, Improvised, Lift, spoken
from overseer.referee.record import remarks
from overseer.referee.record.board import GM
from overseer.referee.record.entries import DiceSource
from overseer.referee.record.inputs import Cure, Damage, Give, Heal, Thrown, check_can_be_healed
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.phrasing import listed
from overseer.text.words import fold, one_slip

MAX_CONDITIONS = 20


def improvise(table: LiveTable, change: Improvised) -> None:
    fighters = _members(table, change.whom)
    match change:
        case Harm():
            _harm(table, change, fighters)
        case Afflict():
            _afflict(table, change, fighters)
        case Lift():
            _lift(table, change, fighters)


def _members(table: LiveTable, group: Group) -> list[Fighter]:
    """The hidden come last, since an edit's numbers are as secret as its first fighter's."""
    for side in group.sides:
        if all(fighter.side != side for fighter in table.fight.fighters):
            raise Refusal(f"Nobody is on side {side}.")
    members = [
        each
        for each in table.fight.fighters
        if each.name in group.names or (each.standing and (group.everyone or each.side in group.sides))
        if each.name not in group.but
    ]
    if not members:
        raise Refusal(f"“{group}” means only those who are standing, and so nobody. Name the fighters.")
    return sorted(members, key=lambda each: each.name in table.state.hidden)


def _harm(table: LiveTable, harm: Harm, fighters: list[Fighter]) -> None:
    """Whatever could refuse it comes before its roll."""
    for fighter in fighters if harm.heals else ():
        check_can_be_healed(table.game, fighter)
    first, *others = (each.name for each in fighters)
    edit = Heal if harm.heals else Damage
    table.advance(edit(harm.plus, _roll(table, harm), fighter=first, others=tuple(others), because=harm.because))


def _roll(table: LiveTable, harm: Harm) -> Thrown | None:
    own_dice = table.setup.dice is DiceSource.OWN
    if harm.rolled and not harm.dice:
        raise Refusal("That amount has no dice. Leave the roll out.")
    if harm.rolled and own_dice:
        raise Refusal("Overseer rolls the dice in this fight, so an edit cannot report a roll. Leave the roll out.")
    if not harm.dice:
        return None
    dice = Dice.read(harm.dice)
    roll = Roll("the healing" if harm.heals else "the damage", dice)
    if own_dice:
        return table.draw(GM, roll, dice)
    if not harm.rolled:
        edit = spoken(table.game, structs.replace(harm, because=""))
        raise Refusal(f"This fight's dice are reported. Roll {dice}, and give what it shows: “{edit} rolled N”.")
    reported = Reported(harm.rolled)
    if fault := reported.fault(roll, dice):
        raise Refusal(fault)
    return Thrown(harm.dice, reported.readings(roll, dice)[0].faces, fighter=GM)


def _afflict(table: LiveTable, change: Afflict, fighters: list[Fighter]) -> None:
    name, statuses, toll = change.name, fighters[0]._statuses(), change.each_round
    if name in statuses and toll:
        raise Refusal(f"{name} has rules of its own in this game. Give it alone, or give the {toll.kind} another name.")
    for status in statuses if name not in statuses and len(name) > 4 else ():
        if one_slip(fold(name), fold(status)):
            raise Refusal(f"This game has no status {name}. Did you mean {status}?")
    for fighter in fighters:
        if toll and not fighter.standing:
            raise Refusal(
                f"{fighter.name} is out of the fight, and {toll.kind} each round is only for those who stand."
            )
        if len(fighter.lingering) >= MAX_CONDITIONS:
            raise Refusal(f"{fighter.name} is at the limit of {MAX_CONDITIONS} conditions. Cure one first.")
    first, *others = (each.name for each in fighters)
    toll = toll and replace(toll, unit=table.game.health)
    table.advance(Give(name, change.rounds, toll, fighter=first, others=tuple(others), because=change.because))
    if name not in statuses and not toll:
        table.say(remarks.OnlyANote(name, f" The game's own statuses are {listed(statuses)}." if statuses else ""))


def _lift(table: LiveTable, lift: Lift, fighters: list[Fighter]) -> None:
    """It needs no name if there is only one to end."""
    had = {fold(name): name for fighter in fighters for name in _conditions(fighter)}
    name = had.get(fold(lift.name)) if lift.name or len(had) != 1 else next(iter(had.values()))
    if name is None:
        names = listed(each.name for each in fighters)
        if not had:
            raise Refusal(f"There is no condition on {names} to end.")
        raise Refusal(f"Say which of these to end, as in “cure NAME of CONDITION”: {listed(had.values(), 'or')}.")
    first, *others = (each.name for each in fighters if fold(name) in map(fold, _conditions(each)))
    table.advance(Cure(name, fighter=first, others=tuple(others), because=lift.because))


def _conditions(fighter: Fighter) -> list[str]:
    return [*(name for name, held in fighter._statuses().items() if held), *(each.called for each in fighter.lingering)]
