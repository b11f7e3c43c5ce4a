"""The referee's own table: it answers from what players have said, their orders ahead, and the fight's dice."""

from collections.abc import Collection, Sequence
from functools import cache, partial
from itertools import filterfalse
from random import Random
from typing import NamedTuple

import msgspec

from overseer.dice import Dice
from overseer.engine import Action, Event, Fighter, Roll, Secret, Sum, Verb
from overseer.engine.actions import on_show
from overseer.engine.events import Skipped
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import Waiting, WouldDraw, WouldShow, WouldThink
from overseer.engine.orders import BEST, CERTAIN, Order, Phrase, Tactic, decide, follow
from overseer.engine.question import Asked, Question
from overseer.engine.summoning import summoner_of
from overseer.engine.table import Asks
from overseer.referee.play.leeway import excess, least, shown
from overseer.referee.play.pending_orders import PendingOrders, Said
from overseer.referee.play.thinking import Situation, Thinker, plainly
from overseer.referee.play.turn_loop import TurnLoop, questions_of
from overseer.referee.reading.items import spoken
from overseer.referee.record import remarks
from overseer.referee.record.board import for_what
from overseer.referee.record.entries import DiceSource, Seat, Setup, State
from overseer.referee.record.inputs import Chosen, Input, Thrown
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened

MOST_SEARCHES = 3
"""In one post. Any further side whose tactic is `best` plays plainly for the rest of it."""

_TOO_LATE = "The turn ended before it came up."


class _Answer(NamedTuple):
    """A choice, with the phrase or the order ahead that it would use up. A default has `missed` the deadline.

    One that `is_unforeseen` is like a die: no preview shows it, and a post that has come to it stands.
    """

    action: Action
    said: Phrase | None = None
    order: Order | None = None
    missed: bool = False
    is_unforeseen: bool = False


