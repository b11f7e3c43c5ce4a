"""Overseer from a script: play a fight, or ask for odds. These names are public, and their modules are not."""

from overseer.api.chances import Fate, Odds, odds
from overseer.api.fights import Fight, new_fight, open_fight
from overseer.api.standings import Outcome, Question, Score, Standings
from overseer.refusal import Refusal

__all__ = [
    "Fate",
    "Fight",
    "Odds",
    "Outcome",
    "Question",
    "Refusal",
    "Score",
    "Standings",
    "new_fight",
    "odds",
    "open_fight",
]
