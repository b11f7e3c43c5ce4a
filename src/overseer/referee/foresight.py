"""Which questions may come before anyone next chooses an action: the test of whether a phrase can be held."""

from collections.abc import Sequence

from overseer.dice import Dice
from overseer.engine import Action, Fighter, Roll, Sum
from overseer.engine.actions import ACTION
from overseer.referee.proceedings import Proceedings
from overseer.referee.replay import Question, Waiting


class _Rehearsal(Proceedings):
    """Plays on with imagined dice, which all go one fighter's way or all go against them."""

    def __init__(self, play: Proceedings, fighter: str, *, lucky: bool) -> None:
        super().__init__(play.game, play.position)
        self.fighter, self.lucky = fighter, lucky
        self.asked: list[Question] = []

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        self.asked.append(Question(fighter.name, roll=roll))
        high = (fighter.name == self.fighter) == self.lucky
        return roll.showing(fighter.name, [dice.highest if high else dice.lowest])

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        self.asked.append(Question(fighter.name, options))
        if self.asked[-1].kind == ACTION:
            raise Waiting(None)
        return options[-1 if self.lucky else 0]


def questions_ahead(play: Proceedings, fighter: str) -> list[Question]:
    rehearsals = [_Rehearsal(play, fighter, lucky=lucky) for lucky in (True, False)]
    for rehearsal in rehearsals:
        rehearsal.advance()
    return [question for rehearsal in rehearsals for question in rehearsal.asked if question.fighter == fighter]
