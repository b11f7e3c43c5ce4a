"""Checking what is written with brackets: `min(a, b)`, and `count(each foe)`, which goes through a group."""

from collections.abc import Callable, Sequence
from typing import Any

from overseer.language.checking import references
from overseer.language.checking.arithmetic import as_number, with_its_dice
from overseer.language.checking.names import Typed
from overseer.language.checking.scope import Scope
from overseer.language.faults import Mistake, mend
from overseer.language.tree import DICE, FIGHTER, FLAG, NUMBER, WORD, Apply, Each, Gather, Local, Read
from overseer.text.phrasing import counted

_ANYTHING = ""
# What each takes, and what it gives.
_FUNCTIONS = {
    "min": ((NUMBER, NUMBER), NUMBER),
    "max": ((NUMBER, NUMBER), NUMBER),
    "remainder": ((NUMBER, NUMBER), NUMBER),
    "abs": ((NUMBER,), NUMBER),
    "floored": ((NUMBER,), NUMBER),
    "natural": ((NUMBER,), NUMBER),
    "just": ((NUMBER,), NUMBER),
    "sides": ((DICE,), NUMBER),
    "seat": ((FIGHTER,), NUMBER),
    "amount": ((WORD, WORD), NUMBER),
    "counted": ((NUMBER, WORD), WORD),
    "aim": ((_ANYTHING,), WORD),
    "public": ((_ANYTHING,), _ANYTHING),
}
_OTHER_NAMES = {"highest": "max", "lowest": "min"}
_OF_VALUES = ("total", "highest", "lowest")
_OF_WORDS = ("list", "names")
_GATHERS = ("count", "any", "first", "random", *_OF_VALUES, *_OF_WORDS)


def is_known(word: str) -> bool:
    return _OTHER_NAMES.get(word, word) in _FUNCTIONS


def gather_called(word: str) -> str:
    return {"max": "highest", "min": "lowest", "sum": "total"}.get(word, word)


def applied(scope: Scope, word: str, arguments: Sequence[Callable[[], Typed]]) -> Typed:
    """Each argument is checked only once the function is known to take it."""
    name = _OTHER_NAMES.get(word, word)
    if name in _GATHERS:
        raise Mistake(f"“{name}” goes through a group, as in: {_gather_form(name)}")
    if name in ("health", "openly"):
        raise Mistake(f"“{name}” is a way of telling, so it goes by itself between the braces of a “say”.")
    if name not in _FUNCTIONS:
        raise Mistake(f"There is no “{name}(…)”. {mend(name, [*_FUNCTIONS, *_GATHERS])}")
    takes, gives = _FUNCTIONS[name]
    if name in ("min", "max"):
        takes = (NUMBER,) * max(len(arguments), len(takes))
    if len(arguments) != len(takes):
        raise Mistake(f"“{name}” takes {counted(len(takes), 'value')} in its brackets, and is given {len(arguments)}.")
    values = [_as(scope, name, wanted, argument()) for wanted, argument in zip(takes, arguments, strict=True)]
    first = values[0]
    if name == "natural":
        scope.names.book.reads_natural = True
        return Typed(Apply(name, (with_its_dice(first),)), NUMBER)
    if name == "sides":
        return Typed(
            Apply(name, (first.node, first.node.holder if isinstance(first.node, Read) else scope.owner)), gives
        )
    if name == "aim":
        return references.aim_of(scope, first)
    return Typed(Apply(name, tuple(value.node for value in values)), gives or first.type)


def _as(scope: Scope, function: str, wanted: str, value: Typed) -> Typed:
    if wanted == NUMBER or (wanted == _ANYTHING and value.type == DICE):
        return as_number(scope, value)
    if wanted not in (_ANYTHING, value.type):
        what = "a stat that holds dice, as in sides(Body)" if wanted == DICE else f"{wanted} here, not {value.type}"
        raise Mistake(f"“{function}” takes {what}.")
    return value


def gathered(inner: Scope, word: str, each: Each, value: Typed | None) -> Typed:
    """`inner` is the scope in which each member is known."""
    how: Any = gather_called(word)
    if how not in _GATHERS:
        raise Mistake(f"“{how}” cannot go through a group. {mend(how, _GATHERS)}")
    member = next(known for known in inner.known.values() if known.node == Local(each.slot))
    if how in _OF_VALUES:
        return Typed(Gather(how, each, as_number(inner, value or member).node), NUMBER)
    if how in _OF_WORDS:
        named = value or member
        if named.type not in (WORD, FIGHTER) and not named.kind:
            raise Mistake(f"“{how}” takes words, fighters or entries, and this is {named.type}.")
        return Typed(Gather(how, each, named.node), WORD)
    if value:
        raise Mistake(f"“{how}” is written like this: {_gather_form(how)}")
    if how == "random":
        inner.act("“random” rolls a die")
    return Typed(Gather(how, each, member.node), {"count": NUMBER, "any": FLAG}.get(how, member.type))


def _gather_form(how: str) -> str:
    return f"{how}(foe's Health for each foe)" if how in _OF_VALUES else f"{how}(each foe where foe's Health < 5)"
