"""Pausing in mid-turn for days. The open turn is played again from its start, with the answers so far."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from overseer.dice import Dice
from overseer.engine import Action, Event, Fight, Fighter, Roll, Sum, Table, Verb, Withdrawn
from overseer.engine.actions import is_a_choice
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import OutOfStep, TurnAbandoned, Waiting
from overseer.engine.table import Asks, Deed
from overseer.referee.record.inputs import Answered, Chosen, Edit, Input, Thrown


class Unsealed(Event):
    __kind__ = "Unsealed"
    wording = "{fighter} chose “{choice}”."
    fighter: str
    choice: str


class Decided(Event):
    __kind__ = "Decided"
    wording = "{question} The game master answers “{answer}”."
    question: str
    answer: str


class _Edited(Exception):
    """The fight was edited while a question was open, so the question must be built again."""


class Replay(Table):
    """Plays one turn from a script of inputs. Once the script runs out, `then` is the table.

    listed: the options of each scripted question, by its place. Scripts that part only at the end may share it.
    """

    def __init__(self, game: AnyGame, fight: Fight[Any], script: deque[Input], told: int, then: Table) -> None:
        self.game, self.fight, self.script, self.then = game, fight, script, then
        self.taken: list[Input] = []
        self.events: list[Event] = []
        self.told = self.steps = 0
        self.acted: set[str] = set()
        self.chosen: list[tuple[str, Action]] = []
        self.listed: dict[int, Sequence[Action]] = {}
        self._told_before, self._listings = told, 0

    def play(self) -> None:
        # Stakes play a turn hundreds of times, and `suppress` costs far more than `try` does here and below.
        try:
            self.game.turn(self, self.fight)
        except (Withdrawn, TurnAbandoned):
            return

    def _only_counts(self) -> bool:
        """What has been told already must be told again line for line, or the news would start in the wrong place."""
        return self.told >= self._told_before and not self.script and self.then._only_counts()

    def _looked_at(self, fighters: Collection[str]) -> None:
        self.then._looked_at(fighters)

    def _tried_to(self, deed: Deed, fighter: str) -> None:
        if not self.script:
            self.then._tried_to(deed, fighter)

    def _set_off(self, fighter: str, entry: str) -> None:
        if not self.script:
            self.then._set_off(fighter, entry)

    def say(self, event: Event) -> None:
        self.events.append(event)
        if self._is_news():
            self.then.say(event)

    def waive(self, fighter: Fighter, *verbs: Verb) -> None:
        if self._is_news():
            self.then.waive(fighter, *verbs)

    def roll(self, fighter: Fighter, roll: Roll | Callable[[], Roll], against: Fighter | None = None) -> Sum:
        """A roll meant for a foe is called off if a move makes them a friend, and the other way about."""
        target = against or fighter
        for_a_friend = target.side == fighter.side
        while (target.side == fighter.side) == for_a_friend:
            try:
                return super().roll(fighter, roll, against)
            except _Edited:
                continue
        raise Withdrawn

    def choose(self, fighter: Fighter, options: Callable[[], Sequence[Action]]) -> Action:
        while True:
            try:
                return self._noted(fighter.name, super().choose(fighter, partial(self._list, options)))
            except _Edited:
                continue

    def _list(self, options: Callable[[], Sequence[Action]]) -> Sequence[Action]:
        if not self.script:
            return options()
        self._listings += 1
        if self._listings not in self.listed:
            self.listed[self._listings] = options()
        return self.listed[self._listings]

    def choose_sealed(self, asks: Asks) -> dict[str, Action]:
        while True:
            with suppress(_Edited):
                return {name: self._noted(name, action) for name, action in self._sealed(asks).items()}

    def choose_first(self, asks: Asks) -> tuple[Fighter, Action]:
        while True:
            with suppress(_Edited):
                fighter, action = self._first([(fighter, options) for fighter, options in asks if fighter.standing])
                return fighter, self._noted(fighter.name, action)

    def ask_game_master(self, question: str, answers: Sequence[str]) -> str:
        while True:
            with suppress(_Edited):
                made = self._next_answer() or Answered(self.then.ask_game_master(question, answers))
                if not isinstance(made, Answered) or made.answer not in answers:
                    raise OutOfStep
                self.say(Decided(question, made.answer))
                return made.answer

    def count_steps(self, steps: int) -> None:
        self.steps += steps

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        match self._next_answer():
            case None:
                return self.then.throw(fighter, roll, dice)
            case Thrown() as thrown if (thrown.fighter, thrown.dice) == (fighter.name, str(dice)):
                if dice.can_show(thrown.faces):
                    return roll.showing(fighter.name, thrown.faces, reported=not thrown.link)
        raise OutOfStep

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        answer = self._next_answer()
        return _chosen(answer, {fighter.name: options}) if answer else self.then.ask(fighter, options)

    def edit(self) -> bool:
        """Apply the script's next input, if it is an edit."""
        edit = self.script[0] if self.script else None
        if isinstance(edit, Edit):
            self.taken.append(self.script.popleft())
            edit.apply(self, self.game, self.fight)
        return isinstance(edit, Edit)

    def _sealed(self, asks: Asks) -> dict[str, Action]:
        """A fight's own script has all of the choices or none. The lab's may have only some."""
        offered = {fighter.name: options() for fighter, options in asks if fighter.standing}
        asked = {name: options for name, options in offered.items() if is_a_choice(options)}
        chosen = {name: options[-1] for name, options in offered.items() if name not in asked}
        for name, action in chosen.items():
            self.waive(self.fight[name], action.verb)
        while unanswered := {name: options for name, options in asked.items() if name not in chosen}:
            if answer := self._next_answer():
                chosen[answer.fighter] = _chosen(answer, unanswered)
            else:
                chosen |= self.then.choose_sealed([ask for ask in asks if ask[0].name in unanswered])
        for name in asked:
            self.say(Unsealed(name, str(chosen[name])))
        return {name: chosen[name] for name in offered}

    def _first(self, asks: Asks) -> tuple[Fighter, Action]:
        """One who has no choice to make is ready before anyone else."""
        if not asks:
            raise Withdrawn
        offered = {fighter.name: options() for fighter, options in asks}
        for fighter, options in asks:
            if not is_a_choice(offered[fighter.name]):
                return fighter, super().choose(fighter, options)
        if answer := self._next_answer():
            action = _chosen(answer, offered)
            return self.fight[answer.fighter], action
        return self.then.choose_first(asks)

    def _noted(self, name: str, action: Action) -> Action:
        self.chosen.append((name, action))
        if action.spends_the_turn:
            self.acted.add(name)
        return action

    def _next_answer(self) -> Input | None:
        if not self.script:
            return None
        if self.edit():
            # A fight that an edit ends stays paused here, so that another edit can reopen it unchanged.
            while self.fight.outcome:
                if not self.edit():
                    raise Waiting
            raise _Edited
        self.taken.append(self.script.popleft())
        return self.taken[-1]

    def _is_news(self) -> bool:
        self.told += 1
        return self.told > self._told_before


def _chosen(answer: Input, offered: Mapping[str, Sequence[Action]]) -> Action:
    if isinstance(answer, Chosen) and (action := answer.among(offered.get(answer.fighter, ()))):
        return action
    raise OutOfStep
