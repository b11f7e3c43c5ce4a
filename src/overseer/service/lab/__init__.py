"""Odds, advice and balance. Importing this loads none of numba, numpy and matplotlib."""

from overseer.lab.staging import Assumptions
from overseer.lab.tactics import Tactics
from overseer.lab.workers import Progress
from overseer.service.lab.advice import advise
from overseer.service.lab.chances import fight_odds, odds

__all__ = ["Assumptions", "Progress", "Tactics", "advise", "fight_odds", "odds"]
