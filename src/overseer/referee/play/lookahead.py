"""Which questions a fighter may soon be asked, found by playing on with imagined dice."""

from collections.abc import Container, Sequence
from contextlib import suppress

from overseer.dice import Dice
from overseer.engine import Action, Event, Fighter, Roll, Sum
from overseer.engine.actions import ACTION, on_show
from overseer.engine.interruptions import Waiting
from overseer.engine.orders import Order, decide, follow
from overseer.engine.question import Asked, Question
from overseer.engine.table import Asks
from overseer.referee.play.turn_loop import MAX_STEPS, TurnLoop, questions_of
from overseer.referee.record.board import GM
from overseer.referee.record.inputs import Set
from overseer.refusal import Refusal

_MOST_QUESTIONS = 500


class _Rehearsal(TurnLoop):
    """Its dice all go one fighter's way, or all go against them. It ends as soon as one of `actors` has to act.

    `actions` has the round of each action that the fighter takes.
    """

    most_steps = MAX_STEPS // 4  # A post has several rehearsals.

    def __init__(self, play: TurnLoop, fighter: str, actors: Container[str], *, lucky: bool) -> None:
        super().__init__(play.game, play.position)
        self.fighter, self.actors, self.lucky = fighter, actors, lucky
        self.asked: list[Question] = []
        self.actions: list[int] = []
        self._last_round_rehearsed = play.fight.round + 1

    def say(self, event: Event) -> None:
        """Nobody reads it."""

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        self.asked.append(Question(fighter.name, roll=roll))
        if len(self.asked) > _MOST_QUESTIONS:
            raise Waiting
        high = (fighter.name == self.fighter) == self.lucky
        return roll.showing(fighter.name, [dice.values[-1 if high else 0]] * dice.count)

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        (question,) = self._put([Question(fighter.name, options)])
        return self._answer(question)

    def choose_sealed(self, asks: Asks) -> dict[str, Action]:
        return {question.fighter: self._answer(question) for question in self._put(questions_of(asks, Asked.SEALED))}

    def choose_first(self, asks: Asks) -> tuple[Fighter, Action]:
        first, *_ = self._put(questions_of(asks, Asked.FIRST))
        return self.fight[first.fighter], self._answer(first)

    def ask_game_master(self, question: str, answers: Sequence[str]) -> str:
        self._put([Question(GM, text=question, answers=answers)])
        return answers[-1 if self.lucky else 0]

    def _put(self, questions: list[Question]) -> list[Question]:
        self.asked += questions
        acts = any(question.kind == ACTION and question.fighter in self.actors for question in questions)
        if acts or self.fight.round > self._last_round_rehearsed or len(self.asked) > _MOST_QUESTIONS:
            raise Waiting
        return questions

    def _answer(self, question: Question) -> Action:
        action = on_show(question.options)[-1 if self.lucky else 0]
        if question.fighter == self.fighter and action.spends_the_turn:
            self.actions.append(self.fight.round)
        return action


class _Reacting(_Rehearsal):
    """Foes attack with poor dice, and the fighter only reacts: by these orders, or else as little as they can.

    `turns` has, for each action that the fighter is asked for, the last order followed and why each of `watched` is
    not open, or None where it is.
    """

    def __init__(self, play: TurnLoop, fighter: str, reactions: Sequence[Order], watched: Sequence[Order]) -> None:
        super().__init__(play, fighter, (), lucky=True)
        self.reactions, self.watched = reactions, watched
        self.turns: list[tuple[Order | None, list[str | None]]] = []
        self._followed: Order | None = None
        self._last_round_rehearsed += 1
        with suppress(Refusal):
            self.advance()

    def _answer(self, question: Question) -> Action:
        options, fighter = on_show(question.options), self.fight[question.fighter]
        if fighter.name != self.fighter:
            return decide(self.game.tactic["plain"], self.fight, fighter, options)
        if question.kind == ACTION:
            self.turns.append((self._followed, [self._obstacle(order, question) for order in self.watched]))
        elif followed := follow(self.reactions, self.fight, fighter, options, None):
            self._followed, action = followed
            return action
        return options[-1]

    def _obstacle(self, order: Order, question: Question) -> str | None:
        if order.phrase.fitting(question.options):
            return None
        move = self.game.verb[order.phrase.verb](thing=order.phrase.thing)
        return self.game.objection(self.fight, self.fight[self.fighter], move) or ""


def bars_ahead(
    play: TurnLoop, fighter: str, actions: Sequence[Order], reactions: Sequence[Order]
) -> dict[Order, tuple[Order, str]]:
    """The orders for actions that would be open but for one of the reactions, each with that one and the reason."""
    reacting, idle = (_Reacting(play, fighter, followed, actions).turns for followed in (reactions, ()))
    return {
        order: (reaction, reason)
        for (reaction, reasons), (_, otherwise) in zip(reacting, idle, strict=False)
        for order, reason, other in zip(actions, reasons, otherwise, strict=True)
        if reaction and reason is not None and other is None
    }


def questions_ahead(play: TurnLoop, fighter: str) -> list[Question]:
    """Those that may come before anyone next chooses an action: the test of whether a phrase can be held."""
    return _rehearsed(play, fighter, [each.name for each in play.fight.fighters])


def options_ahead(play: TurnLoop, fighter: str, *edits: Set) -> list[Action]:
    """All that may be offered up to the fighter's own next action, soonest first, once these edits are made."""
    questions = _rehearsed(play, fighter, [fighter], edits)
    questions.sort(key=lambda question: question.kind == ACTION)
    return list(dict.fromkeys(option for question in questions for option in question.options))


def sealed_ahead(play: TurnLoop, fighter: str) -> list[Question]:
    """The sealed questions that may come in this round or the next."""
    return [question for question in _rehearsed(play, fighter, ()) if question.sealed]


def actions_ahead(play: TurnLoop, fighter: str) -> int:
    """How many actions the fighter may take in this round before anyone else takes one."""
    others = [each.name for each in play.fight.fighters if each.name != fighter]
    return max(rehearsal.actions.count(play.fight.round) for rehearsal in _rehearsals(play, fighter, others))


def _rehearsed(play: TurnLoop, fighter: str, actors: Container[str], edits: Sequence[Set] = ()) -> list[Question]:
    rehearsals = _rehearsals(play, fighter, actors, edits)
    return [question for rehearsal in rehearsals for question in rehearsal.asked if question.fighter == fighter]


def _rehearsals(play: TurnLoop, fighter: str, actors: Container[str], edits: Sequence[Set] = ()) -> list[_Rehearsal]:
    rehearsals = [_Rehearsal(play, fighter, actors, lucky=lucky) for lucky in (True, False)]
    for rehearsal in rehearsals:
        with suppress(Refusal):  # Rules that pass a limit only in imagination must not refuse the post.
            rehearsal.advance(*edits)
    return rehearsals
