"""Checking an export: every die against the chain and, where it can be done, every entry against the rules."""

from dataclasses import dataclass, field

import msgspec

from overseer.dice import Dice, Formula, chain
from overseer.engine import Rulebook
from overseer.engine.phrasing import listed
from overseer.engine.registry import find_game, game_ids
from overseer.referee.admission import SheetText, check
from overseer.referee.archive import Archive
from overseer.referee.board import scores_of
from overseer.referee.dealer import Cut, faces_of
from overseer.referee.inputs import Join, Thrown, Withheld
from overseer.referee.proceedings import Proceedings
from overseer.referee.record import DiceSource, Entry
from overseer.referee.replay import OutOfStep, Position
from overseer.refusal import Refusal


class _Fault(Exception):
    pass


@dataclass
class Audit:
    """What was checked. `unreplayed` says why the rules were not, if they were not."""

    archive: Archive
    unreplayed: str = ""
    dice_checked: int = 0
    dice_withheld: int = 0
    anchors: list[bytes] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    links: list[bytes] = field(default_factory=list)
    after: list[tuple[int, int]] = field(default_factory=list)  # The next link and last standing post, by entry.
    positions: list[Position] = field(default_factory=list)


def verify(archive: Archive, kept_anchor: str = "") -> Audit:
    """Refuses, naming the first entry that fails, unless everything holds."""
    if kept_anchor and kept_anchor.strip().lower() not in archive.entries[0].anchors[:1]:
        raise Refusal("Entry 0 fails: its anchor is not the one that was kept, so these are not the same dice.")
    audit = Audit(archive, _why_unreplayed(archive))
    dice, rules = _Dice(audit), None if audit.unreplayed else _Rules(audit)
    standing: list[int] = []
    for number, entry in enumerate(archive.entries):
        try:
            _check_place(number, entry, standing)
            audit.after.append((dice.check(entry), standing[-1] if standing else 0))
            if rules:
                rules.check(entry)
        except _Fault as fault:
            raise Refusal(f"Entry {number} fails: {fault}.") from None
    return audit


def _why_unreplayed(archive: Archive) -> str:
    if archive.withheld:
        return f"the numbers of {listed(archive.withheld)} are hidden"
    if archive.setup.game not in game_ids():
        return f"the game “{archive.setup.game}” is not installed"
    version = find_game(archive.setup.game).version
    if any(entry.rules_version != version or entry.kind == "restart" for entry in archive.entries):
        return "the fight was played under another version of them"
    return ""


def _check_place(number: int, entry: Entry, standing: list[int]) -> None:
    if entry.number != number or (entry.kind == "opening") != (number == 0):
        raise _Fault(f"it is numbered {entry.number}, so an entry is missing or out of place")
    if entry.kind == "undo":
        if entry.inputs or not standing or entry.voids != standing.pop():
            raise _Fault("it does not undo the last post that stood")
    elif entry.voids or entry.fresh_dice:
        raise _Fault("it changes the dice or voids a post, yet is not an undo")
    elif number:
        standing.append(number)


