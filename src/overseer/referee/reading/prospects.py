"""What a fighter has chosen in this turn and may be asked next: all that a loose post is matched against."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from overseer.engine import Action, Dice, Verb
from overseer.engine.orders import Phrase
from overseer.referee.reading.items import Speech
from overseer.referee.record.reported import Reported


@dataclass(frozen=True)
class Prospects:
    """options: all that the fighter may be offered up to their next action, soonest first.
    dearer: finds the further options that they would have with more points to spend.
    asked: the kind of question that is open for them now, which may be "roll", or nothing.
    said: what they have already chosen in this turn, or have left to be played.
    waived: the verbs of questions that did not arise.
    rolled: what their dice have come to in this turn.
    dice: those that they are asked to roll now.
    actions: finds how many actions their turn has, once they have taken these free ones.
    """

    options: Sequence[Action] = ()
    dearer: Callable[[], Sequence[Action]] = tuple
    asked: str = ""
    said: Sequence[Phrase] = ()
    waived: Sequence[str] = ()
    rolled: Sequence[int] = ()
    dice: Dice | None = None
    actions: Callable[[Sequence[Phrase]], int] = lambda _: 1

    def offers(self, verb: Verb, manner: str = "") -> bool:
        return any(option.verb is verb and manner in ("", option.manner) for option in self.options)

    def how_soon(self, verb: Verb) -> int:
        """The place of its question among those to come, or -1 if it is not to come."""
        questions = [option.verb.answers for option in self.options]
        return questions.index(verb.answers) if verb.answers in questions else -1

    def expects(self, verb: Verb) -> bool:
        """Whether a post may well name this verb."""
        return self.offers(verb) or verb.word in self.waived or any(each.verb == verb.word for each in self.said)

    def uses_of(self, thing: str) -> list[Action]:
        uses = [option for option in self.options if option.thing == thing]
        return uses or [option for option in self.dearer() if option.thing == thing]


@dataclass(frozen=True)
class Outlook:
    """What the reader may know of a fight as it stands. The functions play ahead, so are called only at need.

    awaited: the fighter who is being asked, if any is.
    answers: what the game master may say to a question that the rules have put.
    players: each fighter's player.
    suggested: the orders that wait for a "yes".
    objection: why these speeches could not be played now, or nothing.
    answers_after: what the game master may say once these speeches are played, as far as their first die.
    rolls_taken: of the rolls in such speeches, those that would be played or held, in that order.
    """

    awaited: str = ""
    answers: Sequence[str] = ()
    hidden: Collection[str] = ()
    players: Mapping[str, str] = field(default_factory=dict)
    suggested: Mapping[str, str] = field(default_factory=dict)
    of: Callable[[str], Prospects] = lambda _: Prospects()
    objection: Callable[[Sequence[Speech]], str] = lambda _: ""
    answers_after: Callable[[Sequence[Speech]], Sequence[str]] = lambda _: ()
    rolls_taken: Callable[[Sequence[Speech]], list[Reported]] = lambda _: []
