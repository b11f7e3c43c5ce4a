"""Whether a verified export can be played on. `verify` checks the log; play goes on from what is saved beside it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from overseer.dice import chain
from overseer.engine.catalogue import without_written
from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.game import AnyGame, stored
from overseer.engine.interruptions import OutOfStep
from overseer.engine.orders import BEST, CERTAIN
from overseer.engine.rulings import rulings_in_force
from overseer.referee.audit.verify import Audit
from overseer.referee.play.admission import SheetText
from overseer.referee.record.archive import Archive
from overseer.referee.record.board import GM
from overseer.referee.record.entries import LogEntry, Row, Seat, State
from overseer.referee.record.inputs import Join
from overseer.referee.record.position import Position
from overseer.referee.referee import Referee
from overseer.referee.show.score_sheet import scores_of
from overseer.refusal import Refusal
from overseer.text.words import printable


def check_playable(archive: Archive, audit: Audit) -> None:
    game = archive.setup.game_at()
    if any(entry.rules_version > game.version for entry in archive.entries):
        raise Refusal(f"That fight was played under newer {game.title} rules than are installed. Upgrade them.")
    try:
        part = next(_damaged_parts(game, archive, audit), "")
    except (OutOfStep, Exception):  # The file is anyone's, so it can break a game's own code in any way.
        part = "its saved state, rulings or catalogue"
    if part:
        raise Refusal(f"That export is damaged: {part} does not match its log or its game. Export the fight again.")


def rows_of(archive: Archive, audit: Audit) -> list[Row]:
    """Where the rules were replayed, play goes on from where they lead."""
    return [
        Row(entry, replace(state, position=audit.positions.get(entry.number, state.position)))
        for entry, state in zip(archive.entries, archive.states, strict=True)
    ]


def _damaged_parts(game: AnyGame, archive: Archive, audit: Audit) -> Iterator[str]:
    setup, deal = archive.setup, archive.states[-1].deal
    if not re.fullmatch(r"[0-9a-f-]{36}", setup.uuid) or archive.withheld:
        yield "its heading"
    if chain.anchor(setup.secret) != audit.chain.anchors[0]:
        yield "its secret"
    if (deal.revealed, list(deal.cuts)) != (len(audit.chain.links), audit.chain.cuts):
        yield "the state of its dice"
    entries = [entry for each in setup.catalogues for kind in game.entries for entry in without_written(each).all(kind)]
    if archive.entries[0].rules_version == game.version and any(any(entry.faults()) for entry in entries):
        yield "its catalogue"
    for number, (entry, state) in enumerate(zip(archive.entries, archive.states, strict=True)):
        game = setup.game_at(entry)
        if not _entry_is_sound(game, entry):
            yield f"entry {number}"
        logged = audit.chain.next_link[number], audit.last_standing[number]
        if not _state_is_sound(game, entry, state) or (state.deal.next, state.last_standing) != logged:
            yield f"the state after entry {number}"
        if not (
            _is_where_play_leads(game, state.position, audit.positions[number])
            if audit.positions
            else _can_be_taken_up(Referee(setup, entry.at), Row(entry, state))
        ):
            yield f"the fight after entry {number}"


def _can_be_taken_up(referee: Referee, row: Row) -> bool:
    """Rules that were not replayed from the start must at least resume the turn, and not break on a sheet."""
    for join in (made for made in row.entry.inputs if isinstance(made, Join)):
        with suppress(Refusal):  # Today's reader may turn down what an earlier one took.
            referee.check(row, SheetText(join.sheet, join.title, join.origin))
    return [fighter.name for fighter in referee.fighters(row)] == list(row.state.seats)


def _entry_is_sound(game: AnyGame, entry: LogEntry) -> bool:
    board, names = entry.board, [score.name for score in entry.board.scores]
    chosen = [f"{key}={value}" for key, value in board.rulings.items()]
    return (
        all(time.tzinfo for time in (entry.at, entry.due) if time)
        and all(1 <= score.side <= MAX_FIGHTERS for score in board.scores)
        and entry.key == printable(entry.key)
        and all(
            awaited.fighter in (*names, GM) and (awaited.options or awaited.dice) for awaited in board.open_questions
        )
        and bool(board.waiting or not entry.due)
        and (entry.rules_version < game.version or rulings_in_force(game.rulings, chosen) == board.rulings)
    )


def _state_is_sound(game: AnyGame, entry: LogEntry, state: State) -> bool:
    return (
        list(state.seats) == [score.name for score in entry.board.scores]
        and _plain(state.position)["state"]["rulings"].keys() == entry.board.rulings.keys()
        and all(_seat_is_sound(game, seat, state) for seat in state.seats.values())
    )


def _seat_is_sound(game: AnyGame, seat: Seat, state: State) -> bool:
    phrases = [*seat.held, *(order.phrase for order in seat.all_orders)]
    return (
        seat.tactic in ("", BEST, *game.tactic)
        and all(phrase.verb in game.verb and state.seats.keys() >= set(phrase.named) for phrase in phrases)
        and all(game.can_test(order.when) for order in seat.all_orders if order.when)
        and all(1 <= order.chance <= CERTAIN for order in seat.all_orders)
    )


def _is_where_play_leads(game: AnyGame, saved: Position, replayed: Position) -> bool:
    """What a game saved before it had a rulebook lacks the rulebook's notes, so it is compared by what can be seen."""
    view = _seen if game._former and game._former.is_a_former_fight(saved.state) else _decoded
    return bool(view(game, saved) == view(game, replayed))


def _decoded(game: AnyGame, position: Position) -> Any:
    """As today's rules read it, with the default of any field that they have gained since it was stored."""
    inputs = [
        replace(made, state=stored(game.load_fighter(made.state))) if isinstance(made, Join) else made
        for made in position.inputs
    ]
    return _plain([game.load(position.state), inputs, position.told])


def _seen(game: AnyGame, position: Position) -> Any:
    fight, (_, *rest) = game.load(position.state), _decoded(game, position)
    holdings = [fighter.has.keys() for fighter in fight.fighters]
    return scores_of(game, fight), holdings, fight.round, fight.to_act, fight.phase, fight.rulings, rest


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
