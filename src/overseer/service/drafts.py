"""A post from a form that keeps orders and story apart, so that neither may be read as the other."""

from typing import NamedTuple

from overseer.engine.orders import Order
from overseer.engine.phrasing import listed, shortened
from overseer.engine.words import one_line
from overseer.referee.board import GM
from overseer.referee.reading.cursor import NotUnderstood
from overseer.referee.reading.items import ClearOrders
from overseer.referee.reading.post import Post
from overseer.referee.record import Row
from overseer.referee.referee import Referee
from overseer.refusal import Refusal
from overseer.service.one_fight import OneFight


class Draft(NamedTuple):
    """The text to post, and whether all that it orders is kept for later."""

    text: str
    all_ahead: bool


def draft(fights: OneFight, speaker: str, orders: str, story: str = "") -> Draft:
    """Orders that were kept as story would be shown to everyone, with any hidden number or plan in them."""
    with fights.opened() as fight:
        referee, last = Referee(fight.setup, fights.clock()), fight.last()
    line = one_line(orders)
    ordered = referee.read(last, line, speaker) if ":" in line else Post()
    if line and not ordered.speeches:
        ordered = referee.read(last, line := f"Action: {line}", speaker)
    if line and not ordered.speeches:
        raise Refusal(f"“{shortened(one_line(orders))}” is not an order. {_advice(referee, last, speaker)}")
    text = f"{line}\n{story}".strip()
    if not text:
        raise Refusal("There is nothing to post yet. Write an order or some story.")
    if story.strip() and _digest(referee, last, text, speaker) != ordered.digest:
        raise Refusal("Part of the story reads as an order. Move it to the box for orders, or put it in quotes.")
    items = [item for speech in ordered.speeches for item in speech.items]
    return Draft(text, all(isinstance(item, Order | ClearOrders) for item in items))


def _digest(referee: Referee, last: Row, text: str, speaker: str) -> str | None:
    try:
        return referee.read(last, text, speaker).digest
    except NotUnderstood:
        return None


def _advice(referee: Referee, last: Row, speaker: str) -> str:
    if speaker == GM:
        return "Write one like “damage NAME 5 because of the trap”."
    if any((awaited.fighter, awaited.kind) == (speaker, "roll") for awaited in last.entry.board.waiting):
        return "Report the roll as “rolled N”."
    return f"Orders start with {listed(referee.game.verb, 'or')}."
