"""Odds, advice and balance. Importing this loads none of llvmlite, numpy and matplotlib."""

from overseer.lab.staging import Assumptions
from overseer.lab.tactics import Tactics
from overseer.lab.workers import Progress
from overseer.service.lab.advice import advise
from overseer.service.lab.budgets import Spending, rank_builds, stalemates
from overseer.service.lab.chances import fight_odds, odds
from overseer.service.lab.pairings import compare_rulings, matchups
from overseer.service.lab.report import compare, report
from overseer.service.lab.stats import worth
from overseer.service.lab.study import Method, Study

__all__ = [
    "Assumptions",
    "Method",
    "Progress",
    "Spending",
    "Study",
    "Tactics",
    "advise",
    "compare",
    "compare_rulings",
    "fight_odds",
    "matchups",
    "odds",
    "rank_builds",
    "report",
    "stalemates",
    "worth",
]
