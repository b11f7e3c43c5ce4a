"""Checking what is done at an event, for the whole game, a kind of entry or one entry."""

import re
from dataclasses import replace
from typing import Any

from overseer.language.book import (
    BEFORE_A_ROUND,
    EVENTS,
    EVENTS_OF_DAMAGE,
    FIGHT_ENDS,
    FIGHT_STARTS,
    ONCE_A_ROUND,
    ORDER_IS_SET,
    ROUND_ENDS,
    ROUND_OPENS,
    ROUND_STARTS,
    Handler,
)
from overseer.language.checking.names import Names, Typed
from overseer.language.checking.options import USE_IN_ACTIONS
from overseer.language.checking.scope import Scope
from overseer.language.checking.statements import body_of
from overseer.language.checking.values import Values
from overseer.language.faults import Mistake, nearest
from overseer.language.syntax.forms import NOTHING_BELOW
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.language.tree import (
    FIGHTER,
    ME,
    NUMBER,
    WORD,
    Body,
    Branch,
    Choose,
    Constant,
    If,
    Local,
    Procedure,
    Read,
    Store,
    parts,
)
from overseer.text.phrasing import listed
from overseer.text.words import fold

_OF_A_BLOW = {"harm": NUMBER, "attacker": FIGHTER, "target": FIGHTER, "type": WORD}  # In the order of `tree.Harm`.
_FOR_THE_TABLE = (ROUND_OPENS, ONCE_A_ROUND, FIGHT_ENDS)
_STEPS = (BEFORE_A_ROUND, ORDER_IS_SET)
_EVENTS = {fold(event): event for event in (*EVENTS, *EVENTS_OF_DAMAGE)}


def check_event(names: Names, line: Line, parsed: Parsed, owner: str = "", kind: str = "", works: Any = None) -> None:
    """`owner` is the entry or the kind that the line is under, and `works` its kind's test of whether it does."""
    typed, types, test, _about = parsed.children
    event = _event(typed)
    if not line.below:
        raise Mistake(NOTHING_BELOW)
    if types and event not in EVENTS_OF_DAMAGE:
        raise Mistake("“as” picks a type of damage, so it goes only with an event of damage.")
    if owner and event in (*_FOR_THE_TABLE, *_STEPS):
        raise Mistake(f"“{event}” belongs at the margin. For an entry, write “{ROUND_STARTS}” or “{ROUND_ENDS}”.")
    if event == BEFORE_A_ROUND and not test:
        raise Mistake(f"Say who has this to do, and end that in its lines, as in: {event}, if not Ready")
    scope = Scope(names).of_entry(kind)
    if event in _FOR_THE_TABLE:
        scope.attacker = Constant(None)
    if event in EVENTS_OF_DAMAGE:
        names.find("Health")
        for name, type_ in _OF_A_BLOW.items():
            scope.bind(name, Typed(Constant(None), type_))
    calm = Values(replace(scope, calm="the test of an event"))
    tests = [calm.flag(each) for each in (works, test) if each]
    body = body_of(scope, line.below)
    if scope.routine.uses_entries:
        raise Mistake(USE_IN_ACTIONS)
    if not owner and event in (FIGHT_STARTS, ROUND_STARTS, ROUND_ENDS):
        _warn_of_turns_taken(names, body)
    for each in () if event in _STEPS else reversed(tests):
        body = (If(line.number, (Branch(each, body),)),)
    names.book.procedures.append(Procedure(body))
    words = tuple(map(names.word, types.children)) if types else ()
    guard = tests[0] if tests and event in _STEPS else None
    handler = Handler(event, len(names.book.procedures) - 1, words, scope.routine.hurts, guard)
    names.book.events.add(event)
    names.book.handlers.setdefault(owner, []).append(handler)


def is_for_the_table(typed: str) -> bool:
    """Whether the event is run just once, and not for each fighter."""
    return _event(typed) in _FOR_THE_TABLE


def _warn_of_turns_taken(names: Names, body: Body) -> None:
    """Such an event reads as if it happened to everyone at once, but it is run for one fighter after another."""
    nodes = list(parts(body))
    for choice in (node for node in nodes if isinstance(node, Choose) and node.choosers.group == "fighter"):
        advice = "Write just “choose”, or put this under “once a round”."
        names.faults.warn(
            f"This event is run for every fighter, so each will be asked many times. {advice}", choice.line
        )
    read_of_others = {node.variable for node in nodes if isinstance(node, Read) and node.holder != Local(ME)}
    for change in (node for node in nodes if isinstance(node, Store) and node.variable in read_of_others):
        names.faults.warn(
            f"This event is run for one fighter after another, so the first sees the others' "
            f"{names.book.variables[change.variable].title} before this changes it. Change it in an earlier event.",
            change.line,
        )


def _event(typed: str) -> str:
    plain = re.sub(r"^when (?:a |each )?(?=round|fight)", "when the ", fold(typed)).replace("begin", "start")
    if plain in _EVENTS:
        return _EVENTS[plain]
    if "damage" in plain or "hit" in plain.split():
        choice = listed((f"“{event}”" for event in EVENTS_OF_DAMAGE), "or")
        raise Mistake(f"There is no event “{typed}”. For damage, write {choice}.")
    if "attack" in plain.split():
        raise Mistake(
            f"There is no event “{typed}”. Put these lines under the action, or write “before I deal damage”."
        )
    close = nearest(plain, EVENTS)
    choice = (
        f"Did you mean “{close}”?"
        if close
        else f"Write {listed((f'“{event}”' for event in (*EVENTS, *EVENTS_OF_DAMAGE)), 'or')}."
    )
    raise Mistake(f"There is no event “{typed}”. {choice}")