class _Dice:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit

    def check(self, entry: Entry) -> int:
        """Returns the number of the link that comes next."""
        audit, seen = self.audit, len(self.audit.links)
        audit.anchors += map(_bytes, entry.anchors)
        audit.cuts += entry.cuts
        expected = audit.after[_follows(entry)][0] if entry.number else 1
        if entry.fresh_dice:
            expected = seen + 1
        for made in entry.inputs:
            if isinstance(made, Thrown | Withheld) and made.link:
                self._check_roll(made, expected)
                expected += 1
            elif isinstance(made, Thrown):
                self._check_reported(made)
            elif isinstance(made, Withheld) and made.fighter not in audit.archive.withheld:
                raise _Fault(f"it withholds an input of {made.fighter}, who is not hidden")
        if any(not seen < cut.first <= len(audit.links) + 1 for cut in entry.cuts):
            raise _Fault("a cut does not start at the first unseen link")
        if len({cut.player for cut in audit.cuts}) < len(audit.cuts):
            raise _Fault("a player cuts the dice twice")
        if len(audit.anchors) != chain.chain_of(len(audit.links) + 1) + 1:
            raise _Fault("an anchor is missing, or is published out of turn")
        return expected

    def _check_roll(self, made: Thrown | Withheld, expected: int) -> None:
        audit, link = self.audit, _bytes(made.link)
        if made.number != expected:
            raise _Fault(f"it uses link {made.number} where link {expected} was next")
        if chain.chain_of(expected) >= len(audit.anchors):
            raise _Fault("it rolls from a chain that has no anchor")
        anchor = audit.anchors[chain.chain_of(expected)]
        if chain.sha256(link) != (audit.links[expected - 2] if (expected - 1) % chain.LENGTH else anchor):
            raise _Fault(f"link {expected} is not on the chain that leads to the anchor")
        audit.links[expected - 1 : expected] = [link]
        if isinstance(made, Withheld):
            if made.fighter not in audit.archive.withheld:
                raise _Fault(f"it withholds a roll of {made.fighter}, who is not hidden")
            audit.dice_withheld += 1
            return
        faces = faces_of(link, expected, anchor, audit.cuts, _dice(made))
        if faces != made.faces:
            shown, ours = (listed(map(str, each)) for each in (made.faces, faces))
            raise _Fault(f"roll {expected}, {made.fighter}'s {made.dice}, shows {shown}, but its link gives {ours}")
        audit.dice_checked += 1

    def _check_reported(self, made: Thrown) -> None:
        dice = _dice(made)
        if self.audit.archive.setup.dice is DiceSource.OWN:
            raise _Fault(f"{made.fighter}'s {made.dice} has no link, in a fight where Overseer rolls")
        if not dice.lowest <= dice.total(made.faces) <= dice.highest:
            raise _Fault(f"{made.fighter}'s {made.dice} cannot show what is reported")


class _Rules:
    def __init__(self, audit: Audit) -> None:
        self.archive, self.after = audit.archive, audit.positions
        self.game = find_game(self.archive.setup.game)

    def check(self, entry: Entry) -> None:
        start = Position.of(self.game.fight(rulings=dict(self.archive.setup.rulings)))
        try:
            play = Proceedings(self.game, self.after[_follows(entry)] if entry.number else start)
            for join in (made for made in entry.inputs if isinstance(made, Join)):
                self._check_sheet(join, entry.board.rulings if entry.number else play.fight.rulings)
            play.advance(*entry.inputs)
        except _Fault:
            raise
        except (OutOfStep, Exception):  # The file is anyone's, so its inputs can break the rules in any way.
            raise _Fault("its inputs do not answer what the rules ask") from None
        self.after.append(play.position)
        told = [(line.kind, line.terms) for line in entry.log if not line.remark]
        if told != [(line.kind, line.terms) for line in play.lines]:
            raise _Fault("its log is not what the rules make of its dice and choices")
        board, fight = entry.board, play.fight
        if (board.round, board.outcome, board.scores) != (fight.round, fight.outcome, scores_of(self.game, fight)):
            raise _Fault("its score sheet is not what the rules give")

    def _check_sheet(self, join: Join, rulings: dict[str, str]) -> None:
        rulebook = Rulebook(rulings, self.archive.setup.catalogue)
        checked = check(self.game, rulebook, SheetText(join.sheet, join.title, join.origin))
        if checked.refusal or msgspec.json.decode(join.state) != msgspec.json.decode(checked.entering(self.game)):
            raise _Fault(f"{join.fighter}'s numbers do not follow from the sheet")


def _follows(entry: Entry) -> int:
    """The entry from whose end this one starts."""
    return (entry.voids or entry.number) - 1


def _bytes(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise _Fault("a link or anchor is not a hash") from None


def _dice(made: Thrown) -> Dice:
    try:
        (dice,) = Formula.read(made.dice).dice
    except (Refusal, ValueError):
        raise _Fault(f"“{made.dice[:20]}” is not dice") from None
    return dice
