"""The game master's edits. Each form's fields become one edit, so that no name or reason is read as an order."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from overseer.engine.fighter import EachRound
from overseer.referee.reading.cursor import Cursor, NotUnderstood
from overseer.referee.reading.groups import Group
from overseer.referee.reading.improvising import read_amount
from overseer.referee.reading.items import Afflict, Change, Harm, Lift, Reveal
from overseer.referee.record.inputs import Affect, End, Leave, Move, Rule, Set, Skip
from overseer.refusal import Refusal
from overseer.text.phrasing import shortened
from overseer.text.words import fold, one_line
from overseer.web.access import Mastering
from overseer.web.routes.forms import Number, Text
from overseer.web.routes.table import refreshed

router = APIRouter(prefix="/tables/{seat}/edits")

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


@router.post("/health")
def change_health(
    request: Request,
    screen: Mastering,
    after: Number,
    do: Annotated[Literal["damage", "heal"], Form()],
    fighter: Text,
    amount: Text,
    rolled: Text = "",
    because: Text = "",
) -> Response:
    faces = tuple(map(_number, rolled.replace(",", " ").split()))
    screen.edit(Harm(_whom(fighter), do == "heal", *_amount(amount), faces, because), after)
    return refreshed(request, screen.table)


@router.post("/condition")
def give_condition(
    request: Request,
    screen: Mastering,
    after: Number,
    fighter: Text,
    condition: Text = "",
    rounds: Text = "",
    each_round: Annotated[Literal["", "damage", "heal"], Form()] = "",
    amount: Text = "",
    because: Text = "",
) -> Response:
    if bool(each_round) != bool(amount.strip()):
        raise Refusal("For damage or healing each round, choose which it is and give its amount.")
    toll = EachRound(each_round == "heal", *_amount(amount)) if each_round else None
    time = _number(rounds) if rounds.strip() else None
    screen.edit(Afflict(_whom(fighter), one_line(condition), time, toll, because), after)
    return refreshed(request, screen.table)


@router.post("/cure")
def end_condition(
    request: Request, screen: Mastering, after: Number, fighter: Text, condition: Text = "", because: Text = ""
) -> Response:
    screen.edit(Lift(_whom(fighter), one_line(condition), because), after)
    return refreshed(request, screen.table)


@router.post("/number")
def set_number(
    request: Request, screen: Mastering, after: Number, fighter: Text, field: Text, value: Text, because: Text = ""
) -> Response:
    if fold(value).startswith("+"):
        raise Refusal("Give the new value, not a change.")
    new = _FLAGS[fold(value)] if fold(value) in _FLAGS else _number(value, "a whole number, yes or no")
    screen.edit(Set(field, new, fighter=fighter, because=because), after)
    return refreshed(request, screen.table)


@router.post("/effect")
def add_effect(
    request: Request,
    screen: Mastering,
    after: Number,
    fighter: Text,
    stat: Text,
    change: Text,
    rounds: Text,
    because: Text = "",
) -> Response:
    screen.edit(Affect(stat, _number(change), _number(rounds), fighter=fighter, because=because), after)
    return refreshed(request, screen.table)


@router.post("/fighter")
def skip_reveal_or_remove(
    request: Request,
    screen: Mastering,
    after: Number,
    do: Annotated[Literal["skip", "reveal", "remove"], Form()],
    fighter: Text,
    because: Text = "",
) -> Response:
    changes: dict[str, Change] = {
        "skip": Skip(fighter=fighter, because=because),
        "reveal": Reveal(fighter, because),
        "remove": Leave("removed", fighter=fighter, because=because),
    }
    screen.edit(changes[do], after)
    return refreshed(request, screen.table)


@router.post("/side")
def move(
    request: Request, screen: Mastering, after: Number, fighter: Text, side: Number, because: Text = ""
) -> Response:
    screen.edit(Move(side, fighter=fighter, because=because), after)
    return refreshed(request, screen.table)


@router.post("/ruling")
def rule(request: Request, screen: Mastering, after: Number, ruling: Text, because: Text = "") -> Response:
    key, _, value = ruling.partition("=")
    screen.edit(Rule(key, value, because=because), after)
    return refreshed(request, screen.table)


@router.post("/end")
def end(request: Request, screen: Mastering, after: Number, winner: Number, because: Text = "") -> Response:
    """`winner` is a side, or 0 for a draw."""
    screen.edit(End(winner or None, because=because), after)
    return refreshed(request, screen.table)


def _whom(chosen: str) -> Group:
    """A fighter's name, or else "everyone:" or "side:2", since no name has a colon."""
    match chosen.partition(":"):
        case "everyone", ":", "":
            return Group(everyone=True)
        case "side", ":", side:
            return Group(sides=(_number(side),))
    return Group((chosen,))


def _amount(typed: str) -> tuple[str, int]:
    cursor = Cursor(typed, ())
    with suppress(NotUnderstood):
        amount = read_amount(cursor, "The amount")
        if not cursor.rest:
            return amount
    raise Refusal(f"“{shortened(typed)}” is not a whole number, or dice such as 2d4+1.")


def _number(typed: str, wanted: str = "a whole number") -> int:
    """Written as a post may have it, such as 1,000 or a phone's −2."""
    cursor = Cursor(typed, ())
    number = cursor.number()
    if number is None or cursor.rest:
        raise Refusal(f"“{shortened(typed)}” is not {wanted}.")
    return number
