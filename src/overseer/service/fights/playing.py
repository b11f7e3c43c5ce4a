"""Starting, playing and looking at stored fights."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from overseer.engine import RulesInForce
from overseer.markup import GAP, Paragraph
from overseer.referee.play.admission import SheetText
from overseer.referee.reading.items import Change
from overseer.referee.record.board import GM
from overseer.referee.record.entries import DiceSource, Row, Setup
from overseer.referee.referee import Referee
from overseer.refusal import Refusal
from overseer.service.characters.roster import Roster
from overseer.service.characters.settling import abandon
from overseer.service.durations import utc_now
from overseer.service.fights import in_campaigns, presenting
from overseer.service.fights.deadlines import retimed
from overseer.service.fights.opening import Opening, opening_of
from overseer.service.fights.posting import Posted, play_post
from overseer.service.refereeing import referee_for, thinking_unlocked
from overseer.service.refusals import Stale
from overseer.service.result import Result
from overseer.service.rulebooks import Rules
from overseer.store import Database, FightTable, StoredFight
from overseer.store.appearances import AppearanceTable
from overseer.store.links import LinkTable
from overseer.text.phrasing import counted
from overseer.text.words import printable


class Fights:
    """`viewer` is GM, a fighter, or empty for the public. Whoever it is, a reply to paste is the public view."""

    def __init__(self, database: Database, clock: Callable[[], datetime] = utc_now) -> None:
        self.database, self.clock = database, clock

    @staticmethod
    def at(location: str | None, *, serving: bool = False) -> "Fights":
        """`serving` is for a process with many users at once."""
        return Fights(Database(location, serving=serving))

    def new(
        self,
        name: str,
        rules: Rules,
        sides: Sequence[Sequence[SheetText]],
        dice: DiceSource = DiceSource.OWN,
        deadline: str = "",
        viewer: str = "",
        surprise: int = 0,
    ) -> Result:
        """With no sides at all the fight gathers: fighters `join` it until the game master posts `continue`.

        Under a campaign's rules, it goes into that campaign. The side with the `surprise` has round 1 to itself.
        """
        return self.begin(name, opening_of(rules, sides, dice, deadline, surprise, self.clock()), viewer)

    def begin(self, name: str, opening: Opening, viewer: str = "") -> Result:
        with Roster.opened(self.database, opening.campaign, self.clock(), writing=True) as roster:
            roster.warn_of_namesakes(opening.sheets)
            opened = presenting.replied(opening.store(roster, name), opening.row, viewer, opening.sheets)
        return presenting.warned(opened, [*opening.warnings, *roster.warnings])

    @thinking_unlocked
    def post(
        self,
        name: str,
        text: str,
        posted_as: str = "",
        key: str = "",
        viewer: str = "",
        *,
        story: str = "",
        not_now: bool = False,
        dry_run: bool = False,
        after: int | None = None,
    ) -> Result:
        """`after` is the entry that the poster was looking at. If the fight has moved on since, the post is stale."""
        posted = Posted(text, posted_as, key, story, not_now)
        with self.opened(name, writing=not dry_run) as fight:
            last = fight.last()
            _check_fresh(fight, last, after, key)
            trusted = presenting.view_of(fight, last, viewer).viewer == GM
            row, repeat = play_post(fight, last, self._referee(fight.setup), posted, trusted=trusted, dry_run=dry_run)
            if repeat:
                return presenting.answered(fight, last, viewer, row)
            if dry_run:
                return presenting.rehearsed(fight, last, row, viewer)
            warnings = in_campaigns.append(fight, last, [row], self.clock())
            return presenting.warned(presenting.answered(fight, row, viewer, row), warnings)

    @thinking_unlocked
    def edit(self, name: str, change: Change, viewer: str = "", *, key: str = "", after: int | None = None) -> Result:
        """One of the game master's changes, given as data. `key` and `after` are as for a post."""
        with self.opened(name, writing=True) as fight:
            last = fight.last()
            if first := key and fight.standing_with_key(key):
                return presenting.replied(fight, last, viewer, told=first)
            _check_fresh(fight, last, after, key)
            return self._appended(fight, last, self._referee(fight.setup).edit(last, change, key), viewer)

    @thinking_unlocked
    def join(
        self, name: str, sheet: SheetText | list[SheetText], side: int, viewer: str = "", *, key: str = ""
    ) -> Result:
        """A joining whose `key` stands already changes nothing, and gets its first reply again."""
        with self.opened(name, writing=True) as fight:
            last, referee = fight.last(), self._referee(fight.setup)
            if first := key and fight.standing_with_key(key):
                return presenting.replied(fight, last, viewer, told=first)
            checked, warnings = in_campaigns.admitted(
                fight, last, referee, sheet if isinstance(sheet, list) else [sheet]
            )
            LinkTable(fight.connection).drop_unseated(fight.setup.uuid, last.state)
            fight.append(row := referee.join(last, side, checked, key))
            return presenting.warned(presenting.replied(fight, row, viewer, checked), warnings)

    def undo(self, name: str, because: str, viewer: str = "", *, key: str = "", fresh_dice: bool = False) -> Result:
        with self.opened(name, writing=True) as fight:
            last = fight.last()
            if first := key and fight.standing_with_key(key):
                return presenting.replied(fight, last, viewer, told=first)
            if not last.state.last_standing:
                raise Refusal("No post stands, so there is nothing to undo. To start again, delete the fight.")
            before = fight.row(last.state.last_standing - 1)
            row = self._referee(fight.setup).undo(last, before, because, key, fresh_dice=fresh_dice)
            return self._appended(fight, last, row, viewer)

    def retime(self, name: str, wish: str, because: str = "", viewer: str = "", *, key: str = "") -> Result:
        """`wish` is a time for each answer, as `72h`; `+24h` for this answer alone; `pause`, `resume` or `none`."""
        with self.opened(name, writing=True) as fight:
            last = fight.last()
            if first := key and fight.standing_with_key(key):
                return presenting.replied(fight, last, viewer, told=first)
            fight.append(row := retimed(self._referee(fight.setup), last, wish, because, key))
            return presenting.replied(fight, row, viewer)

    def show(self, name: str, viewer: str = "", *, log: bool = False) -> Result:
        with self.opened(name) as fight:
            last = fight.last()
            entries = [row.entry for row in fight.rows()] if log else []
        return presenting.shown(fight, last, viewer, entries)

    def overview(self) -> Result:
        with self.database.transaction() as connection:
            return presenting.overview(FightTable(connection).listing(), self.clock())

    def nudge(self, only: str = "") -> Result:
        """Answer each overdue question by default, in a transaction for each fight."""
        nudged: list[Result] = []
        warnings = []
        for name in [only] if only else self._overdue():
            try:
                nudged += self._nudge(name)
            except Refusal as refusal:
                if only:
                    raise
                warnings.append(f"While nudging {name}: {refusal}")
        document = [block for each in nudged for block in (GAP, *each.document)][1:]
        data = {"nudged": [each.data for each in nudged]}
        return Result(document or [Paragraph.of("Nothing is overdue.")], data, warnings=warnings)

    def delete(self, name: str, *, discard_wounds: bool = False) -> Result:
        with self.opened(name, writing=True) as fight:
            posts = fight.last().entry.number
            is_unsettled = AppearanceTable(fight.connection).characters_in(fight.setup.uuid, unsettled=True)
            if fight.campaign:
                abandon(Roster.of(fight.connection, fight.campaign, self.clock()), fight, discard_wounds=discard_wounds)
            fight.delete()
        document = [Paragraph.of(f"Deleted {fight.name}, with {counted(posts, 'post')}.")]
        warnings = ["It had not been settled, so its characters are as they were before it."] if is_unsettled else []
        return Result(document, {"deleted": fight.name}, warnings=warnings)

    def rules_of(self, name: str) -> Rules:
        """The fight's own, as they now stand."""
        with self.opened(name) as fight:
            setup, entry = fight.setup, fight.last().entry
        kept = setup.game, setup.source_at(entry), RulesInForce(entry.board.rulings, setup.catalogue_at(entry))
        return Rules.of_campaign(fight.campaign, *kept) if fight.campaign else Rules.kept(*kept)

    @contextmanager
    def opened(self, name: str, *, writing: bool = False) -> Iterator[StoredFight]:
        with self.database.transaction(writing=writing) as connection:
            yield FightTable(connection).open(printable(name), locked=writing)

    def _appended(self, fight: StoredFight, last: Row, row: Row, viewer: str) -> Result:
        warnings = in_campaigns.append(fight, last, [row], self.clock())
        return presenting.warned(presenting.replied(fight, row, viewer), warnings)

    def _overdue(self) -> list[str]:
        with self.database.transaction() as connection:
            return FightTable(connection).due_by(self.clock())

    @thinking_unlocked
    def _nudge(self, name: str) -> Sequence[Result]:
        with self.opened(name, writing=True) as fight:
            last = fight.last()
            if not last.entry.overdue(self.clock()):
                return []
            fight.append(row := self._referee(fight.setup).nudge(last))
            return [presenting.replied(fight, row, "")]

    def _referee(self, setup: Setup) -> Referee:
        return referee_for(setup, self.clock().astimezone(UTC))


def _check_fresh(fight: StoredFight, last: Row, after: int | None, key: str) -> None:
    """A post that is sent again has itself moved the fight on, and is not stale for that."""
    if after is not None and _moved_on(fight, after, last) and not (key and fight.standing_with_key(key)):
        raise Stale("The fight has moved on since that was shown, so nothing was played. Look again.")


def _moved_on(fight: StoredFight, seen: int, last: Row) -> bool:
    """Story and orders ahead leave the open question as it was; anything else does not."""
    if not 0 <= seen <= last.entry.number:
        return True
    return seen < last.entry.number and fight.row(seen).state.position != last.state.position
