"""The declarations that stand alone: the order of turns, budgets, rulings and tactics."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from overseer.engine.actions import PASS
from overseer.language.book import Budget, Entry, Order, Preference, Ruling, Variable
from overseer.language.checking.clauses import Clauses, span_of, whole
from overseer.language.checking.names import Names, Typed
from overseer.language.checking.scope import Scope
from overseer.language.checking.values import Values
from overseer.language.faults import Mistake, mend
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import DICE, ME, NUMBER, TURN, Apply, Local, Read, Value
from overseer.text.words import fold, key_of

_SETTINGS = {
    "by_posting": "by_posting",
    "rolled_once": "kept",
    "in_secret": "secret",
    "all_at_once": "at_once",
    "sides_in_turn": "sides_in_turn",
}
_SIDES: dict[str, Literal["below", "above"]] = {"<": "below", ">": "above"}


def check_order(names: Names, orderings: Sequence[Any]) -> None:
    order, are_ties_settled = names.book.order, True
    scope, calm = Scope(names, purpose="the order of turns"), Values(Scope(names, calm="this part of the order"))
    if any(ordering.data == "turns_each" for ordering in orderings):
        scope.bind("turn", Typed(Local(TURN), NUMBER))
    for ordering in orderings:
        match ordering.data, ordering.children:
            case "turns_each", [turns]:
                order.turns = calm.number(turns).node
            case "kept_if", [test]:
                order.rolls_are_kept = calm.flag(test)
            case "by_number", [number]:
                order.keys.append(Values(scope).number(number).node)
                order.tied_in = number.children[-1] if number.data == "called" else _name_in(number)
            case "by_sides", _:
                order.keys.append(Apply("-", (Read(Local(ME), "side"),)))
            case "at_random", _:
                order.keys.append(None)
            case "roll_off", [dice]:
                order.roll_off = _roll_off(calm.any(dice))
            case setting, _ if setting in _SETTINGS:
                setattr(order, _SETTINGS[setting], True)
        if ordering.data not in (*_SETTINGS, "turns_each", "kept_if", "described"):
            are_ties_settled = ordering.data != "by_number"
    _check_parts_agree(order, has_rolled_keys=bool(scope.routine.deeds))
    if not are_ties_settled and not order.at_once:
        names.faults.warn(
            "A tie goes to whoever joined first. Add “, then at random” or, if so meant, “, then by seat”."
        )


def _check_parts_agree(order: Order, *, has_rolled_keys: bool) -> None:
    is_chosen_first = order.secret or order.at_once
    if order.by_posting and (order.keys or is_chosen_first or order.turns or order.sides_in_turn):
        raise Mistake("“by posting” goes alone. For everyone to post and then act together, write: order all at once")
    if (order.turns or order.roll_off or order.sides_in_turn) and (is_chosen_first or order.kept):
        raise Mistake("“in secret”, “all at once” and “rolled once” go only with “by …” and “at random”.")
    if order.roll_off and (len(order.keys) != 1 or order.keys[0] is None or has_rolled_keys):
        raise Mistake("A roll-off settles a tie in one number, as in: order by Speed, then by a roll-off of 1d10")


def _roll_off(dice: Typed) -> Value:
    if dice.type != DICE or not dice.span or dice.span[0] < 1:
        raise Mistake("A roll-off is of plain dice, as in: then by a roll-off of 1d10")
    return dice.node


def _name_in(number: Any) -> str:
    return str(number.children[0]) if number.data == "name" else "the order of turns"


def check_budget(names: Names, points: Any, among: Sequence[str]) -> None:
    keys = []
    for typed in among:
        stat = names.find(typed)
        is_priced = isinstance(stat, Variable) and (stat.type in (NUMBER, DICE) or stat.kind)
        if not isinstance(stat, Variable) or not is_priced or (stat.role not in ("stat", "list") and stat.key != "hp"):
            raise Mistake(f"Points go into a stat that holds a number, dice or entries, and {typed} is not one.")
        keys.append("max_hp" if stat.key == "hp" else stat.key)
    names.book.budgets.append(Budget(Values(Scope(names, calm="a budget")).number(points).node, tuple(keys)))


def declare_ruling(names: Names, line: Line, title: str, parsed: Parsed) -> None:
    key, clauses = key_of(title), Clauses(parsed, "A ruling", "range", "fixed")
    if not re.fullmatch("[a-z0-9_]+", key) or any(ruling.key == key for ruling in names.book.rulings):
        raise Mistake("A ruling needs a name of its own, in plain letters.")
    numbers = span_of(clauses["range"]) if "range" in clauses else None
    if numbers and (numbers[1] is None or numbers[0] < 0):
        raise Mistake("A ruling's numbers start at 0 or more, and have an end, as in: 1 to 100")
    readings = {}
    for reading in line.everything_below():
        with names.faults.at(reading.number):
            value, meaning = map(str, names.parse(reading, "reading").children)
            if not re.fullmatch("[0-9]+" if numbers else "[a-z0-9-]+", fold(value)):
                raise Mistake("A reading is a number if the ruling has a range, and else one word, such as “at-least”.")
            readings[fold(value)] = meaning
    if not readings:
        raise Mistake('A ruling needs its readings under it, the usual one first, as in: "yes": "A tie is a hit."')
    names.book.rulings.append(Ruling(key, readings, numbers and (numbers[0], numbers[1] or 0), "fixed" in clauses))


def check_tactic(names: Names, line: Line, name: str) -> None:
    if not line.below:
        raise Mistake('A tactic needs orders under it, the most preferred first, as in: "drink" when Health below 5')
    preferences = names.book.tactics[fold(name)] = []
    for each in line.everything_below():
        with names.faults.at(each.number):
            preferences.append(_preference(names, names.parse(each, "preference")))


def _preference(names: Names, parsed: Parsed) -> Preference:
    text, thing, amount, manner, number, sign, bound = parsed.children
    book = names.book
    if fold(text) not in (*book.words, PASS.word):
        raise Mistake(f"There is no order “{text}”. {mend(text, book.words)}")
    if manner and fold(manner) not in book.manners:
        raise Mistake(f"Nothing is done with “{manner}”. {mend(manner, book.manners)}")
    if thing and not isinstance(names.find(thing), Entry):
        raise Mistake(f"{thing} is not an entry, so an order cannot name it.")
    if amount and not (fold(text) in book.words and book.words[fold(text)].amount):
        raise Mistake(f"“{text}” takes no amount.")
    preference = Preference(
        fold(text), names.titles[fold(thing)] if thing else "", int(amount or 0), fold(manner or "")
    )
    if not number:
        return preference
    pool = names.find(number)
    if not isinstance(pool, Variable) or (pool.role != "pool" and pool.key != "hp") or sign not in _SIDES:
        raise Mistake("A tactic can ask whether Health or a pool is below or above a number.")
    return replace(preference, when=(pool.key, _SIDES[sign], whole(bound)))
