"""A post from a form that keeps orders and story apart, so that neither may be read as the other."""

from typing import NamedTuple

from overseer.engine.orders import Order
from overseer.referee.reading.items import ClearOrders, Post
from overseer.referee.record.board import GM
from overseer.referee.record.entries import Row
from overseer.referee.referee import Posted, Referee
from overseer.refusal import Refusal
from overseer.service.fights.one_fight import OneFight
from overseer.service.refereeing import referee_for
from overseer.text.phrasing import listed, shortened
from overseer.text.words import one_line


class Draft(NamedTuple):
    """What was in the box for orders and in the box for story, and whether the first is all kept, unseen, for later."""

    text: str
    story: str
    all_ahead: bool


def draft(fights: OneFight, speaker: str, orders: str, story: str = "") -> Draft:
    """Orders that were kept as story would be shown to everyone, with any hidden number or plan in them."""
    text = orders.strip()
    if not text:
        if not story.strip():
            raise Refusal("There is nothing to post yet. Write an order or some story.")
        return Draft("", story, all_ahead=False)
    with fights.opened() as fight:
        referee, last = referee_for(fight.setup, fights.clock()), fight.last()
    post, refusal = Post(), None
    try:
        post = referee.read(last, Posted(text, speaker))
    except Refusal as fault:
        refusal = fault
    if not post.speeches and not post.suggested:
        # Called an order, the text is refused with the reason why it is not one.
        post = referee.read(last, Posted(text := text if ":" in text else f"Action: {text}", speaker))
    if refusal and not post.speeches:  # A guess at the rest would pass over what is wrong.
        raise refusal
    if not post.speeches and not post.suggested:
        raise Refusal(f"“{shortened(one_line(orders))}” is not an order. {_advice(referee, last, speaker)}")
    items = [item for speech in post.speeches for item in speech.items]
    public = post.story or post.suggested
    return Draft(text, story, not public and all(isinstance(item, Order | ClearOrders) for item in items))


def _advice(referee: Referee, last: Row, speaker: str) -> str:
    if speaker == GM and (asked := [each for each in last.entry.board.waiting if each.fighter == GM and each.purpose]):
        return f"Answer {listed(asked[0].options, 'or')}."
    if speaker == GM:
        return "Write one like “damage NAME 5 because of the trap”."
    if any((awaited.fighter, awaited.kind) == (speaker, "roll") for awaited in last.entry.board.waiting):
        return "Report the roll as “rolled N”."
    return f"Orders start with {listed(referee.game(last).verb, 'or')}."
