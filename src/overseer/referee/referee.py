"""The referee: given a fight's latest row and something that happens, it writes the next row."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from overseer.dice import chain
from overseer.engine import Fight, Fighter, RulesInForce, Secret
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import OutOfStep, WouldDraw, WouldShow, WouldThink
from overseer.engine.orders import Phrase
from overseer.referee.play.admission import Checked, SheetText, admit, assemble, check
from overseer.referee.play.live_table import LiveTable
from overseer.referee.play.outlook import outlook_of
from overseer.referee.play.revising import Revision
from overseer.referee.play.secrecy import keep_orders_secret, keep_post_secret
from overseer.referee.play.sides import check_open
from overseer.referee.play.speaking import check_rolls_are_wanted, speak_all
from overseer.referee.play.thinking import Thinker, plainly
from overseer.referee.reading.items import Change, Post, Speech, line_of_orders, spoken, with_reason
from overseer.referee.reading.post import PostReader, story_lines
from overseer.referee.reading.tidy import TidyReader
from overseer.referee.record import remarks
from overseer.referee.record.board import GM, Board, for_what
from overseer.referee.record.deal import Deal
from overseer.referee.record.editions import MAX_CHANGED_LINES, amendments, changes, fingerprint
from overseer.referee.record.entries import Clock, DiceSource, LogEntry, Row, Setup, State
from overseer.referee.record.inputs import Continue, Edit, Input, Join, Refit, Rule, Surprise
from overseer.referee.record.log import Remark, Term, line_of, mentioning
from overseer.referee.record.position import Position
from overseer.referee.show.score_sheet import board_of
from overseer.refusal import Refusal
from overseer.text.phrasing import as_reason, listed
from overseer.text.words import printable

_FRESH_DICE = " The next rolls use fresh dice."
_SAME_DICE = " The next rolls use the same dice again, and everyone has now seen them."


class Posted(NamedTuple):
    """A post as it reaches us. `story` comes from a box of its own, and is never played.

    With `not_now`, its orders ahead are for next time even if its speaker is being asked.
    """

    text: str
    speaker: str = ""
    key: str = ""
    story: str = ""
    not_now: bool = False

    @property
    def whole(self) -> str:
        return printable("\n".join(filter(None, [self.text, self.story])))


class Referee:
    """Rows are never changed, and nothing here is stored: a refusal leaves no trace."""

    def __init__(self, setup: Setup, now: datetime, thinker: Thinker = plainly) -> None:
        self.setup, self.now, self.thinker = setup, now, thinker

    def game(self, last: Row) -> AnyGame:
        return self.setup.game_at(last.entry)

    def open(self, sides: Sequence[Sequence[Checked]], surprise: int = 0) -> Row:
        """The opening entry. With no sides, the fight gathers: fighters join it, and then it is begun.

        `surprise` is the side that has the first round to itself, if any does.
        """
        game = self.setup.game_at()
        state, joins = assemble(game, self.setup.rulings, sides)
        table = LiveTable(game, self.setup, state, self.thinker)
        if joins or surprise:
            table.advance(*joins, *([Surprise(surprise)] if surprise else []), Continue())
        return self._row(None, table, kind="opening")

    def fight(self, last: Row) -> Fight[Any]:
        return (self._resume(last) or self._rewound(last)).fight

    def fighters(self, last: Row) -> list[Fighter]:
        return self.fight(last).fighters

    def read(self, last: Row, posted: Posted) -> Post:
        """A post's orders and story, with nothing played."""
        return self._read(last, self._resume(last) or self._rewound(last), posted)

    def _read(self, last: Row, table: LiveTable, posted: Posted) -> Post:
        outlook = outlook_of(table, lambda: self._resume(last) or self._rewound(last))
        post = PostReader(table.game, table.fight.fighters, outlook).read(posted.text, posted.speaker)
        post.story += story_lines(posted.story, last.state.seats)
        check_rolls_are_wanted(table, post.speeches)
        if not (post.speeches or post.suggested or post.story):
            raise Refusal("The post has nothing in it but quotes or blank lines.")
        return post

    def post(
        self, last: Row, posted: Posted, read: Post | None = None, *, trusted: bool = False, dry_run: bool = False
    ) -> Row:
        """Play a post or, if it has been `read` already, just that much of it."""
        table = self._resume(last)
        if table is None:
            return self._restart(last)
        post = read or self._read(last, table, posted)
        table.trusted, table.dry_run, table.not_now = trusted or post.posted_as == GM, dry_run, posted.not_now
        orders = [line_of_orders(table.game, speech) for speech in post.speeches]
        for line in post.story:
            table.say(line)
        try:
            speak_all(table, post.speeches)
        except WouldShow as stop:
            table.say(_would_do(stop))
            for speech, each in zip(post.speeches, orders, strict=True):
                table.say(remarks.WouldOrder(speech.speaker, each))
            keep_post_secret(table, post, has_text=bool(posted.text), cut_short=True)
            return self._row(last, table, last.entry.board, kind="post", orders="\n".join(orders))
        _keep_suggestions(table, post)
        if not post.speeches and not post.suggested:
            table.say(remarks.NothingChanged())
        keep_post_secret(table, post, has_text=bool(posted.text))
        return self._row(
            last,
            table,
            kind="post",
            speaker=post.posted_as,
            key=posted.key,
            text=posted.whole,
            orders="\n".join(orders),
        )

    def edit(self, last: Row, change: Change, key: str = "") -> Row:
        """One of the game master's changes, which a form gives as data."""
        change = TidyReader(self.game(last), self.fighters(last)).edits.checked(with_reason(change, change.because))
        speech = Speech(GM, [change])
        return self.post(last, Posted(line_of_orders(self.game(last), speech), GM, key), Post([speech], posted_as=GM))

    def check(self, last: Row, sheet: SheetText) -> Checked:
        """A sheet under this fight's catalogue, and the rulings now in force."""
        rulings = self.game(last).default_rulings | last.entry.board.rulings
        return check(self.game(last), RulesInForce(rulings, self.setup.catalogue_at(last.entry)), sheet)

    def join(self, last: Row, side: int, sheets: Sequence[Checked], key: str = "") -> Row:
        check_open(self.game(last), last.entry.board.scores, side, len(sheets))
        if last.entry.board.outcome:
            raise Refusal("The fight is over, so nobody can join it. Undo its last post, or start a new fight.")
        table = self._resume(last)
        if table is None:
            return self._restart(last)
        table.advance(*admit(table.game, table.state, [(side, sheet) for sheet in sheets]))
        return self._row(last, table, kind="join", key=key)

    def impose(self, last: Row, edits: Sequence[Refit | Rule]) -> Row:
        """Edits that come from outside the fight, and so are in no post."""
        table = self._resume(last)
        if table is None:
            raise Refusal(
                "The rules have been corrected since that fight's turn began. Post in it once, and try again."
            )
        table.advance(*edits)
        return self._row(last, table, kind="post", speaker=GM)

    def retime(self, last: Row, clock: Clock, seconds: int, what: str, because: str, key: str = "") -> Row:
        """Change the deadline. The open question has `seconds` from now, if the clock runs."""
        table = self._resume(last)
        if table is None:
            return self._restart(last)
        table.say(remarks.Retimed(what, _reason(because, table.state)))
        if not self._uses_our_dice(last.entry):  # An overdue roll will now be made with them.
            for number in range(table.state.deal.chains):
                table.say(remarks.Anchored(number * chain.LENGTH + 1, chain.anchor(self.setup.secret, number).hex()))
        row = self._row(last, table, last.entry.board, kind="deadline", key=key)
        due = self._due(row.entry.board, clock) and self.now + timedelta(seconds=seconds)
        return Row(replace(row.entry, clock=clock, due=due), row.state)

    def revise(
        self,
        last: Row,
        new: AnyGame,
        catalogue: int,
        joins: Mapping[str, Join],
        because: str,
        rulings: Sequence[Rule] = (),
    ) -> tuple[Row, list[str]]:
        """Play on by another of the set-up's editions or catalogues. The warnings are for the game master."""
        old, state = self.game(last), self._state(last)
        source = new._source or ""
        changed = list(changes(old._source or "", source))
        catalogues = self.setup.catalogue_at(last.entry), self.setup.catalogues[catalogue]
        if not changed and catalogue == last.entry.catalogue:
            raise Refusal("The fight is already played by that rulebook, line for line.")
        if len(changed) > MAX_CHANGED_LINES:
            raise Refusal(f"That is past the limit of {MAX_CHANGED_LINES} lines out and in at once. Do it in steps.")
        was_answered = bool(_answers(state.position)[1])
        revision = Revision(old, new, state.position, *catalogues)
        rereadings = revision.rereadings(joins)
        revision.check_sheets_were_read()
        state.position = revision.position(rereadings)
        reason = _reason(because, state)
        told: list[Remark] = [remarks.Revised(reason, fingerprint(source)), *changed] if changed else []
        if catalogue != last.entry.catalogue:
            told += [remarks.Recatalogued(reason), *map(remarks.EntryChanged, amendments(*catalogues))]
        table = LiveTable(new, self.setup, state, self.thinker)
        for remark in (*told, *revision.unsay(state)):
            table.say(remark)
        if was_answered:
            table.say(remarks.BegunAgain())
        table.inputs += rereadings
        table.advance(*rulings)
        row = self._row(last, table, kind="revision")
        return Row(replace(row.entry, catalogue=catalogue), row.state), list(dict.fromkeys(revision.warnings))

    def nudge(self, last: Row) -> Row:
        """Answer for whoever is overdue, until the turn ends or someone else is asked."""
        table = self._resume(last)
        if table is None:
            return self._restart(last)
        table.overdue = last.entry.board.awaited
        table.advance()
        return self._row(last, table, kind="nudge")

    def undo(self, last: Row, before: Row, because: str, key: str = "", *, fresh_dice: bool) -> Row:
        """Void the last post that stands, where `before` is the row that it followed."""
        reason = as_reason(because)
        if not reason:
            raise Refusal("An undo is public, and needs its reason. Say why.")
        state, deal = _copy(before.state), last.state.deal
        state.deal = Deal(deal.revealed + 1 if fresh_dice else state.deal.next, deal.revealed, deal.cuts)
        state.numbered, state.undos = last.state.numbered, last.state.undos + 1
        state.hidden = list(dict.fromkeys(state.hidden + last.state.hidden))
        board = self._with_choices_set_aside(Row(before.entry, state), last.state)
        dice = ""
        if before.state.deal.next <= deal.revealed:
            dice = _FRESH_DICE if fresh_dice else _SAME_DICE
        undone = remarks.Undone(
            last.state.last_standing, mentioning(reason, last.state.seats, "of a hidden matter"), dice
        )
        set_aside = len(board.chosen) < len(before.entry.board.chosen)
        told = [undone, *([remarks.AllChooseAgain(listed(board.awaited))] if set_aside else [])]
        entry = LogEntry(
            number=last.entry.number + 1,
            kind="undo",
            key=key,
            at=self.now,
            rules_version=before.entry.rules_version,
            edition=before.entry.edition,
            catalogue=before.entry.catalogue,
            log=tuple(map(line_of, told)),
            voids=last.state.last_standing,
            fresh_dice=fresh_dice,
            due=self._due(board, self.setup.clock_at(before.entry)),
            clock=before.entry.clock and replace(before.entry.clock, left=None),
            board=board,
        )
        return Row(entry, state)

    def with_choices_imagined(self, last: Row) -> Row:
        """The row with a stand-in for each sealed choice, so that playing on from it tells nothing of the real ones."""
        state = _copy(last.state)
        for name, seat in state.seats.items():
            if seat.secret and seat.held:
                speeches = self.read(last, Posted(seat.offered[-1], name)).speeches if seat.offered else ()
                seat.held = [item for speech in speeches for item in speech.items if isinstance(item, Phrase)]
        return Row(last.entry, state)

    def _with_choices_set_aside(self, restored: Row, undone: State) -> Board:
        """Sealed choices that have been opened since are no secret, so everyone makes theirs again."""
        state = restored.state
        played_on = _answers(state.position) != _answers(undone.position)
        seen = [name for name in state.seats if state.is_secret(name) and (played_on or not undone.is_secret(name))]
        for name in seen:
            state.seats[name] = replace(state.seats[name], held=[], story=[], secret=False)
            state.suggested.pop(name, None)
        table = self._resume(restored) if seen else None
        return board_of(table, state.hidden) if table else restored.entry.board

    def _state(self, last: Row) -> State:
        game, state, version = self.game(last), _copy(last.state), last.entry.rules_version
        if version > game.version:
            raise Refusal(f"This fight was played under newer {game.title} rules than are installed. Upgrade them.")
        if version < game.version:
            state.position = state.position.upgraded(game, version)
        return state

    def _resume(self, last: Row) -> LiveTable | None:
        """The table as the last row left it, or None if the open turn no longer replays."""
        table = LiveTable(self.game(last), self.setup, self._state(last), self.thinker)
        try:
            table.advance()
        except OutOfStep:
            return None
        table.stood = set() if table.fight.outcome else {fighter.name for fighter in table.fight.standing()}
        return table

    def _rewound(self, last: Row) -> LiveTable:
        table = LiveTable(self.game(last), self.setup, self._state(last), self.thinker)
        table.say(remarks.Restarted())
        table.rewind()
        return table

    def _restart(self, last: Row) -> Row:
        table = self._rewound(last)
        table.advance()
        return self._row(last, table, kind="restart")

    def _row(self, last: Row | None, table: LiveTable, board: Board | None = None, **fields: Any) -> Row:
        state, board = table.state, board or board_of(table, table.state.hidden)
        published = last.state.deal.chains if last else 0
        anchors = {each: chain.anchor(self.setup.secret, each).hex() for each in range(published, state.deal.chains)}
        announced = [line_of(remarks.Anchored(each * chain.LENGTH + 1, anchors[each])) for each in anchors]
        previous = last.entry if last else None
        clock = previous.clock if previous else None
        answered = any(not isinstance(each, Edit) for each in table.inputs)
        same_wait = last and not answered and board.waiting and _awaited(last.entry.board) >= _awaited(board)
        state.position = table.position
        if table.inputs:
            state.suggested = {}
        state.last_standing = last.entry.number + 1 if last else 0
        if last:
            _note_hidden_namesakes(state, last.state)
        keep_orders_secret(table)
        entry = LogEntry(
            number=state.last_standing,
            at=self.now,
            rules_version=table.game.version,
            edition=self.setup.editions.index(table.game._source) if table.game._source else 0,
            catalogue=previous.catalogue if previous else 0,
            inputs=tuple(table.inputs),
            log=(*(announced if self._uses_our_dice(previous) else ()), *table.lines),
            anchors=tuple(anchors.values()),
            cuts=state.deal.cuts[len(last.state.deal.cuts) if last else 0 :],
            due=last.entry.due if last and same_wait else self._due(board, self.setup.clock_at(previous)),
            clock=clock if same_wait or not clock else replace(clock, left=None),
            board=board,
            **fields,
        )
        return Row(entry, state)

    def _uses_our_dice(self, entry: LogEntry | None) -> bool:
        return self.setup.dice is DiceSource.OWN or bool(self.setup.deadline or (entry and entry.clock))

    def _due(self, board: Board, clock: Clock) -> datetime | None:
        owed = any(awaited.fighter != GM for awaited in board.waiting)
        return self.now + timedelta(seconds=clock.allowed) if clock.allowed and owed and not clock.paused else None


