"""How each kind of dice that a duel throws can fall, in tables that machine code reads."""

from collections.abc import Mapping
from itertools import accumulate

from overseer.dice import Dice
from overseer.dice.odds import count_hands, distribution, hands
from overseer.lab.loops import Floats, Ints, Record, floats, ints
from overseer.lab.native import Uncompiled
from overseer.lab.native.running.handful import Handful
from overseer.refusal import Refusal

MAX_KINDS = 1_000
MAX_OUTCOMES = 200_000
MAX_FACES = 2_000_000
PARTS = len(Handful._fields) + 1
"""The words that describe a kind of dice: a handful's parts, and its throws if it is for a roll-off."""

Ways = Mapping[tuple[int, ...], int]
"""The ways to each outcome, which is a total and then any faces that are told apart."""

_TOO_MANY = "the dice can fall in too many ways to be tabled"


class Outcomes(Record):
    """A kind is a row of `kinds`, and its outcomes run from its `first` to the next kind's, lowest total first.
    Outcome 0 is that of no dice.

    below, up_to: the chance of the kind's earlier outcomes, without this one and with it.
    """

    kinds: Ints
    first: Ints
    totals: Ints
    below: Floats
    up_to: Floats
    first_face: Ints
    faces: Ints
    count: int = 0

    @staticmethod
    def of_no_dice() -> "Outcomes":
        outcomes = Outcomes(
            kinds=ints(PARTS * (MAX_KINDS + 1)),
            first=ints(MAX_KINDS + 1),
            totals=ints(MAX_OUTCOMES),
            below=floats(MAX_OUTCOMES),
            up_to=floats(MAX_OUTCOMES),
            first_face=ints(MAX_OUTCOMES + 1),
            faces=ints(MAX_FACES),
        )
        outcomes.first[0] = 1
        return outcomes

    def kind_of(self, parts: Ints) -> int:
        """If it is not tabled this is `count`, and it is left as the one that is `wanted`."""
        for kind in range(self.count):
            alike = 0
            while alike < PARTS and self.kinds[PARTS * kind + alike] == parts[alike]:
                alike += 1
            if alike == PARTS:
                return kind
        for part in range(PARTS):
            self.kinds[PARTS * self.count + part] = parts[part]
        return self.count

    @property
    def wanted(self) -> list[int]:
        return list(map(int, self.kinds[PARTS * self.count :][:PARTS]))

    def table_wanted(self, ways: Ways) -> None:
        first, outcomes = self.first[self.count], sorted(ways)
        rows, first_face = slice(first, first + len(ways)), self.first_face[first]
        faces = [face for _, *shown in outcomes for face in shown]
        if self.count == MAX_KINDS or rows.stop > MAX_OUTCOMES or first_face + len(faces) > MAX_FACES:
            raise Uncompiled(_TOO_MANY)
        so_far = [0, *accumulate(ways[outcome] for outcome in outcomes)]
        chances = [each / so_far[-1] for each in so_far]
        self.totals[rows] = [total for total, *_ in outcomes]
        self.below[rows], self.up_to[rows] = chances[:-1], chances[1:]
        self.first_face[1:][rows] = [first_face + each for each in accumulate(len(it) - 1 for it in outcomes)]
        self.faces[first_face:][: len(faces)] = faces
        self.count += 1
        self.first[self.count] = rows.stop


def by_total(dice: Dice) -> Ways:
    try:
        return {(total,): ways for total, ways in distribution([(1, dice)]).items()}
    except Refusal:
        raise Uncompiled(_TOO_MANY) from None


def by_faces(dice: Dice) -> Ways:
    if count_hands(dice) > MAX_OUTCOMES:
        raise Uncompiled(_TOO_MANY)
    return {(total, *kept): ways for total, making_it in hands(dice).items() for kept, ways in making_it.items()}


def by_winner(dice: Dice, throws: int) -> Ways:
    """Of a roll-off between two, with a total of 1 if the first wins. They do if every one of the throws is a tie."""
    ways = by_total(dice).values()
    every_way, only_ties = sum(ways) ** (2 * throws), sum(each**2 for each in ways) ** throws
    return {(0,): every_way - only_ties, (1,): every_way + only_ties}
