"""One way in which a step can go. The step is played again and again, until it has gone every way.

A throw stays a range of its outcomes for as long as it can. A comparison splits the range in two, and any other use
settles it.
"""

from overseer.lab.exact.outcomes import Outcomes
from overseer.lab.loops import Ints, Record, ints

MAX_DEPTH = 1_000
"""Throws on one branch, and likewise forks."""

READ, OVERWRITTEN, UPDATED = 1, 2, 4
"""A cell's marks. It is read only if that is before it is overwritten. An update takes it from itself alone."""

NO_THROW = 0


class Branch(Record):
    """A throw's outcomes run from its `low` to before its `high`. Each fork has so many `ways`, and one is `taken`.

    forks: how many are known from earlier plays, of which this one has `passed` some.
    is_lost: whether it has thrown dice that are not tabled, and `is_too_deep` whether it has passed the limit.
    """

    outcomes: Outcomes
    marks: Ints
    low: Ints
    high: Ints
    ways: Ints
    taken: Ints
    throws: int = 0
    forks: int = 0
    passed: int = 0
    rounds: int = 0
    posts: int = 0
    is_over: int = 0
    is_lost: int = 0
    is_too_deep: int = 0

    @staticmethod
    def of(cells: int) -> "Branch":
        low, high, ways, taken = ints(4 * (MAX_DEPTH + 1)).reshape(4, -1)
        high[NO_THROW] = 1
        return Branch(outcomes=Outcomes.of_no_dice(), marks=ints(cells), low=low, high=high, ways=ways, taken=taken)

    def begin(self) -> None:
        self.throws = self.passed = self.rounds = self.posts = self.is_lost = self.is_too_deep = 0

    def chance(self) -> float:
        chance = 1.0
        for throw in range(1, self.throws + 1):
            chance *= self.outcomes.up_to[self.high[throw] - 1] - self.outcomes.below[self.low[throw]]
        return chance

    def advance(self) -> bool:
        """To the next way, if there is one."""
        while self.forks and self.taken[self.forks - 1] + 1 == self.ways[self.forks - 1]:
            self.forks -= 1
        if self.forks:
            self.taken[self.forks - 1] += 1
        return self.forks > 0

    # The compiled step calls the rest.

    def mark(self, cell: int, mark: int) -> None:
        if not self.marks[cell] & OVERWRITTEN:
            self.marks[cell] |= mark

    def count(self, rounds: int, posts: int) -> None:
        self.rounds += rounds
        self.posts += posts

    def end(self, is_over: int) -> None:
        self.is_over = is_over

    def throw(self, dice: Ints) -> int:
        self.is_too_deep |= self.throws == MAX_DEPTH
        if self.is_lost or self.is_too_deep:
            return NO_THROW
        kind = self.outcomes.kind_of(dice)
        if kind == self.outcomes.count:
            self.is_lost = 1
            return NO_THROW
        self.throws += 1
        self.low[self.throws], self.high[self.throws] = self.outcomes.first[kind], self.outcomes.first[kind + 1]
        return self.throws

    def reaches(self, throw: int, least: int) -> int:
        split = self.low[throw]
        while split < self.high[throw] and self.outcomes.totals[split] < least:
            split += 1
        does = split == self.low[throw] or (split < self.high[throw] and self._fork(2) == 1)
        if does:
            self.low[throw] = split
        else:
            self.high[throw] = split
        return int(does)

    def settle(self, throw: int) -> int:
        self.low[throw] += self._fork(self.high[throw] - self.low[throw])
        self.high[throw] = self.low[throw] + 1
        return int(self.outcomes.totals[self.low[throw]])

    def face(self, throw: int, place: int) -> int:
        """Of a throw that is settled."""
        return int(self.outcomes.faces[self.outcomes.first_face[self.low[throw]] + place])

    def _fork(self, ways: int) -> int:
        self.is_too_deep |= self.passed == MAX_DEPTH
        if ways == 1 or self.is_too_deep:
            return 0
        if self.passed == self.forks:
            self.ways[self.forks], self.taken[self.forks] = ways, 0
            self.forks += 1
        self.passed += 1
        return int(self.taken[self.passed - 1])
