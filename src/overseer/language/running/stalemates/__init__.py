"""Whether anyone can still win, worked out from the rules alone.

Whatever could happen is tried, in any order and as often as it likes, on numbers that are only known to lie in a range.
The ranges grow until nothing takes a number outside its own. Whoever has not fallen by then never can.
Every doubt goes to the attacker, so no stalemate that is found is false.
"""

from overseer.language.running.stalemates.search import Stalemates

__all__ = ["Stalemates"]
