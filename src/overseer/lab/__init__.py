"""Odds, advice and balance, worked out from the rules that the referee plays."""

ROUNDS = 200
"""The usual cap on a simulated fight."""

FIELD = 100
"""How many random builds each is usually ranked against."""

COMPILING, SEARCHING = "Compiling the rules", "Searching for good play"
"""As progress is reported."""
APART = 32
"""Words that are left unused on each side of what a thread writes over and over. If another thread's lay next to it,
their processors would pass one cache line to and fro."""
