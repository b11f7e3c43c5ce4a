"""One fight to a Discord channel: starting it, and finding it again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, count
from typing import NamedTuple

from overseer.engine import Status
from overseer.markup import Paragraph
from overseer.referee.play.sides import FEWEST_SIDES, open_sides
from overseer.referee.record.board import GM, Awaited, Board, Leeway
from overseer.referee.record.entries import Row
from overseer.referee.show.menu import Offered, menu
from overseer.referee.show.view import View
from overseer.refusal import Refusal
from overseer.service.characters.roster import Roster
from overseer.service.fights.one_fight import OneFight
from overseer.service.fights.opening import Opening, fight_name
from overseer.service.fights.playing import Fights
from overseer.service.refusals import Gone
from overseer.service.result import Result
from overseer.store import FightTable
from overseer.store.channels import ChannelTable, StoredChannel
from overseer.store.members import MemberTable
from overseer.text.phrasing import shortened
from overseer.text.words import fold, one_line

MAX_TITLE = 60
SHORTEST_DEADLINE = 300
NOBODY = 0


class Account(NamedTuple):
    """A Discord user. Only the `id` is for life."""

    id: int
    name: str


class Option(NamedTuple):
    """A phrase that answers the open question, and what rides on it, as in "45% to hit".

    One that `repeats` another has no button.
    """

    phrase: str
    stakes: Sequence[str] = ()
    leeway: Leeway | None = None
    about: str = ""
    repeats: bool = False

    @property
    def label(self) -> str:
        return self.leeway.shown if self.leeway else self.phrase


class Suggestion(NamedTuple):
    """An order that waits to be confirmed. `place` tells it from the entry's others, whoever is looking."""

    place: int
    fighter: str
    order: str


@dataclass(frozen=True)
class Question:
    """What one entry leaves open to one fighter, whose `account` must answer. If it is `veiled` they do so in private.

    Several may be asked at once. `place` is this one's among them, and `awaited` has each one's account.

    A newcomer may take any of the `open_sides`. The last of them may be the `new_side`, which nobody has taken yet.
    """

    fight: str
    entry: int
    fighter: str
    account: int
    options: Sequence[Option]
    roll: bool
    due: datetime | None
    gathering: bool
    veiled: bool
    place: int = 0
    awaited: Mapping[str, int] = field(default_factory=dict)
    suggestions: Sequence[Suggestion] = ()
    open_sides: Sequence[int] = ()
    new_side: int | None = None
    in_a_campaign: bool = False

    @property
    def accounts(self) -> list[int]:
        return list(dict.fromkeys(self.awaited.values()))


class NoFight(Gone):
    def __init__(self) -> None:
        super().__init__("There is no fight here. Start one with /start.")


def start(
    fights: Fights, channel: int, game_master: int, title: str, opening: Opening, *, in_thread: bool = False
) -> Result:
    """In place of any finished fight. Its name is the title, numbered if that is taken."""
    setup = opening.setup
    check_deadline(setup.deadline)
    title = fight_name(shortened(one_line(title), MAX_TITLE))
    with Roster.opened(fights.database, opening.campaign, fights.clock(), writing=True) as roster:
        connection = roster.connection
        table, stored = ChannelTable(connection), FightTable(connection)
        old_sheets: tuple[int, ...] = ()
        if before := table.find(channel):
            _make_way(before)
            table.release(before.setup.uuid)
            old_sheets = before.progress.old_sheets + before.progress.sheet_messages
        name = next(name for name in _numbered(title) if not stored.namesake(name))
        opening.store(roster, name)
        table.bind(channel, setup.uuid, game_master)
        table.advance(setup.uuid, old_sheets=old_sheets, in_thread=in_thread)
    begin = " Begin it when everyone has joined." if opening.row.entry.board.gathering else ""
    told = Paragraph.of(f"You are the game master of “{name}”.{begin}")
    return Result([told], {}, warnings=[*opening.warnings, *roster.warnings])


def check_deadline(seconds: int | None) -> None:
    if seconds and seconds < SHORTEST_DEADLINE:
        raise Refusal(f"A deadline on Discord is at least {SHORTEST_DEADLINE // 60} minutes. Give a longer one.")


def new_side(board: Board) -> int:
    """The first two sides are there from the start."""
    return max([FEWEST_SIDES, *(score.side for score in board.scores)]) + 1


