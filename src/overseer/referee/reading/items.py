"""What a post can say, and the tidy words for it."""

from msgspec import Struct
from msgspec.structs import replace

from overseer.engine.fighter import EachRound, dice_and_plus
from overseer.engine.game import AnyGame
from overseer.engine.orders import CERTAIN, Order, Phrase
from overseer.referee.reading.conditions import worded
from overseer.referee.reading.groups import Group
from overseer.referee.record import inputs
from overseer.referee.record.inputs import Edit
from overseer.referee.record.log import Remark
from overseer.referee.record.reported import Reported
from overseer.text.phrasing import as_reason, as_text, counted


class CutWith(Struct, frozen=True):
    word: str


class Reveal(Struct, frozen=True):
    fighter: str
    because: str = ""


class Concede(Struct, frozen=True):
    pass


class ClearOrders(Struct, frozen=True):
    """All of a fighter's orders ahead, or `only` one."""

    only: Order | None = None


class Answer(Struct, frozen=True):
    """The game master's, to a question that the rules have put."""

    text: str


class Harm(Struct, frozen=True):
    """Damage or healing. `rolled` is what the dice showed, where they are reported."""

    whom: Group
    heals: bool
    dice: str
    plus: int
    rolled: tuple[int, ...] = ()
    because: str = ""


class Afflict(Struct, frozen=True):
    """A condition. It needs no name if it does something `each_round`."""

    whom: Group
    name: str
    rounds: int | None
    each_round: EachRound | None = None
    because: str = ""


class Lift(Struct, frozen=True):
    whom: Group
    name: str
    because: str = ""


Improvised = Harm | Afflict | Lift
"""What becomes an edit once it is known whom it is for, and what its dice show."""

Change = Edit | Reveal | Improvised
"""What only the game master may say."""

Item = Phrase | Reported | Order | CutWith | Concede | ClearOrders | Answer | Change


def with_reason(change: Change, because: str) -> Change:
    return replace(change, because=as_reason(because))


class Speech(Struct):
    """What one speaker says before another does. A pasted roll with no speaker is for whoever owes one."""

    speaker: str
    items: list[Item] = []


class Post(Struct):
    """A post as it is read. If any of it is in doubt, all of its orders are `suggested`, and it has no `speeches`."""

    speeches: list[Speech] = []
    suggested: list[Speech] = []
    story: list[Remark] = []
    posted_as: str = ""

    def add(self, speech: Speech) -> None:
        """A speaker's lines run together."""
        if speech.speaker and self.speeches and self.speeches[-1].speaker == speech.speaker:
            self.speeches[-1].items += speech.items
        elif speech.items:
            self.speeches.append(Speech(speech.speaker, list(speech.items)))

    def beyond(self, earlier: "Post") -> "Post | None":
        """What this post adds to an earlier form of itself, or None if it also takes an order away."""
        played = [(speech.speaker, item) for speech in earlier.speeches for item in speech.items]
        added = []
        for speech in self.speeches or self.suggested:
            rest = Speech(speech.speaker)
            for item in speech.items:
                if said := next((x for x in played if x[0] == speech.speaker and _is_the_same(x[1], item)), None):
                    played.remove(said)
                else:
                    rest.items.append(item)
            added += [rest] if rest.items else []
        if played:
            return None
        story = [line for line in self.story if line not in earlier.story]
        return Post(added, [], story, self.posted_as) if self.speeches else Post([], added, story, self.posted_as)


def _is_the_same(first: Item, second: Item) -> bool:
    """A roll is the same however it is written out, so long as what both forms tell of it agrees."""
    if not (isinstance(first, Reported) and isinstance(second, Reported)):
        return first == second
    if first.faces[1:] and second.faces[1:] and sorted(first.faces) != sorted(second.faces):
        return False
    if first.summands and second.summands and sum(first.summands) != sum(second.summands):
        return False
    return sum(first.faces) == sum(second.faces)


def line_of_orders(game: AnyGame, speech: Speech) -> str:
    orders = ("; " if speech.speaker == "GM" else ", ").join(spoken(game, item) for item in speech.items)
    return f"{speech.speaker}: {orders}" if speech.speaker else orders


def spoken(game: AnyGame, item: Item) -> str:
    """The item as a post would say it."""
    match item:
        case Phrase():
            return str(item.as_action(game.verb[item.verb]))
        case Order():
            return _spoken_order(game, item)
        case CutWith(word):
            return f"cut {word}"
        case Answer(text):
            return text
        case Concede():
            return "concede"
        case ClearOrders(only):
            return f"clear order {_spoken_order(game, only)}" if only else "clear orders"
        case Harm() | Afflict() | Lift():
            return _spoken_improvising(item) + (f" because {item.because}" if item.because else "")
        case Reveal() | Edit():
            return _spoken_edit(item) + (f" because {item.because}" if item.because else "")
    return str(item)


def _spoken_order(game: AnyGame, order: Order) -> str:
    chance = f" {order.chance}% of the time" if order.chance < CERTAIN else ""
    condition = f" when {worded(game, order.when)}" if order.when else ""
    opening = "next " if order.once else "" if chance or condition else "always "
    return opening + spoken(game, order.phrase) + chance + condition


def _spoken_improvising(change: Improvised) -> str:
    if isinstance(change, Lift):
        return f"cure {change.whom}{change.name and f' of {change.name}'}"
    if isinstance(change, Harm):
        return _spoken_amount(change.whom, change) + (
            f" rolled {' '.join(map(str, change.rolled))}" if change.rolled else ""
        )
    time = f"for {counted(change.rounds, 'round')}" if change.rounds else "until removed"
    if toll := change.each_round:
        return f"{_spoken_amount(change.whom, toll)} each round {time}{change.name and f' from {change.name}'}"
    return f"give {change.whom} {change.name} {time}"


def _spoken_amount(whom: Group, amount: Harm | EachRound) -> str:
    return f"{'heal' if amount.heals else 'damage'} {whom} for {dice_and_plus(amount.dice, amount.plus)}"


def _spoken_edit(edit: Edit | Reveal) -> str:
    match edit:
        case inputs.Set():
            return f"set {edit.fighter} {edit.field} {as_text(edit.value)}"
        case inputs.Affect():
            return f"effect {edit.fighter} {edit.stat} {edit.change:+} for {counted(edit.rounds, 'round')}"
        case inputs.Skip():
            return f"skip {edit.fighter}"
        case inputs.Leave():
            return f"remove {edit.fighter}"
        case inputs.Move():
            return f"move {edit.fighter} to side {edit.side}"
        case inputs.Rule():
            return f"ruling {edit.key}={edit.value}"
        case inputs.End():
            return f"end side {edit.side}" if edit.side else "end draw"
        case Reveal():
            return f"reveal {edit.fighter}"
    return "continue"
