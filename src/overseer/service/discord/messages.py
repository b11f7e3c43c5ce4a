"""Playing a message that was written in the channel: whose it is, and who may have it played."""

import re
from contextlib import suppress
from typing import NamedTuple

from overseer.referee.reading.cursor import Names
from overseer.referee.reading.items import Post
from overseer.referee.record.board import GM
from overseer.referee.referee import Posted
from overseer.refusal import Refusal
from overseer.service.discord.channels import Channel
from overseer.service.discord.members import Member
from overseer.service.refereeing import referee_for
from overseer.service.refusals import Stale
from overseer.service.result import Result
from overseer.text.phrasing import listed, shortened
from overseer.text.unmarking import unadorned
from overseer.text.words import fold

KEY = "message "

# PluralKit and Tupperbox can put a tag after a character's name, as in “Ash | the Grove”.
_TAG = re.compile(r"[|(\[{<•·/~].*| - .*")


class Message(NamedTuple):
    """A webhook's message has no `account`: Discord gives only the `name` that it was sent under."""

    id: int
    text: str
    name: str
    account: int | None


def play_message(member: Member, message: Message) -> Result:
    """It is played as its author, at the word of that author or of the game master."""
    channel, key = member.channel, f"{KEY}{message.id}"
    if message.account not in (None, member.account.id) and member.viewer != GM:
        raise Refusal("That is someone else's message. Only they or the game master can have it played.")
    if not message.text.strip():
        raise Refusal("That message has no text. Pictures, files and forwarded messages are not read.")
    with channel.opened() as fight:
        earlier = fight.standing_with_key(key)
    speaker = earlier.entry.speaker if earlier else _speaker(member, message)
    if member.viewer != GM and speaker not in member.speakers:
        raise Refusal(f"{speaker} is not your fighter, so nothing was played.")
    if not earlier and not _has_orders(_read(channel, message.text, speaker)):
        raise Refusal("No order was found in that message. Edit it to end with the move in bold, and play it again.")
    result = channel.post(channel.name, message.text, speaker, key, member.viewer)
    if earlier and result.data["entry"] == channel.last.entry.number:
        raise Stale(f"That message was played as entry {earlier.entry.number}, and no order has been added to it.")
    return member.own(result)


def _speaker(member: Member, message: Message) -> str:
    """Whom a line of the message names, if that is its author's to play, or else the only one that it can be."""
    channel, named = member.channel, set[str]()
    if message.account is None and (character := _character(channel, message.name)):
        return character
    author = message.account or member.account.id
    with suppress(Refusal):
        named = {speech.speaker for speech in _read(channel, message.text, "").speeches}
    own = channel.speakers_of(author)
    if named and named <= set(own):
        if len(named) > 1:
            raise Refusal(f"That message gives orders for {listed(sorted(named))}. Write one message for each.")
        return named.pop()
    if message.account is None or not own:
        raise Refusal(
            f"“{shortened(message.name)}” has no fighter here, so nothing was played. "
            "If it is one of yours by another name, start the order's line with the fighter's name and a colon."
        )
    likely = channel.likely_speakers(author)
    if likely[1:]:
        raise Refusal(f"That could be from {listed(likely, 'or')}. Start the order's line with the name and a colon.")
    return likely[0]


def _character(channel: Channel, shown: str) -> str | None:
    """The fighter of that name, with or without a tag. “Ash” may be short for Ash Varn, and is not Ashley."""
    names, whole = Names(channel.last.state.seats), fold(shown)
    bare = unadorned(_TAG.sub("", whole))
    if exact := names.spellings.get(whole) or names.spellings.get(bare):
        return exact
    fuller = [name for name in names.names if fold(name).startswith(f"{bare} ")]
    return fuller[0] if len(fuller) == 1 else None


def _read(channel: Channel, text: str, speaker: str) -> Post:
    return referee_for(channel.setup, channel.clock()).read(channel.last, Posted(text, speaker))


def _has_orders(post: Post) -> bool:
    return bool(post.speeches or post.suggested)
