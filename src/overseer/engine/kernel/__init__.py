"""The private protocol by which a built-in game gives the lab a compiled turn.

`layout` has the fight as one record, `packing` how it is filled in, `moves` what a compiled turn may call, and
`compiling` the decorators. This module alone is free of numpy and numba.
"""

# The lab's dice are a 64-bit linear congruential generator, read from its top half. Each fight starts from
# a SplitMix64 hash of its number, so its dice do not depend on who plays it, or on the fights before.
MULTIPLIER = 0xD1342543DE82EF95
SPLITMIX = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)


class Uncovered(Exception):
    """The fight has something that the kernel leaves to the rules. The message names it."""
