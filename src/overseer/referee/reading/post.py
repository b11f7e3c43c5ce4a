"""Telling a post's orders from its story, and whose they are."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from overseer.engine import Fighter
from overseer.engine.game import AnyGame
from overseer.engine.orders import Order
from overseer.referee.reading.cursor import Cursor
from overseer.referee.reading.items import Item, Post, Speech
from overseer.referee.reading.lines import Line, lines_of
from overseer.referee.reading.prospects import Outlook
from overseer.referee.reading.rolls import rolls_in
from overseer.referee.reading.stretches import Stretch, confirming, stretches_of
from overseer.referee.reading.tidy import MAX_LINE_OF_ORDERS, PREFIX, TidyReader
from overseer.referee.record import remarks
from overseer.referee.record.board import GM
from overseer.referee.record.log import Remark, Term, mentioning
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import shortened
from overseer.text.words import FOR_THE_GM, fold, printable

MAX_LENGTH = 60_000
MAX_LINES = 2_000
MAX_ORDERS = 1_000
MAX_EDITS = 200  # Each replays those before it in the turn.

_MOST_TRIALS = 3
_VEILED = "a line about a hidden fighter."
_ROLLER_CHATTER = regex(r"the member .* has done the following action", re.IGNORECASE)


class PostReader:
    """Reads posts for one fight. Words, names and speakers are all checked here, before anything is played."""

    def __init__(self, game: AnyGame, fighters: Sequence[Fighter], outlook: Outlook | None = None) -> None:
        self.outlook = outlook or Outlook()
        self.tidy = TidyReader(game, fighters, self.outlook.hidden, self.outlook.answers)

    def read(self, text: str, posted_as: str = "") -> Post:
        speaker, lines = self.tidy.known_speaker(posted_as) if posted_as else "", self._lines(text)
        if not (speaker or self.tidy.edits.answers):
            self.tidy.edits.answers = self._answers_to_come(lines)
        return self._read(lines, speaker)

    def _answers_to_come(self, lines: Sequence[Line]) -> Sequence[str]:
        """A fighter's line may raise the very question that the game master's next line answers."""
        is_the_gms = [fold(self.tidy.parted(line.words)[0]) in FOR_THE_GM for line in lines]
        takes_over = [at for at in range(1, len(lines)) if is_the_gms[at] and not is_the_gms[at - 1]]
        for at in takes_over[:_MOST_TRIALS]:
            with suppress(Refusal):
                if (speeches := self._read(lines[:at], "").speeches) and (
                    answers := self.outlook.answers_after(speeches)
                ):
                    return answers
        return ()

    def _read(self, lines: Sequence[Line], posted_as: str) -> Post:
        post = Post(posted_as=posted_as)
        stretches = confirming(lines, self.tidy, self.outlook.suggested, post.posted_as)
        stretches = stretches or stretches_of(lines, self.tidy, post.posted_as)
        _check_count([Speech(stretch.speaker, stretch.tidy) for stretch in stretches])
        doubts: list[Line] = []
        for stretch in stretches:
            if stretch.lines:
                doubts += self._read_loosely(stretch, post, is_all=not stretches[1:])
            else:
                post.add(Speech(stretch.speaker, stretch.tidy))
        _check_count(post.speeches)
        if doubts and any(isinstance(item, Order) for stretch in stretches for item in stretch.tidy):
            # A suggestion is public, and orders ahead are not.
            raise Refusal(
                f"“{shortened(doubts[0].plain)}” leaves the post in doubt. Send its orders ahead by themselves, "
                "and then the rest."
            )
        return self._only_suggested(post, doubts) if doubts else post

    def _lines(self, text: str) -> list[Line]:
        _check(text)
        things = [thing for fighter in self.tidy.fighters.values() for thing in fighter.things()]
        return [line for line in lines_of(text, self.tidy.fighters, things) if not _ROLLER_CHATTER.match(line.plain)]

    def _read_loosely(self, stretch: Stretch, post: Post, *, is_all: bool) -> list[Line]:
        """Add a stretch's orders and story to the post, and return the lines that leave them in doubt."""
        from overseer.referee.reading.loose.reader import LooseReader  # A tidy post has no need to load it.

        reading = LooseReader(self.tidy, self.outlook, post.posted_as).read(stretch, post.speeches, is_all=is_all)
        used = {line.typed for line in reading.used}
        for typed, failure in stretch.failures.items():
            if typed not in used:
                raise failure
        for speech in reading.speeches:
            post.add(speech)
        for line in (line for line in stretch.lines if line.typed):
            told = self._told(line, stretch.speaker)
            remark = remarks.Story(told) if line.typed in used else self._pointed_out(line, told)
            post.story.append(remark or remarks.Story(told if stretch.speaker in self.outlook.hidden else line.typed))
        return reading.doubts

    def _only_suggested(self, post: Post, doubts: Sequence[Line]) -> Post:
        """What could not be played as it stands is not suggested either."""
        speeches = [Speech(each.speaker or self.outlook.awaited, each.items) for each in post.speeches]
        is_the_gms = any(speech.speaker == GM for speech in speeches)
        objection = "Post the game master's lines by themselves." if is_the_gms else self.outlook.objection(speeches)
        if objection or not speeches:
            post.story.append(remarks.InDoubt(self._told(doubts[0], post.posted_as), objection))
            return Post([], [], post.story, post.posted_as)
        taken = self.outlook.rolls_taken(speeches)
        suggested = [Speech(each.speaker, list(_as_typed(each.items, taken))) for each in speeches]
        return Post([], suggested, post.story, post.posted_as)

    def _told(self, line: Line, speaker: str) -> Term:
        """A figure in an order or a roll may be the speaker's own, whether or not the line names them."""
        told = mentioning(line.typed or line.marked, self.tidy.fighters, _VEILED)
        has_a_figure = speaker in self.tidy.fighters and any(map(str.isdecimal, told.text))
        return replace(told, about=(speaker, *told.about)) if has_a_figure else told

    def _pointed_out(self, line: Line, told: Term) -> Remark | None:
        """A line that someone might have meant as an order or a roll is pointed out in the reply."""
        with suppress(Refusal):
            if any(roll.opening == "roll" for roll in rolls_in(line.plain[:MAX_LINE_OF_ORDERS], lambda _: True)):
                return remarks.NotARoll(told)
        labelled = PREFIX.fullmatch(line.plain)
        if labelled and (len(labelled[1].split()) <= 4 or self.tidy.could_be_speaker(labelled[1])):
            return remarks.TakenAsStory(told)
        cursor = Cursor(line.words[:200], self.tidy.grammar.reserved)
        speaker = cursor.take("gm") or cursor.look_up(self.tidy.names.spellings)
        with suppress(Refusal):
            if self.tidy.edits.read(cursor.rest) if speaker == "gm" else self.tidy.grammar.read(cursor.rest, None):
                return remarks.Unprefixed(told)
        return None


