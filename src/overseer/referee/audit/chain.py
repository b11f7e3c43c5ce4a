"""Each die against its link, and each link against the anchor."""

from dataclasses import dataclass, field

from overseer.dice import Dice, chain
from overseer.referee.audit.fault import Fault
from overseer.referee.record.deal import Cut, faces_of
from overseer.referee.record.entries import DiceSource, LogEntry
from overseer.referee.record.inputs import Thrown, Withheld, rolls_and_stand_ins
from overseer.refusal import Refusal
from overseer.text.phrasing import listed


@dataclass
class Chain:
    """The chain so far. `next_link` has, for each entry, the number of the link that comes after it."""

    source: DiceSource
    anchors: list[bytes] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    links: list[bytes] = field(default_factory=list)
    next_link: list[int] = field(default_factory=list)
    dice_checked: int = 0
    dice_withheld: int = 0

    def check(self, entry: LogEntry, before: LogEntry | None) -> None:
        seen = len(self.links)
        self.anchors += map(_bytes, entry.anchors)
        self.cuts += entry.cuts
        expected = self.next_link[before.number] if before else 1
        if entry.fresh_dice:
            expected = seen + 1
        for made in rolls_and_stand_ins(entry.inputs):
            if made.link:
                self._check_roll(made, expected)
                expected += 1
            elif isinstance(made, Thrown):
                self._check_reported(made)
        if any(not seen < cut.first <= len(self.links) + 1 for cut in entry.cuts):
            raise Fault("a cut does not start at the first unseen link")
        if len({cut.player for cut in self.cuts}) < len(self.cuts):
            raise Fault("a player cuts the dice twice")
        if len(self.anchors) != chain.chain_of(len(self.links) + 1) + 1:
            raise Fault("an anchor is missing, or is published out of turn")
        self.next_link.append(expected)

    def _check_roll(self, made: Thrown | Withheld, expected: int) -> None:
        link = _bytes(made.link)
        if made.number != expected:
            raise Fault(f"it uses link {made.number} where link {expected} was next")
        if chain.chain_of(expected) >= len(self.anchors):
            raise Fault("it rolls from a chain that has no anchor")
        anchor = self.anchors[chain.chain_of(expected)]
        if chain.sha256(link) != (self.links[expected - 2] if (expected - 1) % chain.LENGTH else anchor):
            raise Fault(f"link {expected} is not on the chain that leads to the anchor")
        self.links[expected - 1 : expected] = [link]
        if isinstance(made, Withheld):
            self.dice_withheld += 1
            return
        faces = faces_of(link, expected, anchor, self.cuts, dice_of(made))
        if faces != made.faces:
            shown, ours = (listed(map(str, each)) for each in (made.faces, faces))
            raise Fault(f"roll {expected}, {made.fighter}'s {made.dice}, shows {shown}, but its link gives {ours}")
        self.dice_checked += 1

    def _check_reported(self, made: Thrown) -> None:
        dice = dice_of(made)
        if self.source is DiceSource.OWN:
            raise Fault(f"{made.fighter}'s {made.dice} has no link, in a fight where Overseer rolls")
        if not dice.can_show(made.faces):
            raise Fault(f"{made.fighter}'s {made.dice} cannot show what is reported")


def _bytes(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise Fault("a link or anchor is not a hash") from None


def dice_of(made: Thrown) -> Dice:
    try:
        return Dice.read(made.dice)
    except Refusal:
        raise Fault(f"“{made.dice[:20]}” is not dice") from None
