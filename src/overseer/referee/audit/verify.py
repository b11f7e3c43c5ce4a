"""Checking an export: every die against the chain and, where it can be done, every entry against the rules."""

from dataclasses import dataclass, field

from overseer.engine.registry import game_ids
from overseer.referee.audit.anchor import check_anchor
from overseer.referee.audit.chain import Chain
from overseer.referee.audit.editions import check_edition, check_editions
from overseer.referee.audit.fault import Fault
from overseer.referee.audit.hiding import check_hiding, check_withheld, hidden_in
from overseer.referee.audit.logged_dice import LoggedDice, check_remarks
from overseer.referee.audit.replaying import Replaying
from overseer.referee.record.archive import Archive
from overseer.referee.record.entries import LogEntry
from overseer.referee.record.position import Position
from overseer.refusal import Refusal
from overseer.text.phrasing import listed


@dataclass
class Audit:
    """What was checked.

    unreplayed: why the rules were not replayed to the end, if they were not.
    last_standing: for each entry, the last post that then stood.
    positions: where each entry that was replayed leaves the fight.
    warnings: each sheet that is read otherwise today.
    unchecked: each sheet that may need the catalogue, which is withheld.
    reworded: an example of each way in which the log is worded otherwise today.
    """

    chain: Chain
    unreplayed: str
    last_standing: list[int] = field(default_factory=list)
    positions: dict[int, Position] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    reworded: list[str] = field(default_factory=list)


def verify(archive: Archive, kept_anchor: str = "") -> Audit:
    """Refuses, naming the first entry that fails, unless everything holds."""
    if kept_anchor:
        check_anchor(archive, kept_anchor)
    check_editions(archive.setup)
    other_rules = _other_rules(archive)
    hidden = hidden_in(archive.entries[-1])
    audit = Audit(Chain(archive.setup.dice), f"the numbers of {listed(hidden)} are hidden" if hidden else other_rules)
    rules = None if other_rules else Replaying(archive)
    standing: list[int] = []
    logged: dict[int, LoggedDice] = {}
    is_a_plug_in = not archive.setup.editions and archive.setup.game in game_ids()
    for number, entry in enumerate(archive.entries):
        try:
            _check_place(number, entry, standing)
            audit.last_standing.append(standing[-1] if standing else 0)
            before = archive.entries[(entry.voids or number) - 1] if number else None
            check_edition(archive.setup, entry, before)
            audit.chain.check(entry, before)
            check_hiding(entry, before, archive.withheld)
            check_remarks(entry)
            logged[number] = LoggedDice(entry, logged[before.number] if before else None, in_order=is_a_plug_in)
            if rules and not hidden_in(entry):
                rules.check(entry, before)
            else:
                logged[number].check(before)
        except Fault as fault:
            raise Refusal(f"Entry {number} fails: {fault}.") from None
    check_withheld(archive)
    if rules:
        audit.positions, audit.reworded = rules.positions, [*rules.reworded.values()]
        audit.warnings, audit.unchecked = rules.warnings, rules.unchecked
    return audit


def _other_rules(archive: Archive) -> str:
    """Why the rules that are installed are not the fight's, if they are not."""
    if not archive.setup.editions and archive.setup.game not in game_ids():
        return f"the game “{archive.setup.game}” is not installed"
    game = archive.setup.game_at()
    if archive.withheld and game.entries and any(entry.kind == "revision" for entry in archive.entries):
        return "they were revised under a catalogue that is withheld"
    if any(entry.rules_version != game.version or entry.kind == "restart" for entry in archive.entries):
        return "the fight was played under another version of them"
    return ""


def _check_place(number: int, entry: LogEntry, standing: list[int]) -> None:
    if entry.number != number or (entry.kind == "opening") != (number == 0):
        raise Fault(f"it is numbered {entry.number}, so an entry is missing or out of place")
    if entry.kind == "undo":
        if entry.inputs or not standing or entry.voids != standing.pop():
            raise Fault("it does not undo the last post that stood")
    elif entry.voids or entry.fresh_dice:
        raise Fault("it changes the dice or voids a post, yet is not an undo")
    elif number:
        standing.append(number)
