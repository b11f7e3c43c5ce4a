"""How large a duel machine code will map, and why a search may stop short."""

from enum import IntEnum

MAX_STATES = 2_000_000
MAX_EDGES = 20_000_000
MAX_BRANCHES = 5_000_000
MAX_RESULTS = 100_000
"""Of one walk."""
MAX_CHANGES = 10_000_000
MAX_PLACES = 5_000
MAX_ENDINGS = 1_000


class Verdict(IntEnum):
    GO_ON = 0
    TOO_MANY_STATES = 1
    TOO_MANY_BRANCHES = 2
    NEW_DICE = 3
    GIVEN_UP = 4


GO_ON, TOO_MANY_STATES, TOO_MANY_BRANCHES, NEW_DICE, GIVEN_UP = Verdict
