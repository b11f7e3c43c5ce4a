"""Playing a fight on, turn after turn, until it is over or a question goes unanswered."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from overseer.dice import Dice
from overseer.engine import Action, Event, Fight, Fighter, Roll, Sum, Table
from overseer.engine.fight import Phase
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import OutOfStep, Waiting
from overseer.engine.question import Asked, Question
from overseer.engine.table import Asks
from overseer.referee.play.replay import Replay
from overseer.referee.record.board import GM
from overseer.referee.record.inputs import Edit, Input, Join
from overseer.referee.record.log import Line, line_of
from overseer.referee.record.position import Position

MAX_ROUNDS = 50
MAX_TURNS = 5_000  # Stops a crowd of fighters with many turns each, or a game that never opens a round.
MAX_STEPS = 1_000_000  # Of the work that rules count for themselves.


class Halted(Event):
    __kind__ = "Halted"
    wording = "That is {limit} in one post, so the fight waits for the game master."
    limit: str


class TurnLoop(Table):
    """One entry's worth of play. By itself it answers nothing; a subclass answers what it can.

    `inputs` and `lines` are what the entry adds to the log. `questions` are those that are left open.
    """

    most_steps = MAX_STEPS

    def __init__(self, game: AnyGame, position: Position) -> None:
        self.game = game
        self.position = position
        self.fight: Fight[Any] = game.load(position.state)
        self.questions: Sequence[Question] = ()
        self.acted: set[str] = set()
        self.chosen: list[tuple[str, Action]] = []
        self.turn_so_far: list[Event] = []
        self.inputs: list[Input] = []
        self.lines: list[Line] = []
        self._turns = self._steps = self._answered = 0
        self._replayed: list[Input] = []
        is_under_way = self.fight.round and self.fight.to_act  # Then it counts as the first of the post's rounds.
        rounds_played = self.fight.round - 1 if is_under_way else self.fight.round
        self._last_round = rounds_played + MAX_ROUNDS

    @property
    def question(self) -> Question | None:
        """The first that is waited for."""
        return next((question for question in self.questions if not question.chosen), None)

    @property
    def position_so_far(self) -> Position:
        """While a turn is being played."""
        return Position(self.position.state, (*self._replayed, *self.inputs[self._answered :]))

    def question_for(self, name: str) -> Question | None:
        return next((question for question in self.questions if question.fighter == name), None)

    def say(self, event: Event) -> None:
        self.lines.append(line_of(event))

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        raise Waiting(Question(fighter.name, roll=roll))

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        raise Waiting(Question(fighter.name, options))

    def choose_sealed(self, asks: Asks) -> dict[str, Action]:
        raise Waiting(*questions_of(asks, Asked.SEALED))

    def choose_first(self, asks: Asks) -> tuple[Fighter, Action]:
        raise Waiting(*questions_of(asks, Asked.FIRST))

    def ask_game_master(self, question: str, answers: Sequence[str]) -> str:
        raise Waiting(Question(GM, text=question, answers=answers))

    def turn_ended(self, acted: set[str]) -> None:
        """Called after each turn with those who took their action in it."""

    def advance(self, *inputs: Input) -> None:
        """Play on with these further inputs. An edit that is refused leaves the position as it was."""
        script = deque([*self.position.inputs, *inputs])
        self.inputs += inputs
        self.fight = self.game.load(self.position.state)
        while True:
            replay = Replay(self.game, self.fight, script, self.position.told, self)
            if not self.position.inputs and self._stopped():
                edited = replay.edit()
                self.position = Position.of(self.fight)
                if edited:
                    continue
                return self._pause((), replay)
            self._replayed, self._answered = replay.taken, len(self.inputs)
            try:
                replay.play()
            except Waiting as waiting:
                self.position = replace(self.position_so_far, told=replay.told)
                return self._pause(waiting.questions, replay)
            if len(replay.taken) < len(self.position.inputs):
                raise OutOfStep
            self.position = Position.of(self.fight)
            self._turns += 1
            self._steps += replay.steps
            self.turn_ended(replay.acted)

    def rewind(self) -> None:
        """Go back to the start of the open turn, with the game master's edits kept and the answers dropped."""
        for edit in self.position.inputs:
            seated = ("", *(fighter.name for fighter in self.fight.fighters))  # Not those whom the turn summoned.
            if isinstance(edit, Join) or (isinstance(edit, Edit) and edit.fighter in seated):
                edit.apply(self, self.game, self.fight)
        self.position = Position.of(self.fight)

    def _stopped(self) -> bool:
        fight = self.fight
        if fight.outcome or fight.phase is not Phase.PLAYING:
            return True
        if limit := self._limit_reached():
            fight.phase = Phase.HALTED
            self.say(Halted(limit))
        return bool(limit)

    def _limit_reached(self) -> str:
        if self.fight.round >= self._last_round and not self.fight.to_act:
            return f"{MAX_ROUNDS} rounds"
        if self._turns >= MAX_TURNS:
            return f"{MAX_TURNS:,} turns"
        return f"{self.most_steps:,} steps of the rules" if self._steps >= self.most_steps else ""

    def _pause(self, questions: Sequence[Question], replay: Replay) -> None:
        if replay.script:
            raise OutOfStep
        self.questions, self.acted, self.chosen = questions, replay.acted, replay.chosen
        self.turn_so_far = replay.events if questions else []


def questions_of(asks: Asks, asked: Asked) -> list[Question]:
    return [Question(fighter.name, options(), asked=asked) for fighter, options in asks]