class LiveTable(TurnLoop):
    """`trusted` is whether a refusal may show hidden numbers. Those `overdue` are answered for by default.

    `drawn` is whether the post has drawn a die or opened sealed choices, and so must stand. With `not_now`, the
    orders ahead that it leaves do not answer a question that is open already.
    """

    def __init__(self, game: AnyGame, setup: Setup, state: State, thinker: Thinker = plainly) -> None:
        super().__init__(game, state.position)
        self.setup, self.state, self.thinker = setup, state, thinker
        self._thought: dict[str, list[Order]] = {}
        self._searches_made = 0
        self._pending: dict[str, PendingOrders] = {}
        self.stood: set[str] = set()
        self.drawn = False
        self.dry_run = False
        self.trusted = False
        self.not_now = False
        self.overdue: Collection[str] = ()

    def pending(self, name: str) -> PendingOrders:
        if name not in self.state.seats:
            self._seat_newcomers()
        return self._pending.setdefault(name, PendingOrders(self.game, self.state.seats[name]))

    def advance(self, *inputs: Input) -> None:
        try:
            super().advance(*inputs)
        finally:
            self._seat_newcomers()
        if self.question and not self.question.sealed:
            self._call_off_sealed()

    def rewind(self) -> None:
        super().rewind()
        self.state.keep_only([fighter.name for fighter in self.fight.fighters])
        self._pending.clear()

    def _seat_newcomers(self) -> None:
        """One whom the rules bring in is played as its summoner is, or else by the game master."""
        seats = self.state.seats
        for fighter in self.fight.fighters:
            if fighter.name not in seats:
                summoner = summoner_of(self.fight, fighter)
                like = seats.get(summoner.name) if summoner else None
                seat = Seat(like.player, like.npc, like.tactic) if like else Seat(fighter.name, npc=True)
                self.state.seat(fighter.name, seat, hidden=bool(summoner and summoner.name in self.state.hidden))

    def say(self, event: Event) -> None:
        super().say(event)
        if isinstance(event, Skipped):
            self.turn_skipped(event.fighter)

    def waive(self, fighter: Fighter, *verbs: Verb) -> None:
        pending = self.pending(fighter.name)
        pending.seat.waived = list(dict.fromkeys([*pending.seat.waived, *(verb.word for verb in verbs)]))
        self.accept_unasked(fighter.name, pending.this_turn(), [verb.word for verb in verbs])
        for said in pending.this_turn():
            if isinstance(said, Phrase):
                verb = self.game.verb[said.verb]
                if verb.answers == verbs[0].answers and verb not in verbs:  # Another answer to the same question.
                    self._turn_down(fighter.name, said, None)

    def accept_unasked(self, name: str, phrases: list[Said], verbs: Sequence[str]) -> None:
        """Pass over the first of these that answers a question which did not arise."""
        for said in phrases:
            if isinstance(said, Phrase) and said.verb in verbs and not said.manner:
                self.pending(name).discard(said)
                self.say(remarks.Unasked(name, said.verb))
                return

    def turn_ended(self, acted: set[str]) -> None:
        """An action that is still held is for the second half of a turn that has two."""
        self.state.last_roll, self.overdue = None, ()
        self._seat_newcomers()
        self._call_off_sealed()
        for name in sorted(acted):
            pending = self.pending(name)
            for said in filterfalse(pending.is_action, pending.held):
                self.drop(name, said, _TOO_LATE)

    def turn_skipped(self, name: str) -> None:
        self.turn_ended(set())
        self.pending(name).seat.stop_waiting()
        for said in self.pending(name).held:
            self.drop(name, said, _TOO_LATE)

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        name, own_dice = fighter.name, self.setup.dice is DiceSource.OWN
        thrown = self.draw(name, roll, dice) if own_dice else self._reported(name, roll, dice)
        if thrown is None and name in self.overdue:
            self.say(remarks.Defaulted(name, f"Overseer rolls{for_what(roll.purpose)}"))
            thrown = self.draw(name, roll, dice)
        if thrown is None:
            raise Waiting(Question(name, roll=roll))
        self.inputs.append(thrown)
        self.state.last_roll = dice.total(thrown.faces)
        return roll.showing(name, thrown.faces, reported=not thrown.link)

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        question = Question(fighter.name, options)
        if answer := self._answer(question):
            return self._play(fighter.name, answer)
        raise Waiting(question)

    def choose_first(self, asks: Asks) -> tuple[Fighter, Action]:
        questions = questions_of(asks, Asked.FIRST)
        for source in (self._said, self._ordered, partial(self._searched, among=questions), self._by_default):
            for question in questions:
                if answer := source(question):
                    return self.fight[question.fighter], self._play(question.fighter, answer)
        raise Waiting(*questions)

    def choose_sealed(self, asks: Asks) -> dict[str, Action]:
        """Each choice stays in its seat, and out of the fight's inputs, until all are in."""
        questions = questions_of(asks, Asked.SEALED)
        self._offer_sealed(questions)
        known = {each.fighter: self._said(each) or self._ordered(each) for each in questions}
        known |= {
            each.fighter: self._by_default(each)
            for each in questions
            if not (known[each.fighter] or self._searches(each))
        }
        ready = [each.fighter for each in questions if known[each.fighter] or self._searches(each)]
        if len(ready) < len(questions):
            for name, answer in known.items():
                if answer and answer.said:
                    self.pending(name).seal(answer.said)
            raise Waiting(*(question._replace(chosen=question.fighter in ready) for question in questions))
        if self.dry_run:
            raise WouldShow
        answers = {
            it.fighter: answer for it in questions if (answer := known[it.fighter] or self._searched(it, questions))
        }
        self.drawn = True
        for name in answers:
            self.state.seats[name].offered = []
            self.retell(name)
        actions = {name: self._play(name, answer) for name, answer in answers.items()}
        self.overdue = ()
        return actions

    def retell(self, name: str) -> None:
        """Tell the story that was kept back with a sealed choice."""
        seat = self.state.seats[name]
        for text in seat.story:
            self.say(remarks.Retold(name, text))
        seat.story = []

    def _offer_sealed(self, questions: Sequence[Question]) -> None:
        """A choice is set aside if its options have changed at all. To keep it if it still fitted would tell of it."""
        offered = {question.fighter: list(map(str, question.options)) for question in questions}
        self._seat_newcomers()
        for name, seat in self.state.seats.items():
            if seat.offered and seat.held and seat.offered != offered.get(name):
                seat.held, seat.story = [], []
                if name in offered:
                    self.say(remarks.ChooseAgain(name))
            seat.offered = offered.get(name, [])

    def _call_off_sealed(self) -> None:
        """Play has gone on without the sealed choices, if any were asked for."""
        self._offer_sealed(())

    def _answer(self, question: Question) -> _Answer | None:
        return self._said(question) or self._ordered(question) or self._searched(question) or self._by_default(question)

    def _play(self, name: str, answer: _Answer) -> Action:
        pending = self.pending(name)
        if answer.is_unforeseen and self.dry_run:
            raise WouldThink(name)
        self.drawn |= answer.is_unforeseen
        if answer.said:
            pending.play(answer.said)
        if answer.order and answer.order.once:
            pending.seat.orders.remove(answer.order)
        if answer.missed:
            self.say(remarks.Defaulted(name, str(answer.action)))
        self.inputs.append(Chosen.of(name, answer.action))
        if not answer.action.verb.free:
            pending.seat.waived = []
            pending.seat.stop_waiting()
        return answer.action

    def draw(self, name: str, roll: Roll, dice: Dice) -> Thrown:
        if self.dry_run:
            raise WouldDraw(name, roll.purpose)
        self.drawn = True
        return self.state.deal.throw(self.setup.secret, name, dice)

    def _reported(self, name: str, roll: Roll, dice: Dice) -> Thrown | None:
        pending, question = self.pending(name), Question(name, roll=roll)
        for said in pending.answers(question):
            assert isinstance(said, Reported)
            if fault := said.fault(roll, dice):
                self.reject(name, said, fault, question)
            else:
                pending.play(said)
                return Thrown(str(dice), said.readings(roll, dice)[0].faces, fighter=name)
        return None

    def _said(self, question: Question) -> _Answer | None:
        name = question.fighter
        for said in self.pending(name).answers(question):
            assert isinstance(said, Phrase)
            match said.among(question.options, self.fight):
                case []:
                    self._turn_down(name, said, question)
                case [action] if action.amount > 1 and not said.amount:
                    self.reject(name, said, f"Say how much, from 1 to {action.amount}, as in “{action}”.", None)
                case [action]:
                    return _Answer(action, said)
                case fitting:
                    self.reject(name, said, f"It could mean {_some(fitting)}. Say which.", None)
        return None

    def _turn_down(self, name: str, phrase: Phrase, question: Question | None) -> None:
        if not self.drop_if_moot(name, phrase):
            too_much = excess(phrase, question.options, partial(self.objection, name)) if question else ""
            self.reject(name, phrase, too_much or self.objection(name, phrase), question)

    def _ordered(self, question: Question) -> _Answer | None:
        seat = self.pending(question.fighter).seat
        if answer := self._followed(seat.orders, question):
            return answer
        if seat.tactic not in self.game.tactic:
            return None
        answer = self._followed(self.game.tactic[seat.tactic], question)
        return answer._replace(order=None) if answer else _Answer(question.options[-1])

    def _followed(self, orders: Tactic, question: Question) -> _Answer | None:
        name, random = question.fighter, cache(partial(self._random, question))
        situation = self.fight, self.fight[name], question.options, self.state.last_roll, self.unseen_by(name)
        followed = follow(orders, *situation, lambda chance: random().randrange(CERTAIN) < chance)
        return followed and _Answer(followed[1], order=followed[0], is_unforeseen=bool(random.cache_info().currsize))

    def _random(self, question: Question) -> Random:
        """Nobody can foresee it, and no die is used. It is the same whenever the fight comes to this question, unless
        that is sealed and there has been an undo."""
        position, undos = self.position_so_far, question.sealed and self.state.undos
        so_far = position.state, position.inputs, self.state.deal
        return Random(msgspec.json.encode([self.setup.secret, question.fighter, *so_far, int(undos)]))

    def _searches(self, question: Question) -> bool:
        tactic = self.pending(question.fighter).seat.tactic
        return tactic == BEST and tactic not in self.game.tactic

    def _searched(self, question: Question, among: Sequence[Question] = ()) -> _Answer | None:
        """One search serves a side for the rest of the post. `among` are all that are open, if this is not the only."""
        if not self._searches(question):
            return None
        if self.dry_run:
            raise WouldThink(question.fighter)
        name = question.fighter
        if name not in self._thought:
            self._searches_made += 1
            think = self.thinker if self._searches_made <= MOST_SEARCHES else plainly
            so_far = self.position_so_far, self.fight, self.state.last_roll, among or [question]
            thought = think(Situation(self.game, *so_far, name, self.unseen_by(name), self._random(question)))
            self._thought = {member: list(orders) for member, orders in thought.items()} | self._thought
        answer = self._followed(self._thought[name], question) or _Answer(question.options[-1])
        if answer.order and answer.order.once:
            self._thought[name].remove(answer.order)
        return _Answer(answer.action, is_unforeseen=True)

    def unseen_by(self, name: str) -> list[str]:
        self._seat_newcomers()
        return self.state.unseen_by(name, {fighter.name: fighter.side for fighter in self.fight.fighters})

    def _by_default(self, question: Question) -> _Answer | None:
        if question.fighter not in self.overdue:
            return None
        tactic = self.game.tactic["plain"] if self.game._at_a_deadline is None else self.game._at_a_deadline
        action = decide(tactic, self.fight, self.fight[question.fighter], question.options)
        return _Answer(least(action), missed=True)

    def objection(self, name: str, phrase: Phrase) -> str:
        """Why a fighter who is being asked cannot say that, if there is more to say than what they can."""
        fighter, verb = self.fight[name], self.game.verb[phrase.verb]
        target = self.fight[phrase.targets[0]] if phrase.targets else None
        action = verb(target.name if target else "", thing=phrase.thing, manner=phrase.manner)
        if target and not target.standing:
            return f"{target.name} is out of the fight."
        own_side = f"{target.name} is not a foe." if target and target.side == fighter.side else ""
        return self.game.objection(self.fight, fighter, action) or own_side

    def drop_if_moot(self, name: str, said: Said) -> bool:
        """Drop a phrase that was sound when it was posted, but whose fighter or targets have since fallen."""
        targets = said.targets if isinstance(said, Phrase) else ()
        sound = not self.pending(name).is_fresh(said) or self.stood.issuperset([name, *targets[-1:]])
        if sound and not self.fight[name].standing:
            self.drop(name, said, f"{name} is out of the fight.")
        elif sound and targets and not any(self.fight[target].standing for target in targets):
            self.drop(name, said, f"{targets[-1]} is out of the fight.")
        elif sound and (fallen := self._fallen_among_others(name, said)):
            self.drop(name, said, f"{fallen} is out of the fight.")
        elif sound and self.fight.outcome:
            self.drop(name, said, "The fight is over.")
        else:
            return False
        return True

    def _fallen_among_others(self, name: str, said: Said) -> str:
        others = said.others if isinstance(said, Phrase) else ()
        stood = others if not self.pending(name).is_fresh(said) else [each for each in others if each in self.stood]
        return next((each for each in stood if not self.fight[each].standing), "")

    def reject(self, name: str, said: Said, reason: str, question: Question | None) -> None:
        """Refuse the post over this phrase. Once a die is drawn the post stands, so only the phrase goes."""
        if self.drawn or not self.pending(name).is_fresh(said):
            self.drop(name, said, reason or "It was not open.")
        elif self._veiled(name):
            raise Refusal(f"{name} cannot say that now. {name} is hidden, so only the view for GM says why.")
        else:
            advice = self.awaited(question) if question else ""
            raise Refusal(
                " ".join(filter(None, [f"{name} cannot say “{spoken(self.game, said)}” now.", reason, advice]))
            )

    def drop(self, name: str, said: Said, reason: str) -> None:
        self.pending(name).drop(said)
        phrase = Secret(name, f"“{spoken(self.game, said)}”", "their order")
        self.say(remarks.Dropped(name, phrase, Secret(name, reason, "")))

    def awaited(self, question: Question) -> str:
        """What may be said now."""
        name = question.fighter
        waiting = f"{'By then the fight would be' if self.inputs else 'The fight is'} waiting for {name}"
        if self._veiled(name):
            return f"{waiting}."
        if question.answers:
            return f"{waiting} to answer “{question.text}”"
        if question.roll:
            return f"{waiting} to roll {question.roll.dice}{for_what(question.roll.purpose)}."
        return f"{waiting}, who can say {_some(on_show(question.options))}."

    def _veiled(self, name: str) -> bool:
        return name in self.state.hidden and not self.trusted


def _some(options: Sequence[Action]) -> str:
    return shortened(listed((f"“{shown(option, options)}”" for option in options), "or"), 600)
