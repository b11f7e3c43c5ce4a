"""Parting a post's lines among its speakers, and reading those that are tidy."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from overseer.engine.orders import Phrase
from overseer.referee.reading.cursor import NotUnderstood
from overseer.referee.reading.items import Item
from overseer.referee.reading.lines import Line
from overseer.referee.reading.quoting import COPIED_QUOTE
from overseer.referee.reading.tidy import TidyReader
from overseer.referee.record.board import GM
from overseer.refusal import Refusal
from overseer.text.patterns import regex

_HEADS_A_PLAN = regex(r"(?i)\b(?:plans?\b.*\b(?:next|later)|previously|recap|template|example)\b[^,.]*:$")
_LONGEST_YES = 120
_YES = regex(r"(?i)\W*(?:y|yes|yep|yeah|confirm|confirmed)\b(?= (?:please|pls|thanks|that)|\W*$| ?[,.!])")
_SECOND_THOUGHTS = regex(r"(?i)\?|n['’]t\b|\b(?:no|not|but|wait|later|still)\b")
_TALK = regex(r"(?i)\?|n['’]t\b|\b(?:not|never|next (?:round|turn))\b|\bcut \w+!")


@dataclass
class Stretch:
    """What one speaker says before another does. The speaker is empty until something names one.

    lines: those that are not tidy orders.
    failures: for those that look like tidy orders, why they are not.
    """

    speaker: str
    tidy: list[Item] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    failures: dict[str, NotUnderstood] = field(default_factory=dict)


def confirming(
    lines: Sequence[Line], reader: TidyReader, suggested: Mapping[str, str], posted_as: str
) -> list[Stretch]:
    """A short post that opens with "yes" gives what was suggested for its speaker or, with no speaker, for anyone.
    The rest of it may add to that, as in "yes, with luck"."""
    if not suggested or not lines or sum(len(line.plain) for line in lines) > _LONGEST_YES:
        return []
    prefix, rest = reader.parted(lines[0].words)
    named = reader.speaker(prefix) if prefix else None
    yes = _YES.match(rest if named else lines[0].words)
    if not yes or any(_SECOND_THOUGHTS.search(line.plain) for line in lines):
        return []
    if posted_as and named not in (None, posted_as):
        raise Refusal(f"This post is made as {posted_as}, so it cannot give orders for {named}.")
    waiting = [name for name in suggested if (named or posted_as) in ("", name)]
    stretches = [Stretch(name, reader.items(name, suggested[name])) for name in waiting]
    for stretch in stretches[-1:]:
        stretch.lines = [replace(lines[0], typed="", marked=yes.string[yes.end() :]), *lines[1:]]
    return stretches


def stretches_of(lines: Sequence[Line], reader: TidyReader, posted_as: str) -> list[Stretch]:
    if posted_as and lines and all(reader.could_be_bare_orders(line, posted_as) for line in lines):
        return [_bare(lines, reader, posted_as)]
    stretches, copied_quote, above, planning = [Stretch(posted_as)], "", "", False
    for line in lines:
        planning = (planning and line.follows_on) or bool(_HEADS_A_PLAN.search(above[-200:]))
        above = line.plain
        speaker, orders = reader.orders_in(line, posted_as)
        if orders and copied_quote:
            raise Refusal(f"It is not clear where the quote under “{copied_quote}” ends. Take the quote out.")
        if speaker and speaker != stretches[-1].speaker:
            stretches.append(Stretch(speaker))
        stretch = stretches[-1]
        line = replace(line, in_doubt=line.quoted or bool(copied_quote) or not (posted_as or speaker))
        if orders:
            _take(stretch, line, orders, reader, planning=planning)
        elif speaker and not line.plain.endswith(":"):
            stretch.lines.append(line.after_its_prefix())
        elif posted_as and not (planning or copied_quote) and (ahead := reader.ahead_in(line, posted_as)):
            stretch.tidy += ahead
        else:
            stretch.lines.append(line)
            copied_quote = line.plain if COPIED_QUOTE.fullmatch(line.plain) else copied_quote
    return [stretch for stretch in stretches if stretch.tidy or stretch.lines]


def _bare(lines: Sequence[Line], reader: TidyReader, speaker: str) -> Stretch:
    """A post that is nothing but orders needs no prefix. Story that opens with a verb is still story."""
    try:
        return Stretch(speaker, [item for line in lines for item in reader.items(speaker, line.words, line)])
    except NotUnderstood as failure:
        is_brief = all(len(re.split("[,;]", x.words)[0].split()) <= 4 and len(x.words.split()) <= 8 for x in lines)
        failures = {lines[0].typed: failure} if is_brief and not _TALK.search(lines[0].words) else {}
        return Stretch(speaker, [], list(lines), failures)


def _take(stretch: Stretch, line: Line, orders: str, reader: TidyReader, *, planning: bool) -> None:
    try:
        items = reader.items(stretch.speaker, orders, line)
    except NotUnderstood as failure:
        if stretch.speaker == GM:
            raise
        if not _TALK.search(orders):
            stretch.failures[line.typed] = failure
        stretch.lines.append(line.after_its_prefix())
        return
    if planning and any(isinstance(item, Phrase) for item in items):
        stretch.lines.append(replace(line, aside=True))
        return
    stretch.tidy += items
    if line.asides.marked and stretch.speaker != GM:
        stretch.lines.append(line.asides)
