"""A post from a form that keeps orders and story apart, so that neither may be read as the other."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from overseer.engine.words import listed, one_line, shortened
from overseer.referee.board import GM
from overseer.referee.reading.items import Item
from overseer.referee.reading.post import Post
from overseer.referee.referee import Referee
from overseer.refusal import Refusal
from overseer.service.one_fight import OneFight


class Draft(NamedTuple):
    """The text to post, and what it orders."""

    text: str
    items: Sequence[Item]


def draft(fights: OneFight, speaker: str, orders: str, story: str = "") -> Draft:
    """Orders that were kept as story would be shown to everyone, with any hidden number or plan in them."""
    with fights.opened() as fight:
        referee, last = Referee(fight.setup, fights.clock()), fight.last()
    line = "Action: " + re.sub(rf"(?i)^(?:{re.escape(speaker)}|action) ?: ?", "", one_line(orders))
    ordered = referee.read(last, line, speaker) if orders.strip() else Post()
    if orders.strip() and not ordered.speeches:
        verbs = listed(referee.game.verb, "or")
        advice = "Write one like “damage NAME 5 because of the trap”" if speaker == GM else f"Orders start with {verbs}"
        raise Refusal(f"“{shortened(one_line(orders))}” is not an order. {advice}.")
    text = f"{line}\n{story}".strip() if ordered.speeches else story.strip()
    if not text:
        raise Refusal("There is nothing to post yet. Write an order or some story.")
    if story.strip() and referee.read(last, text, speaker).digest != ordered.digest:
        raise Refusal("Part of the story reads as an order. Move it to the box for orders, or put it in quotes.")
    return Draft(text, [item for speech in ordered.speeches for item in speech.items])