def story_lines(text: str, fighters: Collection[str]) -> list[Remark]:
    """The lines of a box that holds nothing but story. As in a post, a labelled one may give away a hidden number."""
    _check(text)
    lines = filter(None, map(str.strip, printable(text).split("\n")))
    return [remarks.Story(mentioning(line, fighters, _VEILED) if PREFIX.fullmatch(line) else line) for line in lines]


def _check(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That post has {len(text):,} characters, and the limit is {MAX_LENGTH:,}. Split it.")
    if re.search("[\udc80-\udcff]", text):  # How Python passes on an argument's bytes that are not UTF-8.
        raise Refusal("The post is not UTF-8 text. Paste it, or save it as plain text in UTF-8.")
    if sum(1 for line in text.splitlines() if line.strip()) > MAX_LINES:
        raise Refusal(f"That post is past the limit of {MAX_LINES:,} lines. Split it.")


def _check_count(speeches: Sequence[Speech]) -> None:
    edits = sum(len(speech.items) for speech in speeches if speech.speaker == GM)
    if sum(len(speech.items) for speech in speeches) > MAX_ORDERS or edits > MAX_EDITS:
        raise Refusal(f"That post is past the limit of {MAX_ORDERS:,} orders or {MAX_EDITS} edits. Split it.")


def _as_typed(items: Sequence[Item], taken: Sequence[Reported]) -> Iterator[Item]:
    """A tidy roll has no label, so those that are wanted stand in the order in which they are. Their modifiers
    have been checked by now, and could only make them unclear."""
    rolls = iter([roll for roll in taken if roll in items])
    for item in items:
        if not isinstance(item, Reported):
            yield item
        elif roll := next(rolls, None):
            yield dataclasses.replace(roll, dice="", purpose="", modifier=roll.modifier if roll.summands else None)
