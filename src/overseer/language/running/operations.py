"""What `Apply` can do. Each operation only works a value out, and takes nobody or nothing in its stride."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from overseer.engine import Outcome, Refusal, Sum
from overseer.language.limits import MAX_LETTERS
from overseer.language.running import handful, lists
from overseer.language.running.handful import Handful
from overseer.language.running.numbers import (
    Number,
    PastALimit,
    added,
    as_sum,
    checked,
    extreme,
    formula,
    is_ahead,
    resting_on,
    total,
    worked_out,
)
from overseer.language.running.state import Fight, Fighter, Held, OwnWord
from overseer.language.running.wording import spelled
from overseer.text.phrasing import counted
from overseer.text.words import fold


def _labelled(number: Number, label: str, *sources: object) -> Number:
    """One term with a name, as secret as its sources. Dice keep their own working."""
    whose = list(map(_as_source, sources))
    if isinstance(number, Sum) and number.rolled:
        return resting_on(number, *whose)
    return worked_out(total(number), label, as_sum(number), *whose)


def _called(value: Number | Handful | None, label: str, owner: Fighter | None) -> Number | Handful | None:
    """One term with a name, whatever went into it. Of dice, it is what is added to them."""
    if value is None:
        return None
    if isinstance(value, Handful):
        return value._replace(plus=worked_out(total(value.plus), label, as_sum(value.plus), _as_source(owner)))
    return worked_out(total(value), label, as_sum(value), _as_source(owner))


def _public(value: object) -> object:
    """Nobody's secret. A number keeps its name, if it has just one."""
    if isinstance(value, Sum):
        labels = [label for label, _ in value.terms]
        return Sum("", **{labels[0]: value.total}) if len(labels) == 1 else value.total
    return str(value) if isinstance(value, OwnWord) else value


def _counted(number: Number, noun: str) -> str:
    return OwnWord.resting_on(counted(total(number), noun), number)


def _not_too_long(words: str) -> str:
    if len(words) > MAX_LETTERS:
        raise PastALimit(f"makes words past the limit of {MAX_LETTERS:,} letters")
    return words


def _is(left: object, right: object) -> bool:
    """Words are alike whatever their case, since a catalogue spells its own."""
    return left.casefold() == right.casefold() if isinstance(left, str) and isinstance(right, str) else left == right


def _within(number: Number, lowest: Number, highest: Number) -> bool:
    return is_ahead(number, 0, total(lowest), total(highest))


def _as_source(source: object) -> Number:
    if isinstance(source, Fighter | OwnWord):
        return Sum(source.name if isinstance(source, Fighter) else source.owner)
    return source if isinstance(source, Sum) else 0


def _percentage(rounding: str, work: Callable[[int, int], int]) -> Callable[[Number, Number], Number]:
    of = formula(f"{{1}}% of {{0}}{rounding}", work, neutral=100)
    return lambda share, whole: of(whole, worked_out(total(share), "", share))


def _on_totals(work: Callable[[int, int], int]) -> Callable[[Number, Number], Number]:
    return lambda left, right: checked(work(total(left), total(right)))


def _sum(*terms: Number) -> Number:
    whole = 0
    for term in terms:
        if not isinstance(term, int):
            return added(*terms)
        whole += term
    return checked(whole)


def _count(entry: Held | None) -> Number:
    if entry is None or entry.holder is None:
        return 0
    held = entry.holding
    return Sum(entry.holder.name, **{entry.name: held.count if held else 0})


def _has(fighter: Fighter | None, entry: Held | None) -> bool:
    held = fighter.has.get(entry.key if entry.holder is fighter else entry.name) if fighter and entry else None
    return bool(held and held.count)


def _fighter(fight: Fight[Any], name: str) -> Any:
    try:
        return fight[name]
    except KeyError:
        raise Refusal(f"{name} is not in this fight.") from None


def _won(fight: Fight[Any], fighter: Fighter | None) -> bool:
    return fight.outcome == (Outcome("win", fighter.side) if fighter else Outcome("draw"))


