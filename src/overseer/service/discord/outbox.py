"""What each Discord channel is still owed. It is all worked out from the log, so a crash loses none of it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from msgspec.structs import replace

from overseer.markup import GAP, Block, Document, Paragraph, Span
from overseer.markup.document import first_section
from overseer.referee.record import remarks
from overseer.referee.record.entries import LogEntry, Row, State
from overseer.referee.record.inputs import Edit, Join
from overseer.referee.show import replies
from overseer.referee.show.view import View
from overseer.service.discord import messages
from overseer.service.discord.channels import Channel, Question
from overseer.service.fights.playing import Fights
from overseer.store.channels import ChannelTable, StoredChannel
from overseer.text.unmarking import unmarked

SHARE_LEFT_AT_REMINDER = 1 / 4

_STORY = (remarks.Story, remarks.TakenAsStory, remarks.Unprefixed)


@dataclass(frozen=True)
class Notice:
    """One entry's public reply. Only the latest has a `question`, which is `news` unless it was just asked."""

    entry: int
    document: Document
    question: Question | None
    news: bool


@dataclass(frozen=True)
class Reminder:
    question: Question
    default_at: datetime


@dataclass(frozen=True)
class ScoreSheet:
    entry: int
    document: Document


def channels_owed(fights: Fights) -> list[int]:
    now = fights.clock()
    with fights.database.transaction() as connection:
        return [
            each.id
            for each in ChannelTable(connection).behind_or_near_due(now, SHARE_LEFT_AT_REMINDER)
            if each.progress.sheet_entry != each.latest.number or _to_remind(each, now) or _to_default(each, now)
        ]


class Outbox:
    """One channel as it stands now. Whoever sends something records it, and then opens the outbox again."""

    def __init__(self, fights: Fights, channel: int) -> None:
        self._channel = Channel(fights, channel)
        self.fight, self.progress = self._channel.setup.uuid, self._channel.stored.progress

    def next(self) -> Notice | Reminder | ScoreSheet | None:
        """The most pressing thing to send. Edits come last, since only a new message reopens an archived thread."""
        channel, stored, now = self._channel, self._channel.stored, self._channel.clock()
        if self.progress.next_entry <= stored.latest.number:
            return self._notice(self.progress.next_entry)
        if _to_remind(stored, now) and (question := channel.question(channel.last)) and question.due:
            # A reminder that comes late, because the bot was off, still leaves time to answer.
            return Reminder(question, max(question.due, now + _warning_time(stored)))
        return self._score_sheet() if self.progress.sheet_entry != stored.latest.number else None

    def apply_default(self) -> None:
        """Answer for a player who was reminded, and has let the time pass."""
        if _to_default(self._channel.stored, self._channel.clock()):
            self._channel.nudge(self._channel.name)

    def record(self, **progress: Any) -> None:
        with self._channel.database.transaction(writing=True) as connection:
            ChannelTable(connection).advance(self.fight, **progress)

    def release(self) -> None:
        with self._channel.database.transaction(writing=True) as connection:
            ChannelTable(connection).release(self.fight)

    def _notice(self, number: int) -> Notice:
        channel, asked = self._channel, self.progress.asked_entry
        row = channel.row(number)
        question = channel.question(row) if number == channel.last.entry.number else None
        news = asked is None or _asks_anew(channel.row(asked).entry, row.entry)
        return Notice(number, self._reply(row), question, news)

    def _reply(self, row: Row) -> Document:
        """A forum shows the post itself above the reply. Nobody else sees a form, so what was in it is retold.

        A message that was played is in the channel already.
        """
        channel, view = self._channel, View(self._channel.setup.game_at(row.entry), row.state)
        entry = view.entry(row.entry)
        log = tuple(line for line in row.entry.log if not line.tells(*_STORY, remarks.NothingChanged))
        reply = replies.reply(channel.name, channel.setup, view, replace(row.entry, log=log))
        if entry.kind == "post" and not entry.inputs and not any(line.tells(remarks.Revealed) for line in log):
            reply = first_section(reply) if log else []  # The score sheet and the options are as they were.
        story = [] if row.entry.key.startswith(messages.KEY) else _story(entry)
        return [*story, *_sheets(entry, row.state, channel.accounts), *reply]

    def _score_sheet(self) -> ScoreSheet:
        channel, entry = self._channel, self._channel.last.entry
        whole = replies.score_sheet(channel.name, channel.setup, View(channel.game, channel.last.state), entry)
        standing = replies.outcome(entry.board) or f"Waiting for {entry.board.whom}."
        return ScoreSheet(entry.number, [*first_section(whole), Paragraph.of(standing)])


def _asks_anew(before: LogEntry, entry: LogEntry) -> bool:
    """Story, orders ahead, a sealed choice and most edits leave those who are awaited with the same question."""
    answered = any(not isinstance(made, Edit) for made in entry.inputs)
    return answered or entry.kind == "undo" or not set(entry.board.awaited) <= set(before.board.awaited)


def _story(entry: LogEntry) -> list[Block]:
    told = [Paragraph.of(term.text) for line in entry.log if line.tells(*_STORY) for term in line.terms.values()]
    return [Paragraph.of(Span(f"{entry.speaker or 'A post'}:", "strong")), *told, GAP] if told else []


def _sheets(entry: LogEntry, state: State, players: Container[str]) -> Iterator[Block]:
    """The sheet of whoever joins, unless the view has withheld it."""
    for join in (made for made in entry.inputs if isinstance(made, Join)):
        player = state.seats[join.fighter].player
        played = f", played by {player}" if player in players else ""
        yield Paragraph.of(Span(f"{join.fighter}, for side {join.side}{played}:", "strong"))
        yield from (Paragraph.of(line) for line in unmarked(join.sheet) if line)
        yield GAP


def _warning_time(channel: StoredChannel) -> timedelta:
    return timedelta(seconds=channel.setup.clock_at(channel.latest).allowed * SHARE_LEFT_AT_REMINDER)


def _to_remind(channel: StoredChannel, now: datetime) -> bool:
    due = channel.latest.due
    return due is not None and due != channel.progress.reminded_of and now >= due - _warning_time(channel)


def _to_default(channel: StoredChannel, now: datetime) -> bool:
    progress = channel.progress
    return progress.default_at is not None and progress.reminded_of == channel.latest.due and now >= progress.default_at
