"""A stored fight as a `Result`, for one viewer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from overseer.markup import Block, Grid, Heading, Paragraph
from overseer.referee.play.admission import Checked
from overseer.referee.record.board import GM
from overseer.referee.record.entries import LogEntry, Row
from overseer.referee.record.remarks import Suggested
from overseer.referee.show import replies
from overseer.referee.show.view import View
from overseer.service.fights.as_json import fight_json, log_json
from overseer.service.result import Result
from overseer.service.rulebooks import sheet_warnings
from overseer.store import StoredFight
from overseer.store.fights import ListedFight


def view_of(fight: StoredFight, last: Row, viewer: str) -> View:
    return View.of(fight.setup.game_at(last.entry), last.state, viewer)


def replied(
    fight: StoredFight, last: Row, viewer: str, sheets: Sequence[Checked] = (), told: Row | None = None
) -> Result:
    """The fight as of `last`, with the reply to `told`, which is the same row unless a post is repeated."""
    view, told = view_of(fight, last, viewer), told or last
    warnings = list(dict.fromkeys(warning for sheet in sheets for warning in _warnings(sheet, view)))
    public = replies.reply(fight.name, fight.setup, View(fight.setup.game_at(told.entry), told.state), told.entry)
    private = replies.reply(fight.name, fight.setup, view, told.entry) if view.viewer else public
    data = fight_json(fight.name, fight.setup, view, last.entry, warnings)
    return Result(public, data, private=() if private == public else private, warnings=warnings)


def warned(result: Result, warnings: Sequence[str]) -> Result:
    """With further warnings, which come first."""
    data = result.data | {"warnings": [*warnings, *result.data["warnings"]]}
    return replace(result, data=data, warnings=[*warnings, *result.warnings])


def answered(fight: StoredFight, last: Row, viewer: str, post: Row) -> Result:
    """The reply to a post, with whatever it seems to mean and was not played."""
    result, view = replied(fight, last, viewer, told=post), view_of(fight, post, viewer)
    named = [line.terms["fighter"].text for line in post.entry.log if line.tells(Suggested)]
    orders = {name: order for name, order in view.suggested().items() if name in named}
    suggested = orders.get(post.entry.speaker) or "\n".join(f"{name}: {order}" for name, order in orders.items())
    return replace(result, data=result.data | {"suggested": suggested or None})


def rehearsed(fight: StoredFight, last: Row, row: Row, viewer: str) -> Result:
    result = answered(fight, last, viewer, row)
    heading = Heading("Dry run: nothing is stored")
    return replace(result, document=[heading, *result.document], data=result.data | {"dry_run": True})


def shown(fight: StoredFight, last: Row, viewer: str, log: Sequence[LogEntry]) -> Result:
    """The score sheet or, given every entry, the whole log."""

    def seen_by(view: View) -> list[Block]:
        if log:
            return replies.whole_log(fight.name, fight.setup, view, log)
        return replies.score_sheet(fight.name, fight.setup, view, last.entry)

    view = view_of(fight, last, viewer)
    data = fight_json(fight.name, fight.setup, view, last.entry) | ({"log": log_json(view, log)} if log else {})
    return Result(seen_by(replace(view, viewer="")), data, private=seen_by(view) if view.viewer else ())


def overview(fights: Iterable[ListedFight], now: datetime) -> Result:
    rows, listing = [], []
    for fight in fights:
        rows.append([fight.name, fight.game, str(fight.latest.board.round), progress(fight.latest, now)])
        listing.append(_listing(fight, now))
    block = Grid(["Fight", "Game", "Round", "State"], rows) if rows else Paragraph.of("No fight has been started yet.")
    return Result([block], {"fights": listing})


def _warnings(checked: Checked, view: View) -> list[str]:
    name = checked.sheet.name
    own = [f"{name}: {each}" for each in sheet_warnings(checked, withheld=checked.hidden and view.viewer != GM)]
    if not checked.hidden:
        return own
    if view.game._source and any(sheet in checked.text for sheet in view.game.ready.values()):
        own.append(f"{name}'s sheet is in the rulebook, which every player can read. Give it a file of its own.")
    return [
        f"{name} is hidden, but totals and exact damage stay public. From them players can work out what "
        f"{name} adds and blocks and, as the health band changes, roughly how much health there is.",
        *own,
    ]


def progress(entry: LogEntry, now: datetime) -> str:
    if not entry.board.waiting:
        return replies.outcome(entry.board)
    due = f", {'OVERDUE since' if entry.overdue(now) else 'due'} {replies.moment(entry.due)}" if entry.due else ""
    return f"Waiting for {entry.board.whom}{', paused' if entry.clock and entry.clock.paused else due}"


def _listing(fight: ListedFight, now: datetime) -> dict[str, object]:
    entry, board = fight.latest, fight.latest.board
    return {
        "name": fight.name,
        "game": fight.game,
        "round": board.round,
        "outcome": board.outcome,
        "waiting": [{"fighter": awaited.fighter, "kind": awaited.kind} for awaited in board.waiting],
        "due": entry.due,
        "overdue": entry.overdue(now),
    }