COMPARISONS = {
    ">": partial(is_ahead, lowest=1),
    ">=": partial(is_ahead, lowest=0),
    "=": partial(is_ahead, lowest=0, highest=0),
    "<=": partial(is_ahead, highest=0),
    "<": partial(is_ahead, highest=-1),
}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "*": operator.mul,
    "/": lambda a, b: a // b if b else 0,
    "/ up": lambda a, b: -(-a // b) if b else 0,
    "%": lambda a, b: a * b // 100,
    "% up": lambda a, b: -(-a * b // 100),
    "remainder": lambda a, b: a % b if b else 0,
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": added,
    "-": operator.neg,
    "*": formula("{} × {}", _ARITHMETIC["*"], neutral=1),
    "/": formula("{} ÷ {}", _ARITHMETIC["/"], neutral=1),
    "/ up": formula("{} ÷ {}, rounded up", _ARITHMETIC["/ up"], neutral=1),
    "%": _percentage("", _ARITHMETIC["%"]),
    "% up": _percentage(", rounded up", _ARITHMETIC["% up"]),
    "remainder": formula("the remainder of {} ÷ {}", _ARITHMETIC["remainder"]),
    "min": extreme(min, "at most"),
    "max": extreme(max, "at least"),
    "abs": formula("the size of {}", abs),
    "natural": lambda number: as_sum(number).on_the_dice,
    "just": lambda number: worked_out(total(number), "", number),
    "labelled": _labelled,
    **COMPARISONS,
    "called": _called,
    "public": _public,
    "floored": lambda number: number.floored()._apart_from_its_dice() if isinstance(number, Sum) else max(number, 0),
    "within": _within,
    "is": _is,
    "list": lambda *words: _not_too_long(lists.joined(*words)),
    "lists": lists.lists,
    "amount": lists.amount_of,
    "counted": _counted,
    "spelled out": lambda value, type_: OwnWord.resting_on(spelled(value, type_), value),
    "joined": lambda *pieces: OwnWord.resting_on(_not_too_long("".join(pieces)), *pieces),
    "not": operator.not_,
    "standing": lambda fighter: bool(fighter and fighter.standing),
    "entry": Held,
    "name": lambda entry: entry.name if entry else "nothing",
    "holder": lambda entry, asker: (entry and entry.holder) or asker,
    "fate": lambda fighter: str(fighter.status) if fighter else "",
    "count": _count,
    "has": _has,
    "held": lambda entry: _has(entry and entry.holder, entry),
    "dice": handful.sized,
    "written": handful.written,
    "plus": handful.plus,
    "marked": handful.marked,
    "exploding": handful.exploding,
    "keeping highest": partial(handful.keeping, highest=True),
    "keeping lowest": partial(handful.keeping, highest=False),
    "counting": handful.counting,
    "sides": lambda held, holder: _labelled(held.dice.sides if held and held.dice else 0, "sides", holder),
    "how many": len,
    "whole": int,
    "spelled": lambda reading, *words: next((word for word in words if fold(word) == reading), reading),
}
QUIETLY: dict[str, Callable[..., Any]] = {
    **COMPARISONS,
    **{name: _on_totals(work) for name, work in _ARITHMETIC.items()},
    "+": _sum,
    "abs": lambda number: abs(total(number)),
    "min": lambda *numbers: min(numbers, key=total),
    "max": lambda *numbers: max(numbers, key=total),
    "called": lambda value: total(value) if isinstance(value, Sum) else value,
    "public": lambda value: total(value) if isinstance(value, Sum) else value,
    "floored": lambda number: max(total(number), 0),
}
"""Quicker forms, for when nobody reads the working."""
ON_THE_FIGHT: dict[str, Callable[..., Any]] = {
    "round": lambda fight: fight.round,
    "ruling": lambda fight, key: fight.rulings[key],
    "fighter": _fighter,
    "seat": lambda fight, fighter: fight.fighters.index(fighter) + 1 if fighter else 0,
    "won": _won,
}
