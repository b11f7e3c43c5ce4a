"""Every way in which a table can break into a game's turn.

Each must pass up through the game's own code, so none is an `Exception`, which an `except` there could swallow.
"""

from typing import Any

from overseer.engine.question import Question


class Withdrawn(BaseException):
    """A party to a question is out of the fight, or a move has turned a roll's foe into a friend or the reverse.

    This ends the turn, unless the rules catch it and go on.
    """


class Waiting(BaseException):
    """Nobody has answered yet, or not everyone."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions


class WouldShow(BaseException):
    """A dry run has come to what it must not see: the sealed choices, or else a die."""


class WouldDraw(WouldShow):
    """A dry run has come to its first die."""

    def __init__(self, fighter: str, purpose: str) -> None:
        self.fighter, self.purpose = fighter, purpose


class WouldThink(WouldShow):
    """A dry run has come to a choice that the lab would make, or that an order leaves to chance."""

    def __init__(self, fighter: str) -> None:
        self.fighter = fighter


class Unthought(BaseException):
    """A choice needs a search, which is not to be made while the database is locked."""

    def __init__(self, situation: Any) -> None:
        self.situation = situation


class TurnAbandoned(BaseException):
    """The game master has skipped the turn in play."""


class OutOfStep(BaseException):
    """A recorded answer does not fit the question that the rules now ask."""


class TooDeep(BaseException):
    """One branch of a walk goes on too long, or asks too much of its dice, to be followed."""