def _make_way(before: StoredChannel) -> None:
    if not before.latest.board.outcome:
        raise Refusal(
            f"“{before.name}” is still being fought here. Use another channel or thread, "
            "or have its game master end it with “/edit orders:end draw”."
        )
    if before.progress.next_entry <= before.latest.number:
        raise Refusal(f"The end of “{before.name}” has not been sent to this channel yet. Try again in a moment.")


def _options(offered: Sequence[Offered], awaited: Awaited) -> list[Option]:
    """Figures are for one amount and one target, so they would mislead where there is leeway."""
    found = {
        way.option: Option(
            way.option, () if way.leeway else [*move.facts, *way.facts], way.leeway, move.about, way.repeats
        )
        for move in offered
        for way in move.ways
    }
    return [found.get(phrase, Option(phrase)) for phrase in awaited.options]


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name} {number}" for number in count(2)))


class Channel(OneFight):
    """The service, held to the one fight that a channel has now. In a campaign, accounts are its members' own."""

    def __init__(self, fights: Fights, channel: int) -> None:
        with fights.database.transaction() as connection:
            table = ChannelTable(connection)
            stored = table.find(channel)
            if stored is None:
                raise NoFight
            self.accounts = table.accounts(stored.setup.uuid)
        super().__init__(fights, stored.setup.uuid)
        self.stored, self.name, self.setup = stored, stored.name, stored.setup
        with self.opened() as fight:
            self.last, self.campaign = fight.row(stored.latest.number), fight.campaign
            self._game_master = stored.game_master
            if self.campaign:
                players = {GM, *(seat.player for seat in self.last.state.seats.values())}
                members = {name: MemberTable(fight.connection).named(self.campaign, name) for name in players}
                self.accounts = {name: it.account for name, it in members.items() if it and it.account}
                self._game_master = self.accounts.pop(GM, NOBODY)
        self.game = self.setup.game_at(self.last.entry)

    def row(self, number: int) -> Row:
        with self.opened(self.name) as fight:
            return fight.row(number)

    def account_of(self, speaker: str) -> int:
        """Who speaks for a fighter. The game master has GM, and every fighter that no player here has."""
        seat = self.last.state.seats.get(speaker)
        player = seat.player if seat and not (self.campaign and seat.npc) else ""
        return self.accounts.get(player, self._game_master)

    def speakers_of(self, account: int) -> list[str]:
        return [name for name in (*self.last.state.seats, GM) if self.account_of(name) == account]

    def likely_speakers(self, account: int) -> list[str]:
        """Whom an account speaks as when it does not say: those awaited, or else GM, or else those standing."""
        own, board = self.speakers_of(account), self.last.entry.board
        awaited = [name for name in board.awaited if name in own]
        if awaited or GM in own:
            return awaited or [GM]
        return [each.name for each in board.scores if each.name in own and each.status is Status.STANDING] or own[:1]

    def question(self, row: Row, viewer: str = "", place: int = 0) -> Question | None:
        view = View(self.setup.game_at(row.entry), row.state, viewer)
        entry = view.entry(row.entry)
        asked = entry.board.open_questions
        if place >= len(asked):
            return None
        awaited = asked[place]
        veiled = awaited.fighter in view.hidden or (len(asked) > 1 and not viewer)
        return Question(
            fight=self.setup.uuid,
            entry=entry.number,
            fighter=awaited.fighter,
            account=self.account_of(awaited.fighter),
            options=() if veiled else _options(menu(view.game, self.setup.catalogue_at(entry), awaited), awaited),
            roll=awaited.kind == "roll",
            due=entry.due,
            gathering=entry.board.gathering,
            veiled=veiled,
            place=place,
            awaited={name: self.account_of(name) for name in entry.board.awaited},
            open_sides=open_sides(self.game, entry.board.scores),
            new_side=new_side(entry.board),
            in_a_campaign=bool(self.campaign),
            suggestions=[
                Suggestion(place, fighter, order)
                for place, (fighter, order) in enumerate(row.state.suggested.items())
                if fighter in view.suggested()
            ],
        )

    def enrol(self, account: Account) -> str:
        """The name that this fight knows a player by, which replies and exports show.

        A fighter with no player counts as a player of their own name, so a bare username could claim one.
        """
        with self.opened(self.name, writing=True) as fight:
            table = ChannelTable(fight.connection)
            known = {each: player for player, each in table.accounts(self.setup.uuid).items()}
            if account.id in known:
                return known[account.id]
            taken = set(map(fold, known.values()))
            player = next(name for name in _numbered(one_line(f"{account.name} on Discord")) if fold(name) not in taken)
            table.enrol(self.setup.uuid, account.id, player)
            return player