def _reason(because: str, state: State) -> Term:
    return mentioning(as_reason(because) and f", because {as_reason(because)}", state.seats, "")


def _would_do(stop: WouldShow) -> Remark:
    if isinstance(stop, WouldDraw):
        return remarks.WouldRoll(stop.fighter, for_what(stop.purpose))
    return remarks.WouldChoose(stop.fighter) if isinstance(stop, WouldThink) else remarks.WouldOpen()


def _copy(state: State) -> State:
    return msgspec.json.decode(msgspec.json.encode(state), type=State)


def _awaited(board: Board) -> set[tuple[str, str, int]]:
    return {(awaited.fighter, awaited.kind, board.round) for awaited in board.waiting}


def _answers(position: Position) -> tuple[bytes, list[Input]]:
    return bytes(position.state), [made for made in position.inputs if not isinstance(made, Edit)]


def _note_hidden_namesakes(state: State, before: State) -> None:
    """A newcomer may take the name of a hidden fighter whose coming was undone."""
    for name in before.hidden:
        if name in state.seats and name not in before.seats:
            state.hidden_before[name] = state.last_standing


def _keep_suggestions(table: LiveTable, post: Post) -> None:
    """Whatever a fighter posts next takes the place of what was suggested for them."""
    for name in (post.posted_as, *(speech.speaker for speech in post.speeches)):
        table.state.suggested.pop(name, None)
    for speech in post.suggested:
        order = ", ".join(spoken(table.game, item) for item in speech.items)
        table.state.suggested[speech.speaker] = order
        veiled = "an order, which only the view for GM shows"
        table.say(remarks.Suggested(speech.speaker, Secret(speech.speaker, f"“{order}”", veiled)))
