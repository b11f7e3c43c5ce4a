"""A fight as JSON, for one viewer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from overseer.engine import Catalogue
from overseer.engine.game import AnyGame
from overseer.engine.question import Asked
from overseer.referee.record.board import Awaited
from overseer.referee.record.entries import LogEntry, Setup
from overseer.referee.record.inputs import throws_in
from overseer.referee.show import replies
from overseer.referee.show.menu import Offered, menu
from overseer.referee.show.view import View
from overseer.shelf import house_rules_in


def fight_json(name: str, setup: Setup, view: View, latest: LogEntry, warnings: Sequence[str] = ()) -> dict[str, Any]:
    entry = view.entry(latest)
    board, orders, held = entry.board, view.orders_ahead(), view.held()
    due, house_rules = msgspec.to_builtins(entry.due), house_rules_in(setup.source_at(latest))
    asked = partial(_awaited, view.game, setup.catalogue_at(latest))
    return {
        "name": name,
        "uuid": setup.uuid,
        "game": setup.game,
        "dice": setup.dice,
        "entry": entry.number,
        "round": board.round,
        "gathering": board.gathering,
        "outcome": msgspec.to_builtins(board.outcome),
        "rulings": board.rulings,
        **({"house_rules": house_rules} if house_rules else {}),
        "warnings": [*warnings, *board.warnings],
        **({"paused": True} if entry.clock and entry.clock.paused else {}),
        "waiting": [asked(awaited) | ({"due": due} if due else {}) for awaited in board.waiting],
        **({"chosen": list(map(asked, board.chosen))} if board.chosen else {}),
        "fighters": [
            {
                "name": score.name,
                "side": score.side,
                "player": view.state.seats[score.name].player,
                "status": score.status,
                "hp": score.hp,
                "max_hp": score.max_hp,
                "health": score.health,
                **score.numbers,
                "marks": score.notes,
                "effects": score.effects,
                "held": held.get(score.name),
                "orders": orders.get(score.name),
            }
            for score in board.scores
        ],
    }


def log_json(view: View, entries: Sequence[LogEntry]) -> list[dict[str, Any]]:
    undone = {entry.voids for entry in entries if entry.voids}
    return [
        {
            "entry": entry.number,
            "kind": entry.kind,
            "at": msgspec.to_builtins(entry.at),
            "undone": entry.number in undone,
            "lines": [replies.sentence(line) for line in entry.log],
            "rolls": [
                {"fighter": made.fighter, "dice": made.dice, "faces": made.faces, "reported": not made.link}
                for made in throws_in(entry.inputs)
            ],
        }
        for entry in map(view.entry, entries)
    ]


def _awaited(game: AnyGame, catalogue: Catalogue, awaited: Awaited) -> dict[str, Any]:
    asked = {"fighter": awaited.fighter, "kind": awaited.kind}
    if awaited.kind == "roll":
        return asked | {"dice": awaited.dice}
    leeway = {
        option: {"most": each.most, "more": each.more, "others": each.others} for option, each in awaited.leeway.items()
    }
    how = "" if awaited.asked is Asked.ALONE else awaited.asked
    moves = [_move(each) for each in menu(game, catalogue, awaited) if awaited.moves]
    extras = {"stakes": awaited.stakes, "moves": moves, "leeway": leeway, "asked": how, "question": awaited.purpose}
    return asked | {"options": awaited.options} | {key: value for key, value in extras.items() if value}


def _move(move: Offered) -> dict[str, Any]:
    options = {way.option: [*move.facts, *way.facts] for way in move.ways}
    return {"name": move.name, "about": move.about, "options": options, "barred": move.barred or None}
